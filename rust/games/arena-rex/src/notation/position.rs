//! A state by names, as a person can type it and as a save holds it.

use lanista_core::content::{Faults, Path, Whole, read, refuse};
use lanista_core::hint::find;
use lanista_core::named;
use lanista_core::plane::{Point, inches};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::ability::{Stat, Until, Word};
use crate::content::{CardId, ChainSpec, LudusId, Scenario};
use crate::model::{Fatigue, Model, Models, Side};
use crate::rules::{LAST_ROUND, STARTING_FAVOR};
use crate::state::{MAX_CHAINS, MAX_STATUSES, Mark, State, Status};
use crate::{ArenaRex, Look};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Position {
    turn: Option<Whole<0, 10_000>>,
    pub active: Option<Side>,
    first_player: Option<Side>,
    #[serde(default)]
    quiet_turns: Whole<0, 10_000>,
    #[serde(default)]
    first_attack_made: bool,
    pub activating: Option<String>,
    #[serde(default)]
    pub moved: bool,
    #[serde(default)]
    pub attacked: bool,
    #[serde(default)]
    pub reacted: bool,
    round: Option<Whole<1, { LAST_ROUND as i32 }>>,
    #[serde(default)]
    first_titan: Side,
    duel: Option<bool>,
    pillar: Option<Point>,
    chains: Option<Vec<ChainSpec>>,
    #[serde(default)]
    red: Cohort,
    #[serde(default)]
    blue: Cohort,
    hazards: Option<Map<String, Value>>,
    pub pending: Option<Value>,
}

#[derive(Default, Serialize, Deserialize)]
struct Cohort {
    favor: Option<Value>,
    /// The id of a Ludus, or `none`.
    benefits: Option<String>,
    condemned: Option<String>,
    duelist: Option<String>,
    #[serde(flatten)]
    models: Map<String, Value>,
}

named!(Whereabouts { InPlay = "in-play", Waiting = "waiting", Defeated = "defeated" });

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Figure {
    #[serde(default)]
    state: Whereabouts,
    at: Option<Point>,
    #[serde(default)]
    fatigue: Fatigue,
    #[serde(default)]
    marked: Whole<0, 99>,
    stage: Option<Whole<1, 5>>,
    #[serde(default)]
    mounted: bool,
    #[serde(default)]
    spent: Whole<0, 120>,
    #[serde(default)]
    statuses: Vec<Held>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Held {
    #[serde(skip_serializing_if = "Option::is_none")]
    stat: Option<Stat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    value: Option<Whole<-99, 99>>,
    #[serde(default)]
    until: Until,
}

impl Look<'_> {
    fn write_figure(self, model: Model) -> Figure {
        let (state, figure) = (self.state, &self.state[model]);
        let held = |status: &Status| {
            let (stat, name) = match status.mark {
                Mark::Stat(stat) => (Some(stat), None),
                Mark::Named(name) => (None, Some(name.to_string())),
            };
            Held { stat, name, value: Some(Whole(status.value.into())), until: status.until }
        };
        let whereabouts =
            [(state.in_play, Whereabouts::InPlay), (state.in_reserve, Whereabouts::Waiting)];
        Figure {
            state: whereabouts
                .into_iter()
                .find(|it| it.0.contains(model))
                .map_or(Whereabouts::Defeated, |it| it.1),
            at: state.in_play.contains(model).then_some(figure.at),
            fatigue: figure.fatigue,
            marked: Whole(figure.marked.into()),
            stage: Some(Whole(i32::from(figure.stage) + 1)),
            mounted: state.mounted.contains(model),
            spent: Whole(figure.spent.into()),
            statuses: state
                .statuses
                .iter()
                .filter(|status| status.model == model)
                .map(held)
                .collect(),
        }
    }

    pub fn write_position(self) -> Value {
        let (state, turn) = (self.state, &self.state.work.turn);
        let figures = |owner| {
            (state.carded & Models::owned_by(owner))
                .iter()
                .map(|model| (self.key(model), json!(self.write_figure(model))))
                .collect()
        };
        let [red, blue] = Side::BOTH.map(|side| Cohort {
            favor: Some(state[side].favor.into()),
            benefits: Some(self.benefits(side).map_or("none", |ludus| &ludus.id).to_owned()),
            condemned: state[side].condemned.map(|model| self.key(model)),
            duelist: state[side].duelist.map(|model| self.key(model)),
            models: figures(Some(side)),
        });
        let chains = state.chains.iter().map(|it| ChainSpec {
            model: self.name(it.model),
            to: self.anchor_name(it.to),
            length: Some(inches(it.length)),
        });
        json!(Position {
            turn: Some(Whole(state.turn.into())),
            active: Some(state.active),
            first_player: Some(state.first_player),
            quiet_turns: Whole(state.quiet_turns.into()),
            first_attack_made: state.first_attack_made,
            activating: turn.activating.map(|model| self.name(model)),
            moved: turn.has_moved,
            attacked: turn.has_attacked,
            reacted: turn.reactions > 0,
            round: Some(Whole(state.round.into())),
            first_titan: state.first_titan,
            duel: Some(state.is_duel),
            pillar: state.pillar,
            chains: Some(chains.collect()),
            red,
            blue,
            hazards: Some(figures(None)),
            pending: Some(self.write_pending()),
        })
    }
}

