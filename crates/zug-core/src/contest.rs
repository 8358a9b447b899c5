use std::sync::Arc;

use crate::{Ending, Phase, Player, Rules, Schedule, Verdict};

/// Rules × schedule × ending: all that decides a game but the position and the phase.
#[derive(Clone)]
pub struct Contest {
    /// The rules.
    pub rules: Arc<dyn Rules>,
    /// Who makes each move.
    pub schedule: Schedule,
    /// What happens when moves run out.
    pub ending: Ending,
}

/// Whether play goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The mover of this phase has a move.
    Due(Phase),
    /// The game is over.
    Over(Verdict),
}

impl Contest {
    /// Applies the goal and the ending: who really moves next, if anyone?
    pub fn status(&self, position: &[u64], mut phase: Phase) -> Status {
        if let Some(verdict) = self.rules.verdict(position) {
            return Status::Over(verdict);
        }
        // A new turn is never in mid-turn, so this runs at most twice.
        loop {
            if self.rules.can_move(position, self.mover(phase)) {
                return Status::Due(phase);
            }
            match self.ending.verdict(self.mover(phase), self.schedule.mid_turn(phase)) {
                Some(verdict) => return Status::Over(verdict),
                None => phase = self.schedule.next_turn(phase),
            }
        }
    }

    /// Whether the classical theory applies from `phase`, whose mover has a move: the players
    /// alternate, and whoever cannot move loses.
    pub fn is_normal_play_from(&self, phase: Phase) -> bool {
        !self.ending.is_misere() && self.schedule.alternates_from(phase)
    }

    /// Who is due at `phase`.
    #[inline]
    pub fn mover(&self, phase: Phase) -> Player {
        self.schedule.mover(phase)
    }
}
