//! The wizard duel written down.

mod actions;
pub mod ids;
mod parts;
mod pending;
mod position;
mod prompts;
mod queries;
mod reports;
mod scene;
mod survey;

use lanista_core::content::Faults;
use lanista_core::notation::{Parts, Query, Survey, action_in};
use lanista_core::scene::Scene;
use lanista_core::{Notation, Report, Seat, Unreadable};
use serde_json::Value;

use crate::WizardDuel;
use crate::ability::PowerId;
use crate::action::Action;
use crate::event::Event;
use crate::model::Side;
use crate::state::State;

impl Notation for WizardDuel {
    const ACTION_IDS: u32 = ids::COUNT;

    fn seat_name(&self, seat: Seat) -> &'static str {
        Side::BOTH[usize::from(seat)].id()
    }

    fn action_text(&self, state: &State, action: Action) -> String {
        self.look(state).action_text(action)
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

    fn cards_in_use(&self, _: Option<&State>) -> Vec<String> {
        self.cards_in_use.clone()
    }

    fn card_of(&self, ability: u16) -> &str {
        self.power(PowerId(ability)).card()
    }

    fn prompt(&self, state: &State) -> String {
        self.look(state).prompt()
    }

    fn report(&self, state: &State, event: Event) -> Report {
        self.look(state).report(event)
    }

    fn scene(&self, state: &State) -> Scene {
        self.look(state).scene()
    }

    fn survey(&self, state: &State) -> Survey {
        self.look(state).survey()
    }

    fn query(&self, state: &State, query: Query<'_>) -> Result<Value, String> {
        self.look(state).query(query)
    }

    fn write_position(&self, state: &State) -> Value {
        self.look(state).write_position()
    }

    fn read_position(&self, position: &Value) -> Result<State, Faults> {
        self.read_state(position)
    }
}
