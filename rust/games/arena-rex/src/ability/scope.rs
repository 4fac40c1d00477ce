//! What an ability's words refer to in a given state.

use lanista_core::ability::{Group, Reader};

use super::{Counter, Filter, Frame, Moment, Test, Words};
use crate::Look;
use crate::content::Kind;
use crate::model::{Model, Models};
use crate::state::Mark;

#[derive(Clone, Copy)]
pub struct Scope<'a> {
    look: Look<'a>,
    frame: &'a Frame,
}

impl<'a> Look<'a> {
    #[inline]
    pub fn scope(self, frame: &'a Frame) -> Scope<'a> {
        Scope { look: self, frame }
    }
}

impl Scope<'_> {
    /// Those in play. One that is named as `self` or `it` counts even if it has just been removed.
    pub fn members(self, group: &Group<Words>) -> Models {
        let is_named = group.0.iter().any(|filter| matches!(filter, Filter::This | Filter::It));
        self.among(if is_named { self.look.state.carded } else { self.look.state.in_play }, group)
    }

    pub fn among(self, models: Models, group: &Group<Words>) -> Models {
        group.0.iter().fold(models, |models, filter| self.passing(models, filter))
    }

    pub fn in_play(self, group: &Group<Words>) -> Models {
        self.members(group) & self.look.state.in_play
    }

    /// Those of `models` that stand in `relation` to one of `group` other than themselves.
    fn related(
        self,
        models: Models,
        group: &Group<Words>,
        relation: impl Fn(Model, Model) -> bool,
    ) -> Models {
        let others = self.members(group);
        models.such_that(|model| others.without(model).iter().any(|other| relation(model, other)))
    }

    fn passing(self, models: Models, filter: &Filter) -> Models {
        let (look, frame, state) = (self.look, self.frame, self.look.state);
        let attack = state.work.attacks.last();
        let is_neutral = || frame.this.is_some_and(|this| look.side_of(this).is_none());
        let kind = |test: fn(Kind) -> bool| models.such_that(|model| test(look.card(model).kind));
        match filter {
            Filter::This => models & Models::of(frame.this),
            Filter::It => models & Models::of(frame.it),
            Filter::Chosen => models & Models::of(frame.chosen),
            Filter::Attacker => models & Models::of(attack.map(|it| it.attacker)),
            Filter::Defender => models & Models::of(attack.map(|it| it.defender)),
            Filter::Partner => models & Models::of(frame.this.and_then(|this| state[this].partner)),
            Filter::Any => models,
            Filter::Ally if is_neutral() => Models::NONE,
            Filter::Ally => models & look.places_of(frame.side),
            Filter::Enemy if is_neutral() => models - Models::LIVING_HAZARDS,
            Filter::Enemy => models & look.places_of(!frame.side),
            Filter::Target => models & frame.this.map_or(Models::NONE, |this| look.targets(this)),
            Filter::Not(group) => models - self.among(models, group),
            Filter::Within(distance, group) if matches!(group.0[..], [Filter::This]) => models
                .such_that(|model| {
                    frame.this.is_some_and(|this| look.is_within(model, this, *distance))
                }),
            Filter::Within(distance, group) => {
                self.related(models, group, |a, b| look.is_within(a, b, *distance))
            }
            Filter::Engaging(None) => {
                models.such_that(|model| !look.in_range_of(model, look.enemies(model)).is_empty())
            }
            Filter::Engaging(Some(group)) => {
                self.related(models, group, |a, b| look.has_in_range(a, b))
            }
            Filter::Engaged(None) => models.such_that(|model| look.is_engaged(model)),
            Filter::Engaged(Some(group)) => {
                self.related(models, group, |a, b| look.has_in_range(b, a))
            }
            Filter::Fatigue(level) => models.such_that(|model| state[model].fatigue == *level),
            Filter::Gladiator => kind(|kind| kind == Kind::Gladiator),
            Filter::Beast => kind(Kind::is_beast),
            Filter::Titan => kind(Kind::is_titan),
            Filter::LivingHazard => models & Models::LIVING_HAZARDS,
            Filter::Ludus(id) => models.such_that(|model| {
                look.card(model).ludus.is_some_and(|ludus| look.game.ludus(ludus).id == *id)
            }),
            Filter::Named(id) => models.such_that(|model| look.card(model).id == *id),
            Filter::Larger(group) => {
                self.related(models, group, |a, b| look.radius(a) > look.radius(b))
            }
            Filter::Smaller(group) => {
                self.related(models, group, |a, b| look.radius(a) < look.radius(b))
            }
            Filter::BaseAtLeast(size) => models.such_that(|model| 2 * look.radius(model) >= *size),
            Filter::Mounted => models.such_that(|model| state.pair(model).len() == 2),
            Filter::Rider => models.such_that(|model| look.card(model).mount.is_some()),
            Filter::Activating => {
                models & state.work.turn.activating.map_or(Models::NONE, |it| state.pair(it))
            }
            Filter::InZone => models.such_that(|model| look.is_in_a_zone(model)),
            Filter::NearHazard(distance) => {
                models.such_that(|model| look.is_near_a_hazard(model, *distance))
            }
            Filter::Damaged => models.such_that(|model| state[model].marked > 0),
            Filter::BoxesLeft(most) => {
                models.such_that(|model| i32::from(look.boxes_left(model)) <= *most)
            }
            Filter::HasSkull => {
                models.such_that(|model| look.hooks_of(model).answers(Moment::Skull))
            }
            Filter::HasStatus(name) => {
                let holders = state
                    .statuses
                    .iter()
                    .filter(|status| Some(status.mark) == name.map(Mark::Named));
                models & holders.map(|status| status.model).collect()
            }
        }
    }
}

impl Reader<Words> for Scope<'_> {
    fn count(&self, group: &Group<Words>) -> i32 {
        self.members(group).len().into()
    }

    fn counter(&self, counter: &Counter) -> i32 {
        let (state, this) = (self.look.state, self.frame.this);
        match counter {
            Counter::BoxesLeft => this.map_or(0, |this| self.look.boxes_left(this)).into(),
            Counter::BoxesMarked => this.map_or(0, |this| state[this].marked).into(),
            Counter::Stage => this.map_or(0, |this| state[this].stage + 1).into(),
            Counter::OwnFavor => state[self.frame.side].favor.into(),
            Counter::OpposingFavor => state[!self.frame.side].favor.into(),
            Counter::NetSuccesses => state.work.attacks.last().map_or(0, |attack| attack.net),
        }
    }

    fn test(&self, test: &Test) -> bool {
        let (state, attack) = (self.look.state, self.look.state.work.attacks.last());
        match test {
            Test::Kind(kind) => attack.is_some_and(|attack| attack.kind == *kind),
            Test::Power => attack.is_some_and(|attack| attack.is_power),
            Test::Counter => attack.is_some_and(|attack| attack.is_countered),
            Test::OwnTurn => state.active == self.frame.side,
            Test::ClearTurn => state.work.turn.is_clear,
        }
    }

    fn rolled(&self) -> i32 {
        self.frame.rolled.into()
    }
}
