//! Action ids: fixed blocks, in the order below, over the places in play and in a pile.

use lanista_core::action_blocks;

use crate::action::{Action, MAX_X};
use crate::content::{MAX_REINFORCEMENTS, MAX_SLOTS};
use crate::piles::MAX_DECK;
use crate::state::Field;
use crate::thing::{MAX_PIECES, MAX_SEATS, Thing};

const PLAIN: [Action; 10] = [
    Action::Pass,
    Action::Skip,
    Action::Accept,
    Action::Roar,
    Action::Shield,
    Action::End,
    Action::Keep,
    Action::Drop,
    Action::Place(Field::Action),
    Action::Place(Field::Support),
];
const PIECES: u32 = MAX_PIECES as u32;
const PILE: u32 = MAX_DECK as u32;

fn thing(at: u32) -> Thing {
    Thing::from_index(at as usize)
}

action_blocks! {
    Action;
    /// In order: pass, skip, accept, roar, shield, end, keep, drop, place in the Action Field,
    /// place in the Support Field.
    "plain": PLAIN.len() as u32, |at| PLAIN[at as usize];
    /// By the X chosen, from 0.
    "x": MAX_X as u32 + 1, |at| Action::X(at as u8);
    /// By row of `reinforcements`.
    "reinforce": MAX_REINFORCEMENTS as u32, |at| Action::Reinforce(at as u8);
    /// By row of `pieces`.
    "advance": PIECES, |at| Action::Advance(thing(at));
    /// By row of `pieces`.
    "retreat": PIECES, |at| Action::Retreat(thing(at));
    /// By row of `pieces`.
    "attack": PIECES, |at| Action::Attack(thing(at));
    /// By row of `pieces`, or 60 plus a seat for a player.
    "choose": PIECES + MAX_SEATS as u32, |at| Action::Choose(thing(at));
    /// By row of `pieces`.
    "intercept": PIECES, |at| Action::Intercept(thing(at));
    /// By row of `pieces`.
    "protect": PIECES, |at| Action::Protect(thing(at));
    /// By row of `pieces`.
    "promote": PIECES, |at| Action::Promote(thing(at));
    /// By `60 * slot + piece`, with the ability's slot on that piece.
    "use": PIECES * MAX_SLOTS as u32, |at| Action::Use(thing(at % PIECES), (at / PIECES) as u8);
    /// By row of `hand` and of `pile`; of several copies, the first.
    "play": PILE, |at| Action::Play(at as u8);
    /// By row of `hand` and of `pile`; of several copies, the first.
    "discard": PILE, |at| Action::Discard(at as u8);
    /// By row of `hand` and of `pile`; of several copies, the first.
    "bottom": PILE, |at| Action::Bottom(at as u8);
    /// By row of `pile`.
    "take": PILE, |at| Action::Take(at as u8);
}

pub const COUNT: u32 = STARTS[BLOCKS.len()];

pub fn id(action: Action) -> u32 {
    let (block, at) = match action {
        Action::X(x) => (1, x.into()),
        Action::Reinforce(at) => (2, at.into()),
        Action::Advance(piece) => (3, piece.index()),
        Action::Retreat(piece) => (4, piece.index()),
        Action::Attack(piece) => (5, piece.index()),
        Action::Choose(thing) => (6, thing.index()),
        Action::Intercept(piece) => (7, piece.index()),
        Action::Protect(piece) => (8, piece.index()),
        Action::Promote(piece) => (9, piece.index()),
        Action::Use(piece, slot) => (10, usize::from(slot) * MAX_PIECES + piece.index()),
        Action::Play(at) => (11, at.into()),
        Action::Discard(at) => (12, at.into()),
        Action::Bottom(at) => (13, at.into()),
        Action::Take(at) => (14, at.into()),
        _ => (0, PLAIN.iter().position(|&plain| plain == action).unwrap_or(0)),
    };
    STARTS[block] + at as u32
}
