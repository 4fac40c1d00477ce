//! A view as numbers: the blocks of the tensor, and what goes in each.
//!
//! Nothing here reads the setup's deck lists, which are secret (`info.hidden`).

mod cards;
mod pending;
mod table;

use lanista_core::observe::{Layout, Viewer};
use lanista_core::{Observe, Seat, View, observation};

pub use self::cards::Sheets;
use self::cards::{Brief, Whole};
use self::pending::{Asked, InProgress, Roles, Usable};
use self::table::{InHand, Piece, Player, Wave};
use crate::content::{CardId, MAX_REINFORCEMENTS};
use crate::notation::ids;
use crate::piles::{Held, MAX_DECK, Pile};
use crate::step::Question;
use crate::thing::{MAX_PIECES, MAX_SEATS};
use crate::{Look, Ophidian};

/// How many of the viewer's cards in hand are described in full. `pile` has every one in brief.
const HAND: usize = 12;
/// How many of the cards that the viewer has seen in opponents' hands are described.
const SEEN: usize = 8;
/// How many of the abilities that could answer a question are described.
const USABLE: usize = 8;

observation! {
    /// Who is looking.
    viewer: Viewer,
    /// The Wave, the Action and Attack under way, and what the viewer has left to draw.
    wave: Wave,
    /// The question that is asked, whoever is to answer it, and the news that it answers.
    question: Asked,
    /// The innermost card or ability in progress.
    in_progress: InProgress,
    /// By seat.
    players: Player[MAX_SEATS],
    /// The cards in play, as in the action ids.
    pieces: Piece[MAX_PIECES],
    /// The first cards of the viewer's hand, by place.
    hand: InHand[HAND],
    /// The cards that the viewer is asked to take from, or else its whole hand, by place.
    pile: Brief[MAX_DECK],
    /// The viewer's Reinforcements.
    reinforcements: Whole[MAX_REINFORCEMENTS],
    /// The first cards in opponents' hands that the viewer has seen, clockwise.
    seen: Brief[SEEN],
    /// The viewer's first abilities that could answer the question, whether or not they can be
    /// paid for.
    usable: Usable[USABLE],
}

fn known(held: &Held) -> Option<CardId> {
    Some(held.card()).filter(|&card| card != CardId::HIDDEN)
}

impl Observe for Ophidian {
    const LAYOUT_VERSION: u32 = 1;
    const OBSERVATION_SIZE: usize = Blocks::SIZE;

    fn observe(&self, view: &View<Self>, out: &mut [f32]) {
        let (state, me, mut out) = (&view.known, view.seat, Blocks::of(out));
        let (look, roles) = (self.look(state), Roles::of(self.look(state)));

        Viewer::of(out.viewer.only(), self, view);
        Wave::write(out.wave.only(), look, me);
        if let Some((seat, question)) = state.question() {
            Asked::write(out.question.only(), look, seat, question, me);
        }
        if let Some(frame) = state.work.frames.last() {
            InProgress::write(out.in_progress.only(), look, frame, me);
        }
        for seat in state.survivors().seats() {
            Player::write(out.players.row(seat.into()), look, seat, me, &roles);
        }
        for piece in state.in_play().iter() {
            Piece::write(out.pieces.row(piece.index()), look, piece, me, &roles);
        }
        look.observe_cards(&mut out, me);
    }

    fn layout() -> Layout {
        Layout::new(Self::LAYOUT_VERSION, Blocks::describe(), ids::describe())
    }
}

impl Look<'_> {
    /// The cards out of play that `me` knows, and the abilities that it is asked about.
    fn observe_cards(self, out: &mut Blocks<'_>, me: Seat) {
        let (state, sheets) = (self.state, &self.game.sheets);
        let hand = |seat: Seat| state[seat].piles.get(Pile::Hand).iter().filter_map(known);
        let question = state.question().filter(|&(seat, _)| seat == me).map(|(_, it)| it);

        let provided = self.provided(me);
        for (at, card) in hand(me).take(HAND).enumerate() {
            let is_asked = question == Some(Question::Keep(at as u8));
            InHand::write(out.hand.row(at), self, card, provided, is_asked);
        }
        let mut brief = |at: usize, card: CardId| sheets.briefs.copy(out.pile.row(at), card.0);
        match question {
            Some(Question::Take { from, .. }) => {
                self.fetchable(from).for_each(|(at, card)| brief(at.into(), card));
            }
            _ => hand(me).enumerate().for_each(|(at, card)| brief(at, card)),
        }
        for (at, held) in state[me].stack.iter().enumerate() {
            sheets.cards.copy_any(out.reinforcements.row(at), known(held).map(|card| card.0));
        }
        let others = state.clockwise(me).filter(|&seat| seat != me);
        for (at, card) in others.flat_map(hand).take(SEEN).enumerate() {
            sheets.briefs.copy(out.seen.row(at), card.0);
        }

        let (Some(question), mut rows) = (question, 0..USABLE) else { return };
        self.each_usable(me, question, |piece, slot, id| {
            if let Some(row) = rows.next() {
                Usable::write(out.usable.row(row), self, piece, slot, id);
            }
        });
    }
}
