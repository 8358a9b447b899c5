//! Nimbers of games that split heaps: mark a sample of the splits, then search all of them, a
//! vector at a time, for each nimber that the sample lacks.

use zug_core::{Budget, Exhausted, Lease};
use zug_games::heaps::{HeapRule, SHRINKS};

use super::{Effort, splitting};

pub(super) struct Splitter {
    takes: Vec<(u64, u8)>,
    unequal: bool,
    lease: Lease,
}

impl Splitter {
    pub(super) fn new(rule: &HeapRule, budget: &Budget) -> Result<Option<Splitter>, Exhausted> {
        let (takes, unequal) = match rule {
            HeapRule::Grundy => (vec![(0, 4)], true),
            HeapRule::Takes(takes) if rule.splits() => (takes.clone(), false),
            _ => return Ok(None),
        };
        Ok(Some(Splitter { takes, unequal, lease: budget.lease(0)? }))
    }

    /// Appends nimbers towards heap `end`, for as long as this method applies.
    pub(super) fn fill(
        &mut self,
        nimbers: &mut Vec<u32>,
        end: usize,
        effort: &mut Effort,
    ) -> Result<(), Exhausted> {
        let mut largest = nimbers.iter().copied().max().unwrap_or(0) as usize;
        if nimbers.len() < 256 || self.takes.iter().any(|&(take, _)| take >= nimbers.len() as u64) {
            return Ok(());
        }
        self.lease.resize(4 * end as u64 + (1 << 17))?;
        let mut forward = Vec::with_capacity(end);
        forward.extend(nimbers.iter().map(|&nimber| nimber as u16));
        let mut backward = vec![0; end];
        backward.iter_mut().rev().zip(&forward).for_each(|(to, from)| *to = *from);
        let mut seen = Vec::new();
        while nimbers.len() < end && largest < 1 << 15 && !effort.is_spent() {
            let heap = nimbers.len();
            let bound = (largest + 1).next_power_of_two();
            seen.clear();
            seen.resize(bound, false);
            for &(take, _) in self.takes.iter().filter(|(_, digit)| digit & SHRINKS != 0) {
                seen[usize::from(forward[heap - take as usize])] = true;
            }
            let parts = || {
                splitting(&self.takes).map(|take| {
                    let rest = heap - take as usize;
                    let half = (rest - usize::from(self.unequal)) / 2;
                    (&forward[1..=half], &backward[end - rest..][..half])
                })
            };
            let mut steps = 0;
            for (smalls, larges) in parts() {
                for (small, large) in smalls.iter().zip(larges).take(4 * bound) {
                    seen[usize::from(small ^ large)] = true;
                    steps += 1;
                }
            }
            let nimber = pulp::Arch::new().dispatch(
                #[inline(always)]
                || {
                    'nimbers: for nimber in (0..bound).filter(|&nimber| !seen[nimber]) {
                        for (smalls, larges) in parts() {
                            for (smalls, larges) in smalls.chunks(256).zip(larges.chunks(256)) {
                                steps += 8;
                                if smalls
                                    .iter()
                                    .zip(larges)
                                    .fold(false, |any, (a, b)| any | (a ^ b == nimber as u16))
                                {
                                    continue 'nimbers;
                                }
                            }
                        }
                        return nimber;
                    }
                    bound
                },
            );
            largest = largest.max(nimber);
            nimbers.push(nimber as u32);
            forward.push(nimber as u16);
            backward[end - 1 - heap] = nimber as u16;
            effort.add(steps)?;
        }
        Ok(())
    }
}
