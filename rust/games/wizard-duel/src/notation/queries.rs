//! Answers to questions about the board.

use lanista_core::grid::{Cell, blockers};
use lanista_core::notation::Query;
use serde_json::{Value, json};

use crate::Look;
use crate::model::{Model, Target};

impl Look<'_> {
    fn standing(self, name: &str) -> Result<Model, String> {
        let model = self.model_named(name)?;
        if self.state.in_play.contains(model) {
            Ok(model)
        } else {
            Err(format!("{model} is not in the arena"))
        }
    }

    fn space_named(self, name: &str) -> Result<Cell, String> {
        name.parse().or_else(|_| self.standing(name).map(|model| self.state.at(model)))
    }

    pub fn query(self, query: Query<'_>) -> Result<Value, String> {
        Ok(match query {
            Query::Reach(name) => {
                let spaces = self.move_spaces(self.standing(name)?).into_iter();
                spaces.map(|cell| (cell.to_string(), json!([]))).collect()
            }
            Query::Sight(name) => {
                let model = self.standing(name)?;
                let from = self.state.at(model);
                let spaces = self
                    .game
                    .board
                    .into_iter()
                    .filter(|&to| to != from && self.sees(model, from, to));
                spaces.map(String::from).collect()
            }
            Query::Targets(name) => {
                let mut names = Vec::new();
                self.each_target(self.standing(name)?, |target| match target {
                    Target::Model(model) => names.push(model.to_string()),
                    Target::Space(cell) => names.push(cell.to_string()),
                    Target::Nothing => {}
                });
                names.into()
            }
            Query::Distance(from, to) => {
                self.space_named(from)?.steps_to(self.space_named(to)?).into()
            }
            Query::Blockers(from, to) => {
                let (from, to) = (self.space_named(from)?, self.space_named(to)?);
                let spaces = blockers(from, to, self.state.terrain, self.corners()).into_iter();
                spaces.map(|cell| (cell.to_string(), "terrain")).collect()
            }
        })
    }
}
