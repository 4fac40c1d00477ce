//! The question that is asked, what could answer it, and the work that waits on it.

use lanista_core::observe::Kinds;
use lanista_core::plane::Point;
use lanista_core::{features, kinds};

use super::arena::{Place, inches};
use super::cards::{Ability, BOXES, most_damage};
use crate::Look;
use crate::ability::{Frame, Moment, PowerId};
use crate::content::{Tree, TreeBox};
use crate::model::{Model, Models, Side};
use crate::rules::{Area, Attack, AttackKind, Errand, Stake, Window};
use crate::step::Question;

const QUESTIONS: Kinds<Question> = kinds! {
    "first player" => Question::FirstPlayer(_),
    "first titan" => Question::FirstTitan(_),
    "duelist" => Question::Duelist(_),
    "chain partner" => Question::ChainPartner(_),
    "start mounted" => Question::StartMounted(_),
    "zone" => Question::Zone(_),
    "deploy" => Question::Deploy(_),
    "step one" => Question::StepOne,
    "activate" => Question::Activate,
    "act" => Question::Act,
    "clear item" => Question::ClearItem,
    "subject" => Question::Subject(_),
    "incited" => Question::Incited(_),
    "prey" => Question::Prey(_),
    "react to a declared move" => Question::React(Window::Declared(_)),
    "react to a move" => Question::React(Window::Moved(_)),
    "react to an attack" => Question::React(Window::Attacked),
    "go" => Question::Go { errand: Errand::Activation { .. } | Errand::Granted, .. },
    "go as a reaction" => Question::Go { errand: Errand::Reaction, .. },
    "reposition" => Question::Go { errand: Errand::Reposition, .. },
    "follow up" => Question::Go { errand: Errand::FollowUp(_), .. },
    "go by an effect" => Question::Go { errand: Errand::Effect { .. }, .. },
    "place" => Question::Place { .. },
    "first displaced" => Question::FirstDisplaced { .. },
    "suffer" => Question::Suffer { .. },
    "target" => Question::Target { .. },
    "power" => Question::Power,
    "favor to attack" => Question::Favor(Stake::Attack),
    "favor as a bystander" => Question::Favor(Stake::Bystander),
    "favor to defend" => Question::Favor(Stake::Defense),
    "reroll" => Question::Reroll,
    "box" => Question::Box,
    "rest" => Question::Rest,
    "choice" => Question::Choice(_),
    "trigger" => Question::Trigger { .. },
    "may" => Question::May { .. },
    "choose" => Question::Choose,
    "next" => Question::Next,
};

/// The parts that models play in what is under way.
pub struct Roles {
    /// The one that the question is about, or else the one that is at work.
    pub focus: Option<Model>,
    pub sources: Models,
    pub targets: Models,
}

impl Roles {
    pub fn of(look: Look<'_>) -> Self {
        let (work, mut sources, mut targets) = (&look.state.work, Models::NONE, Models::NONE);
        if let Some(attack) = work.attacks.last() {
            sources |= attack.attacker;
            targets |= attack.defender;
        }
        if let Some(frame) = work.frames.last() {
            sources |= Models::of(frame.this);
            targets |= frame.targets | Models::of(frame.chosen) | Models::of(frame.it);
        }
        let focus = match look.state.question() {
            Some(
                Question::StartMounted(model)
                | Question::Incited(model)
                | Question::Prey(model)
                | Question::Choice(model)
                | Question::React(Window::Declared(model) | Window::Moved(model))
                | Question::Go { model, .. }
                | Question::Place { model, .. }
                | Question::Suffer { model, .. }
                | Question::FirstDisplaced { by: model, .. }
                | Question::Target { attacker: model, .. },
            ) => Some(model),
            _ => sources.first().or(work.turn.activating),
        };
        Self { focus, sources, targets }
    }
}

impl Look<'_> {
    /// Calls `visit` with each ability that is of the kind to answer `question`, and its slot.
    pub(super) fn each_usable(self, question: Question, mut visit: impl FnMut(Model, u8, PowerId)) {
        let (models, moment) = match question {
            Question::Act => (self.state.pair(self.actor()), Moment::Action),
            Question::Choice(model) => (model.into(), Moment::Choice),
            Question::React(window) => match window.moment() {
                Some((moment, _)) => (self.state.cohort(self.decider()), moment),
                None => return,
            },
            Question::Trigger { first, side } => {
                for (_, waiting) in self.waiting(first, side) {
                    if let Some(frame) = self.frame_of(&waiting) {
                        visit(waiting.model, waiting.slot, frame.ability);
                    }
                }
                return;
            }
            _ => return,
        };
        for model in models.iter() {
            self.powers(model)
                .filter(|&(_, id)| self.game.power(id).moment == Some(moment))
                .for_each(|(slot, id)| visit(model, slot, id));
        }
    }
}

