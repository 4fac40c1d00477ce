//! Wild Assent written down.

mod actions;
mod figures;
pub mod ids;
mod names;
mod parts;
mod pending;
mod position;
mod prompts;
mod queries;
mod reports;
mod scene;
mod survey;

use std::collections::BTreeSet;

use lanista_core::content::Faults;
use lanista_core::notation::{Parts, Query, Survey, action_in};
use lanista_core::scene::Scene;
use lanista_core::{Notation, Report, Seat, Unreadable};
use serde_json::Value;

use crate::WildAssent;
use crate::ability::{Effect, PowerId};
use crate::action::Action;
use crate::event::Event;
use crate::state::State;

impl Notation for WildAssent {
    const ACTION_IDS: u32 = ids::COUNT;

    fn seat_name(&self, seat: Seat) -> &'static str {
        ["home", "away", "home-2", "away-2"][usize::from(seat)]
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

    fn cards_in_use(&self, position: Option<&State>) -> Vec<String> {
        let format = &self.format;
        let mut open: Vec<_> = format
            .troupes
            .iter()
            .chain(&format.pools)
            .chain([&format.deck])
            .flatten()
            .copied()
            .collect();
        if let Some(state) = position {
            open.extend(state.carded.iter().map(|unit| state[unit].card));
            open.extend(
                state
                    .loadouts
                    .iter()
                    .flat_map(|loadout| loadout.skills.into_iter().chain(loadout.equipment)),
            );
            // Tokens are known by the cards that give them, which need not be in the match.
            for entry in state.ledger.entries() {
                let gives = |effect: &Effect| matches!(effect, Effect::Tokens { name, .. } if self.token_key(name) == Some(entry.key));
                let giver = self
                    .powers
                    .iter()
                    .find(|power| power.effects().any(|(effect, _)| gives(effect)));
                open.extend(giver.map(|power| power.card));
            }
        }
        let mut ids: BTreeSet<&String> = format.furniture.iter().collect();
        while let Some(card) = open.pop().map(|id| self.card(id)) {
            if ids.insert(&card.id) {
                open.extend(card.skills.iter().chain(&card.skill_cards));
                open.extend(card.powers.iter().filter_map(|&power| self.power(power).summons));
            }
        }
        ids.into_iter().cloned().collect()
    }

    fn card_of(&self, ability: u16) -> &str {
        &self.card(self.power(PowerId(ability)).card).id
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
