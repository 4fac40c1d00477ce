//! A quick hash of a whole state. States have thousands of one-byte fields, and mixing each in by
//! itself costs far more than laying them end to end and hashing the lot.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;

const ROOM: usize = 1024;
/// A longer run of bytes is hashed where it lies.
const SHORT: usize = 32;

pub struct Digest {
    bytes: [u8; ROOM],
    length: usize,
    /// Of the bytes that have made way for these.
    earlier: u64,
}

impl Digest {
    pub fn new() -> Self {
        Self { bytes: [0; ROOM], length: 0, earlier: 0 }
    }

    pub fn of(&mut self, value: &impl Hash) -> u64 {
        (self.length, self.earlier) = (0, 0);
        value.hash(self);
        self.finish()
    }

    #[inline(always)]
    fn put<const N: usize>(&mut self, bytes: [u8; N]) {
        if self.length > ROOM - N {
            self.make_way();
        }
        let start = self.length;
        if let Some(room) = self.bytes[start..].first_chunk_mut() {
            *room = bytes;
        }
        self.length = start + N;
    }

    #[cold]
    fn make_way(&mut self) {
        (self.earlier, self.length) = (self.finish(), 0);
    }
}

/// Each number is copied by one instruction, and not by a call.
macro_rules! write_numbers {
    ($($name:ident: $number:ty),*) => {$(
        #[inline(always)]
        fn $name(&mut self, number: $number) {
            self.put(number.to_le_bytes());
        }
    )*};
}

impl Hasher for Digest {
    write_numbers!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_u128: u128);

    /// Lengths and the variants of enums, which are small.
    #[inline(always)]
    fn write_usize(&mut self, number: usize) {
        self.put((number as u32).to_le_bytes());
    }

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        if bytes.len() > SHORT {
            return self.write_u64(FixedState::default().hash_one(bytes));
        } else if self.length > ROOM - SHORT {
            self.make_way();
        }
        self.bytes[self.length..][..bytes.len()].copy_from_slice(bytes);
        self.length += bytes.len();
    }

    fn finish(&self) -> u64 {
        FixedState::default().hash_one((self.earlier, &self.bytes[..self.length]))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_field_counts_and_nothing_is_left_from_the_value_before() {
        let (mut digest, blank) = (Digest::new(), vec![(0_u8, false, [0_u8; 3]); ROOM / 2]);
        let first = digest.of(&blank);
        let mut seen = HashSet::from([first]);
        for at in 0..blank.len() {
            for field in [(1, false, [0; 3]), (0, true, [0; 3]), (0, false, [0, 0, 1])] {
                let mut changed = blank.clone();
                changed[at] = field;
                assert!(seen.insert(digest.of(&changed)));
            }
        }
        assert_eq!(digest.of(&blank), first);
    }
}
