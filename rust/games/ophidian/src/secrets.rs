//! What a seat may know, and worlds that could lie behind it (`info.hidden`).

use lanista_core::{Rng, Seat, Seats};

use crate::Ophidian;
use crate::ability::Source;
use crate::content::{CardId, Kind};
use crate::invariants::Census;
use crate::piles::{Held, Pile};
use crate::state::State;
use crate::step::{Question, Step};

const SECRET_PILES: [Pile; 4] = [Pile::Top, Pile::Deck, Pile::Bottom, Pile::Hand];

impl State {
    /// Calls `visit` with each Strategy card of `owner` that `viewer` does not know, in a fixed order.
    fn each_unknown(&mut self, owner: Seat, viewer: Seat, mut visit: impl FnMut(&mut Held)) {
        let mut offer = |held: &mut Held| {
            if !held.known().contains(viewer) {
                visit(held);
            }
        };
        self[owner].piles.secret_mut().iter_mut().for_each(&mut offer);
        self.under
            .iter_mut()
            .filter(|under| under.owner == owner)
            .for_each(|under| offer(&mut under.held));
    }

    /// The cards of its own that a seat has not seen. It knows its list, so it knows which these are,
    /// but not where each lies. They are sorted.
    pub fn unseen(&self, seat: Seat) -> Vec<CardId> {
        let piles = SECRET_PILES.into_iter().flat_map(|pile| self[seat].piles.get(pile));
        let all = piles
            .chain(self.under.iter().filter(|under| under.owner == seat).map(|under| &under.held));
        let mut cards: Vec<_> =
            all.filter(|held| !held.known().contains(seat)).map(|held| held.card()).collect();
        cards.sort_unstable();
        cards
    }

    /// Gives those cards, in order, to the places that `viewer` does not know.
    fn lay_out(&mut self, owner: Seat, viewer: Seat, cards: impl IntoIterator<Item = CardId>) {
        let mut cards = cards.into_iter();
        self.each_unknown(owner, viewer, |held| {
            *held = Held::new(cards.next().unwrap_or(CardId::HIDDEN), held.known())
        });
    }

    /// Others' secrets are blanked. The seat's own unseen cards are put in order, so that where each
    /// lies says nothing.
    pub fn hide_from(&mut self, seat: Seat) {
        (self.viewer, self.census) = (Some(seat), Census::default());
        let is_all_in_the_deck = self[seat].piles.len(Pile::Top) == 0
            && self.under.is_empty()
            && self[seat].piles.get(Pile::Bottom).iter().all(|it| it.known().contains(seat));
        if !is_all_in_the_deck {
            self.lay_out(seat, seat, self.unseen(seat));
        }
        // It has no branch, so that a whole Deck takes a few vector instructions.
        let blank = |held: &mut Held| {
            let hidden = Held::new(CardId::HIDDEN, held.known());
            *held = if held.known().contains(seat) { *held } else { hidden };
        };
        let others = self.under.iter_mut().filter(|under| under.owner != seat);
        others.for_each(|under| blank(&mut under.held));
        for (player, other) in self.players.iter_mut().zip(0..).filter(|it| it.1 != seat) {
            player.piles.secret_mut().iter_mut().for_each(blank);
            // Which places in a hand a third seat knows would tell how the hand is sorted.
            let both = Seats::only(seat).0 | Seats::only(other).0;
            let hand = player.piles.get_mut(Pile::Hand);
            hand.iter_mut()
                .for_each(|held| *held = Held::new(held.card(), Seats(held.known().0 & both)));
            hand.sort_unstable_by_key(|held| held.card());
            player
                .stack
                .iter_mut()
                .for_each(|held| *held = Held::new(CardId::HIDDEN, held.known()));
        }
    }
}

fn take_any<T>(items: &mut Vec<T>, rng: &mut Rng) -> Option<T> {
    (!items.is_empty()).then(|| items.swap_remove(rng.below(items.len() as u32) as usize))
}

