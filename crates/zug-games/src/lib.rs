//! The built-in games of `zug`: their rules and notation, and the registry that names them.
//! Nothing here searches.
//!
//! Programs should depend on the `zug` crate, which re-exports what they need from here.

pub mod achievement;
mod adjacency;
mod bits;
mod board;
pub mod chomp;
mod chopsticks;
pub mod coins;
pub mod dominoes;
mod drawing;
mod expression;
pub mod files;
pub mod heaps;
mod labels;
mod registry;
mod spec;
pub mod sum;

pub use registry::{Entry, Parameter, Registry};
pub use spec::Spec;

fn entries() -> impl Iterator<Item = Entry> {
    itertools::chain!(
        heaps::entries(),
        [chomp::entry()],
        dominoes::entries(),
        achievement::entries(),
        chopsticks::entries(),
        [coins::entry()]
    )
}
