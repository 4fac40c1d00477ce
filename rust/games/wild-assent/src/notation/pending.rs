//! The part of a position that only a save has: steps, abilities and attacks in progress.

use lanista_core::Steps;
use lanista_core::content::{Faults, Path, read, rename};
use lanista_core::grid::Cell;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tinyvec::ArrayVec;

use crate::ability::{Frame, PowerId, Reading};
use crate::content::CardId;
use crate::ledger::{Entry, Key};
use crate::pieces::Statuses;
use crate::rules::Attack;
use crate::state::{End, MAX_ATTACKS, MAX_FORESEEN, MAX_FRAMES, MAX_PICKS, Pick, State};
use crate::step::{Question, Step};
use crate::unit::{Side, Unit, Units};
use crate::{Look, WildAssent};

/// Under the keys `ability` and `card`, indices give way to ids. Gladiators go by their places.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pending {
    steps: Vec<Step>,
    frames: Vec<Frame>,
    attacks: Vec<Attack>,
    picks: [Vec<Pick>; 2],
    readings: [ArrayVec<[Reading; MAX_FORESEEN]>; 2],
    fell: Units,
    granted: Units,
    owed: Units,
    begun: u16,
    /// The last ability to begin.
    ability: Option<PowerId>,
    /// The entries that the Gladiators do not show.
    ledger: Vec<Entry>,
    marks: Vec<Mark>,
    end: Option<End>,
}

/// What a Gladiator does not show.
#[derive(Serialize, Deserialize)]
struct Mark {
    unit: Unit,
    /// Where it stands, or last stood.
    at: Cell,
    biting: Statuses,
    fresh: Statuses,
}

impl Look<'_> {
    pub fn write_pending(self) -> Value {
        let (game, state) = (self.game, self.state);
        let hidden = |entry: &&Entry| !matches!(entry.key, Key::Tokens(_) | Key::Modifier(..));
        let mark = |unit| Mark {
            unit,
            at: state[unit].at,
            biting: state[unit].biting,
            fresh: state[unit].fresh,
        };
        let mut value = json!(Pending {
            steps: state.steps.iter().copied().collect(),
            frames: state.frames.to_vec(),
            attacks: state.attacks.to_vec(),
            picks: state.sides.map(|bench| bench.picks.to_vec()),
            readings: state.readings,
            fell: state.fell,
            granted: state.granted,
            owed: state.owed,
            begun: state.begun,
            ability: state.last_ability,
            ledger: state.ledger.entries().iter().filter(hidden).copied().collect(),
            marks: state.carded.iter().map(mark).collect(),
            end: state.end,
        });
        let index = |value: &Value| value.as_u64().unwrap_or(0) as u16;
        rename(&mut value, "ability", &|it| Ok(json!(game.power(PowerId(index(it))).id)))
            .and_then(|()| {
                rename(&mut value, "card", &|it| Ok(json!(game.card(CardId(index(it))).id)))
            })
            .expect("every index has an id");
        value
    }
}

impl WildAssent {
    pub fn read_pending(
        &self,
        state: &mut State,
        pending: &Value,
        path: &Path,
    ) -> Result<(), Faults> {
        let (mut value, fault) = (pending.clone(), |why: String| Faults::one(path.clone(), why));
        rename(&mut value, "ability", &|id| {
            Ok(json!(self.power_named(id.as_str().unwrap_or_default()).map_err(fault)?))
        })?;
        rename(&mut value, "card", &|id| {
            Ok(json!(self.card_named(id.as_str().unwrap_or_default()).map_err(fault)?))
        })?;
        let pending: Pending = read(&value, path)?;
        let fits = pending
            .ledger
            .iter()
            .all(|entry| state.ledger.add(entry.unit, entry.key, entry.value.into()));
        let steps = Steps::from_order(&pending.steps).filter(|_| fits && pending.is_coherent());
        state.steps = steps.ok_or_else(|| fault("no match can reach these steps".to_owned()))?;
        (state.frames, state.attacks) =
            (pending.frames.into_iter().collect(), pending.attacks.into_iter().collect());
        for (side, picks) in Side::BOTH.into_iter().zip(pending.picks) {
            state[side].picks = picks.into_iter().collect();
        }
        for Mark { unit, at, biting, fresh } in pending.marks {
            (state[unit].biting, state[unit].fresh) = (biting, fresh);
            if !state.in_play.contains(unit) {
                state[unit].at = at;
            }
        }
        state.readings = pending.readings;
        (state.fell, state.granted, state.owed) = (pending.fell, pending.granted, pending.owed);
        (state.begun, state.last_ability, state.end) =
            (pending.begun, pending.ability, pending.end);
        let look = self.look(state);
        state.reach =
            look.question().map(|question| look.reach_on_offer(question)).unwrap_or_default();
        Ok(())
    }
}

impl Pending {
    fn is_coherent(&self) -> bool {
        let asks = self.steps.first().map_or(self.end.is_some(), |first| {
            matches!(first, Step::Ask(_)) && self.end.is_none()
        });
        let count =
            |wanted: &[Step]| self.steps.iter().filter(|step| wanted.contains(step)).count();
        let (frames, attacks) =
            (count(&[Step::Resolve, Step::Ask(Question::Confirm)]), count(&[Step::Attack]));
        let picks_fit = self.picks.iter().all(|picks| picks.len() <= MAX_PICKS);
        asks && picks_fit
            && (frames, attacks) == (self.frames.len(), self.attacks.len())
            && frames <= MAX_FRAMES
            && attacks <= MAX_ATTACKS
    }
}
