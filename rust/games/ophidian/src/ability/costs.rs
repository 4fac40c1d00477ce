//! Declaring a card or an ability: its X, its costs and its targets (`card.needs-target`).

use std::mem::discriminant;

use lanista_core::ability::Op;
use lanista_core::{Illegal, require};

use super::{Cost, Form, Frame, Happening, Moment, Stage};
use crate::action::MAX_X;
use crate::event::Event;
use crate::piles::Pile;
use crate::state::Pool;
use crate::step::{Question, Step};
use crate::thing::{Thing, Things};
use crate::{Look, Play};

impl Look<'_> {
    /// The cards that could pay a cost that Sets or Destroys one.
    pub fn payers(self, frame: &Frame, cost: &Cost) -> Things {
        let own = self.state.of(frame.seat);
        match cost {
            Cost::Set(group) => self.scope(frame).among(own - self.state.set, group),
            Cost::Destroy(group) => self.scope(frame).among(own, group),
            _ => Things::NONE,
        }
    }

    /// Those that can pay the cost of this index, and leave another card for a later one of its kind.
    pub fn payers_at(self, frame: &Frame, at: u8) -> Things {
        let mut costs = self.game.power(frame.ability).ability.costs.iter().skip(at.into());
        let Some(cost) = costs.next() else { return Things::NONE };
        let payers = self.payers(frame, cost);
        match costs.find(|later| discriminant(*later) == discriminant(cost)) {
            Some(later) => {
                let others = self.payers(frame, later);
                payers.such_that(|it| !others.without(it).is_empty())
            }
            None => payers,
        }
    }

    /// `in_hand` is whether the card itself is still there, and so cannot be Discarded to pay.
    #[inline]
    pub fn check_costs(self, frame: &Frame, in_hand: bool) -> Result<(), Illegal> {
        let (state, scope, seat) = (self.state, self.scope(frame), frame.seat);
        let (mut owed, mut cards) = ([self.play_cost(frame), 0, 0], i32::from(in_hand));
        let mut counters = 0;
        for (at, cost) in (0..).zip(&self.game.power(frame.ability).ability.costs) {
            let (can, rule, reason) = match cost {
                Cost::Pool(pool, amount) => {
                    owed[pool.index()] += scope.value(amount);
                    (
                        owed[pool.index()] <= state.pool(seat, *pool),
                        "card.needs-target",
                        "you cannot pay its cost",
                    )
                }
                Cost::Discard(amount) => {
                    cards += scope.value(amount);
                    (
                        cards <= state[seat].piles.len(Pile::Hand) as i32,
                        "card.needs-target",
                        "you have too few cards to Discard",
                    )
                }
                Cost::Wounds(_) => (
                    frame.this.is_some_and(|this| state.characters().contains(this)),
                    "card.needs-target",
                    "only a Character can take wounds",
                ),
                Cost::Counters(amount) => {
                    counters += scope.value(amount);
                    (
                        frame.this.is_some_and(|this| counters <= state[this].counters.into()),
                        "card.needs-target",
                        "it has too few counters",
                    )
                }
                Cost::Set(_) => (
                    !self.payers_at(frame, at).is_empty(),
                    "set.cost",
                    "that needs an Unset card to Set",
                ),
                Cost::Destroy(_) => (
                    !self.payers_at(frame, at).is_empty(),
                    "card.needs-target",
                    "you have no card to Destroy for it",
                ),
                Cost::Response | Cost::ChooseX(_) | Cost::Once(_) => continue,
            };
            require(can, rule, reason)?;
        }
        require(
            owed[0] <= state.pool(seat, Pool::Resources),
            "play.cost",
            "you have too few Resources",
        )
    }

    /// What the `choose` that a frame has just passed can take. A target must leave one for the next.
    pub fn choices(self, frame: &Frame) -> Things {
        let power = self.game.power(frame.ability);
        let Some(Op::Choose(group)) = power.op_before(frame.next) else { return Things::NONE };
        let things = self.scope(frame).in_reach(group);
        if frame.next >= power.aims {
            return things;
        }
        // Only the next is looked at, so that a long run of choices stays cheap.
        let Some(Op::Choose(later)) = power.op_before(frame.next + 1) else { return things };
        things.such_that(|it| {
            !self
                .scope(&Frame { chosen: Some(it), earlier: frame.chosen, ..*frame })
                .in_reach(later)
                .is_empty()
        })
    }

    /// Whether it can be declared, with the lowest X.
    #[inline]
    pub fn check_declaring(self, frame: &Frame, in_hand: bool) -> Result<(), Illegal> {
        let power = self.game.power(frame.ability);
        let frame = &Frame { has_picked_x: power.most_x.is_some(), next: 1, ..*frame };
        self.check_costs(frame, in_hand)?;
        require(
            power.ability.condition.as_ref().is_none_or(|it| it.holds(&self.scope(frame))),
            "general.card-wins",
            "its condition does not hold",
        )?;
        let is_a_pump = frame.card.is_some_and(|card| self.game.card(card).host.is_some());
        let has_targets = if is_a_pump {
            !self.hosts_for(frame).is_empty()
        } else {
            power.aims == 0 || !self.choices(frame).is_empty()
        };
        require(has_targets, "card.needs-target", "it has no target")
    }

    pub fn can_pick_x(self, x: u8) -> bool {
        let frame = Frame { x, has_picked_x: true, ..*self.state.frame() };
        x == 0
            || self.game.power(frame.ability).most_x.is_some_and(|most| x <= most.min(MAX_X))
                && self.check_costs(&frame, false).is_ok()
    }
}

