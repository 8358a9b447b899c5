//! zug-cli
