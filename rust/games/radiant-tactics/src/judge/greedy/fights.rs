//! Whole exchanges: styles, charges, reactions, and what interrupting a unit would cost it.

use lanista_core::grid::Cell;

use super::Mind;
use crate::content::StyleId;
use crate::figure::Items;
use crate::judge::bench::CERTAIN;
use crate::sequence::{Cause, Reaction, Sequence};
use crate::stat::Stat;
use crate::unit::Unit;
use crate::work::{Task, Work};
use crate::{Look, action::Action};

/// The percentage of a later phase's attack that is counted on, for each phase of waiting.
pub const PATIENCE: i32 = 72;
/// Of a work that makes no attack.
const UPKEEP: i32 = 100;

impl Look<'_> {
    /// The chance that the unit's charge dice give at least this much.
    pub(super) fn chance_to_roll(self, unit: Unit, least: i32) -> i32 {
        let dice = self.kit(unit).dice;
        let (count, sides) = (usize::from(dice.count), usize::from(dice.sides));
        if least <= i32::from(self.charge_roll(unit, dice.count)) {
            return CERTAIN;
        }
        let mut ways = vec![0_i64; count * sides + 1];
        ways[0] = 1;
        for _ in 0..count {
            for sum in (0..ways.len()).rev() {
                ways[sum] = ways[sum.saturating_sub(sides)..sum].iter().sum();
            }
        }
        let is_enough = |sum: usize| i32::from(self.charge_roll(unit, sum as u8)) >= least;
        let good: i64 = (0..ways.len()).filter(|&sum| is_enough(sum)).map(|sum| ways[sum]).sum();
        (good * i64::from(CERTAIN) / ways.iter().sum::<i64>().max(1)) as i32
    }

    /// The chance that the charge being made arrives (`engage.procedure`, `react.kite`).
    fn chance_to_arrive(self, kites: bool) -> i32 {
        let &Sequence { attacker, target, tile, .. } = self.state.sequence();
        let Some(cost) = self.cost_to(attacker, tile) else { return 0 };
        let short = i32::from(cost) + i32::from(self.engage_need(target))
            - i32::from(self.movement_left(attacker));
        let each = (0..=i32::from(self.best_roll(target)) * i32::from(kites)).map(|roll| {
            let exactly = match kites {
                true => self.chance_to_roll(target, roll) - self.chance_to_roll(target, roll + 1),
                false => CERTAIN,
            };
            exactly * self.chance_to_roll(attacker, short + roll)
        });
        each.sum::<i32>() / CERTAIN
    }
}

