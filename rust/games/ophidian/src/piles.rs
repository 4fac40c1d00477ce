//! A player's cards that are out of play, and who knows each of them (`info.hidden`).

use std::hash::{Hash, Hasher};

use lanista_core::{Seat, Seats, named};
use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use crate::content::CardId;

pub const MAX_DECK: usize = 120;

named!(
    /// A Deck is three piles. `Top` and `Bottom` are in order, the next card to be drawn first. What
    /// lies between has no order: each card is taken from it at random.
    Pile { Top = "top", Deck = "deck", Bottom = "bottom", Hand = "hand", Discard = "discard" }
);

/// A card, with the seats that know which it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Written", into = "Written")]
pub struct Held(u16);

impl Hash for Held {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u16(self.0);
    }

    /// Four at a time, since the piles are most of a state.
    fn hash_slice<H: Hasher>(cards: &[Self], hasher: &mut H) {
        let (fours, rest) = cards.as_chunks::<4>();
        for four in fours {
            let [a, b, c, d] = four.map(|held| u64::from(held.0));
            hasher.write_u64(a | b << 16 | c << 32 | d << 48);
        }
        rest.iter().for_each(|held| held.hash(hasher));
    }
}

#[derive(Serialize, Deserialize)]
struct Written {
    card: Option<CardId>,
    known: u8,
}

impl From<Written> for Held {
    fn from(written: Written) -> Self {
        Self::new(written.card.unwrap_or(CardId::HIDDEN), Seats(written.known))
    }
}

impl From<Held> for Written {
    fn from(held: Held) -> Self {
        Self {
            card: Some(held.card()).filter(|&card| card != CardId::HIDDEN),
            known: held.known().0,
        }
    }
}

impl Held {
    #[inline]
    pub const fn new(card: CardId, known: Seats) -> Self {
        Self(card.0 << 4 | known.0 as u16 & 15)
    }

    #[inline]
    pub const fn card(self) -> CardId {
        CardId(self.0 >> 4)
    }

    #[inline]
    pub const fn known(self) -> Seats {
        Seats(self.0 as u8 & 15)
    }

    #[inline]
    pub const fn shown_to(self, seats: Seats) -> Self {
        Self(self.0 | seats.0 as u16 & 15)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Piles {
    cards: ArrayVec<[Held; MAX_DECK]>,
    /// Where each pile starts, and where the last ends.
    starts: [u8; 6],
}

impl Piles {
    #[inline]
    fn range(&self, pile: Pile) -> std::ops::Range<usize> {
        self.starts[pile.index()].into()..self.starts[pile.index() + 1].into()
    }

    #[inline]
    pub fn get(&self, pile: Pile) -> &[Held] {
        &self.cards[self.range(pile)]
    }

    /// The caller keeps a hand and the unordered Deck sorted, with [`Piles::sort`].
    #[inline]
    pub fn get_mut(&mut self, pile: Pile) -> &mut [Held] {
        let range = self.range(pile);
        &mut self.cards[range]
    }

    /// The whole Deck from the top, and then the hand.
    #[inline]
    pub fn secret_mut(&mut self) -> &mut [Held] {
        let end = self.range(Pile::Hand).end;
        &mut self.cards[..end]
    }

    #[inline]
    pub fn len(&self, pile: Pile) -> usize {
        self.range(pile).len()
    }

    pub fn deck_len(&self) -> usize {
        self.starts[Pile::Hand.index()].into()
    }

    pub fn total(&self) -> usize {
        self.cards.len()
    }

    /// Every card, pile by pile.
    pub fn all(&self) -> &[Held] {
        &self.cards
    }

    /// Whether each card is in exactly one pile.
    pub fn is_divided(&self) -> bool {
        let [first, .., last] = self.starts;
        first == 0 && usize::from(last) == self.cards.len() && self.starts.is_sorted()
    }

    /// The index of the first copy of each card in a pile, with the card.
    #[inline]
    pub fn distinct(&self, pile: Pile) -> impl Iterator<Item = (u8, CardId)> + Clone {
        let cards = self.get(pile);
        let is_first = move |at: usize| match pile {
            Pile::Hand | Pile::Deck => at == 0 || cards[at - 1].card() != cards[at].card(),
            _ => cards[..at].iter().all(|other| other.card() != cards[at].card()),
        };
        (0..cards.len()).filter(move |&at| is_first(at)).map(move |at| (at as u8, cards[at].card()))
    }

    #[inline]
    pub fn take(&mut self, pile: Pile, at: usize) -> Held {
        let (at, end) = (self.range(pile).start + at, self.cards.len());
        let held = self.cards[at];
        self.cards.copy_within(at + 1..end, at);
        self.cards.pop();
        self.starts[pile.index() + 1..].iter_mut().for_each(|start| *start -= 1);
        held
    }

    #[inline]
    pub fn insert(&mut self, pile: Pile, at: usize, held: Held) {
        let (at, end) = (self.range(pile).start + at, self.cards.len());
        self.cards.push(held);
        self.cards.copy_within(at..end, at + 1);
        self.cards[at] = held;
        self.starts[pile.index() + 1..].iter_mut().for_each(|start| *start += 1);
    }

    /// Into its place in a sorted pile, and last in any other.
    #[inline]
    pub fn add(&mut self, pile: Pile, held: Held) {
        match pile {
            Pile::Hand | Pile::Deck => {
                let cards = self.get(pile);
                let at = cards.partition_point(|other| other.card() <= held.card());
                let is_better_known = at > 0
                    && cards[at - 1].card() == held.card()
                    && held.known().0 & !cards[at - 1].known().0 != 0;
                self.insert(pile, at, held);
                if is_better_known {
                    self.sort(pile);
                }
            }
            _ => self.insert(pile, self.len(pile), held),
        }
    }

    /// Copies cannot be told apart, so what each seat knows is gathered on the first of them. Playing
    /// the first then takes one from each seat's count, and says nothing of the others.
    pub fn sort(&mut self, pile: Pile) {
        let cards = self.get_mut(pile);
        cards.sort_unstable_by_key(|held| held.0);
        for copies in cards.chunk_by_mut(|a, b| a.card() == b.card()) {
            let counts = [0, 1, 2, 3]
                .map(|seat| copies.iter().filter(|held| held.known().contains(seat)).count());
            for (at, held) in copies.iter_mut().enumerate() {
                let known = (0..4).fold(0, |all, seat| all | u8::from(at < counts[seat]) << seat);
                *held = Held::new(held.card(), Seats(known));
            }
        }
    }

    /// Takes a card that nobody else sees go. They can then be sure of none that is left.
    #[inline]
    pub fn take_from_hand_unseen(&mut self, at: usize, owner: Seat) -> Held {
        self.get_mut(Pile::Hand)
            .iter_mut()
            .for_each(|held| *held = Held::new(held.card(), Seats::only(owner)));
        self.take(Pile::Hand, at)
    }

    pub fn shuffle(&mut self) {
        let end = self.starts[Pile::Hand.index()];
        (self.starts[Pile::Deck.index()], self.starts[Pile::Bottom.index()]) = (0, end);
        self.get_mut(Pile::Deck)
            .iter_mut()
            .for_each(|held| *held = Held::new(held.card(), Seats::NONE));
        self.sort(Pile::Deck);
    }
}
