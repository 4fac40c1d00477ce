//! Rules of thumb, in expected worth. One capture weight at the count is worth 1000.
//!
//! No card is known by name. An attack is shaped on a [`Bench`] by the card's own lines and
//! abilities, and each effect is weighed by its chance to land and by what it takes from the
//! victim's worth. Anything else is done on a copy of the battle, which is then appraised.

mod blows;
mod fights;
mod ground;
mod menu;
mod spells;
mod standing;
mod trials;
mod worth;

use lanista_core::grid::{Cell, Cells};

use super::bench::Bench;
use crate::Look;
use crate::action::Action;
use crate::figure::Items;
use crate::sequence::{Cause, Position};
use crate::stat::Stat;
use crate::step::Question;
use crate::terms::{Class, Condition};
use crate::unit::{Unit, Units};
use crate::work::{Aim, Casting, Task, Work};
use menu::NEVER;

/// The target, and what an attack on it depends on: who is behind it, advantage and cover come last.
type Situation = (Unit, Cause, Items, Position, Units, i32, u8);
/// Answers that one decision has worked out. They are few, so a list is quickest.
type Memo<K, V = i32> = Vec<(K, V)>;

/// One decision in the making.
struct Mind<'a> {
    /// The battle as it is.
    look: Look<'a>,
    bench: Bench<'a>,
    worths: [Option<i32>; Unit::COUNT],
    tolls: Memo<(Unit, Condition, u8, Option<Class>)>,
    singles: Memo<(Unit, Unit, Cause, Items)>,
    attacks: Memo<Situation, [i32; 2]>,
    spells: Memo<(Casting, Option<Unit>)>,
    baselines: Memo<(Option<Unit>, Option<Cell>)>,
    /// The unit that the rest is about.
    surveyed: Option<Unit>,
    might: i32,
    /// Each foe, whether it fights in melee, and what one attack and a whole sequence would take.
    menaces: Vec<(Unit, bool, i32, i32)>,
    hazards: Vec<(Cells, i32)>,
}

pub fn rate(look: Look<'_>, actions: &[Action], out: &mut Vec<i32>) {
    let Some(question) = look.question() else { return };
    if let Question::First | Question::FightOn | Question::Activate { .. } | Question::Order(_) =
        question
    {
        return out.extend(actions.iter().map(|&action| precedence(look, action)));
    }
    let mut mind = Mind::new(look);
    match (question, look.state.activation) {
        (Question::Menu, Some(now)) => mind.rate_menu(now, actions, out),
        (Question::React, _) => mind.rate_reactions(actions, out),
        (Question::ChargeTile { unit, .. } | Question::Charge(unit), _) => {
            let spots = mind.charge_spots(unit);
            out.extend(actions.iter().map(|&action| match (question, action) {
                (Question::ChargeTile { target, .. }, Action::Tile(tile)) => {
                    mind.best_charge(unit, target, &spots, Some(tile))
                }
                (_, Action::Charge(target)) => mind.best_charge(unit, target, &spots, None),
                _ => mind.post(unit),
            }));
        }
        _ => out.extend(actions.iter().map(|&action| mind.rate(question, action))),
    }
}

/// Shooters go before their targets are engaged, and the hardest hitters last, to flank.
fn precedence(look: Look<'_>, action: Action) -> i32 {
    match action {
        Action::Activate(unit) | Action::Choose(unit) => {
            let is_melee =
                look.weapons(unit).first().is_some_and(|it| look.kit(unit).melee.contains(it));
            if is_melee { 10_000 - look.might(unit) } else { 10_000 + look.might(unit) }
        }
        Action::First => 1,
        // win.draw: a draw counts as a loss, so it is only for a side that can hurt nobody.
        Action::FightOn if look.can_do_harm(look.state.chooser) => 1,
        Action::FightOn => -1,
        _ => 0,
    }
}

impl<'a> Mind<'a> {
    fn new(look: Look<'a>) -> Self {
        Self {
            look,
            bench: Bench::new(look.game, look.state),
            worths: [None; Unit::COUNT],
            tolls: Vec::new(),
            singles: Vec::new(),
            attacks: Vec::new(),
            spells: Vec::new(),
            baselines: Vec::new(),
            surveyed: None,
            might: 0,
            menaces: Vec::new(),
            hazards: Vec::new(),
        }
    }

    fn worth(&mut self, unit: Unit) -> i32 {
        *self.worths[unit.index()].get_or_insert_with(|| self.look.worth(unit))
    }

