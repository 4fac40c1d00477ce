//! Matches between random rosters. Each deal has its own, and is played once with each roster on
//! each team, on the same dice.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::atomic::AtomicBool;

use lanista_core::content::{Faults, Spec};
use lanista_core::muster::{Recruit, Roster};
use lanista_core::{Playable, Rng, Stream};
use serde_json::Value;

use crate::threads::in_order;
use crate::{Batch, Kind, Lineup, Record, Worker};

/// At one roster, and at rosters that can meet.
const TRIES: usize = 100_000;
const MEETINGS: usize = 200;

/// Whether the use of cards is noted in a deal. That takes several times as long as playing it.
pub fn is_watched(deal: u64) -> bool {
    deal < 128 || deal.is_multiple_of(32)
}

/// What a row says of a match beside its result.
#[derive(Clone, Debug, Default)]
pub struct Fielding {
    /// The ids of each team's cards.
    pub rosters: Vec<Vec<String>>,
    /// The cards that some action would have used, and those that one did. `None` unless watched.
    pub usable: Option<BTreeSet<String>>,
    pub used: Option<BTreeSet<String>>,
}

pub struct Draw<G> {
    spec: Spec,
    game: G,
    pub recruits: Vec<Recruit>,
    ids: BTreeMap<u16, String>,
    /// If there are any, the first roster of each deal has one of these, and the others have none.
    focus: Vec<u16>,
    seed: u64,
}

impl<G: Playable> Draw<G> {
    pub fn new(spec: Spec, focus: &[String], seed: u64) -> Result<Self, Faults> {
        let game = G::compile(&spec)?;
        let recruits = game.recruits();
        let ids = recruits.iter().map(|it| (it.number, it.id.clone())).collect();
        let focus =
            recruits.iter().filter(|it| focus.contains(&it.id)).map(|it| it.number).collect();
        Ok(Self { spec, game, recruits, ids, focus, seed })
    }

    pub fn teams(&self) -> u8 {
        self.game.teams()
    }

    /// A copy of the game, for one thread to field rosters in.
    pub fn arena(&self) -> G {
        G::compile(&self.spec).expect("it has been compiled before")
    }

    fn roster(&self, team: usize, rng: &mut Rng) -> Result<Roster, String> {
        let wants_focus = team == 0 && !self.focus.is_empty();
        let suits = |it: &Roster| it.iter().any(|card| self.focus.contains(card)) == wants_focus;
        (0..TRIES).find_map(|_| self.game.draw(&self.recruits, team, rng).filter(suits)).ok_or_else(
            || {
                let focus: Vec<_> = self.focus.iter().map(|card| &*self.ids[card]).collect();
                match (focus.join(" or "), wants_focus) {
                    (none, _) if none.is_empty() => "these cards make no legal roster".into(),
                    (cards, true) => format!("no legal roster has {cards}"),
                    (cards, false) => format!("every legal roster has {cards}"),
                }
            },
        )
    }

    /// Fields the deal's rosters in each of their seatings, and gives what `play` makes of each.
    fn seatings<T>(
        &self,
        deal: u64,
        arena: &mut G,
        play: &mut dyn FnMut(&G, &[Roster], u64) -> T,
    ) -> Result<Vec<T>, String> {
        let (teams, mut rng) = (self.teams(), Rng::new(self.seed, deal, Stream::Rosters));
        let mut why = String::new();
        for _ in 0..MEETINGS {
            let rosters = (0..teams).map(|team| self.roster(team.into(), &mut rng));
            let mut rosters = rosters.collect::<Result<Vec<_>, _>>()?;
            let seating = |turn: u8| {
                arena.field(&rosters)?;
                let made = play(arena, &rosters, deal * u64::from(teams) + u64::from(turn));
                rosters.rotate_right(1);
                Ok(made)
            };
            match (0..teams).map(seating).collect() {
                Ok(made) => return Ok(made),
                Err(fault) => why = fault,
            }
        }
        Err(format!("random rosters cannot meet in this setup: {why}"))
    }

    fn named(&self, rosters: &[Roster]) -> Vec<Vec<String>> {
        rosters.iter().map(|it| it.iter().map(|card| self.ids[card].clone()).collect()).collect()
    }

    /// The rosters of match `number`, and the layer of content that fields them.
    pub fn layer(&self, number: u64, arena: &mut G) -> Result<(Vec<Vec<String>>, Value), String> {
        let teams = u64::from(self.teams());
        let layer =
            &mut |_: &G, rosters: &[Roster], _| (self.named(rosters), self.game.layer(rosters));
        Ok(self.seatings(number / teams, arena, layer)?.swap_remove((number % teams) as usize))
    }

    fn play(
        &self,
        batch: &Batch<'_, G>,
        number: u64,
        worker: &mut Worker<G>,
        stop: &AtomicBool,
    ) -> Option<(Record, Fielding)> {
        if !is_watched(batch.lineup.deal(number)) {
            return Some((batch.play(number, worker, stop)?, Fielding::default()));
        }
        let (mut usable, mut used) = (BTreeSet::new(), BTreeSet::new());
        let mut note = |state: &G::State, legal: &[G::Action], choice: usize| {
            for (at, &action) in legal.iter().enumerate() {
                let parts = batch.game.action_parts(state, action);
                let card = parts.card.filter(|_| G::USES.contains(&parts.verb));
                used.extend(card.clone().filter(|_| at == choice));
                usable.extend(card);
            }
        };
        let record = batch.watch(number, worker, stop, Some(&mut note))?;
        Some((record, Fielding { rosters: Vec::new(), usable: Some(usable), used: Some(used) }))
    }

    /// Like [`Batch::run`].
    pub fn run(
        &self,
        kinds: &[Kind],
        lineup: Lineup,
        numbers: Range<u64>,
        jobs: usize,
        go_on: &mut dyn FnMut(u64) -> bool,
    ) -> Result<Vec<(Record, Fielding)>, String> {
        let (teams, seed) = (u64::from(self.teams()), self.seed);
        let deals = numbers.start / teams..numbers.end.div_ceil(teams);
        let go_on = &mut |started: u64| go_on((started * teams).min(numbers.end - numbers.start));
        let played = in_order(deals, jobs, go_on, &|| {
            let (mut arena, mut worker, mut has_failed) = (self.arena(), Worker::default(), false);
            Box::new(move |deal, stop| {
                if has_failed {
                    return None;
                }
                let played = self.seatings(deal, &mut arena, &mut |game, rosters, number| {
                    let batch = Batch { game, position: None, kinds, lineup, seed };
                    let (record, uses) = self.play(&batch, number, &mut worker, stop)?;
                    Some((record, Fielding { rosters: self.named(rosters), ..uses }))
                });
                has_failed = played.is_err();
                played.map(|it| it.into_iter().collect::<Option<Vec<_>>>()).transpose()
            })
        });
        let played = played.map_err(|error| format!("could not start {jobs} threads: {error}"))?;
        let played = played.into_iter().collect::<Result<Vec<_>, _>>()?;
        Ok(played.into_iter().flatten().filter(|it| numbers.contains(&it.0.number)).collect())
    }
}
