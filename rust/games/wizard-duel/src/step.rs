//! The steps of a match, and the dispatch from each to its rule.

use lanista_core::grid::{Cell, Direction};
use lanista_core::{Illegal, Next, Stepwise, Table, require};
use serde::{Deserialize, Serialize};

use crate::ability::{Cause, Slots};
use crate::action::Action;
use crate::event::Event;
use crate::model::{Model, Models, Side};
use crate::state::{End, State};
use crate::{Look, Play, WizardDuel};

/// Saves hold these by name, so a change here is a change of format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    Ask(Question),
    FindPlayerOne,
    Fans,
    #[default]
    StartPhase,
    StartAbilities,
    OfferCrowd,
    CrowdResult {
        bonus: u8,
    },
    RollSpells,
    ReadSpells,
    Compare,
    Explode,
    SettleExplosion,
    /// Carries on with the innermost ability.
    Resolve,
    /// These abilities may yet answer the cause.
    Triggers {
        cause: Cause,
        waiting: Slots,
    },
    Release(Model),
    RemoveDoomed,
    NextTurn,
}

impl Step {
    /// Whether an ability's frame is open for as long as this step is pending.
    pub fn holds_frame(self) -> bool {
        matches!(self, Self::Compare | Self::Explode | Self::SettleExplosion | Self::Resolve)
    }
}

