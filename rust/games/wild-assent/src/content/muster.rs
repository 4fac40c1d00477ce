//! Random troupes, from the cards of the draft if the setup has one, and else from them all.

use lanista_core::muster::{Recruit, Roster, list_id};
use lanista_core::{Muster, Rng};
use serde_json::{Value, json};

use super::{CardId, Kind, check_loadout, check_summons};
use crate::WildAssent;

const GROUPS: [(Kind, &str); 4] = [
    (Kind::Assent, "Assent"),
    (Kind::Large, "large Creature"),
    (Kind::Medium, "medium Creature"),
    (Kind::Equipment, "Equipment"),
];
/// At Equipment that fits. With one, an Assent whose slots are strict would be drawn less often.
const TRIES: usize = 200;

impl WildAssent {
    /// Its cards in the order in which they are taken. It shares none with `taken`.
    fn draw_troupe(
        &self,
        recruits: &[Recruit],
        taken: &[CardId],
        rng: &mut Rng,
    ) -> Option<Vec<CardId>> {
        let some = |cards: Vec<CardId>, count: u8, rng: &mut Rng| {
            let free = cards.into_iter().filter(|card| !taken.contains(card));
            let drawn: Vec<_> = rng.shuffled(free).take(count.into()).collect();
            (drawn.len() == usize::from(count)).then_some(drawn)
        };
        let all = |kind: Kind| {
            let cards = recruits.iter().map(|it| CardId(it.number));
            cards.filter(|&card| self.card(card).kind == kind).collect()
        };
        let assent = some(all(Kind::Assent), 1, rng)?[0];
        let skills = some(self.card(assent).skill_cards.clone(), 2, rng)?;
        let equipment = (0..TRIES)
            .map_while(|_| some(all(Kind::Equipment), 2, rng))
            .find(|items| check_loadout(&self.cards, assent, &skills, items).is_ok())?;
        let large = some(all(Kind::Large), self.format.large, rng)?;
        let medium = some(all(Kind::Medium), self.format.medium, rng)?;
        let creatures = rng.shuffled([large, medium].concat()).collect();
        Some([vec![assent], equipment, skills, creatures].concat())
    }

    /// In the order of the seats.
    fn troupes_in(&self, rosters: &[Roster]) -> Vec<Vec<CardId>> {
        let players = usize::from(self.format.players);
        let troupe = |seat: usize| {
            let (roster, size) = (&rosters[seat % 2], rosters[seat % 2].len() / players);
            roster.iter().skip(seat / 2 * size).take(size).map(|&card| CardId(card)).collect()
        };
        (0..2 * players).map(troupe).collect()
    }
}

impl Muster for WildAssent {
    const USES: &'static [&'static str] = &["use", "attack", "accept"];

    fn recruits(&self) -> Vec<Recruit> {
        let recruit = |id: CardId, group: &str| Recruit::new(id.0.into(), &self.card(id).id, group);
        let is_offered = |id: &CardId| {
            !self.format.troupes.is_empty()
                || self.format.pools.iter().any(|pool| pool.contains(id))
        };
        let of = |kind: Kind| {
            let cards = (0..self.cards.len() as u16).map(CardId).filter(is_offered);
            cards.filter(move |&id| self.card(id).kind == kind)
        };
        let mut recruits = Vec::new();
        for (kind, group) in GROUPS {
            recruits.extend(of(kind).map(|id| recruit(id, group)));
        }
        for assent in of(Kind::Assent).map(|id| self.card(id)) {
            for &skill in &assent.skill_cards {
                if recruits.iter().all(|known| known.number != skill.0) {
                    recruits.push(recruit(skill, &format!("Skill of {}", assent.name)));
                }
            }
        }
        recruits
    }

    fn draw(&self, recruits: &[Recruit], _team: usize, rng: &mut Rng) -> Option<Roster> {
        let mut side = Vec::new();
        for _ in 0..self.format.players {
            side.extend(self.draw_troupe(recruits, &side, rng)?);
        }
        check_summons(&self.cards, &self.powers, &[(side.clone(), usize::MAX)]).ok()?;
        Some(side.iter().map(|card| card.0).collect())
    }

    fn field(&mut self, rosters: &[Roster]) -> Result<(), String> {
        (self.format.troupes, self.format.pools) = (self.troupes_in(rosters), Default::default());
        Ok(())
    }

    fn layer(&self, rosters: &[Roster]) -> Value {
        let (troupes, mut layer) = (self.troupes_in(rosters), json!({}));
        for (seat, troupe) in troupes.iter().enumerate() {
            let ids: Vec<_> = troupe.iter().map(|&card| &self.card(card).id).collect();
            layer["cards"]["troupe"][list_id(seat)] = json!({
                "assent": ids[0],
                "equipment": ids[1..3],
                "skills": ids[3..5],
                "creatures": ids[5..],
            });
        }
        layer["setup"]["troupes"] = (0..troupes.len()).map(list_id).collect();
        layer
    }
}
