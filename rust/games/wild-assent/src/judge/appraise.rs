//! What an attack or an ability would be worth to the side that makes it.

use lanista_core::ability::Op;
use lanista_core::grid::Cell;

use super::odds::CERTAIN;
use crate::Look;
use crate::ability::{Cost, Effect, Frame, Moment, Span, Stat};
use crate::content::{CardId, Victory, Weapon};
use crate::pieces::{Obstacle, Status};
use crate::rules::{Versus, push_step};
use crate::unit::{Side, Unit, Units};

const TOKEN: i32 = 30;

impl Look<'_> {
    /// How far the nearest Gladiator of `side` is from `cell`.
    pub fn gap(self, side: Side, cell: Cell) -> i32 {
        self.state
            .team(side)
            .iter()
            .map(|unit| self.state[unit].at.distance_to(cell))
            .min()
            .unwrap_or(0)
    }

    /// From 8 down to 0 as a match drags on, so that two healers do not hide for ever.
    pub fn patience(self) -> i32 {
        (20 - i32::from(self.state.round)).clamp(0, 8)
    }

    fn is_prize(self, unit: Unit) -> bool {
        self.game.format.victory == Victory::Deathmatch && self.game.format.assents.contains(unit)
    }

    /// What one Health of this Gladiator's is worth.
    pub fn health_rate(self, unit: Unit) -> i32 {
        if self.is_prize(unit) { 190 } else { 100 }
    }

    /// What losing `amount` Health costs the side of `unit`.
    #[inline]
    pub fn health_worth(self, unit: Unit, amount: i32) -> i32 {
        self.health_worths(unit)(amount)
    }

    #[inline]
    fn health_worths(self, unit: Unit) -> impl Fn(i32) -> i32 {
        let (left, rate) = (i32::from(self.state[unit].health), self.health_rate(unit));
        let fall = if self.is_prize(unit) {
            5000
        } else if unit.is_summon() {
            90
        } else {
            450
        };
        move |amount| amount.clamp(0, left) * rate + if amount >= left { fall } else { 0 }
    }

    /// From the front, and from behind. It counts the attacker's own Skills that come with the attack.
    pub fn attack_worths(
        self,
        unit: Unit,
        weapon: Weapon,
        card: Option<CardId>,
        target: Unit,
    ) -> [i32; 2] {
        let versus = Versus::new(unit, target);
        let dice = self.attack_dice(unit, weapon.dice, 0, versus);
        let (mut assigned, mut riders) = (false, 0);
        let moments = [
            Moment::AlterRoll,
            Moment::AlterDamage,
            Moment::Damage,
            Moment::Special,
            Moment::Attack,
        ];
        self.each_ability(unit, moments.iter().map(|moment| moment.bit()).sum(), |slot, id| {
            let (power, frame) = (
                self.game.power(id),
                Frame { attacker: Some(unit), targets: target.into(), ..Frame::of(id, unit, slot) },
            );
            let Some(trigger) = power
                .ability
                .trigger
                .as_ref()
                .filter(|it| !it.with_this || card == Some(power.card))
            else {
                return;
            };
            if power.ability.condition.as_ref().is_none_or(|it| it.holds(&self.scope(&frame))) {
                let chance = if trigger.specials == 0 {
                    CERTAIN
                } else {
                    (dice * self.game.odds.special).min(CERTAIN)
                        / i32::from(trigger.specials).pow(2)
                };
                assigned |= trigger.specials == 0
                    && power.effects().any(|(effect, _)| matches!(effect, Effect::Assign));
                // A rider's own attacks are left out, or appraising could go round for ever.
                let attacks = power.effects().any(|(effect, _)| {
                    matches!(effect, Effect::Attack { .. } | Effect::FreeAttack(_))
                });
                riders +=
                    if attacks { 100 } else { self.appraise(frame).max(0) } * chance / CERTAIN;
            }
        });
        let defense = if assigned {
            0
        } else {
            self.defense(target, self.is_magical(unit, weapon.magical), versus)
        };
        let flat = weapon.damage + self.damage_bonus(unit, versus) - defense;
        let sign = if target.side() == unit.side() { -1 } else { 1 };
        let loss = self.health_worths(target);
        let harm = |back: i32| self.game.odds.average(dice, |symbols| loss(flat + back + symbols));
        [sign * (riders + harm(0)), sign * (riders + harm(2))]
    }

    fn attack_worth(self, unit: Unit, weapon: Weapon, card: Option<CardId>, target: Unit) -> i32 {
        self.attack_worths(unit, weapon, card, target)
            [usize::from(self.is_back_attack(unit, target))]
    }

    pub fn default_attack_worth(self, unit: Unit, target: Unit) -> i32 {
        self.weapon(unit, 0).map_or(0, |weapon| self.attack_worth(unit, weapon, None, target))
    }

    pub fn price(self, frame: &Frame) -> i32 {
        let price = |cost: &Cost| match cost {
            Cost::Health(health) => frame.this.map_or(0, |this| self.health_worth(this, *health)),
            Cost::Tokens(count, _) => TOKEN * count,
            Cost::Limit(_, period) => [0, 5, 150][period.index()],
            Cost::Automatically => 0,
        };
        self.game.power(frame.ability).ability.costs.iter().map(price).sum()
    }

    /// What the rest of an ability is worth, from one walk through its clauses.
    pub fn appraise(self, mut frame: Frame) -> i32 {
        let clauses = &self.game.power(frame.ability).ability.clauses;
        let mut worth = 0;
        while let Some(clause) = clauses.get(usize::from(frame.next)) {
            frame.next += 1;
            match &clause.op {
                Op::Unless(condition, to) if !condition.holds(&self.scope(&frame)) => {
                    frame.next = *to
                }
                Op::Jump(to) => frame.next = *to,
                Op::Unless(..) | Op::May(_) => {}
                Op::Roll(amount) => frame.rolled = amount.value(0, &self.scope(&frame)) as u8,
                // Only the next clause tells the choices apart, so that the walk never branches.
                Op::Choose(group) => {
                    let next = clauses.get(usize::from(frame.next)).map(|clause| &clause.op);
                    let worth_with = |&unit: &Unit| {
                        let mut frame = frame;
                        frame.choose(Some(unit));
                        if let Some(Op::Do(effect, span)) = next {
                            self.effect_worth(&frame, effect, *span)
                        } else {
                            0
                        }
                    };
                    frame.choose(self.scope(&frame).living(group).iter().max_by_key(worth_with));
                }
                Op::Do(Effect::PickField { within, .. }, _) => {
                    let near = |this: Unit| {
                        self.state
                            .team(this.side().other())
                            .iter()
                            .map(|it| self.state[it].at)
                            .find(|it| it.distance_to(self.state[this].at) <= (*within).into())
                    };
                    frame.field = frame.this.and_then(near);
                }
                Op::Do(Effect::As(who), _) => {
                    frame.this = self.scope(&frame).living(&who.group).first()
                }
                Op::Do(effect, span) => worth += self.effect_worth(&frame, effect, *span),
            }
        }
        worth
    }

    fn effect_worth(self, frame: &Frame, effect: &Effect, span: Option<Span>) -> i32 {
        let (power, scope) = (self.game.power(frame.ability), self.scope(frame));
        let value = effect.amount().map_or(0, |amount| amount.value(0, &scope));
        let own_attack = if frame.this == frame.attacker { 1 } else { -1 };
        let Some(who) = effect.who() else {
            return match effect {
                Effect::AddDice(_) => 70 * value * own_attack,
                Effect::AddDamage(_) => 100 * value * own_attack,
                Effect::Assign | Effect::LifeSteal => 120,
                Effect::IgnoreAttack | Effect::Retaliate => 300,
                Effect::Summon(_) => frame
                    .this
                    .zip(power.summons)
                    .and_then(|(this, card)| self.vacancy(this, card))
                    .map_or(0, |_| 330),
                _ => 0,
            };
        };
        let units = self.reached_by(frame, effect);
        let worth = |unit: Unit| match (effect, frame.this) {
            (Effect::Attack { .. }, Some(this)) => self
                .weapon_of_skill(frame, effect)
                .map_or(0, |weapon| self.attack_worth(this, weapon, Some(power.card), unit)),
            _ => {
                self.benefit(frame, effect, unit, value, span)
                    * if unit.side() == frame.side { 1 } else { -1 }
            }
        };
        units.iter().map(worth).sum::<i32>()
            / if who.random { i32::from(units.len()).max(1) } else { 1 }
    }

    /// Whether it is near enough to the enemy to fight in its next activation.
    fn is_engaged(self, unit: Unit) -> bool {
        self.gap(unit.side().other(), self.state[unit].at) <= self.card_of(unit).speed + 2
    }

    /// What an effect on `unit` is worth to the side of that Gladiator.
    fn benefit(
        self,
        frame: &Frame,
        effect: &Effect,
        unit: Unit,
        value: i32,
        span: Option<Span>,
    ) -> i32 {
        let body = &self.state[unit];
        let friendly = if unit.side() == frame.side { 1 } else { -1 };
        let burden = |status: Status| {
            [130, 2 * self.health_rate(unit), 50, 110, 330][status.index()]
                / if unit.is_summon() { 3 } else { 1 }
        };
        match effect {
            Effect::Damage { .. } => -self.health_worth(unit, value),
            Effect::Heal { .. } if value > 0 && body.statuses.contains(Status::Bleed) => {
                burden(Status::Bleed)
            }
            Effect::Heal { .. } => {
                value.min(self.wounds(unit)) * self.health_rate(unit) * self.patience() / 8
            }
            Effect::Inflict(status, _)
                if !body.statuses.contains(*status) || *status == Status::Immobilize =>
            {
                -burden(*status)
            }
            Effect::Lift(only, _) => body
                .statuses
                .iter()
                .filter(|&held| only.is_none_or(|it| it == held))
                .map(burden)
                .sum(),
            Effect::Knockback { .. } => {
                let (east, north) =
                    push_step(frame.this.map_or(body.at, |this| self.state[this].at), body.at);
                match body.at.offset(east, north).and_then(|cell| self.state.obstacle_at(cell)) {
                    Some(Obstacle::Blades) => -self.health_worth(unit, 4),
                    Some(Obstacle::Pit) => -burden(Status::Stun),
                    _ => -15,
                }
            }
            Effect::Move { .. } | Effect::Place { .. } => friendly * 45,
            Effect::Destroy(_) if unit.is_summon() => -self.health_worth(unit, 99),
            Effect::Escape(_) => -self.health_worth(unit, 99),
            Effect::FreeActivation(_) if !self.state.granted.contains(unit) => {
                if self.is_engaged(unit) { 480 } else { 90 }
            }
            Effect::FreeAttack(_) => self
                .targets(unit, 0)
                .iter()
                .map(|target| self.default_attack_worth(unit, target))
                .max()
                .unwrap_or(0),
            Effect::Tokens { .. } => TOKEN * value,
            Effect::Modify { stat, .. } => value * self.modifier_worth(frame, unit, *stat, span),
            _ => 0,
        }
    }

    fn modifier_worth(self, frame: &Frame, unit: Unit, stat: Stat, span: Option<Span>) -> i32 {
        let is_done = (self.state.activated - Units::of(frame.this)).contains(unit)
            && span == Some(Span::Round);
        let each = match stat {
            Stat::Defense => 70,
            Stat::Health => 40,
            Stat::Pdef | Stat::Mdef => 35,
            _ if is_done => 0,
            Stat::Damage => 100,
            Stat::Dice => 70,
            _ => 25,
        };
        each * if span == Some(Span::Match) {
            12
        } else if self.is_engaged(unit) {
            4
        } else {
            1
        } / 4
    }
}
