//! Which spell it casts, and at what (`ai.abilities`).

use std::cmp::Reverse;

use lanista_core::grid::Cell;

use super::effects::would_change;
use super::{least, plan, rank};
use crate::Look;
use crate::ability::{Effect, Moment};
use crate::action::Action;
use crate::content::{Spell, Via};
use crate::figure::Slot;
use crate::judge::bench::Bench;
use crate::stat::Stat;
use crate::state::{Activation, reading_order};
use crate::step::Question;
use crate::terms::Condition;
use crate::unit::{Unit, Units};
use crate::work::{Aim, Casting, Form, Task};

/// The bleed at which an ally is healed.
const BLEEDING: u8 = 3;

/// Lower is better: the rank of the nearest foe that it reaches, then its margin of foes over allies.
type Merit = ((i32, bool, u8), i32);

pub fn price(look: Look<'_>, unit: Unit, slot: Slot) -> u8 {
    let (known, spell) = look.known(unit, slot);
    known.cost.unwrap_or(spell.cost)
}

fn effects<'a>(look: Look<'a>, spell: &Spell) -> impl Iterator<Item = &'a Effect> + use<'a> {
    spell.effect.into_iter().flat_map(move |ability| look.library()[ability].effects())
}

fn is_healing(look: Look<'_>, spell: &Spell) -> bool {
    spell.attack.is_none()
        && effects(look, spell).any(|effect| {
            matches!(
                effect,
                Effect::Lose(_, Condition::Bleed, _) | Effect::RestoreLimbs(..) | Effect::Revive(_)
            )
        })
}

fn is_maimed(look: Look<'_>, unit: Unit) -> bool {
    let stacks = &look.state[unit].stacks;
    stacks[Condition::ArmLoss] + stacks[Condition::LegLoss] > 0
}

/// How badly an ally needs this healing spell; the lowest is the most.
fn need(look: Look<'_>, casting: &Casting, ally: Unit) -> Option<i32> {
    let bleed = look.state[ally].stacks[Condition::Bleed];
    let (is_maimed, is_charged) = (is_maimed(look, ally), casting.potency.form == Form::Charged);
    let needs = effects(look, &look.library()[casting.spell]).filter_map(|effect| match effect {
        Effect::Revive(_) if !look.state.stands(ally) => Some(0),
        Effect::RestoreLimbs(..) if is_maimed && is_charged => Some(1),
        Effect::Lose(_, Condition::Bleed, _) if bleed >= BLEEDING || is_maimed && bleed > 0 => {
            Some(300 - i32::from(bleed))
        }
        _ => None,
    });
    needs.min()
}

/// Whether the spell's boon or stat is on the unit already, or on anyone.
fn is_up(look: Look<'_>, casting: &Casting, on: Option<Unit>) -> bool {
    let (library, side) = (look.library(), casting.caster.side());
    look.state.statuses.iter().any(|status| {
        library[status.ability].card == library[casting.spell].card
            && status.giver.side() == side
            && on.is_none_or(|unit| status.unit == unit)
    })
}

/// A boon of the field that waits for a charge or an activation needs a foe with one to come.
fn has_subjects(look: Look<'_>, casting: &Casting) -> bool {
    let (state, library) = (look.state, look.library());
    let moments = library[library[casting.spell].card].granted_moments;
    let due = state.foes(casting.caster).such_that(|foe| !state[foe].activated);
    let must_charge = |foe: Unit| {
        state[foe].reach > 0
            && !state
                .foes(foe)
                .iter()
                .any(|it| look.can_attack(foe, it) || state.distance(foe, it) == 1)
    };
    match (moments.contains(Moment::Activates), moments.contains(Moment::Charges)) {
        (true, _) => !due.is_empty(),
        (false, true) => due.iter().any(must_charge),
        (false, false) => true,
    }
}

