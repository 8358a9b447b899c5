use std::fmt;

use super::{Dyadic, Outcome};
use crate::Exhausted;

/// A number, plus a multiple of up, plus a nimber.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Named {
    /// The number.
    pub number: Dyadic,
    /// The ups; downs if negative.
    pub ups: i32,
    /// The nimber.
    pub star: u64,
}

impl Named {
    pub(super) fn number(number: Dyadic) -> Named {
        Named { number, ups: 0, star: 0 }
    }

    pub(super) fn is_number(self) -> bool {
        self.ups == 0 && self.star == 0
    }

    pub(super) fn negated(self) -> Named {
        Named { number: -self.number, ups: -self.ups, ..self }
    }

    pub(super) fn plus(self, other: Named) -> Outcome<Named> {
        let ups = self
            .ups
            .checked_add(other.ups)
            .filter(|&ups| ups != i32::MIN)
            .ok_or_else(|| Exhausted::Reach("there are too many ups".into()))?;
        Ok(Named { number: self.number.plus(other.number)?, ups, star: self.star ^ other.star })
    }

    pub(super) fn at_most(self, other: Named) -> bool {
        match (i64::from(other.ups) - i64::from(self.ups), self.star ^ other.star) {
            _ if self.number != other.number => self.number < other.number,
            (0, star) => star == 0,
            (1, star) => star != 1,
            (ups, _) => ups > 0,
        }
    }

    /// The canonical options of Left (side 0) or Right (side 1).
    pub fn options(self, side: usize) -> impl Iterator<Item = Named> {
        let (base, toward) = (Named::number(self.number), if side == 0 { 1 } else { -1 });
        // How many of `base`, `base` + *, `base` + *2, ... are options; and any other.
        let (stars, other) = match (self.ups * i32::from(toward), self.star) {
            (0, 0) if self.number.is_whole() && self.number.times(toward) <= Dyadic::ZERO => {
                (0, None)
            }
            (0, 0) => {
                (0, self.number.plus(self.number.grain().times(-toward)).ok().map(Named::number))
            }
            (0, star) => (star, None),
            (1, 1) => (2, None),
            (1.., _) => (1, None),
            (_, star) => {
                (0, Some(Named { ups: self.ups + i32::from(toward), star: star ^ 1, ..base }))
            }
        };
        (0..stars).map(move |star| Named { star, ..base }).chain(other)
    }

    /// The named value, not a number, whose canonical options these are.
    pub(super) fn with_options(left: &[Named], right: &[Named]) -> Option<Named> {
        let (&first, &last) = (left.first()?, right.first()?);
        let guesses = [
            Named { ups: 0, star: left.len() as u64, ..first },
            Named { ups: last.ups.checked_add(1)?, star: last.star ^ 1, ..first },
            Named { ups: first.ups.checked_sub(1)?, star: first.star ^ 1, ..last },
        ];
        let has = |guess: &Named, side, options: &[Named]| {
            guess.options(side).all(|option| options.contains(&option))
                && options.iter().all(|option| guess.options(side).any(|own| own == *option))
        };
        guesses
            .into_iter()
            .find(|guess| !guess.is_number() && has(guess, 0, left) && has(guess, 1, right))
    }

    pub(super) fn birthday(self) -> u64 {
        let rest = match u64::from(self.ups.unsigned_abs()).checked_sub(1) {
            None => self.star,
            Some(further) => further + (self.star ^ (further & 1) ^ 1).max(1) + 1,
        };
        self.number.birthday().saturating_add(rest)
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.number != Dyadic::ZERO || self.is_number() {
            self.number.fmt(f)?;
        }
        let arrow = if self.ups > 0 { "^" } else { "v" };
        match self.ups.unsigned_abs() {
            few @ 0..=2 => f.write_str(&arrow.repeat(few as usize))?,
            many => write!(f, "{arrow}{many}")?,
        }
        match self.star {
            0 => Ok(()),
            1 => f.write_str("*"),
            star => write!(f, "*{star}"),
        }
    }
}
