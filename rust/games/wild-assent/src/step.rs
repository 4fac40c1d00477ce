//! The steps of a match, and the dispatch from each to its rule.

use lanista_core::grid::Cell;
use lanista_core::{Next, Stepwise, Table};
use serde::{Deserialize, Serialize};

use crate::ability::{Moment, PowerId};
use crate::action::Action;
use crate::event::Event;
use crate::pieces::Obstacle;
use crate::rules::Reach;
use crate::state::State;
use crate::unit::{Side, Troupe, Unit, Units};
use crate::{Play, WildAssent};

/// Saves hold these by name, so a change here is a change of format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    /// Is put on top only when it has an answer, so nothing can come between.
    Ask(Question),
    Draft {
        stage: u8,
        pick: u8,
    },
    Share(Side),
    Equip(Troupe),
    LineUp(Troupe),
    /// `left` has a bit for each kind that Red, then Blue, has still to place.
    Obstacles {
        side: Side,
        left: [u8; 2],
    },
    Deploy(Side),
    UseLayout,
    BeginMatch,
    StartRound,
    /// The steps of a round after its start.
    OpenRound {
        with_card: bool,
    },
    DrawCard,
    RollMomentum(Troupe),
    AssignMomentum(Troupe),
    OrderTeams,
    /// Counts the Assents' turns from 0, and then goes round the troupes.
    NextTurn(u8),
    /// Every activation that is due to this Gladiator, from number `done` on.
    Activations {
        unit: Unit,
        done: u8,
    },
    /// What follows Bleed.
    Wake(Unit),
    OfferSummons(Unit),
    Summons {
        summoner: Unit,
        waiting: Units,
    },
    Turn {
        unit: Unit,
        moved: bool,
    },
    WindDown(Unit),
    /// Is pending for just as long as the Gladiator's activation lasts.
    Expire(Unit),
    /// Carries on with the innermost attack.
    Attack,
    /// Carries on with the innermost ability.
    Resolve,
    /// The first of `holders` may yet answer from `slot` on, and the others from their first.
    Triggers {
        moment: Moment,
        it: Unit,
        holders: Units,
        slot: u8,
        fired: u8,
    },
    Each {
        units: Units,
        errand: Errand,
    },
    Resolution,
    /// The Edicts from this one on.
    Edicts(u8),
    JudgeDemand,
    CardPart {
        ability: PowerId,
        side: Side,
    },
    CloseCard,
    /// Skills may yet answer the fall of these, or else their healing.
    Announce {
        units: Units,
        fallen: bool,
    },
    EndRound,
    NextRound,
    /// The next free activation that is owed, if it need wait no longer.
    FreeActivation,
    /// What is left of a step whose Summon is gone.
    #[default]
    Idle,
}

/// What an effect has each of several Gladiators do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Errand {
    Move(u8),
    FreeAttack,
}

/// A step that waits for a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Question {
    Pick {
        side: Side,
        stage: u8,
    },
    Share(Side),
    Skills(Troupe),
    Next(Troupe),
    /// A bit for each kind on offer. The step beneath is `Obstacles`.
    Obstacle {
        side: Side,
        kinds: u8,
    },
    ObstacleField(Side, Obstacle),
    Deploy(Side),
    DeployField(Unit),
    /// A bit for each way that it can face.
    Face {
        unit: Unit,
        ways: u8,
        by: Troupe,
    },
    Reroll(Troupe),
    Assign(Troupe),
    First(Side),
    /// The step beneath is `Summons`.
    NextSummon(Unit),
    Climb(Unit),
    Turn {
        unit: Unit,
        moved: bool,
    },
    /// Whether to use the innermost ability, which is not yet paid for.
    Confirm,
    /// Whether to carry out an optional clause, or go on from the one at `otherwise`.
    May {
        otherwise: u8,
    },
    /// For the `choose` that the innermost ability has just passed.
    Choose,
    Shift {
        unit: Unit,
        speed: u8,
    },
    Place {
        unit: Unit,
        around: Cell,
        within: u8,
    },
    Field {
        within: u8,
        sighted: bool,
    },
    SummonField,
    FreeAttack(Unit),
}

