//! Actions, Momentum, Roars and Passes.

use lanista_core::{Illegal, Seat};
use serde::{Deserialize, Serialize};

use crate::ability::{Form, Frame, Happening, Moment, Period, Right, Until};
use crate::content::{Reach, Sign};
use crate::event::{Event, Rule};
use crate::state::{Cut, Field, Phase, Pool};
use crate::step::{Question, Step};
use crate::thing::{Thing, Things};
use crate::{Look, Play};

/// The Action under way. Saves hold this by name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Deed {
    /// A variable Action that is still so at its end is negative (`timing.variable-sign`).
    pub sign: Sign,
    pub is_pass: bool,
    pub cannot_be_roared: bool,
    /// Those who were Raging when it began.
    pub raging: Things,
    /// How many cards and abilities have begun in it.
    pub chain: u8,
    /// Whether one of them was once per Action.
    pub has_limits: bool,
}

impl Look<'_> {
    /// `cheer.favorite`
    pub fn favorite(self) -> Option<Seat> {
        let leaders =
            self.leaders(self.state.survivors(), |seat| self.state.pool(seat, Pool::Cheer));
        leaders.seats().next().filter(|_| leaders.len() == 1)
    }

    /// The players, and their cards in play, that a seat can affect (`multi.reach`).
    #[inline]
    pub fn reach(self, seat: Seat) -> Things {
        let state = self.state;
        if self.game.options.reach == Reach::Anybody || state.survivors().len() < 4 {
            return state.present;
        }
        let opposite = state.after(state.after(seat));
        state.present.without(Thing::player(opposite)) - state.of(opposite)
    }

    /// `move.advance`, `move.advance-unset`
    #[inline]
    pub fn advancers(self, seat: Seat) -> Things {
        let back = self.state.of(seat) & self.state.in_field(Field::Support);
        self.not_forbidden(
            Right::Advance,
            (back - self.state.set) | self.allowed(Right::Advance, back),
        )
    }

    /// `move.retreat-while-set`
    #[inline]
    pub fn retreaters(self, seat: Seat) -> Things {
        self.not_forbidden(Right::Retreat, self.state.of(seat) & self.state.in_action)
    }

    pub fn acting_ability(self, piece: Thing, slot: u8) -> Result<Frame, Illegal> {
        let frame = self.ability_in(piece, slot, Form::Action)?;
        self.check_user(self.state.momentum, piece, &frame)?;
        self.check_declaring(&frame, false).map(|()| frame)
    }

    fn price_of_roar(self, seat: Seat) -> i32 {
        self.allowed(Right::Roar, Thing::player(seat).into()).is_empty().into()
    }
}

