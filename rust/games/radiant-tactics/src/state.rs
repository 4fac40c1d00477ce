//! The whole of a battle at one moment.

use std::ops::{Index, IndexMut};

use lanista_core::grid::{Cell, Cells};
use lanista_core::{Sparse, Steps};
use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use crate::ability::{Moments, PowerId, Status};
use crate::figure::{Figure, Presence};
use crate::sequence::Sequence;
use crate::stat::Stats;
use crate::step::Step;
use crate::terms::Class;
use crate::unit::{Side, Unit, Units};
use crate::work::Work;

pub const MAX_STEPS: usize = 128;
/// How deep sequences may nest.
pub const MAX_SEQUENCES: usize = 12;
pub const MAX_STATUSES: usize = 128;
pub const MAX_WORKS: usize = 48;
/// Phases in a turn.
pub const PHASES: u8 = 3;

/// Aligned, since some processors copy so large a block several times slower when it is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(64))]
pub struct State {
    pub figures: Sparse<Figure, { Unit::COUNT }>,
    /// From 1; 0 before the battle.
    pub turn: u8,
    pub phase: Class,
    /// The side that chooses who goes first, and whether to fight on.
    pub chooser: Side,
    pub first: Side,
    /// Whose step it is.
    pub step: Side,
    pub points: [u8; 2],
    pub activation: Option<Activation>,
    pub steps: Steps<Step, MAX_STEPS>,
    /// The innermost last.
    pub sequences: ArrayVec<[Sequence; MAX_SEQUENCES]>,
    pub statuses: ArrayVec<[Status; MAX_STATUSES]>,
    pub works: ArrayVec<[Work; MAX_WORKS]>,
    /// Each unit's triggered attacks in this activation or step (`weapon.chain-cap`).
    pub chained: [u8; Unit::COUNT],
    /// Abilities set off in this activation or step, and the last of them.
    pub churn: u16,
    pub latest: Option<PowerId>,
    pub end: Option<End>,

    // These follow from the rest.
    pub standing: Units,
    pub hidden: Units,
    /// The tiles that each side stands on.
    pub taken: [Cells; 2],
    /// The stats that a status changes, and the moments that one hears.
    pub touched: Stats,
    pub heard: Moments,
}

/// `turn.activation`
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Activation {
    pub unit: Unit,
    /// Whether it has moved or spent any movement, and its attack action.
    pub moved: bool,
    pub acted: bool,
    /// Whether it has left a tile, for abilities that wait for that.
    pub stirred: bool,
    /// Whether it has earned a charge that needs no action, and whether that may be a dash.
    pub may_charge: bool,
    pub may_sprint: bool,
    /// Whether it has given up moving, for the sake of an attack.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stands_still: bool,
    /// Whether it began in shallow water.
    pub wading: bool,
    /// Whether its action has gone on a channel already.
    pub upkept: bool,
    /// Whether it was doomed when this began, and so falls when it ends.
    pub is_last: bool,
    /// `focus.throw-refund`
    pub thrown_at: Option<Unit>,
    /// The d10 for its card's AI lines, or 0 if it has none (`ai.card`).
    pub ai_die: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum End {
    /// By capture weight or points; `None` is a draw.
    Counted(Option<Side>),
    /// The side that is left, if one is.
    Wiped(Option<Side>),
    Retreated(Side),
    /// Counted at the last turn that any battle may have.
    Stopped(Option<Side>),
    Looped {
        ability: Option<PowerId>,
    },
}

impl Default for State {
    fn default() -> Self {
        Self {
            figures: Sparse::default(),
            turn: 0,
            phase: Class::Light,
            chooser: Side::Red,
            first: Side::Red,
            step: Side::Red,
            points: [0; 2],
            activation: None,
            steps: Steps::default(),
            sequences: ArrayVec::new(),
            statuses: ArrayVec::new(),
            works: ArrayVec::new(),
            chained: [0; Unit::COUNT],
            churn: 0,
            latest: None,
            end: None,
            standing: Units::NONE,
            hidden: Units::NONE,
            taken: [Cells::NONE; 2],
            touched: Stats::NONE,
            heard: Moments::NONE,
        }
    }
}

impl State {
    /// Rises by one each phase.
    #[inline]
    pub fn clock(&self) -> u8 {
        self.turn * PHASES + self.phase as u8
    }

    #[inline]
    pub fn at(&self, unit: Unit) -> Cell {
        self[unit].at
    }

    #[inline]
    pub fn stands(&self, unit: Unit) -> bool {
        self.standing.contains(unit)
    }

    /// The standing units of its side, itself among them.
    #[inline]
    pub fn allies(&self, unit: Unit) -> Units {
        self.standing & unit.side().units()
    }

    #[inline]
    pub fn foes(&self, unit: Unit) -> Units {
        self.standing - unit.side().units()
    }

    /// `map.distance`
    #[inline]
    pub fn distance(&self, one: Unit, other: Unit) -> i32 {
        self.at(one).steps_to(self.at(other))
    }

    #[inline]
    pub fn occupied(&self) -> Cells {
        self.taken[0] | self.taken[1]
    }

    pub fn units_on(&self, tiles: Cells) -> Units {
        self.standing.such_that(|unit| tiles.contains(self.at(unit)))
    }

    pub fn units_that_are(&self, status: Presence) -> Units {
        Units::ALL.such_that(|unit| self[unit].status == status)
    }

    /// The first of them in reading order (`map.bookwise`).
    pub fn bookwise(&self, units: Units) -> Option<Unit> {
        units.iter().min_by_key(|&unit| reading_order(self.at(unit)))
    }

    /// The unit's activation, if it is in the middle of it.
    #[inline]
    pub fn activation_of(&self, unit: Unit) -> Option<Activation> {
        self.activation.filter(|now| now.unit == unit)
    }

    #[inline]
    pub fn activation_mut(&mut self, unit: Unit) -> Option<&mut Activation> {
        self.activation.as_mut().filter(|now| now.unit == unit)
    }

    /// The innermost sequence, for the steps that belong to one.
    #[inline]
    pub fn sequence(&self) -> &Sequence {
        &self.sequences[self.sequences.len() - 1]
    }

    #[inline]
    pub fn sequence_mut(&mut self) -> &mut Sequence {
        let innermost = self.sequences.len() - 1;
        &mut self.sequences[innermost]
    }

    pub fn set_status(&mut self, unit: Unit, status: Presence) {
        self[unit].status = status;
        self.standing -= unit;
        self.standing |= Units::of((status == Presence::Standing).then_some(unit));
        self.survey(unit.side());
    }

    pub fn hide_until(&mut self, unit: Unit, turn: u8) {
        self[unit].hidden_until = turn;
        self.hidden -= unit;
        self.hidden |= Units::of((turn > 0).then_some(unit));
    }

    /// Works out `taken` again.
    #[inline]
    pub fn survey(&mut self, side: Side) {
        let tiles = (self.standing & side.units()).iter().map(|unit| self.at(unit)).collect();
        self.taken[side.index()] = tiles;
    }
}

/// Lower comes first: from the top row down, and left to right.
#[inline]
pub fn reading_order(cell: Cell) -> u8 {
    (15 - cell.row()) * 16 + cell.column()
}

impl Index<Unit> for State {
    type Output = Figure;

    #[inline]
    fn index(&self, unit: Unit) -> &Figure {
        &self.figures.0[unit.index()]
    }
}

impl IndexMut<Unit> for State {
    #[inline]
    fn index_mut(&mut self, unit: Unit) -> &mut Figure {
        &mut self.figures.0[unit.index()]
    }
}
