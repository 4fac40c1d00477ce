//! The question that is asked, and the attack that waits on it.

use lanista_core::observe::{Grammar, Kinds};
use lanista_core::{features, kinds};

use super::cards::{Does, Magic, Phased};
use super::options::Task;
use crate::Look;
use crate::ability::Frame;
use crate::sequence::{Blow, Cause, Position, Reaction, Sequence};
use crate::step::Question;
use crate::terms::{Condition, Defence};
use crate::unit::{Side, Unit, Units};
use crate::work::{self, Casting, Form};

const QUESTIONS: Kinds<Question> = kinds! {
    "first" => Question::First,
    "fight on" => Question::FightOn,
    "order" => Question::Order(_),
    "work" => Question::Work(_),
    "activate" => Question::Activate { .. },
    "menu" => Question::Menu,
    "style" => Question::Style { .. },
    "charge tile" => Question::ChargeTile { .. },
    "charge" => Question::Charge(_),
    "step" => Question::Step(_),
    "pull" => Question::Pull { .. },
    "throw" => Question::Throw(_),
    "react" => Question::React,
    "answer" => Question::Answer,
    "grip" => Question::Grip,
    "pick" => Question::Pick,
    "row" => Question::Row,
    "splash" => Question::Splash(_),
    "weapon" => Question::Weapon { .. },
    "riposte" => Question::Riposte,
    "hand" => Question::Hand(_),
    "break" => Question::Break { .. },
    "limb" => Question::Limb { .. },
    "lower" => Question::Lower { .. },
    "hone" => Question::Hone(_),
    "form" => Question::Form { .. },
    "origin" => Question::Origin(_),
    "target" => Question::Target(_),
    "cover" => Question::Cover { .. },
    "equip" => Question::Equip { .. },
    "unequip" => Question::Unequip { .. },
    "precast" => Question::Precast { .. },
    "raise" => Question::Raise { .. },
    "offer" => Question::Offer(_),
    "may" => Question::May(_),
    "choose" => Question::Choose(_),
};

const CAUSES: Kinds<Cause> = kinds! {
    "action" => Cause::Action,
    "charge" => Cause::Charge,
    "repeat" => Cause::Repeat | Cause::Echo,
    "opportunity" => Cause::Opportunity,
    "counter" => Cause::Counter,
    "ability" => Cause::Extra | Cause::Ability,
    "spell" => Cause::Spell,
};

const POSITIONS: Kinds<Position> = kinds! {
    "front" => Position::Front,
    "flank" => Position::Flank,
    "pincer" => Position::Pincer,
};

const REACTIONS: Kinds<Reaction> = kinds! {
    "full defence" => Reaction::FullDefence,
    "counter" => Reaction::Counter(_),
    "kite" => Reaction::Kite(_),
};

/// The parts that units play in what is under way.
#[derive(Default)]
pub struct Roles {
    pub asked: Option<Unit>,
    pub offered: Units,
    pub attacker: Option<Unit>,
    pub targets: Units,
}

impl Roles {
    pub fn of(look: Look<'_>) -> Self {
        use Question::*;
        let Some(question) = look.question() else { return Self::default() };
        let sequence = look.state.sequences.last();
        let offered = match question {
            Order(units) | Splash(units) | Raise { among: units, .. } => units,
            Activate { due, early } => due | early,
            _ => Units::NONE,
        };
        let target = match question {
            Style { target, .. } | ChargeTile { target, .. } | Weapon { target, .. } => {
                Some(target)
            }
            Break { victim, .. } | Limb { victim, .. } | Pull { unit: victim, .. } => Some(victim),
            Offer(frame) | May(frame) | Choose(frame) => frame.chosen.or(frame.target),
            Work(work) => match work.task {
                work::Task::Waiting { target, .. } | work::Task::Repeating { target, .. } => {
                    Some(target)
                }
                _ => None,
            },
            _ => None,
        };
        let victim = sequence.map(|it| it.blow.map_or(it.target, |blow| blow.victim));
        Self {
            asked: look.asked(&question),
            offered,
            attacker: sequence.map(|it| it.attacker),
            targets: Units::of(target) | Units::of(victim),
        }
    }
}

