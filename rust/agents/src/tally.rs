//! Running totals over matches, in constant memory.

use std::collections::BTreeMap;

use lanista_core::Ending;
use serde::{Serialize, Serializer};
use xxhash_rust::xxh3::Xxh3Default;

use crate::{Lineup, Record};

#[derive(Serialize)]
pub struct Tally {
    #[serde(skip)]
    pub lineup: Lineup,
    pub matches: u64,
    /// By agent.
    pub wins: Vec<u64>,
    pub seat_wins: Vec<u64>,
    /// Won by the side that had the first turn.
    pub first_wins: u64,
    pub draws: u64,
    pub capped: u64,
    pub decisions: u64,
    pub rounds: u64,
    /// By the id of the rule that ended the match.
    pub endings: BTreeMap<&'static str, u64>,
    /// The matches capped by a loop, by the card that would not stop.
    pub loops: BTreeMap<String, u64>,
    #[serde(serialize_with = "hex")]
    digest: Xxh3Default,
}

fn hex<S: Serializer>(hash: &Xxh3Default, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{:016x}", hash.digest()))
}

impl Tally {
    pub fn new(lineup: Lineup) -> Self {
        Self {
            lineup,
            matches: 0,
            wins: vec![0; lineup.agents()],
            seat_wins: vec![0; lineup.seats().into()],
            first_wins: 0,
            draws: 0,
            capped: 0,
            decisions: 0,
            rounds: 0,
            endings: BTreeMap::new(),
            loops: BTreeMap::new(),
            digest: Xxh3Default::new(),
        }
    }

    /// Matches must be added in order, for the digest's sake. `looping` is the card that capped it.
    pub fn add(&mut self, record: &Record, looping: Option<&str>) {
        let Record { number, outcome, decisions } = *record;
        self.matches += 1;
        self.decisions += u64::from(decisions);
        self.rounds += u64::from(outcome.rounds);
        self.draws += u64::from(outcome.ending == Ending::Drawn);
        self.capped += u64::from(outcome.ending == Ending::Capped);
        self.first_wins += u64::from(outcome.winners.0 & outcome.first.0 != 0);
        for seat in outcome.winners.iter() {
            self.seat_wins[usize::from(seat)] += 1;
        }
        for (agent, wins) in self.wins.iter_mut().enumerate() {
            *wins += u64::from(
                outcome.winners.iter().any(|seat| self.lineup.agent(number, seat) == agent),
            );
        }
        *self.endings.entry(outcome.rule).or_default() += 1;
        if let Some(card) = looping {
            *self.loops.entry(card.to_owned()).or_default() += 1;
        }
        self.digest.update(&[outcome.ending as u8, outcome.winners.0]);
        self.digest.update(&outcome.rounds.to_le_bytes());
        self.digest.update(&decisions.to_le_bytes());
    }
}
