//! Playing cards, and cards in play.

use lanista_core::{Illegal, Seat, Seats, require};

use crate::ability::{Frame, Stat, Until};
use crate::content::{CardId, Kind, Number, Sign};
use crate::event::{Event, Rule};
use crate::piles::Pile;
use crate::state::Piece;
use crate::thing::{Thing, Things};
use crate::{Look, Play};

impl Look<'_> {
    /// The requirements that a seat's Gladiators meet between them (`card.several-requirements`).
    #[inline]
    pub fn provided(self, seat: Seat) -> u64 {
        (self.state.of(seat) & self.state.gladiators)
            .iter()
            .fold(0, |all, piece| all | self.face(piece).provides)
    }

    /// `play.unique`, `card.unique-own`
    #[inline]
    pub fn is_taken(self, card: CardId) -> bool {
        self.game.card(card).is_unique
            && self.state.in_play().iter().any(|piece| self.state[piece].card == card)
    }

    /// In Resources. It is 0 for an ability.
    #[inline(always)]
    pub fn play_cost(self, frame: &Frame) -> i32 {
        let Some(card) = frame.card.filter(|_| !frame.is_free).map(|card| self.game.card(card))
        else {
            return 0;
        };
        let (player, by_type) = (
            Thing::player(frame.seat),
            Stat::MinionCost.plus(card.kind.index() - Kind::Minion.index()),
        );
        let printed =
            if let Number::Fixed(cost) = card.cost { cost.into() } else { self.scope(frame).x() };
        self.changed(player, by_type, self.changed(player, Stat::Cost, Some(printed)))
            .unwrap_or(0)
            .max(0)
    }

    /// What the Pump that is being played can go on (`play.pump-enemy`).
    pub fn hosts_for(self, frame: &Frame) -> Things {
        let (Some(card), power) = (frame.card, self.game.power(frame.ability)) else {
            return Things::NONE;
        };
        let hosts = self
            .game
            .card(card)
            .host
            .as_ref()
            .map_or(Things::NONE, |host| self.scope(frame).in_reach(&host.0) & Things::PIECES);
        hosts.such_that(|host| {
            power.aims == 0
                || !self.choices(&Frame { host: Some(host), next: 1, ..*frame }).is_empty()
        })
    }

    #[inline]
    pub fn card_frame(self, seat: Seat, card: CardId) -> Frame {
        Frame {
            ability: self.game.card(card).effect,
            seat,
            card: Some(card),
            owner: seat,
            ..Frame::default()
        }
    }

    /// All that playing a card needs, but for its moment and its costs.
    #[inline]
    pub fn check_card(self, id: CardId, provided: u64) -> Result<(), Illegal> {
        let card = self.game.card(id);
        require(
            card.requires & !provided == 0,
            "play.discipline",
            "no Gladiator of yours has its Discipline at that Level",
        )?;
        require(!self.is_taken(id), "play.unique", "a copy of that Unique card is in play")?;
        let has_a_place = card.kind == Kind::QuickHit
            || !(Things::PIECES - self.state.present - self.state.gone).is_empty();
        require(has_a_place, "card.minion-ready", "lanista has room for 60 cards in play")
    }

    pub fn in_hand(self, seat: Seat, at: u8, rule: Rule) -> Result<CardId, Illegal> {
        let found = self.state[seat].piles.distinct(Pile::Hand).find(|it| it.0 == at);
        found.map(|it| it.1).ok_or(Illegal { rule, reason: "that card is not in your hand" })
    }

    /// For a card that is played from the hand as an Action.
    #[inline(always)]
    pub fn check_playing(self, seat: Seat, card: CardId, provided: u64) -> Result<(), Illegal> {
        require(
            self.game.card(card).sign != Sign::Response,
            "momentum.response-timing",
            "a Response is played only at the moment that it names",
        )?;
        self.check_card(card, provided)?;
        self.check_declaring(&self.card_frame(seat, card), true)
    }

    pub fn acting_card(self, seat: Seat, at: u8) -> Result<(), Illegal> {
        self.check_playing(seat, self.in_hand(seat, at, "play.other-routes")?, self.provided(seat))
    }

    pub fn responding_card(self, seat: Seat, at: u8, first: u8) -> Result<Frame, Illegal> {
        let card = self.in_hand(seat, at, "play.other-routes")?;
        require(
            self.game.card(card).sign == Sign::Response,
            "momentum.holder-acts",
            "only a Response can be played now",
        )?;
        self.check_card(card, self.provided(seat))?;
        self.answering(self.card_frame(seat, card), first, |frame| {
            self.check_declaring(frame, true)
        })
    }

    /// Whether a card is `other`, or a Pump on it at any remove.
    pub fn rests_on(self, piece: Thing, other: Thing) -> bool {
        std::iter::successors(Some(piece), |&it| self.state[it].host).any(|it| it == other)
    }
}

