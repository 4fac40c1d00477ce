//! Random legal rosters, by which the lab measures what each card is worth.

use serde::Serialize;
use serde_json::Value;

use crate::{Game, Rng};

/// A card that a roster can have.
#[derive(Clone, Debug, Serialize)]
pub struct Recruit {
    /// The game's own number for it.
    #[serde(skip)]
    pub number: u16,
    pub id: String,
    /// It takes the place of others of its group. With none, a roster has it on top of the rest.
    pub group: Option<String>,
    /// How much of its group's room it takes.
    pub cost: u32,
}

impl Recruit {
    pub fn new(number: usize, id: &str, group: impl Into<String>) -> Self {
        Self { number: number as u16, id: id.to_owned(), group: Some(group.into()), cost: 1 }
    }
}

/// All that one team brings, as the numbers of its recruits.
pub type Roster = Vec<u16>;

/// The id of the troupe, cohort or deck that holds a seat's drawn cards.
pub fn list_id(seat: usize) -> String {
    format!("drawn-roster-{}", seat + 1)
}

pub trait Muster: Game {
    /// The verbs of the actions that put their card to use.
    const USES: &'static [&'static str];

    /// The first group is the one that a matchup matrix is made of.
    fn recruits(&self) -> Vec<Recruit>;

    /// One try at a legal roster of the size and sort that the setup gives `team`.
    fn draw(&self, recruits: &[Recruit], team: usize, rng: &mut Rng) -> Option<Roster>;

    /// Gives each team its roster, and compiles no card again. It says why if they cannot meet.
    fn field(&mut self, rosters: &[Roster]) -> Result<(), String>;

    /// The `cards` and `setup` that, laid over the content, compile to what [`Muster::field`] makes.
    fn layer(&self, rosters: &[Roster]) -> Value;
}
