//! State that an engine shares between threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks `mutex`. Engines store only finished results, so a panic elsewhere spoils nothing.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