impl Mind<'_> {
    /// One attack with the best of these weapons.
    pub(super) fn best_single(
        &mut self,
        unit: Unit,
        target: Unit,
        cause: Cause,
        weapons: Items,
    ) -> i32 {
        let each = self.bench.look().distinct(unit, weapons).iter().map(|weapon| {
            let sequence = self.bench.look().sequence_of(unit, target, cause, weapon.into());
            self.volley(sequence)
        });
        each.max().unwrap_or(0)
    }

    pub(super) fn styled(
        &mut self,
        unit: Unit,
        target: Unit,
        weapons: Items,
        style: Option<StyleId>,
        phases: u8,
    ) -> i32 {
        let sequence = self.bench.look().full_sequence(unit, target, Cause::Action, weapons);
        self.volley(Sequence { style, phases, ..sequence })
    }

    /// The attacks that follow in the phases after this one, of which `done` have passed.
    pub(super) fn sequels(
        &mut self,
        unit: Unit,
        target: Unit,
        weapons: Items,
        style: StyleId,
        done: u8,
    ) -> i32 {
        let left = i32::from(self.bench.library()[style].repeats.saturating_sub(done));
        let left = left.min(self.look.phases_left());
        if left == 0 {
            return 0;
        }
        let sequence =
            self.bench.look().sequence_of(unit, target, Cause::Repeat, Items::of(weapons.first()));
        let mut each =
            self.volley(Sequence { style: Some(style), phases: done + 1, ..sequence }).max(0);
        let later = (0..left).map(|_| {
            each = each * PATIENCE / 100;
            each
        });
        later.sum()
    }

    /// A waiting sequence at its best release after this phase, when `done` have passed.
    pub(super) fn awaited(
        &mut self,
        unit: Unit,
        target: Unit,
        weapons: Items,
        style: StyleId,
        done: u8,
    ) -> i32 {
        let (mut share, mut best) = (100, 0);
        for phases in
            (done + 1..=self.bench.library()[style].waits).take(self.look.phases_left() as usize)
        {
            share = share * PATIENCE / 100;
            best = best.max(self.styled(unit, target, weapons, Some(style), phases) * share / 100);
        }
        best
    }

    /// Of declaring a style (`phased.frame`).
    pub(super) fn phased(&mut self, unit: Unit, target: Unit, style: StyleId) -> Option<i32> {
        let weapons = Some(self.bench.look().style_weapons(unit, target, style))
            .filter(|it| !it.is_empty())?;
        Some(match self.bench.library()[style].waits {
            0 => {
                self.styled(unit, target, weapons, Some(style), 0)
                    + self.sequels(unit, target, weapons, style, 0)
            }
            _ => self.awaited(unit, target, weapons, style, 0),
        })
    }

    /// What a work has yet to gain, after this phase.
    pub(super) fn promise(&mut self, work: &Work) -> i32 {
        let done = work.stamp - work.began;
        match work.task {
            Task::Waiting { target, style, weapons } => {
                self.awaited(work.unit, target, weapons, style, done)
            }
            Task::Repeating { target, style, weapon, .. } => {
                self.sequels(work.unit, target, weapon.into(), style, done)
            }
            Task::Channel(casting) if self.bench.library()[casting.spell].attack.is_some() => {
                self.harm_of(&casting).max(0) * self.channel_future() / 100
            }
            Task::Charging(_) => 2 * UPKEEP,
            task => UPKEEP * i32::from(task.is_kept_up()),
        }
    }

    /// What being interrupted would cost it.
    pub(super) fn stake(&mut self, unit: Unit) -> i32 {
        self.look.works_of(unit).map(|work| self.promise(work)).sum()
    }

    /// What attacking a foe brings besides the attacks: a counter to fear, and its works to spoil.
    pub(super) fn aftermath(&mut self, unit: Unit, foe: Unit, is_melee: bool) -> i32 {
        let look = self.look;
        let spoils = if look.is_concentrating(foe) { look.might(foe) / 4 } else { 0 };
        if look.has(foe, Stat::FullDefenceOnly) || !look.may_target(foe, unit) {
            return spoils;
        }
        let (weapons, melee) = (look.weapons(foe), look.kit(foe).melee);
        let weapons = if is_melee { weapons & melee } else { weapons - melee };
        // To counter it must drop a defence, which gives much of this back.
        spoils - self.single(foe, unit, Cause::Counter, weapons).max(0) / 3
    }

    /// As [`Self::best_single`], for a question that recurs.
    pub(super) fn single(&mut self, unit: Unit, target: Unit, cause: Cause, weapons: Items) -> i32 {
        if weapons.is_empty() {
            return 0;
        }
        let key = (unit, target, cause, weapons);
        if let Some(known) = self.singles.iter().find(|it| it.0 == key) {
            return known.1;
        }
        let gain = self.best_single(unit, target, cause, weapons);
        self.singles.push((key, gain));
        gain
    }

    /// The attacks of a charge that has arrived on this tile.
    pub(super) fn impact(&mut self, unit: Unit, target: Unit, tile: Cell) -> i32 {
        let look = self.bench.look();
        let sequence =
            look.sequence_of(unit, target, Cause::Charge, look.weapons_from(unit, tile, target));
        self.volley(Sequence { tile, ..sequence })
    }

    /// What the innermost sequence, not yet begun, would gain its maker against this reaction.
    pub(super) fn incoming(&mut self, reaction: Reaction) -> i32 {
        let Some(&sequence) = self.bench.state.sequences.last() else { return 0 };
        let sequence = Sequence { reaction, ..sequence };
        match sequence.casting {
            _ if sequence.warded || sequence.fails => 0,
            Some(casting) => self.spell_on(&casting, sequence.target, reaction),
            None if sequence.cause == Cause::Ability => self.within(sequence, Self::against_victim),
            None if sequence.cause == Cause::Charge => {
                let chance =
                    self.bench.look().chance_to_arrive(matches!(reaction, Reaction::Kite(_)));
                self.volley(sequence) * chance / CERTAIN
            }
            None => self.volley(sequence),
        }
    }

    /// Of the best counterattack that the target of the innermost sequence has.
    pub(super) fn counter(&mut self) -> i32 {
        let (look, &Sequence { attacker, target, cause, .. }) =
            (self.look, self.look.state.sequence());
        if !look.can_strike_back() {
            return 0;
        }
        let mut best = self.best_single(target, attacker, Cause::Counter, look.counter_weapons());
        for slot in look.counter_bolts().iter() {
            best = best.max(self.bolt(target, slot, attacker));
        }
        if cause == Cause::Charge { best * look.chance_to_arrive(false) / CERTAIN } else { best }
    }

    /// Of keeping its works up through the innermost sequence (`react.concentration`).
    pub(super) fn persistence(&mut self) -> i32 {
        self.stake(self.look.state.sequence().target) * 3 / 4
    }

    pub(super) fn rate_reactions(&mut self, actions: &[Action], out: &mut Vec<i32>) {
        let keeps = self.persistence();
        let counter = self.counter().max(keeps);
        out.extend(actions.iter().map(|&action| match action {
            Action::Counter(defence) => counter - self.incoming(Reaction::Counter(defence)) - 1,
            Action::Kite(defence) => keeps - self.incoming(Reaction::Kite(defence)) - 1,
            _ => -self.incoming(Reaction::FullDefence),
        }));
    }
}
