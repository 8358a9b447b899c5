//! zug-engines
