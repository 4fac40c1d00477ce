//! What each effect does to one card or player.

use lanista_core::ability::Op;
use lanista_core::{Seat, Seats};

use super::{Effect, Form, Frame, Span, Stage, Stat, Until};
use crate::content::Sign;
use crate::event::Event;
use crate::piles::Held;
use crate::state::{Status, Under};
use crate::thing::{Thing, Things};
use crate::{Look, Play};

/// What the log cites for an effect that no rule of the book describes.
const CARD: &str = "general.card-wins";

impl Look<'_> {
    /// Whether the innermost frame is a variable card that an effect has played. It is not the Action,
    /// so its text decides no sign.
    fn is_a_routed_variable(self) -> bool {
        let (state, frame) = (self.state, self.state.frame());
        let card = frame.card.or_else(|| Some(state[frame.carrier?].card));
        state.work.frames.len() > 1
            && self.game.power(frame.ability).form == Form::Card
            && card.is_some_and(|card| self.game.card(card).sign == Sign::Variable)
    }

    /// Those of its group that an effect can be for. One that has gone is passed over.
    #[inline]
    pub fn reached_by(self, frame: &Frame, effect: &Effect) -> Things {
        let state = self.state;
        let fitting = match effect {
            _ if effect.is_for_players() => Things::PLAYERS,
            Effect::Modify { .. } => state.present,
            Effect::Set(..) | Effect::Counters(..) | Effect::Destroy(_) => Things::PIECES,
            Effect::Return(_) | Effect::Bury(_) | Effect::Control(_) => {
                Things::PIECES - state.gladiators
            }
            Effect::Attach { .. } => state.pumps,
            Effect::Promote(_) => state.gladiators,
            _ => state.characters(),
        };
        effect.who().map_or(Things::NONE, |who| self.scope(frame).in_reach(&who.group) & fitting)
    }
}

