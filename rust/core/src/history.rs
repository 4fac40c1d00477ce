//! A match played one action at a time. It keeps only its actions, and makes its log by playing
//! them again, so that a match nobody reads costs nothing to record.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use crate::hand::Call;
use crate::scene::Scene;
use crate::{Game, Illegal, Notation, Rng, Seat, Seats, Status, Stream, Table, View, flow};
use crate::{TapeFault, World};

/// The match number of a sample. No run gets so far, so a sample never has a real match's dice.
const SAMPLED: u64 = u64::MAX;
/// How many worlds are tried for one in which the decision at hand is a real one.
const TRIES: usize = 64;

/// A state at rest, with its legal actions. Copies of a match and its actions share one.
pub struct Decision<G: Game> {
    pub game: Arc<G>,
    pub state: G::State,
    pub legal: Vec<G::Action>,
}

pub struct Match<G: Game> {
    /// The position that it began from, unless it began at the start.
    position: Option<Arc<G::State>>,
    first_table: Table<G::Event>,
    actions: Vec<G::Action>,
    /// The dice that people rolled, by the number of the entry.
    by_hand: BTreeMap<usize, Vec<u8>>,
    table: Table<G::Event>,
    now: Arc<Decision<G>>,
    /// The decision before. Once nobody else holds it, the next is written over it.
    spare: Option<Arc<Decision<G>>>,
}

/// One action and all that came of it. The first entry of a match has no action.
#[derive(Serialize)]
pub struct Entry {
    pub seat: Option<Seat>,
    pub action: Option<String>,
    pub dice: Vec<u8>,
    /// Those of its dice that people rolled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_hand: Option<Vec<u8>>,
    pub events: Vec<Line>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scene: Option<Scene>,
}

#[derive(Serialize)]
pub struct Line {
    pub text: String,
    pub rule: Cow<'static, str>,
    /// Who may read it, unless everybody may.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seats: Option<Vec<Seat>>,
}

/// Why dice that people rolled will not do.
#[derive(Serialize)]
#[serde(tag = "fault", rename_all = "kebab-case")]
pub enum Misroll {
    /// With what has happened up to the die that is wanted.
    TooFew {
        sides: u8,
        call: Call,
        events: Vec<Line>,
    },
    Impossible {
        sides: u8,
        result: u8,
    },
    TooMany {
        spare: usize,
    },
}

/// Runs the rules on dice that people rolled. `table` moves on only if they are just enough.
fn on_dice<G: Notation>(
    game: &G,
    table: &mut Table<G::Event>,
    rolled: &[u8],
    run: impl FnOnce(&mut Table<G::Event>) -> G::State,
) -> Result<G::State, Misroll> {
    let mut trial = table.clone().logged();
    trial.hand_in(Some(rolled));
    let state = run(&mut trial);
    match (trial.fault(), trial.spare().len()) {
        (None, 0) => *table = Table::new(trial.rng().clone()),
        (None, spare) => return Err(Misroll::TooMany { spare }),
        (Some(TapeFault::Impossible { request, result }), _) => {
            return Err(Misroll::Impossible { sides: request.size(), result });
        }
        (Some(TapeFault::RanOut(request)), _) => {
            let call = trial.last_call().cloned().unwrap_or_default();
            let events = trial.take_log().1.into_iter().take(call.events);
            let events = events.map(|event| line(game, &state, event)).collect();
            return Err(Misroll::TooFew { sides: request.size(), call, events });
        }
    }
    Ok(state)
}

impl<G: Game> Clone for Match<G> {
    fn clone(&self) -> Self {
        Self {
            position: self.position.clone(),
            first_table: self.first_table.clone(),
            actions: self.actions.clone(),
            by_hand: self.by_hand.clone(),
            table: self.table.clone(),
            now: self.now.clone(),
            spare: None,
        }
    }
}

impl<G: Notation> Match<G> {
    pub fn new(
        game: Arc<G>,
        position: Option<Arc<G::State>>,
        first_table: Table<G::Event>,
    ) -> Self {
        let (mut table, mut legal) = (first_table.clone(), Vec::new());
        let state = flow::begin(&*game, position.as_deref(), &mut table, &mut legal);
        Self {
            position,
            first_table,
            actions: Vec::new(),
            by_hand: BTreeMap::new(),
            table,
            now: Arc::new(Decision { game, state, legal }),
            spare: None,
        }
    }

    /// This match begun again, on dice that people rolled.
    pub fn begun_by_hand(&self, rolled: &[u8]) -> Result<Self, Misroll> {
        let (game, mut table, mut legal) =
            (self.now.game.clone(), self.first_table.clone(), Vec::new());
        let begin =
            |table: &mut _| flow::begin(&*game, self.position.as_deref(), table, &mut legal);
        let state = on_dice(&*game, &mut table, rolled, begin)?;
        let by_hand = (!rolled.is_empty()).then(|| (0, rolled.to_vec())).into_iter().collect();
        let now = Arc::new(Decision { game, state, legal });
        Ok(Self { actions: Vec::new(), by_hand, table, now, ..self.clone() })
    }

