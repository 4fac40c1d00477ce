//! What an attack is expected to gain its maker.

use super::Mind;
use crate::ability::{Effect, Frame, Moment, Signal};
use crate::figure::{Item, Items};
use crate::judge::bench::{CERTAIN, Odds};
use crate::sequence::{Blow, Cause, Position, Saves, Sequence};
use crate::stat::Stat;
use crate::terms::{Condition, Conditions, Defence, Defences};
use crate::unit::{Unit, Units};

/// An ability's effect that is not worked out: an extra attack, and any lesser one.
pub const EXTRA_ATTACK: i32 = 100;
const PERK: i32 = 30;
const ROWS: usize = 10;

impl Mind<'_> {
    /// What the unit's side loses if a condition lands on it.
    pub(super) fn toll(
        &mut self,
        source: Unit,
        unit: Unit,
        condition: Condition,
        stacks: u8,
    ) -> i32 {
        let look = self.bench.look();
        if stacks == 0 || look.conditions_with(unit, Stat::Immune).contains(condition) {
            return 0;
        }
        let (condition, rule) =
            (look.settled(condition), &self.bench.library()[look.settled(condition)]);
        let key = (unit, condition, stacks, rule.is_control.then(|| look.class(source)));
        if let Some(known) = self.tolls.iter().find(|it| it.0 == key) {
            return known.1;
        }
        let (whole, figure) = (self.worth(unit), self.bench.state[unit]);
        let toll = match condition {
            Condition::MortalWound => whole,
            Condition::Scatter | Condition::Pull => whole / 50,
            Condition::DestroyItem => {
                let broken = self.bench.look().breakable(unit).first();
                self.drop_in_worth(unit, |mind| mind.bench.state[unit].broken |= Items::of(broken))
            }
            Condition::Drain => {
                2 * self.drop_in_worth(unit, |mind| {
                    mind.bench.state[unit].drained =
                        figure.drained.saturating_sub(stacks.min(99) as i8);
                })
            }
            _ => self.drop_in_worth(unit, |mind| mind.suffer(source, unit, condition, stacks)),
        };
        self.tolls.push((key, toll));
        toll
    }

    /// From a change to the unit's own figure, which is then undone.
    pub(super) fn drop_in_worth(&mut self, unit: Unit, change: impl FnOnce(&mut Self)) -> i32 {
        let (figure, is_as_found) =
            (self.bench.state[unit], self.bench.state[unit] == self.look.state[unit]);
        let before = if is_as_found { self.worth(unit) } else { self.bench.look().worth(unit) };
        change(self);
        let now = &self.bench.state[unit];
        let arms =
            |it: &crate::figure::Figure| (it.stacks[Condition::ArmLoss], it.broken, it.dropped);
        if arms(now) != arms(&figure) {
            self.bench.game.refit(&mut self.bench.state, unit);
        }
        let after = self.bench.look().worth(unit);
        self.bench.state[unit] = figure;
        before - after
    }

    /// The part of `Play::land` that touches no other unit.
    fn suffer(&mut self, source: Unit, unit: Unit, condition: Condition, stacks: u8) {
        let rule = &self.bench.library()[condition];
        let (held, is_one_free) = self.bench.look().hands(unit);
        let figure = &mut self.bench.state[unit];
        let before = figure.stacks[condition];
        figure.set_stacks(condition, before.saturating_add(stacks).min(rule.most).max(before));
        rule.clears.iter().for_each(|cleared| figure.set_stacks(cleared, 0));
        if condition == Condition::ArmLoss && before == 0 && !is_one_free {
            figure.dropped = Items::of(held.iter().last());
        }
        if rule.is_control {
            self.bench.play().time(Some(source), unit, condition);
        }
    }

    /// To the side of `source`.
    fn gain_from(&mut self, source: Unit, unit: Unit, condition: Condition, stacks: u8) -> i32 {
        let toll = self.toll(source, unit, condition, stacks);
        if source.side() == unit.side() { -toll } else { toll }
    }

    /// Of the abilities that answer a signal, which comes if none of the dice in `past` saves.
    fn riders(&mut self, signal: Signal, blow: &Blow, odds: Odds, past: Defences) -> i32 {
        let mut sum = 0;
        for frame in self.bench.hear(signal) {
            let (power, holder) = (&self.bench.library()[frame.ability], frame.holder);
            if !self.bench.look().can_begin(&frame) {
                continue;
            }
            let mut effects = Vec::new();
            self.bench.follow(&power.script, frame, |_, effect, amount| {
                effects.push((effect, amount as u8))
            });
            for (effect, stacks) in effects {
                let look = self.bench.look();
                let (gain, past) = match effect {
                    Effect::Inflict(condition, _)
                        if look.library().harmful.contains(*condition) =>
                    {
                        let is_saved = power.moment() != Some(Moment::Hits);
                        let past =
                            if is_saved { past | look.allowed(blow, *condition) } else { past };
                        (self.gain_from(holder, blow.victim, *condition, stacks), past)
                    }
                    Effect::Inflict(condition, _) => {
                        (self.gain_from(holder, holder, *condition, stacks), past)
                    }
                    Effect::InflictOn(who, condition, ..) => {
                        let units = look.scope(&frame).members(&who.group).iter();
                        (units.map(|it| self.gain_from(holder, it, *condition, stacks)).sum(), past)
                    }
                    Effect::AttackAgain { two_handed }
                        if !look.can_attack_again(holder, *two_handed) =>
                    {
                        (0, past)
                    }
                    Effect::AttackAgain { .. } | Effect::Attack(..) | Effect::GoOn(_) => {
                        (EXTRA_ATTACK, past)
                    }
                    _ => (PERK, past),
                };
                sum += gain * odds.past(past) / CERTAIN;
            }
        }
        sum
    }

    /// Of the attack being made, against the victim that it is turned on.
    pub(super) fn against_victim(&mut self) -> i32 {
        let (attacker, victim) = (self.bench.state.sequence().attacker, self.bench.blow().victim);
        self.bench.shape_at(Moment::Forces, attacker, victim);
        self.bench.shape_at(Moment::Saves, victim, attacker);
        let blow = *self.bench.blow();
        let (odds, harms) = (self.bench.look().odds(&blow), self.bench.look().harms(&blow));
        let (mut harm, mut own) = (0, 0);
        for &(condition, stacks) in &blow.effects {
            let signal = |moment| Signal::between(moment, attacker, victim).of(condition, stacks);
            if harms.contains(condition) {
                let past = self.bench.look().allowed(&blow, condition);
                if odds.can_pass(past) {
                    harm += self.gain_from(attacker, victim, condition, stacks) * odds.past(past)
                        / CERTAIN;
                    harm += self.riders(signal(Moment::Inflicts), &blow, odds, past);
                }
            } else if !blow.bystander && !self.bench.library().harmful.contains(condition) {
                own += self.gain_from(attacker, attacker, condition, stacks);
                own += self.riders(signal(Moment::Gains), &blow, odds, Defences::NONE);
            }
        }
        if !harms.is_empty() {
            let hit = Defences::only(Defence::Block) | Defence::Dodge.into();
            harm += self.riders(Signal::between(Moment::Hits, attacker, victim), &blow, odds, hit);
            let blocks = CERTAIN - odds.past(Defence::Block.into());
            if blocks > 0 {
                let signal = Signal::between(Moment::Blocks, victim, attacker);
                harm -= self.riders(signal, &blow, odds, Defence::Dodge.into()) * blocks / CERTAIN;
            }
        }
        harm + own
    }

    /// Of the attack being made, against its target and all who are caught with it.
    pub(super) fn against_all(&mut self) -> i32 {
        let blow = *self.bench.blow();
        let (look, sequence) = (self.bench.look(), self.bench.state.sequence());
        let &Sequence { attacker, target, melee, position, tile, .. } = sequence;
        let harms = look.harms(&blow);
        let mut caught = Units::NONE;
        if blow.ranged && (melee || position == Position::Front) {
            caught |= look.in_the_melee(attacker, target);
        }
        if blow.pierce > 0 {
            caught |= look.behind(tile, look.state.at(target), blow.pierce);
        }
        let mut sum = self.against_victim();
        if harms.is_empty() {
            return sum;
        }
        for victim in ((caught | blow.spread_to) - target.into()).iter() {
            *self.bench.blow() = Blow { brought: blow.changes, ..blow };
            self.bench.play().turn_blow_on(victim, true, false);
            if !caught.contains(victim) {
                self.bench.blow().spared = Conditions(!blow.spreading.0) & harms;
            }
            sum += self.against_victim();
        }
        sum
    }

    /// With each free choice among these abilities made for the best.
    fn with_strikes(&mut self, heard: &[Frame]) -> i32 {
        let Some((frame, rest)) = heard.split_first() else { return self.against_all() };
        let script = &self.bench.library()[frame.ability].script;
        let changes = |it: &Effect| matches!(it, Effect::Shape(_));
        let is_weighed =
            script.costs.is_empty() && self.bench.library()[frame.ability].effects().any(changes);
        if script.optional && !is_weighed || !self.bench.look().can_begin(frame) {
            return self.with_strikes(rest);
        }
        let blow = *self.bench.blow();
        let without = if script.optional { self.with_strikes(rest) } else { i32::MIN };
        *self.bench.blow() = blow;
        self.bench.shape(script, *frame);
        self.with_strikes(rest).max(without)
    }

    /// Of the attack being made, once `choose` has given it its effects. It is left as it was.
    pub(super) fn with_effects(&mut self, choose: impl FnOnce(&mut Self)) -> i32 {
        let (blank, attacker) = (*self.bench.blow(), self.bench.state.sequence().attacker);
        choose(self);
        let heard = self.bench.hear(Signal::between(Moment::Strikes, attacker, blank.victim));
        let gain = self.with_strikes(&heard);
        *self.bench.blow() = blank;
        gain
    }

    /// `weapon.burst-advantage`: the best of its dice, or the lowest.
    fn by_table(&mut self, advantage: i32) -> i32 {
        let mut rows: [i32; ROWS] =
            std::array::from_fn(|at| self.with_effects(|mind| mind.bench.read_row(at as u8 + 1)));
        if advantage < 0 {
            rows.reverse()
        } else {
            rows.sort_unstable()
        }
        let dice = advantage.unsigned_abs().min(ROWS as u32 - 1) + 1;
        let each = rows
            .iter()
            .zip(0_i64..)
            .map(|(&it, at)| i64::from(it) * ((at + 1).pow(dice) - at.pow(dice)));
        (each.sum::<i64>() / (ROWS as i64).pow(dice)) as i32
    }

    /// Of the attack being made, before its effects are picked or rolled.
    pub(super) fn best_effects(&mut self) -> i32 {
        let (blow, look) = (*self.bench.blow(), self.bench.look());
        let sequence = look.state.sequence();
        let advantage = look.advantage(sequence, blow.level, blow.ranged).clamp(-99, 99);
        let has_table = look.kit(sequence.attacker).burst
            && look.striking_weapon().is_some_and(|it| !it.rows.is_empty());
        self.bench.blow().advantage = advantage as i8;
        if has_table {
            return self.by_table(advantage);
        }
        let lines = lanista_core::bits(self.bench.look().open_lines());
        lines.map(|line| self.with_effects(|mind| mind.bench.pick(line))).max().unwrap_or(0)
    }

    fn swing(&mut self, weapon: Item) -> i32 {
        let (look, &Sequence { attacker, target, .. }) =
            (self.bench.look(), self.bench.state.sequence());
        *self.bench.blow() = Blow {
            victim: target,
            weapon: Some(weapon),
            level: look.level_against(attacker, weapon, target),
            ranged: !look.kit(attacker).melee.contains(weapon),
            two_handed: look.has_two_grips(attacker, weapon),
            saves: Saves { armor: look.armor(target), ..Saves::default() },
            ..Blow::default()
        };
        self.best_effects()
    }

    /// The attacks with the first weapon, as `Play::open_sequence` counts them.
    fn repeats(&mut self) -> i32 {
        let &Sequence { attacker, target, cause, style, repeats, added, .. } =
            self.bench.state.sequence();
        let mut count = i32::from(added);
        for frame in self.bench.hear(Signal::between(Moment::Attacks, attacker, target)) {
            let script = &self.bench.library()[frame.ability].script;
            if !script.optional && self.bench.look().can_begin(&frame) {
                self.bench.follow(script, frame, |_, effect, amount| {
                    count += if matches!(effect, Effect::AddAttacks(_)) { amount } else { 0 };
                });
            }
        }
        let look = self.bench.look();
        let rolled = style.and_then(|it| look.library()[it].attacks(cause == Cause::Repeat));
        count += rolled.map_or(repeats.into(), |it| look.mean(it, &Frame::bare(attacker)));
        if cause == Cause::Action {
            count += look.stat(attacker, Stat::Attacks)
                + i32::from(look.state[attacker].stacks[Condition::Fury]);
        }
        count.clamp(1, 20)
    }

    /// Runs `then` with this as the innermost sequence.
    pub(super) fn within(
        &mut self,
        sequence: Sequence,
        then: impl FnOnce(&mut Self) -> i32,
    ) -> i32 {
        if self.bench.state.sequences.try_push(sequence).is_some() {
            return 0;
        }
        let gain = then(self);
        self.bench.state.sequences.pop();
        gain
    }

    /// Of a whole sequence of weapon attacks.
    pub(super) fn volley(&mut self, sequence: Sequence) -> i32 {
        let Some(first) = sequence.weapons.first() else { return 0 };
        let position = self.bench.look().position_of(&sequence);
        self.within(Sequence { position, blow: None, ..sequence }, |mind| {
            let (whole, kit) =
                (mind.worth(sequence.target).max(1), mind.bench.kit(sequence.attacker));
            let (mut sum, mut repeats, mut last) = (0, mind.repeats(), None);
            let weapons = if sequence.single { first.into() } else { sequence.weapons };
            for weapon in weapons.iter() {
                let arm = Some((kit.arm(weapon).weapon, kit.arm(weapon).level));
                let each = match last {
                    Some((kind, each)) if kind == arm => each,
                    _ => mind.swing(weapon),
                };
                for _ in 0..if sequence.single { 1 } else { repeats } {
                    // Each attack finds less of the target left to spoil.
                    sum += each * (CERTAIN - CERTAIN * sum.clamp(0, 2 * whole) / (2 * whole))
                        / CERTAIN;
                }
                (repeats, last) = (1, Some((arm, each)));
            }
            sum
        })
    }
}
