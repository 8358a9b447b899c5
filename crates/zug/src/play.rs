//! A game in progress, for any front end.

use serde::Serialize;
use zug_core::{Budget, InputError, Player, Status, Verdict};

use crate::coach::{Coach, some_moves};
use crate::draw::{scene_of, terminal};
use crate::plan::Depth;
use crate::query::Question;
use crate::{Query, Setting, Solver};

/// Nodes for learning lengths before a move. It keeps a reply quick in a large game.
const LENGTH_ALLOWANCE: u64 = 1 << 17;
const UPCOMING: usize = 8;

/// What the game waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase", tag = "kind", content = "player")]
#[non_exhaustive]
pub enum Due {
    /// This player's move.
    Move(Player),
    /// Nothing: the game is over.
    Over(Verdict),
}

/// What the machine would do.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// The action, as [`Match::act`] takes it.
    pub action: String,
    /// What best play from here leads to, in words; `None` if the action is unproved.
    pub prospect: Option<String>,
}

/// A game in progress, with a machine that can advise or play either side.
pub struct Match {
    now: Question,
    earlier: Vec<Question>,
    coach: Coach,
    budget: Budget,
    random: fastrand::Rng,
}

impl Solver {
    /// Starts a game. The solver's limits hold for each move, and `seed` fixes all chance.
    pub fn play(&self, query: &Query, seed: u64) -> Result<Match, InputError> {
        let now = query.read(&self.registry)?;
        let coach = Coach::new(&now, Depth::Whole);
        Ok(Match {
            now,
            earlier: Vec::new(),
            coach,
            budget: self.budget.clone(),
            random: fastrand::Rng::with_seed(seed),
        })
    }
}

impl Match {
    /// What the game waits for.
    pub fn due(&self) -> Due {
        match self.now.status() {
            Status::Due(phase) => Due::Move(self.now.contest.mover(phase)),
            Status::Over(verdict) => Due::Over(verdict),
        }
    }

    /// The position, order and ending.
    pub fn setting(&self) -> Setting {
        Setting::of(&self.now)
    }

    /// The board, for a terminal.
    pub fn board(&self) -> String {
        terminal::write(&scene_of(&*self.now.contest.rules, &self.now.position))
    }

    /// Who makes the next few moves, if no turn is cut short.
    pub fn upcoming(&self) -> Vec<Player> {
        match self.now.status() {
            Status::Due(phase) => self.now.contest.schedule.movers(phase).take(UPCOMING).collect(),
            Status::Over(_) => Vec::new(),
        }
    }

    /// The legal actions, or the first two thousand.
    pub fn actions(&self) -> Vec<String> {
        let Due::Move(player) = self.due() else { return Vec::new() };
        let (rules, position) = (&*self.now.contest.rules, &self.now.position);
        some_moves(rules, position, player)
            .iter()
            .map(|played| rules.name(position, played))
            .collect()
    }

    /// Does what is due, or says why that is illegal and changes nothing.
    pub fn act(&mut self, action: &str) -> Result<(), InputError> {
        let mut next = self.now.clone();
        next.play(action)?;
        self.earlier.push(std::mem::replace(&mut self.now, next));
        Ok(())
    }

    /// Takes back one action, if there is one.
    pub fn undo(&mut self) -> bool {
        self.earlier.pop().map(|earlier| self.now = earlier).is_some()
    }

    /// Whether play is back where it once was, with the same player due in the same way.
    pub fn repeats(&self) -> bool {
        self.now.contest.rules.nature().cycles
            && self.earlier.iter().any(|earlier| {
                (&earlier.position, earlier.phase) == (&self.now.position, self.now.phase)
            })
    }

    /// The best action with a chance of `skill` in 100, and otherwise a random one. It is also
    /// random where the budget does not suffice to prove one best.
    pub fn advise(&mut self, skill: u8) -> Option<Advice> {
        let best = if self.random.u8(..100) < skill { self.best() } else { None };
        best.or_else(|| {
            Some(Advice { action: self.random.choice(self.actions())?, prospect: None })
        })
    }

    fn best(&mut self) -> Option<Advice> {
        let Status::Due(phase) = self.now.status() else { return None };
        let (position, budget) = (&self.now.position, self.budget.renewed());
        self.coach.learn_lengths(position, phase, &budget.trial(LENGTH_ALLOWANCE));
        let played = self.coach.best_move(position, phase, &budget).ok()??;
        let label = self.coach.label(position, phase, &budget).ok()?;
        Some(Advice {
            action: self.now.contest.rules.name(position, &played),
            prospect: Some(crate::report::prospect(label.verdict, label.length)),
        })
    }
}