    /// A match that could lie behind `view`, with no past and dice of its own.
    pub fn sample(game: Arc<G>, view: &View<G>, seed: u64) -> Self {
        let (mut rng, mut legal) = (Rng::new(seed, SAMPLED, Stream::Agent(view.seat)), Vec::new());
        let mut state = game.sample(view, &mut rng);
        // Another seat is asked only if its secrets leave it a choice, so they must do so here too.
        for _ in 1..TRIES {
            legal.clear();
            game.legal(&state, &mut legal);
            let is_over = matches!(game.status(&state), Status::Over(_));
            if is_over || legal.len() > usize::from(!game.is_open(&state)) {
                break;
            }
            state = game.sample(view, &mut rng);
        }
        Self::new(game, Some(Arc::new(state)), Table::new(Rng::new(seed, SAMPLED, Stream::Dice)))
    }

    pub fn now(&self) -> &Arc<Decision<G>> {
        &self.now
    }

    pub fn table(&self) -> &Table<G::Event> {
        &self.table
    }

    pub fn decisions(&self) -> usize {
        self.actions.len()
    }

    /// Changes nothing if the action is refused.
    pub fn play(&mut self, action: G::Action) -> Result<(), Illegal> {
        if !self.now.legal.contains(&action) {
            self.now.game.check(&self.now.state, action)?;
        }
        self.play_legal(action);
        Ok(())
    }

    pub fn play_legal(&mut self, action: G::Action) {
        let now = &self.now;
        match self.spare.as_mut().and_then(Arc::get_mut) {
            Some(spare) => spare.state = now.state,
            None => {
                let (game, legal) = (now.game.clone(), Vec::with_capacity(64));
                self.spare = Some(Arc::new(Decision { game, state: now.state, legal }));
            }
        }
        let next = self.spare.as_mut().expect("there is a spare by now");
        let Decision { game, state, legal } = Arc::get_mut(next).expect("nobody else holds it");
        flow::play(&**game, state, action, &mut self.table, legal);
        self.actions.push(action);
        std::mem::swap(&mut self.now, next);
    }

    /// Plays a legal action on dice that people rolled, or else changes nothing.
    pub fn play_by_hand(&mut self, action: G::Action, rolled: &[u8]) -> Result<(), Misroll> {
        let (game, mut state, mut legal) = (self.now.game.clone(), self.now.state, Vec::new());
        let state = on_dice(&*game, &mut self.table, rolled, |table| {
            flow::play(&*game, &mut state, action, table, &mut legal);
            state
        })?;
        self.actions.push(action);
        self.by_hand.extend((!rolled.is_empty()).then(|| (self.actions.len(), rolled.to_vec())));
        self.now = Arc::new(Decision { game, state, legal });
        Ok(())
    }

    /// Plays on for as long as `choose` picks one of the legal actions for the seat that decides.
    pub fn play_on(
        &mut self,
        mut choose: impl FnMut(&G, &mut World<G>, Seat, &[G::Action]) -> Option<usize>,
    ) {
        let (game, mut world, mut legal) =
            (self.now.game.clone(), World::new(self.now.state), self.now.legal.clone());
        while let Status::Decide(seat) = game.status(world.state()) {
            let Some(choice) = choose(&game, &mut world, seat, &legal) else { break };
            self.actions.push(legal[choice]);
            flow::play(&*game, world.state_mut(), legal[choice], &mut self.table, &mut legal);
        }
        self.now = Arc::new(Decision { game, state: *world.state(), legal });
    }

    /// The entries from number `first` on, each with the whole scene after it if `scenes`.
    pub fn entries(&self, first: usize, scenes: bool) -> Vec<Entry> {
        let game = &*self.now.game;
        let (mut table, mut legal) = (self.first_table.clone().logged(), Vec::new());
        let by_hand = |number| self.by_hand.get(&number).map(Vec::as_slice);
        table.hand_in(by_hand(0));
        let mut state = flow::begin(game, self.position.as_deref(), &mut table, &mut legal);
        let mut entries = Vec::new();
        for (number, action) in
            [None].into_iter().chain(self.actions.iter().copied().map(Some)).enumerate()
        {
            let (mut seat, mut text) = (None, None);
            if let (Some(action), Status::Decide(decider)) = (action, game.status(&state)) {
                (seat, text) =
                    (Some(decider), (number >= first).then(|| game.action_text(&state, action)));
                table.hand_in(by_hand(number));
                flow::play(game, &mut state, action, &mut table, &mut legal);
            }
            let (dice, events) = table.take_log();
            if number >= first {
                let events = events.into_iter().map(|event| line(game, &state, event)).collect();
                entries.push(Entry {
                    seat,
                    action: text,
                    dice,
                    by_hand: by_hand(number).map(<[u8]>::to_vec),
                    events,
                    scene: scenes.then(|| game.scene(&state)),
                });
            }
        }
        entries
    }
}

fn line<G: Notation>(game: &G, state: &G::State, event: G::Event) -> Line {
    let report = game.report(state, event);
    let readers = || report.audience.iter().filter(|&seat| seat < game.seats()).collect();
    Line {
        seats: (report.audience != Seats::ALL).then(readers),
        text: report.text,
        rule: report.rule,
    }
}
