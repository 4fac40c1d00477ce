//! Rules of thumb. Worth is counted in hundredths of a vitality box.

mod appraise;
mod blows;
mod ground;
mod standing;

use lanista_core::{Judge, View};

use crate::ability::Frame;
use crate::action::Action;
use crate::model::{Fatigue, Model, Side};
use crate::rules::{AttackKind, Errand, Reaction, Stake, Window};
use crate::state::State;
use crate::step::Question;
use crate::{ArenaRex, Look};

const BOX: i32 = 100;
const FAVOR: i32 = 70;
const FATIGUE: i32 = 110;

impl Judge for ArenaRex {
    fn rate(&self, view: &View<Self>, actions: &[Action], out: &mut Vec<i32>) {
        let look = self.look(&view.known);
        let Some(question) = look.state.question() else { return };
        let side = look.decider();
        match question {
            Question::Go { model, errand, .. } => {
                look.rate_points(model, side, Some(errand), actions, out)
            }
            Question::Place { model, .. } => look.rate_points(model, side, None, actions, out),
            _ => out.extend(actions.iter().map(|action| look.rate(question, side, action))),
        }
    }

    fn turn(&self, state: &State) -> u64 {
        state.turn.into()
    }

    fn horizon(_budget: u32) -> u32 {
        2
    }

    fn weigh(&self, state: &State, team: u8, add: impl FnMut(&'static str, i32, i32)) {
        self.look(state).weigh(Side::from_index(team.into()), add);
    }
}

impl Look<'_> {
    /// Passing, and whatever there is no opinion on, is rated 0.
    fn rate(self, question: Question, side: Side, action: &Action) -> i32 {
        let state = self.state;
        match (question, *action) {
            (Question::Duelist(_) | Question::ChainPartner(_), Action::Choose(model)) => {
                self.might(model)
            }
            (Question::Prey(beast), Action::Choose(prey)) => -self.gap(beast, prey),
            (Question::StartMounted(_), Action::Mount(_)) => 1,
            (Question::StepOne, Action::Ready(model)) => 1000 + self.prospect(model),
            (Question::Activate, Action::Activate(model)) => self.prospect(model),
            (Question::Act, Action::Move) => self.worth_of_moving(),
            (Question::Act, Action::Attack { target, by_rider }) => {
                let attacker = self.attacker(by_rider).unwrap_or_default();
                let worth = self.worth_of_attack(attacker, state[attacker].at, target);
                // A second attack leaves it Exhausted, and open to the same.
                if state[attacker].fatigue == Fatigue::Ready {
                    worth.max(1)
                } else {
                    worth - self.cost_of_exhaustion(attacker)
                }
            }
            (
                Question::Incited(attacker) | Question::Target { attacker, .. },
                Action::Attack { target, .. },
            ) => self.worth_of_attack(attacker, state[attacker].at, target),
            (Question::ClearItem, Action::Activate(_)) => 10_000,
            (Question::ClearItem, Action::Wild(_)) => 1,
            (Question::ClearItem, Action::Mount(_)) => BOX,
            (Question::ClearItem, Action::Dismount(_)) => -BOX,
            (Question::ClearItem, Action::Tactic(number)) => {
                let subjects =
                    self.subjects(number).map(|model| self.worth_of_tactic(number, Some(model)));
                subjects.max().unwrap_or_else(|| self.worth_of_tactic(number, None))
            }
            (Question::Subject(number), Action::Choose(model)) => {
                self.worth_of_tactic(number, Some(model))
            }
            (Question::React(window), Action::React { model, reaction, swapped }) => {
                let price = self
                    .price_of(model, reaction, swapped)
                    .map_or(0, |price| self.cost_of(model, price));
                self.worth_of_reaction(model, reaction, window) - price
            }
            (Question::React(window), Action::Use { model, slot }) => {
                self.worth_of_ability(model, slot, window.moment().and_then(|it| it.1))
            }
            (Question::Trigger { first, .. }, Action::Use { model, slot }) => {
                let it = self
                    .waiting(first, side)
                    .find(|(_, it)| (it.model, it.slot) == (model, slot))
                    .map(|it| it.1.it);
                self.worth_of_ability(model, slot, it)
            }
            (_, Action::Use { model, slot }) => self.worth_of_ability(model, slot, None),
            (_, Action::TakeFavor) => FAVOR,
            (_, Action::Suffer(hazard)) => -(self.hazard_of(hazard) as i32),
            (_, Action::Power) => {
                self.gain_from(|odds| odds.rerolls = true)
                    - self.cost_of_exhaustion(state.attack().attacker)
            }
            (Question::Favor(stake), Action::Favor(dice)) => {
                let gain = self.gain_from(|odds| {
                    odds.favor[usize::from(stake == Stake::Defense)] += i32::from(dice)
                });
                (if side == state.attack().roller { gain } else { -gain })
                    - i32::from(dice) * self.price_of_favor(side)
            }
            (_, Action::RerollAll) => 1,
            // It goes last, where it cannot break the attack off.
            (_, Action::FreePush) => -1,
            (_, Action::Box(number)) => self.worth_of_box(number),
            (_, Action::Rest) => FATIGUE - BOX * state.attack().net,
            (Question::May { otherwise }, Action::Accept) => {
                self.worth_of_rest(state.frame(), otherwise)
            }
            (Question::Choose, Action::Choose(model)) => {
                self.worth_of_rest(&Frame { chosen: Some(model), ..*state.frame() }, u8::MAX)
            }
            _ => 0,
        }
    }

