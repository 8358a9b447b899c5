//! Birthdays and atomic weights.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::{Dyadic, Named, Outcome, Value, Values};

impl Values {
    /// Folds over the form, once for each distinct subposition.
    pub(super) fn fold<T: Clone>(
        &mut self,
        value: Value,
        known: &mut FxHashMap<Value, T>,
        leaf: &impl Fn(&mut Values, Named) -> Outcome<T>,
        node: &impl Fn(&mut Values, Value, [Vec<T>; 2]) -> Outcome<T>,
    ) -> Outcome<T> {
        if let Some(result) = known.get(&value) {
            return Ok(result.clone());
        }
        self.step()?;
        let result = match self.name_of(value) {
            Some(named) => leaf(self, named)?,
            None => {
                let mut side = |side| {
                    self.options(value, side)?
                        .into_iter()
                        .map(|option| self.fold(option, known, leaf, node))
                        .collect::<Outcome<_>>()
                };
                let sides = [side(0)?, side(1)?];
                node(self, value, sides)?
            }
        };
        known.insert(value, result.clone());
        Ok(result)
    }

    /// The height of the canonical form's game tree.
    pub fn birthday(&mut self, value: Value) -> Outcome<u64> {
        let node = |_: &mut Values, _, sides: [Vec<u64>; 2]| {
            Ok(sides.concat().into_iter().max().unwrap_or(0).saturating_add(1))
        };
        self.fold(value, &mut FxHashMap::default(), &|_, named| Ok(named.birthday()), &node)
    }

    /// The atomic weight, if the game is all small: in no position has just one player a move.
    pub fn atomic_weight(&mut self, value: Value) -> Outcome<Option<Value>> {
        let largest = |_: &mut Values, _, sides: [Vec<Option<u64>>; 2]| {
            Ok(sides.concat().into_iter().try_fold(0, |largest, star| Some(star?.max(largest))))
        };
        let star = |_: &mut Values, named: Named| {
            Ok((named.number == Dyadic::ZERO).then_some(named.star | 1))
        };
        let Some(largest) = self.fold(value, &mut FxHashMap::default(), &star, &largest)? else {
            return Ok(None);
        };
        let remote = self.named(Named { star: largest + 1, ..Named::default() })?;
        let leaf = |values: &mut Values, named: Named| values.whole(named.ups.into());
        self.fold(value, &mut FxHashMap::default(), &leaf, &|values, value, weights| {
            values.weigh(value, weights, remote)
        })
        .map(Some)
    }

    fn whole(&mut self, number: i64) -> Outcome<Value> {
        self.named(Named::number(Dyadic::whole(number)))
    }

    /// The rule of Winning Ways, chapter 8: {left − 2 | right + 2}, unless that is an integer. Then
    /// a remote star picks 0, or the greatest or least integer that fits.
    fn weigh(&mut self, value: Value, weights: [Vec<Value>; 2], remote: Value) -> Outcome<Value> {
        let mut shift = |side: usize, by: i64| {
            let by = self.whole(by)?;
            weights[side]
                .iter()
                .map(|&weight| self.add(weight, by))
                .collect::<Outcome<super::Options>>()
        };
        let sides = [shift(0, -2)?, shift(1, 2)?];
        let plain = self.game(sides.clone())?;
        if !self.name_of(plain).is_some_and(|named| named.is_number() && named.number.is_whole()) {
            return Ok(plain);
        }
        let (side, outward) = match self.compare(value, remote)? {
            Some(Ordering::Greater) => (1, 1),
            Some(Ordering::Less) => (0, -1),
            _ => return Ok(Values::ZERO),
        };
        // From just past the nearest stop, step back to the first integer that fits.
        let nearest = sides[side]
            .iter()
            .map(|&option| self.stops(option)[1 - side].times(outward))
            .min()
            .unwrap_or_default();
        let mut candidate = nearest.floor().times(outward);
        loop {
            let number = self.named(Named::number(candidate))?;
            let reaches = |values: &mut Values, option| {
                if side == 1 {
                    values.at_most(option, number)
                } else {
                    values.at_most(number, option)
                }
            };
            if !self.any(&sides[side], reaches)? {
                return Ok(number);
            }
            candidate = candidate.plus(Dyadic::ONE.times(-outward))?;
        }
    }
}
