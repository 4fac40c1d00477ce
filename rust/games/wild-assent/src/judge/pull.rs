//! How enemies bear on a field. Every field on offer asks it of every enemy, so it is a table.

use lanista_core::grid::MAX_SIDE;

const FARTHEST: i32 = MAX_SIDE as i32 - 1;
const SPAN: usize = 2 * MAX_SIDE as usize - 1;

#[derive(Clone, Copy)]
pub struct Pull {
    /// Which way they lie. The near count for more.
    pub east: i16,
    pub north: i16,
    pub danger: i16,
    /// A Summon counts as further off than it is.
    pub nearest: i16,
}

/// By columns east and rows north: of a fielded Gladiator, and of a Summon.
static TABLE: [[Pull; 2]; SPAN * SPAN] = {
    let (mut table, mut at) = ([[Pull::NONE; 2]; SPAN * SPAN], 0);
    while at < table.len() {
        let (east, north) = ((at / SPAN) as i32 - FARTHEST, (at % SPAN) as i32 - FARTHEST);
        table[at] = [Pull::new(east, north, false), Pull::new(east, north, true)];
        at += 1;
    }
    table
};

impl Pull {
    pub const NONE: Self = Self { east: 0, north: 0, danger: 0, nearest: 20 };

    const fn new(east: i32, north: i32, is_summon: bool) -> Self {
        let distance = if east.abs() > north.abs() { east.abs() } else { north.abs() };
        let danger = if distance < 5 { 5 - distance } else { 0 } * if is_summon { 1 } else { 2 };
        let (strength, divisor) = (1 + 4 * danger, if distance > 0 { distance } else { 1 });
        Self {
            east: (strength * east / divisor) as i16,
            north: (strength * north / divisor) as i16,
            danger: danger as i16,
            nearest: distance as i16 + if is_summon { 2 } else { 0 },
        }
    }

    #[inline]
    pub fn of((east, north): (i32, i32), is_summon: bool) -> Self {
        TABLE[(east + FARTHEST) as usize * SPAN + (north + FARTHEST) as usize]
            [usize::from(is_summon)]
    }

    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self {
            east: self.east + other.east,
            north: self.north + other.north,
            danger: self.danger + other.danger,
            nearest: self.nearest.min(other.nearest),
        }
    }
}
