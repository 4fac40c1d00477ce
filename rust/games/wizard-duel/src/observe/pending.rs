//! The question that is asked, and the work that waits on it.

use lanista_core::ability::MAX_DICE;
use lanista_core::observe::{Kinds, numbered};
use lanista_core::{bits, features, kinds};

use super::cards::Spell;
use crate::Look;
use crate::ability::{Frame, Outcome};
use crate::model::{Models, Side, Target};
use crate::rules::FALLBACK_ROW;
use crate::state::Roll;
use crate::step::{Question, Step};

const QUESTIONS: Kinds<Question> = kinds! {
    "discipline" => Question::Discipline(_),
    "terrain" => Question::Terrain { .. },
    "edge" => Question::Edge,
    "deploy" => Question::Deploy(_),
    "crowd" => Question::Crowd,
    "spell" => Question::Spell { .. },
    "next model" => Question::NextModel,
    "activation" => Question::Activation(_),
    "trigger" => Question::Trigger(_),
    "may" => Question::May { .. },
    "choose" => Question::Choose(_),
    "shift" => Question::Shift { .. },
    "push" => Question::Push(_),
    "place" => Question::Place { .. },
    "reroll" => Question::Reroll,
};

/// The models that a question is about.
pub fn about(question: Question) -> Models {
    match question {
        Question::Deploy(model) => model.into(),
        Question::Activation(now) => now.model.into(),
        Question::Trigger(slots) => slots.iter().map(|slot| slot.model).collect(),
        Question::Choose(models) => models,
        Question::Shift { models, .. } => Models::of(models.first()),
        Question::Push(push) => push.models,
        Question::Place { model, .. } => Models::of(model),
        _ => Models::NONE,
    }
}

features! {
    Dice(roll: &Roll) {
        amounts("die", numbered(MAX_DICE), 6) => roll.dice.iter().copied().enumerate(),
        number("bonus", 6) => roll.bonus,
    }

    pub Asked(look: Look<'_>, question: Question) with {
        let activation = look.state.steps.iter().find_map(|step| match *step {
            Step::Ask(Question::Activation(now)) => Some(now),
            _ => None,
        });
    } {
        one_of("question", QUESTIONS.names) => QUESTIONS.of(&question),
        flag("about a wizard") => !(about(question) & Models::WIZARDS).is_empty(),
        number("terrain left", 20) =>
            if let Question::Terrain { left } = question { left } else { 0 },
        any_of("row on offer", numbered(FALLBACK_ROW as usize + 1)) =>
            bits(if let Question::Spell { rows } = question { rows } else { 0 }).map(usize::from),
        flag("has moved") => activation.is_some_and(|now| now.moved),
        flag("has acted") => activation.is_some_and(|now| now.acted),
        flag("granted activation") => activation.is_some_and(|now| now.granted),
        number("distance", 12) => match question {
            Question::Shift { distance, .. } | Question::Place { within: distance, .. } => distance,
            Question::Push(push) => push.distance,
            _ => 0,
        },
        number("damage if blocked", 6) =>
            if let Question::Push(push) = question { push.if_blocked } else { 0 },
        cell("around") =>
            if let Question::Place { around, .. } = question { Some(around) } else { None },
        part::<Dice>("roll") => |row| Dice::write(row, &look.state.rolls[0]),
        part::<Dice>("opposing roll") => |row| Dice::write(row, &look.state.rolls[1]),
    }

    pub InProgress(look: Look<'_>, frame: &Frame, me: Side) {
        flag("mine") => frame.side == me,
        number("depth", 4) => look.state.frames.len(),
        number("clause", 10) => frame.next,
        flag("doubled") => frame.outcome == Outcome::Doubled,
        flag("reflected") => frame.outcome == Outcome::Reflected,
        number("number", 10) => frame.number,
        number("rolled", 12) => frame.rolled,
        cell("target") => match frame.target {
            Target::Model(model) => Some(look.state.at(model)),
            Target::Space(cell) => Some(cell),
            Target::Nothing => None,
        },
        part::<Spell>("") => |row| look.game.sheets.spells.copy(row, frame.ability.0),
    }
}
