//! Statuses: gaining them, how long they last, and those that hurt in the Start Phase.

use lanista_core::ability::Op;

use crate::ability::{Duration, Effect, Stat, Words};
use crate::event::Event;
use crate::model::{Model, Side};
use crate::state::Status;
use crate::step::Activation;
use crate::{Look, Play, WizardDuel};

impl WizardDuel {
    /// The clause that gives a status.
    pub fn status_op(&self, status: &Status) -> &Op<Words> {
        let origin = self.status_origins[usize::from(status.origin)];
        &self.power(origin.power).ability.clauses[origin.clause].op
    }

    fn ends_with_an_action(&self, status: &Status) -> bool {
        matches!(self.status_op(status), Op::Do(_, Some(Duration::UntilAction)))
    }
}

impl Look<'_> {
    #[inline]
    pub fn can_recover(self, model: Model) -> bool {
        self.state.statuses(model).iter().any(|status| self.game.ends_with_an_action(status))
    }

    /// A duration from now as the `turns` and `wait` of a status on `bearer` (`resolve.durations`).
    pub fn timing(self, duration: Duration, giver: Side, bearer: Model) -> (u8, u8) {
        let until_turn_of = |side| if side == self.state.active { 2 } else { 1 };
        let until_its_turn = until_turn_of(bearer.owner());
        match duration {
            Duration::ThisTurn => (1, 0),
            Duration::UntilYourTurn => (until_turn_of(giver), 0),
            Duration::OnItsNextTurn => (until_its_turn + 1, until_its_turn),
            Duration::ThroughItsTurns(turns) => (until_its_turn + 2 * turns.max(1) - 1, 0),
            Duration::UntilAction | Duration::Lasting => (0, 0),
        }
    }
}

impl Play<'_> {
    /// The same effect again only renews its duration (`resolve.limits`).
    pub fn give_status(&mut self, model: Model, mut status: Status) {
        let statuses = &mut self.state.statuses[model as usize];
        match statuses.iter_mut().find(|held| held.origin == status.origin) {
            Some(held) => {
                status.wait = status.wait.min(held.wait);
                if status.stat != Stat::MustTarget {
                    status.value = held.value;
                }
                *held = status;
            }
            None => statuses.push(status),
        }
        self.emit(Event::Gained(model, status));
    }

    /// What was given to a whole side holds for a Minion that joins it later.
    pub fn inherit_side_statuses(&mut self, minion: Model) {
        for status in self.state.statuses[minion.owner().wizard() as usize] {
            if let Op::Do(Effect::Status { whole_side: true, .. }, _) = self.game.status_op(&status)
            {
                self.give_status(minion, status);
            }
        }
    }

    /// Ends the statuses of `model` that `ends` picks, after it has had a chance to change them.
    #[inline]
    pub fn end_statuses(&mut self, model: Model, mut ends: impl FnMut(&mut Status) -> bool) {
        let statuses = &mut self.state.statuses[model as usize];
        let mut at = 0;
        while let Some(status) = statuses.get_mut(at) {
            if ends(status) {
                self.table.emit(Event::Lapsed(model, statuses.remove(at)));
            } else {
                at += 1;
            }
        }
    }

    pub fn age_statuses(&mut self) {
        for model in self.state.in_play.iter() {
            self.end_statuses(model, |status| {
                let ends = status.turns == 1;
                (status.turns, status.wait) =
                    (status.turns.saturating_sub(1), status.wait.saturating_sub(1));
                ends
            });
        }
    }

    pub fn recover(&mut self, now: Activation) {
        self.carry_on(Activation { acted: true, ..now });
        self.emit(Event::Recovered(now.model));
        let game = self.game;
        self.end_statuses(now.model, |status| game.ends_with_an_action(status));
    }

    /// Comes before the Start Phase abilities. Each status is a Damage of its own.
    pub fn suffer_lingering_damage(&mut self) {
        let mut suffered = false;
        for model in self.state.team(self.state.active).iter() {
            for at in 0..self.state.statuses(model).len() {
                let status = self.state.statuses(model)[at];
                if let (Stat::Lingering, 0) = (status.stat, status.wait)
                    && let Op::Do(Effect::Status { amount, .. }, _) = self.game.status_op(&status)
                {
                    self.emit(Event::Suffers(model, status));
                    let rolled = self.roll_at_once(model, &amount.dice);
                    self.take_damage(
                        model,
                        (rolled + i32::from(status.value)).clamp(0, amount.most),
                    );
                    suffered = true;
                }
            }
        }
        if suffered {
            self.count_the_fallen(false);
        }
    }
}
