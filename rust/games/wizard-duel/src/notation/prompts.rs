//! The question that a player is asked.

use crate::Look;
use crate::model::Model;
use crate::state::End;
use crate::step::{Activation, Question};

impl Look<'_> {
    pub fn ending(self, end: End) -> String {
        match end {
            End::WonBy(side) => format!("{side} wins."),
            End::BothFell => "Both Wizards are down: a draw.".to_owned(),
            End::TurnCap => format!("Capped: nobody has won in {} game turns.", self.state.turn),
            End::Loop { ability } => {
                format!(
                    "Capped: abilities keep setting each other off, among them {}'s.",
                    self.game.power(ability).name
                )
            }
        }
    }

    fn activation_prompt(self, now: Activation) -> String {
        let power = self.game.power(self.action_of(now.model));
        let action = format!("use {} ({})", power.name, power.text);
        let leaving = !now.granted && self.is_beside_enemy(now.model);
        let walk = if leaving { "move (leaving an enemy costs Damage)" } else { "move" };
        let left: Vec<&str> = [(now.moved, walk), (now.acted, &action)]
            .into_iter()
            .filter(|(done, _)| !done)
            .map(|(_, what)| what)
            .collect();
        format!("{} may {}.", now.model, left.join(" and "))
    }

    pub fn prompt(self) -> String {
        let state = self.state;
        let Some(question) = self.question() else {
            return state.end.map(|end| self.ending(end)).unwrap_or_default();
        };
        let power = || self.game.power(state.frame().ability);
        let name = |model: Option<Model>| {
            model.map_or("the new Minion".to_owned(), |model| model.to_string())
        };
        match question {
            Question::Discipline(_) => "Pick a Discipline.".to_owned(),
            Question::Terrain { left } => {
                format!("Place a piece of terrain ({left} left), or finish.")
            }
            Question::Edge => "Pick your starting edge.".to_owned(),
            Question::Deploy(model) => format!("Place {model} on your edge."),
            Question::Crowd => {
                "Pay Favor for a crowd roll? Each after the first adds 1 to the die.".to_owned()
            }
            Question::Spell { rows } => {
                let offered = (0..8)
                    .filter(|row| rows >> row & 1 == 1)
                    .map(|row| self.game.power(self.spell_in_row(row)));
                offered.fold("Pick this turn's spell.".to_owned(), |text, spell| {
                    format!("{text}\n{}: {}", spell.name, spell.text)
                })
            }
            Question::NextModel => "Activate a model, or end the turn.".to_owned(),
            Question::Activation(now) => self.activation_prompt(now),
            Question::Trigger(slots) => {
                slots.iter().fold("Use an ability?".to_owned(), |text, slot| {
                    let ability = self.ability_in(slot).map_or("", |id| &self.game.power(id).text);
                    format!("{text}\n{} {}: {ability}", slot.model, slot.index + 1)
                })
            }
            Question::May { .. } => {
                format!("{}: accept the optional part? ({})", power().name, power().text)
            }
            Question::Choose(_) => format!("{}: choose a model. ({})", power().name, power().text),
            Question::Shift { models, distance, .. } => {
                format!(
                    "{}: move {} up to {distance}, or skip.",
                    power().name,
                    name(models.first())
                )
            }
            Question::Push(push) => {
                format!("{}: which way is {} pushed?", power().name, name(self.next_pushed(push)))
            }
            Question::Place { model, .. } => format!("{}: place {}.", power().name, name(model)),
            Question::Reroll => {
                format!(
                    "Re-roll which die of {:?}? They are numbered from 1.",
                    &self.roll_in_question().dice[..]
                )
            }
        }
    }
}
