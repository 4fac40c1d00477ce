//! Exact integer square roots. Menus take thousands a match, and the standard library's divides three
//! times for each.

/// Rounded down. `square` must be from 0 to 2^62, exclusive.
#[inline]
pub fn root(square: i64) -> i32 {
    // The float is only a guess, at most 1 out. Whole numbers settle it, alike on every machine.
    let guess = (square as f64).sqrt() as i64;
    (guess - i64::from(guess * guess > square) + i64::from((guess + 1).pow(2) <= square)) as i32
}

/// Rounded up.
#[inline]
pub fn root_up(square: i64) -> i32 {
    let root = root(square);
    root + i32::from(squared(root) < square)
}

#[inline]
pub fn squared(length: i32) -> i64 {
    i64::from(length) * i64::from(length)
}
