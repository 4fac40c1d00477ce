//! Crowd Favor and the crowd reaction card.

use lanista_core::{Illegal, require};

use crate::ability::{Frame, RollKind, Stat};
use crate::event::Event;
use crate::model::{Side, Target};
use crate::step::{Question, Step};
use crate::{Look, Play};

impl Look<'_> {
    /// As much Favor as the card has rows is sure of the last row (`favor.overflow`).
    pub fn most_favor_to_pay(self) -> u8 {
        self.state[self.state.active].favor.min(self.game.crowd_rows.len() as u16) as u8
    }

    pub fn check_payment(self, favor: u8) -> Result<(), Illegal> {
        let held = self.state[self.state.active].favor;
        require(u16::from(favor) <= held, "crowd.roll", "that is more Favor than the player has")?;
        let useful = usize::from(favor) <= self.game.crowd_rows.len();
        require(useful, "favor.overflow", "less Favor is already sure of the last row")
    }
}

impl Play<'_> {
    pub fn gain_favor(&mut self, side: Side, amount: i32, rule: &'static str) {
        if self.look().has(side.wizard(), Stat::NoFavor) {
            self.emit(Event::FavorBlocked(side));
        } else {
            self.change_favor(side, amount, rule);
        }
    }

    pub fn change_favor(&mut self, side: Side, change: i32, rule: &'static str) {
        let before = i32::from(self.state[side].favor);
        let total = (before + change).clamp(0, u16::MAX.into()) as u16;
        self.state[side].favor = total;
        self.emit(Event::Favor { side, change: i32::from(total) - before, total, rule });
    }

    pub fn offer_crowd(&mut self) {
        if self.state[self.state.active].favor > 0 {
            self.then([Step::Ask(Question::Crowd)]);
        }
    }

    pub fn pay_crowd(&mut self, favor: u8) {
        let Some(bonus) = favor.checked_sub(1) else { return };
        self.change_favor(self.state.active, -i32::from(favor), "crowd.pay-first");
        self.then([Step::CrowdResult { bonus }]);
        self.roll_alone(self.state.active.wizard(), RollKind::Crowd, 1);
    }

    pub fn crowd_result(&mut self, bonus: u8) {
        let score = self.state.rolls[0].score(bonus.into());
        let row = (i16::from(score.0) + score.1).clamp(1, self.game.crowd_rows.len() as i16) as u8;
        let result = self.game.crowd_rows[usize::from(row) - 1];
        self.emit(Event::Crowd { score, row, result });
        let side = self.state.active;
        if self.begin(Frame::new(result, side.wizard(), side, Target::Nothing)) {
            self.resolve();
        }
    }
}
