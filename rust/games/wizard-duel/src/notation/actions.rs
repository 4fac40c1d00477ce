//! Actions as text, both ways.

use lanista_core::hint::advice;
use lanista_core::notation::no_action;

use crate::Look;
use crate::ability::{Aim, MAX_ABILITIES, PowerId, Role, Slot};
use crate::action::Action;
use crate::model::{Model, Target};
use crate::step::Question;

const EXAMPLES: [&str; 19] = [
    "discipline NAME",
    "terrain c3",
    "edge north",
    "place d1",
    "pay 1",
    "spell NAME",
    "activate red-wizard",
    "move d4",
    "target blue-wizard",
    "act",
    "recover",
    "finish",
    "end turn",
    "use red-wizard 1",
    "accept",
    "skip",
    "choose blue-minion-1",
    "push north",
    "reroll 1",
];

/// A number too large to hold is still too large to be legal.
fn number(word: &str) -> Result<u8, String> {
    let digits = word.bytes().all(|byte| byte.is_ascii_digit());
    digits
        .then(|| word.parse().unwrap_or(u8::MAX))
        .ok_or_else(|| format!("`{word}` is not a whole number"))
}

impl Look<'_> {
    pub fn action_text(self, action: Action) -> String {
        match action {
            Action::Discipline(index) => {
                format!("discipline {}", self.game.disciplines[usize::from(index)].id)
            }
            Action::Terrain(cell) => format!("terrain {cell}"),
            Action::Edge(way) => format!("edge {way}"),
            Action::Place(cell) => format!("place {cell}"),
            Action::Pay(favor) => format!("pay {favor}"),
            Action::Spell(row) => format!("spell {}", self.game.power(self.spell_in_row(row)).id),
            Action::Activate(model) => format!("activate {model}"),
            Action::EndTurn => "end turn".to_owned(),
            Action::Move(cell) => format!("move {cell}"),
            Action::Act(Target::Model(model)) => format!("target {model}"),
            Action::Act(Target::Space(cell)) => format!("target {cell}"),
            Action::Act(Target::Nothing) => "act".to_owned(),
            Action::Recover => "recover".to_owned(),
            Action::Finish => "finish".to_owned(),
            Action::Use(slot) => format!("use {} {}", slot.model, slot.index + 1),
            Action::Accept => "accept".to_owned(),
            Action::Skip => "skip".to_owned(),
            Action::Choose(model) => format!("choose {model}"),
            Action::Push(way) => format!("push {way}"),
            Action::Reroll(die) => format!("reroll {}", die + 1),
        }
    }

    pub fn parse_action(self, text: &str) -> Result<Action, String> {
        let text = text.to_lowercase();
        let words: Vec<&str> = text.split_whitespace().collect();
        Ok(match words[..] {
            ["discipline", ref name @ ..] if !name.is_empty() => {
                self.discipline_named(&name.join("-"))?
            }
            ["terrain", cell] => Action::Terrain(cell.parse()?),
            ["edge", way] => Action::Edge(way.parse()?),
            ["place", cell] => Action::Place(cell.parse()?),
            ["pay", favor] => Action::Pay(number(favor)?),
            ["spell", ref name @ ..] if !name.is_empty() => self.spell_named(&name.join("-"))?,
            ["activate", model] => Action::Activate(self.model_named(model)?),
            ["end", "turn"] => Action::EndTurn,
            ["move", cell] => Action::Move(cell.parse()?),
            ["target", word] => Action::Act(self.target_named(word)?),
            ["act"] => Action::Act(Target::Nothing),
            ["recover"] => Action::Recover,
            ["finish"] => Action::Finish,
            ["use", model, ability] => {
                let index = number(ability)?
                    .checked_sub(1)
                    .filter(|&index| usize::from(index) < MAX_ABILITIES);
                let index = index
                    .ok_or(format!("a model's abilities are numbered from 1 to {MAX_ABILITIES}"))?;
                Action::Use(Slot { model: self.model_named(model)?, index })
            }
            ["accept"] => Action::Accept,
            ["skip"] => Action::Skip,
            ["choose", model] => Action::Choose(self.model_named(model)?),
            ["push", way] => Action::Push(way.parse()?),
            ["reroll", die] => Action::Reroll(number(die)?.wrapping_sub(1)),
            _ => return Err(no_action(&words, &EXAMPLES)),
        })
    }

    fn discipline_named(self, name: &str) -> Result<Action, String> {
        let ids = || self.game.disciplines.iter().map(|discipline| discipline.id.as_str());
        let index = ids().position(|id| id == name).map(|at| Action::Discipline(at as u8));
        index.ok_or_else(|| format!("no Discipline `{name}` is on offer; {}", advice(name, ids())))
    }

    fn spell_named(self, name: &str) -> Result<Action, String> {
        let spells = || (0..).zip(&self.game.powers).filter(|(_, power)| power.role == Role::Spell);
        let spell = match spells().find(|(_, power)| power.id == name) {
            Some((at, _)) => PowerId(at),
            None if name == "discipline-spell" => self.discipline(self.state.active).spell,
            None => {
                let advice = advice(name, spells().map(|(_, power)| power.id.as_str()));
                return Err(format!("there is no spell `{name}`; {advice}"));
            }
        };
        Ok(Action::Spell(self.first_row_of(spell)))
    }

    /// By its id, its label on the board, or the space that it stands on.
    pub fn model_named(self, word: &str) -> Result<Model, String> {
        if let Some(model) = model_called(word) {
            return Ok(model);
        }
        if let Ok(cell) = word.parse() {
            return self.state.model_at(cell).ok_or_else(|| format!("there is no model on {cell}"));
        }
        let ids = Model::ALL.map(|model| model.to_string());
        Err(format!("there is no model `{word}`; {}", advice(word, ids.iter().map(String::as_str))))
    }

    fn target_named(self, word: &str) -> Result<Target, String> {
        let wants_space = matches!(self.question(), Some(Question::Activation(now))
            if matches!(self.game.power(self.action_of(now.model)).aim, Aim::Space));
        match word.parse() {
            Ok(cell) if wants_space || self.state.model_at(cell).is_none() => {
                Ok(Target::Space(cell))
            }
            _ => self.model_named(word).map(Target::Model),
        }
    }
}

fn model_called(word: &str) -> Option<Model> {
    Model::ALL
        .into_iter()
        .find(|model| model.to_string() == word || model.label().eq_ignore_ascii_case(word))
}
