//! What cards and players are called.

use lanista_core::Seat;
use lanista_core::hint::{advice, find};

use crate::content::CardId;
use crate::event::Name;
use crate::thing::{SEAT_NAMES, Thing};
use crate::{Look, Ophidian};

impl Ophidian {
    /// A card's id, and from the second copy on its number, as in `drone_2`.
    pub fn key(&self, card: CardId, copy: u8) -> String {
        if copy > 1 { format!("{}_{copy}", self.card(card).id) } else { self.card(card).id.clone() }
    }

    pub fn spelt(&self, name: Name) -> String {
        match name {
            Name::Player(seat) => SEAT_NAMES[usize::from(seat)].to_owned(),
            Name::Piece { owner, card, copy } => {
                format!("{}-{}", SEAT_NAMES[usize::from(owner)], self.key(card, copy))
            }
        }
    }

    pub fn card_named(&self, id: &str) -> Result<CardId, String> {
        let ids = || self.library.cards.iter().map(|card| card.id.as_str());
        self.library
            .named(id)
            .ok_or_else(|| format!("there is no card `{id}`; {}", advice(id, ids())))
    }
}

impl Look<'_> {
    pub fn player(self, seat: Seat) -> Name {
        Name::Player(seat)
    }

    pub fn name(self, thing: Thing) -> Name {
        let piece = || Name::Piece {
            owner: self.state[thing].owner,
            card: self.state[thing].card,
            copy: self.state[thing].copy,
        };
        thing.seat().map_or_else(piece, Name::Player)
    }

    pub fn called(self, thing: Thing) -> String {
        self.game.spelt(self.name(thing))
    }

    /// By its name, or by its key if no other card in play has that.
    pub fn thing_named(self, word: &str) -> Result<Thing, String> {
        let state = self.state;
        let keyed = state
            .in_play()
            .such_that(|piece| self.game.key(state[piece].card, state[piece].copy) == word);
        let named = find(
            word,
            "player or card in play",
            state.present.iter().chain(state.gone.iter()).map(|thing| (self.called(thing), thing)),
        );
        named.or_else(|why| keyed.first().filter(|_| keyed.len() == 1).ok_or(why))
    }

    pub fn piece_named(self, word: &str) -> Result<Thing, String> {
        self.thing_named(word).and_then(|thing| {
            if thing.seat().is_none() {
                Ok(thing)
            } else {
                Err(format!("`{word}` is a player, and not a card"))
            }
        })
    }
}