/// A step that waits for a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Question {
    Discipline(Side),
    Terrain {
        left: u8,
    },
    Edge,
    Deploy(Model),
    Crowd,
    /// A bit for each row on offer.
    Spell {
        rows: u8,
    },
    NextModel,
    Activation(Activation),
    /// Which of these abilities goes next. The step beneath is their `Triggers`.
    Trigger(Slots),
    /// Whether to carry out an optional clause, or go on from the one at `otherwise`.
    May {
        otherwise: u8,
    },
    Choose(Models),
    /// Where each of these models goes, in turn.
    Shift {
        models: Models,
        distance: u8,
        over: bool,
    },
    Push(Push),
    /// Where a model is placed; with none, a new Minion.
    Place {
        model: Option<Model>,
        around: Cell,
        within: u8,
    },
    Reroll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Activation {
    pub model: Model,
    pub moved: bool,
    pub acted: bool,
    /// Given by an ability, on top of the model's own.
    pub granted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Push {
    pub models: Models,
    pub distance: u8,
    /// With none, away from the pusher.
    pub toward: Option<Direction>,
    /// The Damage to a model that is stopped short.
    pub if_blocked: u8,
}

impl Look<'_> {
    /// `None` once the match is over.
    #[inline]
    pub fn question(self) -> Option<Question> {
        match self.state.steps.top() {
            Some(&Step::Ask(question)) => Some(question),
            _ => None,
        }
    }

    /// Who answers the question (`info.open`).
    #[inline]
    pub fn decider(self) -> Side {
        let state = self.state;
        match self.question() {
            Some(Question::Discipline(side)) => side,
            Some(Question::Terrain { .. }) => state.player_one,
            Some(Question::Edge) => state.player_one.other(),
            Some(Question::Deploy(model)) => model.owner(),
            Some(Question::Crowd | Question::Spell { .. } | Question::NextModel) | None => {
                state.active
            }
            Some(Question::Activation(activation)) => state.side_of(activation.model),
            Some(Question::Trigger(slots)) => slots.side(),
            Some(Question::May { .. } | Question::Choose(_) | Question::Reroll) => {
                state.frame().side
            }
            Some(Question::Shift { models, .. }) => state.frame().mover_of(models.first()),
            Some(Question::Push(push)) => state.frame().mover_of(self.next_pushed(push)),
            Some(Question::Place { model, .. }) => state.frame().mover_of(model),
        }
    }

    #[inline]
    pub fn legal(self, out: &mut Vec<Action>) {
        let Some(question) = self.question() else { return };
        match question {
            Question::Discipline(_) => {
                out.extend((0..self.game.disciplines.len() as u8).map(Action::Discipline));
            }
            Question::Terrain { .. } => {
                out.extend(self.terrain_spaces().map(Action::Terrain));
                out.push(Action::Finish);
            }
            Question::Edge => out.extend(Direction::ALL.map(Action::Edge)),
            Question::Deploy(model) => self.deploy_spaces(model).list(out, Action::Place),
            Question::Crowd => out.extend((0..=self.most_favor_to_pay()).map(Action::Pay)),
            Question::Spell { rows } => {
                out.extend((0..8).filter(|row| rows >> row & 1 == 1).map(Action::Spell));
            }
            Question::NextModel => {
                out.extend(self.ready_models().iter().map(Action::Activate));
                out.push(Action::EndTurn);
            }
            Question::Activation(activation) => self.activation_options(activation, out),
            Question::Trigger(slots) => {
                out.extend(slots.iter().map(Action::Use));
                out.extend(self.all_optional(slots).then_some(Action::Skip));
            }
            Question::May { .. } => out.extend([Action::Accept, Action::Skip]),
            Question::Choose(models) => out.extend(models.iter().map(Action::Choose)),
            Question::Shift { models, distance, over } => {
                self.shift_spaces(models, distance, over).list(out, Action::Move);
                out.push(Action::Skip);
            }
            Question::Push(push) => out.extend(self.push_directions(push).map(Action::Push)),
            Question::Place { around, within, .. } => {
                self.empty_within(around, within.into()).list(out, Action::Place);
            }
            Question::Reroll => {
                out.extend((0..self.roll_in_question().dice.len() as u8).map(Action::Reroll));
            }
        }
    }

    pub fn check(self, action: Action) -> Result<(), Illegal> {
        let Some(question) = self.question() else {
            let capped =
                self.state.end.filter(|end| matches!(end, End::TurnCap | End::Loop { .. }));
            return require(false, capped.map_or("end.at-once", End::rule), "the match is over");
        };
        match (question, action) {
            (Question::Discipline(_), Action::Discipline(index)) => require(
                usize::from(index) < self.game.disciplines.len(),
                "setup.discipline",
                "that Discipline is not on offer",
            ),
            (Question::Terrain { .. }, Action::Terrain(cell)) => self.check_terrain(cell),
            (Question::Deploy(model), Action::Place(cell)) => self.check_deploy(model, cell),
            (Question::Crowd, Action::Pay(favor)) => self.check_payment(favor),
            (Question::Spell { rows }, Action::Spell(row)) => self.check_spell(rows, row),
            (Question::NextModel, Action::Activate(model)) => self.check_activate(model),
            (Question::Activation(now), Action::Move(to)) => self.check_move(now, to),
            (Question::Activation(now), Action::Act(target)) => self.check_act(now, target),
            (Question::Activation(now), Action::Recover) => self.check_recover(now),
            (Question::Trigger(slots), Action::Use(slot)) => self.check_use(slots, slot),
            (Question::Trigger(slots), Action::Skip) => require(
                self.all_optional(slots),
                "ability.trigger",
                "a compulsory ability is waiting",
            ),
            (Question::Choose(models), Action::Choose(model)) => require(
                models.contains(model),
                "ability.choice",
                "the ability cannot choose that model",
            ),
            (Question::Shift { models, distance, over }, Action::Move(to)) => require(
                self.shift_spaces(models, distance, over).contains(to),
                "step.forced",
                "the ability cannot move the model to that space",
            ),
            (Question::Push(push), Action::Push(way)) => require(
                self.push_directions(push).any(|allowed| allowed == way),
                "step.forced",
                "a push goes as straight away from the pusher as it can",
            ),
            (Question::Place { around, within, .. }, Action::Place(cell)) => {
                self.check_empty(cell)?;
                require(
                    around.steps_to(cell) <= within.into(),
                    "range.count",
                    "that space is too far",
                )
            }
            (Question::Reroll, Action::Reroll(die)) => require(
                usize::from(die) < self.roll_in_question().dice.len(),
                "ability.choice",
                "the roll has no such die",
            ),
            (Question::Edge, Action::Edge(_))
            | (Question::NextModel, Action::EndTurn)
            | (Question::Terrain { .. } | Question::Activation(_), Action::Finish)
            | (Question::May { .. }, Action::Accept)
            | (Question::May { .. } | Question::Shift { .. }, Action::Skip) => Ok(()),
            _ => Err(self.out_of_turn(question, action)),
        }
    }
}

