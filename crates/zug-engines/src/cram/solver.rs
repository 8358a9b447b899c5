//! The search of one region.
//!
//! It recurses: each level removes a domino or lowers the nimber in question.

use std::ops::RangeInclusive;

use zug_core::{Budget, Exhausted, Meter};

use super::facts::Facts;
use super::region::stride;
use crate::bitboard::{Layout, Outline, Word};
use crate::method::Attempt;
use crate::prover::{self, Crew};
use crate::table::{GrowingTable, Key, Table, TableGuard};

/// Nodes between looks at the table's size and at the other threads' results.
const SLICE: u64 = 256;
/// Nodes that one thread tries alone; most questions end before threads would pay.
const SOLO: u64 = 1 << 12;
/// Threads coordinate only in regions of this many cells or more.
const SHARED_SIZE: u32 = 16;

/// The nimber of `region`, if it is one of `candidates`.
pub(super) fn nimber<W: Word>(
    region: &Outline,
    candidates: RangeInclusive<u8>,
    table: &GrowingTable,
    budget: &Budget,
) -> Attempt<u8> {
    let (layout, cells) = region.lay_out::<W>(stride(region));
    let search = |crew: Option<&Crew>, budget: &Budget| {
        let mut solver = Solver {
            layout,
            growing: table,
            table: Some(table.open(budget)?),
            budget,
            meter: budget.meter(),
            crew,
            arch: pulp::Arch::new(),
            visited: 0,
            options: Vec::new(),
            path: Vec::new(),
        };
        let region = solver.region(layout.pruned(cells));
        solver.find(region, candidates.clone()).map_err(|stop| match stop {
            Stop::Exhausted(reason) => *reason,
            Stop::Overtaken { .. } => Exhausted::Cancelled,
        })
    };
    if budget.threads() == 1 {
        return search(None, budget);
    }
    match search(None, &budget.trial(SOLO)) {
        Err(Exhausted::Trial) => {
            prover::together(budget, |crew, budget| search(Some(crew), budget))
        }
        result => result,
    }
}

/// Connected cells, pruned.
#[derive(Clone, Copy)]
struct Region<W: Word> {
    cells: W,
    key: W::Limbs,
}

/// What a move leaves.
#[derive(Clone, Copy)]
struct Remains<W: Word> {
    largest: Region<W>,
    /// The other parts whose nimbers are not yet in `sum`.
    others: W,
    sum: u8,
    /// An estimate of the work to settle it.
    cost: u32,
}

enum Stop {
    Exhausted(Box<Exhausted>),
    /// Another thread has answered the question at this depth.
    Overtaken {
        depth: usize,
        answer: bool,
    },
}

impl From<Exhausted> for Stop {
    fn from(reason: Exhausted) -> Stop {
        Stop::Exhausted(Box::new(reason))
    }
}

struct Solver<'a, W: Word> {
    layout: Layout<W>,
    growing: &'a GrowingTable,
    /// Let go between slices, so that the table can grow.
    table: Option<TableGuard<'a>>,
    budget: &'a Budget,
    meter: Meter<'a>,
    crew: Option<&'a Crew>,
    arch: pulp::Arch,
    visited: u64,
    /// The open options of every question on the path.
    options: Vec<Remains<W>>,
    path: Vec<(Region<W>, u8)>,
}

impl<'a, W: Word> Solver<'a, W> {
    #[inline(always)]
    fn region(&self, cells: W) -> Region<W> {
        Region { cells, key: self.layout.key(cells).limbs() }
    }

    #[inline(always)]
    fn table(&self) -> &Table {
        self.table.as_ref().expect("the search ends if the table cannot be opened")
    }

