//! Values of Domineering regions, on bitboards.
//!
//! A region is kept with its long side down the rows, and with a spare column so that shifts
//! never wrap; turning it that way negates its value. Regions are cut at *bridges*: if a cell
//! joins G to H in a straight line, and adding it to G alone does not change G's value, then the
//! whole is worth G plus the cell with H. That holds because cutting
//! the line beside the cell can only hurt the player who plays along it, and doubling the cell only help.

use rustc_hash::FxHashMap;
use zug_core::value::{Options, Value, Values};
use zug_core::{Budget, Exhausted, Lease, Meter};
use zug_games::dominoes::Grid;

use crate::method::Attempt;

/// Regions that fit in one word, and the rest.
type Known = (FxHashMap<u64, Value>, FxHashMap<u128, Value>);

/// The values of regions met so far, for each width of frame.
#[derive(Default)]
pub(super) struct Regions {
    known: FxHashMap<u32, Known>,
    lease: Option<Lease>,
}

impl Regions {
    /// The value of a board, or `None` if it does not fit.
    pub(super) fn value_of(
        &mut self,
        position: &[u64],
        values: &mut Values,
        budget: &Budget,
    ) -> Attempt<Value> {
        let grid = Grid::of(position);
        let turned = grid.columns() > grid.rows();
        let (length, stride) =
            (grid.rows().max(grid.columns()), grid.rows().min(grid.columns()) + 1);
        if length * stride > 128 {
            return Ok(None);
        }
        let cells = grid.free_cells().fold(0u128, |cells, (row, column)| {
            cells | 1 << if turned { column * stride + row } else { row * stride + column }
        });
        let lease = match &mut self.lease {
            Some(lease) => lease,
            None => self.lease.insert(budget.lease(0)?),
        };
        let (short, long) = self.known.entry(stride as u32).or_default();
        let value =
            Solver { stride: stride as u32, short, long, values, meter: budget.meter(), lease }
                .sum(cells)?;
        if turned { values.negate(value) } else { Ok(value) }.map(Some)
    }
}

/// Each call takes cells away, so the recursion is at most 128 deep.
struct Solver<'a> {
    stride: u32,
    short: &'a mut FxHashMap<u64, Value>,
    long: &'a mut FxHashMap<u128, Value>,
    values: &'a mut Values,
    meter: Meter<'a>,
    lease: &'a mut Lease,
}

fn bits(set: u128) -> impl Iterator<Item = u128> {
    std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest & rest.wrapping_neg())
}

impl Solver<'_> {
    fn around(&self, cells: u128) -> u128 {
        cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride
    }

    fn region(&self, mut region: u128, cells: u128) -> u128 {
        loop {
            let grown = region | self.around(region) & cells;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// The least reflection of a region, moved to the top left.
    fn key(&self, region: u128) -> u128 {
        let (stride, row) = (self.stride, (1u128 << self.stride) - 1);
        let region = region >> (region.trailing_zeros() / stride * stride);
        let (mut flipped, mut used, mut rest, mut height) = (0, 0, region, 0);
        while rest != 0 {
            (flipped, used, rest, height) =
                (flipped << stride | rest & row, used | rest & row, rest >> stride, height + 1);
        }
        let (left, right) = (used.trailing_zeros(), used.ilog2());
        let half_turn = |cells: u128| cells.reverse_bits() >> (127 - (height - 1) * stride - right);
        (region >> left).min(flipped >> left).min(half_turn(region)).min(half_turn(flipped))
    }

    fn sum(&mut self, cells: u128) -> Result<Value, Exhausted> {
        let (mut rest, mut total) = (cells & self.around(cells), Values::ZERO);
        while rest != 0 {
            let region = self.region(rest & rest.wrapping_neg(), rest);
            rest ^= region;
            let value = self.connected(self.key(region))?;
            total = self.values.add(total, value)?;
        }
        Ok(total)
    }

    fn connected(&mut self, region: u128) -> Result<Value, Exhausted> {
        if let Some(&value) = u64::try_from(region)
            .map_or_else(|_| self.long.get(&region), |short| self.short.get(&short))
        {
            return Ok(value);
        }
        self.meter.add(16)?;
        let value = match self.across_bridge(region)? {
            Some(value) => value,
            None => {
                let stride = self.stride;
                let mut side = |step: u32| {
                    bits(region & region >> step)
                        .map(|cell| self.sum(region ^ cell ^ cell << step))
                        .collect::<Result<Options, _>>()
                };
                let sides = [side(stride)?, side(1)?];
                self.values.game(sides)?
            }
        };
        match u64::try_from(region) {
            Ok(short) => self.short.insert(short, value),
            Err(_) => self.long.insert(region, value),
        };
        self.lease.cover(28 * self.short.capacity() + 54 * self.long.capacity())?;
        Ok(value)
    }

    fn across_bridge(&mut self, region: u128) -> Result<Option<Value>, Exhausted> {
        for (along, across) in [(self.stride, 1), (1, self.stride)] {
            for bridge in bits(
                region & region << along & region >> along & !(region << across | region >> across),
            ) {
                let before = self.region(bridge >> along, region ^ bridge);
                let after = region ^ bridge ^ before;
                if after == 0 {
                    continue;
                }
                let (small, large) = if before.count_ones() <= after.count_ones() {
                    (before, after)
                } else {
                    (after, before)
                };
                for (kept, joined) in [(small, large), (large, small)] {
                    let value = self.sum(kept)?;
                    if value == self.sum(kept | bridge)? {
                        let rest = self.sum(joined | bridge)?;
                        return self.values.add(value, rest).map(Some);
                    }
                }
            }
        }
        Ok(None)
    }
}
