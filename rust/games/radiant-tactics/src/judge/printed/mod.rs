//! The rulebook's enemy AI. It remembers nothing, so each decision works its plan out afresh.

mod effects;
mod extras;
mod magic;
mod plan;

use std::cmp::Reverse;

use crate::Look;
use crate::action::Action;
use crate::figure::Item;
use crate::state::{Activation, reading_order};
use crate::step::Question;
use crate::terms::{Class, Condition};
use crate::unit::Unit;
use crate::work::{Task, Work};

/// Where nothing is said, it takes the first action: to go first, fight on, or strike back.
pub fn choose(look: Look<'_>, actions: &[Action]) -> usize {
    let wanted = look.question().and_then(|question| answer(look, question, actions));
    actions.iter().position(|&action| Some(action) == wanted).unwrap_or(0)
}

/// The first of the actions with the least key, among those that have one.
fn least<K: Ord>(actions: &[Action], mut key: impl FnMut(Action) -> Option<K>) -> Option<Action> {
    let keyed = actions.iter().filter_map(|&action| Some((key(action)?, action)));
    keyed.min_by(|one, other| one.0.cmp(&other.0)).map(|it| it.1)
}

fn answer(look: Look<'_>, question: Question, actions: &[Action]) -> Option<Action> {
    let state = look.state;
    match question {
        Question::FightOn if !look.can_do_harm(state.chooser) => Some(Action::Draw),
        // ai.order
        Question::Activate { due, early } => state.bookwise(due | early).map(Action::Activate),
        Question::Order(units) | Question::Splash(units) | Question::Raise { among: units, .. } => {
            state.bookwise(units).map(Action::Choose)
        }
        Question::Menu => menu(look, state.activation?, actions),
        // ai.reaction
        Question::React => Some(Action::FullDefence),
        // ai.burst
        Question::Row => actions.last().copied(),
        // ai.precision
        Question::Pick => effects::pick(look, actions),
        Question::Grip => Some(Action::TwoHanded),
        // ai.abilities
        Question::Style { unit, .. } => least(actions, |action| match action {
            Action::Style(at) => {
                (Some(look.kit(unit).styles[usize::from(at)]) == look.kit(unit).stock).then_some(0)
            }
            _ => None,
        }),
        Question::Work(work) => Some(go_on(look, &work, actions)),
        Question::Offer(frame) => {
            Some(if effects::accepts(look, &frame) { Action::Accept } else { Action::Skip })
        }
        Question::Choose(frame) => extras::chosen(look, &frame).map(Action::Choose),
        Question::Charge(unit) => plan::free_charge(look, unit).or(Some(Action::Skip)),
        Question::ChargeTile { unit, target } => {
            plan::charge_tile(look, unit, target).map(Action::Tile)
        }
        // ai.plan: it never moves after attacking.
        Question::Step(_) => Some(Action::Skip),
        Question::Pull { .. } => actions.last().copied(),
        Question::Form { unit, slot } => {
            magic::form(look, state.activation_of(unit)?, slot).map(Action::Form)
        }
        Question::Origin(_) | Question::Target(_) | Question::Cover { .. } => {
            magic::answer(look, question, actions)
        }
        Question::Hand(unit) => least(actions, |action| match action {
            Action::Item(item) => {
                Some((1 + u8::from(is_weapon(look, unit, item)), Reverse(item.index())))
            }
            _ => Some((0, Reverse(0))),
        }),
        Question::Break { victim, .. } => least(actions, |action| match action {
            Action::Item(item) => Some(!is_weapon(look, victim, item)),
            _ => None,
        }),
        Question::Limb { victim, .. } => Some(if state[victim].stacks[Condition::LegLoss] > 1 {
            Action::Leg
        } else {
            Action::Arm
        }),
        Question::Lower { .. } => effects::lower(look, actions),
        Question::Equip { unit, .. } | Question::Precast { unit, .. } => {
            least(actions, |action| match action {
                Action::Spell(slot) => Some(Reverse(magic::price(look, unit, slot))),
                _ => None,
            })
        }
        _ => None,
    }
}

fn is_weapon(look: Look<'_>, unit: Unit, item: Item) -> bool {
    look.kit(unit).weapons.contains(item)
}

/// `ai.plan`, `ai.abilities`
fn menu(look: Look<'_>, now: Activation, actions: &[Action]) -> Option<Action> {
    let offered = |action: Option<Action>| action.filter(|it| actions.contains(it));
    if let Some(action) = offered(magic::tidy(look, now, actions)) {
        return Some(action);
    }
    let attack = offered(plan::attack(look, now));
    extras::hide(look, now, attack, actions)
        .or_else(|| extras::song_or_item(look, now.unit, actions))
        // ai.card: a card's line comes before its spells.
        .or_else(|| attack.filter(|_| plan::line(look, now.unit).is_some()))
        .or_else(|| offered(magic::heal(look, now)))
        .or_else(|| offered(magic::cast_here(look, now)))
        .or(attack)
        .or_else(|| offered(magic::move_to_cast(look, now)))
        .or_else(|| extras::rearm(look, now.unit, actions))
        .or_else(|| offered(plan::walk(look, now)))
        .or_else(|| extras::spare_action(look, now.unit, actions))
}

fn go_on(look: Look<'_>, work: &Work, actions: &[Action]) -> Action {
    let is_last = look.state.turn >= look.game.terms.turns && look.state.phase == Class::Heavy;
    match work.task {
        Task::Waiting { .. } if actions.contains(&Action::Wait) && !is_last => Action::Wait,
        Task::Waiting { .. } | Task::Charging(_) => Action::Release,
        Task::Channel(casting) if magic::has_turned_sour(look, &casting) => Action::Abandon,
        _ => Action::KeepGoing,
    }
}

/// Lower comes first: `ai.nearest`, `unit.pariah`.
fn rank(look: Look<'_>, unit: Unit, foe: Unit) -> (i32, bool, u8) {
    let is_pariah = look.has(foe, crate::stat::Stat::Pariah);
    (look.state.distance(unit, foe), !is_pariah, reading_order(look.state.at(foe)))
}
