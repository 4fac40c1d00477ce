//! How a game is written down: text, ids, scenes and positions.

use serde_json::Value;

use crate::content::Faults;
use crate::scene::Scene;
use crate::{Game, Seat, Seats};

/// An event in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub text: String,
    /// The id of the rule at work.
    pub rule: &'static str,
    /// Who may read it.
    pub audience: Seats,
}

/// Text that names no action of the game, legal or not.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unreadable(pub String);

pub trait Notation: Game {
    fn seat_name(&self, seat: Seat) -> &'static str;

    /// Differs between any two actions that are legal in `state`.
    fn action_text(&self, state: &Self::State, action: Self::Action) -> String;

    /// Reads legal and illegal actions alike, so that [`Game::check`] can name the rule.
    fn parse_action(&self, state: &Self::State, text: &str) -> Result<Self::Action, Unreadable>;

    /// The number of action ids. They are fixed blocks over slots and cells, never over cards.
    const ACTION_IDS: u32;

    /// Defined for the actions that can be legal.
    fn action_id(action: Self::Action) -> u32;

    fn action_from_id(id: u32) -> Option<Self::Action>;

    /// The id of the card that has this ability.
    fn card_of(&self, ability: u16) -> &str;

    /// The question that the deciding seat is asked, or how the match ended.
    fn prompt(&self, state: &Self::State) -> String;

    /// `state` is any state from just after the event, and serves only to look names up.
    fn report(&self, state: &Self::State, event: Self::Event) -> Report;

    /// Draws all that `state` holds, so give it a view's state to draw what a seat may know.
    fn scene(&self, state: &Self::State) -> Scene;

    /// The whole state by names. Work in progress is under the key `pending`.
    fn write_position(&self, state: &Self::State) -> Value;

    /// Reads what [`Notation::write_position`] wrote, or a shorter form that a person typed.
    /// The state needs [`Game::resume`] before anything else.
    fn read_position(&self, position: &Value) -> Result<Self::State, Faults>;
}
