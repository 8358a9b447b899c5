//! Nimber sequences of heap games, with proved periods.
//!
//! The table grows in stages, and after each stage `period` tries to prove that it repeats.
//! `direct` fills it by the definition; `splitter` takes over where heaps have many splits.

mod direct;
mod moves;
mod period;
mod splitter;

use zug_core::{Budget, Exhausted, Lease};
use zug_games::heaps::{HeapRule, SPLITS};

pub use period::Period;
use splitter::Splitter;

/// The longest table. Heaps in it are indexed by `u32`.
const MAX_HEAPS: u64 = u32::MAX as u64;
/// The search for a period, when only a period can answer, ends at this many heaps...
const SEARCH_HEAPS: usize = 1 << 26;
/// ...or after this many steps. A step looks at one move, or at one vector of moves.
const SEARCH_STEPS: u64 = 1 << 34;
/// Steps that count as one node of the budget.
const STEPS_PER_NODE: u64 = 64;
/// The length of the first stage, and the least length of any other.
const STAGE: usize = 32;

/// The nimbers of single heaps under one rule.
#[derive(Debug)]
pub struct Sequence {
    rule: HeapRule,
    nimbers: Vec<u32>,
    /// How the table goes on, for heaps below `horizon`.
    cycle: Option<Period>,
    /// The least amount left out of the proof of `cycle`, as no heap asked for was that large.
    horizon: Option<u64>,
    lease: Lease,
}

impl Sequence {
    /// Computes the nimbers of the heaps `0..=last`, or as many as prove a period.
    ///
    /// If a table that long cannot fit in memory, only a period can answer. The search for one
    /// gives up after 2^26 heaps or 2^34 steps, which takes some seconds.
    pub fn up_to(rule: &HeapRule, last: u64, budget: &Budget) -> Result<Sequence, Exhausted> {
        let mut sequence = Sequence {
            rule: rule.clone(),
            nimbers: Vec::new(),
            cycle: None,
            horizon: None,
            lease: budget.lease(0)?,
        };
        sequence.extend(last, budget)?;
        Ok(sequence)
    }

    /// Goes on to heap `last`. After an error, the heaps covered before are still covered.
    pub fn extend(&mut self, last: u64, budget: &Budget) -> Result<(), Exhausted> {
        if self.covers(last) {
            return Ok(());
        }
        let room = budget.available() / size_of::<u32>() as u64 + self.nimbers.capacity() as u64;
        let fits = last < room.min(MAX_HEAPS);
        if !fits && self.rule == HeapRule::Grundy {
            return Err(Exhausted::Reach(format!(
                "Grundy's game has no known period, and a table to heap {last} does not fit"
            )));
        }
        let goal = if fits { last as usize + 1 } else { SEARCH_HEAPS };
        let allowed = if fits { u64::MAX } else { SEARCH_STEPS };
        let mut effort = Effort { budget, steps: 0, allowed };
        let mut splitter = Splitter::new(&self.rule, budget)?;
        // A heap of a splitting game costs far more than its share of a test for a period.
        let growth = if self.rule.splits() { 4 } else { 1 };
        while !self.prove(last, budget)? {
            let done = self.nimbers.len();
            if fits && done == goal {
                break;
            }
            if done >= goal || effort.is_spent() {
                return Err(Exhausted::Reach(format!(
                    "the first {done} heaps prove no period, and a table to heap {last} does not fit"
                )));
            }
            let end = goal.min(done + STAGE.max(done / growth));
            self.reserve(end)?;
            if let Some(splitter) = &mut splitter {
                splitter.fill(&mut self.nimbers, end, &mut effort)?;
            }
            direct::fill(&self.rule, &mut self.nimbers, end, &mut effort)?;
            if fits {
                budget.report_progress(end as u64, goal as u64);
            }
        }
        Ok(())
    }

    /// Whether the nimber of `heap` is known, and so that of every smaller heap.
    pub fn covers(&self, heap: u64) -> bool {
        heap < self.nimbers.len() as u64
            || self.cycle.is_some() && self.horizon.is_none_or(|horizon| heap < horizon)
            || matches!(self.rule, HeapRule::Nim)
    }

    /// The nimber of a heap that the sequence [covers](Self::covers).
    #[inline]
    pub fn nimber(&self, heap: u64) -> u64 {
        debug_assert!(self.covers(heap));
        if heap < self.nimbers.len() as u64 {
            return self.nimbers[heap as usize].into();
        }
        match self.cycle {
            Some(Period { period, preperiod, .. }) => {
                self.nimbers[(preperiod + (heap - preperiod) % period) as usize].into()
            }
            None => {
                assert!(matches!(self.rule, HeapRule::Nim), "heap {heap} is not covered");
                heap
            }
        }
    }

    /// The largest nimber of the heaps `0..=last`, which must be covered.
    pub fn max_up_to(&self, last: u64) -> u64 {
        let count = last.saturating_add(1).min(self.nimbers.len() as u64) as usize;
        self.nimbers[..count].iter().copied().max().map_or(last, u64::from)
    }

    /// The least period and preperiod, if the heaps computed prove them.
    pub fn period(&self) -> Option<Period> {
        self.cycle.filter(|_| self.horizon.is_none())
    }

    /// Looks for a cycle that holds at least as far as heap `last`.
    fn prove(&mut self, last: u64, budget: &Budget) -> Result<bool, Exhausted> {
        let HeapRule::Takes(takes) = &self.rule else { return Ok(false) };
        let (usable, beyond) = takes.split_at(takes.partition_point(|&(take, _)| take <= last));
        let Some(cycle) = period::prove(usable, &self.nimbers, budget)? else { return Ok(false) };
        self.cycle = Some(cycle);
        self.horizon = beyond.first().map(|&(take, _)| take);
        Ok(true)
    }

    fn reserve(&mut self, heaps: usize) -> Result<(), Exhausted> {
        if heaps > self.nimbers.capacity() {
            self.lease.resize(heaps as u64 * size_of::<u32>() as u64)?;
            self.nimbers.reserve_exact(heaps - self.nimbers.len());
        }
        Ok(())
    }
}

/// The amounts that a move which splits a heap may take, in rising order.
fn splitting(takes: &[(u64, u8)]) -> impl DoubleEndedIterator<Item = u64> {
    takes.iter().filter(|(_, digit)| digit & SPLITS != 0).map(|&(take, _)| take)
}

/// The steps taken towards one goal. Their number does not depend on threads or on the processor.
struct Effort<'a> {
    budget: &'a Budget,
    steps: u64,
    allowed: u64,
}

impl Effort<'_> {
    fn add(&mut self, steps: u64) -> Result<(), Exhausted> {
        self.steps += steps;
        self.budget.spend(steps.div_ceil(STEPS_PER_NODE))
    }

    fn is_spent(&self) -> bool {
        self.steps >= self.allowed
    }
}
