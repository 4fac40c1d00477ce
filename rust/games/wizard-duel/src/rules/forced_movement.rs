//! Movement by abilities, which never costs a Move or the Damage for leaving (`step.forced`).

use lanista_core::grid::{Cell, Cells, Direction};

use crate::model::{Model, Models};
use crate::step::{Push, Question, Step};
use crate::{Look, Play};

impl Look<'_> {
    /// Where the first of `models` can be moved to.
    pub fn shift_spaces(self, models: Models, distance: u8, over: bool) -> Cells {
        models.first().map_or(Cells::NONE, |model| self.reach(model, distance.into(), over))
    }

    fn offset_from_pusher(self, model: Model) -> (i32, i32) {
        self.state.at(self.state.frame().this).offset_to(self.state.at(model))
    }

    /// The model in front goes first, so that it is not in the way of the others.
    pub fn next_pushed(self, push: Push) -> Option<Model> {
        push.models.iter().min_by_key(|&model| {
            let (east, north) = self.offset_from_pusher(model);
            -push.toward.map_or(east.abs() + north.abs(), |way| way.along((east, north)))
        })
    }

    /// Two ways are equally straight for a model on a diagonal, and all four for the pusher itself.
    pub fn push_directions(self, push: Push) -> impl Iterator<Item = Direction> {
        let offset = self.next_pushed(push).map_or((0, 0), |model| self.offset_from_pusher(model));
        let furthest = offset.0.abs().max(offset.1.abs());
        let allowed = move |way: &Direction| match push.toward {
            Some(toward) => *way == toward,
            None => way.along(offset) == furthest,
        };
        Direction::ALL.into_iter().filter(allowed)
    }
}

impl Play<'_> {
    pub fn displace(&mut self, model: Model, to: Cell) {
        self.relocate(model, to, "step.forced");
    }

    pub fn swap(&mut self, one: Model, other: Model) {
        if one != other {
            let (here, there) = (self.state.at(one), self.state.at(other));
            self.displace(one, there);
            self.displace(other, here);
        }
    }

    pub fn offer_shift(&mut self, models: Models, distance: u8, over: bool) {
        if !models.is_empty() {
            self.then([Step::Ask(Question::Shift { models, distance, over })]);
        }
    }

    pub fn shift(&mut self, mut models: Models, distance: u8, over: bool, to: Option<Cell>) {
        let Some(model) = models.first() else { return };
        if let Some(to) = to {
            self.displace(model, to);
        }
        models -= model;
        self.offer_shift(models, distance, over);
    }

    pub fn offer_push(&mut self, push: Push) {
        if !push.models.is_empty() && push.distance > 0 {
            self.then([Step::Ask(Question::Push(push))]);
        }
    }

    pub fn push(&mut self, mut push: Push, way: Direction) {
        let Some(model) = self.look().next_pushed(push) else { return };
        let empty = self.look().empty_spaces();
        let ahead = |cell: &Cell| cell.step(way).filter(|&next| empty.contains(next));
        let from = self.state.at(model);
        let path = std::iter::successors(ahead(&from), ahead).take(push.distance.into());
        let to = path.last().unwrap_or(from);
        if to != from {
            self.displace(model, to);
        }
        if from.steps_to(to) < push.distance.into() && push.if_blocked > 0 {
            self.state.harm.add(Models::only(model), push.if_blocked.into(), false);
        }
        push.models -= model;
        self.offer_push(push);
    }
}
