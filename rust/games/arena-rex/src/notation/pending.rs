//! The part of a position that only a save has: steps, abilities and attacks in progress.

use lanista_core::content::{Faults, Path, read, rename};
use lanista_core::hint::find;
use lanista_core::plane::Point;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::ability::PowerId;
use crate::model::Model;
use crate::state::{State, Work};
use crate::{ArenaRex, Look};

/// Under the key `ability`, indices give way to ids. Models go by their places.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pending {
    work: Work,
    /// For each model, where it stands or last stood, and which abilities it has used up.
    models: Vec<(Model, Point, [u16; 4])>,
}

impl Look<'_> {
    pub fn write_pending(self) -> Value {
        let models = self
            .state
            .carded
            .iter()
            .map(|model| (model, self.state[model].at, self.state[model].used))
            .collect();
        let mut value = json!(Pending { work: self.state.work, models });
        let id =
            |index: &Value| json!(self.game.power(PowerId(index.as_u64().unwrap_or(0) as u16)).id);
        rename(&mut value, "ability", &|index| Ok(id(index))).expect("every index has an id");
        value
    }
}

impl ArenaRex {
    pub fn read_pending(
        &self,
        state: &mut State,
        pending: &Value,
        path: &Path,
    ) -> Result<(), Faults> {
        let (mut value, fault) = (pending.clone(), |why: String| Faults::one(path.clone(), why));
        rename(&mut value, "ability", &|id| {
            let powers = self
                .library
                .powers
                .iter()
                .zip(0_u16..)
                .map(|(power, index)| (power.id.clone(), index));
            Ok(json!(find(id.as_str().unwrap_or_default(), "ability", powers).map_err(fault)?))
        })?;
        let Pending { work, models } = read(&value, path)?;
        for (model, at, used) in models {
            (state[model].at, state[model].used) = (at, used);
        }
        state.work = work;
        let is_coherent = state.question().is_some() == work.end.is_none();
        if is_coherent { Ok(()) } else { Err(fault("no match can reach these steps".to_owned())) }
    }
}
