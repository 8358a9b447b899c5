//! The solving methods of `zug`, one to a module.
//!
//! Programs should depend on the `zug` crate, whose planner picks among these.

pub mod allotted;
mod bitboard;
pub mod blind;
pub mod canonical;
pub mod chomp;
pub mod cram;
pub mod dense;
pub mod domineering;
pub mod graph;
mod interner;
mod memo;
mod method;
pub mod mirror;
pub mod nimbers;
mod prover;
pub mod reference;
pub mod retrograde;
pub mod search;
pub mod sequence;
mod shared;
pub mod sieve;
pub mod stealing;
mod table;
pub mod theorems;
pub mod threats;

pub use method::{Attempt, Method, Reason, select_moves};
use shared::{Deferred, lock};
