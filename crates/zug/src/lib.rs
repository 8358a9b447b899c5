//! zug
