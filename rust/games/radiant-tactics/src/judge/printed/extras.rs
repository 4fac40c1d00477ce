//! Hiding, songs, items and the other abilities on its menu (`ai.abilities`).

use lanista_core::ability::Op;

use super::{least, plan, rank};
use crate::Look;
use crate::ability::{Cost, Effect, Frame, Moment, Power, Source};
use crate::action::Action;
use crate::figure::Slot;
use crate::judge::bench::Bench;
use crate::stat::Stat;
use crate::state::{Activation, reading_order};
use crate::unit::Unit;

fn power<'a>(look: Look<'a>, unit: Unit, slot: Slot) -> &'a Power {
    &look.library()[look.kit(unit).uses[slot.index()].ability]
}

fn hides(power: &Power) -> bool {
    power.effects().any(|effect| matches!(effect, Effect::Hide(_)))
}

pub fn hides_by_action(look: Look<'_>, unit: Unit, slot: Slot) -> bool {
    let power = power(look, unit, slot);
    hides(power) && power.moment() == Some(Moment::Action)
}

/// By the cheapest means that leaves it the attack that it has planned.
pub fn hide(
    look: Look<'_>,
    now: Activation,
    attack: Option<Action>,
    actions: &[Action],
) -> Option<Action> {
    let unit = now.unit;
    let has_spell =
        || super::magic::cast_here(look, now).is_some() || super::magic::heal(look, now).is_some();
    let must_move = || attack.is_none() && super::magic::move_to_cast(look, now).is_some();
    least(actions, |action| {
        let Action::Use(slot) = action else { return None };
        let power = Some(power(look, unit, slot)).filter(|it| hides(it))?;
        if power.moment() == Some(Moment::Action) {
            return (attack.is_none() && !has_spell() && !must_move()).then_some(1);
        }
        if !power.script.costs.contains(&Cost::Movement) {
            return Some(0);
        }
        let mut bench = Bench::new(look.game, look.state);
        bench.play().spend_move(unit);
        bench.play().unlink(unit);
        let left = plan::attack(bench.look(), bench.state.activation?);
        (attack.is_none() && !must_move() || attack.is_some() && left == attack).then_some(2)
    })
}

/// Whether an ability would do something for an ally: a cure needs an ill, and sight a hidden foe.
fn helps(look: Look<'_>, power: &Power, ally: Unit) -> bool {
    let cures = || {
        power.effects().filter_map(|effect| match effect {
            Effect::Lose(_, condition, _) => Some(*condition),
            _ => None,
        })
    };
    if cures().next().is_some() {
        return cures().any(|condition| look.state[ally].conditions.contains(condition));
    }
    let sees = power.effects().any(|effect| matches!(effect, Effect::Modify(_, Stat::Sees, _)));
    !sees || !(look.state.hidden & look.state.foes(ally)).is_empty()
}

/// The nearest foe; or else an ally whom it helps, itself before the rest.
pub fn chosen(look: Look<'_>, frame: &Frame) -> Option<Unit> {
    let (holder, power) = (frame.holder, &look.library()[frame.ability]);
    let choices = look.choices_at(frame);
    let foe = (choices - holder.side().units()).iter().min_by_key(|&foe| rank(look, holder, foe));
    foe.or_else(|| {
        let order = |ally: Unit| reading_order(look.state.at(ally));
        choices.iter().min_by_key(|&it| (!helps(look, power, it), it != holder, order(it)))
    })
}

pub fn song_or_item(look: Look<'_>, unit: Unit, actions: &[Action]) -> Option<Action> {
    least(actions, |action| {
        let Action::Use(slot) = action else { return None };
        let (frame, power) =
            (Frame::new(look.kit(unit).uses[slot.index()], unit), power(look, unit, slot));
        let is_wanted = || match power.script.clauses.first().map(|clause| &clause.op) {
            Some(Op::Choose(_)) => chosen(look, &frame)
                .is_some_and(|it| it.side() != unit.side() || helps(look, power, it)),
            _ => true,
        };
        match (power.moment()?, frame.source) {
            (Moment::Inspire, _) => Some(0),
            (Moment::Use, Source::Held(_) | Source::Carried(_)) => is_wanted().then_some(1),
            _ => None,
        }
    })
}

/// With no weapon that works, it takes one out of a slot.
pub fn rearm(look: Look<'_>, unit: Unit, actions: &[Action]) -> Option<Action> {
    let arms = |action: &Action| matches!(*action, Action::Swap(_, slotted) if look.kit(unit).weapons.contains(slotted));
    actions.iter().copied().find(arms).filter(|_| look.weapons(unit).is_empty())
}

/// An action that no attack has used puts out burn, or goes on an ability. It never retreats.
pub fn spare_action(look: Look<'_>, unit: Unit, actions: &[Action]) -> Option<Action> {
    least(actions, |action| match action {
        Action::Douse => Some(0),
        Action::Use(slot) => {
            let power = power(look, unit, slot);
            let is_idle = |it: &Effect| matches!(it, Effect::Retreat(_) | Effect::Equip { .. });
            (power.moment() == Some(Moment::Action) && !power.effects().any(is_idle)).then_some(1)
        }
        _ => None,
    })
}
