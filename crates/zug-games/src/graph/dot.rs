//! Reads the flat Graphviz digraphs that `zug draw` writes. An edge's `player` and a node's
//! `winner` carry the rules; other attributes are passed over.

use winnow::ascii::{multispace1, till_line_ending};
use winnow::combinator::{
    alt, delimited, opt, preceded, repeat, separated, separated_pair, terminated,
};
use winnow::token::{any, none_of, take_while};
use winnow::{Parser, Result};
use zug_core::{InputError, Player, Verdict};

use super::listed::Listing;

type Attributes<'a> = Vec<(&'a str, &'a str)>;

fn gap(input: &mut &str) -> Result<()> {
    repeat(0.., alt((multispace1, ";", ",", preceded(alt(("//", "#")), till_line_ending))))
        .parse_next(input)
}

fn word<'a>(input: &mut &'a str) -> Result<&'a str> {
    let quoted = repeat::<_, _, (), _, _>(0.., alt((preceded('\\', any), none_of('"')))).take();
    delimited(
        gap,
        alt((
            delimited('"', quoted, '"'),
            take_while(1.., |c: char| c.is_alphanumeric() || "_.".contains(c)),
        )),
        gap,
    )
    .parse_next(input)
}

fn header(input: &mut &str) -> Result<()> {
    (gap, opt(("strict", gap)), "digraph", gap, opt(word), '{').void().parse_next(input)
}

/// A chain of nodes with its attributes. A setting of the whole graph has no nodes.
fn statement<'a>(input: &mut &'a str) -> Result<(Vec<&'a str>, Attributes<'a>)> {
    let setting = || separated_pair(word, '=', word);
    let attributes =
        opt(delimited(('[', gap), repeat(0.., setting()), ']')).map(Option::unwrap_or_default);
    alt((setting().map(|_| Default::default()), (separated(1.., word, "->"), attributes)))
        .parse_next(input)
}

pub(super) fn is_dot(mut text: &str) -> bool {
    header(&mut text).is_ok()
}

pub(super) fn read(text: &str, listing: &mut Listing) -> std::result::Result<(), InputError> {
    let statements: Vec<_> = delimited(header, terminated(repeat(0.., statement), gap), ('}', gap))
        .parse(text)
        .map_err(|error| {
            let line = text[..error.offset()].matches('\n').count() + 1;
            InputError::new(format!("line {line} cannot be read"))
                .help("give nodes and `->` edges, with no subgraphs")
        })?;
    for (nodes, attributes) in statements {
        let number = |name: &str| {
            attributes
                .iter()
                .find(|(key, _)| *key == name)
                .map(|(_, value)| value.parse().unwrap_or(u8::MAX))
        };
        let fault = |cause: &str| InputError::new(format!("at `{}`: {cause}", nodes[0]));
        match nodes[..] {
            [] | ["node" | "edge" | "graph"] => {}
            [label] => {
                let node = listing.node(label)?;
                listing.ends.extend(
                    number("winner")
                        .map(Verdict::try_from)
                        .transpose()
                        .map_err(fault)?
                        .map(|verdict| (node, verdict)),
                );
            }
            _ => {
                let player = number("player").map(Player::try_from).transpose().map_err(fault)?;
                nodes.windows(2).try_for_each(|pair| listing.edge(pair[0], pair[1], player))?;
            }
        }
    }
    Ok(())
}
