//! Positions: a state by names, as a save holds it or as a player types it from a real table.

use std::collections::BTreeMap;

use lanista_core::content::{Faults, Path, Whole, read, refuse};
use lanista_core::grid::{Cell, Cells};
use lanista_core::{Illegal, named};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::content::Kind;
use crate::pieces::{Faces, Obstacle};
use crate::state::{Phase, Record, State};
use crate::step::{Question, Step};
use crate::unit::{Side, Unit, Units};
use crate::{Look, WildAssent};

named!(Team { Home = "home", Away = "away" });

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Sided<T> {
    red: T,
    blue: T,
}

impl<T> Sided<T> {
    fn from_fn(of: impl Fn(Side) -> T) -> Self {
        Self { red: of(Side::Red), blue: of(Side::Blue) }
    }

    fn of(&self, side: Side) -> &T {
        if side == Side::Red { &self.red } else { &self.blue }
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Position {
    round: Option<Whole<0, 1000>>,
    phase: Option<Phase>,
    lead: Option<Side>,
    red_team: Team,
    /// The player of each team who goes first this round.
    first: Sided<Option<Whole<1, 2>>>,
    activating: Option<String>,
    moved: bool,
    obstacles: BTreeMap<Obstacle, Vec<Cell>>,
    edicts: Vec<String>,
    demand: Option<String>,
    discards: Vec<String>,
    records: Sided<Record>,
    /// The Momentum dice still to be assigned, and the drafted cards still to be lined up. Only a
    /// save has any.
    dice: Faces,
    picks: Sided<Vec<String>>,
    red: Map<String, Value>,
    blue: Map<String, Value>,
    pending: Option<Value>,
}

impl Look<'_> {
    pub fn write_position(self) -> Value {
        let (game, state) = (self.game, self.state);
        let id = |place: u8| game.deck_card(place).id.clone();
        let is_discard = |place: &u8| {
            state.drawn >> place & 1 == 1
                && !state.edicts.contains(place)
                && state.demand != Some(*place)
        };
        let unmoved = |step: &Step| {
            matches!(
                step,
                Step::Turn { moved: false, .. }
                    | Step::Ask(Question::Turn { moved: false, .. })
                    | Step::Wake(_)
            )
        };
        let in_activation =
            || state.steps.iter().take_while(|step| !matches!(step, Step::Expire(_)));
        let activating = self.activating().next();
        json!(Position {
            round: Some(Whole(state.round.into())),
            phase: Some(state.phase),
            lead: Some(state.lead),
            red_team: if state.away_is_red { Team::Away } else { Team::Home },
            first: Sided::from_fn(|side| Some(Whole(i32::from(state[side].first) + 1))),
            activating: activating.map(|unit| self.name(unit)),
            moved: activating.is_some() && !in_activation().any(unmoved),
            obstacles: Obstacle::ALL
                .iter()
                .map(|&kind| (kind, state.obstacles(kind).into_iter().collect()))
                .collect(),
            edicts: state.edicts.into_iter().map(id).collect(),
            demand: state.demand.map(id),
            discards: (0..game.format.deck.len() as u8).filter(is_discard).map(id).collect(),
            records: Sided::from_fn(|side| state[side].record),
            dice: state.dice,
            picks: Sided::from_fn(|side| state[side]
                .picks
                .iter()
                .map(|pick| game.card(pick.card).id.clone())
                .collect()),
            red: self.write_figures(Side::Red),
            blue: self.write_figures(Side::Blue),
            pending: Some(self.write_pending()),
        })
    }
}

impl WildAssent {
    /// The state that a position describes, before any step has run.
    pub fn read_state(&self, position: &Value) -> Result<State, Faults> {
        let path = Path::new("position");
        let position: Position = read(position, &path)?;
        let round = position.round.map_or(1, |round| round.0 as u16);
        let mut state = State {
            round,
            lead: position.lead.unwrap_or(if round.is_multiple_of(2) {
                Side::Blue
            } else {
                Side::Red
            }),
            phase: position.phase.unwrap_or(if position.activating.is_some() {
                Phase::Activations
            } else {
                Phase::Start
            }),
            away_is_red: position.red_team == Team::Away,
            dice: position.dice,
            ..State::default()
        };
        for (&kind, cells) in &position.obstacles {
            for &cell in cells {
                if !self.format.board.contains(cell) || state.obstacle_at(cell).is_some() {
                    return refuse(
                        &path.join("obstacles"),
                        &kind.to_string(),
                        format!("{cell} is off the board, or has another obstacle"),
                    );
                }
                state.obstacles[kind as usize] |= Cells::only(cell);
            }
        }
        self.read_deck(&mut state, &position, &path)?;
        for (side, figures) in Side::BOTH.into_iter().zip([&position.red, &position.blue]) {
            state[side].record = *position.records.of(side);
            state[side].first = position
                .first
                .of(side)
                .map_or(0, |player| player.0 as u8 - 1)
                .min(self.format.players - 1);
            self.read_figures(&mut state, side, figures, &path.join(side.id()))?;
        }
        match &position.pending {
            Some(pending) => self.read_pending(&mut state, pending, &path.join("pending"))?,
            None => self.begin_phase(&mut state, &position, &path)?,
        }
        let look = self.look(&state);
        let fault = |path: Path, broken: Illegal| Faults::one(path, broken.to_string());
        for unit in state.carded.iter() {
            look.check_gladiator(unit).map_err(|broken| {
                fault(path.join(unit.side().id()).join(look.key(unit)), broken)
            })?;
        }
        look.check_table().map_err(|broken| fault(path.clone(), broken))?;
        if position.pending.is_some() {
            look.check_pending().map_err(|broken| fault(path.join("pending"), broken))?;
        }
        Ok(state)
    }

