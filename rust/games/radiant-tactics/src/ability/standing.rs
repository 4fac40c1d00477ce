//! Stats, worked out whenever they are read.

use lanista_core::ability::Op;

use super::{Effect, Frame, Gift, Power, Source, Value};
use crate::Look;
use crate::content::{Kit, Library};
use crate::stat::{Stat, Stats};
use crate::terms::{Condition, Conditions, Defences};
use crate::unit::{Unit, Units};

/// How deep one stat may depend on others. Past it, only cards' constants and conditions count.
const MAX_DEPTH: u8 = 2;

/// One stat of one kit, with all that tells whether its base stands. Most reads need no more.
#[derive(Clone, Copy)]
pub struct Reading {
    base: i32,
    /// The bits of the conditions that change it, and [`ALWAYS`] if a card's ability may.
    changed_by: u32,
}

/// A bit that no condition has.
const ALWAYS: u32 = 1 << Condition::COUNT;

/// One unit's stats, for reading several in a row.
#[derive(Clone, Copy)]
pub struct StatsOf<'a> {
    look: Look<'a>,
    unit: Unit,
    readings: &'a [Reading; Stat::COUNT],
    conditions: u32,
}

impl StatsOf<'_> {
    #[inline(always)]
    pub fn get(&self, stat: Stat) -> i32 {
        let (look, reading) = (self.look, self.readings[stat.index()]);
        let may_differ =
            self.conditions & reading.changed_by != 0 || look.state.touched.contains(stat);
        debug_assert!(may_differ || reading.base == look.worked_out(self.unit, stat));
        if may_differ { look.worked_out(self.unit, stat) } else { reading.base }
    }
}

pub fn readings(library: &Library, kits: &[Kit], auras: Stats) -> Vec<[Reading; Stat::COUNT]> {
    let reading = |kit: &Kit, stat: Stat| Reading {
        base: kit.base[stat],
        changed_by: library.conditions_that_change[stat.index()].0
            | if (kit.varying | auras).contains(stat) { ALWAYS } else { 0 },
    };
    kits.iter().map(|kit| std::array::from_fn(|at| reading(kit, Stat::from_index(at)))).collect()
}

