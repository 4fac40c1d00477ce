//! Random cohorts of the setup's size. Half are from one Ludus, or benefits would seldom be earned.

use lanista_core::muster::{Recruit, Roster, list_id};
use lanista_core::{Muster, Rng};
use serde_json::{Value, json};

use super::format::check_lists;
use super::{Card, CardId, Kind, LudusId, Scenario, school_of};
use crate::ArenaRex;
use crate::model::MAX_COHORT;

impl ArenaRex {
    /// A Ludus is numbered after the models.
    fn models_in(&self, roster: &Roster) -> Vec<CardId> {
        let models =
            roster.iter().filter(|&&number| usize::from(number) < self.library.cards.len());
        models.map(|&number| CardId(number)).collect()
    }

    fn may_be_condemned(&self, card: &Card) -> bool {
        self.format.scenario.condemned() > 0 && self.format.setup.condemned.contains(&card.id)
    }

    /// Whether the scenario lets it join a cohort that is to be like the setup's for `team`.
    fn may_join(&self, card: &Card, cohort: &[CardId], team: usize) -> bool {
        let is_gladiator = card.kind == Kind::Gladiator;
        match self.format.scenario {
            Scenario::Primus if cohort.is_empty() => card.kind.is_titan(),
            Scenario::Primus => is_gladiator,
            Scenario::Venatio if self.card(self.format.cohorts[team][0]).kind.is_beast() => {
                card.kind.is_beast()
            }
            Scenario::Venatio => is_gladiator,
            _ => true,
        }
    }

    fn combatants(&self, cohort: &[CardId]) -> usize {
        cohort.iter().map(|&id| self.card(id).stages.len()).sum()
    }
}

impl Muster for ArenaRex {
    const USES: &'static [&'static str] = &["use", "tactic"];

    fn recruits(&self) -> Vec<Recruit> {
        let (cards, size) = (&self.library.cards, self.combatants(&self.format.cohorts[0]));
        let ludi = (cards.len()..).zip(&self.library.ludi);
        let ludi = ludi.map(|(at, it)| Recruit { group: None, ..Recruit::new(at, &it.id, "") });
        let models = cards
            .iter()
            .enumerate()
            .filter(|(_, it)| it.stages.len() <= size && !self.may_be_condemned(it));
        let model = |(at, it): (usize, &Card)| Recruit {
            cost: it.stages.len() as u32,
            ..Recruit::new(at, &it.id, "model")
        };
        ludi.chain(models.map(model)).collect()
    }

    fn draw(&self, recruits: &[Recruit], team: usize, rng: &mut Rng) -> Option<Roster> {
        let (size, ludi) =
            (self.combatants(&self.format.cohorts[team]), self.library.ludi.len() as u32);
        let school =
            Some(rng.below((2 * ludi).max(1))).filter(|&at| at < ludi).map(|at| LudusId(at as u16));
        let all = self.models_in(&recruits.iter().map(|it| it.number).collect());
        let is_eligible =
            |id: &CardId| school.is_none() || [None, school].contains(&self.card(*id).ludus);
        let mut cohort: Vec<CardId> = Vec::new();
        // A model has a second copy only if the pool is too small to do without.
        for copies in 0..size {
            for id in rng.shuffled(all.iter().copied().filter(is_eligible)) {
                let card = self.card(id);
                let mount =
                    all.iter().copied().find(|&it| card.mount.as_ref() == Some(&self.card(it).id));
                let joining: Vec<_> =
                    [id].into_iter().chain(mount.filter(|it| !cohort.contains(it))).collect();
                let held = cohort.iter().filter(|&&it| it == id).count();
                if held <= if card.is_unique { 0 } else { copies }
                    && self.combatants(&cohort) + self.combatants(&joining) <= size
                    && joining.iter().all(|&it| self.may_join(self.card(it), &cohort, team))
                {
                    cohort.extend(joining);
                }
            }
            if self.combatants(&cohort) == size {
                let earned = school_of(|| cohort.iter().map(|&id| self.card(id)));
                let earned = earned.map(|ludus| self.library.cards.len() as u16 + ludus.0);
                return (cohort.len() < MAX_COHORT)
                    .then(|| cohort.iter().map(|id| id.0).chain(earned).collect());
            }
        }
        None
    }

    fn field(&mut self, rosters: &[Roster]) -> Result<(), String> {
        let cohorts = [0, 1].map(|team| self.models_in(&rosters[team]));
        let lists = cohorts.each_ref().map(|it| it.iter().map(|&id| self.card(id)).collect());
        check_lists(&self.format.setup, &lists)?;
        let all = (0..self.library.cards.len() as u16).map(CardId);
        let mut condemned: Vec<_> =
            all.filter(|&id| self.may_be_condemned(self.card(id))).collect();
        condemned.sort_by_key(|&id| &self.card(id).id);
        (self.format.cohorts, self.format.condemned) = (cohorts, condemned);
        self.fit_cohorts().map_err(|faults| faults.to_string())
    }

    fn layer(&self, rosters: &[Roster]) -> Value {
        let mut layer = json!({ "setup": { "cohorts": [list_id(0), list_id(1)] } });
        for (team, roster) in rosters.iter().enumerate() {
            let models: Vec<_> =
                self.models_in(roster).into_iter().map(|id| &self.card(id).id).collect();
            layer["cards"]["cohort"][list_id(team)] = json!({ "models": models });
        }
        layer
    }
}
