//! What one unit can choose among: its gear, spells, abilities and works.

use lanista_core::grid::Cell;
use lanista_core::observe::Kinds;
use lanista_core::{features, kinds};

use super::cards::{Does, Magic};
use crate::Look;
use crate::ability::{Cost, Moment};
use crate::figure::{Item, Slot};
use crate::unit::Unit;
use crate::work::{self, Casting, Work};

const TASKS: Kinds<work::Task> = kinds! {
    "attack" => work::Task::Waiting { .. } | work::Task::Repeating { .. } | work::Task::Echo { .. },
    "charge" => work::Task::Charging(_) | work::Task::Stored(_),
    "channel" => work::Task::Channel(_) | work::Task::Mass { .. },
    "melody" => work::Task::Melody { .. },
    "egress" => work::Task::Egress { .. },
};

fn casting_in(work: &Work) -> Option<Casting> {
    use work::Task::*;
    match work.task {
        Charging(casting) | Stored(casting) | Channel(casting) | Mass { casting, .. } => {
            Some(casting)
        }
        _ => None,
    }
}

features! {
    pub Gear(look: Look<'_>, unit: Unit, item: Item) with {
        let (figure, kit) = (&look.state[unit], look.kit(unit));
        let (gear, is_weapon) = (&kit.gear[item.index()], kit.weapons.contains(item));
    } {
        flag("carried") => figure.carries(item),
        flag("held") => figure.held.contains(item),
        flag("melee weapon") => kit.melee.contains(item),
        flag("ranged weapon") => is_weapon && !kit.melee.contains(item),
        flag("thrown") => kit.thrown.contains(item),
        flag("rune") => gear.arm.rune.is_some(),
        number("hands", 2) => gear.hands,
        number("block", 20) => gear.block,
        number("attacks", 6) => if is_weapon { gear.arm.attacks } else { 0 },
        number("level", 3) => if is_weapon { look.level(unit, item).index() } else { 0 },
        part::<Does>("") =>
            |row| look.game.sheets.gear[usize::from(figure.kit)].copy(row, item.index()),
    }

    pub Known(look: Look<'_>, unit: Unit, slot: Slot) with {
        let (known, spell) = look.known(unit, slot);
    } {
        flag("ready") => look.knows(unit, slot),
        number("cost", 6) => known.cost.unwrap_or(spell.cost),
        part::<Magic>("") => |row| look.library().sheets.spells.copy(row, known.spell.0),
    }

    pub Usable(look: Look<'_>, unit: Unit, slot: Slot) with {
        let id = look.kit(unit).uses[slot.index()].ability;
        let power = &look.library()[id];
        let focus = |cost: &Cost| if let Cost::Focus(focus) = *cost { Some(focus) } else { None };
    } {
        flag("unused") => !look.state[unit].used.contains(slot),
        flag("takes the action") => power.moment() == Some(Moment::Action),
        number("focus cost", 6) => power.script.costs.iter().find_map(focus).unwrap_or(0),
        part::<Does>("") => |row| look.library().sheets.powers.copy(row, id.0),
    }

    pub Task(look: Look<'_>, work: &Work) with {
        let casting = casting_in(work);
    } {
        one_of("task", TASKS.names) => TASKS.of(&work.task),
        number("phases so far", 6) => look.state.clock().saturating_sub(work.began),
        number("potency", 4) => casting.map_or(0, |it| it.potency.level),
        part::<Magic>("") =>
            |row| look.library().sheets.spells.copy_any(row, casting.map(|it| it.spell.0)),
    }

    pub Area(low: Cell, high: Cell) {
        cell("from") => low,
        cell("to") => high,
    }
}