impl ArenaRex {
    pub fn read_state(&self, value: &Value) -> Result<State, Faults> {
        let (path, mut state) = (Path::new("position"), State::default());
        let position: Position = read(value, &path)?;
        let scenario = self.format.scenario;
        state.turn = position.turn.map_or(1, |turn| turn.0 as u16);
        state.active = position.active.or(position.first_player).unwrap_or_default();
        (state.first_player, state.first_titan) =
            (position.first_player.unwrap_or_default(), position.first_titan);
        (state.quiet_turns, state.first_attack_made) =
            (position.quiet_turns.0 as u16, position.first_attack_made);
        state.round = position
            .round
            .map_or(if scenario == Scenario::Primus { LAST_ROUND } else { 1 }, |round| {
                round.0 as u8
            });
        state.pillar = position.pillar;

        let mut faults = Faults::default();
        for (side, cohort) in Side::BOTH.into_iter().zip([&position.red, &position.blue]) {
            faults.keep(self.read_cohort(&mut state, side, cohort, &path.join(side)));
        }
        match &position.hazards {
            Some(figures) => drop(faults.keep(self.read_figures(
                &mut state,
                None,
                figures,
                &path.join("hazards"),
            ))),
            None => self.set_out_hazards(&mut state),
        }
        faults.or(())?;
        state.is_duel = position.duel.unwrap_or(
            scenario == Scenario::Duellum
                && Side::BOTH.iter().all(|&side| state[side].duelist.is_some()),
        );
        match (&position.chains, state.pillar) {
            (Some(chains), _) => state.chains.extend(self.read_chains(
                &state,
                chains,
                MAX_CHAINS,
                &path.join("chains"),
            )?),
            (None, Some(centre)) => {
                Side::BOTH.into_iter().for_each(|side| self.raise_pillar(&mut state, side, centre))
            }
            (None, None) => {}
        }
        state.hooks = self.look(&state).all_hooks();
        match &position.pending {
            Some(pending) => self.read_pending(&mut state, pending, &path.join("pending"))?,
            None => self.begin_from(&mut state, &position, &path)?,
        }
        self.look(&state).invariants().map_err(|broken| Faults::one(path, broken.to_string()))?;
        Ok(state)
    }

    fn read_cohort(
        &self,
        state: &mut State,
        side: Side,
        cohort: &Cohort,
        path: &Path,
    ) -> Result<(), Faults> {
        self.read_figures(state, Some(side), &cohort.models, path)?;
        let favor = cohort
            .favor
            .as_ref()
            .map(|favor| read::<Whole<0, 65_535>>(favor, &path.join("favor")))
            .transpose()?;
        state[side].favor = favor.map_or(STARTING_FAVOR, |favor| favor.0 as u16);
        let look = self.look(state);
        let named = |key: &str, word: &Option<String>| {
            let models =
                (look.state.carded & side.models()).iter().map(|model| (look.key(model), model));
            word.as_ref()
                .map(|word| find(word, "model", models).or_else(|why| refuse(path, key, why)))
                .transpose()
        };
        (state[side].condemned, state[side].duelist) =
            (named("condemned", &cohort.condemned)?, named("duelist", &cohort.duelist)?);
        let ludi = self
            .library
            .ludi
            .iter()
            .zip(0..)
            .map(|(ludus, at)| (ludus.id.clone(), Some(LudusId(at))));
        state[side].benefits = match &cohort.benefits {
            Some(id) => find(id, "ludus", ludi.chain([("none".to_owned(), None)]))
                .or_else(|why| refuse(path, "benefits", why))?,
            None => self.look(state).earned_benefits(side),
        };
        Ok(())
    }

