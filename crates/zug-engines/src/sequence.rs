//! Nimber sequences of heap games.
