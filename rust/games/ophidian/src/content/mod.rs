//! Content: its schema, and compiling it into a game.

mod decks;
mod library;
mod muster;
mod options;
mod schema;

use lanista_core::Load;
use lanista_core::ability::{Entry, Gloss, SyntaxError, entries, glosses};
use lanista_core::content::{Faults, Path, Spec, read, schema_of};
use serde_json::{Value, json};

pub use decks::{Deck, MAX_REINFORCEMENTS, MAX_TEAM, counted_line};
pub use library::{
    Card, CardId, Discipline, Face, Kind, Library, MAX_ABILITIES, MAX_SLOTS, Number, Sign,
};
pub use options::{
    CoverDamage, Options, PatronScore, PyreWounds, RageOnDeath, Reach, ReinforcementPace,
};

use crate::Ophidian;
use crate::ability::Words;
use crate::observe::Sheets;
use crate::thing::MAX_SEATS;

impl Load for Ophidian {
    const ID: &'static str = "ophidian";
    const RULES_REVISION: u32 = 2;

    fn compile(spec: &Spec) -> Result<Self, Faults> {
        let (mut faults, path) = (Faults::default(), Path::new("setup"));
        let library = Library::read(spec, &mut faults);
        let all = decks::read(spec, &library, &mut faults);
        let setup: Option<schema::Setup> =
            faults.keep(read(&Value::Object(spec.setup.clone()), &path));
        let options =
            faults.keep(read(&Value::Object(spec.options.clone()), &Path::new("options")));
        let Some((setup, options)) = setup.zip(options) else { return Err(faults) };
        if !(2..=MAX_SEATS).contains(&setup.decks.len()) {
            faults.add(path.join("decks"), "name a deck for each of 2 to 4 players");
        }
        let decks =
            setup.decks.iter().enumerate().filter_map(|(at, id)| {
                faults.keep(all.get(id, &path.join("decks").join(at))).cloned()
            });
        let decks = decks.collect();
        faults.or(Self { sheets: Sheets::new(&library), library, decks, options })
    }

    fn options(&self) -> Value {
        json!(self.options)
    }

    fn schema() -> Value {
        json!({
            "cards": {
                "gladiator": schema_of::<schema::GladiatorCard>(),
                "face": schema_of::<schema::FaceCard>(),
                "strategy": schema_of::<schema::StrategyCard>(),
                "deck": schema_of::<schema::DeckCard>(),
            },
            "setup": schema_of::<schema::Setup>(),
            "options": schema_of::<Options>(),
        })
    }

    fn vocabulary() -> Vec<Entry> {
        entries::<Words>()
    }

    fn glosses(form: &str, text: &str) -> Result<Vec<Gloss>, SyntaxError> {
        glosses::<Words>(form, text)
    }
}
