//! Tables that give names and values together, so that the two cannot drift apart.

/// Declares tables of features, each with a `write(row, arguments...)`.
///
/// A line is a constructor of [`Feature`](crate::observe::Feature), an arrow, and the value for the
/// method of [`Pen`](crate::observe::Pen) of the same name. `with { let ... }` comes before the lines.
#[macro_export]
macro_rules! features {
    ($(
        $(#[$meta:meta])*
        $vis:vis $table:ident($($argument:ident: $type:ty),* $(,)?)
        $(with { $(let $binding:pat = $bound:expr;)* })?
        { $($kind:ident $(::<$part:ty>)? ($($naming:expr),*) => $value:expr,)* }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug)]
        $vis struct $table;

        impl $crate::observe::Features for $table {
            const FEATURES: &'static [$crate::observe::Feature] =
                &[$($crate::observe::Feature::$kind $(::<$part>)? ($($naming),*)),*];
        }

        impl $table {
            #[inline]
            $vis fn write(row: $crate::observe::Row<'_, Self>, $($argument: $type),*) {
                $($(let $binding = $bound;)*)?
                let mut pen = $crate::observe::Pen::new(row);
                $(pen.$kind $(::<$part>)? (
                    const { $crate::observe::Feature::$kind $(::<$part>)? ($($naming),*) },
                    $value,
                );)*
            }
        }
    )*};
}

/// Declares `Blocks`: a tensor cut into blocks, each a table or an array of it. A block's doc
/// comment is its `about` in the layout.
#[macro_export]
macro_rules! observation {
    ($($(#[doc = $about:literal])+ $block:ident: $table:ident $([$rows:expr])*,)+) => {
        struct Blocks<'a> {
            $($block: $crate::observe::Rows<'a, $table>,)+
        }

        impl<'a> Blocks<'a> {
            const SIZE: usize = 0 $(+ <$table as $crate::observe::Features>::WIDTH $(* $rows)*)+;

            #[inline]
            fn of(mut out: &'a mut [f32]) -> Self {
                assert_eq!(out.len(), Self::SIZE, "the length of an observation");
                Self {
                    $($block: $crate::observe::Rows::take(&mut out, [1, $($rows),*].iter().product()),)+
                }
            }

            fn describe() -> Vec<$crate::observe::ObservationBlock> {
                vec![$($crate::observe::ObservationBlock::new::<$table>(
                    stringify!($block),
                    concat!($($about),+),
                    &[$($rows),*],
                )),+]
            }
        }
    };
}

/// Makes [`Kinds`](crate::observe::Kinds) from lines of `"name" => pattern`, which must be exhaustive.
#[macro_export]
macro_rules! kinds {
    ($($name:literal => $pattern:pat,)+) => {{
        const NAMES: &[&str] = &[$($name),+];
        $crate::observe::Kinds {
            names: NAMES,
            index: |value| match value {
                $($pattern => const { $crate::observe::place_of($name, NAMES) },)+
            },
        }
    }};
}

/// Declares `BLOCKS`, the blocks of action ids, `STARTS`, and `describe()`, which gives them for a
/// layout. A block's doc comment says how to index inside it.
#[macro_export]
macro_rules! action_blocks {
    ($action:ty; $($(#[doc = $about:literal])+ $name:literal: $size:expr, $make:expr;)+) => {
        pub const BLOCKS: [$crate::notation::Block<$action>; [$($name),+].len()] =
            [$(($size, $make)),+];

        const STARTS: [u32; BLOCKS.len() + 1] = $crate::notation::block_starts(&BLOCKS);

        pub fn describe() -> Vec<$crate::observe::ActionBlock> {
            vec![$($crate::observe::ActionBlock::new($name, concat!($($about),+), $size)),+]
        }
    };
}
