//! The part of a position that only a save has: steps, sequences, statuses and works in progress.

use lanista_core::Steps;
use lanista_core::content::{Faults, Path, read, rename};
use lanista_core::hint::find;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tinyvec::ArrayVec;

use crate::ability::{PowerId, Status};
use crate::content::{SpellId, StyleId};
use crate::figure::Presence;
use crate::sequence::Sequence;
use crate::state::{Activation, End, MAX_SEQUENCES, MAX_STATUSES, MAX_WORKS, State};
use crate::step::Step;
use crate::unit::{Unit, Units};
use crate::work::Work;
use crate::{Look, RadiantTactics};

/// Under the keys `ability`, `spell` and `style`, indices give way to ids.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pending {
    activation: Option<Activation>,
    steps: Vec<Step>,
    sequences: ArrayVec<[Sequence; MAX_SEQUENCES]>,
    statuses: ArrayVec<[Status; MAX_STATUSES]>,
    works: ArrayVec<[Work; MAX_WORKS]>,
    chained: [u8; Unit::COUNT],
    churn: u16,
    /// The last to be set off.
    ability: Option<PowerId>,
    end: Option<End>,
}

impl Look<'_> {
    pub fn write_pending(self) -> Value {
        let (
            library,
            &State { activation, sequences, statuses, works, chained, churn, latest, end, .. },
        ) = (self.library(), self.state);
        let steps = self.state.steps.iter().copied().collect();
        let pending = Pending {
            activation,
            steps,
            sequences,
            statuses,
            works,
            chained,
            churn,
            ability: latest,
            end,
        };
        let mut value = serde_json::to_value(pending).expect("steps are plain data");
        let names: [(&str, &dyn Fn(u16) -> String); 3] = [
            ("ability", &|at| library[PowerId(at)].id.clone()),
            ("spell", &|at| library[library[SpellId(at)].card].id.clone()),
            ("style", &|at| library[StyleId(at)].id.clone()),
        ];
        for (key, name) in names {
            let id = |index: &Value| Ok(name(index.as_u64().unwrap_or(0) as u16).into());
            rename(&mut value, key, &id).expect("every index has an id");
        }
        value
    }
}

impl RadiantTactics {
    pub(super) fn read_pending(
        &self,
        state: &mut State,
        pending: &Value,
        path: &Path,
    ) -> Result<(), Faults> {
        let (library, mut value) = (&self.library, pending.clone());
        let text = |id: &Value| id.as_str().unwrap_or_default().to_owned();
        rename(&mut value, "ability", &|id| {
            let id = text(id);
            match library.powers.iter().position(|power| power.id == id) {
                Some(at) => Ok(at.into()),
                None => find(
                    &id,
                    "ability",
                    library.powers.iter().map(|it| (it.id.clone(), Value::Null)),
                )
                .map_err(|why| Faults::one(path.clone(), why)),
            }
        })?;
        rename(&mut value, "spell", &|id| Ok(library.find_spell(&text(id), path)?.0.into()))?;
        rename(&mut value, "style", &|id| Ok(library.find_style(&text(id), path)?.0.into()))?;
        let Pending { activation, steps, sequences, statuses, works, chained, churn, ability, end } =
            read(&value, path)?;
        let steps = Steps::from_order(&steps)
            .ok_or_else(|| Faults::one(path.clone(), "no battle can reach these steps"))?;
        *state = State {
            activation,
            steps,
            sequences,
            statuses,
            works,
            chained,
            churn,
            latest: ability,
            end,
            ..*state
        };
        (state.touched, state.heard) = self.look(state).reach_of_statuses();
        for unit in (Units::ALL - state.units_that_are(Presence::Absent)).iter() {
            self.refit(state, unit);
        }
        Ok(())
    }
}
