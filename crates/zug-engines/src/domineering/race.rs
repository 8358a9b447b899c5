//! What a schedule means for two players who are only counting moves.

use zug_core::{Contest, Phase, Player};

use crate::bitboard::Word;

/// The schedule from one phase on.
pub(super) struct Race<W> {
    pub(super) phase: Phase,
    pub(super) mover: Player,
    paces: [Pace<W>; 2],
}

impl<W: Word> Race<W> {
    /// The race at `phase`, and after each of the next `moves` moves.
    pub(super) fn along(contest: &Contest, phase: Phase, moves: u32) -> Vec<Race<W>> {
        let schedule = &contest.schedule;
        let phases = std::iter::successors(Some(phase), |&phase| Some(schedule.next(phase)));
        // No count exceeds the moves that the board has room for, so the rest is never read.
        let phases: Vec<Phase> = phases.take(3 * moves as usize + 2).collect();
        let cut_short = contest.ending.cuts_turns_short();
        let mut paces =
            [Pace { turns: W::EMPTY, halved: W::EMPTY, cut_short, moved_last: false }; 2];
        let mut races = Vec::with_capacity(moves as usize + 1);
        for (depth, &phase) in phases.iter().enumerate().rev() {
            let mover = schedule.mover(phase);
            for (pace, player) in paces.iter_mut().zip(Player::BOTH) {
                let due = player == mover;
                pace.turns = pace.turns << 1 | if due { W::ONE } else { W::EMPTY };
                pace.halved = if due { pace.halved << 1 | W::ONE } else { pace.halved << 2 };
                pace.moved_last = due == schedule.mid_turn(phase);
            }
            if depth <= moves as usize {
                races.push(Race { phase, mover, paces });
            }
        }
        races.reverse();
        races
    }

    #[inline(always)]
    pub(super) fn pace(&self, player: Player) -> &Pace<W> {
        &self.paces[player.index()]
    }
}

/// One player's share of the moves to come.
#[derive(Clone, Copy)]
pub(super) struct Pace<W> {
    /// Bit `i` is set if the player makes move `i`.
    turns: W,
    /// The same with two bits for each of the opponent's moves.
    halved: W,
    /// Whether being stuck in mid-turn only ends the turn.
    cut_short: bool,
    /// Whether the player counts as having made the previous move.
    moved_last: bool,
}

impl<W: Word> Pace<W> {
    /// How many of `items` the player gets by taking one with each move, when each of the
    /// opponent's moves spoils one, and at most `doubles` of those moves spoil a second.
    #[inline(always)]
    pub(super) fn share(&self, items: u32, doubles: u32) -> u32 {
        self.halved.below(items).count().max(self.turns.below(items - doubles).count())
    }

    /// Whether a player with at least `own` moves wins normal play against at most `theirs`.
    #[inline(always)]
    pub(super) fn outlasts(&self, own: u32, theirs: u32) -> bool {
        if !self.cut_short {
            // The opponent is due once too often before the player is.
            self.turns.below(own + theirs + 1).count() <= own
        } else if own == 0 {
            theirs == 0 && self.moved_last
        } else {
            // Whoever moves last wins, and the player has a move left when the opponent has none.
            self.turns.below(own + theirs - 1).count() < own
        }
    }
}
