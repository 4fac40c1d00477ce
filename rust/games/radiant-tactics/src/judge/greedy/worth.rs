//! What a unit is worth to its side: its capture weight and its blows to come, if it lasts.

use crate::Look;
use crate::ability::{Effect, Gift, Moment, Script};
use crate::content::Objective;
use crate::figure::{Item, Slot};
use crate::judge::bench::CERTAIN;
use crate::stat::Stat;
use crate::state::PHASES;
use crate::terms::{Condition, Defence, Level};
use crate::unit::{Side, Unit};

/// One capture weight at the count. All worth is on this scale.
pub const WEIGHT: i32 = 1000;
/// The turns that are looked ahead, where there is no end in sight.
const HORIZON: i32 = 3;
/// The percentage of its worth that a unit keeps, by how many of a pair of limbs it has lost.
const LIMBS: [i32; 3] = [100, 68, 0];
/// A boon that answers the foe's attacks, which no rehearsal of its own can show.
const WARD: i32 = 45;

/// A rough worth of one landing of a condition, to tell a keen weapon from a blunt one.
fn severity(look: Look<'_>, condition: Condition, stacks: i32) -> i32 {
    let rule = &look.library()[look.settled(condition)];
    match condition {
        Condition::MortalWound => 300,
        Condition::ArmLoss | Condition::LegLoss => 170,
        _ if rule.festers => 50 + 35 * stacks.min(8),
        _ if rule.is_control => 60,
        _ => 25,
    }
}

fn sting(look: Look<'_>, script: &Script) -> i32 {
    let each = script.clauses.iter().map(|clause| match clause.effect() {
        Some(Effect::Inflict(condition, amount)) => {
            severity(look, *condition, amount.constant + 2 * amount.dice.len() as i32)
        }
        _ => 0,
    });
    each.sum::<i32>().min(WEIGHT)
}

