//! Everything that changes in a match.

use std::ops::{Index, IndexMut};

use lanista_core::grid::{Cell, Cells, Direction};
use lanista_core::{Sparse, Steps, Vacant, follows_from_the_rest};
use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use crate::ability::{Frame, HOOKS, PowerId, Reading};
use crate::content::{Card, CardId};
use crate::ledger::Ledger;
use crate::pieces::{FaceSet, Faces, Obstacle, Statuses};
use crate::rules::{Attack, Reach};
use crate::step::Step;
use crate::unit::{MAX_UNITS, Side, Troupe, Unit, Units};

/// The most abilities that can be in progress, one inside another.
pub const MAX_FRAMES: usize = 12;
/// The same for attacks.
pub const MAX_ATTACKS: usize = 6;
pub const MAX_STEPS: usize = 64;
/// The most cards in the Silvestrem deck.
pub const MAX_DECK: usize = 64;
/// The most clauses of a Silvestrem card before its first choice or roll.
pub const MAX_FORESEEN: usize = 12;
/// Eight Gladiators, and Equipment for two of them.
pub const MAX_PICKS: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// The places that have a card, whether on the board or not.
    pub carded: Units,
    pub in_play: Units,
    /// Those that have had their turn this round, or are having it.
    pub activated: Units,
    /// Those that have entered a Pit since their activation last began.
    pub fell: Units,
    /// Those granted a free activation this round, and those among them still to take it.
    pub granted: Units,
    pub owed: Units,
    /// The fields with Gladiators on them.
    pub occupied: Cells,
    /// That of the move on offer. It is a third of the cost of a playout, so it is worked out once.
    pub reach: Reach,
    pub obstacles: [Cells; 4],
    /// 0 during set-up.
    pub round: u16,
    pub phase: Phase,
    pub lead: Side,
    /// Whether the away team won the draft roll, and so is Red.
    pub away_is_red: bool,
    /// How many abilities have begun since the last turn did.
    pub begun: u16,
    /// The one to name if the match passes a limit.
    pub last_ability: Option<PowerId>,
    pub end: Option<End>,
    pub sides: [Bench; 2],
    pub loadouts: [Loadout; 4],
    /// The Momentum dice still to be assigned, sorted.
    pub dice: Faces,
    /// A bit for each card of the deck that is not in the draw pile.
    pub drawn: u64,
    /// By their places in the deck, oldest first.
    pub edicts: ArrayVec<[u8; MAX_DECK]>,
    pub demand: Option<u8>,
    /// What Red's and Blue's parts of a Silvestrem card found as it came up.
    pub readings: [ArrayVec<[Reading; MAX_FORESEEN]>; 2],
    pub bodies: Sparse<Body, MAX_UNITS>,
    pub hooks: Hooks,
    pub ledger: Ledger,
    pub steps: Steps<Step, MAX_STEPS>,
    /// The abilities in progress, innermost last. Likewise the attacks.
    pub frames: ArrayVec<[Frame; MAX_FRAMES]>,
    pub attacks: ArrayVec<[Attack; MAX_ATTACKS]>,
}

const _: () = assert!(size_of::<State>() <= 5120);

/// An index of who has which abilities, so that nothing searches for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hooks {
    /// For each moment and each stat, those with an ability for it.
    pub holders: [Units; HOOKS],
    /// Those with a standing ability that can reach others.
    pub auras: Units,
    /// A bit for each hook of the Edicts in force.
    pub edicts: u64,
}

follows_from_the_rest!(Hooks);

impl Hooks {
    pub fn add(&mut self, unit: Unit, card: &Card) {
        let mut hooks = card.hooks;
        while hooks != 0 {
            self.holders[hooks.trailing_zeros() as usize] |= unit;
            hooks &= hooks - 1;
        }
        if card.has_aura {
            self.auras |= unit;
        }
    }
}

impl Default for Hooks {
    fn default() -> Self {
        Self { holders: [Units::NONE; HOOKS], auras: Units::NONE, edicts: 0 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Body {
    pub card: CardId,
    /// Where it stands, or last stood.
    pub at: Cell,
    pub facing: Direction,
    pub health: u8,
    pub statuses: Statuses,
    /// Those in force in its activation, and those gained since that began.
    pub biting: Statuses,
    pub fresh: Statuses,
    pub momentum: FaceSet,
    /// For a Summon.
    pub summoner: Unit,
}

impl Vacant for Body {
    #[inline]
    fn is_vacant(&self) -> bool {
        *self == Self::default()
    }
}

/// What a side has off the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Bench {
    /// Drafted cards that are not yet in a troupe's line.
    pub picks: ArrayVec<[Pick; MAX_PICKS]>,
    /// The player who goes first this round.
    pub first: u8,
    pub record: Record,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pick {
    pub card: CardId,
    /// Who it has been given to.
    pub player: Option<u8>,
}

/// What a side has done this round, for Demands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Record {
    pub damage_dealt: u8,
    pub kills: u8,
    pub attacks_made: u8,
    pub back_attacks_made: u8,
    pub moves_made: u8,
}

/// The cards on an Assent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Loadout {
    pub skills: ArrayVec<[CardId; 2]>,
    pub equipment: ArrayVec<[CardId; 2]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    #[default]
    SetUp,
    Start,
    Momentum,
    Activations,
    Resolution,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum End {
    WonBy(Side),
    BothFell,
    RoundLimit,
    /// Abilities passed a limit of the engine's, and this one was at work.
    Loop {
        ability: PowerId,
    },
}

impl State {
    /// The Gladiators of `side` that are on the board.
    #[inline]
    pub fn team(&self, side: Side) -> Units {
        side.units() & self.in_play
    }

    #[inline]
    pub fn obstacles(&self, kind: Obstacle) -> Cells {
        self.obstacles[kind as usize]
    }

    pub fn obstacle_at(&self, cell: Cell) -> Option<Obstacle> {
        Obstacle::ALL.iter().copied().find(|&kind| self.obstacles(kind).contains(cell))
    }

    pub fn unit_at(&self, cell: Cell) -> Option<Unit> {
        self.in_play.iter().find(|&unit| self[unit].at == cell)
    }

    /// The innermost ability in progress.
    #[inline]
    pub fn frame(&self) -> &Frame {
        self.frames.last().expect("a step of an ability has its frame")
    }

    #[inline]
    pub fn frame_mut(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("a step of an ability has its frame")
    }

    /// The innermost attack in progress.
    #[inline]
    pub fn attack(&self) -> &Attack {
        self.attacks.last().expect("a step of an attack has its attack")
    }

    #[inline]
    pub fn attack_mut(&mut self) -> &mut Attack {
        self.attacks.last_mut().expect("a step of an attack has its attack")
    }
}

macro_rules! indexed {
    ($key:ty => $value:ty, |$state:ident, $at:ident| $place:expr) => {
        impl Index<$key> for State {
            type Output = $value;

            #[inline]
            fn index(&self, $at: $key) -> &$value {
                let $state = self;
                &$place
            }
        }

        impl IndexMut<$key> for State {
            #[inline]
            fn index_mut(&mut self, $at: $key) -> &mut $value {
                let $state = self;
                &mut $place
            }
        }
    };
}

indexed!(Unit => Body, |state, unit| state.bodies.0[unit.index()]);
indexed!(Side => Bench, |state, side| state.sides[side as usize]);
indexed!(Troupe => Loadout, |state, troupe| state.loadouts[troupe.index()]);
