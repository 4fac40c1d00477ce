//! Which agent sits where.

use lanista_core::{Game, Seat, Seats};

/// There is an agent for each team or for each seat, and they move round by one each match.
#[derive(Clone, Copy, Debug)]
pub struct Lineup {
    /// For each seat, its team or itself.
    places: [u8; Seats::MAX],
    seats: u8,
    agents: u8,
    /// How many matches have the same dice, and how many are played before the agents move round.
    per_deal: u8,
    per_move: u8,
}

impl Lineup {
    /// `None` unless there are as many agents as teams or as seats.
    pub fn new<G: Game>(game: &G, agents: usize) -> Option<Self> {
        let (seats, teams) = (game.seats(), game.teams());
        let agents = [seats, teams].into_iter().find(|&count| usize::from(count) == agents)?;
        let place =
            |seat: Seat| if agents == seats || seat >= seats { seat } else { game.team(seat) };
        let places = std::array::from_fn(|seat| place(seat as Seat));
        Some(Self { places, seats, agents, per_deal: 1, per_move: 1 })
    }

    /// Two agents, who take alternate teams of a lineup by teams, and swap them on the same dice.
    pub fn paired(self) -> Self {
        Self { agents: 2, per_deal: 2, ..self }
    }

    /// The agents keep their seats while each deal is played once for each of so many teams.
    pub fn rotating(self, teams: u8) -> Self {
        Self { per_deal: teams, per_move: teams, ..self }
    }

    /// The number from which match `number` has its dice, and its agents their choices.
    #[inline]
    pub fn deal(self, number: u64) -> u64 {
        number / u64::from(self.per_deal)
    }

    pub fn seats(self) -> u8 {
        self.seats
    }

    pub fn agents(self) -> usize {
        self.agents.into()
    }

    /// The agent in `seat` for match `number`.
    #[inline]
    pub fn agent(self, number: u64, seat: Seat) -> usize {
        let (agents, moves) = (u64::from(self.agents), number / u64::from(self.per_move));
        ((u64::from(self.places[usize::from(seat)]) + moves % agents) % agents) as usize
    }
}
