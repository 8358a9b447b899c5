//! The engines that the cases of a study share, and the facts that they give.

use std::sync::{Arc, OnceLock};

use serde_json::{Value, json};
use zug_core::{Budget, Contest, Exhausted, InputError, Phase, Status, Verdict};
use zug_engines::nimbers::{self, Mex, Nimbers};
use zug_engines::retrograde::Retrograde;

use super::Column;
use crate::NamedMove;
use crate::choke::ChokePoints;
use crate::plan::{Depth, Plan};
use crate::query::Question;
use crate::solve::MAX_LISTED;

/// Up to this many positions are kept one by one, so that an engine can aim at just those.
const MAX_ROOTS: usize = 1024;

/// The engines for one contest, each made when it is first needed.
pub(super) struct Bench {
    contest: Contest,
    phase: Phase,
    roots: Vec<Vec<u64>>,
    /// The largest number in each place of any root.
    envelope: Vec<u64>,
    plan: OnceLock<Plan>,
    nimbers: OnceLock<Arc<dyn Nimbers>>,
    chokes: OnceLock<Option<ChokePoints>>,
    lengths: OnceLock<Retrograde>,
}

impl Bench {
    pub(super) fn new(question: &Question) -> Bench {
        Bench {
            contest: question.contest.clone(),
            phase: question.phase,
            roots: vec![question.position.clone()],
            envelope: question.position.clone(),
            plan: OnceLock::new(),
            nimbers: OnceLock::new(),
            chokes: OnceLock::new(),
            lengths: OnceLock::new(),
        }
    }

    pub(super) fn contest(&self) -> &Contest {
        &self.contest
    }

    /// Whether its engines build one table for all the roots, rather than grow as they are asked.
    pub(super) fn is_sized_for_others(&self) -> bool {
        self.roots.len() > 1
            && self.contest.rules.downcast::<zug_games::dominoes::Dominoes>().is_none()
    }

    pub(super) fn serves(&self, contest: &Contest) -> bool {
        let Contest { rules, schedule, ending } = &self.contest;
        (Arc::ptr_eq(rules, &contest.rules) || zug_games::same_rules(&**rules, &*contest.rules))
            && *ending == contest.ending
            && *schedule == contest.schedule
    }

    pub(super) fn expect(&mut self, position: &[u64]) {
        if self.roots.len() <= MAX_ROOTS {
            self.roots.push(position.to_vec());
        }
        self.envelope.resize(self.envelope.len().max(position.len()), 0);
        self.envelope
            .iter_mut()
            .zip(position)
            .for_each(|(most, &number)| *most = number.max(*most));
    }

    pub(super) fn merge(&mut self, other: &Bench) {
        other.roots.iter().for_each(|root| self.expect(root));
        if other.roots.len() > MAX_ROOTS {
            self.expect(&other.envelope);
        }
    }

    /// Engines size their tables by the roots. For heaps and row lengths, which are all that
    /// they read, the envelope stands for any number of them.
    fn roots(&self) -> (Vec<&[u64]>, Depth) {
        let is_sum = self.contest.rules.downcast::<zug_games::sum::Sum>().is_some();
        if self.roots.len() > MAX_ROOTS && !is_sum {
            (vec![&self.envelope], Depth::Whole)
        } else {
            (self.roots.iter().map(Vec::as_slice).collect(), Depth::Openings)
        }
    }

    fn plan(&self) -> &Plan {
        self.plan.get_or_init(|| {
            let (roots, depth) = self.roots();
            Plan::new(&self.contest, &roots, self.phase, depth)
        })
    }

    pub(super) fn fact(
        &self,
        question: &Question,
        column: Column,
        budget: &Budget,
    ) -> Result<Value, Exhausted> {
        let Question { position, phase, .. } = question;
        let rules = &self.contest.rules;
        Ok(match column {
            Column::Winner => u8::from(self.plan().verdict(position, *phase, budget)?.0).into(),
            Column::WinningMoves => json!(
                self.winning_moves(question, budget)?
                    .iter()
                    .map(|played| NamedMove::new(&**rules, position, played))
                    .collect::<Vec<_>>()
            ),
            Column::Openings => self.winning_moves(question, budget)?.len().into(),
            Column::Nimber => {
                let misere = self.contest.ending.is_misere();
                let source = || {
                    if misere {
                        Arc::new(Mex::misere(Arc::clone(rules)))
                    } else {
                        nimbers::for_game(rules, &self.roots().0)
                    }
                };
                self.nimbers.get_or_init(source).nimber(position, budget)?.into()
            }
            Column::ChokePoint => {
                let chokes = self.chokes.get_or_init(|| ChokePoints::new(rules, &self.roots().0));
                chokes.as_ref().map(|chokes| chokes.contains(position, budget)).transpose()?.into()
            }
            Column::Length => self
                .lengths
                .get_or_init(|| Retrograde::new(self.contest.clone()))
                .label(position, *phase, budget)?
                .length
                .into(),
        })
    }

    fn winning_moves(
        &self,
        question: &Question,
        budget: &Budget,
    ) -> Result<Vec<zug_core::Move>, Exhausted> {
        let (plan, position) = (self.plan(), &question.position);
        let Status::Due(phase) = question.status() else { return Ok(Vec::new()) };
        if plan.verdict(position, phase, budget)?.0 != Verdict::Win(self.contest.mover(phase)) {
            return Ok(Vec::new());
        }
        let moves = plan.winning_moves(position, phase, MAX_LISTED + 1, budget)?;
        if moves.len() > MAX_LISTED {
            Err(Exhausted::Reach(format!("there are over {MAX_LISTED} winning moves")))
        } else {
            Ok(moves)
        }
    }
}

/// Refuses a fact that has no meaning for this question.
pub(super) fn admit(question: &Question, column: Column) -> Result<(), InputError> {
    let is_classical = || {
        let nature = question.contest.rules.nature();
        nature.impartial && nature.is_short()
    };
    match column {
        Column::Nimber | Column::ChokePoint if !is_classical() => Err(InputError::new(format!(
            "only impartial games that end when moves run out have a `{}`",
            column.name()
        ))
        .help("ask for `winner`")),
        _ => Ok(()),
    }
}
