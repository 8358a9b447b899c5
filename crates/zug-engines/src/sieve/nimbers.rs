//! Nimbers, by one pass of the sieve for each value.
//!
//! Set aside the shapes with nimbers below `k`. Each of the rest has options of all those values,
//! so it has nimber `k` just when none of its options has: when it loses in what is left of the
//! game. Each shape is found by exactly one pass, so the passes together cost a node per shape.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use zug_core::{Budget, Exhausted};

use super::envelope::Envelope;
use super::pipeline::{Sieve, Sink};
use super::plan::{Plan, Tuning};
use super::ranking::Ranking;
use super::table::{Table, Words};

/// The nimber of every shape inside an envelope.
#[derive(Debug)]
pub struct Nimbers {
    ranking: Ranking,
    /// The nimbers by rank, `width` bits each.
    values: Words,
    width: usize,
}

impl Nimbers {
    /// Sieves `envelope`.
    ///
    /// # Errors
    ///
    /// If the budget runs out.
    pub fn build(envelope: &[u64], budget: &Budget) -> Result<Self, Exhausted> {
        let envelope = Envelope::new(envelope, budget)?;
        let ranking = Ranking::new(&envelope, budget)?;
        // A nimber is at most the number of moves, which is less than the number of cells.
        let cells = envelope.cells();
        let width = [8, 16, 32].into_iter().find(|&width| cells <= 1 << width).unwrap_or(64);
        let total = ranking.total();
        let (value_words, known_words) = (total / (64 / width) + 1, Table::words(total));
        let reserve = (value_words as u64 + known_words as u64).saturating_mul(8);
        let plan = Plan::new(&ranking, Tuning::new(&ranking, cells as usize), reserve, budget);
        budget.lease(reserve.saturating_add(plan.bytes()))?;
        let mut sieve = Sieve::new(plan, envelope.shapes, budget)?;
        let (values, known) = (Words::new(value_words, budget)?, Words::new(known_words, budget)?);

        let mut layer = Layer {
            nimber: 0,
            width,
            values: Table(values.all()),
            known: Table(known.all()),
            // The empty shape needs no nimber.
            found: AtomicUsize::new(1),
        };
        while *layer.found.get_mut() < total {
            sieve.run(&layer)?;
            layer.nimber += 1;
            budget.report_progress(*layer.found.get_mut() as u64, total as u64);
        }
        drop(sieve);
        Ok(Nimbers { ranking, values, width })
    }

    /// The nimber of `shape`, or `None` if it is not inside the envelope.
    pub fn get(&self, shape: &[u64]) -> Option<u64> {
        let at = self.ranking.rank(shape)? * self.width;
        let word = self.values.all()[at / 64].load(Relaxed);
        Some(word >> (at % 64) & u64::MAX >> (64 - self.width))
    }
}

/// The pass that finds the shapes with one nimber.
struct Layer<'a> {
    nimber: u64,
    width: usize,
    values: Table<'a>,
    /// A bit for each shape whose nimber has been found.
    known: Table<'a>,
    found: AtomicUsize,
}

impl Sink for Layer<'_> {
    #[inline(always)]
    fn exclude(&self, ranks: Range<usize>, won: &mut [u64]) {
        self.known.or_into(ranks, won, 0);
    }

    fn record(&self, ranks: Range<usize>, losing: &[u32]) -> Result<(), Exhausted> {
        let owned = ranks.start * self.width..ranks.end * self.width;
        for &offset in losing {
            self.values.or(owned.start + offset as usize * self.width, self.nimber, &owned);
        }
        self.known.mark(ranks, losing);
        self.found.fetch_add(losing.len(), Relaxed);
        Ok(())
    }

    fn finished(&self, _sieved: usize) -> usize {
        self.found.load(Relaxed)
    }
}
