//! Reads sums of positions and values: `A + B`, `A - B`, `-A` and round brackets.

use zug_core::value::starts_value;
use zug_core::{Game, InputError};

use crate::{Registry, literal, sum};

const MAX_NESTING: usize = 64;
const MAX_PARTS: usize = 1000;

pub(crate) fn parse(registry: &Registry, text: &str) -> Result<Game, InputError> {
    let mut reader =
        Reader { registry, text, rest: text.trim_start_matches('\u{feff}'), parts: Vec::new() };
    reader.sum(false, 0)?;
    if !reader.rest.is_empty() {
        return Err(reader
            .error("expected ` + ` or the end of the position")
            .help("check the brackets"));
    }
    if let [(_, false, _)] = reader.parts[..] {
        return Ok(reader.parts.remove(0).0);
    }
    let mut parts = Vec::new();
    for (game, negated, term) in reader.parts {
        if !game.rules.nature().is_short() {
            return Err(InputError::new(
                "a game with a goal, cycles or a continuum of moves cannot be summed or negated",
            )
            .at(text, term)
            .help("solve it by itself"));
        }
        parts.push(if negated { sum::negative(&game) } else { game });
    }
    Ok(sum::sum(parts))
}

struct Reader<'a> {
    registry: &'a Registry,
    text: &'a str,
    rest: &'a str,
    /// Each game, whether it is negated, and its text.
    parts: Vec<(Game, bool, &'a str)>,
}

impl Reader<'_> {
    fn error(&self, message: impl Into<String>) -> InputError {
        InputError::new(message).at(self.text, self.rest)
    }

    fn eat(&mut self, sign: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn sum(&mut self, negated: bool, depth: usize) -> Result<(), InputError> {
        self.term(negated, depth)?;
        loop {
            if self.rest.trim_start().starts_with("+-") || self.eat('+') {
                self.term(negated, depth)?;
            } else if self.eat('-') {
                self.term(!negated, depth)?;
            } else {
                return Ok(());
            }
        }
    }

    fn term(&mut self, negated: bool, depth: usize) -> Result<(), InputError> {
        if depth > MAX_NESTING || self.parts.len() >= MAX_PARTS {
            return Err(self.error(format!(
                "a sum may have at most {MAX_PARTS} parts, nested {MAX_NESTING} deep"
            )));
        }
        self.rest = self.rest.trim_start();
        if starts_value(self.rest.strip_prefix(['-', '−']).unwrap_or(self.rest))
            && self.registry.lookup(self.rest).is_none()
        {
            let (game, rest) = literal::read(self.text, self.rest)?;
            self.parts.push((game, negated, &self.rest[..self.rest.len() - rest.len()]));
            self.rest = rest;
            return Ok(());
        }
        if self.eat('-') {
            return self.term(!negated, depth + 1);
        }
        if self.eat('(') {
            self.sum(negated, depth + 1)?;
            return if self.eat(')') {
                Ok(())
            } else {
                Err(self.error("a bracket is never closed").help("add `)`"))
            };
        }
        let (term, rest) = self.rest.split_at(term_length(self.rest));
        if term.is_empty() {
            return Err(self
                .error("a position is missing here")
                .help("write a game and its sizes, such as `nim 3 5 7`"));
        }
        self.parts.push((self.registry.read(self.text, term)?, negated, term));
        self.rest = rest;
        Ok(())
    }
}

/// A term runs to a sign that stands alone, or to a bracket that it did not open.
fn term_length(text: &str) -> usize {
    let (bytes, mut open) = (text.as_bytes(), 0);
    for (at, &byte) in bytes.iter().enumerate() {
        match byte {
            b'(' => open += 1,
            b')' if open == 0 => return at,
            b')' => open -= 1,
            b'+' | b'-' if open == 0 => {
                let spaced = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_whitespace);
                if spaced(bytes[..at].last()) && spaced(bytes.get(at + 1)) {
                    return at;
                }
            }
            _ => {}
        }
    }
    text.len()
}
