//! The solving methods of `zug`, one to a module.
//!
//! Programs should depend on the `zug` crate, whose planner picks among these.

pub mod cram;
pub mod reference;
pub mod sequence;
pub mod sieve;
