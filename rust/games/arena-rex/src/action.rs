//! What a player can do.

use lanista_core::named;
use lanista_core::plane::Point;
use tinyvec::ArrayVec;

use crate::model::{Model, Side};
use crate::rules::{Obstruction, Reaction};

/// The most points in one action: the waypoints and end of a path, or the places of a cohort.
pub const MAX_POINTS: usize = 16;

pub type Points = ArrayVec<[Point; MAX_POINTS]>;

named!(
    /// Why a point is on a menu. Those of a move come first, in the order of `menu.cap`.
    Tag {
        Free = "free",
        Touch = "touch",
        Tip = "tip",
        Reach = "reach",
        Shove = "shove",
        Double = "double",
        Guard = "guard",
        Backstop = "backstop",
        Mount = "mount",
        Lead = "lead",
        Advance = "advance",
        Standoff = "standoff",
        Disengage = "disengage",
        Flee = "flee",
        Safe = "safe",
        Zone = "zone",
        Trample = "trample",
        Compass = "compass",
        Straight = "straight",
        Keep = "keep",
        Swing = "swing",
        Aim = "aim",
        Nearest = "nearest",
        Close = "close",
        Brink = "brink",
        Formation = "formation",
    }
);

/// A point's place on a menu. It is no part of what the action does, so all are equal.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct Entry {
    pub tag: Tag,
    /// Below [`Entry::SUBJECTS`]: a model's index, or another number that the tag gives a meaning.
    pub subject: u8,
}

impl Entry {
    pub const SUBJECTS: u8 = 64;
}

impl PartialEq for Entry {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Ends an activation or a clear turn.
    End,
    Skip,
    Accept,
    /// Declares a Move Action.
    Move,
    Power,
    Rest,
    FreePush,
    TakeFavor,
    Stay,
    RerollAll,
    First(Side),
    Ready(Model),
    Activate(Model),
    Choose(Model),
    Wild(Model),
    Mount(Model),
    Dismount(Model),
    /// `by_rider` picks the rider of a mounted pair that is activating.
    Attack {
        target: Model,
        by_rider: bool,
    },
    Use {
        model: Model,
        slot: u8,
    },
    /// `swapped` pays the price that an ability gives, in place of the fatigue.
    React {
        model: Model,
        reaction: Reaction,
        swapped: bool,
    },
    Favor(u8),
    /// An index of the attacker's tree.
    Box(u8),
    Tactic(u8),
    Suffer(Obstruction),
    /// To the last of the points, by way of the others.
    Go(Points, Entry),
    /// A point for each model that is to deploy, in order.
    Deploy(Points, Entry),
    /// Deploys one model. Never listed.
    Put(Model, Point),
    /// Never listed.
    Reroll {
        plain: u8,
        favor: u8,
    },
    /// An Assist that can add nothing. Never listed (`hit.assist`).
    VoidAssist(Model),
}

impl Action {
    #[inline]
    pub fn go(to: Point, entry: Entry) -> Self {
        Self::Go(Points::from_array_len([to; MAX_POINTS], 1), entry)
    }
}
