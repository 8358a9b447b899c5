//! Reads values in CGSuite's notation.

use super::{Dyadic, Named, Options, Outcome, Value, Values};
use crate::{InputError, read_fraction};

const MAX_NESTING: usize = 200;

/// Whether `text` starts as a value does.
pub fn starts_value(text: &str) -> bool {
    let word = text.get(..5).unwrap_or("");
    let mut chars = text.chars();
    match (chars.next(), chars.next()) {
        (Some('0'..='9' | '{' | '*' | '∗' | '^' | '↑' | '↓' | '⇑' | '⇓' | '±'), _)
        | (Some('+'), Some('-')) => true,
        (Some('v'), _) => {
            let rest = text.trim_start_matches('v');
            !rest.starts_with(|c: char| c.is_ascii_alphabetic()) || starts_value(rest)
        }
        _ => word.eq_ignore_ascii_case("tiny(") || word.eq_ignore_ascii_case("miny("),
    }
}

impl Values {
    /// Reads the value at the start of `rest`, a slice of `text`, and gives what follows it. A
    /// sign that stands alone ends it.
    pub fn read<'a>(
        &mut self,
        text: &'a str,
        rest: &'a str,
    ) -> Result<(Value, &'a str), InputError> {
        let mut reader = Reader { values: self, text, rest, depth: 0 };
        Ok((reader.signed()?, reader.rest))
    }
}

struct Reader<'v, 'a> {
    values: &'v mut Values,
    text: &'a str,
    rest: &'a str,
    depth: usize,
}

