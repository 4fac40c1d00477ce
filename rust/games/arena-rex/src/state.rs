//! All that changes in a match.

use std::ops::{Index, IndexMut};

use lanista_core::plane::Point;
use lanista_core::{Sparse, Steps, Vacant};
use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use crate::ability::{Frame, Hooks, Period, PowerId, Stat, Until, Waiting, Word};
use crate::content::{CardId, LudusId, MAX_TACTICS};
use crate::model::{Fatigue, MAX_LIVING_HAZARDS, MAX_MODELS, Model, Models, Side};
use crate::rules::Attack;
use crate::step::{Question, Step};

pub const MAX_CHAINS: usize = 8;
pub const MAX_STATUSES: usize = 32;

/// A model's card, place and wounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Figure {
    pub card: CardId,
    /// The centre of its base. A mounted rider is where its mount is.
    pub at: Point,
    /// Of its own base.
    pub radius: i32,
    /// Counted from 0.
    pub stage: u8,
    pub marked: u8,
    pub fatigue: Fatigue,
    /// The Favor that it has spent this turn.
    pub spent: u8,
    /// A rider's mount, or a mount's rider, mounted or not.
    pub partner: Option<Model>,
    /// For each [`Period`], the slots of the abilities that it has used up.
    pub used: [u16; 4],
}

