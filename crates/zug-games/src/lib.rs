//! zug-games
