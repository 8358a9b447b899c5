//! Nimbers of Cram boards.
