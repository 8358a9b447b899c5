//! Regions as bitboards: their moves, their parts and their keys.
//!
//! An empty column lies between the rows, so two cells are neighbours exactly when their bits are
//! 1 or `stride` apart. A region's game therefore survives any shift of its bits.

use crate::bitboard::{Layout, Outline, Word};

/// The distance between the rows of `region`.
pub(super) fn stride(region: &Outline) -> u32 {
    region.width + 1
}

impl<W: Word> Layout<W> {
    /// The cells next to any of `cells`.
    #[inline(always)]
    fn around(&self, cells: W) -> W {
        cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride
    }

    /// What each move leaves of `cells`.
    #[inline(always)]
    pub(super) fn options(&self, cells: W) -> impl Iterator<Item = W> {
        let placed = move |step: u32| {
            (cells & cells >> step).singles().map(move |first| cells ^ first ^ first << step)
        };
        placed(1).chain(placed(self.stride))
    }

    /// `cells` without those that make no difference: a cell with no neighbour, and all but one
    /// of the dead ends that hang from the same cell, since at most one of them can be covered.
    #[inline(always)]
    pub(super) fn pruned(&self, cells: W) -> W {
        let stride = self.stride;
        let (left, right, up, down) = (cells << 1, cells >> 1, cells << stride, cells >> stride);
        let (beside, upright) = (left | right, up | down);
        let live = cells & (beside | upright);
        let ends = live & !(left & right | up & down | beside & upright);
        // The cells from which a dead end hangs on each side. The first in this order is kept.
        let above = cells & ends << stride;
        let before = cells & ends << 1;
        let after = cells & ends >> 1;
        let below = cells & ends >> stride;
        let spare = (before & above) >> 1
            | (after & (above | before)) << 1
            | (below & (above | before | after)) << stride;
        live ^ spare
    }

    /// The connected part of `cells` that holds the first of them.
    #[inline(always)]
    pub(super) fn first_part(&self, cells: W) -> W {
        let mut part = cells ^ cells.without_first();
        loop {
            let mut grown = part;
            for _ in 0..3 {
                grown = (grown | self.around(grown)) & cells;
            }
            if grown == part || grown == cells {
                return grown;
            }
            part = grown;
        }
    }

    /// The key of a region: the same for its shifts and reflections.
    #[inline(always)]
    pub(super) fn key(&self, region: W) -> W {
        let least =
            |cells: W| (cells >> cells.first()).min(cells.reversed() >> (W::BITS - cells.span()));
        least(region).min(least(self.mirrored(region)))
    }
}
