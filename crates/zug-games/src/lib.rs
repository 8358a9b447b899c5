//! The built-in games.

pub mod heaps;
