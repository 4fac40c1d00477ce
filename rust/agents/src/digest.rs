//! A quick hash of a whole state. States have thousands of one-byte fields, and mixing each in by
//! itself costs far more than laying them end to end and hashing the lot.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;

/// As many bytes as a `u16` can count, so that writing needs no check.
const ROOM: usize = 1 << 16;
/// The most that is written at once. A longer run of bytes is hashed where it lies.
const SHORT: usize = 32;

pub struct Digest(Box<[u8; ROOM + SHORT]>);

impl Digest {
    pub fn new() -> Self {
        Self(vec![0; ROOM + SHORT].try_into().expect("it has that length"))
    }

    pub fn of<T: Hash + Copy>(&mut self, value: &T) -> u64 {
        // At worst a byte of the value comes with two for a length or a variant.
        const { assert!(3 * size_of::<T>() < ROOM) };
        let mut pen = Pen { bytes: &mut self.0, length: 0 };
        value.hash(&mut pen);
        pen.finish()
    }
}

/// Apart from its bytes, so that its length can stay in a register.
struct Pen<'a> {
    bytes: &'a mut [u8; ROOM + SHORT],
    length: u16,
}

impl Pen<'_> {
    #[inline(always)]
    fn put(&mut self, bytes: &[u8]) {
        self.bytes[self.length.into()..][..bytes.len()].copy_from_slice(bytes);
        self.length += bytes.len() as u16;
    }
}

/// Each number is copied by one instruction, and not by a call.
macro_rules! write_numbers {
    ($($name:ident: $number:ty),*) => {$(
        #[inline(always)]
        fn $name(&mut self, number: $number) {
            self.put(&number.to_le_bytes());
        }
    )*};
}

impl Hasher for Pen<'_> {
    write_numbers!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_u128: u128);

    /// Lengths and the variants of enums, which are small.
    #[inline(always)]
    fn write_usize(&mut self, number: usize) {
        self.write_u16(number as u16);
    }

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        if bytes.len() > SHORT {
            self.write_u64(FixedState::default().hash_one(bytes));
        } else {
            self.put(bytes);
        }
    }

    fn finish(&self) -> u64 {
        FixedState::default().hash_one(&self.bytes[..self.length.into()])
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_field_counts_and_nothing_is_left_from_the_value_before() {
        let (mut digest, blank) = (Digest::new(), [(0_u8, false, [0_u8; 3]); 500]);
        let first = digest.of(&blank);
        let mut seen = HashSet::from([first]);
        for at in 0..blank.len() {
            for field in [(1, false, [0; 3]), (0, true, [0; 3]), (0, false, [0, 0, 1])] {
                let mut changed = blank;
                changed[at] = field;
                assert!(seen.insert(digest.of(&changed)));
            }
        }
        assert_eq!(digest.of(&blank), first);
    }
}
