//! From any options to the canonical form: drop dominated options and bypass reversible ones.

use smallvec::SmallVec;

use super::{Dyadic, Form, Named, Options, Outcome, Value, Values};

impl Values {
    /// Whether `a` is at most as good as `b` for Left (side 0) or Right (side 1).
    #[inline]
    fn no_better(&mut self, side: usize, a: Value, b: Value) -> Outcome<bool> {
        if side == 0 { self.at_most(a, b) } else { self.at_most(b, a) }
    }

    /// The canonical form of the game with these options.
    pub fn game(&mut self, mut sides: [Options; 2]) -> Outcome<Value> {
        for (side, options) in sides.iter_mut().enumerate() {
            self.drop_dominated(side, options)?;
        }
        if let Some(number) = self.number_between(&sides)? {
            return self.named(Named::number(number));
        }
        for side in 0..2 {
            let (mut index, mut changed) = (0, false);
            while let Some(&option) = sides[side].get(index) {
                match self.reversal(side, option, &sides)? {
                    Some(reply) => {
                        sides[side].swap_remove(index);
                        sides[side].extend(self.options(reply, side)?);
                        changed = true;
                    }
                    None => index += 1,
                }
            }
            if changed {
                self.drop_dominated(side, &mut sides[side])?;
            }
            sides[side].sort_unstable();
        }
        let names = |options: &Options| {
            options
                .iter()
                .map(|&option| self.name_of(option))
                .collect::<Option<SmallVec<[Named; 4]>>>()
        };
        let named =
            names(&sides[0]).and_then(|left| Named::with_options(&left, &names(&sides[1])?));
        sides.iter_mut().for_each(SmallVec::shrink_to_fit);
        self.intern(named.map_or(Form::Braces(sides), Form::Named))
    }

    fn drop_dominated(&mut self, side: usize, options: &mut Options) -> Outcome<()> {
        // An option can be dominated only by one with stops as good, so try those first.
        options.sort_unstable_by_key(|&option| {
            (self.stops(option).map(|stop| if side == 0 { -stop } else { stop }), option)
        });
        let mut kept = Options::new();
        for &option in options.iter() {
            if !self.any(&kept, |values, other| values.no_better(side, option, other))? {
                for index in (0..kept.len()).rev() {
                    if self.no_better(side, kept[index], option)? {
                        kept.remove(index);
                    }
                }
                kept.push(option);
            }
        }
        *options = kept;
        Ok(())
    }

    /// The simplicity theorem: the game is the simplest number that no left option reaches and
    /// no right option comes down to, if there is one.
    fn number_between(&mut self, sides: &[Options; 2]) -> Outcome<Option<Dyadic>> {
        let low = sides[0].iter().map(|&option| self.stops(option)[1]).max();
        let high = sides[1].iter().map(|&option| self.stops(option)[0]).min();
        if low.zip(high).is_some_and(|(low, high)| low > high) {
            return Ok(None);
        }
        let mut bound = |side: usize, stop: Dyadic| {
            let number = self.named(Named::number(stop))?;
            Ok((
                stop,
                !self.any(&sides[side], |values, option| values.no_better(side, number, option))?,
            ))
        };
        Dyadic::simplest(
            low.map(|low| bound(0, low)).transpose()?,
            high.map(|high| bound(1, high)).transpose()?,
        )
    }

    /// A reply to `option` that leaves its maker no better off than in the game itself.
    fn reversal(
        &mut self,
        side: usize,
        option: Value,
        game: &[Options; 2],
    ) -> Outcome<Option<Value>> {
        for reply in self.options(option, 1 - side)? {
            if self.no_better_than_game(side, reply, game, &mut Vec::new())? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    /// Whether `value` is at most as good for `side` as `game`, which is not a number. `known`
    /// has earlier answers for this game.
    fn no_better_than_game(
        &mut self,
        side: usize,
        value: Value,
        game: &[Options; 2],
        known: &mut Vec<(usize, Value, bool)>,
    ) -> Outcome<bool> {
        if self.any(&game[1 - side], |values, option| values.no_better(side, option, value))? {
            return Ok(false);
        }
        if let Some(&(.., holds)) = known.iter().find(|entry| (entry.0, entry.1) == (side, value)) {
            return Ok(holds);
        }
        self.step()?;
        let options = self.urgent_options(value, side)?;
        let holds = !self.any(&options, |values, option| {
            values.no_better_than_game(1 - side, option, game, known)
        })?;
        known.push((side, value, holds));
        Ok(holds)
    }
}
