//! Answers to questions about the board.

use lanista_core::grid::{Cell, Direction};
use lanista_core::notation::Query;
use serde_json::Value;

use crate::Look;
use crate::pieces::Status;
use crate::state::State;
use crate::unit::Unit;

impl Look<'_> {
    fn standing(self, name: &str) -> Result<Unit, String> {
        let unit = self.unit_named(name)?;
        if self.state.in_play.contains(unit) {
            Ok(unit)
        } else {
            Err(format!("{} is not on the board", self.name(unit)))
        }
    }

    fn field_named(self, name: &str) -> Result<Cell, String> {
        match name.parse() {
            Ok(cell) if self.game.format.board.contains(cell) => Ok(cell),
            Ok(cell) => Err(format!("{cell} is off the board")),
            Err(_) => self.standing(name).map(|unit| self.state[unit].at),
        }
    }

    /// With what waits for its next activation in force, unless it is in an activation now.
    fn reach_of(self, unit: Unit) -> Value {
        let mut state: State = *self.state;
        if !self.activating().any(|active| active == unit) {
            state.open_activation(unit);
        }
        let (look, body) = (self.game.look(&state), state[unit]);
        let held = look.bites(unit, Status::Stun) || look.bites(unit, Status::Immobilize);
        let own_way = |cell: Cell| (cell.to_string(), Value::from([body.facing.name()]));
        if held || look.is_in_pit(unit) {
            let climbs = look.climb_fields(unit).into_iter().filter(|_| !held);
            let fields: Vec<Cell> = climbs.collect();
            return if fields.is_empty() { vec![body.at] } else { fields }
                .into_iter()
                .map(own_way)
                .collect();
        }
        let reach = look.reach(unit, look.speed(unit));
        let ways = |cell| {
            Direction::ALL.into_iter().filter(move |&way| reach.ways(cell) >> way as u8 & 1 == 1)
        };
        reach
            .fields()
            .into_iter()
            .map(|cell| (cell.to_string(), ways(cell).map(Direction::name).collect::<Value>()))
            .collect()
    }

    pub fn query(self, query: Query<'_>) -> Result<Value, String> {
        Ok(match query {
            Query::Reach(name) => self.reach_of(self.standing(name)?),
            Query::Sight(name) => {
                let unit = self.standing(name)?;
                self.game
                    .format
                    .board
                    .into_iter()
                    .filter(|&to| self.sees(unit, to))
                    .map(String::from)
                    .collect()
            }
            Query::Targets(name) => {
                self.targets(self.standing(name)?, 0).iter().map(|unit| self.name(unit)).collect()
            }
            Query::Distance(from, to) => {
                self.field_named(from)?.distance_to(self.field_named(to)?).into()
            }
            Query::Blockers(from, to) => {
                let what = |cell| match self.state.unit_at(cell) {
                    Some(unit) => self.name(unit),
                    None => self
                        .state
                        .obstacle_at(cell)
                        .map(|kind| kind.to_string())
                        .unwrap_or_default(),
                };
                let fields = self.blockers(self.field_named(from)?, self.field_named(to)?);
                fields.into_iter().map(|cell| (cell.to_string(), what(cell))).collect()
            }
        })
    }
}
