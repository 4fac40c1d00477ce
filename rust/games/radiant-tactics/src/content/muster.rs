//! Random squads of the size of the setup's red one. Each unit is as its card stands.

use lanista_core::content::Path;
use lanista_core::muster::{Recruit, Roster};
use lanista_core::{Muster, Rng};
use serde_json::{Value, json};

use super::battle::stage;
use super::schema::{Member, Setup};
use crate::RadiantTactics;

impl RadiantTactics {
    fn ids_in<'a>(&'a self, roster: &'a Roster) -> impl Iterator<Item = &'a String> {
        roster.iter().map(|&card| &self.library.cards[usize::from(card)].id)
    }
}

impl Muster for RadiantTactics {
    const USES: &'static [&'static str] = &["cast", "use"];

    /// Those of like Balance Points (`tactical.opposition`), which is from half of the setup's least
    /// to twice its most. A card that has none needs something to fight with, and must not be a summon,
    /// which comes with its spell.
    fn recruits(&self) -> Vec<Recruit> {
        let unit = |id: &str| self.library.units.get(id, &Path::default()).ok();
        let members = self.setup.red.iter().chain(&self.setup.blue);
        let points = members.filter_map(|it| Some(unit(&it.card)?.fields.bp?.0));
        let like = points.clone().min().map_or(0, |it| it / 2)
            ..=points.max().map_or(i32::MAX, |it| 2 * it);
        let recruit = |id: &str| {
            let (card, fields) = unit(id).map(|it| (it.card, &it.fields))?;
            let is_armed = !fields.gear.is_empty() || !fields.granted.is_empty();
            let is_summon = self.library.spells.iter().any(|it| it.summons.as_deref() == Some(id));
            fields
                .bp
                .map_or(is_armed && !is_summon, |bp| like.contains(&bp.0))
                .then(|| Recruit::new(card.into(), id, "unit"))
        };
        self.library.units.ids().filter_map(recruit).collect()
    }

    /// A unit has a second copy only if the pool is too small to do without.
    fn draw(&self, recruits: &[Recruit], _team: usize, rng: &mut Rng) -> Option<Roster> {
        let (size, mut squad) = (self.setup.red.len(), Roster::new());
        while squad.len() < size && !recruits.is_empty() {
            let room = size - squad.len();
            squad.extend(rng.shuffled(recruits).take(room).map(|it| it.number));
        }
        (squad.len() == size).then_some(squad)
    }

    fn field(&mut self, rosters: &[Roster]) -> Result<(), String> {
        let [red, blue] = [0, 1].map(|team| {
            self.ids_in(&rosters[team])
                .map(|id| Member { card: id.clone(), ..Member::default() })
                .collect()
        });
        let setup = Setup { red, blue, ..self.setup.clone() };
        *self = stage(self.library.clone(), &setup, self.options).map_err(|it| it.to_string())?;
        Ok(())
    }

    fn layer(&self, rosters: &[Roster]) -> Value {
        let squad = |team: usize| -> Value {
            self.ids_in(&rosters[team]).map(|id| json!({ "card": id })).collect()
        };
        json!({ "setup": { "red": squad(0), "blue": squad(1) } })
    }
}