impl Vacant for Figure {
    #[inline]
    fn is_vacant(&self) -> bool {
        self.radius == 0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cohort {
    pub favor: u16,
    /// The Ludus whose benefits it has.
    pub benefits: Option<LudusId>,
    pub condemned: Option<Model>,
    pub duelist: Option<Model>,
}

/// A piece of terrain: the arena's, in the order listed, and then Damnatio's pillar.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TerrainId(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Anchor {
    Model(Model),
    Terrain(TerrainId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chain {
    pub model: Model,
    pub to: Anchor,
    pub length: i32,
}

impl Default for Chain {
    fn default() -> Self {
        Self { model: Model::default(), to: Anchor::Model(Model::default()), length: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    Stat(Stat),
    /// It means only what abilities make of it.
    Named(Word),
}

/// Something that an ability has given a model for a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Status {
    pub model: Model,
    pub mark: Mark,
    pub value: i8,
    pub until: Until,
}

impl Default for Status {
    fn default() -> Self {
        Self {
            model: Model::default(),
            mark: Mark::Stat(Stat::default()),
            value: 0,
            until: Until::default(),
        }
    }
}

/// What is forgotten when a turn ends. Saves hold this by name, so a change here is one of format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Turn {
    pub is_clear: bool,
    /// Those that may still be activated in it.
    pub eligible: Models,
    /// The model that is activating. For a mounted pair it is the mount.
    pub activating: Option<Model>,
    pub has_moved: bool,
    pub has_attacked: bool,
    /// Whether the activation has been given up for a rest.
    pub has_rested: bool,
    pub reactions: u8,
    pub incited: Option<Model>,
    /// The Beasts that have still to go Wild.
    pub wild: Models,
    /// The riders that have mounted or dismounted.
    pub changed: Models,
    /// For each Tactic, the models that it has been used on.
    pub affected: [Models; MAX_TACTICS],
    /// A bit for each Tactic that has been used.
    pub tactics: u16,
    /// Those that a hazard has damaged in this activation.
    pub hurt_by_hazards: Models,
    pub hazard_kill: bool,
    /// Whether a box has been marked.
    pub has_marked: bool,
    pub decisions: u16,
    /// How many abilities have begun.
    pub abilities: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum End {
    /// By the scenario's rules. A draw has no winner.
    Decided(Option<Side>),
    Stalled,
    OutOfTurns,
    Looping,
    NoRoom,
}

/// What is under way. Saves hold this by name, so a change here is one of format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Work {
    pub steps: Steps<Step, 96>,
    pub frames: ArrayVec<[Frame; 10]>,
    pub attacks: ArrayVec<[Attack; 6]>,
    /// Abilities that have been set off and have not begun.
    pub waiting: ArrayVec<[Waiting; 48]>,
    pub turn: Turn,
    /// Those that are off the floor until somebody puts them down.
    pub lifted: Models,
    /// Those that no effect can save.
    pub doomed: Models,
    /// How often each living hazard has answered the attack or effect that is ending.
    pub responses: [u8; MAX_LIVING_HAZARDS],
    /// The last ability to begin.
    pub ability: Option<PowerId>,
    pub end: Option<End>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    figures: Sparse<Figure, MAX_MODELS>,
    cohorts: [Cohort; 2],
    /// The places that have a model, whatever has become of it.
    pub carded: Models,
    pub in_play: Models,
    /// Those that have not been deployed, or sit a round out.
    pub in_reserve: Models,
    /// The riders that are mounted.
    pub mounted: Models,
    pub chains: ArrayVec<[Chain; MAX_CHAINS]>,
    pub statuses: ArrayVec<[Status; MAX_STATUSES]>,
    /// The centre of Damnatio's zone.
    pub pillar: Option<Point>,
    /// Whether Duellum's duel is on.
    pub is_duel: bool,
    pub first_player: Side,
    pub active: Side,
    /// In Primus Superiorum: whose Titan fights first, and which round this is. Else the round is 1.
    pub first_titan: Side,
    pub round: u8,
    /// Counted from 1. It is 0 in the first set-up.
    pub turn: u16,
    /// How many turns in a row have ended with no box marked.
    pub quiet_turns: u16,
    pub first_attack_made: bool,
    /// All that the models here could ever do, so that the rest is never looked for.
    pub hooks: Hooks,
    pub work: Work,
}

impl State {
    #[inline]
    pub fn question(&self) -> Option<Question> {
        if let Some(&Step::Ask(question)) = self.work.steps.top() { Some(question) } else { None }
    }

    #[inline]
    pub fn cohort(&self, side: Side) -> Models {
        self.in_play & side.models()
    }

    /// The models that have a base on the floor.
    #[inline]
    pub fn bodies(&self) -> Models {
        self.in_play - self.mounted - self.work.lifted
    }

    /// The model whose base it stands on (`mount.base`).
    #[inline]
    pub fn body(&self, model: Model) -> Model {
        if self.mounted.contains(model) { self[model].partner.unwrap_or(model) } else { model }
    }

    /// The model, and whoever shares its base.
    #[inline]
    pub fn pair(&self, model: Model) -> Models {
        match self[model].partner {
            Some(other) if self.mounted.contains(model) || self.mounted.contains(other) => {
                Models::only(model) | Models::only(other)
            }
            _ => Models::only(model),
        }
    }

    /// The innermost attack. Only its own steps ask for it.
    #[inline]
    pub fn attack(&self) -> &Attack {
        self.work.attacks.last().expect("an attack's steps come with it")
    }

    #[inline]
    pub fn attack_mut(&mut self) -> &mut Attack {
        self.work.attacks.last_mut().expect("an attack's steps come with it")
    }

    /// The innermost ability. Only its own steps ask for it.
    #[inline]
    pub fn frame(&self) -> &Frame {
        self.work.frames.last().expect("an ability's steps come with it")
    }

    #[inline]
    pub fn frame_mut(&mut self) -> &mut Frame {
        self.work.frames.last_mut().expect("an ability's steps come with it")
    }

    /// Lets these models use again what they may use once in each `period`.
    #[inline]
    pub fn recharge(&mut self, models: Models, period: Period) {
        models.iter().for_each(|model| self[model].used[period.index()] = 0);
    }
}

impl Index<Model> for State {
    type Output = Figure;

    #[inline]
    fn index(&self, model: Model) -> &Figure {
        &self.figures.0[model.index()]
    }
}

impl IndexMut<Model> for State {
    #[inline]
    fn index_mut(&mut self, model: Model) -> &mut Figure {
        &mut self.figures.0[model.index()]
    }
}

impl Index<Side> for State {
    type Output = Cohort;

    #[inline]
    fn index(&self, side: Side) -> &Cohort {
        &self.cohorts[side.index()]
    }
}

impl IndexMut<Side> for State {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut Cohort {
        &mut self.cohorts[side.index()]
    }
}
