//! Content: its schema, the library that the cards compile to, and the battle that a setup makes of it.

mod armoury;
mod battle;
mod cards;
mod entry;
mod kit;
mod library;
mod link;
mod map;
mod muster;
mod options;
mod outfit;
mod schema;
mod spellbook;
mod texts;

use std::sync::Arc;

use lanista_core::Load;
use lanista_core::ability::{Entry, Gloss, SyntaxError, entries};
use lanista_core::content::{Faults, Path, Spec, read, schema_of};
use serde_json::{Value, json};

pub use battle::Terms;
pub use entry::{read_conditions, write_conditions};
pub use kit::{AiLine, AiPlan, AiTarget, Kit, Known, Lock, MAX_STYLES, Via};
pub use library::{Card, Library, MAX_AREA, MAX_PICKS, Spell, SpellId, Style, StyleId, Weapon};
pub use map::{Edge, Map};
pub use options::{BurstDice, Options};
pub use schema::{Objective, Setup, StyleWeapons};
pub use texts::unique;

use crate::RadiantTactics;
use crate::ability::Words;

impl Load for RadiantTactics {
    const ID: &'static str = "radiant-tactics";
    const RULES_REVISION: u32 = 2;

    fn compile(spec: &Spec) -> Result<Self, Faults> {
        let mut faults = Faults::default();
        let library = faults.keep(link::compile(spec));
        let setup = faults.keep(read(&Value::Object(spec.setup.clone()), &Path::new("setup")));
        let options =
            faults.keep(read(&Value::Object(spec.options.clone()), &Path::new("options")));
        match (library, setup, options) {
            (Some(library), Some(setup), Some(options)) => {
                battle::stage(Arc::new(library), &setup, options)
            }
            _ => Err(faults),
        }
    }

    fn restage(&self, setup: &Value) -> Option<Result<Self, Faults>> {
        let stage = |setup| battle::stage(self.library.clone(), &setup, self.options);
        Some(read(setup, &Path::new("setup")).and_then(stage))
    }

    fn options(&self) -> Value {
        json!(self.options)
    }

    fn schema() -> Value {
        json!({
            "cards": {
                "unit": schema_of::<schema::UnitCard>(),
                "weapon": schema_of::<schema::WeaponCard>(),
                "gear": schema_of::<schema::GearCard>(),
                "rune": schema_of::<schema::RuneCard>(),
                "spell": schema_of::<schema::SpellCard>(),
                "tree": schema_of::<schema::TreeCard>(),
                "mastery": schema_of::<schema::MasteryCard>(),
                "special": schema_of::<schema::SpecialCard>(),
                "condition": schema_of::<schema::ConditionCard>(),
                "style": schema_of::<schema::StyleCard>(),
                "numbers": schema_of::<schema::NumbersCard>(),
                "formation": schema_of::<schema::FormationCard>(),
                "map": schema_of::<schema::MapCard>(),
            },
            "setup": schema_of::<schema::Setup>(),
            "options": schema_of::<Options>(),
        })
    }

    fn vocabulary() -> Vec<Entry> {
        entries::<Words>()
    }

    fn glosses(form: &str, text: &str) -> Result<Vec<Gloss>, SyntaxError> {
        texts::glosses(form, text)
    }
}
