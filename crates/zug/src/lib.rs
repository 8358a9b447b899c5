//! An exact solver for combinatorial games under any turn order.
//!
//! A [`Query`] names a position, a turn order and an ending, and a [`Solver`] answers it:
//!
//! ```
//! use zug::{Player, Query, Solver, Verdict};
//!
//! let query = Query::new("nim 3 5 7").order("compensation");
//! let solution = Solver::new().solve(&query)?;
//! assert_eq!(solution.winner, Some(Verdict::Win(Player::Two)));
//! # Ok::<(), zug::InputError>(())
//! ```
//!
//! Every report prints as plain text and serialises to the JSON of the `zug` command. An answer
//! is exact, or else it is `None` and the report says what ran out.
//!
//! To add a game, implement [`Rules`] and pass a position to [`Query::of`]; see
//! `examples/own_game.rs`.

mod choke;
mod coach;
mod draw;
mod explain;
mod odds;
mod pie;
mod plan;
mod play;
mod prove;
mod query;
mod question;
mod report;
mod request;
mod sequence;
mod solve;
mod solver;
mod stakes;
mod store;
mod study;
mod value;
mod verify;

pub use draw::{Canvas, Picture, Subject};
pub use explain::{Explanation, LabelledMove, Step};
pub use pie::Opening;
pub use play::{Action, Advice, Due, Match, View};
pub use prove::Proof;
pub use query::Query;
pub use report::{Effort, NamedMove, Report, Setting};
pub use request::{Answer, Request};
pub use sequence::HeapSequence;
pub use solve::Solution;
pub use solver::{Limits, Solver};
pub use stakes::{BestMoves, ChipsNeeded, Stakes};
pub use store::{Inventory, Store};
pub use study::{Check, Column, Fairness, OrderShare, Row, Sheet, Study, Table};
pub use value::{Comparison, Valuation};
pub use verify::{Failure, Verification};
pub use zug_core::{
    Ending, Figure, Flow, Game, Ink, InputError, Move, Nature, Player, Rules, Scene, Verdict, Visit,
};
pub use zug_games::files::read_text;
pub use zug_games::{Entry, Parameter, Registry, Spec};