impl Play<'_> {
    /// Carries out a legal answer to the question on top.
    #[inline]
    pub fn answer(&mut self, action: Action) {
        let Some(Step::Ask(question)) = self.state.steps.pop() else {
            unreachable!("an action answers a question");
        };
        match (question, action) {
            (Question::Discipline(side), Action::Discipline(index)) => {
                self.pick_discipline(side, index)
            }
            (Question::Terrain { left }, Action::Terrain(cell)) => self.place_terrain(cell, left),
            (Question::Edge, Action::Edge(edge)) => self.pick_edge(edge),
            (Question::Deploy(model), Action::Place(cell)) => self.deploy(model, cell),
            (Question::Crowd, Action::Pay(favor)) => self.pay_crowd(favor),
            (Question::Spell { .. }, Action::Spell(row)) => self.pick_spell(row),
            (Question::NextModel, Action::Activate(model)) => self.activate(model),
            (Question::NextModel, Action::EndTurn) => self.end_turn(),
            (Question::Activation(now), Action::Move(to)) => self.take_move(now, to),
            (Question::Activation(now), Action::Act(target)) => self.take_action(now, target),
            (Question::Activation(now), Action::Recover) => self.recover(now),
            (Question::Trigger(_), Action::Use(slot)) => self.use_ability(slot),
            (Question::Trigger(slots), Action::Skip) => self.decline_abilities(slots),
            (Question::May { otherwise }, Action::Skip) => self.state.frame_mut().next = otherwise,
            (Question::Choose(_), Action::Choose(model)) => {
                self.state.frame_mut().chosen = Some(model)
            }
            (Question::Shift { models, distance, over }, _) => {
                let to = if let Action::Move(to) = action { Some(to) } else { None };
                self.shift(models, distance, over, to);
            }
            (Question::Push(push), Action::Push(way)) => self.push(push, way),
            (Question::Place { model: Some(model), .. }, Action::Place(cell)) => {
                self.displace(model, cell)
            }
            (Question::Place { model: None, .. }, Action::Place(cell)) => self.summon(cell),
            (Question::Reroll, Action::Reroll(die)) => self.reroll(die),
            (_, Action::Finish | Action::Accept) => {}
            _ => unreachable!("{action:?} does not answer {question:?}"),
        }
    }

    /// Carries out steps until one asks a question or the match ends.
    #[inline]
    pub fn run(&mut self) {
        while let Some(&step) = self.state.steps.top() {
            if let Step::Ask(_) = step {
                return;
            }
            self.state.steps.pop();
            self.perform(step);
        }
    }

    fn perform(&mut self, step: Step) {
        match step {
            Step::Ask(_) => unreachable!("a question waits for its answer"),
            Step::FindPlayerOne => self.find_player_one(),
            Step::Fans => self.count_fans(),
            Step::StartPhase => self.start_phase(),
            Step::StartAbilities => self.start_abilities(),
            Step::OfferCrowd => self.offer_crowd(),
            Step::CrowdResult { bonus } => self.crowd_result(bonus),
            Step::RollSpells => self.roll_spells(),
            Step::ReadSpells => self.read_spells(),
            Step::Compare => self.compare(),
            Step::Explode => self.explode(),
            Step::SettleExplosion => self.settle_explosion(),
            Step::Resolve => self.resolve(),
            Step::Triggers { cause, waiting } => self.offer_abilities(cause, waiting),
            Step::Release(model) => self.state.controlled -= model,
            Step::RemoveDoomed => self.remove_doomed(),
            Step::NextTurn => self.next_turn(),
        }
    }
}

impl Stepwise for WizardDuel {
    fn next(&self, state: &State) -> Next {
        match state.steps.top() {
            _ if state.end.is_some() => Next::Over,
            Some(Step::Ask(Question::Activation(_) | Question::NextModel)) => Next::Rest,
            Some(Step::Ask(_)) => Next::Question,
            Some(
                Step::Compare
                | Step::Explode
                | Step::SettleExplosion
                | Step::Resolve
                | Step::Triggers { .. }
                | Step::Release(_)
                | Step::RemoveDoomed,
            ) => Next::Step,
            _ => Next::Rest,
        }
    }

    fn answer(&self, state: &mut State, action: Action, table: &mut Table<Event>) {
        Play { game: self, state, table }.answer(action);
    }

    fn step(&self, state: &mut State, table: &mut Table<Event>) {
        if let Some(step) = state.steps.pop() {
            Play { game: self, state, table }.perform(step);
        }
    }
}