/// The foes that it would do something to, and the other allies that it would catch.
fn caught(look: Look<'_>, casting: &Casting) -> (Units, Units) {
    let (caster, victims) = (casting.caster, look.victims(casting));
    let clauses = look.library()[casting.spell].attack.iter().flat_map(|it| &it.clauses);
    let harms = clauses.filter_map(|clause| match clause.effect()? {
        Effect::Inflict(condition, _) => Some(*condition),
        _ => None,
    });
    let foes = (victims & look.state.foes(caster)).such_that(|foe| {
        harms.clone().any(|condition| match condition {
            Condition::Pull => look.pull_path(caster, foe, 1).next().is_some(),
            _ => would_change(look, foe, condition),
        })
    });
    (foes, (victims & caster.side().units()) - caster.into())
}

/// Of a spell that has its aim. `None` if it would change nothing, or must not be cast so.
fn merit(look: Look<'_>, casting: &Casting) -> Option<Merit> {
    let (state, caster, spell) = (look.state, casting.caster, &look.library()[casting.spell]);
    let order = |tile: Cell, first: i32| Some(((first, false, reading_order(tile)), 0));
    if spell.attack.is_some() {
        let (foes, allies) = caught(look, casting);
        let nearest = foes.iter().map(|foe| rank(look, caster, foe)).min()?;
        let margin = i32::from(foes.len()) - i32::from(allies.len());
        return (margin > 0).then_some((nearest, -margin));
    }
    match casting.aim {
        Aim::Unit(ally) if is_healing(look, spell) => {
            order(state.at(ally), need(look, casting, ally)?)
        }
        Aim::Unit(unit) if is_up(look, casting, Some(unit)) => None,
        Aim::Unit(unit) => Some((rank(look, caster, unit), 0)),
        Aim::Tile(tile) if spell.summons.is_some() => {
            let is_its = |it| state[it].summoner == Some(caster) && look.kit(it).is_conjured;
            let gap = state.foes(caster).iter().map(|foe| state.at(foe).steps_to(tile)).min()?;
            order(tile, gap).filter(|_| !state.standing.iter().any(is_its))
        }
        _ => {
            let changes = |effect: &Effect| match effect {
                Effect::Raise(_) => !look.fallen_allies(caster).is_empty(),
                Effect::FieldBoon => !is_up(look, casting, None) && has_subjects(look, casting),
                Effect::Boon(..) | Effect::Modify(..) => !is_up(look, casting, None),
                // Trading places gains a unit with no eye for position nothing.
                Effect::Exchange(_) => false,
                _ => true,
            };
            order(state.at(caster), 0).filter(|_| effects(look, spell).any(changes))
        }
    }
}

/// The best that can come of one answer to the question of its target.
fn merit_of(look: Look<'_>, casting: &Casting, action: Action) -> Option<Merit> {
    let mut best: Option<Merit> = None;
    look.each_outcome(casting, action, |aim| {
        best = best.into_iter().chain(merit(look, &Casting { aim, ..*casting })).min();
    });
    best
}

fn best_merit(look: Look<'_>, casting: &Casting) -> Option<Merit> {
    let mut best: Option<Merit> = None;
    look.each_aim(casting, &mut |action| {
        best = best.into_iter().chain(merit_of(look, casting, action)).min();
    });
    best
}

/// The form in which the spell is worth casting from where the caster stands.
pub fn form(look: Look<'_>, now: Activation, slot: Slot) -> Option<Form> {
    let (unit, (known, spell)) = (now.unit, look.known(now.unit, slot));
    // A novice that channelled a mere buff would never act again.
    let channels = known.via == Via::Granted
        || spell.attack.is_some()
        || spell.summons.is_some()
        || look.has(unit, Stat::LightChannel)
        || look.has(unit, Stat::FreeChannel);
    let mends = |casting: &Casting| {
        effects(look, spell).any(|effect| matches!(effect, Effect::RestoreLimbs(..)))
            && look.spell_targets(casting).iter().any(|ally| is_maimed(look, ally))
    };
    [Form::Charged, Form::Channelled, Form::Plain].into_iter().find(|&form| {
        let casting = look.casting_of(unit, slot, form);
        look.may_cast(now, slot, form).is_ok()
            && match form {
                Form::Charged => mends(&casting),
                Form::Channelled => channels,
                Form::Plain => true,
            }
            && look
                .origins(casting)
                .iter()
                .any(|origin| best_merit(look, &Casting { origin, ..casting }).is_some())
    })
}

