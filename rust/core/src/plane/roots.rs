//! Exact integer square roots. Menus take thousands a match, and the standard library's divides three
//! times for each, so this one multiplies toward the answer and then corrects it.

/// For each value of the top ten bits of a fraction from 1/4 to 1: 2^15 over its square root.
const RECIPROCALS: [u16; 1024] = {
    let (mut table, mut top) = ([0; 1024], 256);
    while top < 1024 {
        table[top] = ((1 << 41) / (2 * top as u64 + 1)).isqrt() as u16;
        top += 1;
    }
    table
};

/// Rounded down. `square` must be from 0 to 2^62, exclusive.
#[inline]
pub fn root(square: i64) -> i32 {
    let shift = (square | 1).leading_zeros() & !1;
    let scaled = (square as u64) << shift;
    // One step of Newton's method on the reciprocal, and one on the root.
    let (high, rough) = (scaled >> 32, u64::from(RECIPROCALS[(scaled >> 54) as usize]));
    let reciprocal = (rough * (((3 << 62) - high * rough * rough) >> 31)) >> 17;
    let guess = (high * reciprocal) >> 30;
    let shortfall = scaled.wrapping_sub(guess.wrapping_mul(guess)) as i64;
    let mut root = (guess as i64 + (((shortfall >> 16) * reciprocal as i64) >> 47)) >> (shift / 2);
    while root * root > square {
        root -= 1;
    }
    while (root + 1) * (root + 1) <= square {
        root += 1;
    }
    root as i32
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
