//! Rules of thumb for the greedy agent. They read what cards do, so they work on any content.
//!
//! Worth is counted in hundredths of one Health of a Creature's.

mod appraise;
mod building;
mod odds;
mod plan;
mod pull;
mod standing;

use lanista_core::{Judge, View, bits};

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
            Question::Turn { unit, moved } => {
                Plan::new(look, unit, if moved { 0 } else { look.speed(unit) }, true)
                    .rate(actions, out)
            }
            Question::Shift { unit, speed } => {
                Plan::new(look, unit, speed.into(), false).rate(actions, out)
            }
            Question::Face { unit, .. } => {
                let will_act =
                    look.state.frames.is_empty() && look.activating().next() == Some(unit);
                Plan::new(look, unit, 0, will_act).rate(actions, out);
            }
            Question::Climb(unit) | Question::Place { unit, .. } => {
                Plan::new(look, unit, 0, false).rate(actions, out)
            }
            Question::Reroll(troupe) => look.rate_rerolls(troupe, actions, out),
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
            (Question::Assign(_), Action::Choose(unit)) => self.die_worths(unit)(state.dice[0]),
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

    /// What each face would be worth on this Gladiator.
    #[inline]
    fn die_worths(self, unit: Unit) -> impl Fn(Face) -> i32 {
        let (body, card) = (&self.state[unit], self.card_of(unit));
        let range = card
            .weapon
            .map_or(0, |weapon| if let Range::Fields(range) = weapon.range { range } else { 12 });
        let gap = self.gap(unit.side().other(), body.at);
        // How far it is from being able to attack in its next activation.
        let short = gap - range - card.speed;
        move |face| match face {
            Face::Damage => 60 - 12 * short.clamp(-1, 4),
            Face::Defense => 45 - 8 * gap.min(5),
            Face::Speed if (0..=2).contains(&short) => 45,
            Face::Speed => 12,
            Face::Healing if body.statuses.contains(Status::Bleed) => self.health_worth(unit, 2),
            Face::Healing if self.wounds(unit) > 0 => self.health_rate(unit),
            _ => -1,
        }
    }

    /// A die is rerolled if its best use is worth less than the average face's.
    fn rate_rerolls(self, troupe: Troupe, actions: &[Action], out: &mut Vec<i32>) {
        let (format, mut best) = (&self.game.format, [0; 5]);
        for unit in self.members(troupe).iter() {
            let (worth, is_creature) = (self.die_worths(unit), format.creatures().contains(unit));
            for &face in Face::ALL.iter().filter(|&&face| is_creature || face == Face::Healing) {
                best[face.index()] = worth(face).max(best[face.index()]);
            }
        }
        let faces = &format.momentum_die;
        let average = faces.iter().map(|face| best[face.index()]).sum::<i32>() / faces.len() as i32;
        let gain = |at: u8| average - best[self.state.dice[usize::from(at)].index()];
        out.extend(actions.iter().map(|action| match *action {
            Action::Reroll(chosen) => bits(chosen).map(gain).sum(),
            _ => 0,
        }));
    }
}
