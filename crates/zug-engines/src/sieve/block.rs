//! The middle tier: a run of shapes that share their first rows, and whose tables fit in cache.
//!
//! Each row hands down the union of its own table and the bits that it inherited.

use super::bits::{self, LINE};
use super::lanes::Lanes;
use super::leaf::{self, Leaf};
use super::ranking::Ranking;

/// The words that a string of `bits` takes, with room for every overshoot.
pub(super) fn padded(bits: usize) -> usize {
    (bits / 64).next_multiple_of(LINE) + leaf::WORDS + 2 * LINE
}

/// One thread's means to sieve blocks.
pub(super) struct Block<'a> {
    pub ranking: &'a Ranking,
    /// The leaf of each row, as far as any row has one.
    pub leaves: &'a [Option<Leaf>],
    /// The losing shapes found, in order, ranked from the start of the block.
    pub losing: Vec<u32>,
}

impl<'a> Block<'a> {
    /// The words of scratch that blocks of up to `size` shapes need.
    pub fn scratch_words(ranking: &Ranking, size: usize) -> usize {
        (0..ranking.depth())
            .map(|row| 2 * padded(ranking.count(row + 1, usize::MAX).min(size)))
            .sum()
    }

    /// Finds the losing shapes of the rows from `row` on, none longer than `bound`, where `won`
    /// marks those that a bite in an earlier row wins. Ranks count from `base`.
    #[inline(always)]
    pub fn sift<L: Lanes>(
        &mut self,
        lanes: L,
        (row, bound): (usize, usize),
        base: usize,
        won: &[u64],
        scratch: &mut [u64],
    ) {
        let count = self.ranking.count(row, bound);
        if self.ranking.is_chain(row, bound) {
            self.losing.extend(bits::first_clear(won, count).map(|rank| (base + rank) as u32));
        } else if let Some(leaf) = self.leaf(row).filter(|leaf| leaf.covers(count)) {
            leaf.sift(lanes, bits::read(won, 0), count, base, &mut self.losing);
        } else {
            self.recurse(lanes, (row, bound.min(self.ranking.width(row))), base, won, scratch);
        }
    }

    #[inline(always)]
    fn leaf(&self, row: usize) -> Option<&'a Leaf> {
        self.leaves.get(row)?.as_ref()
    }

    /// Breaks the chain of inlining, and enters the vector instruction set again.
    #[inline(never)]
    fn recurse<L: Lanes>(
        &mut self,
        lanes: L,
        rows: (usize, usize),
        base: usize,
        won: &[u64],
        scratch: &mut [u64],
    ) {
        lanes.enter(
            #[inline(always)]
            || self.each_length(lanes, rows, base, won, scratch),
        );
    }

    #[inline(always)]
    fn each_length<L: Lanes>(
        &mut self,
        lanes: L,
        (row, bound): (usize, usize),
        base: usize,
        won: &[u64],
        scratch: &mut [u64],
    ) {
        let ranking = self.ranking;
        let words = padded(ranking.count(row + 1, bound));
        let (table, scratch) = scratch.split_at_mut(words);
        let (united, scratch) = scratch.split_at_mut(words);

        let done = self.short_lengths(lanes, row, base, won, table);
        let (mut start, mut count) = (ranking.count(row, done), ranking.count(row + 1, done));
        for length in done + 1..bound + 1 {
            let grown = ranking.count(row + 1, length);
            if length == 1 {
                // Every tail is the one bit of the empty shape.
                let bit = table[0] & 1;
                table[..grown.div_ceil(64)].fill(bit.wrapping_neg());
            } else {
                bits::append_tails(table, count, ranking.tails(row + 1, length));
            }
            count = grown;

            let found = self.losing.len();
            if let Some(leaf) = self.leaf(row + 1).filter(|leaf| leaf.covers(count)) {
                leaf.sift(
                    lanes,
                    bits::union(table, won, start),
                    count,
                    base + start,
                    &mut self.losing,
                );
            } else {
                bits::unite(united, table, won, start, count);
                self.sift(lanes, (row + 1, length), base + start, united, scratch);
            }
            if length < bound {
                for &rank in &self.losing[found..] {
                    let bit = rank as usize - (base + start);
                    table[bit / 64] |= 1 << (bit % 64);
                }
            }
            start += count;
        }
    }

    /// Does the first lengths of `row` at one go, starts its table, and returns the last one done.
    #[inline(always)]
    fn short_lengths<L: Lanes>(
        &mut self,
        lanes: L,
        row: usize,
        base: usize,
        won: &[u64],
        table: &mut [u64],
    ) -> usize {
        let Some(leaf) = self.leaf(row) else {
            table[0] = !won[0] & 1;
            self.losing.extend((table[0] == 1).then_some(base as u32));
            return 0;
        };
        let count = self.ranking.count(row, leaf.head_bound);
        let marked =
            leaf.sift(lanes, leaf.head_of(bits::read(won, 0)), count, base, &mut self.losing);
        table[..leaf::WORDS].copy_from_slice(&marked);
        let shifted: [u64; leaf::WORDS / 2] = bits::read(table, count);
        table[..shifted.len()].copy_from_slice(&shifted);
        leaf.head_bound
    }
}