impl<'a> Reader<'_, 'a> {
    fn error(&self, message: &str) -> InputError {
        InputError::new(message)
            .at(self.text, &self.rest[..self.rest.chars().next().map_or(0, char::len_utf8)])
    }

    fn compute<T>(
        &mut self,
        work: impl FnOnce(&mut Values) -> Outcome<T>,
    ) -> Result<T, InputError> {
        work(self.values).map_err(|stop| self.error(&format!("this value is too large: {stop}")))
    }

    fn eat(&mut self, tokens: &[&str]) -> bool {
        let rest = self.rest.trim_start();
        let token = tokens.iter().find(|token| {
            rest.get(..token.len()).is_some_and(|start| start.eq_ignore_ascii_case(token))
        });
        token.map(|token| self.rest = &rest[token.len()..]).is_some()
    }

    fn take(&mut self, allowed: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.find(|c| !allowed(c)).unwrap_or(self.rest.len()));
        taken
    }

    fn close(&mut self, bracket: &str) -> Result<(), InputError> {
        if self.eat(&[bracket]) {
            Ok(())
        } else {
            Err(self
                .error(&format!("expected `{bracket}`"))
                .help("check that the brackets and braces balance"))
        }
    }

    fn sum(&mut self) -> Result<Value, InputError> {
        let mut total = self.signed()?;
        while self.eat(&["+"]) || self.rest.trim_start().starts_with(['-', '−']) {
            let next = self.signed()?;
            total = self.compute(|values| values.add(total, next))?;
        }
        Ok(total)
    }

    /// Parts side by side add. A minus sign belongs to the first alone, so `-1^` is −1 + ↑.
    fn signed(&mut self) -> Result<Value, InputError> {
        let negated = self.eat(&["-", "−"]);
        let mut total = self.part()?;
        if negated {
            total = self.compute(|values| values.negate(total))?;
        }
        while starts_value(self.rest.trim_start()) {
            self.rest = self.rest.trim_start();
            if self.rest.starts_with(|c: char| c.is_ascii_digit()) {
                return Err(self
                    .error("a number cannot follow another value")
                    .help("put `+`, `,` or `|` between them"));
            }
            let next = self.part()?;
            total = self.compute(|values| values.add(total, next))?;
        }
        Ok(total)
    }

    fn part(&mut self) -> Result<Value, InputError> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(self.error(&format!("a value may be nested at most {MAX_NESTING} deep")));
        }
        self.rest = self.rest.trim_start();
        let value = if self.eat(&["{"]) {
            self.braces()?
        } else if self.eat(&["+-", "±"]) {
            let left = if self.eat(&["("]) {
                self.list().and_then(|list| self.close(")").map(|()| list))?
            } else {
                Options::from_slice(&[self.part()?])
            };
            self.compute(|values| {
                left.iter()
                    .map(|&option| values.negate(option))
                    .collect::<Outcome<_>>()
                    .and_then(|right| values.game([left, right]))
            })?
        } else if let Some(opening) =
            ["(", "tiny(", "miny("].into_iter().find(|opening| self.eat(&[opening]))
        {
            let inner = self.sum()?;
            self.close(")")?;
            self.compute(|values| {
                if opening == "(" { Ok(inner) } else { values.tiny(inner, opening == "miny(") }
            })?
        } else {
            let named = self.named()?;
            self.compute(|values| values.named(named))?
        };
        self.depth -= 1;
        Ok(value)
    }

    fn named(&mut self) -> Result<Named, InputError> {
        let signs =
            [(&["*", "∗"][..], 0), (&["^", "↑"], 1), (&["v", "↓"], -1), (&["⇑"], 2), (&["⇓"], -2)];
        if let Some((_, ups)) = signs.into_iter().find(|(tokens, _)| self.eat(tokens)) {
            let digits = self.take(|c| c.is_ascii_digit());
            let count = if digits.is_empty() {
                Some(1)
            } else {
                digits.parse::<u64>().ok().filter(|&count| count < 1 << 62)
            };
            let named = count.and_then(|count| {
                if ups == 0 {
                    Some((0, count))
                } else {
                    Some((i32::try_from(count).ok()?.checked_mul(ups)?, 0))
                }
            });
            let (ups, star) = named
                .filter(|&(ups, _)| ups != i32::MIN)
                .ok_or_else(|| InputError::new("the count is too large").at(self.text, digits))?;
            return Ok(Named { ups, star, ..Named::default() });
        }
        let digits = self.take(|c| c.is_ascii_digit() || c == '/' || c == '.');
        let fraction = read_fraction(digits).ok_or_else(|| {
            self.error("expected a value").help("values look like `3/4`, `^*`, `+-1` or `{2|0}`")
        })?;
        Dyadic::of(&fraction).map(Named::number).ok_or_else(|| {
            InputError::new("no short game has this number")
                .at(self.text, digits)
                .help("the denominator must be a power of 2, up to 2^60, and the number under 2^63")
        })
    }

    fn list(&mut self) -> Result<Options, InputError> {
        let mut options = Options::new();
        if !self.rest.trim_start().starts_with(['|', '}']) && !self.eat(&["·"]) {
            options.push(self.sum()?);
            while self.eat(&[","]) {
                options.push(self.sum()?);
            }
        }
        Ok(options)
    }

    fn braces(&mut self) -> Result<Value, InputError> {
        let (mut lists, mut bars) = (vec![self.list()?], Vec::new());
        while self.rest.trim_start().starts_with('|') {
            self.rest = self.rest.trim_start();
            bars.push(self.take(|c| c == '|'));
            lists.push(self.list()?);
        }
        if bars.is_empty() && self.rest.trim_start().starts_with('}') {
            return Err(self
                .error("braces need a bar between Left's options and Right's")
                .help("write `{1|0}`, or `{|}` for zero"));
        }
        self.close("}")?;
        Ok(self.side(&lists, &bars, self.depth)?[0])
    }

    /// The options that `lists` stand for. The longest bar between them binds most loosely.
    fn side(
        &mut self,
        lists: &[Options],
        bars: &[&str],
        depth: usize,
    ) -> Result<Options, InputError> {
        let Some((split, longest)) = bars.iter().enumerate().max_by_key(|(_, bar)| bar.len())
        else {
            return Ok(lists[0].clone());
        };
        if depth > MAX_NESTING || bars[..split].iter().any(|bar| bar.len() == longest.len()) {
            let message = if depth > MAX_NESTING {
                "the bars are nested too deep"
            } else {
                "two bars are equally long, so neither divides the game"
            };
            return Err(InputError::new(message)
                .at(self.text, longest)
                .help("lengthen the main one, as in `{3||2|1}`"));
        }
        let sides = [
            self.side(&lists[..=split], &bars[..split], depth + 1)?,
            self.side(&lists[split + 1..], &bars[split + 1..], depth + 1)?,
        ];
        Ok(Options::from_slice(&[self.compute(|values| values.game(sides))?]))
    }
}

impl Values {
    /// Tiny(x) is {0 || 0 | −x}, and Miny(x) is its negative.
    fn tiny(&mut self, size: Value, negated: bool) -> Outcome<Value> {
        let only = |option| Options::from_slice(&[option]);
        let follow_up = self.negate(size)?;
        let threat = self.game([only(Values::ZERO), only(follow_up)])?;
        let tiny = self.game([only(Values::ZERO), only(threat)])?;
        if negated { self.negate(tiny) } else { Ok(tiny) }
    }
}