    /// A full pool is cheap to spend from.
    fn price_of_favor(self, side: Side) -> i32 {
        FAVOR * 6 / (3 + i32::from(self.state[side].favor).min(9))
    }

    fn cost_of_exhaustion(self, model: Model) -> i32 {
        let is_last_ready = self
            .state
            .cohort(self.state.active)
            .iter()
            .all(|other| self.state[other].fatigue != Fatigue::Ready);
        let peril = self.peril(model, self.state[model].at);
        FATIGUE + peril / 2 + if is_last_ready { 0 } else { FATIGUE / 2 }
    }

    /// Against the best attack from where it stands.
    fn worth_of_moving(self) -> i32 {
        let (model, turn) = (self.actor(), &self.state.work.turn);
        let at = self.state[model].at;
        let here = self
            .state
            .pair(model)
            .iter()
            .flat_map(|it| {
                self.targets(it).iter().map(move |target| self.worth_of_attack(it, at, target))
            })
            .max();
        let can_be_struck = turn.reactions == 0
            && self.enemies(model).iter().any(|enemy| {
                self.state[enemy].fatigue == Fatigue::Ready && self.has_in_range(enemy, model)
            });
        let best = || self.best_stand(model, Errand::Activation { owes: false });
        match (turn.has_moved, here) {
            (false, None) => 2,
            (false, Some(_)) if turn.has_attacked => {
                (self.peril(model, at) - BOX * 3) * i32::from(!can_be_struck)
            }
            (false, Some(_)) => best() - BOX / 2 - 3 * BOX * i32::from(can_be_struck),
            // A paid Move is for reaching an attack that is worth being Exhausted for, or for crossing the arena.
            (true, None) if self.state[model].fatigue == Fatigue::Ready => {
                let is_far = self.enemies(model).iter().all(|enemy| {
                    !self.is_within(model, enemy, 2 * self.mov(model) + self.mov(enemy))
                });
                if is_far {
                    1
                } else {
                    best() - 2 * FATIGUE - self.cost_of_exhaustion(model)
                        + 4 * i32::from(self.state.quiet_turns)
                }
            }
            (true, _) => -1,
        }
    }

    fn worth_of_reaction(self, model: Model, reaction: Reaction, window: Window) -> i32 {
        let at = self.state[model].at;
        match (reaction, window) {
            (Reaction::Opportunity, Window::Declared(mover)) => self.worth_of_blow(
                &self.odds(model, mover, AttackKind::Opportunity),
                model,
                at,
                mover,
            ),
            (Reaction::Counter, Window::Attacked) => {
                let attacker = self.state.attack().attacker;
                let edge = (self.atk(model) - self.atk(attacker) + 3).max(0) * BOX / 3;
                edge - self.gain_from(|odds| odds.defense = self.atk(model))
            }
            (Reaction::Assist, Window::Attacked) => {
                -self.gain_from(|odds| odds.defense += self.def(model))
            }
            // It steps out of the way of a push that would kill it.
            _ => self.peril(model, at) - BOX * 2,
        }
    }
}
