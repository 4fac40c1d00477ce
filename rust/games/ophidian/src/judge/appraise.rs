//! What a card or an ability is worth, read from its text.

use lanista_core::ability::Op;

use super::{CARD, Mind, POINT, RESOURCE, VP};
use crate::ability::{Cost, Effect, Form, Frame, Span, Stage, Stat};
use crate::content::{Kind, MAX_ABILITIES, Number};
use crate::piles::Pile;
use crate::state::{Field, Pool};
use crate::thing::Thing;

/// How many choices deep a text is followed.
const DEPTH: u8 = 2;

impl Mind<'_> {
    fn worth_of_pool(self, seat: u8, pool: Pool) -> i32 {
        [RESOURCE, self.worth_of_cheer(seat), VP][pool.index()]
    }

    /// Less its costs. An X that is still to be picked is taken as 3, if that can be paid.
    pub(super) fn worth_of_declaring(self, frame: &Frame) -> i32 {
        let (power, mut frame) = (self.game.power(frame.ability), Frame { next: 0, ..*frame });
        if let Some(most) = power.most_x.filter(|_| !frame.has_picked_x) {
            frame.has_picked_x = true;
            frame.x = (1..=most.min(3))
                .rev()
                .find(|&x| self.check_costs(&Frame { x, ..frame }, true).is_ok())
                .unwrap_or(0);
        }
        let scope = self.scope(&frame);
        let cost = |cost: &Cost| match cost {
            Cost::Pool(pool, amount) => scope.value(amount) * self.worth_of_pool(frame.seat, *pool),
            Cost::Wounds(amount) => {
                frame.this.map_or(0, |this| self.harm(this, scope.value(amount)))
            }
            Cost::Discard(amount) => scope.value(amount) * CARD,
            Cost::Counters(amount) => scope.value(amount) * RESOURCE,
            Cost::Set(_) => self
                .payers(&frame, cost)
                .iter()
                .map(|it| self.worth_of_being_unset(it))
                .min()
                .unwrap_or(0),
            Cost::Destroy(_) => self
                .payers(&frame, cost)
                .iter()
                .map(|it| self.worth_of_piece(it))
                .min()
                .unwrap_or(0),
            Cost::Response | Cost::ChooseX(_) | Cost::Once(_) => 0,
        };
        // A Resource is dearer when the hand could use more than there are.
        let hand = self.state[frame.seat].piles.len(Pile::Hand) as i32;
        let shortage = (2 * hand - self.state.pool(frame.seat, Pool::Resources)).max(0);
        let costs = power.ability.costs.iter().map(cost).sum::<i32>()
            + (12 + 8 * shortage) * self.play_cost(&frame)
            + i32::from(frame.card.is_some()) * CARD / 5;
        let lasting = match frame.card.map(|card| self.game.card(card).kind) {
            Some(Kind::Pump) => self
                .hosts_for(&frame)
                .iter()
                .map(|host| self.worth_of_card_in_play(&Frame { host: Some(host), ..frame }))
                .max()
                .map(|worth| worth * (6 + self.waves_to_come()) / 10),
            Some(Kind::Minion) => {
                Some(self.worth_of_card_in_play(&frame) * (10 + self.waves_to_come()) / 8)
            }
            _ => None,
        };
        lasting.unwrap_or_else(|| self.worth_of_rest(&frame, u8::MAX)) - costs
    }

    fn worth_of_being_unset(self, piece: Thing) -> i32 {
        let can_attack =
            self.state.characters().contains(piece) && self.has_stat(piece, Stat::Attack);
        if can_attack {
            230 * self.stat(piece, Stat::Attack) + self.stat(piece, Stat::Cheer) * POINT / 2
        } else {
            RESOURCE
        }
    }

    /// Of the Minion or Pump that a frame is playing, with its `effect`.
    pub(super) fn worth_of_card_in_play(self, frame: &Frame) -> i32 {
        let Some(face) = frame.card.map(|card| &self.game.card(card).faces[0]) else { return 0 };
        let number = |stat: Stat| match face.numbers[stat.index()] {
            Number::Absent => 0,
            Number::Fixed(number) => number.into(),
            Number::X => self.scope(frame).x(),
        };
        let abilities = face.powers.iter().map(|&(slot, ability)| {
            let is_granted = usize::from(slot) >= MAX_ABILITIES;
            let text = self.walk(
                Frame { ability, next: 0, this: frame.host.filter(|_| is_granted), ..*frame },
                u8::MAX,
                1,
            );
            let is_lent = is_granted
                && frame.host.is_some_and(|host| self.state[host].controller != frame.seat);
            // What it will do with luck or in time cannot be read now, and is taken to be worth having.
            (if self.game.power(ability).form == Form::Standing { 2 * text } else { text })
                + if is_lent { -POINT } else { POINT / 3 }
        });
        230 * number(Stat::Attack)
            + 30 * number(Stat::Defense)
            + 85 * number(Stat::Life)
            + abilities.sum::<i32>()
            + self.worth_of_rest(&Frame { next: 0, ..*frame }, u8::MAX)
    }

    /// Of the clauses from the frame's next up to `end`, to its player.
    pub(super) fn worth_of_rest(self, frame: &Frame, end: u8) -> i32 {
        self.walk(*frame, end, DEPTH)
    }

    fn walk(self, mut frame: Frame, end: u8, depth: u8) -> i32 {
        let (clauses, mut sum) = (&self.game.power(frame.ability).ability.clauses, 0);
        while let Some(clause) = clauses.get(usize::from(frame.next)).filter(|_| frame.next < end) {
            frame.next += 1;
            let scope = self.scope(&frame);
            match &clause.op {
                Op::Unless(condition, _) if condition.holds(&scope) => {}
                Op::Unless(_, to) | Op::Jump(to) => frame.next = *to,
                Op::May(_) => {}
                Op::Roll(amount) => {
                    frame.rolled = amount.value(4 * amount.dice.len() as i32, &scope) as u8
                }
                Op::Choose(_) => {
                    let choices = self.choices(&frame).iter().filter(|_| depth > 0);
                    return sum
                        + choices
                            .map(|it| {
                                self.walk(
                                    Frame { chosen: Some(it), earlier: frame.chosen, ..frame },
                                    end,
                                    depth - 1,
                                )
                            })
                            .max()
                            .unwrap_or(0);
                }
                Op::Do(effect, span) => {
                    let value = effect
                        .amount()
                        .map_or(0, |amount| amount.value(7 * amount.dice.len() as i32 / 2, &scope));
                    let things = self.reached_by(&frame, effect);
                    let all: i32 = things
                        .iter()
                        .map(|it| self.worth_to(&frame, effect, *span, it, value))
                        .sum();
                    sum += match effect.who() {
                        Some(who) if who.random => all / i32::from(things.len().max(1)),
                        Some(_) => all,
                        None => self.worth_of_interfering(&frame, effect),
                    };
                }
            }
        }
        sum
    }

    fn worth_of_interfering(self, frame: &Frame, effect: &Effect) -> i32 {
        let (work, sign) = (&self.state.work, |seat| if seat == frame.seat { -1 } else { 1 });
        match (
            effect,
            work.frames.iter().rfind(|it| it.stage == Stage::Declared),
            work.attacks.last(),
        ) {
            (Effect::Cancel, Some(other), _) => {
                sign(other.seat) * (2 * POINT + 2 * RESOURCE * self.play_cost(other))
            }
            (Effect::Cancel, None, Some(attack)) => {
                sign(attack.seat) * self.worth_of_attack(attack.attacker, attack.defender)
            }
            (Effect::Sign(_) | Effect::NoRoar, ..) => {
                POINT / 3 + i32::from(self.state.momentum != frame.seat) * POINT
            }
            _ => 0,
        }
    }

    /// To the frame's player, of an effect on one thing.
    fn worth_to(
        self,
        frame: &Frame,
        effect: &Effect,
        span: Option<Span>,
        thing: Thing,
        value: i32,
    ) -> i32 {
        let (state, owner) = (self.state, self.state.controller(thing));
        let (sign, piles) = (if owner == frame.seat { 1 } else { -1 }, &state[owner].piles);
        let to = effect
            .to()
            .and_then(|to| self.scope(frame).in_reach(&to.group).first())
            .filter(|&to| state.characters().contains(to) && to != thing);
        let side = |to: Thing| if state[to].controller == frame.seat { 1 } else { -1 };
        match *effect {
            Effect::Modify { stat, becomes, .. } => {
                sign * self.worth_of_change(
                    thing,
                    stat,
                    if becomes { value - self.stat(thing, stat) } else { value },
                    span,
                )
            }
            Effect::Redirect { .. } => to.map_or(sign * POINT, |to| {
                sign * self.harm(thing, 2) - side(to) * self.harm(to, 2)
            }),
            Effect::Damage(_, _, kind) if value > 0 => {
                -sign * self.harm(thing, self.dealt(Thing::player(frame.seat), value, kind))
            }
            Effect::Heal(..) => sign * 65 * value.min(state[thing].wounds.into()),
            Effect::MoveWounds { .. } => {
                let moved = value.min(state[thing].wounds.into());
                to.map_or(0, |to| sign * POINT * moved - side(to) * self.harm(to, moved))
            }
            Effect::Set(_, is_set) if is_set != state.set.contains(thing) => {
                sign * self.worth_of_being_unset(thing) * if is_set { -1 } else { 1 }
            }
            Effect::Move(_, field) if field != state.field(thing) => {
                let is_attacking =
                    state.work.attacks.last().is_some_and(|attack| attack.attacker == thing);
                sign * if field == Field::Action {
                    POINT / 2
                } else if is_attacking {
                    -3 * POINT
                } else if state.set.contains(thing) {
                    POINT / 2
                } else {
                    -POINT
                }
            }
            Effect::Attack(_) if state.in_action.contains(thing) => {
                sign * (self.worth_of_being_unset(thing) + POINT / 2)
            }
            Effect::Defend(_) => state.work.attacks.last().map_or(0, |it| {
                self.trade(it.attacker, it.defender, true) - self.trade(it.attacker, thing, true)
            }),
            Effect::Counters(..) => value * POINT / 2,
            Effect::Promote(_) => sign * 3 * POINT * i32::from(self.has_next_face(thing)),
            Effect::Destroy(_) | Effect::Bury(_) => -sign * (self.worth_of_piece(thing) + CARD),
            Effect::Return(_) => -sign * self.worth_of_piece(thing) * 2 / 3,
            Effect::Control(_) if sign < 0 => 2 * self.worth_of_piece(thing),
            Effect::Attach { .. } => {
                to.filter(|&to| state[thing].host != Some(to)).map_or(0, |to| {
                    state[thing]
                        .host
                        .map_or(0, |host| -sign * (side(to) - side(host)).abs() * POINT)
                })
            }
            Effect::Draw(..) => {
                sign * if piles.deck_len() < value as usize + 10 {
                    -10 * POINT
                } else {
                    value * 3 * CARD / 2
                }
            }
            Effect::Discard { .. } => {
                -sign * CARD * 3 / 2 * value.min(piles.len(Pile::Hand) as i32)
            }
            Effect::Mill { .. } => -sign * value * RESOURCE,
            Effect::Look { .. } => RESOURCE,
            Effect::Fetch { .. } => value * 3 * CARD,
            Effect::Gain { pool, steals, .. } => {
                let change = value.max(-state.pool(owner, pool));
                (if pool == Pool::Resources { 2 } else { 1 })
                    * (sign * change * self.worth_of_pool(owner, pool)
                        - i32::from(steals) * change * self.worth_of_pool(frame.seat, pool))
            }
            _ => 0,
        }
    }

    /// To the controller of what is changed.
    fn worth_of_change(self, thing: Thing, stat: Stat, change: i32, span: Option<Span>) -> i32 {
        let (state, attack) = (self.state, self.state.work.attacks.last());
        let is_brief = matches!(span, Some(Span::Attack | Span::Action));
        let will_attack = if is_brief {
            attack.is_some_and(|it| it.attacker == thing)
        } else {
            span.is_none() || !state.set.contains(thing)
        };
        let is_threatened =
            !is_brief || attack.is_none_or(|it| it.defender == thing || stat >= Stat::Takes);
        let is_had = span.is_some()
            && stat >= Stat::CanAttack
            && state.statuses.iter().any(|it| it.thing == thing && it.stat == stat);
        let unit = match stat {
            _ if is_had => 0,
            Stat::Attack | Stat::Cheer | Stat::Deals | Stat::DealsAttack => {
                POINT / 2 * i32::from(will_attack)
            }
            Stat::CannotAttack => -2 * POINT * i32::from(will_attack),
            Stat::Rage => -POINT / 4,
            Stat::Vp
            | Stat::Maintain
            | Stat::Cost
            | Stat::MinionCost
            | Stat::PumpCost
            | Stat::QuickHitCost => -POINT * 2 / 3,
            _ if (Stat::Takes..=Stat::TakesDirect).contains(&stat) || stat > Stat::CannotAttack => {
                -POINT * i32::from(is_threatened)
            }
            Stat::Shield if is_brief => 115 * i32::from(is_threatened),
            _ => 85 * i32::from(is_threatened),
        };
        unit * change.clamp(-4, 4)
    }
}
