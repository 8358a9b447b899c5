use std::ops::ControlFlow;

/// A move may take a whole heap.
pub const CLEARS: u8 = 1;
/// A move may leave one heap.
pub const SHRINKS: u8 = 2;
/// A move may leave two heaps.
pub const SPLITS: u8 = 4;

/// What one move may do to one heap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum HeapRule {
    /// Take any number.
    Nim,
    /// Octal and subtraction games: amounts in rising order, each with its non-zero octal digit.
    /// An amount of 0 only ever has the digit [`SPLITS`].
    Takes(Vec<(u64, u8)>),
    /// Split a heap into two unequal heaps.
    Grundy,
}

impl HeapRule {
    /// Calls `visit(small, large)` for each result of a move. A part of 0 is no heap.
    pub fn results<B>(
        &self,
        heap: u64,
        mut visit: impl FnMut(u64, u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        match self {
            HeapRule::Nim => (0..heap).try_for_each(|left| visit(0, left)),
            HeapRule::Grundy => {
                (1..heap.div_ceil(2)).try_for_each(|small| visit(small, heap - small))
            }
            HeapRule::Takes(takes) => {
                for &(take, digit) in takes.iter().take_while(|(take, _)| *take <= heap) {
                    let left = heap - take;
                    if digit & if left == 0 { CLEARS } else { SHRINKS } != 0 {
                        visit(0, left)?;
                    }
                    if digit & SPLITS != 0 {
                        (1..=left / 2).try_for_each(|small| visit(small, left - small))?;
                    }
                }
                ControlFlow::Continue(())
            }
        }
    }

    /// Whether one move can turn `heap` into `small` and `large`, where `small <= large`.
    pub fn allows(&self, heap: u64, small: u64, large: u64) -> bool {
        let Some(taken) = heap.checked_sub(small).and_then(|rest| rest.checked_sub(large)) else {
            return false;
        };
        match self {
            HeapRule::Nim => small == 0 && taken > 0,
            HeapRule::Grundy => taken == 0 && 0 < small && small < large,
            HeapRule::Takes(takes) => {
                let needed =
                    [CLEARS, SHRINKS, SPLITS][usize::from(small > 0) + usize::from(large > 0)];
                takes
                    .binary_search_by_key(&taken, |&(take, _)| take)
                    .is_ok_and(|at| takes[at].1 & needed != 0)
            }
        }
    }

    /// The amounts that an octal or subtraction game lists.
    pub fn amounts(&self) -> impl Iterator<Item = u64> + '_ {
        let takes: &[(u64, u8)] = if let HeapRule::Takes(takes) = self { takes } else { &[] };
        takes.iter().map(|&(take, _)| take)
    }

    /// Whether a move can ever leave two heaps.
    pub fn splits(&self) -> bool {
        match self {
            HeapRule::Nim => false,
            HeapRule::Grundy => true,
            HeapRule::Takes(takes) => takes.iter().any(|(_, digit)| digit & SPLITS != 0),
        }
    }
}