impl Play<'_> {
    /// Begins a card or an ability that has passed its check.
    pub fn declare(&mut self, frame: Frame) {
        (self.state.work.deed.chain, self.state.last_ability) =
            (self.state.work.deed.chain.saturating_add(1), Some(frame.ability));
        self.state.work.frames.push(frame);
        self.then([Step::Pay(0), Step::Aim, Step::Resolve]);
        if self.game.power(frame.ability).most_x.is_some() {
            self.ask(frame.seat, Question::X);
        }
    }

    /// The Play Cost goes first. A cost that needs a choice comes back for the rest.
    pub fn pay(&mut self, first: u8) {
        let frame = *self.state.frame();
        if first == 0 {
            self.change_pool(
                frame.seat,
                Pool::Resources,
                -self.look().play_cost(&frame),
                "play.cost",
            );
        }
        for (at, cost) in
            (0..).zip(&self.game.power(frame.ability).ability.costs).skip(first.into())
        {
            let value = |amount| self.game.look(self.state).scope(&frame).value(amount);
            match (cost, frame.this) {
                (Cost::Pool(pool, amount), _) => {
                    self.change_pool(frame.seat, *pool, -value(amount), "card.needs-target")
                }
                (Cost::Wounds(amount), Some(this)) => {
                    self.add_wounds(this, value(amount), frame.seat)
                }
                (Cost::Counters(amount), Some(this)) => self.change_counters(this, -value(amount)),
                (Cost::Discard(amount), _) => {
                    let count = value(amount);
                    self.then([Step::Pay(at + 1)]);
                    return self.offer_discard(frame.seat, count as u8);
                }
                (Cost::Set(_) | Cost::Destroy(_), _)
                    if !self.look().payers_at(&frame, at).is_empty() =>
                {
                    self.then([Step::Pay(at + 1)]);
                    return self.ask(frame.seat, Question::Payer(at));
                }
                _ => {}
            }
        }
    }

    pub fn pay_with(&mut self, cost: u8, piece: Thing) {
        let frame = *self.state.frame();
        match self.game.power(frame.ability).ability.costs.get(usize::from(cost)) {
            Some(Cost::Set(_)) => self.set(piece, true, "set.cost"),
            _ => self.destroy(piece, frame.seat),
        }
    }

    /// Asks for the host and each target, and then opens the window in which it can be answered.
    pub fn aim(&mut self) {
        let (look, frame) = (self.look(), *self.state.frame());
        let power = self.game.power(frame.ability);
        if frame.host.is_none()
            && frame.card.is_some_and(|card| self.game.card(card).host.is_some())
            && self.state.is_in(frame.seat)
        {
            if look.hosts_for(&frame).is_empty() {
                self.state.frame_mut().stage = Stage::Cancelled;
            } else {
                self.then([Step::Ask(frame.seat, Question::Host), Step::Aim]);
            }
        } else if frame.next < power.aims {
            self.state.frame_mut().next += 1;
            self.then([Step::Aim]);
            self.offer_choice();
        } else if power.form != Form::Triggered {
            self.state.frame_mut().stage = Stage::Declared;
            match frame.carrier {
                None => self.tell(Happening {
                    card: frame.card,
                    ..Happening::new(Moment::Played, Thing::player(frame.seat))
                }),
                Some(_) => frame
                    .this
                    .into_iter()
                    .for_each(|this| self.tell(Happening::new(Moment::Used, this))),
            }
            self.news_by(frame.seat);
        }
    }

    pub fn offer_choice(&mut self) {
        let frame = *self.state.frame();
        if self.look().choices(&frame).is_empty() {
            self.choose(None)
        } else {
            self.ask(frame.seat, Question::Choose)
        }
    }

    pub fn choose(&mut self, thing: Option<Thing>) {
        let frame = self.state.frame_mut();
        (frame.earlier, frame.chosen) = (frame.chosen, thing);
        let seat = frame.seat;
        thing.into_iter().for_each(|it| {
            self.emit(|look| {
                Event::DidTo(look.player(seat), "chooses", look.name(it), "info.chooser")
            })
        });
    }
}