impl Play<'_> {
    pub fn begin_wave(&mut self) {
        (self.state.phase, self.state.passes, self.state.actions) = (Phase::Wave, 0, 0);
        self.renew_deed();
        self.state
            .in_play()
            .iter()
            .for_each(|piece| self.state[piece].used[Period::Wave.index()] = 0);
        self.emit(|look| Event::Wave(look.state.wave));
        self.then([
            Step::Expire(Until::Breather),
            Step::Tell(Moment::WaveStart),
            Step::OfferAction,
        ]);
    }

    /// `momentum.holder-acts`, `multi.elimination`
    #[inline]
    pub fn offer_action(&mut self) {
        self.sweep();
        if self.state.is_in(self.state.momentum) {
            self.ask(self.state.momentum, Question::Act);
        } else {
            self.then([Step::OfferAction]);
            self.pass_momentum();
        }
    }

    /// For an Action, and for the start and the end of a Wave and the Breather, which count as one each.
    #[inline]
    pub fn renew_deed(&mut self) {
        if self.state.work.deed.has_limits {
            self.state
                .in_play()
                .iter()
                .for_each(|piece| self.state[piece].used[Period::Action.index()] = 0);
        }
        self.state.work.deed = Deed { raging: self.state.raging, ..Deed::default() };
    }

    /// What is pushed after this is the Action.
    #[inline]
    pub fn begin_action(&mut self, sign: Sign, is_pass: bool) {
        self.renew_deed();
        let work = &mut self.state.work;
        (work.deed.sign, work.deed.is_pass, work.cause) =
            (sign, is_pass, Some(self.state.momentum));
        self.then([Step::EndAction]);
    }

    pub fn pass(&mut self) {
        self.begin_action(Sign::Negative, true);
    }

    /// `icon.basic-actions`, `move.retreat-sets`
    pub fn walk(&mut self, piece: Thing, to: Field) {
        let (sign, moment, rule) = match to {
            Field::Action => (Sign::Positive, Moment::Advanced, "move.advance"),
            Field::Support => (Sign::Negative, Moment::Retreated, "move.retreat"),
        };
        self.begin_action(sign, false);
        self.place(piece, to, rule);
        if to == Field::Support && self.look().allowed(Right::Retreat, piece.into()).is_empty() {
            self.set(piece, true, "move.retreat-sets");
        }
        self.tell(Happening::new(moment, piece));
        self.then([Step::Check, Step::News]);
    }

    #[inline]
    pub fn place(&mut self, piece: Thing, field: Field, rule: Rule) {
        if self.state.field(piece) != field {
            self.state.in_action = self.state.in_action ^ piece.into();
            // `timing.broken-attack`
            for attack in &mut self.state.work.attacks {
                attack.is_cancelled |= attack.attacker == piece && field == Field::Support;
            }
            self.emit(|look| {
                Event::Did(
                    look.name(piece),
                    ["goes to the Support Field", "goes to the Action Field"][field.index()],
                    rule,
                )
            });
        }
    }

    #[inline]
    pub fn set(&mut self, piece: Thing, is_set: bool, rule: Rule) {
        if self.state.set.contains(piece) != is_set {
            self.state.set = self.state.set ^ piece.into();
            self.emit(|look| {
                Event::Did(look.name(piece), if is_set { "Sets" } else { "Unsets" }, rule)
            });
        }
    }

    /// `roar.window`, `roar.limits`, `pass.sign`
    #[inline]
    pub fn end_action(&mut self) {
        let (deed, actor) = (self.state.work.deed, self.state.momentum);
        self.then([Step::MoveMomentum]);
        if deed.is_pass {
            self.emit(|look| {
                Event::Did(
                    look.player(actor),
                    "Passes",
                    if deed.chain == 0 { "pass.always" } else { "pass.counts-as" },
                )
            });
            self.tell(Happening::new(Moment::Passed, Thing::player(actor)));
            self.news();
        } else if deed.sign == Sign::Positive && !deed.cannot_be_roared && self.state.is_in(actor) {
            self.offer_roar(self.state.after(actor));
        }
    }

    /// `roar.who`
    #[inline]
    pub fn offer_roar(&mut self, first: Seat) {
        let (look, actor) = (self.look(), self.state.momentum);
        let may_roar = |&seat: &Seat| {
            self.state.pool(seat, Pool::Cheer) >= look.price_of_roar(seat)
                && look.reach(seat).contains(Thing::player(actor))
                && !look.not_forbidden(Right::Roar, Thing::player(seat).into()).is_empty()
        };
        if let Some(seat) =
            self.state.clockwise(first).take_while(|&seat| seat != actor).find(may_roar)
        {
            self.ask(seat, Question::Roar);
        }
    }

    /// `cheer.roar`
    pub fn roar(&mut self, seat: Seat) {
        self.emit(|look| Event::Did(look.player(seat), "Roars", "cheer.roar"));
        self.change_pool(seat, Pool::Cheer, -self.look().price_of_roar(seat), "cheer.roar");
        self.state.work.deed.sign = Sign::Negative;
        self.tell(Happening::new(Moment::Roared, Thing::player(seat)));
        self.then([Step::Check, Step::NewsBy(seat)]);
    }

    /// `pass.run`, `pass.wave-end`, `end.action-cap`
    #[inline]
    pub fn move_momentum(&mut self) {
        let (deed, is_in) = (self.state.work.deed, self.state.is_in(self.state.momentum));
        self.state.passes = if deed.is_pass && is_in { self.state.passes + 1 } else { 0 };
        self.state.actions += 1;
        if self.state.passes >= self.state.survivors().len() {
            self.then([Step::EndWave]);
        } else if i32::from(self.state.actions) >= self.game.options.action_cap.0 {
            self.cut_short();
            self.then([Step::EndWave]);
        } else if deed.is_pass || deed.sign != Sign::Positive {
            self.then([Step::PassMomentum, Step::OfferAction]);
        } else {
            self.then([Step::OfferAction]);
        }
        self.expire(Until::Action);
    }

    /// `momentum.negative`, `momentum.until-you-gain`
    #[inline]
    pub fn pass_momentum(&mut self) {
        let seat = self.state.after(self.state.momentum);
        (self.state.momentum, self.state.work.deed.raging) = (seat, self.state.raging);
        self.emit(|look| Event::Did(look.player(seat), "gains Momentum", "momentum.negative"));
        self.expire(Until::Momentum(seat));
        self.tell(Happening::new(Moment::GainedMomentum, Thing::player(seat)));
        self.news();
    }

    /// Notes that a cap has stopped something (`end.action-cap`).
    pub fn cut_short(&mut self) {
        if self.state.cut.is_none() {
            self.state.cut = Some(Cut { ability: self.state.last_ability });
            self.emit(|_| {
                Event::Note(
                    "Play is cut short here, so the match will count as capped.",
                    "end.action-cap",
                )
            });
        }
    }

    /// `combat.cheer-lasts`
    #[inline]
    pub fn change_pool(&mut self, seat: Seat, pool: Pool, change: i32, rule: Rule) {
        let before = self.state.pool(seat, pool);
        let now = (before + change).clamp(0, 9999);
        if now != before {
            self.state[seat].pools[pool.index()] = now as u16;
            self.emit(|_| Event::Pool { seat, pool, change: now - before, now: now as u16, rule });
        }
    }
}
