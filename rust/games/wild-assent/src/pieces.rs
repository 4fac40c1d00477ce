//! The obstacles, statuses and die faces that come in the box.

use lanista_core::{bit_set, named};
use tinyvec::ArrayVec;

/// The most Momentum dice in one roll.
pub const MAX_MOMENTUM: usize = 10;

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