impl Play<'_> {
    /// The card has left the pile that it was in.
    pub fn play_card(&mut self, frame: Frame, rule: Rule) {
        let card = frame.card.unwrap_or_default();
        self.emit(|_| Event::Card {
            seat: frame.seat,
            verb: "plays",
            card,
            after: "",
            seats: Seats::ALL,
            rule,
        });
        self.declare(frame);
    }

    /// A Character enters Support, Unset (`play.minion`, `card.minion-ready`).
    pub fn enter(
        &mut self,
        card: CardId,
        owner: Seat,
        controller: Seat,
        host: Option<Thing>,
    ) -> Option<Thing> {
        let state = &mut *self.state;
        let piece = (Things::PIECES - state.present - state.gone).first()?;
        let copies = state
            .in_play()
            .iter()
            .filter(|&it| (state[it].card, state[it].owner) == (card, owner))
            .fold(1_u64, |all, it| all | 1 << state[it].copy);
        let new = Piece {
            card,
            owner,
            controller,
            host,
            copy: copies.trailing_ones() as u8,
            arrival: state.tick(),
            ..Piece::default()
        };
        if piece.index() < state.pieces.len() {
            state[piece] = new
        } else {
            state.pieces.push(new)
        }
        state.present |= piece;
        state.controlled[usize::from(controller)] |= piece;
        match self.game.card(card).kind {
            Kind::Gladiator | Kind::Reinforcement => state.gladiators |= piece,
            Kind::Pump => state.pumps |= piece,
            Kind::Minion | Kind::QuickHit => {}
        }
        self.game.index(&mut state.indexes, piece, &new);
        self.emit(|look| match host {
            Some(host) => {
                Event::DidTo(look.name(piece), "is attached to", look.name(host), "play.pump")
            }
            None => Event::Did(
                look.name(piece),
                "enters play",
                if look.state.gladiators.contains(piece) {
                    "general.fields"
                } else {
                    "play.minion"
                },
            ),
        });
        Some(piece)
    }

    /// Takes its Pumps with it, and gives up what is under it (`card.pump-host`, `zone.under-destroyed`).
    pub fn leave_play(&mut self, piece: Thing) {
        self.state.present -= piece;
        self.state.gone |= piece;
        while let Some(at) = self.state.under.iter().position(|under| under.cover == piece) {
            let under = self.state.under.remove(at);
            self.emit(|_| Event::Card {
                seat: under.owner,
                verb: "puts",
                card: under.held.card(),
                after: " from under it into the Discard Pile",
                seats: Seats::ALL,
                rule: "zone.under-destroyed",
            });
            self.put_in_discard_pile(under.owner, under.held.card());
        }
        if !self.state.statuses.is_empty() {
            self.end_statuses(|it| {
                it.thing == piece
                    || it.until == Until::Source(piece)
                    || it.stand_in() == Some(piece)
            });
        }
        let pumps = (self.state.pumps & self.state.present)
            .such_that(|pump| self.state[pump].host == Some(piece));
        pumps.iter().for_each(|pump| self.destroy(pump, self.state[piece].controller));
    }

    /// Frees the places of the cards that have left, once nothing can refer to them.
    #[inline]
    pub fn sweep(&mut self) {
        let (gone, state) = (self.state.gone, &mut *self.state);
        if !gone.is_empty() {
            let sets = [
                &mut state.gone,
                &mut state.gladiators,
                &mut state.pumps,
                &mut state.set,
                &mut state.in_action,
                &mut state.raging,
            ];
            sets.into_iter().chain(&mut state.controlled).for_each(|set| *set -= gone);
            self.game.reindex(state);
        }
    }

    pub fn give_control(&mut self, piece: Thing, seat: Seat) {
        self.state.controlled.iter_mut().for_each(|set| *set -= piece);
        self.state.controlled[usize::from(seat)] |= piece;
        self.state[piece].controller = seat;
        self.emit(|look| {
            Event::DidTo(
                look.player(seat),
                "takes control of",
                look.name(piece),
                "general.card-wins",
            )
        });
    }

    pub fn move_pump(&mut self, pump: Thing, to: Thing) {
        let (look, frame) =
            (self.look(), Frame { seat: self.state[pump].controller, ..Frame::default() });
        let fits = look
            .card(pump)
            .host
            .as_ref()
            .is_some_and(|host| !look.scope(&frame).among(to.into(), &host.0).is_empty());
        if fits && !look.rests_on(to, pump) {
            self.state[pump].host = Some(to);
            self.game.reindex(self.state);
            self.emit(|look| {
                Event::DidTo(look.name(pump), "is attached to", look.name(to), "play.pump")
            });
        }
    }
}
