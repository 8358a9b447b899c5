//! How schedules are typed and printed.

use std::fmt;
use std::str::FromStr;

use super::{Kind, MAX_MOVES, Schedule, too_long};
use crate::{InputError, Player, closest};

const NAMED: [(&str, &str); 3] =
    [("alternating", "(12)"), ("compensation", "122(12)"), ("snake", "1(2211)")];

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (slots, cycle) = match &self.0 {
            Kind::Periodic { slots, cycle } => (slots, *cycle as usize),
            Kind::ThueMorse { first: Player::One } => return f.write_str("thue-morse"),
            Kind::ThueMorse { first: Player::Two } => return f.write_str("thue-morse:2"),
        };
        let mut digits: Vec<u8> = slots.iter().map(|slot| b'0' + u8::from(slot.mover)).collect();
        let period = digits.len() - cycle;
        while digits.len() > period && digits.last() == digits.get(digits.len() - 1 - period) {
            digits.pop();
        }
        let digits = String::from_utf8_lossy(&digits);
        let (prefix, cycle) = digits.split_at(digits.len() - period);
        match (prefix, cycle) {
            ("", "12") => f.write_str("alternating"),
            ("12", "21") => f.write_str("compensation"),
            ("", "1221") => f.write_str("snake"),
            _ => write!(f, "{prefix}({cycle})"),
        }
    }
}

impl FromStr for Schedule {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Schedule, InputError> {
        let typed = text.trim();
        if !typed.starts_with(char::is_alphabetic) {
            return read_digits(text).map_err(|error| error.at(text, typed));
        }
        let name = typed.to_lowercase().replace(['-', '–', '_', ' '], "");
        if let Some((_, digits)) = NAMED.iter().find(|(known, _)| *known == name) {
            return read_digits(digits);
        }
        match name.split_once(':').unwrap_or((&name, "")) {
            ("thuemorse", "" | "1") => Ok(Schedule(Kind::ThueMorse { first: Player::One })),
            ("thuemorse", "2") => Ok(Schedule(Kind::ThueMorse { first: Player::Two })),
            ("biased", _) => read_biased(typed).map_err(|error| error.at(text, typed)),
            (name, _) => {
                let names = [
                    "alternating",
                    "compensation",
                    "snake",
                    "thue-morse",
                    "biased:P,Q",
                    "random",
                    "richman",
                    "bidding:A,B",
                ];
                let help = match closest(name, names) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => format!("use {}, or digits such as `122(12)`", names.join(", ")),
                };
                Err(InputError::new("unknown turn order").at(text, typed).help(help))
            }
        }
    }
}

fn read_biased(text: &str) -> Result<Schedule, InputError> {
    let counts = text.split_once(':').and_then(|(_, counts)| counts.split_once(','));
    match counts.map(|(p, q)| (p.trim().parse::<usize>(), q.trim().parse::<usize>())) {
        Some((Ok(p @ 1..), Ok(q @ 1..))) if p.saturating_add(q) > MAX_MOVES => Err(too_long()),
        Some((Ok(p @ 1..), Ok(q @ 1..))) => {
            Schedule::new(&[], &[vec![Player::One; p], vec![Player::Two; q]].concat())
        }
        _ => Err(InputError::new("a biased order needs two counts of at least 1")
            .help("`biased:2,1` gives player 1 two moves for each one of player 2")),
    }
}

fn read_digits(text: &str) -> Result<Schedule, InputError> {
    let players = |part: &str| -> Result<Vec<Player>, InputError> {
        let marks = part.char_indices().filter(|(_, c)| *c != ',' && !c.is_whitespace());
        marks
            .map(|(at, c)| match c {
                '1' => Ok(Player::One),
                '2' => Ok(Player::Two),
                _ => Err(InputError::new(format!("`{c}` is not a player"))
                    .at(text, &part[at..at + c.len_utf8()])
                    .help("an order is 1s and 2s that end with one cycle in brackets: `122(12)`")),
            })
            .collect()
    };
    let body = text.trim_end().trim_end_matches(['.', '…', ',', ' ']);
    if let Some((prefix, rest)) = body.split_once('(') {
        let (cycle, after) = rest.split_once(')').ok_or_else(|| {
            InputError::new("the cycle's bracket is never closed").help(format!("write `{body})`"))
        })?;
        if !after.trim().is_empty() {
            return Err(InputError::new("nothing can follow the cycle, which repeats for ever")
                .at(text, after)
                .help("put the opening moves first, as in `122(12)`"));
        }
        return Schedule::new(&players(prefix)?, &players(cycle)?);
    }
    if let Some((prefix, cycle)) = body.split_once('/') {
        return Schedule::new(&players(prefix)?, &players(cycle)?);
    }
    let digits: String = players(body)?.iter().take(60).map(Player::to_string).collect();
    let (prefix, cycle) = match digits.len().checked_sub(2).map(|at| digits.split_at(at)) {
        Some((prefix, cycle @ ("12" | "21"))) => (prefix, cycle),
        _ => (digits.as_str(), "12"),
    };
    Err(InputError::new("the order does not say what repeats").help(format!(
        "put the cycle in brackets, as in `{prefix}({cycle})`, or after a slash: `{prefix}/{cycle}`"
    )))
}
