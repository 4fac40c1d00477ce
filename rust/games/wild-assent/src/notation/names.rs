//! What Gladiators, troupes and cards are called, both ways.

use lanista_core::Notation;
use lanista_core::hint::advice;

use crate::ability::PowerId;
use crate::content::CardId;
use crate::unit::{MAX_FIELDED, Side, Troupe, Unit, Units};
use crate::{Look, WildAssent};

impl WildAssent {
    pub fn card_named(&self, id: &str) -> Result<CardId, String> {
        let ids = || self.cards.iter().map(|card| card.id.as_str());
        let found = ids().position(|known| known == id).map(|at| CardId(at as u16));
        found.ok_or_else(|| format!("there is no card `{id}`; {}", advice(id, ids())))
    }

    pub fn power_named(&self, id: &str) -> Result<PowerId, String> {
        let ids = || self.powers.iter().map(|power| power.id.as_str());
        let found = ids().position(|known| known == id).map(|at| PowerId(at as u16));
        found.ok_or_else(|| format!("there is no Skill `{id}`; {}", advice(id, ids())))
    }

    /// The name of the card that has this ability.
    pub fn power_name(&self, id: PowerId) -> &str {
        &self.card(self.power(id).card).name
    }
}

impl Look<'_> {
    /// Its card's id, and for a Summon its number on its side.
    pub fn key(self, unit: Unit) -> String {
        match unit.place().checked_sub(MAX_FIELDED) {
            Some(at) => format!("{}-{}", self.card_of(unit).id, at + 1),
            None => self.card_of(unit).id.clone(),
        }
    }

    pub fn name(self, unit: Unit) -> String {
        format!("{}-{}", unit.side().id(), self.key(unit))
    }

    pub fn names(self, units: Units) -> String {
        units.iter().map(|unit| self.name(unit)).collect::<Vec<_>>().join(", ")
    }

    /// Such as `Red (home)`.
    pub fn troupe_name(self, troupe: Troupe) -> String {
        format!("{} ({})", troupe.side, self.game.seat_name(self.seat_of(troupe)))
    }

    pub fn side_name(self, side: Side) -> String {
        self.troupe_name(side.captain())
    }

    /// By its name, by the field that it stands on, or by the end of its name if only one has that.
    pub fn unit_named(self, word: &str) -> Result<Unit, String> {
        let carded = self.state.carded;
        if let Some(unit) = carded.iter().find(|&unit| self.name(unit) == word) {
            return Ok(unit);
        }
        if let Ok(cell) = word.parse() {
            return self
                .state
                .unit_at(cell)
                .ok_or_else(|| format!("there is no Gladiator on {cell}"));
        }
        let ending = format!("-{word}");
        let like = carded.such_that(|unit| self.name(unit).ends_with(&ending));
        match (like.first(), like.len()) {
            (Some(unit), 1) => Ok(unit),
            (Some(_), _) => Err(format!("`{word}` could be any of {}", self.names(like))),
            (None, _) => {
                let names: Vec<String> = carded.iter().map(|unit| self.name(unit)).collect();
                Err(format!(
                    "there is no Gladiator `{word}`; {}",
                    advice(word, names.iter().map(String::as_str))
                ))
            }
        }
    }
}