impl Ophidian {
    /// Every copy of a Strategy card that `owner` could still hold: those that its team could come
    /// to play, and the others.
    fn possible_cards(&self, view: &State, owner: Seat) -> [Vec<CardId>; 2] {
        let (mut seen, player) = (vec![0; self.library.cards.len()], &view[owner]);
        let pieces = view
            .in_play()
            .iter()
            .filter(|&piece| view[piece].owner == owner)
            .map(|piece| view[piece].card);
        let team = pieces.clone().chain(player.pyre.iter().map(|fallen| fallen.card));
        let provided =
            team.flat_map(|card| &self.card(card).faces).fold(0, |all, face| all | face.provides);
        let piles =
            Pile::ALL.iter().flat_map(|&pile| player.piles.get(pile)).map(|held| held.card());
        let under =
            view.under.iter().filter(|under| under.owner == owner).map(|under| under.held.card());
        let played = view
            .work
            .frames
            .iter()
            .filter(|frame| frame.owner == owner)
            .filter_map(|frame| frame.card);
        piles
            .chain(under)
            .chain(pieces)
            .chain(played)
            .filter(|&card| card != CardId::HIDDEN)
            .for_each(|card| seen[usize::from(card.0)] += 1);
        let mut copies = [Vec::new(), Vec::new()];
        for ((card, seen), id) in
            self.library.cards.iter().zip(seen).zip(0..).filter(|it| it.0.0.is_strategy())
        {
            copies[usize::from(card.requires & !provided != 0)].extend(std::iter::repeat_n(
                CardId(id),
                card.most_copies.saturating_sub(seen).into(),
            ));
        }
        copies
    }

    /// Deck lists are secret, so an opponent's unknown cards come from the whole pool, and never from
    /// the list that the setup gives it.
    pub fn deal_secrets(&self, view: &State, seat: Seat, rng: &mut Rng) -> State {
        let (mut state, mut own) = (State { viewer: None, ..*view }, view.unseen(seat));
        state.lay_out(seat, seat, std::iter::from_fn(|| take_any(&mut own, rng)));
        let ids = |wanted: fn(Kind) -> bool| {
            (0..)
                .map(CardId)
                .zip(&self.library.cards)
                .filter(move |it| wanted(it.1.kind))
                .map(|it| it.0)
        };
        for other in (0..self.decks.len() as Seat).filter(|&other| other != seat) {
            let [mut likely, mut unlikely] = self.possible_cards(view, other);
            // A typed position may hold more copies than a Deck can.
            let any = |rng: &mut Rng| take_any(&mut ids(Kind::is_strategy).collect(), rng);
            state.lay_out(
                other,
                seat,
                std::iter::from_fn(|| {
                    take_any(&mut likely, rng)
                        .or_else(|| take_any(&mut unlikely, rng))
                        .or_else(|| any(rng))
                }),
            );
            let is_known = |card| {
                view[other].pyre.iter().any(|fallen| fallen.card == card)
                    || view
                        .in_play()
                        .iter()
                        .any(|it| (view[it].card, view[it].owner) == (card, other))
            };
            let mut reserves: Vec<_> =
                ids(|kind| kind == Kind::Reinforcement).filter(|&card| !is_known(card)).collect();
            for held in &mut state[other].stack {
                *held =
                    Held::new(take_any(&mut reserves, rng).unwrap_or(CardId::HIDDEN), held.known());
            }
            state[other].stack.sort_unstable_by_key(|held| held.card());
            state[other].piles.sort(Pile::Hand);
        }
        state.players.iter_mut().for_each(|player| player.piles.sort(Pile::Deck));
        self.show_searched_hands(&mut state);
        state.take_census();
        state
    }

    /// A view drops what a third seat knows of a hand, and one that is picking from it has seen it all.
    fn show_searched_hands(&self, state: &mut State) {
        let mut frames = state.work.frames.iter().rev().peekable();
        for step in state.work.steps.iter() {
            match (*step, frames.peek()) {
                (Step::Resolve, _) => _ = frames.next(),
                (
                    Step::Ask(_, Question::Take { from, .. })
                    | Step::OfferFetch { from, left: 1.. },
                    Some(frame),
                ) if self.fetch_in(frame).is_some_and(|it| it.1 == Source::Hand) => {
                    let hand = state.players[usize::from(from)].piles.get_mut(Pile::Hand);
                    hand.iter_mut().for_each(|held| *held = held.shown_to(Seats::only(frame.seat)));
                }
                _ => {}
            }
        }
    }
}
