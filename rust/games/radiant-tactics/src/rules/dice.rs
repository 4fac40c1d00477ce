//! What each die is about, so that a search can compare two lines of play on the same luck.

use crate::Play;
use crate::terms::Defence;
use crate::unit::Unit;

#[derive(Clone, Copy)]
pub enum Roll {
    /// A save that the unit's attack forces on whoever it falls on.
    Forced(Defence),
    /// A save of its own, apart from any attack.
    Own(Defence),
    /// Of its bleed or burn.
    Test,
    Charge,
    Amount,
}

impl Play<'_> {
    #[inline]
    pub fn die(&mut self, unit: Unit, roll: Roll, sides: u8) -> u8 {
        let purpose = match roll {
            Roll::Forced(defence) => defence.index(),
            Roll::Own(defence) => 5 + defence.index(),
            Roll::Test => 10,
            Roll::Charge => 11,
            Roll::Amount => 12,
        };
        let topic = (usize::from(self.state.turn) * Unit::COUNT + unit.index()) * 13 + purpose;
        self.table.die_about(topic as u32, sides)
    }
}
