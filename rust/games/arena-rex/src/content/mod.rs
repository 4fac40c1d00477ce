//! Content: its schema, and compiling it into a game.

mod arena;
mod format;
mod library;
mod muster;
mod options;
mod schema;
mod track;
mod tree;

use lanista_core::Load;
use lanista_core::ability::{Entry, Gloss, SyntaxError, entries, glosses};
use lanista_core::content::{Faults, Path, Spec, read, schema_of};
use serde_json::{Value, json};

pub use arena::{Arena, Edge, Hazard, MAX_TERRAIN, MAX_ZONES};
pub use format::{Executioner, Format, Scenario, school_of};
pub use library::{
    Card, CardId, Kind, Library, Ludus, LudusId, MAX_OWN_ABILITIES, MAX_SLOTS, MAX_TACTICS, Stage,
    Tactic,
};
pub use options::{
    ClearReactions, FreePush, LethalStages, LivingRepeats, MoveCost, Options, WoundingFatigue,
};
pub use schema::ChainSpec;
pub use track::Icon;
pub use tree::{MAX_BOXES, Tree, TreeBox};

use crate::ArenaRex;
use crate::ability::Words;
use crate::observe::Sheets;

impl Load for ArenaRex {
    const ID: &'static str = "arena-rex";
    const RULES_REVISION: u32 = 2;

    fn compile(spec: &Spec) -> Result<Self, Faults> {
        let mut faults = Faults::default();
        let shelves = library::Shelves::read(spec, &mut faults);
        let arenas = arena::read(spec, &shelves, &mut faults);
        let cohorts = format::read_cohorts(spec, &shelves, &mut faults);
        let setup: Option<schema::Setup> =
            faults.keep(read(&Value::Object(spec.setup.clone()), &Path::new("setup")));
        let options =
            faults.keep(read(&Value::Object(spec.options.clone()), &Path::new("options")));
        let Some((setup, options)) = setup.zip(options) else { return Err(faults) };
        let arena =
            faults.keep(arenas.get(&setup.arena, &Path::new("setup").join("arena")).cloned());
        let format = faults.keep(Format::new(setup, &shelves, &cohorts));
        let Some((arena, format)) = arena.zip(format) else { return Err(faults) };
        let (sheets, library) = (Sheets::new(&shelves.library), shelves.library);
        let mut game = faults.or(Self { library, arena, format, options, sheets })?;
        game.finish_setup()?;
        Ok(game)
    }

    fn options(&self) -> Value {
        json!(self.options)
    }

    fn schema() -> Value {
        json!({
            "cards": {
                "model": schema_of::<schema::ModelCard>(),
                "stage": schema_of::<schema::StageCard>(),
                "ludus": schema_of::<schema::LudusCard>(),
                "passive": schema_of::<schema::PassiveCard>(),
                "tactic": schema_of::<schema::TacticCard>(),
                "cohort": schema_of::<schema::CohortCard>(),
                "arena": schema_of::<schema::ArenaCard>(),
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