    /// Declining is rated 0.
    fn rate(&mut self, question: Question, action: Action) -> i32 {
        let (look, state) = (self.look, self.look.state);
        match (question, action) {
            (Question::Pick, Action::Pick(line)) => self.with_effects(|mind| mind.bench.pick(line)),
            (Question::Row, Action::Row(row)) => self.with_effects(|mind| mind.bench.read_row(row)),
            (Question::Grip, _) => {
                self.bench.blow().two_handed = action == Action::TwoHanded;
                self.best_effects()
            }
            (Question::Lower { by, .. }, Action::Lower(defence)) => {
                self.within(*state.sequence(), |mind| {
                    mind.bench.play().lower_save(defence, by);
                    mind.against_all()
                })
            }
            (Question::Splash(_), Action::Choose(unit)) => self.within(*state.sequence(), |mind| {
                mind.bench.play().turn_blow_on(unit, true, false);
                mind.against_victim()
            }),
            (Question::Style { unit, target }, Action::Style(at)) => {
                let style = look.kit(unit).styles[usize::from(at)];
                let stays = !look.has(unit, Stat::Mobile)
                    || !(look.style_weapons(unit, target, style) & look.kit(unit).melee).is_empty();
                self.phased(unit, target, style).unwrap_or(NEVER)
                    - if stays { self.freedom(unit) } else { 0 }
            }
            (Question::Style { unit, target }, _) => {
                self.styled(unit, target, look.attack_weapons(unit, target), None, 0) + 1
            }
            (Question::Work(work), _) => self.go_on(&work, action),
            (Question::Answer, Action::StrikeBack) => self.counter(),
            (Question::Answer, _) => self.persistence(),
            (Question::Weapon { unit, target, cause, .. }, Action::Item(item)) => {
                let is_unveiled =
                    state.hidden.contains(unit) && !look.has(unit, Stat::KeepsStealth);
                let loss = if is_unveiled { self.worth(unit) / 10 } else { 0 };
                self.best_single(unit, target, cause, item.into()) - loss
            }
            (Question::Riposte | Question::Throw(_), Action::Item(item)) => {
                let sequence = state.sequence();
                match question {
                    Question::Riposte => self.best_single(
                        sequence.target,
                        sequence.attacker,
                        Cause::Counter,
                        item.into(),
                    ),
                    _ => self.best_single(
                        sequence.attacker,
                        sequence.target,
                        Cause::Extra,
                        item.into(),
                    ),
                }
            }
            (Question::Riposte, Action::Cast(slot)) => {
                self.bolt(state.sequence().target, slot, state.sequence().attacker)
            }
            (Question::Step(unit), Action::Step(tile)) => self.step(unit, tile),
            (Question::Hand(unit), Action::Item(item)) => {
                -self.drop_in_worth(unit, |mind| mind.bench.state[unit].dropped = item.into()) - 1
            }
            (Question::Break { victim, .. }, Action::Item(item)) => {
                self.drop_in_worth(victim, |mind| mind.bench.state[victim].broken |= item)
            }
            (Question::Form { unit, slot }, Action::Form(form)) => {
                let freedom = self.freedom(unit);
                state.activation.map_or(0, |now| self.form(now, slot, form, freedom))
            }
            (Question::Origin(casting), Action::Choose(origin)) => {
                self.best_aim(&Casting { origin, ..casting }).unwrap_or(0)
            }
            (Question::Target(casting), _) => self.aimed(&casting, action),
            (Question::Cover { casting, tile }, Action::Cover(way)) => {
                let (low, high) = look.covers(&casting, tile)[usize::from(way)];
                self.discharged(&Casting { aim: Aim::Area(low, high), ..casting })
            }
            (Question::Offer(frame), Action::Accept) => self.offered(&frame),
            (Question::Offer(_) | Question::Hand(_) | Question::Step(_), _)
            | (Question::Weapon { .. } | Question::Throw(_), Action::Skip) => 0,
            _ => self.try_out(look.decider(), None, |play| {
                play.ask(question);
                play.answer(action);
            }),
        }
    }

    fn go_on(&mut self, work: &Work, action: Action) -> i32 {
        let (unit, phases) = (work.unit, self.look.state.clock() - work.began);
        match (work.task, action) {
            (_, Action::Abandon) => 0,
            (Task::Waiting { target, style, weapons }, Action::Release) => {
                self.styled(unit, target, weapons, Some(style), phases) + 1
            }
            (Task::Waiting { .. }, _) => self.promise(work),
            (Task::Repeating { target, weapon, .. }, _) => {
                let is_melee = self.look.kit(unit).melee.contains(weapon);
                self.best_single(unit, target, Cause::Repeat, weapon.into())
                    + self.aftermath(unit, target, is_melee)
                    + 1
            }
            (Task::Charging(casting), Action::Release) => self.best_aim(&casting).unwrap_or(-1),
            (Task::Charging(casting), Action::Wait) => self.ripened(casting) + 1,
            (Task::Charging(_), _) => {
                self.look.might(unit) / 4 * self.look.actions_left(unit).min(1)
            }
            (Task::Channel(casting), _) => self.harm_of(&casting) + 1,
            _ => 1,
        }
    }
}
