//! The built-in games of `zug`: their rules and notation, and the registry that names them.
//! Nothing here searches.
//!
//! Programs should depend on the `zug` crate, which re-exports what they need from here.

pub mod achievement;
mod adjacency;
mod bits;
mod chopsticks;
pub mod coins;
mod drawing;
pub mod files;
mod labels;
mod board;
pub mod chomp;
pub mod dominoes;
mod expression;
pub mod heaps;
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
        achievement::entries(), chopsticks::entries(), [coins::entry()]
    )
}
