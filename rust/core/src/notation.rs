//! How a game is written down: text, ids, scenes and positions.

mod parts;
mod place;
mod survey;

use std::borrow::Cow;

use serde_json::Value;

pub use self::parts::Parts;
pub use self::place::{Place, in_inches};
pub use self::survey::{Holdings, Numbers, Piles, Profile, Survey, Terrain};
use crate::content::Faults;
use crate::hint::advice;
use crate::scene::Scene;
use crate::{Game, Seat, Seats};

/// An event in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub text: String,
    /// The id of the rule at work.
    pub rule: Cow<'static, str>,
    /// Who may read it.
    pub audience: Seats,
}

/// Text that names no action of the game, legal or not.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unreadable(pub String);

/// A question about the board. Pieces and places are given by their names in actions.
#[derive(Clone, Copy, Debug)]
pub enum Query<'a> {
    /// Answered by a table: each place that the piece could move to, with the ways it could face.
    Reach(&'a str),
    /// Answered by the list of places that the piece can see.
    Sight(&'a str),
    /// Answered by the list of what the piece could aim its ordinary attack at.
    Targets(&'a str),
    /// Answered by a table: each place that blocks the line between two others, with what is there.
    Blockers(&'a str, &'a str),
    /// Answered by a number: how far apart two pieces or places are, as the game measures it.
    Distance(&'a str, &'a str),
}

/// A number of action ids, and the action for each.
pub type Block<A> = (u32, fn(u32) -> A);

/// The first id of each block, and last the number of ids.
pub const fn block_starts<A, const N: usize>(blocks: &[Block<A>]) -> [u32; N] {
    let (mut starts, mut at) = ([0; N], 1);
    while at < N {
        starts[at] = starts[at - 1] + blocks[at - 1].0;
        at += 1;
    }
    starts
}

pub fn action_in<A>(blocks: &[Block<A>], mut id: u32) -> Option<A> {
    for &(size, action) in blocks {
        if id < size {
            return Some(action(id));
        }
        id -= size;
    }
    None
}

/// Why words are no action, given an example of each kind of action that there is.
pub fn no_action(words: &[&str], examples: &[&str]) -> String {
    fn verb(example: &str) -> &str {
        example.split(' ').next().unwrap_or_default()
    }
    let word = words.first().copied().unwrap_or_default();
    match examples.iter().find(|example| verb(example) == word) {
        Some(example) => format!("write it like `{example}`"),
        None => format!(
            "no action starts with `{word}`; {}",
            advice(word, examples.iter().map(|it| verb(it)))
        ),
    }
}

pub trait Notation: Game {
    fn seat_name(&self, seat: Seat) -> &'static str;

    /// Differs between any two actions that are legal in `state`.
    fn action_text(&self, state: &Self::State, action: Self::Action) -> String;

    /// What a listed action is for, where its text does not say. Replays do not store it.
    fn action_note(&self, _state: &Self::State, _action: Self::Action) -> String {
        String::new()
    }

    /// Defined for the actions that are legal in `state`, and differs between any two of them.
    fn action_parts(&self, state: &Self::State, action: Self::Action) -> Parts;

    /// Reads legal and illegal actions alike, so that [`Game::check`] can name the rule.
    fn parse_action(&self, state: &Self::State, text: &str) -> Result<Self::Action, Unreadable>;

    /// The number of action ids. They are fixed blocks over slots and cells, never over cards.
    const ACTION_IDS: u32;

    /// Defined for the actions that can be listed.
    fn action_id(action: Self::Action) -> u32;

    /// `None` past the last id, and for one that stands for an entry of a menu of points.
    fn action_from_id(id: u32) -> Option<Self::Action>;

    /// The ids of the cards that a match can use, from its start or from a position, so that a
    /// replay can leave the others out.
    fn cards_in_use(&self, position: Option<&Self::State>) -> Vec<String>;

    /// The id of the card that has this ability.
    fn card_of(&self, ability: u16) -> &str;

    /// The question that the deciding seat is asked, or how the match ended.
    fn prompt(&self, state: &Self::State) -> String;

    /// `state` is any state from just after the event, and serves only to look names up.
    fn report(&self, state: &Self::State, event: Self::Event) -> Report;

    /// Draws all that `state` holds, so give it a view's state to draw what a seat may know.
    fn scene(&self, state: &Self::State) -> Scene;

    /// Tells all that `state` holds, so give it a view's state to tell what a seat may know.
    fn survey(&self, state: &Self::State) -> Survey;

    /// An error says which name is unknown.
    fn query(&self, state: &Self::State, query: Query<'_>) -> Result<Value, String>;

    /// The whole state by names. Work in progress is under the key `pending`.
    fn write_position(&self, state: &Self::State) -> Value;

    /// Reads what [`Notation::write_position`] wrote, or a shorter form that a person typed.
    /// The state needs [`Game::resume`] before anything else.
    fn read_position(&self, position: &Value) -> Result<Self::State, Faults>;
}