    fn read_deck(&self, state: &mut State, position: &Position, path: &Path) -> Result<(), Faults> {
        let piles = [
            ("edicts", &position.edicts[..]),
            ("demand", position.demand.as_slice()),
            ("discards", &position.discards[..]),
        ];
        for (key, id) in
            piles.into_iter().flat_map(|(key, ids)| ids.iter().map(move |id| (key, id)))
        {
            let card = self.card_named(id).or_else(|why| refuse(path, key, why))?;
            let Some(place) = self
                .format
                .deck
                .iter()
                .position(|&it| it == card)
                .filter(|at| state.drawn >> at & 1 == 0)
            else {
                return refuse(
                    path,
                    key,
                    format!("`{id}` is not in this setup's `deck`, or is named twice"),
                );
            };
            state.drawn |= 1 << place;
            match (key, self.card(card).kind) {
                ("edicts", Kind::Edict) => self.decree(state, place as u8),
                ("demand", Kind::Demand) => state.demand = Some(place as u8),
                ("discards", Kind::Whim | Kind::Demand) => {}
                _ => {
                    return refuse(path, key, format!("`{id}` is the wrong type of card for this"));
                }
            }
        }
        Ok(())
    }

    /// Fills in a typed position, which starts at the beginning of a phase or of an activation.
    fn begin_phase(
        &self,
        state: &mut State,
        position: &Position,
        path: &Path,
    ) -> Result<(), Faults> {
        let look = self.look(state);
        if let Some(side) = Side::BOTH.into_iter().find(|&side| look.has_lost(side)) {
            return refuse(
                path,
                side.id(),
                "this side has lost already: give it an Assent with `at` (match.victory-choice)",
            );
        }
        if let Some(unit) = state
            .carded
            .iter()
            .find(|&unit| state.in_play.contains(unit) == (state[unit].health == 0))
        {
            return refuse(
                &path.join(unit.side().id()),
                &look.key(unit),
                "a Gladiator has an `at` just if it has Health left (unit.slain)",
            );
        }
        if !(position.dice.is_empty()
            && position.picks.red.is_empty()
            && position.picks.blue.is_empty())
        {
            return refuse(path, "dice", "only a save can be in the middle of a roll or a draft");
        }
        if state.round == 0 || state.phase == Phase::SetUp {
            return refuse(path, "round", "a position starts after set-up, in round 1 or later");
        }
        if state.demand.is_some() && state.phase == Phase::Start {
            return refuse(
                path,
                "demand",
                "this round's card is still to be drawn: give a later `phase`",
            );
        }
        match (&position.activating, state.phase) {
            (Some(name), Phase::Activations) => {
                let unit = look.unit_named(name).or_else(|why| refuse(path, "activating", why))?;
                if !(state.in_play & Units::FIELDED).contains(unit) {
                    return refuse(
                        path,
                        "activating",
                        "that is no Assent or Creature on the board",
                    );
                }
                self.begin_activation(state, unit, position.moved);
            }
            (Some(_), _) => {
                return refuse(path, "phase", "`activating` belongs to the `activations` phase");
            }
            (None, _) if position.moved => {
                return refuse(path, "activating", "say which Gladiator has moved");
            }
            (None, Phase::Momentum) => state.steps.then([Step::OpenRound { with_card: false }]),
            (None, Phase::Activations) => state.steps.then([Step::NextTurn(0)]),
            (None, Phase::Resolution) => state.steps.then([Step::Resolution]),
            (None, _) => state.steps.then([Step::StartRound]),
        }
        Ok(())
    }

    /// The round goes on afterwards with whoever follows this Gladiator's troupe.
    fn begin_activation(&self, state: &mut State, unit: Unit, moved: bool) {
        let (look, seats) = (self.look(state), 2 * self.format.players);
        let first = if self.format.assents.contains(unit) { 0 } else { seats };
        let count = (first..first + seats)
            .find(|&count| look.troupe_in_turn(count) == look.troupe_of(unit));
        let next = Step::NextTurn(look.count_after(count.unwrap_or(first)));
        state.activated |= unit;
        state.steps.then([Step::Activations { unit, done: moved.into() }, next]);
        if moved {
            let before = state.health_modifiers();
            state.open_activation(unit);
            state.keep_wounds(before);
            state.steps.then([
                Step::Turn { unit, moved },
                Step::WindDown(unit),
                Step::Expire(unit),
            ]);
        }
    }
}
