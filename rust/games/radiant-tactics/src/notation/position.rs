//! Positions: a state by names, as a save holds it or as a player types it from a real table.

use lanista_core::Illegal;
use lanista_core::content::{Faults, Path, Whole, read, refuse};
use lanista_core::grid::Cells;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::figure::Presence;
use crate::state::State;
use crate::step::Step;
use crate::terms::Class;
use crate::unit::{Side, Unit, Units};
use crate::{Look, RadiantTactics};

/// All but the units, which stand beside these keys under their own names.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Position {
    turn: Option<Whole<0, { crate::rules::LAST_TURN as i32 }>>,
    phase: Option<Class>,
    chooser: Option<Side>,
    first: Option<Side>,
    step: Option<Side>,
    active: Option<Unit>,
    points: [Whole<0, 200>; 2],
    pending: Option<Value>,
}

impl Look<'_> {
    pub fn write_position(self) -> Value {
        let state = self.state;
        let mut position = json!(Position {
            turn: Some(Whole(state.turn.into())),
            phase: Some(state.phase),
            chooser: Some(state.chooser),
            first: Some(state.first),
            step: Some(state.step),
            active: state.activation.map(|now| now.unit),
            points: state.points.map(|points| Whole(points.into())),
            pending: Some(self.write_pending()),
        });
        for unit in (Units::ALL - state.units_that_are(Presence::Absent)).iter() {
            position[unit.to_string()] = self.write_figure(unit);
        }
        position
    }
}

impl RadiantTactics {
    pub(super) fn read_state(&self, value: &Value) -> Result<State, Faults> {
        let path = Path::new("position");
        let fields: Map<String, Value> = read(value, &path)?;
        let is_unit = |key: &str| key.parse::<Unit>().is_ok_and(|unit| unit.to_string() == key);
        let (units, rest): (Map<_, _>, Map<_, _>) =
            fields.into_iter().partition(|(key, _)| is_unit(key));
        let position: Position = read(&rest.into(), &path)?;
        let (mut state, is_save) = (self.deployed, position.pending.is_some());
        state.turn = position.turn.map_or(1, |turn| turn.0 as u8);
        state.chooser = position.chooser.unwrap_or(state.chooser);
        state.first = position.first.or(self.terms.first).unwrap_or_default();
        state.step = position.step.or(position.active.map(Unit::side)).unwrap_or(state.first);
        state.phase = position
            .phase
            .or(position.active.map(|unit| self.look(&state).kit(unit).class))
            .unwrap_or_default();
        state.points = position.points.map(|points| points.0 as u8);
        for unit in state.standing.iter().filter(|_| !is_save) {
            let turn_of = |side: Side| side != state.first;
            let is_past = (self.look(&state).class(unit), turn_of(unit.side()))
                < (state.phase, turn_of(state.step));
            state[unit].activated = is_past && position.active != Some(unit);
            // The setup's control effects hold until the next phase, however late the position is.
            for condition in (state[unit].conditions & self.library.timed).iter() {
                state[unit].ends[condition] = state[unit].ends[condition].max(state.clock());
            }
        }
        for unit in Units::ALL.iter() {
            if let Some(given) = units.get(&unit.to_string()) {
                self.read_figure(&mut state, unit, given, is_save, &path.join(unit))?;
            }
        }
        for unit in Units::ALL.iter() {
            state.set_status(unit, state[unit].status);
            state.hide_until(unit, state[unit].hidden_until);
        }
        match &position.pending {
            Some(pending) => self.read_pending(&mut state, pending, &path.join("pending"))?,
            None => self.take_up(&mut state, position.active, &path)?,
        }
        let look = self.look(&state);
        let at = |path: Path| move |broken: Illegal| Faults::one(path, broken.to_string());
        look.sound_field().map_err(at(path.clone()))?;
        for unit in Units::ALL.iter() {
            look.sound_unit(unit).map_err(at(path.join(unit)))?;
        }
        if is_save {
            look.sound_progress().map_err(at(path.join("pending")))?;
        }
        Ok(state)
    }

    /// Makes a typed position ready to play on from the start of its step.
    fn take_up(&self, state: &mut State, active: Option<Unit>, path: &Path) -> Result<(), Faults> {
        if state.turn == 0 {
            return refuse(
                path,
                "turn",
                "the first turn is 1; leave the position out to start before it",
            );
        }
        for unit in Units::ALL
            .iter()
            .filter(|&unit| state[unit].status != Presence::Absent)
            .collect::<Vec<_>>()
        {
            self.settle_injuries(state, unit);
            let cap = self.look(state).focus_cap(unit).max(self.deployed[unit].focus);
            if state[unit].focus > cap {
                return refuse(&path.join(unit), "focus", format!("its focus cap is {cap}"));
            }
            if state.stands(unit) && state.units_on(Cells::only(state.at(unit))).len() > 1 {
                return refuse(
                    &path.join(unit),
                    "at",
                    format!("two units stand on {}", state.at(unit)),
                );
            }
        }
        for unit in Units::ALL.iter() {
            for other in state[unit].links {
                if !state.stands(unit)
                    || !state.stands(other)
                    || !self.look(state).is_in_reach(unit, other)
                {
                    return refuse(
                        &path.join(unit),
                        "links",
                        format!("{other} is not within reach of it on the map"),
                    );
                }
                if !state[other].links.contains(&unit) {
                    state[other].links.push(unit);
                }
            }
        }
        state.steps.then([Step::EndPhase]);
        if state.step == state.first {
            state.steps.then([Step::BeginSide(state.first.other())]);
        }
        state.steps.then([Step::CheckWipe, Step::Activations]);
        if let Some(unit) = active {
            if !state.stands(unit) {
                return refuse(path, "active", format!("{unit} is not on the map"));
            }
            if unit.side() != state.step {
                return refuse(
                    path,
                    "active",
                    format!("{unit} cannot activate in {}'s step", state.step),
                );
            }
            state.steps.then([Step::Activate(unit)]);
        }
        Ok(())
    }
}
