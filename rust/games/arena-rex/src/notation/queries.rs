//! Answers to questions about the arena. Anything may be measured at any time (`measure.any-time`).

use lanista_core::notation::Query;
use lanista_core::plane::{Point, Shape, inches};
use serde_json::{Value, json};

use crate::Look;
use crate::action::Action;
use crate::model::Model;
use crate::rules::{Errand, Obstruction};

impl<'a> Look<'a> {
    fn standing(self, name: &str) -> Result<Model, String> {
        let model = self.model_named(name)?;
        if self.state.in_play.contains(model) {
            Ok(model)
        } else {
            Err(format!("{} is not in the arena", self.name(model)))
        }
    }

    /// A point or a base.
    fn disc_named(self, name: &str) -> Result<Shape<'a>, String> {
        if name.contains(',') {
            name.parse().map(|point: Point| Shape::disc(point, 0))
        } else {
            self.standing(name).map(|model| self.base(model))
        }
    }

    /// From a point or a base to another, or to terrain or the rim.
    fn gap_between(self, from: &str, to: &str) -> Result<i32, String> {
        let from = self.disc_named(from)?;
        let gap = match self.hazard_named(to) {
            Ok(Obstruction::Terrain(id)) => {
                self.terrain().nth(id.0.into()).map_or(0, |it| it.2.gap(from.centre))
            }
            Ok(_) => self.game.arena.rim.gap(from.centre),
            Err(_) => self.disc_named(to)?.gap(from.centre),
        };
        Ok((gap - from.radius).max(0))
    }

    pub fn query(self, query: Query<'_>) -> Result<Value, String> {
        Ok(match query {
            Query::Reach(name) => {
                let (model, mut menu) = (self.standing(name)?, Vec::new());
                self.move_menu(model, Errand::Activation { owes: false }, &mut menu);
                let entry = |action: &Action| match action {
                    Action::Go(points, _) => {
                        (points[0].to_string(), json!([self.entry_name(action)]))
                    }
                    _ => (self.state[model].at.to_string(), json!(["stay"])),
                };
                menu.iter().map(entry).collect()
            }
            Query::Targets(name) => {
                self.targets(self.standing(name)?).iter().map(|model| self.name(model)).collect()
            }
            Query::Distance(from, to) if self.hazard_named(from).is_ok() => {
                json!(inches(self.gap_between(to, from)?))
            }
            Query::Distance(from, to) => json!(inches(self.gap_between(from, to)?)),
            Query::Sight(_) | Query::Blockers(..) => {
                return Err("Arena Rex has no line of sight (combat.range)".into());
            }
        })
    }
}
