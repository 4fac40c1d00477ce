//! The question that is asked, and the work that waits on it.

use lanista_core::observe::{Kinds, numbered};
use lanista_core::{bits, features, kinds};

use super::cards::Ability;
use crate::Look;
use crate::ability::{Frame, PowerId, ROLLED_FACES};
use crate::ledger::Key;
use crate::pieces::{Face, Obstacle};
use crate::rules::Attack;
use crate::state::MAX_PICKS;
use crate::step::Question;
use crate::unit::{Side, Unit, Units};

const QUESTIONS: Kinds<Question> = kinds! {
    "pick" => Question::Pick { .. },
    "share" => Question::Share(_),
    "skills" => Question::Skills(_),
    "next" => Question::Next(_),
    "obstacle" => Question::Obstacle { .. },
    "obstacle field" => Question::ObstacleField(..),
    "deploy" => Question::Deploy(_),
    "deploy field" => Question::DeployField(_),
    "face" => Question::Face { .. },
    "reroll" => Question::Reroll(_),
    "assign" => Question::Assign(_),
    "first" => Question::First(_),
    "next summon" => Question::NextSummon(_),
    "climb" => Question::Climb(_),
    "turn" => Question::Turn { .. },
    "confirm" => Question::Confirm,
    "may" => Question::May { .. },
    "choose" => Question::Choose,
    "shift" => Question::Shift { .. },
    "place" => Question::Place { .. },
    "field" => Question::Field { .. },
    "summon field" => Question::SummonField,
    "free attack" => Question::FreeAttack(_),
};

fn about(question: Question) -> Option<Unit> {
    use Question::*;
    match question {
        DeployField(unit) | NextSummon(unit) | Climb(unit) | FreeAttack(unit) => Some(unit),
        Face { unit, .. } | Turn { unit, .. } | Shift { unit, .. } | Place { unit, .. } => {
            Some(unit)
        }
        Skills(troupe) => Some(troupe.assent()),
        _ => None,
    }
}

/// The parts that Gladiators play in what is under way.
pub struct Roles {
    pub activating: Units,
    pub asked: Units,
    pub sources: Units,
    pub targets: Units,
}

impl Roles {
    pub fn of(look: Look<'_>) -> Self {
        let (mut sources, mut targets) = (Units::NONE, Units::NONE);
        if let Some(attack) = look.state.attacks.last() {
            sources |= attack.attacker;
            targets |= attack.targets;
        }
        if let Some(frame) = look.state.frames.last() {
            sources |= Units::of(frame.this);
            targets |= frame.targets | Units::of(frame.chosen);
        }
        let asked = Units::of(look.question().and_then(about));
        Self { activating: look.activating().collect(), asked, sources, targets }
    }
}

features! {
    pub Asked(look: Look<'_>, question: Question) with {
        let state = look.state;
        let standing = about(question).filter(|&unit| state.in_play.contains(unit));
        let obstacles = match question {
            Question::Obstacle { kinds, .. } => kinds,
            Question::ObstacleField(_, kind) => 1 << kind.index(),
            _ => 0,
        };
    } {
        one_of("question", QUESTIONS.names) => QUESTIONS.of(&question),
        cell("about one at") => standing.map(|unit| state[unit].at),
        flag("has moved") => matches!(question, Question::Turn { moved: true, .. }),
        any_of("obstacle", Obstacle::NAMES) => bits(obstacles).map(usize::from),
        one_of("pick to share", numbered(MAX_PICKS)) =>
            if let Question::Share(side) = question { look.unshared(side) } else { None },
        number("distance", 12) => match question {
            Question::Shift { speed, .. } => speed,
            Question::Place { within, .. } | Question::Field { within, .. } => within,
            _ => 0,
        },
        cell("around") =>
            if let Question::Place { around, .. } = question { Some(around) } else { None },
        amounts("momentum dice, in sorted order", Face::NAMES, 10) =>
            state.dice.iter().map(|face| (face.index(), 1)),
        one_of("die to assign", Face::NAMES) => match question {
            Question::Assign(_) => state.dice.first().map(|face| face.index()),
            _ => None,
        },
    }

    pub Blow(look: Look<'_>, attack: &Attack, me: Side) {
        number("depth", 4) => look.state.attacks.len(),
        flag("mine") => attack.attacker.side() == me,
        number("stage", 11) => attack.next.index(),
        number("base damage", 10) => attack.base,
        number("dice", 10) => attack.dice,
        number("added dice", 10) => attack.added_dice,
        flag("magical") => attack.magical,
        number("symbols", 10) => attack.symbols,
        number("specials", 10) => attack.specials,
        number("health lost", 20) => attack.lost,
        flag("ignored") => !attack.ignoring.is_empty(),
        flag("assigned") => !attack.assigned.is_empty(),
        flag("life steal") => attack.life_steal,
        flag("retaliation") => attack.retaliation,
    }

    pub InProgress(look: Look<'_>, frame: &Frame, me: Side) {
        number("depth", 4) => look.state.frames.len(),
        flag("mine") => frame.side == me,
        flag("silvestrem card") => frame.holder.is_none(),
        number("clause", 10) => frame.next,
        cell("field") => frame.field,
        amounts("side roll", &ROLLED_FACES, 6) => frame.faces.into_iter().enumerate(),
        part::<Ability>("") => |row| look.game.sheets.abilities.copy(row, frame.ability.0),
    }

    pub Skill(look: Look<'_>, unit: Unit, slot: u8, id: PowerId) {
        flag("used") =>
            look.state.ledger.of(unit).any(|it| matches!(it.key, Key::Uses(at, _) if at == slot)),
        part::<Ability>("") => |row| look.game.sheets.abilities.copy(row, id.0),
    }
}
