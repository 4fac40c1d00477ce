//! Enums that people name in words.

/// Declares an enum that people name in words, with `ALL`, `NAMES` and what a bit set needs.
#[macro_export]
macro_rules! named {
    ($(#[$meta:meta])* $kind:ident { $first:ident = $first_name:literal, $($variant:ident = $name:literal),* $(,)? }) => {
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
                let advice = || $crate::hint::advice(word, Self::NAMES.iter().copied());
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
