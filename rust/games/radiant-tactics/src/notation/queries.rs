//! Answers to questions about the board.

use lanista_core::grid::{Cell, Corners, blockers};
use lanista_core::notation::Query;
use serde_json::{Value, json};

use crate::Look;
use crate::unit::Unit;

impl Look<'_> {
    fn standing_named(self, name: &str) -> Result<Unit, String> {
        let unit = self.unit_named(&name.to_lowercase())?;
        if self.state.stands(unit) { Ok(unit) } else { Err(format!("{unit} is not on the map")) }
    }

    fn tile_named(self, name: &str) -> Result<Cell, String> {
        name.parse().or_else(|_| self.standing_named(name).map(|unit| self.state.at(unit)))
    }

    pub fn query(self, query: Query<'_>) -> Result<Value, String> {
        let (state, map) = (self.state, &self.game.map);
        Ok(match query {
            Query::Reach(name) => {
                let unit = self.standing_named(name)?;
                let movement = if state.activation_of(unit).is_some() {
                    self.movement_left(unit)
                } else {
                    self.move_value(unit)
                };
                let tiles =
                    self.reach(unit, movement).into_iter().filter(|&tile| tile != state.at(unit));
                tiles.map(|tile| (tile.to_string(), json!([]))).collect()
            }
            Query::Sight(name) => {
                let unit = self.standing_named(name)?;
                let from = state.at(unit);
                let is_seen = |&to: &Cell| {
                    to != from
                        && self.check_range(unit, from, to).is_ok()
                        && self.sees_past_walls(from, to)
                };
                map.board.into_iter().filter(is_seen).map(String::from).collect()
            }
            Query::Targets(name) => {
                let unit = self.standing_named(name)?;
                state
                    .foes(unit)
                    .iter()
                    .filter(|&foe| !self.weapons_against(unit, foe).is_empty())
                    .map(String::from)
                    .collect()
            }
            Query::Distance(from, to) => {
                self.tile_named(from)?.steps_to(self.tile_named(to)?).into()
            }
            Query::Blockers(from, to) => {
                let walls = blockers(
                    self.tile_named(from)?,
                    self.tile_named(to)?,
                    map.walls,
                    Corners::Both,
                );
                walls.into_iter().map(|tile| (tile.to_string(), "wall")).collect()
            }
        })
    }
}
