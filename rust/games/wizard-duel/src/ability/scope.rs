//! What the filters, counters and tests of an ability mean in a state.

use lanista_core::ability::{Group, Op, Reader};
use lanista_core::grid::{Cell, Cells};

use super::meaning::{Counter, Detail, Test};
use super::{Effect, Filter, Frame, Stat, Words};
use crate::model::{Model, Models, Target};
use crate::state::Status;
use crate::{Look, WizardDuel};

/// A state as one ability sees it.
pub struct Scope<'a> {
    look: Look<'a>,
    frame: &'a Frame,
    /// Minions in the places of those that have gone, to which the frame's names do not pass.
    newcomers: Models,
}

impl<'a> Look<'a> {
    #[inline]
    pub fn scope(self, frame: &'a Frame) -> Scope<'a> {
        Scope { look: self, frame, newcomers: frame.gone & self.state.in_play }
    }
}

impl WizardDuel {
    pub fn tag_of(&self, status: &Status) -> Option<&str> {
        match self.status_op(status) {
            Op::Do(Effect::Status { detail: Detail::Tag(tag), .. }, _) => Some(tag),
            _ => None,
        }
    }
}

impl Scope<'_> {
    /// The models of a group that effects can reach: those in the arena.
    #[inline]
    pub fn living(&self, group: &Group<Words>) -> Models {
        let members = self.among(self.look.state.in_play, group);
        if self.frame.gone.is_empty() || !group.is_single() {
            members
        } else {
            members - self.frame.gone
        }
    }

    /// Holds for a removed Minion too.
    #[inline]
    pub fn includes(&self, group: &Group<Words>, model: Model) -> bool {
        let as_it_was = Self { newcomers: Models::NONE, ..*self };
        !as_it_was.among(Models::only(model), group).is_empty()
    }

    /// A name such as `it` still stands for a removed Minion; a description does not.
    fn members(&self, group: &Group<Words>) -> Models {
        self.among(if group.is_single() { Models::ALL } else { self.look.state.in_play }, group)
    }

    #[inline]
    fn among(&self, models: Models, group: &Group<Words>) -> Models {
        group.0.iter().fold(models, |models, filter| self.passing(models, filter))
    }

    /// A Minion whose removal set the ability off is measured from the space that it left.
    fn space_of(&self, model: Model) -> Cell {
        match self.frame.target {
            Target::Space(cell)
                if self.frame.it == Some(model) && self.frame.gone.contains(model) =>
            {
                cell
            }
            _ => self.look.state.at(model),
        }
    }

    #[inline]
    fn passing(&self, models: Models, filter: &Filter) -> Models {
        let (state, frame) = (self.look.state, self.frame);
        let allies = || frame.side.models() ^ state.controlled;
        models
            & match filter {
                Filter::This => Models::only(frame.this),
                Filter::Target => Models::of(frame.target.model()),
                Filter::Chosen => Models::of(frame.chosen),
                Filter::It => Models::of(frame.it),
                Filter::Attacker => Models::of(frame.attacker),
                Filter::YourWizard => Models::only(frame.side.wizard()),
                Filter::EnemyWizard => Models::only(frame.side.other().wizard()),
                Filter::Any => Models::ALL,
                Filter::Ally => allies(),
                Filter::Enemy => Models::ALL - allies(),
                Filter::Wizard => Models::WIZARDS,
                Filter::Minion => Models::MINIONS,
                _ => self.described(models, filter),
            }
    }

    fn described(&self, models: Models, filter: &Filter) -> Models {
        let (look, state) = (self.look, self.look.state);
        match filter {
            Filter::OtherThan(group) if group.is_single() => {
                models - (self.among(models, group) - self.newcomers)
            }
            Filter::OtherThan(group) => models - self.among(models, group),
            Filter::Distant { least, most, from } => {
                let fits = |model, cell: Cell| {
                    (*least..=*most).contains(&cell.steps_to(self.space_of(model)))
                };
                if let (Target::Space(cell), [Filter::Target]) = (self.frame.target, &from.0[..]) {
                    return models.such_that(|model| fits(model, cell));
                }
                let anchors = self.members(from);
                models.such_that(|model| {
                    anchors.iter().any(|anchor| fits(model, self.space_of(anchor)))
                })
            }
            Filter::BesideTerrain => {
                let beside: Cells = state.terrain.beside();
                models.such_that(|model| beside.contains(self.space_of(model)))
            }
            Filter::InSight => {
                let from = self.space_of(self.frame.this);
                // Plain sight, since a standing ability may use this filter to change what a model sees.
                models.such_that(|model| look.line_is_clear(from, self.space_of(model)))
            }
            Filter::Damaged => {
                models.such_that(|model| state.health(model) < look.profile(model).health)
            }
            Filter::Tagged(tag) => models.such_that(|model| {
                look.statuses_in_force(model, Stat::Tag)
                    .any(|status| look.game.tag_of(status) == Some(tag))
            }),
            _ => unreachable!("the other filters are plain sets"),
        }
    }
}

impl Reader<Words> for Scope<'_> {
    fn count(&self, group: &Group<Words>) -> i32 {
        self.members(group).len().into()
    }

    fn counter(&self, counter: &Counter) -> i32 {
        let state = self.look.state;
        match counter {
            Counter::Favor => state[self.frame.side].favor.into(),
            Counter::EnemyFavor => state[self.frame.side.other()].favor.into(),
            Counter::Health(group) => {
                self.living(group).iter().map(|model| i32::from(state.health(model))).sum()
            }
            Counter::DamageDealt => self.frame.number.into(),
            Counter::GameTurn => state.turn.into(),
        }
    }

    fn test(&self, test: &Test) -> bool {
        match test {
            Test::ActionIsDamaging => {
                self.look.game.power(self.look.action_of(self.frame.this)).damaging
            }
            Test::YourTurn => self.look.state.active == self.frame.side,
        }
    }

    fn rolled(&self) -> i32 {
        self.frame.rolled.into()
    }
}
