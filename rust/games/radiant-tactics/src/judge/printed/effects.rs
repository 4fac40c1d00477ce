//! What it makes of an attack (`ai.precision`, `ai.ranking`).

use std::cmp::Reverse;

use super::least;
use crate::Look;
use crate::ability::{Effect, Frame, Moment, Signal};
use crate::action::Action;
use crate::judge::bench::Bench;
use crate::stat::Stat;
use crate::terms::Condition;
use crate::unit::Unit;

/// Lower is more damaging.
fn rank(look: Look<'_>, victim: Unit, condition: Condition) -> u8 {
    let figure = &look.state[victim];
    let disables = figure.stacks[condition] == 1 && !figure.is_disabled();
    match condition {
        Condition::MortalWound => 0,
        Condition::ArmLoss if disables => 1,
        Condition::LegLoss if disables => 2,
        Condition::ArmLoss => 3,
        Condition::LegLoss => 4,
        Condition::Bleed => 5,
        Condition::DestroyArmor => 6,
        Condition::Knockdown => 7,
        Condition::Immobilize => 8,
        _ if look.library().harmful.contains(condition) => 9,
        _ => 10,
    }
}

/// Whether one more of it would be anything to the unit.
pub fn would_change(look: Look<'_>, unit: Unit, condition: Condition) -> bool {
    let (settled, figure) = (look.settled(condition), &look.state[unit]);
    !look.conditions_with(unit, Stat::Immune).contains(condition)
        && match settled {
            Condition::DestroyArmor => look.armor(unit) > 0,
            Condition::DestroyItem => !look.breakable(unit).is_empty(),
            Condition::MortalWound => !figure.doomed,
            _ if settled.is_instant() => true,
            _ if look.library()[settled].is_control => figure.stacks[settled] == 0,
            _ => figure.stacks[settled] < look.library()[settled].most,
        }
}

/// The best effect of the attack on the bench: whether it is in vain, and its rank.
fn standing(bench: &mut Bench<'_>) -> (bool, u8) {
    let (attacker, victim) = (bench.state.sequence().attacker, bench.blow().victim);
    bench.shape_at(Moment::Forces, attacker, victim);
    bench.shape_at(Moment::Saves, victim, attacker);
    let blow = *bench.blow();
    let odds = bench.look().odds(&blow);
    let each = blow.effects.iter().map(|&(condition, stacks)| {
        let signal = Signal::between(Moment::Inflicts, attacker, victim).of(condition, stacks);
        let (riders, look) = (bench.hear(signal), bench.look());
        // cond.destroy-armor: with no armor left, it still sets its riders off.
        let has_riders =
            condition == Condition::DestroyArmor && riders.iter().any(|it| look.can_begin(it));
        let tells = match look.library().harmful.contains(condition) {
            true => {
                odds.can_pass(look.allowed(&blow, condition))
                    && (has_riders || would_change(look, victim, condition))
            }
            false => would_change(look, attacker, condition),
        };
        (!tells, rank(look, victim, condition))
    });
    each.min().unwrap_or((true, u8::MAX))
}

pub fn pick(look: Look<'_>, actions: &[Action]) -> Option<Action> {
    let (mut bench, blank) = (Bench::new(look.game, look.state), *look.blow()?);
    least(actions, |action| {
        let Action::Pick(line) = action else { return None };
        *bench.blow() = blank;
        bench.pick(line);
        bench.shape_at(Moment::Strikes, look.state.sequence().attacker, blank.victim);
        Some(standing(&mut bench))
    })
}

/// The highest of the defences that could save the attack.
pub fn lower(look: Look<'_>, actions: &[Action]) -> Option<Action> {
    let blow = look.blow()?;
    let needs = look.needs(look.state.sequence(), blow);
    least(actions, |action| {
        let Action::Lower(defence) = action else { return None };
        let saves = look.harms(blow).iter().any(|it| look.allowed(blow, it).contains(defence));
        Some(Reverse((saves, needs[defence.index()])))
    })
}

/// It takes what is offered (`ai.abilities`), unless that makes its attack less damaging, moves it
/// after attacking, or only trades one spell for another.
pub fn accepts(look: Look<'_>, frame: &Frame) -> bool {
    let power = &look.library()[frame.ability];
    let moves =
        |it: &Effect| matches!(it, Effect::Vault) && power.moment() == Some(Moment::Finishes);
    if power
        .effects()
        .any(|it| moves(it) || matches!(it, Effect::Equip { .. } | Effect::Retreat(_)))
    {
        return false;
    }
    let Some(&blow) = look.blow().filter(|_| power.moment() == Some(Moment::Strikes)) else {
        return true;
    };
    let mut bench = Bench::new(look.game, look.state);
    let before = standing(&mut bench);
    *bench.blow() = blow;
    bench.shape(&power.script, *frame);
    standing(&mut bench) <= before
}
