//! Fatigue, vitality tracks, Stages and defeat.

use std::ops::Range;

use lanista_core::{Illegal, require};

use crate::ability::{Moment, Stat};
use crate::content::{Icon, MAX_OWN_ABILITIES};
use crate::event::{Event, Rule};
use crate::model::{Fatigue, Model, Models, Side};
use crate::state::Anchor;
use crate::step::{Question, Step};
use crate::{Look, Play};

impl Look<'_> {
    #[inline]
    pub fn boxes_left(self, model: Model) -> u8 {
        self.stage(model).track.len() - self.state[model].marked
    }

    pub fn has_another_stage(self, model: Model) -> bool {
        usize::from(self.state[model].stage) + 1 < self.card(model).stages.len()
    }

    /// Whether its track is full, and nothing puts off what follows.
    pub fn is_spent(self, model: Model) -> bool {
        self.boxes_left(model) == 0
            && (self.has_another_stage(model) || !self.has(model, Stat::Lingers))
    }

    #[inline]
    pub fn check_fatigue(self, model: Model, cost: i32) -> Result<(), Illegal> {
        require(
            cost == 0 || !model.is_living_hazard(),
            "living.no-fatigue",
            "a living hazard cannot pay fatigue",
        )?;
        require(
            self.state[model].fatigue.can_pay(cost),
            "turn.fatigue-cap",
            "that would take it past Exhausted",
        )
    }
}

impl Play<'_> {
    /// `mount.shared-fatigue`, `living.no-fatigue`
    #[inline]
    pub fn set_fatigue(&mut self, model: Model, level: Fatigue, rule: Rule) {
        if self.state[model].fatigue != level && !model.is_living_hazard() {
            for model in self.state.pair(model).iter() {
                self.state[model].fatigue = level;
                self.emit(Event::Fatigue(model, level, rule));
            }
        }
    }

    /// Negative levels are removed.
    #[inline]
    pub fn tire(&mut self, model: Model, levels: i32, rule: Rule) {
        self.set_fatigue(model, self.state[model].fatigue.plus(levels), rule);
    }

    /// Marks boxes all at once, and no more than the Stage has (`vitality.simultaneous`, `stage.no-carry`).
    pub fn wound(&mut self, model: Model, damage: i32, by: Option<(Model, Side)>, rule: Rule) {
        if damage <= 0 || !self.state.in_play.contains(model) {
            return;
        } else if by.is_some_and(|(by, _)| by.is_living_hazard()) {
            // `pool.hazard-kill`
            self.state.work.turn.hurt_by_hazards |= model;
        }
        let (left, next, stage) =
            (self.look().boxes_left(model), self.state[model].marked, self.state[model].stage);
        let boxes = damage.min(left.into()) as u8;
        if boxes > 0 {
            self.state[model].marked += boxes;
            (self.state.quiet_turns, self.state.work.turn.has_marked) = (0, true);
            self.emit(Event::Marked { model, boxes, left: left - boxes, rule });
            self.then([
                Step::Boxes { model, stage, next, end: next + boxes, by },
                Step::Fire(Moment::Wounded, model),
                Step::Settle(model),
            ]);
        }
    }

    /// `hazard.lethal-boxes`, `hit.lethal-stages`
    pub fn fall(&mut self, model: Model, by: Option<(Model, Side)>) {
        if self.state.work.doomed.contains(model) {
            return;
        } else if !self.look().outlives_a_fall(model) {
            self.state.work.doomed |= model;
        }
        match self.look().boxes_left(model) {
            0 => self.then([Step::Settle(model)]),
            left => self.wound(model, left.into(), by, "hazard.lethal-boxes"),
        }
    }

    /// `school.heal`
    pub fn heal(&mut self, model: Model, boxes: i32) {
        let boxes = boxes.min(self.state[model].marked.into()) as u8;
        if boxes > 0 && !self.state.work.doomed.contains(model) {
            self.state[model].marked -= boxes;
            self.emit(Event::Healed { model, boxes, left: self.look().boxes_left(model) });
        }
    }

    /// The effect of the first of these boxes that has one (`timing.simultaneous`).
    pub fn boxes(&mut self, model: Model, stage: u8, boxes: Range<u8>, by: Option<(Model, Side)>) {
        if !self.state.in_play.contains(model) || self.state[model].stage != stage {
            return;
        }
        let (look, end) = (self.look(), boxes.end);
        let icon_at = |at: u8| Some((at, (*look.stage(model).track.boxes.get(usize::from(at))?)?));
        let Some((at, icon)) = boxes.into_iter().find_map(icon_at) else { return };
        self.then([Step::Boxes { model, stage, next: at + 1, end, by }]);
        match (icon, model.owner()) {
            (Icon::Choice, Some(_)) => self.ask(Question::Choice(model)),
            (Icon::Favor, Some(owner)) => self.earn(owner, 1, Some(model), "vitality.favor-box"),
            (Icon::Favor | Icon::Choice, None) => {
                if let Some((by, side)) = by.filter(|&(by, _)| self.look().side_of(by).is_some()) {
                    self.earn(side, 1, Some(by), "living.damage");
                }
            }
            (Icon::Star, _) => self.fire(Moment::TrackStar, model),
            (Icon::Skull, _) => self.fire(Moment::Skull, model),
            (Icon::Stage, _) => {}
        }
    }

    pub fn settle(&mut self, model: Model) {
        let (look, is_doomed) = (self.look(), self.state.work.doomed.contains(model));
        if !self.state.in_play.contains(model) || !is_doomed && !look.is_spent(model) {
            return;
        }
        let advances = !is_doomed && look.has_another_stage(model);
        for attack in &mut self.state.work.attacks {
            attack.lose(model);
        }
        if advances {
            let figure = &mut self.state[model];
            (figure.stage, figure.marked, figure.used) = (
                figure.stage + 1,
                0,
                figure.used.map(|slots| slots >> MAX_OWN_ABILITIES << MAX_OWN_ABILITIES),
            );
            self.emit(Event::Stage(model, self.state[model].stage));
            self.set_fatigue(model, Fatigue::Exhausted, "stage.advance");
            self.fire(Moment::StageEntered, model);
        } else {
            self.state.work.doomed |= model;
            self.then([Step::Remove(model)]);
            self.fire_together([(Moment::Defeated, model)], Models::only(model));
        }
    }

    pub fn remove(&mut self, model: Model) {
        if !self.state.in_play.contains(model) {
            return;
        }
        let (other, was_lifted) =
            (self.state.pair(model).without(model).first(), self.state.work.lifted.contains(model));
        let rule = if self.look().card(model).stages.len() > 1 {
            "stage.final"
        } else {
            "vitality.defeat"
        };
        self.emit(Event::Model(model, "is defeated", rule));
        if self.look().is_dueling(model) {
            self.end_duel();
        }
        let (is_enemy, state) = (model.owner() == Some(!self.state.active), &mut *self.state);
        state.in_play -= model;
        state.work.lifted -= model;
        state.work.doomed -= model;
        // `chain.break`, `pool.hazard-kill`
        state.chains.retain(|chain| chain.model != model && chain.to != Anchor::Model(model));
        state.statuses.retain(|status| status.model != model);
        state.work.turn.hazard_kill |= is_enemy && state.work.turn.hurt_by_hazards.contains(model);
        self.then([Step::Fire(Moment::Defeated, model)]);
        other.into_iter().for_each(|other| self.part_pair(model, other, was_lifted));
    }
}
