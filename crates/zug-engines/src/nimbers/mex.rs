use std::sync::{Arc, Mutex};

use itertools::Itertools;
use zug_core::{Budget, Exhausted, Flow, Player, Rules};

use super::Nimbers;
use crate::lock;
use crate::memo::{AddChild, Memo, Recurrence};

/// Nimbers of any short impartial game, from the definition: the least that no option has.
pub struct Mex {
    rules: Arc<dyn Rules>,
    memo: Mutex<Memo<Options>>,
}

impl Mex {
    /// Normal-play nimbers. Positions are split into parts.
    pub fn normal(rules: Arc<dyn Rules>) -> Mex {
        Mex::new(rules, false)
    }

    /// Misère nimbers, with 1 for no moves. They do not add, so positions stay whole.
    pub fn misere(rules: Arc<dyn Rules>) -> Mex {
        Mex::new(rules, true)
    }

    fn new(rules: Arc<dyn Rules>, misere: bool) -> Mex {
        Mex { rules: Arc::clone(&rules), memo: Mutex::new(Memo::new(Options { rules, misere })) }
    }
}

impl Nimbers for Mex {
    fn rules(&self) -> &dyn Rules {
        &*self.rules
    }

    fn nimber(&self, position: &[u64], budget: &Budget) -> Result<u64, Exhausted> {
        let (mut memo, mut parts) = (lock(&self.memo), Vec::new());
        memo.recurrence.parts(position, &mut Vec::new(), &mut |part| parts.push(part.to_vec()));
        parts.iter().try_fold(0, |total, part| Ok(total ^ u64::from(*memo.evaluate(part, budget)?)))
    }
}

/// A child is one part of one option, labelled with the option's number.
struct Options {
    rules: Arc<dyn Rules>,
    misere: bool,
}

impl Options {
    /// Visits at least one normalised part.
    fn parts(&self, position: &[u64], scratch: &mut Vec<u64>, visit: &mut dyn FnMut(&[u64])) {
        let mut found = false;
        let mut normalised = |part: &[u64]| {
            part.clone_into(scratch);
            self.rules.normalise(scratch);
            visit(scratch);
        };
        if !self.misere {
            self.rules.parts(position, &mut |part| {
                found = true;
                normalised(part);
            });
        }
        if !found {
            normalised(position);
        }
    }
}

impl Recurrence for Options {
    type Value = u32;

    fn children(&mut self, position: &[u64], add: &mut AddChild) -> Flow {
        let (mut option, mut scratch) = (0u32, Vec::new());
        self.rules.options(position, Player::One, &mut |_, to| {
            let mut flow = Flow::Continue(());
            self.parts(to, &mut scratch, &mut |part| {
                if flow.is_continue() {
                    flow = add(option, part);
                }
            });
            option = option.wrapping_add(1);
            flow
        })
    }

    fn combine<'v>(
        &mut self,
        _: &[u64],
        parts: impl Iterator<Item = (u32, &'v u32)>,
        _: &Budget,
    ) -> Result<u32, Exhausted> {
        let parts = parts.map(|(option, &nimber)| (option, nimber));
        let options =
            parts.coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 ^ b.1)) } else { Err((a, b)) });
        let seen = options.map(|(_, nimber)| nimber).sorted_unstable();
        if self.misere && seen.len() == 0 {
            return Ok(1);
        }
        Ok(seen.fold(0, |mex, nimber| mex + u32::from(nimber == mex)))
    }
}
