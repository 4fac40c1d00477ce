//! How a match stands, for a search that stops short of its end.

use crate::Look;
use crate::ability::Stat;
use crate::model::{Model, Models, Side};

impl Look<'_> {
    pub(super) fn weigh(self, side: Side, mut add: impl FnMut(&'static str, i32, i32)) {
        let (state, wizard) = (self.state, side.wizard());
        if state.turn == 0 {
            return;
        }
        let minions = (state.in_play & side.models()) - Models::WIZARDS;
        let total = |of: &dyn Fn(Model) -> i32| minions.iter().map(of).sum::<i32>();
        let held = |models: Models, stats: &[Stat]| {
            let statuses = models.iter().flat_map(|model| state.statuses(model));
            statuses.filter(|it| stats.contains(&it.stat)).map(|it| i32::from(it.value)).sum()
        };
        let reaches = |minion: Model| {
            let reach =
                self.stat(minion, Stat::Move) + self.game.power(self.action_of(minion)).range;
            state.at(minion).steps_to(state.at(side.other().wizard())) <= reach
        };
        let (health, is_active) =
            (i32::from(state.health(wizard)), i32::from(state.active == side));
        let foe_health = i32::from(state.health(side.other().wizard()));
        let threats = total(&|minion| reaches(minion).into());
        add("root of health", 7579, (health << 8).isqrt());
        add("to move", 20873, is_active);
        add("to move against a weak wizard", 6046, is_active * (8 - foe_health).max(0));
        add("favor", 13458, i32::from(state[side].favor).min(12));
        add("minions", 18832, minions.len().into());
        add("minions in a long fight", 593, i32::from(minions.len()) * foe_health);
        add("health of minions", 5960, total(&|minion| state.health(minion).into()));
        add("threats to move", 10107, threats * is_active);
        add("footing of minions", 178, total(&|minion| self.footing(minion, state.at(minion))));
        add("lingering harm", -13386, held(Models::only(wizard), &[Stat::Lingering]));
        add("lingering harm to minions", -2095, held(minions, &[Stat::Lingering, Stat::Doomed]));
        let guards = [Stat::Defence, Stat::BestDefence, Stat::Reduction];
        add("guard", 7658, held(Models::only(wizard), &guards));
    }
}
