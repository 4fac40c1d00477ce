//! Positions: a state by names, as a save holds it or as a player types it from a real table.

use lanista_core::ability::Op;
use lanista_core::content::{Faults, Path, Whole, read, refuse};
use lanista_core::grid::{Cell, Direction};
use lanista_core::hint::advice;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::ability::{Duration, Effect, Frame, Period, PowerId, Role, Slot, Slots, Stat};
use crate::model::{Model, Side, Target};
use crate::rules::check_layout;
use crate::state::{Fate, Phase, State, Status};
use crate::step::{Activation, Question, Step};
use crate::{Look, WizardDuel};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Position {
    turn: Option<Whole<0, 1000>>,
    player_one: Option<Side>,
    active: Option<Side>,
    phase: Option<Phase>,
    spell: Option<String>,
    /// The model in the middle of its activation, and what it has done.
    activating: Option<Model>,
    moved: bool,
    acted: bool,
    terrain: Option<Vec<Cell>>,
    red: Team,
    blue: Team,
    pending: Option<Value>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Team {
    discipline: Option<String>,
    favor: Whole<0, 65535>,
    edge: Option<Direction>,
    fate: Option<Fate>,
    wizard: Option<Figure>,
    #[serde(rename = "minion-1")]
    first: Option<Figure>,
    #[serde(rename = "minion-2")]
    second: Option<Figure>,
    #[serde(rename = "minion-3")]
    third: Option<Figure>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Figure {
    at: Cell,
    health: Option<Whole<0, 99>>,
    #[serde(default)]
    activated: bool,
    /// The numbers of the limited abilities that it has used up.
    #[serde(default)]
    used: Vec<Whole<1, 4>>,
    #[serde(default)]
    statuses: Vec<NamedStatus>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct NamedStatus {
    /// The spell, Minion, crowd result or ability that gave it.
    from: String,
    /// Which of that card's statuses, from 1. Left out, it is all of them.
    effect: Option<Whole<1, 16>>,
    value: Option<Whole<-99, 99>>,
    /// For `must target`.
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<Model>,
    turns: Option<Whole<0, 255>>,
    wait: Option<Whole<0, 255>>,
}

impl Look<'_> {
    pub fn write_position(self) -> Value {
        let state = self.state;
        let now = state.steps.iter().find_map(|step| match step {
            Step::Ask(Question::Activation(now)) => Some(*now),
            _ => None,
        });
        let position = Position {
            turn: Some(Whole(state.turn.into())),
            player_one: Some(state.player_one)
                .filter(|_| !matches!(self.question(), Some(Question::Discipline(_)))),
            active: Some(state.active),
            phase: Some(state.phase),
            spell: state.spell.map(|spell| self.game.power(spell).id.clone()),
            activating: now.map(|now| now.model),
            moved: now.is_some_and(|now| now.moved),
            acted: now.is_some_and(|now| now.acted),
            terrain: Some(state.terrain.into_iter().collect()),
            red: self.write_team(Side::Red),
            blue: self.write_team(Side::Blue),
            pending: Some(self.write_pending()),
        };
        serde_json::to_value(position).expect("a position is plain data")
    }

    fn write_team(self, side: Side) -> Team {
        let player = self.state[side];
        let [wizard, first, second, third] =
            std::array::from_fn(|at| self.write_figure(Model::ALL[side.wizard() as usize + at]));
        let discipline = player.discipline.map(|_| self.discipline(side).id.clone());
        let (favor, edge, fate) = (Whole(player.favor.into()), player.edge, player.fate);
        Team { discipline, favor, edge, fate, wizard, first, second, third }
    }

    fn write_figure(self, model: Model) -> Option<Figure> {
        let state = self.state;
        let used = state.used.into_iter().fold(Slots::NONE, |all, used| all | used);
        state.in_play.contains(model).then(|| Figure {
            at: state.at(model),
            health: Some(Whole(state.health(model).into())),
            activated: state.activated.contains(model),
            used: used
                .iter()
                .filter(|slot| slot.model == model)
                .map(|slot| Whole(i32::from(slot.index) + 1))
                .collect(),
            statuses: state
                .statuses(model)
                .iter()
                .map(|status| self.write_status(status))
                .collect(),
        })
    }

    fn write_status(self, status: &Status) -> NamedStatus {
        let origins = &self.game.status_origins[..=usize::from(status.origin)];
        let power = origins[origins.len() - 1].power;
        let target = Model::ALL
            .get(status.value as usize)
            .copied()
            .filter(|_| status.stat == Stat::MustTarget);
        NamedStatus {
            from: self.game.power(power).id.clone(),
            effect: Some(Whole(
                origins.iter().filter(|origin| origin.power == power).count() as i32
            )),
            value: Some(Whole(status.value.into())).filter(|_| target.is_none()),
            target,
            turns: Some(Whole(status.turns.into())),
            wait: Some(Whole(status.wait.into())),
        }
    }
}

impl WizardDuel {
    pub fn power_named(&self, id: &str, path: &Path) -> Result<PowerId, Faults> {
        let ids = || self.powers.iter().map(|power| power.id.as_str());
        let unknown = || {
            Faults::one(path.clone(), format!("this match has no `{id}`; {}", advice(id, ids())))
        };
        ids().position(|known| known == id).map(|at| PowerId(at as u16)).ok_or_else(unknown)
    }

    /// The state that a position describes, before any step has run.
    pub fn read_state(&self, position: &Value) -> Result<State, Faults> {
        let path = Path::new("position");
        let position: Position = read(position, &path)?;
        let saved = position.pending.is_some();
        let mut state = State::default();
        state.turn = position.turn.map_or(1, |turn| turn.0 as u16);
        state.player_one =
            position.player_one.or(self.player_one.filter(|_| !saved)).unwrap_or_default();
        state.active = position.active.unwrap_or(state.player_one);
        state.phase = position.phase.unwrap_or(if position.spell.is_some() {
            Phase::Action
        } else {
            Phase::Start
        });
        state.terrain = position
            .terrain
            .as_ref()
            .map_or(self.preset_terrain, |cells| cells.iter().copied().collect());
        if !(state.terrain - self.board).is_empty() {
            return refuse(&path, "terrain", "some of it is outside the arena (arena.size)");
        }
        check_layout(self.board, state.terrain)
            .or_else(|illegal| refuse(&path, "terrain", illegal.to_string()))?;
        if let Some(id) = &position.spell {
            let spell = self.power_named(id, &path.join("spell"))?;
            if self.power(spell).role != Role::Spell {
                return refuse(&path, "spell", format!("`{id}` is not a spell"));
            }
            state.spell = Some(spell);
        }
        let teams = [&position.red, &position.blue];
        for (side, team) in Side::BOTH.into_iter().zip(teams) {
            self.read_player(&mut state, side, team, saved, &path.join(side.id()))?;
        }
        for (side, team) in Side::BOTH.into_iter().zip(teams) {
            for (model, figure) in
                side.models().iter().zip([&team.wizard, &team.first, &team.second, &team.third])
            {
                let Some(figure) = figure else { continue };
                self.read_figure(
                    &mut state,
                    model,
                    figure,
                    &path.join(side.id()).join(model.place()),
                )?;
            }
        }
        match &position.pending {
            Some(pending) => self.read_pending(&mut state, pending, &path.join("pending"))?,
            None => self.begin_phase(&mut state, &position, &path)?,
        }
        self.look(&state).invariants().map_err(|broken| Faults::one(path, broken.to_string()))?;
        Ok(state)
    }

    fn read_player(
        &self,
        state: &mut State,
        side: Side,
        team: &Team,
        saved: bool,
        path: &Path,
    ) -> Result<(), Faults> {
        let ids = || self.disciplines.iter().map(|discipline| discipline.id.as_str());
        let player = &mut state[side];
        player.discipline = match &team.discipline {
            Some(id) => match ids().position(|known| known == id) {
                Some(at) => Some(at as u8),
                None => {
                    return refuse(
                        path,
                        "discipline",
                        format!("`{id}` is not on offer; {}", advice(id, ids())),
                    );
                }
            },
            None => self.seating[side as usize].discipline,
        };
        (player.favor, player.edge, player.fate) = (team.favor.0 as u16, team.edge, team.fate);
        if !saved && player.discipline.is_none() {
            return Err(Faults::one(path.clone(), "`discipline` is missing"));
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
        let look = self.look(state);
        look.check_empty(figure.at).or_else(|illegal| refuse(path, "at", illegal.to_string()))?;
        let most = look.profile(model).health;
        let health = figure.health.map_or(most, |health| health.0 as u8);
        if health > most {
            return refuse(
                path,
                "health",
                format!("this model has at most {most} Health (resolve.limits)"),
            );
        }
        (state.at[model as usize], state.health[model as usize]) = (figure.at, health);
        state.in_play |= model;
        if figure.activated {
            state.activated |= model;
        }
        for number in &figure.used {
            let slot = Slot { model, index: number.0 as u8 - 1 };
            let ability = self.look(state).ability_in(slot);
            let periods: Vec<Period> =
                ability.iter().flat_map(|&id| self.power(id).limits()).collect();
            if periods.is_empty() {
                return refuse(
                    path,
                    "used",
                    format!("this model has no limited ability {}", number.0),
                );
            }
            periods.into_iter().for_each(|period| state.used[period as usize] |= Slots::only(slot));
        }
        for (at, named) in figure.statuses.iter().enumerate() {
            self.read_statuses(state, model, named, &path.join("statuses").join(at))?;
        }
        Ok(())
    }

    /// What is left out is as if the status had just been given, by the model's own side.
    fn read_statuses(
        &self,
        state: &mut State,
        model: Model,
        named: &NamedStatus,
        path: &Path,
    ) -> Result<(), Faults> {
        let power = self.power_named(&named.from, &path.join("from"))?;
        let origins = (0..).zip(&self.status_origins).filter(|(_, origin)| origin.power == power);
        let wanted = origins
            .zip(1..)
            .filter(|&(_, number)| named.effect.is_none_or(|effect| effect.0 == number));
        let wanted: Vec<_> = wanted.map(|(origin, _)| origin).collect();
        if wanted.is_empty() {
            return refuse(path, "from", format!("`{}` gives no such status", named.from));
        }
        for (origin, source) in wanted {
            let mut status =
                Status { origin: origin as u8, stat: source.stat, ..Status::default() };
            let Op::Do(Effect::Status { amount, .. }, duration) = self.status_op(&status) else {
                continue;
            };
            let (look, frame) =
                (self.look(state), Frame::new(power, model, model.owner(), Target::Nothing));
            let value = match (status.stat, named.target, named.value) {
                (Stat::MustTarget, Some(target), _) => target as i32,
                (Stat::MustTarget, None, _) => {
                    return Err(Faults::one(path.clone(), "`target` is missing"));
                }
                (_, _, Some(value)) => value.0,
                (Stat::Lingering, ..) => amount.without_dice(&look.scope(&frame)).clamp(-99, 99),
                _ if amount.dice.is_empty() => amount.value(0, &look.scope(&frame)),
                _ => {
                    return Err(Faults::one(
                        path.clone(),
                        "this status is rolled for, so give its `value`",
                    ));
                }
            };
            let (turns, wait) =
                look.timing(duration.unwrap_or(Duration::Lasting), model.owner(), model);
            status.value = value as i8;
            status.turns = named.turns.map_or(turns, |turns| turns.0 as u8);
            let wait =
                if named.turns.is_some() { wait.min(status.turns.saturating_sub(1)) } else { wait };
            status.wait = named.wait.map_or(wait, |wait| wait.0 as u8);
            let held = &mut state.statuses[model as usize];
            if held.iter().any(|held| held.origin == status.origin)
                || held.try_push(status).is_some()
            {
                return Err(Faults::one(
                    path.clone(),
                    "a model has each status once, and 16 in all",
                ));
            }
        }
        Ok(())
    }

    /// Fills in a typed position, which starts at the beginning of a phase or in an activation.
    fn begin_phase(
        &self,
        state: &mut State,
        position: &Position,
        path: &Path,
    ) -> Result<(), Faults> {
        for side in Side::BOTH {
            if !state.in_play.contains(side.wizard()) {
                return refuse(
                    path,
                    side.id(),
                    "`wizard` is missing; say where it is, as in `wizard.at = \"d1\"`",
                );
            }
        }
        if let Some(model) = state.in_play.iter().find(|&model| state.health(model) == 0) {
            return refuse(
                &path.join(model.owner().id()).join(model.place()),
                "health",
                "a model in play has at least 1",
            );
        }
        let edges = Side::BOTH.map(|side| state[side].edge);
        let red = edges[0].or(edges[1].map(Direction::opposite)).unwrap_or(Direction::South);
        if edges[1].is_some_and(|blue| blue != red.opposite()) {
            return refuse(
                &path.join("blue"),
                "edge",
                "the two edges face each other (setup.opposite)",
            );
        }
        (state[Side::Red].edge, state[Side::Blue].edge) = (Some(red), Some(red.opposite()));
        if state.turn == 0 {
            return refuse(path, "turn", "the first turn is 1");
        }
        match state.phase {
            Phase::SetUp => return refuse(path, "phase", "a position starts after set-up"),
            Phase::Start | Phase::Selection
                if state.spell.is_some() || position.activating.is_some() =>
            {
                return refuse(
                    path,
                    "phase",
                    "`spell` and `activating` belong to the action phase",
                );
            }
            Phase::Start => state.steps.then([Step::StartPhase]),
            Phase::Selection => state.steps.then([Step::RollSpells]),
            Phase::Action => {
                state.spell.get_or_insert(self.fallback);
                state.steps.then([Step::Ask(Question::NextModel)]);
            }
        }
        let (moved, acted) = (position.moved, position.acted);
        match position.activating {
            Some(model) if state.team(state.active).contains(model) => {
                state.activated |= model;
                state.steps.then([Step::Ask(Question::Activation(Activation {
                    model,
                    moved,
                    acted,
                    granted: false,
                }))]);
                Ok(())
            }
            Some(_) => refuse(path, "activating", "that is not one of the active player's models"),
            None if moved || acted => {
                refuse(path, "activating", "say which model has moved or acted")
            }
            None => Ok(()),
        }
    }
}