impl<'a> Look<'a> {
    #[inline(always)]
    pub fn stats_of(self, unit: Unit) -> StatsOf<'a> {
        let figure = &self.state[unit];
        let readings = &self.game.readings[usize::from(figure.kit)];
        StatsOf { look: self, unit, readings, conditions: figure.conditions.0 | ALWAYS }
    }

    #[inline(always)]
    pub fn stat(self, unit: Unit, stat: Stat) -> i32 {
        self.stats_of(unit).get(stat)
    }

    #[cold]
    #[inline(never)]
    fn worked_out(self, unit: Unit, stat: Stat) -> i32 {
        let kit = self.kit(unit);
        let mut value = kit.base[stat];
        let conditions =
            self.state[unit].conditions & self.library().conditions_that_change[stat.index()];
        if !conditions.is_empty() {
            value = self.with_conditions(unit, stat, value, conditions);
        }
        if (kit.varying | self.game.auras | self.state.touched).contains(stat) {
            value = self.with_abilities(unit, stat, value);
        }
        value
    }

    #[inline(always)]
    pub fn has(self, unit: Unit, keyword: Stat) -> bool {
        self.stat(unit, keyword) > 0
    }

    #[inline]
    pub fn defences_with(self, unit: Unit, stat: Stat) -> Defences {
        Defences(self.stat(unit, stat) as u8)
    }

    #[inline]
    pub fn conditions_with(self, unit: Unit, stat: Stat) -> Conditions {
        Conditions(self.stat(unit, stat) as u32)
    }

    #[inline]
    pub fn units_with(self, unit: Unit, stat: Stat) -> Units {
        Units(self.stat(unit, stat) as u32) & self.state.standing
    }

    fn with_conditions(
        self,
        unit: Unit,
        stat: Stat,
        mut value: i32,
        conditions: Conditions,
    ) -> i32 {
        // Reversed poise lowers saves, and still takes more foes to flank.
        let is_sum = stat < Stat::BannerAdvantage;
        let reversed = match is_sum && stat != Stat::Steadiness {
            true => self.conditions_with(unit, Stat::Reversed),
            false => Conditions::NONE,
        };
        for condition in conditions.iter() {
            let stacks = if is_sum { self.state[unit].stacks[condition].into() } else { 1 };
            let times = if reversed.contains(condition) { -stacks } else { stacks };
            for (_, each) in self.library()[condition].changes.iter().filter(|it| it.0 == stat) {
                value = stat.combine(value, each * times);
            }
        }
        value
    }

    #[inline(never)]
    fn with_abilities(mut self, unit: Unit, stat: Stat, mut value: i32) -> i32 {
        if self.depth == MAX_DEPTH {
            return value;
        }
        self.depth += 1;
        let (state, library) = (self.state, self.library());
        let others = if self.game.auras.contains(stat) { state.standing } else { Units::NONE };
        for holder in (others | unit.into()).iter() {
            let kit = self.kit(holder);
            if !(if holder == unit { kit.varying } else { kit.auras }).contains(stat) {
                continue;
            }
            let mut counted = None;
            for entry in kit.standing.iter().filter(|entry| entry.stat == stat) {
                // Entries of one clause stand together, and two daggers give their passive once.
                let clause = Some((entry.holding.ability, entry.clause));
                let is_twin = clause == counted && entry.holding.source != Source::Innate;
                if is_twin || !self.is_live(holder, entry.holding.source) {
                    continue;
                }
                let frame = self.standing_frame(Frame::new(entry.holding, holder));
                if let Some(more) = self.given(&library[frame.ability], entry.clause, &frame, unit)
                {
                    (value, counted) = (stat.combine(value, more), clause);
                }
            }
        }
        if !state.touched.contains(stat) {
            return value;
        }
        for status in
            state.statuses.iter().filter(|it| it.unit == unit && it.gift == Gift::Stat(stat))
        {
            value = stat.combine(value, status.value);
        }
        for status in
            self.boons(state.standing | unit.into(), |card| card.granted_stats.contains(stat))
        {
            for &ability in &library.card_of(status.ability).grants {
                let (power, frame) =
                    (&library[ability], self.standing_frame(status.frame(ability)));
                for modifier in power.modifiers().filter(|it| it.stat == stat) {
                    let more = self.given(power, modifier.clause, &frame, unit);
                    value = more.map_or(value, |more| stat.combine(value, more));
                }
            }
        }
        value
    }

    /// A standing ability's `target` is whoever its holder is fighting just now.
    fn standing_frame(self, frame: Frame) -> Frame {
        let target = self.state.sequences.last().map(|sequence| {
            let victim = sequence.blow.as_ref().map_or(sequence.target, |blow| blow.victim);
            if sequence.attacker == frame.holder { victim } else { sequence.attacker }
        });
        Frame { target, ..frame }
    }

    /// What one clause of a standing ability gives `unit`.
    fn given(self, power: &Power, clause: usize, frame: &Frame, unit: Unit) -> Option<i32> {
        let (scope, script) = (self.scope(frame), &power.script);
        let Effect::Modify(who, _, value) = script.clauses[clause].effect()? else { return None };
        if !scope.includes(&who.group, unit) || !scope.allows(script.condition.as_ref()) {
            return None;
        }
        let mut reached = 0;
        while reached < clause {
            reached = match &script.clauses[reached].op {
                Op::Unless(proviso, to) if !proviso.holds(&scope) => usize::from(*to),
                Op::Jump(to) => usize::from(*to),
                _ => reached + 1,
            };
        }
        let amount = match value {
            Value::Amount(amount) | Value::Ceiling(amount) => amount.value(0, &scope),
            _ => 0,
        };
        (reached == clause).then(|| self.value_of(value, amount, frame))
    }

    /// As a stat holds it, given what its amount came to.
    pub(super) fn value_of(self, value: &Value, amount: i32, frame: &Frame) -> i32 {
        match value {
            Value::Amount(_) => amount,
            Value::Ceiling(_) => Stat::NO_CEILING - amount,
            Value::Bits(bits) => *bits,
            Value::Units(group) => self.scope(frame).members(group).0 as i32,
        }
    }

    /// Whether the unit has the use of what an ability comes from, whatever it is attacking with.
    pub fn is_live(self, unit: Unit, source: Source) -> bool {
        let figure = &self.state[unit];
        match source {
            Source::Innate | Source::Mastery(_) | Source::Boon => true,
            Source::Held(item) | Source::Rune { weapon: item, .. } => figure.working.contains(item),
            Source::Carried(item) => {
                figure.working.contains(item) || !figure.held.contains(item) && figure.carries(item)
            }
            Source::Weapon(item, level) => {
                figure.working.contains(item) && self.level(unit, item) >= level
            }
            Source::Spell(slot) => self.knows(unit, slot),
            Source::Disease => !self.has(unit, Stat::Medicine),
        }
    }
}
