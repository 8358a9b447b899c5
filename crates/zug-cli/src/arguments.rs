//! The commands and their flags.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};
use zug::{Ending, InputError, Limits, Player, Query, Store};

use crate::draw::Drawing;
use crate::play::Seating;
use crate::study::{Family, Listing, Tabulation};

/// An exact solver for combinatorial games under any turn order
#[derive(Parser)]
#[command(
    name = "zug",
    version,
    after_help = "Examples:
  zug solve nim 3 5 7 --order compensation
  zug solve domineering 2x10 --order snake
  zug games"
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
    #[command(flatten)]
    pub(crate) common: Common,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Say who wins, with which move, and why
    #[command(after_help = "Examples:
  zug solve nim 3 5 7 --order compensation
  zug solve chomp 8x10 --all-moves
  zug solve 'cram ..#|... + kayles 7' --order '112(12)' --misere")]
    Solve {
        #[command(flatten)]
        question: Question,
        /// List every winning move
        #[arg(long)]
        all_moves: bool,
    },
    /// Give a position's value under alternating play
    #[command(after_help = "Examples:
  zug value kayles 1000000000000
  zug value grundy 19 --misere
  zug value 'domineering 4x4 + ^* - 1/2'")]
    Value {
        #[command(flatten)]
        question: Question,
    },
    /// Compare two positions or values: =, <, > or || (confused)
    #[command(after_help = "Examples:
  zug compare 'domineering 2x3' '{2|-1/2}'")]
    Compare {
        /// A position or value, in quotes if it has spaces
        first: String,
        /// Another
        second: String,
    },
    /// Label every move, give a best line, and say why in a textbook's words
    #[command(after_help = "Examples:
  zug explain nim 3 5 7
  zug explain nim 1 1 4 --order compensation
  zug explain cram 41x60")]
    Explain {
        #[command(flatten)]
        question: Question,
        /// Find every label and length, however long that takes
        #[arg(long)]
        all_moves: bool,
    },
    /// Play in the terminal, against the machine or a friend
    #[command(
        after_help = "The machine thinks for at most 5 s a move, unless --time says otherwise.

Examples:
  zug play chomp 4x6
  zug play tictactoe --order snake --machine 1 --skill 70
  zug play nim 3 5 7 --machine both"
    )]
    Play {
        #[command(flatten)]
        question: Question,
        #[command(flatten)]
        seating: Seating,
    },
    /// Draw a position, a line of play or the game graph as SVG, TikZ or DOT
    #[command(after_help = "Examples:
  zug draw chomp 5,3,3 --out bar.svg
  zug draw domineering 3x3 --line --out line.tex
  zug draw nim 1 1 2 --graph --out graph.dot")]
    Draw {
        #[command(flatten)]
        question: Question,
        #[command(flatten)]
        drawing: Drawing,
    },
    /// Tabulate a family of positions
    #[command(after_help = "Examples:
  zug table 'chomp {r}x{c}' --for r=1..8 --for c=r..8 --show winning_moves
  zug table 'domineering {r}x{c}' --for r=1..4 --for c=1..6 --order snake --out map.svg
  zug table nim --heaps 3x5 --show winner,nimber,choke_point --format csv")]
    Table {
        #[command(flatten)]
        family: Family,
        #[arg(long, help = ORDER)]
        order: Option<String>,
        #[command(flatten)]
        tabulation: Tabulation,
    },
    /// Test a claim on a family, or find its first counterexample
    #[command(
        after_help = "A claim has whole numbers, the variables, + - * / %, ^ (xor), comparisons, && || !,
and the facts winner, nimber, choke_point, length, openings, probability and threshold.

Examples:
  zug check 'nim {a} {b}' --for a=1..50 --for b=1..50 --claim '(winner == 2) == (a == b)'"
    )]
    Check {
        #[command(flatten)]
        family: Family,
        #[arg(long, help = ORDER)]
        order: Option<String>,
        /// What should hold in every case
        #[arg(long, value_name = "EXPR")]
        claim: String,
    },
    /// Compare turn orders on a position or a family
    #[command(after_help = "Examples:
  zug fair tictactoe
  zug fair nim --heaps 3x9 --order alternating --order snake
  zug fair 'kayles {k}' --for k=1..12 --search 4")]
    Fair {
        #[command(flatten)]
        family: Family,
        /// An order to compare; repeat the flag for more [default: one of every kind]
        #[arg(long)]
        order: Vec<String>,
        /// Rank all orders that can be written with at most N moves
        #[arg(long, value_name = "N")]
        search: Option<u32>,
    },
    /// Give the nimbers of a heap game, with their period; under another order, the winners
    #[command(after_help = "Examples:
  zug sequence kayles --to 200 --values
  zug sequence octal code=0.6 --to 5000 --out officers.svg")]
    Sequence {
        #[command(flatten)]
        question: Question,
        #[command(flatten)]
        listing: Listing,
    },
    /// Write the winner's strategy as a certificate that anyone can check
    #[command(after_help = "Examples:
  zug prove chomp 4x6 --out proof.txt")]
    Prove {
        #[command(flatten)]
        question: Question,
        /// The file to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Check a certificate against the rules alone
    #[command(after_help = "Examples:
  zug verify proof.txt")]
    Verify {
        /// The certificate, or - for standard input
        file: PathBuf,
    },
    /// Start a page for playing and exploring in a browser
    #[command(
        after_help = "--threads, --memory and --time hold for each request; by default 1, 256M and 3s.

Examples:
  zug serve
  zug serve --host 0.0.0.0 --port 8000"
    )]
    Serve {
        /// The address to listen on; 0.0.0.0 lets others in
        #[arg(long, default_value = "127.0.0.1")]
        host: String,
        /// The port; 0 picks a free one
        #[arg(long, default_value_t = 8080)]
        port: u16,
        /// A host name by which visitors may reach this machine
        #[arg(long)]
        name: Vec<String>,
    },
    /// Show the store of slow results, or clear it
    Cache {
        /// What to do
        #[arg(value_parser = ["show", "clear"], default_value = "show")]
        action: String,
        /// The same as `clear`
        #[arg(long)]
        clear: bool,
    },
    /// List the games, with their rules and examples
    Games,
    /// Print a script that completes zug's commands in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub(crate) struct Common {
    /// Print one JSON object
    #[arg(long, global = true)]
    pub(crate) json: bool,
    /// Use at most N threads [default: every core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
    /// Use at most this much memory, such as 4G [default: 60% of what is free]
    #[arg(long, global = true, value_name = "SIZE", value_parser = read_memory)]
    memory: Option<u64>,
    /// Give up on a position after this long, such as 30s or 2h
    #[arg(long, global = true, value_parser = read_time)]
    time: Option<Duration>,
    /// Keep slow results in this file [default: in the user's cache folder]
    #[arg(long, global = true, value_name = "FILE")]
    cache: Option<PathBuf>,
    /// Neither read nor write stored results
    #[arg(long, global = true)]
    no_cache: bool,
}

