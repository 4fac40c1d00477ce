//! The obstacles, statuses and die faces that come in the box.

use lanista_core::bit_set;
use tinyvec::ArrayVec;

/// The most Momentum dice in one roll.
pub const MAX_MOMENTUM: usize = 10;

/// Declares an enum that people name in words, with `ALL`, `NAMES` and what a bit set needs.
macro_rules! named {
    ($(#[$meta:meta])* $kind:ident { $first:ident = $first_name:literal, $($variant:ident = $name:literal),* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        pub enum $kind {
            #[default]
            #[serde(rename = $first_name)]
            $first,
            $(#[serde(rename = $name)] $variant),*
        }

        #[allow(dead_code)]
        impl $kind {
            pub const ALL: &[Self] = &[Self::$first, $(Self::$variant),*];
            pub const NAMES: &[&str] = &[$first_name, $($name),*];

            pub const fn index(self) -> usize {
                self as usize
            }

            pub const fn from_index(index: usize) -> Self {
                Self::ALL[index]
            }

            pub fn named(word: &str) -> Result<Self, String> {
                let found = Self::NAMES.iter().position(|name| *name == word).map(Self::from_index);
                let advice = || lanista_core::hint::advice(word, Self::NAMES.iter().copied());
                found.ok_or_else(|| format!("`{word}` does not fit here; {}", advice()))
            }
        }

        impl std::fmt::Display for $kind {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(Self::NAMES[self.index()])
            }
        }
    };
}

pub(crate) use named;

named!(Obstacle { PartialCover = "partial-cover", FullCover = "full-cover", Blades = "spinning-blades", Pit = "pit" });
named!(Status { Immobilize = "immobilize", Bleed = "bleed", Fatigue = "fatigue", Blind = "blind", Stun = "stun" });
named!(
    /// A face of a Momentum die. Dice are assigned in this order.
    Face { Damage = "damage", Defense = "defense", Speed = "speed", Healing = "healing", Blank = "blank" }
);
named!(
    /// A face of an Attack Die.
    Symbol { Blank = "blank", Success = "success", Special = "special" }
);

pub type Faces = ArrayVec<[Face; MAX_MOMENTUM]>;

bit_set! {
    pub struct Statuses(u8) of Status
}

bit_set! {
    pub struct FaceSet(u8) of Face
}
