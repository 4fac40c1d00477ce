//! What models, terrain and abilities are called.

use lanista_core::hint::find;

use crate::Look;
use crate::content::MAX_OWN_ABILITIES;
use crate::model::{MAX_COHORT, Model, Models, Side};
use crate::rules::Obstruction;
use crate::state::{Anchor, TerrainId};

impl Look<'_> {
    /// Its card's id, and from the second copy on its number, as in `ursa_2`.
    pub fn key(self, model: Model) -> String {
        let kin = self.state.carded & Models::owned_by(model.owner());
        match kin
            .such_that(|other| other <= model && self.state[other].card == self.state[model].card)
            .len()
        {
            ..=1 => self.card(model).id.clone(),
            copy => format!("{}_{copy}", self.card(model).id),
        }
    }

    pub fn name(self, model: Model) -> String {
        format!(
            "{}-{}",
            model.owner().map_or("hazard", |side| Side::NAMES[side.index()]),
            self.key(model)
        )
    }

    /// What stands for it on the board.
    pub fn label(self, model: Model) -> String {
        format!("{}{}", ["R", "B", "H"][model.index() / MAX_COHORT], model.index() % MAX_COHORT + 1)
    }

    /// By its name or its label, or by its key if no other model has that.
    pub fn model_named(self, word: &str) -> Result<Model, String> {
        let keyed = self.state.carded.such_that(|model| self.key(model) == word);
        let labelled =
            self.state.carded.iter().find(|&model| self.label(model).eq_ignore_ascii_case(word));
        let named =
            find(word, "model", self.state.carded.iter().map(|model| (self.name(model), model)));
        named.or_else(|why| labelled.or(keyed.first().filter(|_| keyed.len() == 1)).ok_or(why))
    }

    pub fn terrain_name(self, id: TerrainId) -> String {
        self.game
            .arena
            .terrain
            .get(usize::from(id.0))
            .map_or("pillar", |terrain| &terrain.id)
            .to_owned()
    }

    pub fn obstruction_name(self, obstruction: Obstruction) -> String {
        match obstruction {
            Obstruction::Model(model) => self.name(model),
            Obstruction::Terrain(id) => self.terrain_name(id),
            Obstruction::Rim => "rim".into(),
            Obstruction::Chain => "chain".into(),
            Obstruction::Ring | Obstruction::Duel => "ring".into(),
        }
    }

    pub fn hazard_named(self, word: &str) -> Result<Obstruction, String> {
        let all = self.terrain().map(|it| Obstruction::Terrain(it.0)).chain([Obstruction::Rim]);
        find(word, "terrain", all.map(|it| (self.obstruction_name(it), it)))
    }

    pub fn anchor_name(self, anchor: Anchor) -> String {
        match anchor {
            Anchor::Model(model) => self.name(model),
            Anchor::Terrain(id) => self.terrain_name(id),
        }
    }

    pub fn anchor_named(self, word: &str) -> Result<Anchor, String> {
        let all = self
            .terrain()
            .map(|it| Anchor::Terrain(it.0))
            .chain(self.state.carded.iter().map(Anchor::Model));
        find(word, "model or terrain", all.map(|it| (self.anchor_name(it), it)))
            .or_else(|why| self.model_named(word).map(Anchor::Model).or(Err(why)))
    }

    /// A model's own abilities go by their numbers, and those of its Ludus by their ids.
    pub fn slot_name(self, model: Model, slot: u8) -> String {
        match self.power_in(model, slot).filter(|_| usize::from(slot) >= MAX_OWN_ABILITIES) {
            Some(power) => self.game.power(power).id.clone(),
            None => (slot + 1).to_string(),
        }
    }

    pub fn slot_named(self, model: Model, word: &str) -> Result<u8, String> {
        find(
            word,
            "ability",
            self.powers(model).map(|(slot, _)| (self.slot_name(model, slot), slot)),
        )
    }
}
