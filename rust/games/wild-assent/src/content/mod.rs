//! Content: its schema, and compiling it into a game.

mod format;
mod library;
mod muster;
mod options;
mod schema;
mod troupes;

use lanista_core::Load;
use lanista_core::ability::{Condition, Entry, Gloss, SyntaxError, entries, glosses};
use lanista_core::content::{Faults, Path, Spec, read, schema_of};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use format::{Format, MAX_POOL};
pub use options::{BackArc, BladesDamage, FirstStep, Grazes, MomentumRolls, Options, StunnedBleed};
pub use schema::{Movement, Range, Victory};
pub use troupes::{check_loadout, check_summons};

use crate::WildAssent;
use crate::ability::{PowerId, Words};
use crate::judge::Odds;
use crate::observe::Sheets;
use crate::rules::Cones;

/// The most abilities on a Gladiator's own card, those of its named Skills included.
pub const MAX_OWN_ABILITIES: usize = 8;
/// The most on one Skill card or item.
pub const MAX_EXTRA_ABILITIES: usize = 3;
/// Those of its own card, two Skill cards and two items.
pub const MAX_SLOTS: usize = MAX_OWN_ABILITIES + 4 * MAX_EXTRA_ABILITIES;
/// `momentum.count`
pub const MOMENTUM_DICE: i32 = 5;

/// An index of the game's cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CardId(pub u16);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    Assent,
    Large,
    Medium,
    Summon,
    #[default]
    Skill,
    Equipment,
    Whim,
    Edict,
    Demand,
}

/// The numbers of an attack.
#[derive(Clone, Copy, Debug)]
pub struct Weapon {
    pub range: Range,
    pub damage: i32,
    pub dice: i32,
    pub magical: bool,
}

/// A card of any kind. What its kind lacks is left empty.
#[derive(Clone, Debug, Default)]
pub struct Card {
    pub id: String,
    pub name: String,
    pub kind: Kind,
    pub speed: i32,
    pub movement: Movement,
    pub health: u8,
    /// The default attack, or an item's own.
    pub weapon: Option<Weapon>,
    /// Whether a Summon has its summoner's damage type.
    pub inherits_type: bool,
    /// PDEF and MDEF.
    pub defense: [i32; 2],
    pub momentum: i32,
    /// The most Summons of this card for one summoner.
    pub limit: u8,
    /// An Assent's Equipment slots; `None` takes any type.
    pub slots: Vec<Option<String>>,
    /// An item's type.
    pub sort: String,
    /// The named Skills on a Gladiator's own card.
    pub skills: Vec<CardId>,
    /// The five that an Assent chooses from.
    pub skill_cards: Vec<CardId>,
    /// Its abilities, those of `skills` first. A Demand has its Success and its Failure.
    pub powers: Vec<PowerId>,
    pub hooks: u64,
    pub has_aura: bool,
    pub condition: Option<Condition<Words>>,
    pub condition_text: String,
}

impl Load for WildAssent {
    const ID: &'static str = "wild-assent";
    const RULES_REVISION: u32 = 2;

    fn compile(spec: &Spec) -> Result<Self, Faults> {
        let mut faults = Faults::default();
        let library = library::Library::read(spec, &mut faults);
        let setup = faults.keep(read(&Value::Object(spec.setup.clone()), &Path::new("setup")));
        let options =
            faults.keep(read(&Value::Object(spec.options.clone()), &Path::new("options")));
        let format = Format::new(spec, &library, setup.as_ref(), &mut faults);
        let Some((format, options)) = format.zip(options) else { return Err(faults) };
        let (cards, powers, tokens) = library.into_parts();
        faults.or(Self {
            sheets: Sheets::new(&cards, &powers),
            cards,
            powers,
            tokens,
            cones: Cones::new(),
            odds: Odds::new(&format.attack_die),
            format,
            options,
        })
    }

    fn options(&self) -> Value {
        json!(self.options)
    }

    fn schema() -> Value {
        json!({
            "cards": {
                "assent": schema_of::<schema::Assent>(),
                "creature": schema_of::<schema::Creature>(),
                "summon": schema_of::<schema::Summon>(),
                "skill": schema_of::<schema::Skill>(),
                "equipment": schema_of::<schema::Equipment>(),
                "whim": schema_of::<schema::Decree>(),
                "edict": schema_of::<schema::Decree>(),
                "demand": schema_of::<schema::Demand>(),
                "troupe": schema_of::<schema::TroupeCard>(),
                "layout": schema_of::<schema::LayoutCard>(),
                "arena": schema_of::<schema::Arena>(),
                "attack-die": schema_of::<schema::AttackDie>(),
                "momentum-die": schema_of::<schema::MomentumDie>(),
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