impl Play<'_> {
    #[inline]
    pub fn ask(&mut self, question: Question) {
        self.then([Step::Ask(question)]);
    }

    /// Carries out a legal answer to the question on top.
    #[inline]
    pub fn answer(&mut self, action: Action) {
        let Some(Step::Ask(question)) = self.state.steps.pop() else {
            unreachable!("an action answers a question");
        };
        let reach = std::mem::take(&mut self.state.reach);
        match (question, action) {
            (Question::Pick { side, stage }, Action::Pick(at)) => self.pick(side, stage, at),
            (Question::Share(side), Action::Player(player)) => self.share(side, player),
            (Question::Skills(troupe), Action::Skills(bits)) => self.take_skills(troupe, bits),
            (Question::Next(troupe), Action::Next(at)) => self.line_up_next(troupe, at),
            (Question::Obstacle { side, .. }, Action::Obstacle(kind)) => {
                self.take_obstacle(side, kind)
            }
            (Question::ObstacleField(side, kind), Action::Place(cell)) => {
                self.place_obstacle(side, kind, cell)
            }
            (Question::Deploy(_), Action::Choose(unit)) => self.ask(Question::DeployField(unit)),
            (Question::DeployField(unit), Action::Place(cell)) => {
                self.deploy(unit, cell);
                self.offer_any_facing(unit);
            }
            (Question::Face { unit, .. }, Action::Face(way)) => self.face(unit, way),
            (Question::Reroll(troupe), Action::Reroll(dice)) => self.reroll(troupe, dice),
            (Question::Assign(_), Action::Choose(unit)) => self.assign_die(Some(unit)),
            (Question::Assign(_), Action::Skip) => self.assign_die(None),
            (Question::First(side), Action::Player(player)) => {
                self.go_first(Troupe { side, player })
            }
            (Question::NextSummon(_), Action::Choose(summon)) => self.activate_summon(summon),
            (Question::Climb(unit), Action::Move(to)) => self.climb(unit, to),
            (Question::Turn { unit, .. }, Action::Move(to)) => self.take_move(unit, to, reach),
            (Question::Turn { unit, .. }, Action::Face(way)) => {
                self.take_turn_on_the_spot(unit, way)
            }
            (Question::Turn { unit, .. }, Action::Attack { target, weapon }) => {
                self.attack_with(unit, weapon, target)
            }
            (Question::Turn { unit, .. }, Action::Use(slot)) => self.use_skill(unit, slot),
            (Question::Confirm, Action::Accept) => self.carry_out(),
            (Question::Confirm, Action::Skip) => drop(self.state.frames.pop()),
            (Question::May { otherwise }, Action::Skip) => self.state.frame_mut().next = otherwise,
            (Question::Choose, Action::Choose(unit)) => self.state.frame_mut().choose(Some(unit)),
            (Question::Shift { unit, .. }, Action::Move(to)) => {
                self.walk(unit, to, reach, self.look().mover_of(unit))
            }
            (Question::Shift { unit, .. }, Action::Face(way)) => self.face(unit, way),
            (Question::Place { unit, .. }, Action::Place(cell)) => {
                self.relocate(unit, cell, "keyword.place")
            }
            (Question::Field { .. }, Action::Place(cell)) => {
                self.state.frame_mut().field = Some(cell)
            }
            (Question::SummonField, Action::Place(cell)) => self.summon(cell),
            (Question::FreeAttack(unit), Action::Attack { target, .. }) => {
                self.free_attack(unit, target, false)
            }
            (_, Action::Finish | Action::Accept | Action::Skip) => {}
            _ => unreachable!("{action:?} does not answer {question:?}"),
        }
    }

    /// Carries out steps until one asks a question or the match ends.
    #[inline(never)]
    pub fn run(&mut self) {
        while self.state.end.is_none() {
            match self.state.steps.top() {
                Some(Step::Ask(_)) | None => return,
                Some(&step) => {
                    self.state.steps.pop();
                    self.perform(step);
                }
            }
        }
        // A decided match drops all that was pending (`match.check-timing`).
        self.state.steps.clear();
        self.state.frames.clear();
        self.state.attacks.clear();
        self.state.reach = Reach::default();
    }

    #[inline(always)]
    fn perform(&mut self, step: Step) {
        match step {
            Step::Ask(_) | Step::Idle => {}
            Step::Draft { stage, pick } => self.draft(stage, pick),
            Step::Share(side) => self.offer_share(side),
            Step::Equip(troupe) => self.equip(troupe),
            Step::LineUp(troupe) => self.line_up(troupe),
            Step::Obstacles { side, left } => self.offer_obstacle(side, left),
            Step::Deploy(side) => self.offer_deployment(side),
            Step::UseLayout => self.use_layout(),
            Step::BeginMatch => self.begin_match(),
            Step::StartRound => self.start_round(),
            Step::OpenRound { with_card } => self.open_round(with_card),
            Step::DrawCard => self.draw_card(),
            Step::RollMomentum(troupe) => self.roll_momentum(troupe),
            Step::AssignMomentum(troupe) => self.assign_momentum(troupe),
            Step::OrderTeams => self.order_teams(),
            Step::NextTurn(count) => self.next_turn(count),
            Step::Activations { unit, done } => self.activations(unit, done),
            Step::Wake(unit) => self.wake(unit),
            Step::OfferSummons(unit) => self.gather_summons(unit),
            Step::Summons { summoner, waiting } => self.offer_summons(summoner, waiting),
            Step::Turn { unit, moved } => self.offer_turn(unit, moved),
            Step::WindDown(unit) => self.raise(Moment::ActivationEnd, unit, unit.into()),
            Step::Expire(unit) => self.end_activation(unit),
            Step::Attack => self.carry_on_attack(),
            Step::Resolve => self.resolve(),
            Step::Triggers { moment, it, holders, slot, fired } => {
                self.next_trigger(moment, it, holders, slot, fired)
            }
            Step::Each { units, errand } => self.next_errand(units, errand),
            Step::Resolution => self.resolution(),
            Step::Edicts(first) => self.next_edict(first),
            Step::JudgeDemand => self.judge_demand(),
            Step::CardPart { ability, side } => self.resolve_card(ability, side),
            Step::CloseCard => self.close_card(),
            Step::Announce { units, fallen } => self.announce_first(units, fallen),
            Step::FreeActivation => self.take_free_activation(),
            Step::NextRound => self.next_round(),
            Step::EndRound => self.end_round(),
        }
    }
}

impl Stepwise for WildAssent {
    fn next(&self, state: &State) -> Next {
        match state.steps.top() {
            _ if state.end.is_some() => Next::Over,
            Some(Step::Ask(Question::Turn { .. })) => Next::Rest,
            Some(Step::Ask(_)) => Next::Question,
            Some(
                Step::Attack
                | Step::Resolve
                | Step::Triggers { .. }
                | Step::Each { .. }
                | Step::Announce { .. }
                | Step::Idle,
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
