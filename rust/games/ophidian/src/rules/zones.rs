//! Drawing, Discarding, looking and shuffling.

use lanista_core::{Seat, Seats};

use crate::Play;
use crate::ability::{Happening, Moment};
use crate::content::CardId;
use crate::event::{Event, Rule};
use crate::piles::{Held, Pile};
use crate::state::Under;
use crate::step::Question;
use crate::thing::Thing;

impl Play<'_> {
    /// The first card of a Deck that is under its known top, if there is one.
    #[inline]
    fn take_beneath_top(&mut self, seat: Seat) -> Option<Held> {
        let piles = &mut self.state[seat].piles;
        match piles.len(Pile::Deck) {
            0 => (piles.len(Pile::Bottom) > 0).then(|| piles.take(Pile::Bottom, 0)),
            count => Some(piles.take(Pile::Deck, self.table.pick(count as u8))),
        }
    }

    #[inline]
    fn take_top(&mut self, seat: Seat) -> Option<Held> {
        if self.state[seat].piles.len(Pile::Top) > 0 {
            Some(self.state[seat].piles.take(Pile::Top, 0))
        } else {
            self.take_beneath_top(seat)
        }
    }

    /// `win.deck-out`, `rest.short-deck`
    pub fn draw(&mut self, seat: Seat, count: i32, rule: Rule) {
        if count > 0 {
            self.emit(|look| {
                Event::Count(
                    look.player(seat),
                    "draws",
                    count,
                    if count == 1 { "card" } else { "cards" },
                    rule,
                )
            });
        }
        for _ in 0..count {
            let Some(held) = self.take_top(seat).map(|held| held.shown_to(Seats::only(seat)))
            else {
                self.emit(|look| {
                    Event::Did(look.player(seat), "has no card to Draw", "win.deck-out")
                });
                let starved = &mut self.state.work.starved;
                return if !starved.contains(&seat) {
                    starved.push(seat)
                };
            };
            self.emit(|_| Event::Card {
                seat,
                verb: "has drawn",
                card: held.card(),
                after: "",
                seats: held.known(),
                rule,
            });
            self.state[seat].piles.add(Pile::Hand, held);
        }
    }

    #[inline]
    pub fn put_in_discard_pile(&mut self, owner: Seat, card: CardId) {
        self.state[owner].piles.add(Pile::Discard, Held::new(card, Seats::ALL));
    }

    /// `zone.discard`. The card has left the hand or the Deck.
    pub fn discard(&mut self, seat: Seat, card: CardId, after: &'static str) {
        self.emit(|_| Event::Card {
            seat,
            verb: "Discards",
            card,
            after,
            seats: Seats::ALL,
            rule: "zone.discard",
        });
        self.put_in_discard_pile(seat, card);
        self.tell(Happening {
            card: Some(card),
            ..Happening::new(Moment::Discarded, Thing::player(seat))
        });
    }

    /// Takes the first copy, which is the one that others know of if they know of any.
    #[inline]
    pub fn take_from_hand(&mut self, seat: Seat, at: usize) -> CardId {
        let piles = &mut self.state[seat].piles;
        let card = piles.get(Pile::Hand)[at].card();
        piles
            .take(
                Pile::Hand,
                piles.get(Pile::Hand)[..at].partition_point(|held| held.card() < card),
            )
            .card()
    }

    pub fn discard_from_hand(&mut self, seat: Seat, at: usize) {
        let card = self.take_from_hand(seat, at);
        self.discard(seat, card, "");
    }

    /// `info.chooser`
    pub fn offer_discard(&mut self, seat: Seat, count: u8) {
        if count > 0 && self.state[seat].piles.len(Pile::Hand) > 0 {
            self.ask(seat, Question::Discard(count));
        }
    }

    pub fn discard_at_random(&mut self, seat: Seat) {
        if let count @ 1.. = self.state[seat].piles.len(Pile::Hand) {
            let at = self.table.pick(count as u8);
            self.discard_from_hand(seat, at);
        }
    }

    pub fn discard_from_deck(&mut self, seat: Seat) {
        self.take_top(seat)
            .into_iter()
            .for_each(|held| self.discard(seat, held.card(), " from the Deck"));
    }

    pub fn put_top_under(&mut self, owner: Seat, count: u8, cover: Thing) {
        for _ in 0..usize::from(count).min(self.state.under.capacity() - self.state.under.len()) {
            let Some(held) = self.take_top(owner) else { return };
            self.emit(|look| {
                Event::DidTo(
                    look.player(owner),
                    "puts the top card of the Deck under",
                    look.name(cover),
                    "zone.under",
                )
            });
            self.state.under.push(Under { cover, owner, held });
        }
    }

    pub fn return_to_hand(&mut self, piece: Thing) {
        self.emit(|look| {
            Event::Did(look.name(piece), "returns to its owner's hand", "general.card-wins")
        });
        let (owner, card) = (self.state[piece].owner, self.state[piece].card);
        self.state[owner].piles.add(Pile::Hand, Held::new(card, Seats::ALL));
        self.leave_play(piece);
    }

    fn show(
        &mut self,
        seat: Seat,
        (pile, count): (Pile, usize),
        seats: Seats,
        after: &'static str,
    ) {
        for at in 0..count {
            let held = &mut self.state[seat].piles.get_mut(pile)[at];
            *held = held.shown_to(seats);
            let card = held.card();
            self.emit(|_| Event::Card {
                seat,
                verb: "has",
                card,
                after,
                seats,
                rule: "info.hidden",
            });
        }
    }

    pub fn show_hand(&mut self, seat: Seat, seats: Seats) {
        self.emit(|look| {
            Event::Did(
                look.player(seat),
                if seats == Seats::ALL {
                    "reveals the hand"
                } else {
                    "shows the hand to one player"
                },
                "info.hidden",
            )
        });
        self.show(seat, (Pile::Hand, self.state[seat].piles.len(Pile::Hand)), seats, " in hand");
    }

    /// Looking at them is what settles which cards they are.
    pub fn show_top(&mut self, seat: Seat, count: usize, seats: Seats) {
        self.emit(|look| {
            Event::Did(
                look.player(seat),
                if seats == Seats::ALL {
                    "reveals the top of the Deck"
                } else {
                    "shows the top of the Deck to one player"
                },
                "info.hidden",
            )
        });
        while self.state[seat].piles.len(Pile::Top) < count
            && let Some(held) = self.take_beneath_top(seat)
        {
            self.state[seat].piles.add(Pile::Top, held);
        }
        self.show(
            seat,
            (Pile::Top, count.min(self.state[seat].piles.len(Pile::Top))),
            seats,
            " next in the Deck",
        );
    }

    pub fn shuffle(&mut self, seat: Seat) {
        self.state[seat].piles.shuffle();
        self.emit(|look| Event::Did(look.player(seat), "shuffles", "info.hidden"));
    }
}
