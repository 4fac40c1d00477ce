//! How many symbols a handful of Attack Dice shows.

use crate::pieces::Symbol;

/// More dice than this count as this many, with the rest giving their average.
const MOST: usize = 12;
pub const CERTAIN: i32 = 1024;

/// For each number of dice, the chance of each number of symbols, out of [`CERTAIN`].
pub struct Odds {
    symbols: [[i32; MOST + 1]; MOST + 1],
    /// The chance that one die shows a Special.
    pub special: i32,
}

impl Odds {
    pub fn new(die: &[Symbol]) -> Self {
        let chance = |wanted: fn(&&Symbol) -> bool| {
            CERTAIN * die.iter().filter(wanted).count() as i32 / die.len() as i32
        };
        let hit = chance(|face| **face != Symbol::Blank);
        let mut symbols = [[0; MOST + 1]; MOST + 1];
        symbols[0][0] = CERTAIN;
        for dice in 1..=MOST {
            let fewer = symbols[dice - 1];
            let with_hit = |count: usize| count.checked_sub(1).map_or(0, |less| fewer[less] * hit);
            symbols[dice] = std::array::from_fn(|count| {
                (fewer[count] * (CERTAIN - hit) + with_hit(count)) / CERTAIN
            });
        }
        Self { symbols, special: chance(|face| **face == Symbol::Special) }
    }

    /// The average of `worth` over the number of symbols.
    #[inline]
    pub fn average(&self, dice: i32, worth: impl Fn(i32) -> i32) -> i32 {
        let counted = dice.clamp(0, MOST as i32);
        let more = (dice - counted).max(0) * self.symbols[1][1] / CERTAIN;
        let chances = &self.symbols[counted as usize][..=counted as usize];
        chances.iter().zip(more..).map(|(chance, count)| chance * worth(count)).sum::<i32>()
            / CERTAIN
    }
}
