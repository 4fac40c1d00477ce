//! What each question may be answered with, and what each answer does.

use lanista_core::Seat;

use crate::ability::{Form, Moment, Stat, Waiting};
use crate::action::{Action, MAX_X};
use crate::content::Sign;
use crate::event::Event;
use crate::piles::Pile;
use crate::state::{Field, Pool};
use crate::step::{Question, Step};
use crate::thing::Things;
use crate::{Look, Play};

impl Look<'_> {
    /// The things that a question with the answer `choose` is among.
    #[inline]
    pub fn choosable(self, seat: Seat, question: Question) -> Things {
        match question {
            Question::Target(_) => self.targets(seat),
            Question::Host => self.hosts_for(self.state.frame()),
            Question::Choose => self.choices(self.state.frame()),
            Question::Payer(cost) => self.payers_at(self.state.frame(), cost),
            _ => Things::NONE,
        }
    }

    pub fn legal(self, out: &mut Vec<Action>) {
        let Some((seat, question)) = self.state.question() else { return };
        let hand = || self.state[seat].piles.distinct(Pile::Hand).map(|it| it.0);
        let mut each = |things: Things, action: fn(_) -> Action| {
            things.iter().for_each(|thing| out.push(action(thing)))
        };
        match question {
            Question::Act => self.list_actions(seat, out),
            Question::Target(_) | Question::Host | Question::Choose | Question::Payer(_) => {
                each(self.choosable(seat, question), Action::Choose)
            }
            Question::Cover => {
                each(self.interceptors(), Action::Intercept);
                each(self.protectors(), Action::Protect);
                out.push(Action::Skip);
            }
            Question::Bottom => hand().for_each(|at| out.push(Action::Bottom(at))),
            Question::Discard(_) => hand().for_each(|at| out.push(Action::Discard(at))),
            Question::Place(_) => {
                out.extend([Action::Place(Field::Action), Action::Place(Field::Support)])
            }
            Question::Shield => out.extend([Action::Shield, Action::Skip]),
            Question::Roar => out.extend([Action::Roar, Action::Skip]),
            Question::May { .. } => out.extend([Action::Accept, Action::Skip]),
            Question::Keep(_) => out.extend([Action::Keep, Action::Drop]),
            Question::X => out.extend((0..=MAX_X).filter(|&x| self.can_pick_x(x)).map(Action::X)),
            Question::Take { from, .. } => {
                out.extend(self.fetchable(from).map(|it| Action::Take(it.0)).chain([Action::Skip]))
            }
            Question::Respond { first, .. } => {
                self.any_response(seat, first, |action| {
                    out.push(action);
                    false
                });
                out.push(Action::Skip);
            }
            Question::Trigger(first) => {
                let (start, mut may_skip) = (out.len(), true);
                for (_, Waiting { piece, slot, .. }, frame) in self.waiting(first, seat) {
                    may_skip &= self.game.power(frame.ability).is_optional();
                    if !out[start..].contains(&Action::Use(piece, slot)) {
                        out.push(Action::Use(piece, slot));
                    }
                }
                out.extend(may_skip.then_some(Action::Skip));
            }
            Question::Maintain { open, .. } => {
                let can_pay = self
                    .next_to_maintain(open.into())
                    .is_some_and(|piece| self.check_maintaining(seat, piece).is_ok());
                out.extend(can_pay.then_some(Action::Keep).into_iter().chain([Action::Drop]));
            }
            Question::Promote { done, promoted, reinforced } => {
                let own = self.state.of(seat) & self.state.gladiators;
                each(
                    own.such_that(|piece| {
                        self.check_promotion(seat, piece, done.into(), promoted).is_ok()
                    }),
                    Action::Promote,
                );
                out.extend(
                    (0..self.state[seat].stack.len() as u8)
                        .filter(|&at| self.check_reinforcing(seat, at, reinforced).is_ok())
                        .map(Action::Reinforce),
                );
                out.push(Action::End);
            }
        }
    }

    /// `pass.always`
    #[inline]
    fn list_actions(self, seat: Seat, out: &mut Vec<Action>) {
        let provided = self.provided(seat);
        for (at, card) in self.state[seat].piles.distinct(Pile::Hand) {
            if self.check_playing(seat, card, provided).is_ok() {
                out.push(Action::Play(at));
            }
        }
        for piece in (self.state.indexes.listeners[Moment::Action.index()]
            & (self.state.of(seat) | self.state.pumps)
            & self.state.present)
            .iter()
        {
            for &(slot, power) in &self.face(piece).powers {
                if self.game.power(power).form == Form::Action
                    && self.acting_ability(piece, slot).is_ok()
                {
                    out.push(Action::Use(piece, slot));
                }
            }
        }
        self.attackers(seat).iter().for_each(|piece| out.push(Action::Attack(piece)));
        self.advancers(seat).iter().for_each(|piece| out.push(Action::Advance(piece)));
        self.retreaters(seat).iter().for_each(|piece| out.push(Action::Retreat(piece)));
        out.push(Action::Pass);
    }
}

