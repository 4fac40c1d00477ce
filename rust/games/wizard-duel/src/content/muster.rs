//! A roster is one of the Disciplines on offer.

use lanista_core::muster::{Recruit, Roster};
use lanista_core::{Muster, Rng};
use serde_json::{Value, json};

use crate::WizardDuel;

impl Muster for WizardDuel {
    const USES: &'static [&'static str] = &["spell", "use"];

    fn recruits(&self) -> Vec<Recruit> {
        let disciplines = self.disciplines.iter().enumerate();
        disciplines.map(|(at, it)| Recruit::new(at, &it.id, "Discipline")).collect()
    }

    fn draw(&self, recruits: &[Recruit], _team: usize, rng: &mut Rng) -> Option<Roster> {
        Some(vec![rng.shuffled(recruits).next()?.number])
    }

    fn field(&mut self, rosters: &[Roster]) -> Result<(), String> {
        for (seat, roster) in self.seating.iter_mut().zip(rosters) {
            seat.discipline = Some(roster[0] as u8);
        }
        Ok(())
    }

    fn layer(&self, rosters: &[Roster]) -> Value {
        let seat =
            |at: usize| json!({ "discipline": self.disciplines[usize::from(rosters[at][0])].id });
        json!({ "setup": { "red": seat(0), "blue": seat(1) } })
    }
}
