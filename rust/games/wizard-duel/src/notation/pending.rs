//! The part of a position that only a save has: steps, abilities and dice in progress.

use lanista_core::Steps;
use lanista_core::content::{Faults, Path, read, rename};
use lanista_core::grid::Cell;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::ability::{Frame, PowerId, Slots};
use crate::model::Models;
use crate::state::{End, Harm, MAX_FRAMES, Roll, State};
use crate::step::{Question, Step};
use crate::{Look, WizardDuel};

/// Abilities stand under the key `ability`, where their indices give way to their ids.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pending {
    steps: Vec<Step>,
    frames: Vec<Frame>,
    rolls: [Roll; 2],
    harm: Harm,
    controlled: Models,
    used: [Slots; 3],
    begun: u8,
    /// Where each model stands, or last stood.
    spaces: [Cell; 8],
    end: Option<End>,
}

impl Look<'_> {
    pub fn write_pending(self) -> Value {
        let State { rolls, harm, controlled, used, begun, at: spaces, end, .. } = *self.state;
        let (steps, frames) =
            (self.state.steps.iter().copied().collect(), self.state.frames.to_vec());
        let pending = Pending { steps, frames, rolls, harm, controlled, used, begun, spaces, end };
        let mut value = serde_json::to_value(pending).expect("steps are plain data");
        let id = |index: &Value| {
            Ok(self.game.power(PowerId(index.as_u64().unwrap_or(0) as u16)).id.as_str().into())
        };
        rename(&mut value, "ability", &id).expect("every index has an id");
        value
    }
}

impl WizardDuel {
    pub fn read_pending(
        &self,
        state: &mut State,
        pending: &Value,
        path: &Path,
    ) -> Result<(), Faults> {
        let mut value = pending.clone();
        rename(&mut value, "ability", &|id| {
            Ok(self.power_named(id.as_str().unwrap_or_default(), path)?.0.into())
        })?;
        let pending: Pending = read(&value, path)?;
        let steps = Steps::from_order(&pending.steps).filter(|_| pending.is_coherent());
        state.steps =
            steps.ok_or_else(|| Faults::one(path.clone(), "no match can reach these steps"))?;
        state.frames = pending.frames.into_iter().collect();
        for model in (Models::ALL - state.in_play).iter() {
            state.at[model as usize] = pending.spaces[model as usize];
        }
        (state.rolls, state.harm, state.controlled) =
            (pending.rolls, pending.harm, pending.controlled);
        (state.used, state.begun, state.end) = (pending.used, pending.begun, pending.end);
        Ok(())
    }
}

impl Pending {
    fn is_coherent(&self) -> bool {
        let asks = match self.steps[..] {
            [] => self.end.is_some(),
            [Step::Ask(Question::Trigger(_)), next, ..] => matches!(next, Step::Triggers { .. }),
            [first, ..] => matches!(first, Step::Ask(_)) && self.end.is_none(),
        };
        asks && self.frames.len() <= MAX_FRAMES
    }
}
