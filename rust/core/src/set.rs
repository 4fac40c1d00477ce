//! Small sets as bit masks.

/// The places of the bits that are set, the lowest first.
#[inline]
pub fn bits(mask: impl Into<u64>) -> impl Iterator<Item = u8> + Clone {
    let mut mask = mask.into();
    std::iter::from_fn(move || {
        let first = (mask != 0).then(|| mask.trailing_zeros() as u8)?;
        mask &= mask - 1;
        Some(first)
    })
}

/// Declares `$set`, a set of `$item` in one `$bits`. An item needs `const fn index(self) -> usize`
/// and `fn from_index(usize) -> Self`. Saves hold the set as a list.
#[macro_export]
macro_rules! bit_set {
    ($(#[$meta:meta])* pub struct $set:ident($bits:ty) of $item:ty) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $set(pub $bits);

        #[allow(dead_code)]
        impl $set {
            pub const NONE: Self = Self(0);

            #[inline]
            pub const fn only(item: $item) -> Self {
                Self(1 << item.index())
            }

            #[inline]
            pub fn of(item: Option<$item>) -> Self {
                item.map_or(Self::NONE, Self::only)
            }

            #[inline]
            pub const fn contains(self, item: $item) -> bool {
                self.0 >> item.index() & 1 == 1
            }

            #[inline]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            #[inline]
            pub const fn len(self) -> u8 {
                self.0.count_ones() as u8
            }

            #[inline]
            pub fn first(self) -> Option<$item> {
                (self.0 != 0).then(|| <$item>::from_index(self.0.trailing_zeros() as usize))
            }

            #[inline]
            pub fn iter(mut self) -> impl Iterator<Item = $item> + Clone {
                std::iter::from_fn(move || {
                    let first = self.first()?;
                    self.0 &= self.0 - 1;
                    Some(first)
                })
            }

            /// Those that pass `test`.
            #[inline]
            pub fn such_that(self, mut test: impl FnMut($item) -> bool) -> Self {
                Self(self.iter().fold(0, |bits, item| bits | <$bits>::from(test(item)) << item.index()))
            }
        }

        $crate::bit_set!(@operator $set, BitAnd, bitand, |a, b| a & b);
        $crate::bit_set!(@operator $set, BitOr, bitor, |a, b| a | b);
        $crate::bit_set!(@operator $set, BitXor, bitxor, |a, b| a ^ b);
        $crate::bit_set!(@operator $set, Sub, sub, |a, b| a & !b);

        impl From<$item> for $set {
            #[inline]
            fn from(item: $item) -> Self {
                Self::only(item)
            }
        }

        impl<T: Into<Self>> std::ops::BitOrAssign<T> for $set {
            #[inline]
            fn bitor_assign(&mut self, other: T) {
                *self = *self | other.into();
            }
        }

        impl<T: Into<Self>> std::ops::SubAssign<T> for $set {
            #[inline]
            fn sub_assign(&mut self, other: T) {
                *self = *self - other.into();
            }
        }

        impl FromIterator<$item> for $set {
            #[inline]
            fn from_iter<I: IntoIterator<Item = $item>>(items: I) -> Self {
                items.into_iter().fold(Self::NONE, |all, item| all | Self::only(item))
            }
        }

        impl serde::Serialize for $set {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.iter())
            }
        }

        impl<'de> serde::Deserialize<'de> for $set {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                Vec::<$item>::deserialize(from).map(Self::from_iter)
            }
        }
    };
    (@operator $set:ident, $name:ident, $method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl std::ops::$name for $set {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }
    };
}
