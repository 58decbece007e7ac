//! Asks for memory in ways that can fail, so that running out is an error and not an abort.

use crate::error::{Cause, ReadError};
use std::hint;

/// What must stay free for the small allocations that are not checked one by one.
const HEADROOM: usize = 32 << 20;

/// Anything smaller is taken out of the headroom.
const LARGE: usize = 1 << 20;

/// Checks that the system would give so many bytes more for a pattern.
pub fn check_memory(bytes: usize) -> Result<(), ReadError> {
    Ok(check(bytes)?)
}

/// Checks that the system would give so many bytes more. Call it before code that cannot fail.
pub fn check(bytes: usize) -> Result<(), Cause> {
    if bytes < LARGE {
        return Ok(());
    }
    let mut trial = Vec::<u8>::new();
    trial.try_reserve_exact(bytes.saturating_add(HEADROOM))?;
    // Otherwise the optimiser removes an allocation that is never used.
    hint::black_box(&trial);
    Ok(())
}

/// For a loop that makes small things: call it with their count, and it checks now and then.
pub fn check_now_and_then(count: usize) -> Result<(), Cause> {
    if count > 0 && count.is_multiple_of(1 << 14) { check(LARGE) } else { Ok(()) }
}

/// Adds to a list whose length the input decides.
#[inline]
pub fn push<T>(list: &mut Vec<T>, item: T) -> Result<(), Cause> {
    if list.len() == list.capacity() {
        grow(list)?;
    }
    list.push(item);
    Ok(())
}

#[cold]
fn grow<T>(list: &mut Vec<T>) -> Result<(), Cause> {
    list.try_reserve(1)?;
    let is_large = size_of_val(list.as_slice()) >= LARGE;
    if is_large { check(LARGE) } else { Ok(()) }
}