impl Look<'_> {
    /// The spell that is being cast.
    fn casting_asked(self, question: &Question) -> Option<Casting> {
        match *question {
            Question::Origin(casting)
            | Question::Target(casting)
            | Question::Cover { casting, .. } => Some(casting),
            Question::Form { unit, slot } => Some(self.casting_of(unit, slot, Form::Plain)),
            _ => self.state.sequences.last()?.casting,
        }
    }
}

features! {
    Offered(look: Look<'_>, frame: &Frame) {
        number("clause", 10) => frame.clause,
        part::<Grammar>("") => |row| Grammar::of(row, &look.library()[frame.ability].script),
        part::<Does>("") => |row| look.library().sheets.powers.copy(row, frame.ability.0),
    }

    pub Asked(look: Look<'_>, question: &Question) with {
        let casting = look.casting_asked(question);
    } {
        one_of("question", QUESTIONS.names) => QUESTIONS.of(question),
        cell("put to one at") => look.asked(question).map(|unit| look.state.at(unit)),
        number("how many", 6) => match *question {
            Question::Pull { most: count, .. }
            | Question::Limb { left: count, .. }
            | Question::Lower { by: count, .. }
            | Question::Raise { left: count, .. } => count,
            _ => 0,
        },
        one_of("spell form", Form::NAMES) => casting.map(|it| it.potency.form.index()),
        number("spell potency", 4) => casting.map_or(0, |it| it.potency.level),
        part::<Magic>("spell") =>
            |row| look.library().sheets.spells.copy_any(row, casting.map(|it| it.spell.0)),
        part::<Task>("work") => |row| {
            if let Question::Work(work) = question {
                Task::write(row, look, work);
            }
        },
        part::<Offered>("ability") => |row| {
            use Question::{Choose, May, Offer};
            if let Offer(frame) | May(frame) | Choose(frame) = question {
                Offered::write(row, look, frame);
            }
        },
    }

    pub Attack(look: Look<'_>, sequence: &Sequence, me: Side) with {
        let (sheets, kit) = (&look.library().sheets, look.kit(sequence.attacker));
        let weapon = sequence.blow.and_then(|it| it.weapon).or(sequence.weapons.first());
    } {
        number("depth", 4) => look.state.sequences.len(),
        flag("mine") => sequence.attacker.side() == me,
        one_of("cause", CAUSES.names) => CAUSES.of(&sequence.cause),
        flag("melee") => sequence.melee,
        cell("from") => sequence.tile,
        one_of("position", POSITIONS.names) => POSITIONS.of(&sequence.position),
        flag("from stealth") => sequence.from_stealth,
        one_of("reaction", REACTIONS.names) => REACTIONS.of(&sequence.reaction),
        one_of("dropped", Defence::NAMES) => sequence.reaction.dropped().map(Defence::index),
        number("attacks made", 6) => sequence.made,
        number("attacks left", 6) => u32::from(sequence.repeats) + u32::from(sequence.others.len()),
        number("attacks added", 6) => sequence.added,
        number("counterattacks owed", 3) => sequence.counters,
        number("victims to come", 6) => sequence.victims.len(),
        part::<Phased>("style") => |row| sheets.styles.copy_any(row, sequence.style.map(|it| it.0)),
        part::<Does>("weapon") =>
            |row| sheets.weapons.copy_any(row, weapon.map(|it| kit.arm(it).weapon.0)),
    }

    pub Strike(blow: &Blow) {
        flag("under way") => true,
        flag("on a bystander") => blow.bystander,
        number("level", 3) => blow.level.index(),
        flag("ranged") => blow.ranged,
        flag("two-handed") => blow.two_handed,
        number("advantage", 12) => blow.advantage,
        number("pierce", 4) => blow.pierce,
        amounts("inflicts", Condition::NAMES, 10) =>
            blow.effects.iter().map(|&(condition, stacks)| (condition.index(), stacks)),
        amounts("lowers", Defence::NAMES, 20) => blow.changes.lowered.into_iter().enumerate(),
        any_of("forbids", Defence::NAMES) => blow.changes.forbidden.iter().map(Defence::index),
        amounts("needs", Defence::NAMES, 20) => blow.saves.needs.into_iter().enumerate(),
        amounts("rolled", Defence::NAMES, 20) => blow.saves.dice.into_iter().enumerate(),
    }
}