    /// The entry that holds facts about `nimber`. Large nimbers share further entries.
    #[inline(always)]
    fn key<'k>(&self, region: &'k Region<W>, page: u8) -> Key<'k> {
        Key::new(u64::from(page) << 8 | u64::from(self.layout.stride), region.key.as_ref())
    }

    #[inline(always)]
    fn facts(&self, region: &Region<W>, page: u8) -> Facts {
        Facts(self.table().get(&self.key(region, page)).unwrap_or(0))
    }

    #[inline(always)]
    fn known(&self, region: &Region<W>, nimber: u8) -> Option<bool> {
        let (page, rest) = (nimber / Facts::TRACKED, nimber % Facts::TRACKED);
        self.facts(region, 0)
            .has(nimber)
            .or_else(|| if page == 0 { None } else { self.facts(region, page).has(rest) })
    }

    fn learn(&self, region: &Region<W>, page: u8, facts: Facts, nodes: u64) {
        self.table().put(&self.key(region, page), facts.and(self.facts(region, page)).0, nodes);
    }

    fn find(
        &mut self,
        region: Region<W>,
        candidates: RangeInclusive<u8>,
    ) -> Result<Option<u8>, Stop> {
        for nimber in candidates {
            if self.has(region, nimber)? {
                return Ok(Some(nimber));
            }
        }
        Ok(None)
    }

    /// Whether `region` has this nimber.
    fn has(&mut self, region: Region<W>, nimber: u8) -> Result<bool, Stop> {
        if let Some(answer) = self.known(&region, nimber) {
            return Ok(answer);
        }
        let (first, depth, visited) = (self.options.len(), self.path.len(), self.visited);
        let flag = self.flag(&region);
        flag.inspect(|(crew, hash)| crew.set_inside(*hash, true));
        self.path.push((region, nimber));
        let mut facts = Facts::default();
        let result = self.search(region, nimber, &mut facts);
        self.path.pop();
        self.options.truncate(first);
        flag.inspect(|(crew, hash)| crew.set_inside(*hash, false));
        let answer = match result {
            Err(Stop::Overtaken { depth: at, answer }) if at == depth => answer,
            result => result?,
        };
        let nodes = self.visited - visited;
        if answer {
            facts = Facts::exactly(nimber);
        } else if nimber >= Facts::TRACKED {
            self.learn(
                &region,
                nimber / Facts::TRACKED,
                Facts(1 << (nimber % Facts::TRACKED)),
                nodes,
            );
        } else {
            facts.rule_out(nimber);
        }
        self.learn(&region, 0, facts, nodes);
        Ok(answer)
    }

    fn search(&mut self, region: Region<W>, nimber: u8, facts: &mut Facts) -> Result<bool, Stop> {
        self.tick()?;
        let first = self.options.len();
        if let Some(answer) = self.arch.dispatch(
            #[inline(always)]
            || self.expand(region.cells, nimber, facts),
        ) {
            return Ok(answer);
        }
        for smaller in 0..nimber {
            if facts.has(smaller).is_none() && self.has(region, smaller)? {
                return Ok(false);
            }
        }
        let (mut next, listed) = (first, self.options.len());
        while let Some(&option) = self.options.get(next) {
            next += 1;
            let may_wait = first + 1 < next && next <= listed;
            if may_wait
                && self.flag(&option.largest).is_some_and(|(crew, hash)| crew.is_inside(hash))
            {
                self.options.push(option);
                continue;
            }
            let (mut others, mut sum) = (option.others, option.sum);
            while others.any() {
                let part = self.layout.first_part(others);
                others = others ^ part;
                sum ^= self
                    .find(self.region(part), 0..=u8::MAX)?
                    .expect("a region has fewer than 255 options");
            }
            if self.has(option.largest, nimber ^ sum)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Answers from what is known of the options, or else lists the open ones, cheapest first.
    #[inline(always)]
    fn expand(&mut self, cells: W, nimber: u8, facts: &mut Facts) -> Option<bool> {
        let layout = self.layout;
        if cells >> cells.first() == cells.reversed() >> (W::BITS - cells.span()) {
            // A half turn maps the region to itself. Copying each move wins, unless some domino
            // overlaps its own image: one over the central cell, or the central domino.
            let ends = cells.first() + cells.span() - 1;
            let central = |step: u32| {
                ends >= step
                    && (ends - step).is_multiple_of(2)
                    && (cells >> ((ends - step) / 2) & W::ONE).any()
            };
            if !central(0) {
                if central(1) || central(layout.stride) {
                    facts.rule_out(0);
                } else {
                    *facts = Facts::exactly(0);
                }
                if let Some(answer) = facts.has(nimber) {
                    return Some(answer);
                }
            }
        }
        let first = self.options.len();
        for after in layout.options(cells) {
            let after = layout.pruned(after);
            if !after.any() {
                facts.rule_out(0);
                continue;
            }
            let (mut largest, mut rest) = (W::EMPTY, after);
            while rest.count() > largest.count() {
                let part = layout.first_part(rest);
                rest = rest ^ part;
                if part.count() > largest.count() {
                    largest = part;
                }
            }
            let option =
                Remains { largest: self.region(largest), others: after ^ largest, sum: 0, cost: 0 };
            self.table().prefetch(&self.key(&option.largest, 0));
            self.options.push(option);
        }
        let mut kept = first;
        for at in first..self.options.len() {
            let mut option = self.options[at];
            let mut rest = option.others;
            while rest.any() {
                let part = layout.first_part(rest);
                rest = rest ^ part;
                let known = if part.count() <= 3 {
                    Some(1)
                } else {
                    self.facts(&self.region(part), 0).nimber()
                };
                if let Some(known) = known {
                    (option.others, option.sum) = (option.others ^ part, option.sum ^ known);
                }
            }
            if !option.others.any() {
                let known = self.facts(&option.largest, 0);
                if let Some(known) = known.nimber() {
                    facts.rule_out(known ^ option.sum);
                }
                match known.has(nimber ^ option.sum) {
                    Some(true) => return Some(false),
                    Some(false) => continue,
                    None => {}
                }
            }
            let l = option.largest.cells;
            option.cost = 4 * l.count() + (l & l >> 1).count() + (l & l >> layout.stride).count();
            self.options[kept] = option;
            kept += 1;
        }
        self.options.truncate(kept);
        self.options[first..].sort_unstable_by_key(|option| option.cost);
        facts.has(nimber)
    }

    /// The crew and the region's hash, if threads coordinate in regions of its size.
    fn flag(&self, region: &Region<W>) -> Option<(&'a Crew, u64)> {
        let crew = self.crew.filter(|_| region.cells.count() >= SHARED_SIZE)?;
        Some((crew, self.key(region, 0).hash()))
    }

    fn tick(&mut self) -> Result<(), Stop> {
        self.visited += 1;
        self.meter.tick()?;
        if !self.visited.is_multiple_of(SLICE) {
            return Ok(());
        }
        self.table = None;
        self.table = Some(self.growing.open(self.budget)?);
        let Some(crew) = self.crew else { return Ok(()) };
        if crew.finished() {
            return Err(Exhausted::Cancelled.into());
        }
        let answered = self.path.iter().enumerate().find_map(|(depth, (region, nimber))| {
            self.known(region, *nimber).map(|answer| Stop::Overtaken { depth, answer })
        });
        answered.map_or(Ok(()), Err)
    }
}
