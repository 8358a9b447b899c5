//! Games played with heaps of counters.

mod rule;

pub use rule::{CLEARS, HeapRule, SHRINKS, SPLITS};
