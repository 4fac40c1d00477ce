//! How a match stands, for a search that stops short of its end.

use lanista_core::plane::INCH;

use super::BOX;
use crate::Look;
use crate::content::Scenario;
use crate::model::{Fatigue, Model, Models, Side};

impl Look<'_> {
    pub(super) fn weigh(self, side: Side, mut add: impl FnMut(&'static str, i32, i32)) {
        let state = self.state;
        let (cohort, is_active) = (state.cohort(side), i32::from(state.active == side));
        let all = cohort | (state.in_reserve & side.models());
        let total = |models: Models, of: &dyn Fn(Model) -> i32| models.iter().map(of).sum::<i32>();
        let boxes = |model: Model| (self.life(model) - self.bounty(model)) / BOX;
        let root = |model: Model| (boxes(model) << 4).isqrt();
        let that_are = |fatigue: Fatigue| cohort.such_that(|model| state[model].fatigue == fatigue);
        let (ready, exhausted) = (that_are(Fatigue::Ready), that_are(Fatigue::Exhausted));
        let foes = state.cohort(!side).such_that(|foe| state[foe].fatigue != Fatigue::Exhausted);
        let threatened = cohort.such_that(|model| {
            foes.iter().any(|foe| self.is_within(foe, model, self.mov(foe) + self.range(foe)))
        });
        let peril = total(cohort, &|model| self.peril(model, state[model].at)) / 10;
        let goals = if self.game.format.scenario == Scenario::Geminae { 2 } else { 0 };
        add("root of models", 1627, (i32::from(all.len()) << 8).isqrt());
        add("boxes", 5511, total(all, &boxes));
        add("lasting attack", 4774, total(cohort, &|model| self.atk(model) * root(model)) / 16);
        add(
            "lasting defense",
            6259,
            total(cohort, &|model| (self.def(model) + 2 * self.arm(model)) * root(model)) / 16,
        );
        add("speed", 1261, total(cohort, &|model| self.mov(model) / INCH));
        add("favor", 9759, i32::from(state[side].favor).min(16));
        add("to move", -9636, is_active);
        add("none ready", -15581, ready.is_empty().into());
        add("exhausted", -3955, exhausted.len().into());
        add(
            "exhausted under threat",
            -12978,
            i32::from((exhausted & threatened).len()) * (1 - is_active),
        );
        add("under threat", 4833, threatened.len().into());
        add("open to the next blow", -11974, i32::from(!threatened.is_empty()) * (1 - is_active));
        add("peril", -837, peril);
        add("a condemned", -363287, state[side].condemned.is_some().into());
        add(
            "root of the condemned's boxes",
            11460,
            state[side].condemned.filter(|&it| all.contains(it)).map_or(0, root),
        );
        add(
            "zones",
            15134,
            self.zones().rev().take(goals).filter(|zone| self.controls(side, zone)).count() as i32,
        );
    }
}
