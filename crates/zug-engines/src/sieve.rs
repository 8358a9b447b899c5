//! The Chomp sieve.
