//! One row of a vector environment: a match, and the next when that one ends.

use std::sync::Arc;

use lanista_agents::{Agent, Kind};
use lanista_core::{Ending, Playable, Rng, Seat, Seats, Status, Stream, Table, World, flow};

use super::rewards;
use crate::errors::GoOn;

/// How many matches in a row may end without asking the learner anything.
pub const MAX_SKIPPED: usize = 100;

#[derive(Clone, Copy)]
pub struct Seating {
    pub row: u64,
    pub rows: u64,
    /// Without one, the learner plays every seat.
    pub opponent: Option<Kind>,
    /// The learner's team against an opponent. Without one, it moves round the teams.
    pub team: Option<u8>,
}

/// Why a slot stopped short of the learner's next decision. It must be restarted.
#[derive(Clone, Copy)]
pub enum Halt {
    Interrupted,
    NeverAsked,
}

/// The end of a match.
pub struct Finish {
    pub capped: bool,
    /// The learner's seat that decided last, and what it sees now.
    pub seat: Seat,
    pub observation: Vec<f32>,
    pub rewards: [f32; Seats::MAX],
}

pub trait AnySlot: Send + Sync {
    fn restart(&mut self, seed: u64, go_on: GoOn<'_>) -> Result<(), Halt>;
    /// Where the action with this id is among the legal ones.
    fn find(&self, id: i64) -> Option<usize>;
    /// Runs on to the learner's next decision, which is in a new match if this one ends.
    fn play(&mut self, index: usize, go_on: GoOn<'_>) -> Result<Option<Finish>, Halt>;
    /// Overwrites both, and returns the seat that they are for.
    fn show(&mut self, observation: &mut [f32], mask: &mut [u8]) -> Seat;
}

pub struct Slot<G: Playable> {
    game: Arc<G>,
    position: Option<Arc<G::State>>,
    seating: Seating,
    seed: u64,
    /// How many matches it has begun with this seed.
    begun: u64,
    world: World<G>,
    table: Table<G::Event>,
    legal: Vec<G::Action>,
    /// Those of `legal`, as last shown.
    ids: Vec<u32>,
    /// One for each seat, or none in self-play.
    opponents: Vec<Agent>,
    team: u8,
    /// The learner's seat that is to decide.
    seat: Seat,
}

impl<G: Playable> Slot<G> {
    pub fn new(game: Arc<G>, position: Option<Arc<G::State>>, seating: Seating) -> Self {
        let mut table = Table::seeded(0, 0);
        let agent = |_| Some(Agent::new(seating.opponent?, Rng::new(0, 0, Stream::Dice)));
        Self {
            world: World::new(
                position.as_deref().copied().unwrap_or_else(|| game.start(&mut table)),
            ),
            opponents: (0..game.seats()).filter_map(agent).collect(),
            game,
            position,
            seating,
            table,
            seed: 0,
            begun: 0,
            legal: Vec::new(),
            ids: Vec::new(),
            team: 0,
            seat: 0,
        }
    }

    /// Begins the next match in which the learner has something to decide.
    fn next_match(&mut self, go_on: GoOn<'_>) -> Result<(), Halt> {
        let Seating { row, rows, team, .. } = self.seating;
        let teams = self.game.teams();
        for _ in 0..MAX_SKIPPED {
            let number = row + self.begun * rows;
            self.team = team.unwrap_or(((row + self.begun) % u64::from(teams)) as u8);
            self.begun += 1;
            for (agent, seat) in self.opponents.iter_mut().zip(0..) {
                agent.rng = Rng::new(self.seed, number, Stream::Agent(seat));
            }
            self.table = Table::seeded(self.seed, number);
            let position = self.position.as_deref();
            *self.world.state_mut() =
                flow::begin(&*self.game, position, &mut self.table, &mut self.legal);
            if self.play_on(go_on)?.is_none() {
                return Ok(());
            }
            if !go_on() {
                return Err(Halt::Interrupted);
            }
        }
        Err(Halt::NeverAsked)
    }

    /// Lets the opponent play until the learner must decide, or else says how the match ended.
    fn play_on(&mut self, go_on: GoOn<'_>) -> Result<Option<Ending>, Halt> {
        let Self { game, world, table, legal, .. } = self;
        loop {
            let seat = match game.status(world.state()) {
                Status::Decide(seat) => seat,
                Status::Over(outcome) => return Ok(Some(outcome.ending)),
            };
            let agent = self.opponents.get_mut(usize::from(seat));
            let Some(agent) = agent.filter(|_| game.team(seat) != self.team) else {
                self.seat = seat;
                return Ok(None);
            };
            let choice = agent.choose(&**game, world, seat, legal, go_on);
            if !go_on() {
                return Err(Halt::Interrupted);
            }
            flow::play(&**game, world.state_mut(), legal[choice], table, legal);
        }
    }

    fn observe(&mut self, out: &mut [f32]) {
        self.world.show(&self.game, self.seat, |view, _| self.game.observe(view, out));
    }
}

impl<G: Playable> AnySlot for Slot<G> {
    fn restart(&mut self, seed: u64, go_on: GoOn<'_>) -> Result<(), Halt> {
        (self.seed, self.begun) = (seed, 0);
        self.next_match(go_on)
    }

    fn find(&self, id: i64) -> Option<usize> {
        let id = u32::try_from(id).ok()?;
        self.ids.iter().position(|&known| known == id)
    }

    fn play(&mut self, index: usize, go_on: GoOn<'_>) -> Result<Option<Finish>, Halt> {
        let action = self.legal[index];
        flow::play(&*self.game, self.world.state_mut(), action, &mut self.table, &mut self.legal);
        let Some(ending) = self.play_on(go_on)? else { return Ok(None) };
        let mut finish = Finish {
            capped: ending == Ending::Capped,
            seat: self.seat,
            observation: vec![0.0; G::OBSERVATION_SIZE],
            rewards: rewards(&*self.game, self.world.state()),
        };
        self.observe(&mut finish.observation);
        self.next_match(go_on)?;
        Ok(Some(finish))
    }

    fn show(&mut self, observation: &mut [f32], mask: &mut [u8]) -> Seat {
        observation.fill(0.0);
        self.observe(observation);
        self.ids.clear();
        self.ids.extend(self.legal.iter().map(|&action| G::action_id(action)));
        mask.fill(0);
        self.ids.iter().for_each(|&id| mask[id as usize] = 1);
        self.seat
    }
}
