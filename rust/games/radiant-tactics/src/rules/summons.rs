//! Units that join a battle: summoned, raised, or from the reserve.

use lanista_core::grid::Cell;

use crate::event::Event;
use crate::figure::Presence;
use crate::step::Question;
use crate::terms::Condition;
use crate::unit::{Side, Unit, Units};
use crate::work::{Aim, Casting, Form, Task};
use crate::{Look, Play};

impl Look<'_> {
    /// A place on the side for a summon: a new one, or else that of one that is gone.
    pub fn free_place(self, side: Side) -> Option<Unit> {
        let those = |status| self.state.units_that_are(status) & side.units();
        let vacated = || those(Presence::Gone).iter().find(|&unit| self.kit(unit).is_conjured);
        those(Presence::Absent).first().or_else(vacated)
    }

    pub fn next_reserve(self, side: Side) -> Option<Unit> {
        let reserves = self.game.terms.reserves & side.units();
        reserves.iter().find(|&unit| self.state[unit].status == Presence::Reserve)
    }

    pub fn fallen_allies(self, unit: Unit) -> Units {
        self.state.units_that_are(Presence::Fallen) & unit.side().units()
    }
}

impl Play<'_> {
    /// Puts a unit on its tile or the nearest free one, and says whether there was room.
    fn bring_on(&mut self, unit: Unit, how: &'static str, rule: &'static str) -> bool {
        let Some(to) = self.look().nearest_free(self.state.at(unit)) else { return false };
        self.state[unit].at = to;
        self.state.set_status(unit, Presence::Standing);
        self.emit(Event::Moved { unit, to, how, rule });
        self.lapse_conditions(unit);
        true
    }

    /// `spelltype.summon`
    pub fn summon(&mut self, casting: Casting, tile: Cell) {
        let (caster, card) = (casting.caster, &self.library()[casting.spell].summons);
        let is_it = |kit: &crate::content::Kit| {
            kit.is_conjured
                && Some(&self.library().cards[usize::from(kit.card)].id) == card.as_ref()
        };
        let (Some(unit), Some(kit)) =
            (self.look().free_place(caster.side()), self.game.kits.iter().position(is_it))
        else {
            return;
        };
        self.end_statuses(|status| status.unit == unit);
        self.game.muster(self.state, unit, kit as u8, tile);
        let is_kept = casting.potency.form == Form::Channelled;
        (self.state[unit].summoner, self.state[unit].fleeting) = (Some(caster), !is_kept);
        self.bring_on(unit, "is summoned", "spelltype.summon");
        if is_kept {
            self.begin_work(caster, Task::Channel(Casting { aim: Aim::Unit(unit), ..casting }));
        }
    }

    /// `spell.raise-dead`
    pub fn offer_to_raise(&mut self, unit: Unit, mut among: Units, mut left: u8) {
        if among.len() > left && left > 0 {
            return self.ask(Question::Raise { unit, among, left });
        }
        while let Some(fallen) = self.state.bookwise(among).filter(|_| left > 0) {
            self.raise_one(fallen);
            (among, left) = (among - fallen.into(), left - 1);
        }
    }

    pub fn try_to_raise(&mut self, unit: Unit, fallen: Unit, among: Units, left: u8) {
        self.raise_one(fallen);
        self.offer_to_raise(unit, among - fallen.into(), left - 1);
    }

    /// `magic.card-wins`
    fn raise_one(&mut self, unit: Unit) {
        if self.will_save(unit, false, false)
            && self.bring_on(unit, "is raised", "spell.raise-dead")
        {
            (self.state[unit].fleeting, self.state[unit].activated) = (true, false);
        }
    }

    pub fn revive(&mut self, unit: Unit) {
        if self.state[unit].status == Presence::Fallen
            && self.bring_on(unit, "is brought back", "magic.details")
        {
            self.shed(unit, Condition::Bleed, u8::MAX, "magic.details");
        }
    }

    /// `guard.rally-banner`
    pub fn reinforce(&mut self, side: Side) {
        if let Some(unit) = self.look().next_reserve(side) {
            self.bring_on(unit, "comes", "guard.rally-banner");
        }
    }
}
