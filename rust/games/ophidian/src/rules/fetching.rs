//! Picking cards out of a pile: searches, returns, and playing by another route (`play.other-routes`).

use lanista_core::ability::Op;
use lanista_core::{Seat, Seats};

use crate::ability::{Destination, Effect, Frame, Source};
use crate::content::{CardId, Sign};
use crate::event::Event;
use crate::piles::{Held, Pile};
use crate::state::Under;
use crate::step::{Question, Step};
use crate::{Look, Ophidian, Play};

fn pile_of(source: Source) -> Option<Pile> {
    [Some(Pile::Hand), Some(Pile::Deck), Some(Pile::Top), Some(Pile::Discard), None][source.index()]
}

impl Ophidian {
    /// The `fetch` that a card or an ability has just passed.
    pub fn fetch_in(&self, frame: &Frame) -> Option<(&Effect, Source, Destination)> {
        match self.power(frame.ability).op_before(frame.next)? {
            Op::Do(effect @ Effect::Fetch { source, to, .. }, _) => Some((effect, *source, *to)),
            _ => None,
        }
    }
}

impl<'a> Look<'a> {
    fn fetch(self) -> Option<(&'a Effect, Source, Destination)> {
        self.game.fetch_in(self.state.frame())
    }

    pub fn fetches_to_play(self) -> bool {
        self.fetch().is_some_and(|it| it.2 >= Destination::Play)
    }

    fn route(self, card: CardId, owner: Seat, to: Destination) -> Frame {
        Frame {
            owner,
            is_free: to != Destination::Play,
            ..self.card_frame(self.state.frame().seat, card)
        }
    }

    /// The cards that the fetch can take from a player, each with its index. Its player knows them all.
    pub fn fetchable(self, from: Seat) -> impl Iterator<Item = (u8, CardId)> + 'a {
        self.fetch().into_iter().flat_map(move |(effect, source, to)| {
            let (state, Frame { seat, this, .. }) = (self.state, *self.state.frame());
            let at = move |at: usize| match pile_of(source) {
                Some(pile) => Some(state[from].piles.get(pile)[at]).filter(|held| pile == Pile::Deck || held.known().contains(seat)),
                None => Some(state.under[at]).filter(|under| Some(under.cover) == this && under.owner == from).map(|under| under.held),
            };
            let count = pile_of(source).map_or(state.under.len(), |pile| state[from].piles.len(pile));
            let cards = (0..count).filter_map(move |index| Some((index, at(index)?.card())));
            let firsts = cards.filter(move |&(index, card)| !(0..index).rev().any(|before| at(before).is_some_and(|held| held.card() == card)));
            let is_wanted = move |id| matches!(effect, Effect::Fetch { card, .. } if self.game.card(id).is_of(card));
            firsts.filter(move |it| is_wanted(it.1) && self.can_go(it.1, from, source, to)).map(|(index, card)| (index as u8, card))
        })
    }

    fn can_go(self, card: CardId, owner: Seat, source: Source, to: Destination) -> bool {
        let (state, frame) = (self.state, self.state.frame());
        match to {
            Destination::Under => {
                frame.this.is_some_and(|this| state.present.contains(this))
                    && state.under.len() < state.under.capacity()
            }
            Destination::Play | Destination::Free | Destination::Waived => {
                let provided =
                    if to == Destination::Waived { u64::MAX } else { self.provided(frame.seat) };
                self.has_room()
                    && self.game.card(card).sign != Sign::Response
                    && self.check_card(card, provided).is_ok()
                    && self
                        .check_declaring(
                            &self.route(card, owner, to),
                            source == Source::Hand && owner == frame.seat,
                        )
                        .is_ok()
            }
            _ => true,
        }
    }
}

impl Play<'_> {
    /// The player first comes to know all that there is to pick from (`info.blind-options`).
    pub fn begin_fetch(&mut self, source: Source, from: Seat, count: u8) {
        let Frame { seat, this, .. } = *self.state.frame();
        match source {
            Source::Hand if from != seat => self.show_hand(from, Seats::only(seat)),
            Source::Deck => self.shuffle(from),
            _ => {}
        }
        // To see all of one's Deck is to know which cards are missing from it.
        for under in &mut self.state.under {
            if under.owner == seat
                && (source == Source::Deck || source == Source::Under && Some(under.cover) == this)
            {
                under.held = under.held.shown_to(Seats::only(seat));
            }
        }
        self.offer_fetch(count, from);
    }

    /// It is asked even with nothing to take, so that finding nothing looks like taking nothing.
    pub fn offer_fetch(&mut self, left: u8, from: Seat) {
        if left > 0 && self.state.is_in(from) {
            self.ask(self.state.frame().seat, Question::Take { left, from });
        }
    }

    pub fn take(&mut self, at: u8, left: u8, from: Seat) {
        let Some((_, source, to)) = self.look().fetch() else { return };
        let Frame { seat, this, .. } = *self.state.frame();
        let (at, is_public) = (
            usize::from(at),
            !matches!(
                to,
                Destination::Hand | Destination::Top | Destination::Bottom | Destination::Under
            ),
        );
        let held = match pile_of(source) {
            Some(Pile::Hand) if is_public => Held::new(self.take_from_hand(from, at), Seats::ALL),
            Some(Pile::Hand) => {
                let held = self.state[from].piles.take_from_hand_unseen(at, from);
                self.state[from]
                    .piles
                    .get_mut(Pile::Hand)
                    .iter_mut()
                    .for_each(|it| *it = it.shown_to(Seats::only(seat)));
                held
            }
            Some(pile) => self.state[from].piles.take(pile, at),
            None => self.state.under.remove(at).held,
        };
        let (held, card) = (held.shown_to(Seats::only(seat)), held.card());
        self.then([Step::OfferFetch { left: left - 1, from }]);
        if !is_public {
            let places = [
                "takes a card into the hand",
                "puts a card on top of the Deck",
                "puts a card on the bottom of the Deck",
                "",
                "puts a card under another",
            ];
            self.emit(|look| {
                Event::Did(look.player(from), places[to.index()], "general.card-wins")
            });
            self.emit(|_| Event::Card {
                seat,
                verb: "has picked",
                card,
                after: "",
                seats: held.known(),
                rule: "info.chooser",
            });
        }
        match to {
            Destination::Hand => {
                self.state[from].piles.add(Pile::Hand, held.shown_to(Seats::only(from)))
            }
            Destination::Top => self.state[from].piles.insert(Pile::Top, 0, held),
            Destination::Bottom => self.state[from].piles.add(Pile::Bottom, held),
            Destination::Discard if matches!(source, Source::Discard | Source::Under) => {
                self.put_in_discard_pile(from, card)
            }
            Destination::Discard => self.discard(from, card, ""),
            Destination::Under => {
                self.state.under.push(Under { cover: this.unwrap_or_default(), owner: from, held })
            }
            _ => self.play_card(self.look().route(card, from, to), "play.other-routes"),
        }
    }
}
