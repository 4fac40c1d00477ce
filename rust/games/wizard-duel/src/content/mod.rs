//! Content: its schema, and compiling it into a game.

mod cards;
mod link;
mod muster;
mod options;
mod pool;

use lanista_core::Load;
use lanista_core::ability::{Entry, Gloss, SyntaxError, entries, glosses};
use lanista_core::content::{Faults, Spec, schema_of};
use serde_json::{Value, json};

pub use options::{CornerSight, Duplicates, FavorFor, NewMinion, Options};

use crate::WizardDuel;
use crate::ability::{Moment, PowerId, Slots, Stat, Words};
use crate::model::Models;

/// The most Disciplines on offer in one match.
pub const MAX_DISCIPLINES: usize = 32;
/// The most rows on a crowd card.
pub const MAX_CROWD_ROWS: usize = 12;
/// The Damage for leaving an enemy (`move.leaving`).
const LEAVING_DAMAGE: i32 = 2;
/// `spell.roll`
const SELECTION_DICE: i32 = 2;

pub struct Discipline {
    pub id: String,
    pub name: String,
    /// The Wizard's, then the Minion's.
    pub profiles: [Profile; 2],
    pub spell: PowerId,
    pub minion_action: PowerId,
    /// For each row of the spell card and the fallback, the bit of the first row with its spell.
    pub row_offers: [u8; 7],
    /// For each moment, the abilities that can answer it, in Red's slots.
    pub listeners: [Slots; Moment::COUNT],
    pub standing: Vec<Standing>,
    /// A bit for each stat in `standing`.
    pub standing_stats: u32,
}

pub struct Profile {
    pub name: String,
    /// Move, Skill and Defence.
    pub stats: [i32; 3],
    pub health: u8,
    pub abilities: Vec<PowerId>,
}

impl Profile {
    #[inline]
    pub fn base(&self, stat: Stat) -> i32 {
        match stat {
            Stat::Move | Stat::Skill | Stat::Defence => self.stats[stat as usize],
            Stat::Leaving => LEAVING_DAMAGE,
            Stat::SelectionDice => SELECTION_DICE,
            _ => 0,
        }
    }
}

/// One clause of a standing ability.
pub struct Standing {
    pub stat: Stat,
    pub power: PowerId,
    pub clause: usize,
    /// The Wizards, or the Minions.
    pub holders: Models,
}

/// A clause that gives a status.
#[derive(Clone, Copy)]
pub struct StatusOrigin {
    pub power: PowerId,
    pub clause: usize,
    pub stat: Stat,
}

/// What the setup says of one seat.
pub struct Seating {
    pub discipline: Option<u8>,
    pub name: Option<String>,
    pub backstory: Option<String>,
}

impl Load for WizardDuel {
    const ID: &'static str = "wizard-duel";
    const RULES_REVISION: u32 = 2;

    fn compile(spec: &Spec) -> Result<Self, Faults> {
        link::compile(spec)
    }

    fn options(&self) -> Value {
        json!(self.options)
    }

    fn schema() -> Value {
        json!({
            "cards": {
                "discipline": schema_of::<cards::DisciplineCard>(),
                "minion": schema_of::<cards::MinionCard>(),
                "spell": schema_of::<cards::SpellCard>(),
                "spell-card": schema_of::<cards::SpellTable>(),
                "crowd-result": schema_of::<cards::CrowdResult>(),
                "crowd-card": schema_of::<cards::CrowdTable>(),
                "arena": schema_of::<cards::Arena>(),
            },
            "setup": schema_of::<cards::Setup>(),
            "options": schema_of::<Options>(),
        })
    }

    fn vocabulary() -> Vec<Entry> {
        entries::<Words>()
    }

    fn glosses(form: &str, text: &str) -> Result<Vec<Gloss>, SyntaxError> {
        match text.trim().to_lowercase().as_str() {
            "none" | "empty space" if form == "group" => Ok(Vec::new()),
            _ => glosses::<Words>(form, text),
        }
    }
}
