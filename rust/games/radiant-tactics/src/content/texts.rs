//! Compiles the texts on cards: abilities, boons and the lines of attacks.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use lanista_core::ability::{self, Gloss, Op, SyntaxError};
use lanista_core::content::{Faults, Path, name_from};

use super::library::Card;
use crate::ability::{Effect, Power, PowerId, Proviso, Role, Script, Test, Words};

#[derive(Default)]
pub struct Compiler {
    pub cards: Vec<Card>,
    pub powers: Vec<Power>,
    /// Many cells of the Burst tables read the same.
    lines: HashMap<String, Arc<Script>>,
    /// The cards that abilities name: where, of what kind, and which.
    pub names: Vec<(Path, &'static str, String)>,
}

/// `Jump Attack. on self attacks: ...` has a name.
fn split_name(text: &str) -> (Option<&str>, usize) {
    let is_name = |name: &str| {
        name.chars().all(|it| it.is_alphanumeric() || " -'’".contains(it))
            && name.chars().any(char::is_alphanumeric)
    };
    match text.split_once('.').filter(|(name, _)| is_name(name) && name.len() <= 64) {
        Some((name, _)) => (Some(name.trim()), name.len() + 1),
        None => (None, 0),
    }
}

fn shifted(error: SyntaxError, by: usize, path: &Path) -> Faults {
    SyntaxError { span: error.span.start + by..error.span.end + by, ..error }.at(path)
}

/// An ability may begin with its name, and a row of a Burst table is `cells`.
pub fn glosses(form: &str, text: &str) -> Result<Vec<Gloss>, SyntaxError> {
    let (mut start, mut all) = (if form == "ability" { split_name(text).1 } else { 0 }, Vec::new());
    for part in text[start..].split(|it| it == '|' && form == "cells") {
        let shift = |span: Range<usize>| span.start + start..span.end + start;
        if form != "cells" || !part.trim().is_empty() {
            let found = ability::glosses::<Words>(form, part)
                .map_err(|error| SyntaxError { span: shift(error.span), ..error })?;
            all.extend(found.into_iter().map(|it| Gloss { span: shift(it.span), ..it }));
        }
        start += part.len() + 1;
    }
    Ok(all)
}

fn kebab(name: &str) -> String {
    let words: Vec<&str> =
        name.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    words.join("-").to_lowercase()
}

/// The first of `label`, `label-2` and so on that is not taken.
pub fn unique<'a>(label: &str, taken: impl Iterator<Item = &'a String> + Clone) -> String {
    let numbered = (2..).map(|number| format!("{label}-{number}"));
    let mut labels = [label.to_owned()].into_iter().chain(numbered);
    labels.find(|label| taken.clone().all(|it| it != label)).unwrap_or_default()
}

fn each_test(proviso: &Proviso, visit: &mut impl FnMut(&Test)) {
    match proviso {
        Proviso::All(parts) | Proviso::Any(parts) => {
            parts.iter().for_each(|part| each_test(part, visit))
        }
        Proviso::Not(inner) => each_test(inner, visit),
        Proviso::Test(test) => visit(test),
        Proviso::Exists(_) | Proviso::Between(..) => {}
    }
}

pub fn each_test_in(script: &Script, mut visit: impl FnMut(&Test)) {
    let inner = script
        .clauses
        .iter()
        .filter_map(|it| if let Op::Unless(proviso, _) = &it.op { Some(proviso) } else { None });
    script.condition.iter().chain(inner).for_each(|proviso| each_test(proviso, &mut visit));
}

/// Compiles each of `texts`, and reports all their faults.
pub fn each<T>(
    texts: &[String],
    path: &Path,
    mut compile: impl FnMut(usize, &str, &Path) -> Result<T, Faults>,
) -> Result<Vec<T>, Faults> {
    let mut faults = Faults::default();
    let all = texts
        .iter()
        .enumerate()
        .filter_map(|(at, text)| faults.keep(compile(at, text, &path.join(at))))
        .collect();
    faults.or(all)
}

impl Compiler {
    /// Begins a card. What is compiled next belongs to it.
    pub fn card(&mut self, id: &str, name: &Option<String>) -> u16 {
        let name = name.clone().unwrap_or_else(|| name_from(id));
        self.cards.push(Card { id: id.to_owned(), name, ..Card::default() });
        (self.cards.len() - 1) as u16
    }

    pub fn core_card(&mut self, id: &str, name: &Option<String>) -> u16 {
        let card = self.card(id, name);
        self.current().is_core = true;
        card
    }

    pub fn current(&mut self) -> &mut Card {
        self.cards.last_mut().expect("a card is begun before its parts")
    }

    pub fn name(&mut self, path: &Path, kind: &'static str, id: &str) {
        self.names.push((path.clone(), kind, id.to_owned()));
        self.current().refers.push(id.to_owned());
    }

    fn note_names(&mut self, script: &Script, path: &Path) {
        for effect in script.clauses.iter().filter_map(|clause| clause.effect()) {
            match effect {
                Effect::FightsWith(id) => self.name(path, "weapon", id),
                Effect::FightsIn(id) | Effect::GoOn(id) => self.name(path, "style", id),
                Effect::Burst(id) | Effect::Rain(id) => self.name(path, "spell", id),
                _ => {}
            }
        }
        each_test_in(script, |test| match test {
            Test::Style(id) => self.name(path, "style", id),
            Test::CastingFrom(id) => self.name(path, "tree", id),
            _ => {}
        });
    }

    pub fn power(
        &mut self,
        key: &str,
        text: &str,
        path: &Path,
        role: Role,
    ) -> Result<PowerId, Faults> {
        let (name, start) = split_name(text);
        let script = crate::ability::compile(&text[start..], role)
            .map_err(|error| shifted(error, start, path))?;
        self.note_names(&script, path);
        let (card, Card { id, name: card_name, .. }) =
            ((self.cards.len() - 1) as u16, &self.cards[self.cards.len() - 1]);
        self.powers.push(Power {
            id: format!("{id}/{key}"),
            name: name.unwrap_or(card_name).to_owned(),
            label: name.map_or_else(|| id.clone(), kebab),
            text: text[start..].trim().to_owned(),
            card,
            script,
        });
        Ok(PowerId((self.powers.len() - 1) as u16))
    }

    pub fn abilities(
        &mut self,
        texts: &[String],
        path: &Path,
        field: &str,
        role: Role,
    ) -> Result<Vec<PowerId>, Faults> {
        each(texts, &path.join(field), |at, text, path| {
            self.power(&format!("{field}/{}", at + 1), text, path, role)
        })
    }

    pub fn grants(&mut self, texts: &[String], path: &Path) -> Result<(), Faults> {
        let grants = self.abilities(texts, path, "grants", Role::Grant)?;
        let powers = || grants.iter().map(|id| &self.powers[usize::from(id.0)]);
        let stats = powers().flat_map(Power::modifiers).map(|it| it.stat).collect();
        let moments = powers().filter_map(Power::moment).collect();
        let card = self.current();
        (card.grants, card.granted_stats, card.granted_moments) = (grants, stats, moments);
        Ok(())
    }

    /// `start` is where the text begins in the value at `path`.
    pub fn line(&mut self, text: &str, start: usize, path: &Path) -> Result<Arc<Script>, Faults> {
        let line = match self.lines.get(text) {
            Some(line) => line.clone(),
            None => Arc::new(
                crate::ability::compile(text, Role::Line)
                    .map_err(|error| shifted(error, start, path))?,
            ),
        };
        self.note_names(&line, path);
        self.lines.insert(text.to_owned(), line.clone());
        Ok(line)
    }
}
