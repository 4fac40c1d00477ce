//! What a side can decide.

use lanista_core::grid::{Cell, Direction};

use crate::figure::{Item, Slot};
use crate::terms::Defence;
use crate::unit::Unit;
use crate::work::Form;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    First,
    Second,
    FightOn,
    Draw,
    /// Ends an activation.
    End,
    Dash,
    /// Spends the attack action on putting out burn.
    Douse,
    Accept,
    Skip,
    Plain,
    FullDefence,
    StrikeBack,
    KeepGoing,
    Release,
    Wait,
    Store,
    Abandon,
    OneHanded,
    TwoHanded,
    FreeHand,
    Arm,
    Leg,
    Activate(Unit),
    Attack(Unit),
    Charge(Unit),
    Choose(Unit),
    Move(Cell),
    /// One tile that draws no attack of opportunity.
    Step(Cell),
    Tile(Cell),
    Counter(Defence),
    Kite(Defence),
    Lower(Defence),
    /// The unit's style of this number.
    Style(u8),
    /// A weapon or other piece of gear.
    Item(Item),
    /// A line of a Precision back, from 0.
    Pick(u8),
    /// A row of a Burst table, from 1.
    Row(u8),
    Use(Slot),
    Cast(Slot),
    /// A spell that is asked for, and not cast.
    Spell(Slot),
    Form(Form),
    /// One of the unit's works, counted in their order.
    Drop(u8),
    Unleash(u8),
    /// Held gear for slotted gear.
    Swap(Item, Item),
    /// One of the ways to lay an area, in the order that they are offered.
    Cover(u8),
    Way(Direction),
    Hone(Unit, Item),
}
