//! Rules of thumb for the greedy agent. They read what cards do, so they work on any content.
//!
//! Worth is counted in hundredths of one Health of a Wizard's.

mod appraise;
mod plan;
mod standing;

use lanista_core::grid::Cell;
use lanista_core::{Judge, View};

use self::plan::Plan;
use crate::ability::{Cost, Frame, Moment, RollKind, Slot, Stat};
use crate::action::Action;
use crate::model::{Model, Side, Target};
use crate::state::{Roll, State};
use crate::step::{Question, Step};
use crate::{Look, WizardDuel};

const HEALTH: i32 = 100;
const FAVOR: i32 = 55;

impl Judge for WizardDuel {
    fn rate(&self, view: &View<Self>, actions: &[Action], out: &mut Vec<i32>) {
        let (look, side) = (self.look(&view.known), Side::BOTH[usize::from(view.seat)]);
        match look.question() {
            Some(Question::Activation(now)) => Plan::new(look, now).rate(actions, out),
            question => out.extend(actions.iter().map(|&action| look.rate(side, question, action))),
        }
    }

    fn turn(&self, state: &State) -> u64 {
        u64::from(state.turn) << 1 | u64::from(state.turn > 0 && state.active != state.player_one)
    }

    fn horizon(_budget: u32) -> u32 {
        2
    }

    fn weigh(&self, state: &State, team: u8, add: impl FnMut(&'static str, i32, i32)) {
        self.look(state).weigh(Side::BOTH[usize::from(team)], add);
    }
}

impl Look<'_> {
    fn rate(self, side: Side, question: Option<Question>, action: Action) -> i32 {
        let state = self.state;
        match (question, action) {
            (Some(Question::Deploy(_)), Action::Place(cell)) => -self.off_centre(cell),
            (_, Action::Pay(favor)) => self.crowd_worth(favor) - FAVOR * i32::from(favor),
            (_, Action::Spell(row)) => {
                let mut state = *state;
                state.spell = Some(self.spell_in_row(row));
                Plan::fresh(self.game.look(&state), side.wizard()).best()
            }
            // The Wizard goes first, since its spell may bring a Minion or help one.
            (_, Action::Activate(model)) => 1 + i32::from(model.is_wizard()),
            (_, Action::Use(slot)) => self.ability_worth(slot),
            (Some(Question::May { otherwise }), Action::Accept) => {
                self.appraise(*state.frame())
                    - self.appraise(Frame { next: otherwise, ..*state.frame() })
                    + 1
            }
            (_, Action::Choose(model)) => {
                self.appraise(Frame { chosen: Some(model), ..*state.frame() })
            }
            (Some(Question::Shift { models, .. }), _) => models.first().map_or(0, |model| {
                let to = if let Action::Move(to) = action { to } else { state.at(model) };
                self.placing_worth(side, model, to)
            }),
            (Some(Question::Place { model, .. }), Action::Place(to)) => {
                self.placing_worth(side, model.unwrap_or(side.first_minion()), to)
            }
            (_, Action::Reroll(die)) => -i32::from(self.roll_in_question().dice[usize::from(die)]),
            _ => 0,
        }
    }

    fn off_centre(self, cell: Cell) -> i32 {
        let from_middle = |place: u8, size: u8| (2 * i32::from(place) + 1 - i32::from(size)).abs();
        from_middle(cell.column(), self.game.columns) + from_middle(cell.row(), self.game.rows)
    }

    fn placing_worth(self, side: Side, model: Model, to: Cell) -> i32 {
        self.footing(model, to) * if model.owner() == side { 1 } else { -1 }
    }

    /// The average crowd result for a payment.
    fn crowd_worth(self, favor: u8) -> i32 {
        let (rows, side) = (&self.game.crowd_rows, self.state.active);
        let result = |die: usize| rows[(die + usize::from(favor) - 1).min(rows.len() - 1)];
        let worth =
            |die| self.appraise(Frame::new(result(die), side.wizard(), side, Target::Nothing));
        if favor == 0 { 0 } else { (0..6).map(worth).sum::<i32>() / 6 }
    }

    fn price(self, frame: &Frame) -> i32 {
        let price = |cost: &Cost| match *cost {
            Cost::Favor(favor) => FAVOR * favor,
            Cost::Health(health) => self.health_worth(frame.this, health),
            Cost::Once(_) => 5,
        };
        self.game.power(frame.ability).ability.costs.iter().map(price).sum()
    }

    fn ability_worth(self, slot: Slot) -> i32 {
        let Some(cause) = self.cause_on_offer() else { return 0 };
        let Some(frame) = self.trigger_frame(cause, slot) else { return 0 };
        let dice = match cause.moment {
            Moment::Rolls(kind) => self.second_chance_worth(&frame, kind, cause.it),
            _ => 0,
        };
        self.appraise(frame) + dice - self.price(&frame)
    }

    /// What an ability that changes the roll on the table is worth to its side.
    fn second_chance_worth(self, frame: &Frame, kind: RollKind, roller: Model) -> i32 {
        let (rerolls, added) = self.roll_changes(frame);
        let index = frame.roll_index();
        let roll = self.state.rolls[index];
        let lowest = (0..roll.dice.len()).min_by_key(|&at| roll.dice[at]).unwrap_or(0);
        let changed = |face: u8| {
            let mut roll = roll;
            roll.bonus = roll.bonus.saturating_add(added as i8);
            if rerolls {
                roll.dice[lowest] = face;
            }
            self.roll_worth(kind, index, roll)
        };
        let gain = (1..=6).map(changed).sum::<i32>() / 6 - self.roll_worth(kind, index, roll);
        if self.state.side_of(roller) == frame.side { gain } else { -gain }
    }

    /// What `roll` would be worth to the side that makes it.
    fn roll_worth(self, kind: RollKind, index: usize, roll: Roll) -> i32 {
        let opposed = self
            .state
            .steps
            .iter()
            .any(|step| matches!(step, Step::Compare | Step::SettleExplosion));
        let stats = match kind {
            RollKind::Skill | RollKind::Defence if opposed => [Stat::Skill, Stat::Defence],
            RollKind::Explosion if opposed => [Stat::Explosion; 2],
            RollKind::Selection => return 0,
            _ => return (roll.sum(&[6; 6])) * HEALTH / 3,
        };
        let mut state = *self.state;
        state.rolls[index] = roll;
        let [one, other] =
            self.game.look(&state).scores(stats).map(|(die, added)| i16::from(die) + added);
        let [hit, doubled, reflected] = self.outcome_worths(*state.frame());
        let worth = match (kind, (one - other).signum()) {
            (_, 0) => (doubled + reflected) / 2,
            (RollKind::Explosion, 1) => doubled,
            (RollKind::Explosion, _) => reflected,
            (_, 1) => hit,
            _ => 0,
        };
        if index == 0 { worth } else { -worth }
    }
}