impl Look<'_> {
    /// This turn included.
    pub(super) fn turns_left(self) -> i32 {
        match self.game.terms.objective {
            Objective::Knockout => HORIZON,
            _ => (i32::from(self.game.terms.turns) - i32::from(self.state.turn.max(1)) + 1)
                .clamp(1, HORIZON + 1),
        }
    }

    /// After this one.
    pub(super) fn phases_left(self) -> i32 {
        self.turns_left() * i32::from(PHASES) - 1 - self.state.phase as i32
    }

    pub(super) fn is_yet_to_act(self, unit: Unit) -> bool {
        !self.state[unit].activated || self.state.activation_of(unit).is_some_and(|now| !now.acted)
    }

    pub(super) fn actions_left(self, unit: Unit) -> i32 {
        self.turns_left() - 1 + i32::from(self.is_yet_to_act(unit))
    }

    /// Whether a keyword will still bind the unit when it next acts (`cond.duration`).
    #[inline(always)]
    fn will_have(self, unit: Unit, keyword: Stat) -> bool {
        self.has(unit, keyword) && self.will_keep(unit, keyword)
    }

    fn will_keep(self, unit: Unit, keyword: Stat) -> bool {
        let (state, library) = (self.state, self.library());
        let causes = state[unit].conditions
            & library.conditions_that_change[keyword.index()]
            & library.timed;
        let turn = state.turn + u8::from(!self.is_yet_to_act(unit));
        let next = (turn * PHASES + self.class(unit) as u8).max(state.clock());
        causes.is_empty() || causes.iter().any(|it| state[unit].ends[it] > next)
    }

    fn keenness(self, unit: Unit, weapon: Item) -> i32 {
        let kit = self.kit(unit);
        let (card, level) = (&self.library()[kit.arm(weapon).weapon], self.level(unit, weapon));
        let line = if kit.burst && !card.rows.is_empty() {
            130
        } else {
            let each = card.picks.iter().map(|pick| {
                sting(self, &pick.line) / if pick.line.condition.is_some() { 3 } else { 1 }
            });
            each.max().unwrap_or(0)
        };
        line + if level == Level::Untrained { 0 } else { 15 * level as i32 }
    }

    /// Roughly what one attack action of its weapons does, and one of its spells.
    fn arms(self, unit: Unit) -> (i32, i32) {
        let (kit, weapons) = (self.kit(unit), self.weapons(unit));
        let stock = i32::from(kit.stock.is_some_and(|it| self.library()[it].repeats > 0));
        let each = weapons.iter().map(|weapon| {
            let is_first = weapons.first() == Some(weapon);
            let attacks = if is_first { i32::from(kit.arm(weapon).attacks) + stock } else { 1 };
            self.keenness(unit, weapon) * attacks.min(12)
        });
        let known = (0..kit.spells.len()).map(Slot::from_index).filter(|&it| self.knows(unit, it));
        let spells = known.map(|slot| {
            let spell = self.known(unit, slot).1;
            let repeats = spell.channels && self.has(unit, Stat::Channelling);
            spell.attack.as_ref().map_or(60, |it| sting(self, it).min(200)) << u8::from(repeats)
        });
        (each.sum::<i32>().min(3 * WEIGHT), spells.max().unwrap_or(0))
    }

    /// Roughly what it does with one activation.
    pub(super) fn might(self, unit: Unit) -> i32 {
        let (weapons, spells) = self.arms(unit);
        weapons.max(spells)
    }

    /// Of all the attacks that it has yet to make.
    pub(super) fn fight(self, unit: Unit) -> i32 {
        let (state, figure, actions) = (self.state, &self.state[unit], self.actions_left(unit));
        if actions == 0 {
            return 0;
        }
        let (mut weapons, spells) = self.arms(unit);
        let edge = 3 * self.stat(unit, Stat::Advantage)
            + 4 * self.stat(unit, Stat::Force)
            + 6 * self.stat(unit, Stat::Finesse)
            + 15 * i32::from(state.hidden.contains(unit));
        weapons = weapons * (100 + edge.clamp(-50, 100)) / 100;
        let first = self.weapons(unit).first();
        let is_melee = first.is_some_and(|it| self.kit(unit).melee.contains(it));
        if is_melee && figure.links.is_empty() {
            weapons = weapons * (6 + i32::from(self.stride(unit).min(4))) / 10;
        }
        let (mut next, mut next_spells) = (weapons, spells);
        if spells > 0 && self.has(unit, Stat::Primed) {
            next_spells += spells / 4;
        }
        if figure.stacks[Condition::Fury] > 0 {
            let each = first.map_or(0, |it| self.keenness(unit, it));
            next += each * i32::from(figure.stacks[Condition::Fury]) * 2 / 3;
        }
        let is_at_hand = || {
            !(self.game.map.melee_range(figure.at, figure.reach)
                & state.taken[unit.side().other().index()])
            .is_empty()
        };
        for (keyword, melee, ranged, magic) in [
            (Stat::NoAction, 0, 0, 0),
            (Stat::NoActivation, 0, 0, 0),
            (Stat::NoMagic, 100, 100, 0),
            (Stat::ShortSight, 90, 30, 30),
            (Stat::Rooted, 10, 85, 85),
            (Stat::Halting, 20, 85, 85),
        ] {
            if self.will_have(unit, keyword) {
                let melee = if melee > 0 && is_at_hand() { melee.max(80) } else { melee };
                next = next * if is_melee { melee } else { ranged } / 100;
                next_spells = next_spells * magic / 100;
            }
        }
        next.max(next_spells) + weapons.max(spells) * (actions - 1) * 3 / 4
    }

    /// The percentage chance that it will be in the zone at the count.
    fn attendance(self, unit: Unit) -> i32 {
        let (map, figure) = (&self.game.map, &self.state[unit]);
        if map.zone.contains(figure.at) {
            return 100;
        }
        let is_due = !figure.activated || self.state.activation_of(unit).is_some();
        let is_held =
            self.will_have(unit, Stat::Rooted) || self.will_have(unit, Stat::NoActivation);
        let moves = self.turns_left() - 1 + i32::from(is_due) - i32::from(is_held);
        let gap = self.steps_round_walls(figure.at, map.zone);
        match moves * i32::from(self.stride(unit)) {
            range if range >= gap => 95,
            range if moves > 0 && range + 2 * moves >= gap => 70,
            _ => 15,
        }
    }

    /// Of its being there to be counted.
    pub(super) fn presence(self, unit: Unit) -> i32 {
        let (figure, size) = (&self.state[unit], i32::from(self.kit(unit).size));
        if figure.doomed || figure.fleeting || figure.is_disabled() {
            return 0;
        }
        let turns = self.turns_left();
        let weight = WEIGHT * i32::from(self.weight(unit));
        let whole = match self.game.terms.objective {
            Objective::Knockout if figure.summoner.is_some() => 0,
            Objective::Knockout => WEIGHT,
            Objective::Capture if turns == 1 => weight * self.attendance(unit) / 100,
            Objective::Capture => (weight + 3 * WEIGHT * size) / 4 * self.attendance(unit) / 100,
            Objective::Points => {
                let is_posted = self.game.map.points.iter().any(|it| it.contains(figure.at));
                size * WEIGHT * turns / 4 + if is_posted { weight / 3 } else { 0 }
            }
        };
        let banner = if self.kit(unit).auras.contains(Stat::DoubleWeight) { WEIGHT / 2 } else { 0 };
        let is_lame =
            figure.stacks[Condition::LegLoss] > 0 && self.game.terms.objective == Objective::Points;
        (whole + banner) * if is_lame { 85 } else { 100 } / 100
    }

    /// The chance that bleed and burn spare it to the end (`cond.bleed`).
    fn endurance(self, unit: Unit, toughness: i32) -> i32 {
        let (library, figure) = (self.library(), &self.state[unit]);
        let (mut chance, sides) = (CERTAIN, i32::from(self.game.options.test_die.sides()));
        for condition in (figure.conditions & library.lingering).iter() {
            let rule = &library[condition];
            let stacks = i32::from(figure.stacks[condition]) - self.stat(unit, Stat::Relief);
            for turn in 0..self.turns_left() * i32::from(rule.festers) {
                let stacks = (stacks + turn * i32::from(rule.grows)).clamp(0, sides);
                // It may yet be put out.
                let doubt = if rule.douses && turn > 0 { 3 } else { 1 };
                chance -= chance * stacks * (20 - toughness) / (20 * sides * doubt);
            }
        }
        chance
    }

    /// The chance that it lasts, against wounds that it has and attacks to come.
    pub(super) fn survival(self, unit: Unit) -> i32 {
        let (state, figure) = (self.state, &self.state[unit]);
        let defences = self.shown_defences(unit, 0);
        let open = |defence: Defence| 20 - i32::from(defences[defence.index()].min(20));
        let toughness = 20 - open(Defence::Toughness);
        let acid = i32::from(figure.stacks[Condition::Acid]) * (self.turns_left() - 1);
        let armor = (open(Defence::Armor) + acid).min(20);
        // Some effects pass any armor.
        let mut exposure = (armor + 3) * open(Defence::Block) * open(Defence::Dodge) / 9;
        exposure = exposure * (70 - toughness) / 70;
        if self.is_unarmed(unit) {
            exposure += exposure / 5;
        }
        if state.hidden.contains(unit) {
            exposure /= 3;
        } else if self.has(unit, Stat::HeavyCover) || figure.stacks[Condition::Parry] > 0 {
            exposure -= exposure / 6;
        }
        let (foes, allies) = (state.foes(unit), i32::from(state.allies(unit).len()).max(1));
        let due = i32::from(foes.such_that(|foe| !state[foe].activated).len());
        let attacks = i32::from(foes.len()) * (self.turns_left() - 1) + due;
        let mut chance = CERTAIN * CERTAIN / (CERTAIN + exposure * attacks / allies / 3);
        if !figure.is_disabled() {
            for limb in [Condition::ArmLoss, Condition::LegLoss] {
                let lost = 100 - LIMBS[usize::from(figure.stacks[limb])];
                // With few attacks to come, the other limb is likely to stay.
                chance = chance * (100 - lost * (2 + attacks.min(3)) / 5) / 100;
            }
        }
        chance * self.endurance(unit, toughness) / CERTAIN
    }

    pub(super) fn worth(self, unit: Unit) -> i32 {
        if !self.state.stands(unit) {
            return 0;
        }
        let figure = &self.state[unit];
        let fight = match figure.doomed || figure.fleeting {
            true => self.fight(unit).min(self.might(unit)),
            false => self.fight(unit),
        };
        let survival = self.survival(unit);
        // Most blows come before the end, so a unit that falls still makes some.
        (self.presence(unit) * survival + fight * (CERTAIN + survival) / 2) / CERTAIN
    }

    /// What boons do for a side that the stats do not show.
    pub(super) fn favors(self, side: Side) -> i32 {
        let state = self.state;
        let each = state.statuses.iter().filter(|it| it.is_boon()).map(|status| {
            let moments = self.library().card_of(status.ability).granted_moments;
            let hears = |among: &[Moment]| among.iter().any(|&it| moments.contains(it));
            let sign = if status.unit.side() == side { 1 } else { -1 };
            if status.gift == Gift::Field && hears(&[Moment::Activates, Moment::Charges]) {
                // It hinders whoever has yet to move.
                let due = state.standing.such_that(|it| !state[it].activated);
                WARD / 2
                    * (i32::from((due - side.units()).len())
                        - i32::from((due & side.units()).len()))
            } else if hears(&[Moment::Saves, Moment::Falls])
                || hears(&[Moment::Blocks]) && self.defence(status.unit, Defence::Block) > 0
                || hears(&[Moment::Targeted])
                    && state.foes(status.unit).iter().any(|foe| self.arms(foe).1 > 0)
            {
                sign * WARD * i32::from(state.stands(status.unit))
            } else {
                0
            }
        });
        each.sum()
    }

    /// How far the side is ahead.
    pub(super) fn appraise(self, side: Side) -> i32 {
        let signed =
            |unit: Unit| if unit.side() == side { self.worth(unit) } else { -self.worth(unit) };
        self.state.standing.iter().map(signed).sum::<i32>() + self.favors(side)
    }
}