    fn read_figures(
        &self,
        state: &mut State,
        owner: Option<Side>,
        figures: &Map<String, Value>,
        path: &Path,
    ) -> Result<(), Faults> {
        let mut riders = Vec::new();
        for (key, value) in figures {
            let (cards, path) = (
                self.library.cards.iter().zip(0..).map(|(card, at)| (card.id.clone(), CardId(at))),
                path.join(key),
            );
            let fault = |why: String| Faults::one(path.clone(), why);
            let card =
                find(key.split('_').next().unwrap_or_default(), "model", cards).map_err(fault)?;
            let model = self.enlist(state, owner, card).ok_or_else(|| {
                fault(format!("there is room for {} here", Models::owned_by(owner).len()))
            })?;
            let expected = self.look(state).key(model);
            if *key != expected {
                return Err(fault(format!(
                    "copies of a card are numbered in order, so this one is `{expected}`"
                )));
            }
            let figure: Figure = read(value, &path)?;
            self.read_figure(state, model, &figure, &path)?;
            riders.extend(figure.mounted.then_some((model, path)));
        }
        for (rider, path) in riders {
            let Some(mount) = self
                .look(state)
                .mount_of(rider)
                .filter(|&mount| state.in_play.contains(mount) == state.in_play.contains(rider))
            else {
                return refuse(
                    &path,
                    "mounted",
                    "it has no mount here to ride (mount.optional-rider)",
                );
            };
            state.mounted |= rider;
            (state[rider].at, state[rider].fatigue) =
                (state[mount].at, state[mount].fatigue.max(state[rider].fatigue));
            state[mount].fatigue = state[rider].fatigue;
        }
        Ok(())
    }

    fn read_figure(
        &self,
        state: &mut State,
        model: Model,
        figure: &Figure,
        path: &Path,
    ) -> Result<(), Faults> {
        let (card, stage) =
            (self.card(state[model].card), figure.stage.map_or(0, |stage| stage.0 as usize - 1));
        let Some(track) = card.stages.get(stage).map(|stage| &stage.track) else {
            return refuse(path, "stage", format!("it has only {}", card.stages.len()));
        };
        if figure.marked.0 > track.len().into() {
            return refuse(path, "marked", format!("its track has only {} boxes", track.len()));
        }
        match (figure.state, figure.at) {
            (Whereabouts::InPlay, None) if !figure.mounted => {
                return Err(Faults::one(path.clone(), "`at` is missing"));
            }
            (Whereabouts::InPlay, _) => state.in_play |= model,
            (Whereabouts::Waiting, _) => state.in_reserve |= model,
            (Whereabouts::Defeated, _) => {}
        }
        let own = &mut state[model];
        (own.at, own.fatigue, own.stage) =
            (figure.at.unwrap_or_default(), figure.fatigue, stage as u8);
        (own.marked, own.spent) = (figure.marked.0 as u8, figure.spent.0 as u8);
        for (at, held) in figure.statuses.iter().enumerate() {
            let fault = |why: String| Faults::one(path.join("statuses").join(at), why);
            let mark = match (held.stat, held.name.as_deref().map(Word::new)) {
                (Some(stat), None) => Mark::Stat(stat),
                (None, Some(Some(name))) => Mark::Named(name),
                _ => {
                    return Err(fault(format!(
                        "a status has a `stat`, or else a `name` of at most {} letters",
                        Word::MAX_BYTES
                    )));
                }
            };
            if state
                .statuses
                .try_push(Status {
                    model,
                    mark,
                    value: held.value.map_or(1, |it| it.0 as i8),
                    until: held.until,
                })
                .is_some()
            {
                return Err(fault(format!("a match has at most {MAX_STATUSES} statuses")));
            }
        }
        Ok(())
    }
}
