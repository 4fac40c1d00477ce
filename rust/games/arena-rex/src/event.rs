//! What the log says.

use lanista_core::plane::Point;

use crate::ability::{PowerId, Until};
use crate::action::Points;
use crate::content::{Hazard, TreeBox};
use crate::model::{Fatigue, Model, Side};
use crate::rules::{AttackKind, Obstruction, Reaction};
use crate::state::{End, Mark};

/// The id of a rule.
pub type Rule = &'static str;

/// Dice that were rolled together, and what came of them.
#[derive(Clone, Copy, Debug)]
pub struct Roll {
    pub model: Model,
    pub plain: u8,
    pub plain_hits: u8,
    pub favor: u8,
    pub favor_hits: u8,
    pub automatic: i8,
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    DiceOff([u8; 2]),
    /// Something that a side does or that befalls it, in these words.
    Side(Side, &'static str, Rule),
    /// The same for a model.
    Model(Model, &'static str, Rule),
    /// The same for one model and another.
    Models(Model, &'static str, Model, Rule),
    Note(&'static str, Rule),
    Round(u8),
    Turn {
        number: u16,
        side: Side,
        rule: Rule,
    },
    Zone(Point),

    Waypoints(Model, Points),
    Moved {
        model: Model,
        verb: &'static str,
        to: Point,
        distance: i32,
        rule: Rule,
    },
    Placed(Model, Point, Rule),
    Struck(Model, Obstruction, Hazard),

    Fatigue(Model, Fatigue, Rule),
    Favor {
        side: Side,
        change: i32,
        now: u16,
        rule: Rule,
    },
    Reacted(Model, Reaction),
    Attacked {
        attacker: Model,
        defender: Model,
        kind: AttackKind,
    },
    Rolled(Roll, &'static str, Rule),
    Net {
        hits: i32,
        blocks: i32,
    },
    Box(Model, TreeBox),
    Armor {
        model: Model,
        damage: i32,
        armor: i32,
    },
    Marked {
        model: Model,
        boxes: u8,
        left: u8,
        rule: Rule,
    },
    Healed {
        model: Model,
        boxes: u8,
        left: u8,
    },
    Stage(Model, u8),

    Ability(PowerId, Option<Model>, Side),
    AbilityRoll(i32),
    Status {
        model: Model,
        mark: Mark,
        value: i32,
        until: Until,
    },
    Ended(End, Rule, Option<PowerId>),
}
