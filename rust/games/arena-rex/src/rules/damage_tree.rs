//! Spending net successes on the attacker's tree.

use super::{Attack, Errand};
use crate::ability::{Moment, Stat};
use crate::content::{FreePush, TreeBox};
use crate::event::Event;
use crate::model::Fatigue;
use crate::step::{Question, Step};
use crate::{Look, Play};

impl Look<'_> {
    /// The set of boxes that an unused success could take (`hit.all-successes`).
    #[inline]
    fn boxes_to_pick(self) -> u32 {
        let attack = self.state.attack();
        if attack.net > 0 { self.stage(attack.attacker).tree.after(attack.last) } else { 0 }
    }

    /// The set of boxes on offer. In a reversed tree those picked come up again, to be resolved.
    pub fn boxes_on_offer(self) -> u32 {
        let attack = self.state.attack();
        match self.boxes_to_pick() {
            0 => {
                self.stage(attack.attacker).tree.lowest(attack.owed).map_or(0, |number| 1 << number)
            }
            boxes => boxes,
        }
    }

    /// Whether the next box is only to be picked, and resolved later.
    fn defers_box(self) -> bool {
        self.boxes_to_pick() != 0 && self.has(self.state.attack().attacker, Stat::Reversed)
    }

    pub fn may_take_free_push(self) -> bool {
        self.state.attack().free_push && !self.defers_box()
    }
}

impl Play<'_> {
    pub fn walk_tree(&mut self) {
        let (look, attack) = (self.look(), *self.state.attack());
        let Attack { attacker, defender, .. } = attack;
        let both_stand =
            self.state.in_play.contains(attacker) && self.state.in_play.contains(defender);
        if !attack.is_won || attack.is_stopped || look.boxes_on_offer() == 0 && !attack.free_push {
            return;
        }
        // `hit.break-timing`
        if both_stand
            && (look.has_in_range(attacker, defender) || look.has(attacker, Stat::Relentless))
        {
            self.then([Step::Ask(Question::Box), Step::WalkTree]);
        } else {
            self.emit(Event::Models(
                attacker,
                "loses the rest of its attack, no longer engaging",
                defender,
                "tree.break",
            ));
            self.leave_tree();
        }
    }

    /// Successes are still to spare if there was no box left for them (`school.flourish`).
    fn leave_tree(&mut self) {
        let is_at_the_bottom = self.look().boxes_to_pick() == 0;
        let attack = self.state.attack_mut();
        if is_at_the_bottom {
            (attack.owed, attack.free_push) = (0, false)
        } else {
            attack.abandon_tree()
        }
    }

    pub fn take_box(&mut self, number: u8) {
        let (look, attack) = (self.look(), *self.state.attack());
        let (Attack { attacker, defender, roller, .. }, is_deferred) = (attack, look.defers_box());
        let Some(kind) = look.stage(attacker).tree.get(number) else { return };
        *self.state.attack_mut() = match look.boxes_to_pick() {
            0 => Attack { owed: attack.owed & !(1 << number), ..attack },
            _ => Attack {
                net: attack.net - 1,
                last: Some(number),
                owed: attack.owed | u32::from(is_deferred) << number,
                ..attack
            },
        };
        if is_deferred {
            return;
        }
        self.emit(Event::Box(attacker, kind));
        self.state.attack_mut().damage += i32::from(kind.damage());
        match kind {
            TreeBox::Damage(_) => {}
            TreeBox::Push => self.owe_push(),
            TreeBox::Fatigue => self.tire(defender, 1, "box.fatigue"),
            TreeBox::Favor if attacker.is_living_hazard() => {
                self.earn(roller, 1, None, "living.tree-favor")
            }
            TreeBox::Favor => self.earn(roller, 1, Some(attacker), "box.favor"),
            TreeBox::Reposition => self.then([
                Step::Walk { model: attacker, chooser: roller, errand: Errand::Reposition },
                Step::OfferRest,
            ]),
            TreeBox::Star => self.fire(Moment::TreeStar, attacker),
        }
    }

    fn owe_push(&mut self) {
        self.state.attack_mut().pushes = 1;
        self.then([Step::Push]);
    }

    /// `hit.free-push`
    pub fn take_free_push(&mut self) {
        let (damage, attack) =
            (self.game.options.free_push == FreePush::Damage, self.state.attack_mut());
        (attack.free_push, attack.damage) = (false, attack.damage + i32::from(damage));
        self.emit(Event::Model(
            self.state.attack().attacker,
            "takes its free push",
            "fatigue.exhausted-push",
        ));
        self.owe_push();
    }

    /// `box.reposition-rest`, `box.reposition-reacting`
    pub fn offer_rest(&mut self) {
        let Attack { attacker, roller, .. } = *self.state.attack();
        let turn = &self.state.work.turn;
        let is_activating = turn.activating == Some(self.state.body(attacker))
            && !turn.has_rested
            && roller == self.state.active;
        let is_tired =
            self.state.in_play.contains(attacker) && self.state[attacker].fatigue != Fatigue::Ready;
        if is_activating && is_tired && !self.look().is_engaged(attacker) {
            self.ask(Question::Rest);
        }
    }

    pub fn rest(&mut self) {
        let attacker = self.state.attack().attacker;
        self.emit(Event::Model(attacker, "ends its activation to rest", "box.reposition-rest"));
        self.tire(attacker, -1, "box.reposition-rest");
        self.state.work.turn.has_rested = true;
        self.leave_tree();
    }

    /// `magnus.flourish`
    pub fn flourish(&mut self) {
        let attack = *self.state.attack();
        if attack.net > 0
            && attack.last.is_some()
            && !attack.is_stopped
            && self.look().boxes_to_pick() == 0
        {
            self.fire(Moment::Spare, attack.attacker);
        }
    }
}
