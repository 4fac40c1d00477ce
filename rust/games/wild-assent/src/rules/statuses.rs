//! The five statuses. What each does is with the rule that it changes.

use crate::ability::Stat;
use crate::content::StunnedBleed;
use crate::event::Event;
use crate::pieces::{Status, Statuses};
use crate::unit::Unit;
use crate::{Look, Play};

impl Look<'_> {
    /// Whether a status is at work in the Gladiator's activation.
    #[inline]
    pub fn bites(self, unit: Unit, status: Status) -> bool {
        self.state[unit].biting.contains(status) && !self.has(unit, Stat::ignoring(status))
    }
}

impl Play<'_> {
    /// There is one token of a kind, and a repeat renews it (`status.no-stacking`).
    pub fn inflict(&mut self, unit: Unit, status: Status) {
        if self.look().has(unit, Stat::ignoring(status)) {
            return self.emit(Event::Ignored(unit, Status::NAMES[status.index()]));
        }
        let repeated = self.state[unit].statuses.contains(status);
        self.state[unit].statuses |= status;
        self.state[unit].fresh |= status;
        self.emit(Event::Gained(unit, status));
        if repeated && status == Status::Immobilize {
            self.inflict(unit, Status::Stun);
        }
    }

    pub fn lift(&mut self, unit: Unit, status: Status, rule: &'static str) {
        let body = &mut self.state[unit];
        if body.statuses.contains(status) {
            body.statuses -= status;
            body.biting -= status;
            self.emit(Event::Lost(unit, status, rule));
        }
    }

    pub fn bleed(&mut self, unit: Unit) {
        let look = self.look();
        let pauses = look.bites(unit, Status::Stun)
            && self.game.options.stunned_bleed == StunnedBleed::Pauses;
        if look.bites(unit, Status::Bleed) && !pauses {
            self.damage(unit, 1, "status.bleed");
            self.remove_the_dead();
        }
    }

    /// A token that came or was renewed during the activation stays for the next.
    #[inline]
    pub fn expire_statuses(&mut self, unit: Unit) {
        let spent = self.state[unit].biting - self.state[unit].fresh - Status::Bleed.into();
        spent.iter().for_each(|status| self.lift(unit, status, "status.expiry"));
        self.state[unit].biting = Statuses::NONE;
    }
}
