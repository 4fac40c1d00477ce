//! Wild Beasts and living hazards, which the engine alone moves.

use lanista_core::call;
use lanista_core::plane::{INCH, Path, Stride};

use super::mover::UNLIMITED;
use super::{AttackKind, EPS, Errand};
use crate::ability::Stat;
use crate::content::LivingRepeats;
use crate::event::{Event, Rule};
use crate::model::{MAX_COHORT, Model, Models, Side};
use crate::step::{Question, Step};
use crate::{Look, Play};

/// `living.trigger`
pub const NOTICE: i32 = 3 * INCH;
/// `feral.living-repeat`
const MOST_REPEATS: u8 = 10;

impl Look<'_> {
    pub fn goes_wild(self, model: Model) -> bool {
        self.card(model).kind.is_beast()
            && !model.is_living_hazard()
            && !self.has(model, Stat::Calm)
    }

    /// The bases that a Wild Beast picks among, at random unless it is steered (`feral.target`).
    pub fn prey(self, beast: Model) -> Models {
        let near = self.state.bodies() - Models::LIVING_HAZARDS - self.state.pair(beast);
        let is_steered = self.has(beast, Stat::Steered);
        let near =
            if is_steered || self.has(beast, Stat::Tame) { near & self.foes(beast) } else { near };
        let taunters = self.taunters(beast, self.in_range_of(beast, self.foes(beast)));
        let near = if taunters.is_empty() { near } else { taunters };
        let least = near.iter().map(|other| self.gap(beast, other)).min().unwrap_or(0);
        near.such_that(|other| is_steered || self.gap(beast, other) <= least + EPS)
    }

    /// The part of the shortest path to its range from `prey` that its MOV covers (`geo.approach`).
    fn chase(self, beast: Model, prey: Model) -> Option<Path> {
        let (centre, short) =
            (self.state[prey].at, self.radius(beast) + self.radius(prey) + self.range(beast));
        [true, false].into_iter().find_map(|may_pass| {
            let mover = self.mover_through(beast, Errand::Granted, may_pass);
            let coarse = mover.course.route(centre, short, UNLIMITED, Stride::COARSE);
            let falls_just_short =
                |path: &Path| (mover.budget..mover.budget + INCH / 10).contains(&path.length);
            let finer = if coarse.is_some() { Stride::MEDIUM } else { Stride::FINE };
            let path = coarse
                .filter(|path| !falls_just_short(path))
                .or_else(|| mover.course.route(centre, short, UNLIMITED, finer));
            let path = path.or_else(|| mover.approach(centre, short, UNLIMITED))?.cut(mover.budget);
            mover.may_stop_at(path.end()).then_some(path)
        })
    }
}

impl Play<'_> {
    pub fn go_wild(&mut self, beast: Model) {
        let prey = self.look().prey(beast);
        if prey.is_empty() || !(self.state.in_play - self.state.work.lifted).contains(beast) {
            return;
        }
        if self.look().has(beast, Stat::Steered) {
            self.ask(Question::Prey(beast));
        } else if let Some(prey) = prey.iter().nth(self.table.pick(prey.len())) {
            self.go_for(beast, prey);
        }
    }

    pub fn go_for(&mut self, beast: Model, prey: Model) {
        self.emit(Event::Models(beast, "goes Wild, at", prey, "wild.must"));
        self.hunt(beast, prey, AttackKind::Wild, "wild.move");
    }

    fn hunt(&mut self, beast: Model, prey: Model, kind: AttackKind, rule: Rule) {
        let body = self.state.body(beast);
        if !self.look().has_in_range(beast, prey) {
            let Some(path) = self.look().chase(beast, prey) else {
                return self.emit(Event::Models(beast, "finds no way to", prey, "geo.approach"));
            };
            self.report_path(body, &path, "moves", rule);
            self.relocate(body, path.end());
        }
        let look = self.look();
        if look.has_in_range(beast, prey) {
            let among = look.minding_taunt(beast, self.state.pair(prey));
            // `living.mounted-target`, `timing.dice-order`
            call!(self.table, 1, "whether {} goes for the rider", self.look().name(beast));
            let is_rider = among.len() == 2 && self.table.die(6) > 3;
            let target = if among.len() == 1 {
                among
            } else if is_rider {
                among & self.state.mounted
            } else {
                among - self.state.mounted
            };
            target.iter().for_each(|target| self.declare_attack(beast, target, kind, None));
        }
    }

    /// An attack or an effect is over. `provoked` is a living hazard that it was aimed at, and by whom.
    #[inline]
    pub fn wake_hazards(
        &mut self,
        victims: Models,
        by: Option<Model>,
        provoked: Option<(Model, Model)>,
    ) {
        let hazards = self.state.in_play & Models::LIVING_HAZARDS;
        if hazards.is_empty() || victims.is_empty() && provoked.is_none() {
            return;
        }
        if !self.state.work.steps.iter().any(|step| matches!(step, Step::Rouse { .. })) {
            self.state.work.responses = Default::default();
        }
        self.then([Step::Notice {
            victims,
            by: by.filter(|_| self.game.options.living == LivingRepeats::Once),
        }]);
        if let Some((hazard, victim)) = provoked {
            self.then([Step::Rouse { victim, hazards, provoked: Some(hazard) }]);
        }
    }

    pub fn notice(&mut self, victims: Models, by: Option<Model>) {
        if let Some(victim) = victims.first() {
            let hazards = Models::LIVING_HAZARDS - Models::of(by);
            self.then([
                Step::Rouse { victim, hazards, provoked: None },
                Step::Notice { victims: victims.without(victim), by },
            ]);
        }
    }

    /// The nearest hazard that has still to answer does so (`feral.living-repeat`, `feral.living-pushed`).
    pub fn rouse(&mut self, victim: Model, hazards: Models, provoked: Option<Model>) {
        let (look, standing) = (self.look(), self.state.in_play - self.state.work.lifted);
        let most = if self.game.options.living == LivingRepeats::Once { 1 } else { MOST_REPEATS };
        let slot = |hazard: Model| hazard.index() - 2 * MAX_COHORT;
        let answers = |hazard| {
            let is_set_off =
                provoked.map_or_else(|| look.is_within(hazard, victim, NOTICE), |it| it == hazard);
            is_set_off && look.state.work.responses[slot(hazard)] < most
        };
        // One that is Incited is a model of a cohort for now (`feral.incite`).
        let neutral = Models::LIVING_HAZARDS - Models::of(self.state.work.turn.incited);
        let nearest = (hazards & standing & neutral)
            .such_that(answers)
            .iter()
            .min_by_key(|&hazard| look.gap(hazard, victim));
        let Some(hazard) = nearest.filter(|_| (standing - Models::LIVING_HAZARDS).contains(victim))
        else {
            return;
        };
        self.state.work.responses[slot(hazard)] += 1;
        self.then([Step::Rouse { victim, hazards: hazards.without(hazard), provoked }]);
        self.emit(Event::Models(
            hazard,
            "turns on",
            victim,
            if provoked.is_some() { "living.retaliate" } else { "living.trigger" },
        ));
        self.hunt(hazard, victim, AttackKind::Living, "living.approach");
    }

    /// `feral.incite`
    pub fn incite(&mut self, hazard: Model, side: Side) {
        let is_free =
            self.state.work.turn.incited.is_none() && self.state.bodies().contains(hazard);
        if hazard.is_living_hazard() && side == self.state.active && is_free {
            self.state.work.turn.incited = Some(hazard);
            self.then([Step::Ask(Question::Incited(hazard)), Step::EndIncitement]);
        }
    }
}