impl Play<'_> {
    /// The effects that are for no card or player.
    pub fn affect_the_action(&mut self, effect: &Effect) {
        let (is_routed, work) = (self.look().is_a_routed_variable(), &mut self.state.work);
        match effect {
            Effect::Sign(_) if is_routed => {}
            Effect::Sign(sign) => work.deed.sign = *sign,
            Effect::CountsAsPass => work.deed.is_pass = true,
            Effect::NoRoar => work.deed.cannot_be_roared = true,
            Effect::Cancel => {
                // One that is cancelled already shields whatever it was played in answer to.
                let is_open =
                    |it: &&mut Frame| matches!(it.stage, Stage::Declared | Stage::Cancelled);
                match (work.frames.iter_mut().rfind(is_open), work.attacks.last_mut()) {
                    (Some(frame), _) if frame.stage == Stage::Declared => {
                        frame.stage = Stage::Cancelled
                    }
                    (None, Some(attack)) if !attack.has_struck => attack.is_cancelled = true,
                    _ => return,
                }
                self.emit(|_| Event::Note("It is cancelled.", CARD));
            }
            _ => {}
        }
    }

    /// Carries out the last clause on one of its targets.
    pub fn reach(&mut self, thing: Thing) {
        self.state.frame_mut().targets -= thing;
        let frame = *self.state.frame();
        let Some(Op::Do(effect, span)) = self.game.power(frame.ability).op_before(frame.next)
        else {
            return;
        };
        let (value, seat, this) = (
            i32::from(frame.value),
            frame.seat,
            frame.this.filter(|&this| self.state.present.contains(this)),
        );
        let to = effect.to().and_then(|to| {
            (self.look().scope(&frame).in_reach(&to.group) & Things::PIECES).without(thing).first()
        });
        let until = match span {
            None => Until::Gone,
            Some(Span::Attack) => Until::Attack,
            Some(Span::Action) => Until::Action,
            Some(Span::Momentum) => Until::Momentum(seat),
            Some(Span::Wave) => Until::Wave,
            Some(Span::Breather) => Until::Breather,
            Some(Span::Source) => {
                match frame.carrier.filter(|&piece| self.state.present.contains(piece)) {
                    Some(piece) => Until::Source(piece),
                    None => return,
                }
            }
        };
        let status = |stat, value: i32| Status {
            thing,
            stat,
            value: value as i8,
            becomes: false,
            until,
            arrival: 0,
        };
        match *effect {
            Effect::Modify { stat, becomes, .. } => {
                self.give_status(Status { becomes, ..status(stat, value) })
            }
            Effect::Redirect { stat, .. } => {
                to.into_iter().for_each(|to| self.give_status(status(stat, to.index() as i32)))
            }
            Effect::Damage(..) if value == 0 => {}
            Effect::Damage(_, _, kind) => {
                let blow = self.look().blow(
                    frame.this.unwrap_or(Thing::player(seat)),
                    thing,
                    value,
                    kind,
                    0,
                );
                self.land(blow);
            }
            Effect::Heal(..) => self.heal(thing, value, "damage.wounds-stay"),
            Effect::MoveWounds { .. } => {
                if let Some(to) = to.filter(|&to| self.state.characters().contains(to)) {
                    let moved = value.min(self.state[thing].wounds.into());
                    self.heal(thing, moved, CARD);
                    self.add_wounds(to, moved, seat);
                }
            }
            Effect::Set(_, is_set) => self.set(thing, is_set, "set.stays"),
            Effect::Move(_, field) => self.place(thing, field, CARD),
            Effect::Attack(_) => self.offer_extra_attack(thing),
            Effect::Defend(_) => self.take_the_blow(thing),
            Effect::Counters(..) => self.change_counters(thing, value),
            Effect::Promote(_) => self.promote(thing),
            Effect::Destroy(_) => self.destroy(thing, seat),
            Effect::Return(_) => self.return_to_hand(thing),
            Effect::Bury(_) => {
                if let Some(cover) = this.filter(|&this| {
                    !self.look().rests_on(this, thing)
                        && self.state.under.len() < self.state.under.capacity()
                }) {
                    self.emit(|look| {
                        Event::DidTo(
                            look.name(thing),
                            "is put under",
                            look.name(cover),
                            "zone.under",
                        )
                    });
                    self.state.under.push(Under {
                        cover,
                        owner: self.state[thing].owner,
                        held: Held::new(self.state[thing].card, Seats::ALL),
                    });
                    self.leave_play(thing);
                }
            }
            Effect::Attach { .. } => to.into_iter().for_each(|to| self.move_pump(thing, to)),
            Effect::Control(_) => {
                let lender = self.state[thing].controller;
                if span.is_none() {
                    self.state.statuses.retain(|it| !it.lends(thing));
                    self.state.index_statuses();
                }
                if lender != seat {
                    self.give_control(thing, seat);
                    span.iter()
                        .for_each(|_| self.give_status(status(Stat::Control, lender.into())));
                }
            }
            _ => thing
                .seat()
                .into_iter()
                .for_each(|player| self.affect_player(&frame, effect, player, this)),
        }
    }

    fn affect_player(&mut self, frame: &Frame, effect: &Effect, player: Seat, this: Option<Thing>) {
        let (value, count) = (i32::from(frame.value), frame.value.unsigned_abs());
        match *effect {
            Effect::Draw(..) => self.draw(player, count.into(), CARD),
            Effect::Discard { at_random: false, .. } => self.offer_discard(player, count),
            Effect::Discard { .. } => (0..count).for_each(|_| self.discard_at_random(player)),
            Effect::Mill { under: false, .. } => {
                (0..count).for_each(|_| self.discard_from_deck(player))
            }
            Effect::Mill { .. } => {
                this.into_iter().for_each(|cover| self.put_top_under(player, count, cover))
            }
            Effect::Look { ref top, reveals, .. } => {
                let seats = if reveals { Seats::ALL } else { Seats::only(frame.seat) };
                if top.is_some() {
                    self.show_top(player, count.into(), seats)
                } else {
                    self.show_hand(player, seats)
                }
            }
            Effect::Shuffle(_) => self.shuffle(player),
            Effect::Fetch { source, .. } => self.begin_fetch(source, player, count),
            Effect::Gain { pool, steals, .. } => {
                let taken = (-value).min(self.state.pool(player, pool));
                self.change_pool(player, pool, value, CARD);
                self.change_pool(frame.seat, pool, if steals { taken } else { 0 }, CARD);
            }
            _ => {}
        }
    }

    pub fn change_counters(&mut self, piece: Thing, change: i32) {
        let now = (i32::from(self.state[piece].counters) + change).clamp(0, 99);
        self.state[piece].counters = now as u8;
        self.emit(|look| {
            Event::Count(
                look.name(piece),
                "has",
                now,
                if now == 1 { "counter" } else { "counters" },
                CARD,
            )
        });
    }
}