fn costliest(look: Look<'_>, now: Activation, only_healing: bool) -> Option<Slot> {
    let slots = (0..look.kit(now.unit).spells.len()).map(Slot::from_index);
    slots
        .filter(|&slot| !only_healing || is_healing(look, look.known(now.unit, slot).1))
        .filter(|&slot| form(look, now, slot).is_some())
        .min_by_key(|&slot| Reverse(price(look, now.unit, slot)))
}

pub fn cast_here(look: Look<'_>, now: Activation) -> Option<Action> {
    costliest(look, now, false).map(Action::Cast)
}

/// To the cheapest tile from which it has a spell to cast.
fn approach(look: Look<'_>, now: Activation, only_healing: bool) -> Option<Action> {
    let unit = now.unit;
    let is_wanted = |slot| !only_healing || is_healing(look, look.known(unit, slot).1);
    if now.acted || !(0..look.kit(unit).spells.len()).map(Slot::from_index).any(is_wanted) {
        return None;
    }
    let (mut bench, moved) = (Bench::new(look.game, look.state), Activation { moved: true, ..now });
    let (_, tile) = plan::open_tiles(look, now).into_iter().skip(1).find(|&(cost, tile)| {
        bench.place(unit, tile, look.state[unit].movement - cost);
        costliest(bench.look(), moved, only_healing).is_some()
    })?;
    Some(Action::Move(tile))
}

pub fn move_to_cast(look: Look<'_>, now: Activation) -> Option<Action> {
    approach(look, now, false)
}

pub fn heal(look: Look<'_>, now: Activation) -> Option<Action> {
    costliest(look, now, true).map(Action::Cast).or_else(|| approach(look, now, true))
}

/// Whether a channel has come to catch allies, and no more foes than those.
pub fn has_turned_sour(look: Look<'_>, casting: &Casting) -> bool {
    let (foes, allies) = caught(look, casting);
    !allies.is_empty() && foes.len() <= allies.len()
}

/// Lets a stored spell go, and drops a harmful channel that it would not now begin.
pub fn tidy(look: Look<'_>, now: Activation, actions: &[Action]) -> Option<Action> {
    least(actions, |action| match action {
        Action::Unleash(at) => match look.stored_spells(now.unit).nth(at.into())?.task {
            Task::Stored(casting) => best_merit(look, &casting).map(|_| 0),
            _ => None,
        },
        Action::Drop(at) => {
            let work = look.droppable_works(now.unit).nth(at.into())?;
            let Task::Channel(casting) = work.task else { return None };
            let is_spent = look.library()[casting.spell].attack.is_some()
                && work.began < look.state.clock()
                && merit(look, &casting).is_none();
            is_spent.then_some(1)
        }
        _ => None,
    })
}

pub fn answer(look: Look<'_>, question: Question, actions: &[Action]) -> Option<Action> {
    least(actions, |action| {
        // ai.tile
        let (merit, tile) = match (question, action) {
            (Question::Origin(casting), Action::Choose(origin)) => {
                (best_merit(look, &Casting { origin, ..casting }), look.state.at(origin))
            }
            (Question::Cover { casting, tile }, Action::Cover(way)) => {
                let (low, high) = look.covers(&casting, tile)[usize::from(way)];
                let corner = Cell::new(low.column(), high.row());
                (merit(look, &Casting { aim: Aim::Area(low, high), ..casting }), corner)
            }
            (Question::Target(casting), Action::Tile(tile)) => {
                (merit_of(look, &casting, action), tile)
            }
            (Question::Target(casting), Action::Choose(unit)) => {
                (merit_of(look, &casting, action), look.state.at(unit))
            }
            (Question::Target(casting), _) => {
                (merit_of(look, &casting, action), look.state.at(casting.origin))
            }
            _ => return None,
        };
        Some((merit?, reading_order(tile)))
    })
}
