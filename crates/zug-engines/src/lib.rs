//! The solving methods of `zug`, one to a module.
//!
//! Programs should depend on the `zug` crate, whose planner picks among these.

pub mod cram;
mod method;
mod prover;
pub mod reference;
pub mod search;
pub mod sequence;
pub mod sieve;
mod table;

pub use method::{Attempt, Method, Reason};