impl Common {
    pub(crate) fn store(&self) -> Option<Store> {
        self.cache.clone().map(Store::at).or_else(Store::in_cache_folder).filter(|_| !self.no_cache)
    }

    pub(crate) fn limits(&self) -> Limits {
        Limits { threads: self.threads.map(usize::from), memory: self.memory, time: self.time }
    }
}

const ORDER: &str = "Who makes each move: alternating, compensation, snake, thue-morse, biased:P,Q, random[:P], richman, bidding:A,B, or a prefix and cycle such as '122(12)' or 122/12";

#[derive(Args)]
pub(crate) struct Question {
    /// A game and its sizes or board, such as `nim 3 5 7`; `zug games` lists them
    position: Vec<String>,
    #[arg(long, help = ORDER)]
    order: Option<String>,
    #[command(flatten)]
    terms: Terms,
}

#[derive(Args)]
pub(crate) struct Terms {
    /// With 2, exchange the players throughout the order
    #[arg(long, value_name = "PLAYER", value_parser = read_player)]
    starts: Option<Player>,
    /// Play this move first; repeat the flag for more
    #[arg(long, value_name = "MOVE", allow_hyphen_values = true)]
    after: Vec<String>,
    /// When moves run out: last-wins, stuck-loses, last-loses or stuck-wins [default: last-wins;
    /// for Chomp, stuck-loses]
    #[arg(long)]
    ending: Option<String>,
    /// Let the stuck player win
    #[arg(long)]
    misere: bool,
    /// Let the other player swap sides after the opening turn
    #[arg(long)]
    pie: bool,
    /// Under bidding, who holds the right to break a tie [default: 1]
    #[arg(long, value_name = "PLAYER", value_parser = read_player)]
    advantage: Option<Player>,
}

impl Terms {
    pub(crate) fn query(
        self,
        words: &[String],
        order: Option<String>,
    ) -> Result<Query, InputError> {
        let mut query = Query::new(words.join(" "));
        query.ending = self.ending.as_deref().map(str::parse::<Ending>).transpose()?;
        (query.order, query.starts, query.after, query.misere) =
            (order, self.starts, self.after, self.misere);
        (query.pie, query.advantage) = (self.pie, self.advantage);
        Ok(query)
    }
}

impl Question {
    pub(crate) fn query(self) -> Result<Query, InputError> {
        self.terms.query(&self.position, self.order)
    }

    pub(crate) fn query_with(self, all_moves: bool) -> Result<Query, InputError> {
        self.query().map(|query| if all_moves { query.all_moves() } else { query })
    }
}

/// Puts a space before words such as `-3` and `-(cram 2x3)`, so that they are not read as flags.
pub(crate) fn shield_negatives(
    arguments: impl IntoIterator<Item = OsString>,
) -> impl Iterator<Item = OsString> {
    arguments.into_iter().map(|word| match word.to_str() {
        Some(text)
            if text.starts_with('-')
                && !text.starts_with("--")
                && !matches!(text, "-" | "-h" | "-V") =>
        {
            format!(" {text}").into()
        }
        _ => word,
    })
}

/// The limits that a command line asks for, or the defaults if it cannot be read.
pub fn limits_in(arguments: Vec<OsString>) -> Limits {
    Cli::try_parse_from(shield_negatives(arguments))
        .map(|cli| cli.common.limits())
        .unwrap_or_default()
}

fn read_player(text: &str) -> Result<Player, &'static str> {
    text.trim().parse().unwrap_or(0u8).try_into()
}

/// Reads the value of `--memory`.
pub fn read_memory(text: &str) -> Result<u64, String> {
    match text.trim().parse::<bytesize::ByteSize>() {
        Ok(size) if size.as_u64() >= 1_000_000 => Ok(size.as_u64()),
        _ => Err("give at least 1M, with a unit, as in 500M or 4G".into()),
    }
}

/// Reads the value of `--time`.
pub fn read_time(text: &str) -> Result<Duration, String> {
    let seconds =
        text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or_else(|| humantime::parse_duration(text).ok())
        .ok_or_else(|| "give a time such as 500ms, 30s, 5m or 2h".into())
}