impl Play<'_> {
    /// Carries out an action that has passed the check.
    #[inline]
    pub fn answer(&mut self, action: Action) {
        let Some(Step::Ask(seat, question)) = self.state.work.steps.pop() else {
            unreachable!("nothing is being asked")
        };
        match (question, action) {
            (Question::Act, action) => self.act(seat, action),
            (Question::Target(attacker), Action::Choose(target)) => {
                self.declare_attack(attacker, target)
            }
            (Question::Cover, Action::Intercept(piece)) => self.cover(piece, true),
            (Question::Cover, Action::Protect(piece)) => self.cover(piece, false),
            (Question::Shield, action) => {
                self.state.attack_mut().declines_shield = action == Action::Skip
            }
            (Question::Roar, Action::Roar) => self.roar(seat),
            (Question::Roar, _) => self.offer_roar(self.state.after(seat)),
            (Question::Respond { first, declined }, Action::Skip) => {
                self.window(first, self.state.after(seat), declined + 1)
            }
            (Question::Respond { first, .. }, action) => self.respond(seat, first, action),
            (Question::Trigger(first), Action::Use(piece, slot)) => {
                let found = self
                    .look()
                    .waiting(first, seat)
                    .find(|it| (it.1.piece, it.1.slot) == (piece, slot));
                found.into_iter().for_each(|(at, _, frame)| self.use_waiting(at, frame));
            }
            (Question::Trigger(first), _) => {
                while let Some((at, ..)) = { self.look().waiting(first, seat).next() } {
                    self.state.work.waiting.remove(at);
                }
            }

            (Question::X, Action::X(x)) => {
                (self.state.frame_mut().x, self.state.frame_mut().has_picked_x) = (x, true);
                self.emit(|look| {
                    Event::Count(look.player(seat), "makes X", x.into(), "", "general.x-values")
                });
            }
            (Question::Host, Action::Choose(host)) => self.state.frame_mut().host = Some(host),
            (Question::Payer(cost), Action::Choose(piece)) => self.pay_with(cost, piece),
            (Question::Choose, Action::Choose(thing)) => self.choose(Some(thing)),
            (Question::May { otherwise }, Action::Skip) => self.state.frame_mut().next = otherwise,
            (Question::Discard(left), Action::Discard(at)) => {
                self.discard_from_hand(seat, at.into());
                self.offer_discard(seat, left - 1);
            }
            (Question::Take { left, from }, Action::Take(at)) => self.take(at, left, from),
            (_, Action::Skip | Action::Accept | Action::End) => {}
            (question, action) => self.answer_in_breather(seat, question, action),
        }
    }

    fn act(&mut self, seat: Seat, action: Action) {
        match action {
            Action::Advance(piece) => self.walk(piece, Field::Action),
            Action::Retreat(piece) => self.walk(piece, Field::Support),
            Action::Attack(piece) => {
                self.begin_action(Sign::Positive, false);
                self.set(piece, true, "attack.sets");
                self.ask(seat, Question::Target(piece));
            }
            Action::Play(at) => {
                let card = self.take_from_hand(seat, at.into());
                self.begin_action(self.game.card(card).sign, false);
                self.play_card(self.look().card_frame(seat, card), "play.cost");
            }
            Action::Use(piece, slot) => {
                let Ok(frame) = self.look().ability_in(piece, slot, Form::Action) else {
                    unreachable!("{action:?} has passed the check")
                };
                let sign = self
                    .game
                    .power(frame.ability)
                    .ability
                    .trigger
                    .as_ref()
                    .and_then(|trigger| trigger.sign);
                self.begin_action(sign.unwrap_or(Sign::Negative), sign.is_none());
                self.use_ability(piece, slot, frame);
            }
            _ => self.pass(),
        }
    }

    /// `momentum.response`
    fn respond(&mut self, seat: Seat, first: u8, action: Action) {
        self.then([Step::Window { first, seat: self.state.after(seat), declined: 0 }]);
        match action {
            Action::Play(at) => {
                let Ok(frame) = self.look().responding_card(seat, at, first) else {
                    unreachable!("{action:?} has passed the check")
                };
                self.take_from_hand(seat, at.into());
                self.play_card(frame, "momentum.response");
            }
            Action::Use(piece, slot) => {
                let Ok(frame) = self.look().responding_ability(seat, piece, slot, first) else {
                    unreachable!("{action:?} has passed the check")
                };
                self.state.work.answered.push(Waiting { piece, slot, news: first });
                self.use_ability(piece, slot, frame);
            }
            _ => unreachable!("{action:?} is no Response"),
        }
    }

    fn answer_in_breather(&mut self, seat: Seat, question: Question, action: Action) {
        match (question, action) {
            (Question::Bottom, Action::Bottom(at)) => self.put_on_the_bottom(seat, at),
            (Question::Keep(at), Action::Keep) => self.offer_keep(seat, at + 1),
            (Question::Keep(at), _) => {
                self.discard_from_hand(seat, at.into());
                self.offer_keep(seat, at);
            }
            (Question::Place(left), Action::Place(field)) => {
                let (left, rule) = (Things::from(left), self.look().placing_rule());
                let piece = left.first().unwrap_or_default();
                self.place(piece, field, rule);
                self.offer_placing(seat, left.without(piece));
            }
            (Question::Maintain { open, dropped }, action) => {
                let (open, dropped): (Things, Things) = (open.into(), dropped.into());
                let piece = self.look().next_to_maintain(open).unwrap_or_default();
                if action == Action::Keep {
                    self.emit(|look| Event::Did(look.name(piece), "is Maintained", "maintain.pay"));
                    self.change_pool(
                        seat,
                        Pool::Resources,
                        -self.look().stat(piece, Stat::Maintain),
                        "maintain.pay",
                    );
                }
                self.maintain(
                    seat,
                    open.without(piece),
                    dropped | Things::of((action == Action::Drop).then_some(piece)),
                );
            }
            (Question::Promote { done, promoted, reinforced }, Action::Promote(piece)) => {
                self.promote(piece);
                self.ask(
                    seat,
                    Question::Promote {
                        done: (Things::from(done) | piece.into()).into(),
                        promoted: promoted + 1,
                        reinforced,
                    },
                );
            }
            (Question::Promote { done, promoted, reinforced }, Action::Reinforce(at)) => {
                let card = self.state[seat].stack.remove(at.into()).card();
                let piece = Things::of(self.enter(card, seat, seat, None));
                self.ask(
                    seat,
                    Question::Promote {
                        done: (Things::from(done) | piece).into(),
                        promoted,
                        reinforced: reinforced + 1,
                    },
                );
            }
            _ => unreachable!("{action:?} is no answer to {question:?}"),
        }
    }
}
