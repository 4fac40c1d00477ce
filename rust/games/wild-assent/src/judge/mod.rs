//! Rules of thumb for the greedy agent. They read what cards do, so they work on any content.
//!
//! Worth is counted in hundredths of one Health of a Creature's.

mod appraise;
mod building;
mod odds;
mod plan;
mod standing;

use lanista_core::{Judge, View};

pub use self::odds::Odds;
use self::plan::Plan;
use crate::ability::Frame;
use crate::action::Action;
use crate::content::Range;
use crate::pieces::{Face, Status};
use crate::state::State;
use crate::step::Question;
use crate::unit::{Side, Troupe, Unit, Units};
use crate::{Look, WildAssent};

impl Judge for WildAssent {
    fn rate(&self, view: &View<Self>, actions: &[Action], out: &mut Vec<i32>) {
        let look = self.look(&view.known);
        let Some(question) = look.question() else { return };
        match question {
            Question::Turn { unit, moved } => Plan::new(look, unit, true).rate(
                if moved { 0 } else { look.speed(unit) },
                actions,
                out,
            ),
            Question::Shift { unit, speed } => {
                Plan::new(look, unit, false).rate(speed.into(), actions, out)
            }
            Question::Face { unit, .. } => {
                let will_act =
                    look.state.frames.is_empty() && look.activating().next() == Some(unit);
                Plan::new(look, unit, will_act).rate(0, actions, out);
            }
            Question::Climb(unit) | Question::Place { unit, .. } => {
                Plan::new(look, unit, false).rate(0, actions, out)
            }
            _ => out.extend(actions.iter().map(|&action| look.rate(question, action))),
        }
    }

    fn turn(&self, state: &State) -> u64 {
        u64::from(state.round) << 8 | u64::from((state.activated & Units::FIELDED).len())
    }

    /// Weighing knows nothing of facing or Momentum, and a large budget that stopped as soon as a
    /// small one would only find its blind spots. So it looks further, up to a whole round.
    fn horizon(budget: u32) -> u32 {
        (budget.isqrt() / 8).clamp(3, 12)
    }

    fn weigh(&self, state: &State, team: u8, add: impl FnMut(&'static str, i32, i32)) {
        self.look(state).weigh(Side::BOTH[usize::from(team ^ u8::from(state.away_is_red))], add);
    }
}

impl Look<'_> {
    fn rate(self, question: Question, action: Action) -> i32 {
        let state = self.state;
        match (question, action) {
            (Question::Reroll(troupe), Action::Reroll(dice)) => self.reroll_worth(troupe, dice),
            (Question::Assign(_), Action::Choose(unit)) => self.die_worth(state.dice[0], unit),
            (Question::Confirm, Action::Accept) => {
                self.appraise(*state.frame()) - self.price(state.frame())
            }
            (Question::May { otherwise }, Action::Accept) => {
                self.appraise(*state.frame())
                    - self.appraise(Frame { next: otherwise, ..*state.frame() })
                    + 1
            }
            (Question::Choose, Action::Choose(unit)) => {
                let mut frame = *state.frame();
                frame.choose(Some(unit));
                self.appraise(frame)
            }
            (Question::Field { .. }, Action::Place(cell)) => {
                self.appraise(Frame { field: Some(cell), ..*state.frame() })
            }
            (Question::FreeAttack(unit), Action::Attack { target, .. }) => {
                self.default_attack_worth(unit, target)
            }
            // The Summon in front goes first, and so is not in the way of the others.
            (Question::NextSummon(_), Action::Choose(unit)) => {
                -self.gap(unit.side().other(), state[unit].at)
            }
            (Question::SummonField, Action::Place(cell)) => {
                -self.gap(state.frame().side.other(), cell)
                    - 9 * i32::from(state.obstacle_at(cell).is_some())
            }
            _ => self.rate_building(question, action),
        }
    }

    fn die_worth(self, face: Face, unit: Unit) -> i32 {
        let (body, card) = (&self.state[unit], self.card_of(unit));
        let range = card
            .weapon
            .map_or(0, |weapon| if let Range::Fields(range) = weapon.range { range } else { 12 });
        // How far it is from being able to attack in its next activation.
        let short = self.gap(unit.side().other(), body.at) - range - card.speed;
        match face {
            Face::Damage => 60 - 12 * short.clamp(-1, 4),
            Face::Defense => 45 - 8 * self.gap(unit.side().other(), body.at).min(5),
            Face::Speed => {
                if (0..=2).contains(&short) {
                    45
                } else {
                    12
                }
            }
            Face::Healing if body.statuses.contains(Status::Bleed) => self.health_worth(unit, 2),
            Face::Healing if self.wounds(unit) > 0 => self.health_rate(unit),
            _ => -1,
        }
    }

    /// A die is rerolled if its best use is worth less than the average face's.
    fn reroll_worth(self, troupe: Troupe, chosen: u16) -> i32 {
        let own = self.members(troupe);
        let best = |face: Face| {
            let takers =
                if face == Face::Healing { own } else { own & self.game.format.creatures() };
            takers.iter().map(|unit| self.die_worth(face, unit)).max().unwrap_or(0).max(0)
        };
        let faces = &self.game.format.momentum_die;
        let worths: [i32; 5] = std::array::from_fn(|at| best(Face::from_index(at)));
        let average =
            faces.iter().map(|face| worths[face.index()]).sum::<i32>() / faces.len() as i32;
        (0..)
            .zip(&self.state.dice)
            .filter(|(at, _)| chosen >> at & 1 == 1)
            .map(|(_, face)| average - worths[face.index()])
            .sum()
    }
}