features! {
    pub Asked(look: Look<'_>, question: Question, roles: &Roles) with {
        let state = look.state;
        let place = |model: Option<Model>| {
            model.filter(|&it| state.in_play.contains(it)).map_or(Point::ORIGIN, |it| state[it].at)
        };
        let heading =
            if let Question::Go { errand, .. } = question { errand.heading() } else { None };
        let other = match question {
            Question::Place { area: Area::Touching(of) | Area::Beyond(of), .. }
            | Question::Place { area: Area::Beside(of) | Area::Inside(of), .. }
            | Question::Place { area: Area::Within { of, .. }, .. }
            | Question::Suffer { by: of, .. } => Some(of),
            _ => heading.map(|(_, model)| model),
        };
    } {
        one_of("question", QUESTIONS.names) => QUESTIONS.of(&question),
        part::<Place>("about one at") => |row| Place::write(row, place(roles.focus)),
        part::<Place>("with regard to") => |row| Place::write(row, place(other)),
        flag("must go toward") => matches!(heading, Some((true, _))),
        flag("must go away") => matches!(heading, Some((false, _))),
        number("distance", 12) => match question {
            Question::Go { model, errand, .. } => inches(look.allowance(model, errand)),
            Question::Place { area: Area::Within { inches, .. }, .. } => inches.into(),
            _ => 0.0,
        },
    }

    pub Blow(look: Look<'_>, attack: &Attack, me: Side) {
        number("depth", 4) => look.state.work.attacks.len(),
        flag("I roll it") => attack.roller == me,
        one_of("kind", AttackKind::NAMES) => attack.kind.index(),
        flag("on an exhausted model") => attack.on_exhausted,
        flag("power attack") => attack.is_power,
        flag("countered") => attack.is_countered,
        number("assist dice", 6) => attack.assist_dice,
        amounts("favor dice", &["attack", "defense"], 6) => attack.favor.into_iter().enumerate(),
        amounts("failed dice", &["plain", "favor"], 12) => attack.failed.into_iter().enumerate(),
        number("hits", 12) => attack.hits,
        number("blocks", 12) => attack.blocks,
        flag("won") => attack.is_won,
        number("successes left", 12) => attack.net,
        number("damage", 20) => attack.damage,
        flag("free push") => attack.free_push,
        number("pushes left", 4) => attack.pushes,
        flag("pulls") => attack.pulls,
    }

    pub InProgress(look: Look<'_>, frame: &Frame, me: Side) {
        number("depth", 4) => look.state.work.frames.len(),
        flag("mine") => frame.side == me,
        flag("tactic") => frame.tactic.is_some(),
        number("clause", 10) => frame.next,
        number("amount", 6) => frame.value,
        part::<Ability>("") => |row| look.game.sheets.abilities.copy(row, frame.ability.0),
    }

    /// One box of a tree.
    pub Step(tree: &Tree, number: u8, kind: TreeBox, attack: Option<&Attack>) with {
        let (last, owed) = attack.map_or((None, 0), |it| (it.last, it.owed));
    } {
        one_of("box", BOXES.names) => BOXES.of(&kind),
        number("damage", 10) => kind.damage(),
        number("most damage in the next box", 10) => most_damage(tree, Some(number), 1),
        flag("can come next") => tree.after(last) >> number & 1 == 1,
        flag("picked last") => last == Some(number),
        flag("yet to resolve") => owed >> number & 1 == 1,
    }

    pub Tactic(look: Look<'_>, number: usize, id: PowerId, me: Side) with {
        let (state, is_my_turn) = (look.state, look.state.active == me);
    } {
        flag("used this turn") => is_my_turn && state.work.turn.tactics >> number & 1 == 1,
        flag("being aimed") =>
            is_my_turn && state.question() == Some(Question::Subject(number as u8)),
        part::<Ability>("") => |row| look.game.sheets.abilities.copy(row, id.0),
    }

    pub Usable(look: Look<'_>, model: Model, slot: u8, id: PowerId) {
        number("model", 32) => model.index(),
        number("slot", 16) => slot,
        part::<Ability>("") => |row| look.game.sheets.abilities.copy(row, id.0),
    }
}
