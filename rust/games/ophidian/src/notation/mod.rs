//! Ophidian written down.

mod actions;
pub mod ids;
mod names;
mod parts;
mod position;
mod prompts;
mod reports;
mod scene;
mod survey;
mod typed;

use lanista_core::content::Faults;
use lanista_core::notation::{Parts, Query, Survey, action_in};
use lanista_core::scene::Scene;
use lanista_core::{Illegal, Notation, Report, Seat, Unreadable};
use serde_json::Value;

use crate::Ophidian;
use crate::ability::PowerId;
use crate::action::Action;
use crate::event::Event;
use crate::state::State;
use crate::thing::SEAT_NAMES;

/// A broken invariant, as a fault in a position.
fn cited(broken: Illegal) -> String {
    format!("{} ({})", broken.reason, broken.rule)
}

impl Notation for Ophidian {
    const ACTION_IDS: u32 = ids::COUNT;

    fn seat_name(&self, seat: Seat) -> &'static str {
        SEAT_NAMES[usize::from(seat)]
    }

    fn action_text(&self, state: &State, action: Action) -> String {
        self.look(state).action_text(action)
    }

    fn action_note(&self, state: &State, action: Action) -> String {
        self.look(state).action_note(action)
    }

    fn action_parts(&self, state: &State, action: Action) -> Parts {
        self.look(state).action_parts(action)
    }

    fn parse_action(&self, state: &State, text: &str) -> Result<Action, Unreadable> {
        self.look(state).parse_action(text).map_err(Unreadable)
    }

    fn action_id(action: Action) -> u32 {
        ids::id(action)
    }

    fn action_from_id(id: u32) -> Option<Action> {
        action_in(&ids::BLOCKS, id)
    }

    /// All of them, since the whole pool is what an opponent's Deck could hold, and what windows open for.
    fn cards_in_use(&self, _: Option<&State>) -> Vec<String> {
        let faces = self.library.cards.iter().flat_map(|card| &card.faces).map(|face| &face.id);
        faces.chain(self.decks.iter().map(|deck| &deck.id)).cloned().collect()
    }

    fn card_of(&self, ability: u16) -> &str {
        &self.power(PowerId(ability)).card
    }

    fn prompt(&self, state: &State) -> String {
        self.look(state).prompt()
    }

    fn report(&self, _: &State, event: Event) -> Report {
        Ophidian::report(self, event)
    }

    fn scene(&self, state: &State) -> Scene {
        self.look(state).scene()
    }

    fn survey(&self, state: &State) -> Survey {
        self.look(state).survey()
    }

    fn query(&self, state: &State, query: Query<'_>) -> Result<Value, String> {
        let look = self.look(state);
        match query {
            Query::Targets(name) => Ok(look
                .targets(state.controller(look.thing_named(name)?))
                .iter()
                .map(|it| look.called(it))
                .collect()),
            _ => Err("Ophidian has no board: a Character is in one of two Fields (general.fields)"
                .into()),
        }
    }

    fn write_position(&self, state: &State) -> Value {
        self.look(state).write_position()
    }

    fn read_position(&self, position: &Value) -> Result<State, Faults> {
        match position.get("pending") {
            Some(saved) => self.read_saved(saved),
            None => self.read_typed(position),
        }
    }
}
