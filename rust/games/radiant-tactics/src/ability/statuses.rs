//! What abilities leave on units: a change to one stat, or a card's boon.

use serde::{Deserialize, Serialize};

use super::meaning::Duration;
use super::{Frame, Moments, PowerId, Source};
use crate::content::Card;
use crate::figure::Slot;
use crate::stat::{Stat, Stats};
use crate::terms::GearKind;
use crate::unit::{Unit, Units};
use crate::work::{Form, Potency};
use crate::{Look, Play};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Status {
    pub unit: Unit,
    /// The ability that gave it.
    pub ability: PowerId,
    pub giver: Unit,
    pub gift: Gift,
    pub value: i32,
    pub chosen: Option<Unit>,
    pub potency: Potency,
    pub until: Until,
    /// Whether its ability that works once a phase has worked.
    pub spent: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Gift {
    Stat(Stat),
    #[default]
    Boon,
    /// A boon that goes on when the unit that has it falls.
    Field,
}

/// When a status ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Until {
    /// With the attack or the sequence at this depth.
    Attack(u8),
    Sequence(u8),
    /// As the present activation ends.
    Activation,
    Phase,
    Turn(u8),
    /// As this unit's next activation starts, or ends.
    Activates(Unit),
    HasActivated(Unit),
    Channel(Unit, Slot),
    #[default]
    Battle,
}

impl Status {
    /// For one of the abilities that it grants.
    pub fn frame(&self, ability: PowerId) -> Frame {
        let &Self { giver, chosen, potency, .. } = self;
        let boon = self.value.clamp(0, u8::MAX.into()) as u8;
        Frame {
            ability,
            source: Source::Boon,
            giver,
            chosen,
            potency,
            boon,
            ..Frame::bare(self.unit)
        }
    }

    pub fn is_boon(&self) -> bool {
        !matches!(self.gift, Gift::Stat(_))
    }
}

impl<'a> Look<'a> {
    /// The boons of these units and of the field, from cards that pass `test`. A unit has a card's
    /// boon once, however many of one side gave it.
    pub fn boons(
        self,
        units: Units,
        test: impl Fn(&Card) -> bool + 'a,
    ) -> impl DoubleEndedIterator<Item = &'a Status> {
        let (statuses, library) = (&self.state.statuses, self.library());
        let key =
            move |it: &Status| (it.unit, it.giver.side(), it.is_boon(), library[it.ability].card);
        let counts = move |&(at, status): &(usize, &Status)| {
            (status.gift == Gift::Field || status.gift == Gift::Boon && units.contains(status.unit))
                && test(library.card_of(status.ability))
                && !statuses[..at].iter().any(|earlier| key(earlier) == key(status))
        };
        statuses.iter().enumerate().filter(counts).map(|(_, status)| status)
    }

    /// Whether it is the boon of the frame's card on `unit`, and the holder's gift if that is another.
    fn is_boon_of(self, status: &Status, unit: Unit, frame: &Frame) -> bool {
        let library = self.library();
        status.is_boon()
            && status.unit == unit
            && library[status.ability].card == library[frame.ability].card
            && (unit == frame.holder || status.giver == frame.holder)
    }

    pub fn boon_on(self, unit: Unit, frame: &Frame) -> Option<&'a Status> {
        self.state.statuses.iter().find(|status| self.is_boon_of(status, unit, frame))
    }

    /// What [`crate::state::State`] keeps as `touched` and `heard`.
    pub fn reach_of_statuses(self) -> (Stats, Moments) {
        self.state.statuses.iter().fold((Stats::NONE, Moments::NONE), |(stats, moments), status| {
            let card = self.library().card_of(status.ability);
            match status.gift {
                Gift::Stat(stat) => (stats | stat.into(), moments),
                _ => (stats | card.granted_stats, moments | card.granted_moments),
            }
        })
    }
}

impl Play<'_> {
    pub(super) fn give(
        &mut self,
        frame: &Frame,
        unit: Unit,
        gift: Gift,
        value: i32,
        duration: Option<&Duration>,
    ) {
        let (until, library) = (self.until(frame, unit, duration), self.library());
        let &Frame { ability, holder: giver, chosen, potency, .. } = frame;
        let status =
            Status { unit, ability, giver, gift, value, chosen, potency, until, spent: false };
        let card = library.card_of(ability);
        let active = self.state.activation.map(|now| (now.unit, self.look().stride(now.unit)));
        let is_poison = |card: &Card| card.gear == Some(GearKind::Poison);
        self.end_statuses(|old| {
            let is_same_card = library[old.ability].card == library[ability].card;
            let is_renewed =
                is_same_card && old.giver == giver && (old.is_boon() || old.ability == ability);
            // item.one-poison
            let is_replaced =
                old.is_boon() && is_poison(card) && is_poison(library.card_of(old.ability));
            old.unit == unit && old.gift == gift && (is_renewed || is_replaced)
        });
        if self.state.statuses.try_push(status).is_some() {
            return self.overflow();
        }
        self.index_statuses();
        // What slows the active unit comes off the movement that it has left.
        if let Some((unit, stride)) = active {
            let slowed = stride.saturating_sub(self.look().stride(unit));
            self.state[unit].movement = self.state[unit].movement.saturating_sub(slowed);
        }
    }

    fn until(&mut self, frame: &Frame, unit: Unit, duration: Option<&Duration>) -> Until {
        let (depth, turn) = (self.state.sequences.len() as u8, self.state.turn.max(1));
        match (duration, frame.source) {
            (Some(Duration::Attack), _) if depth > 0 => Until::Attack(depth),
            (Some(Duration::Sequence), _) if depth > 0 => Until::Sequence(depth),
            (Some(Duration::Attack | Duration::Sequence | Duration::Activation), _) => {
                if self.state.activation.is_some() { Until::Activation } else { Until::Phase }
            }
            (Some(Duration::Phase), _) => Until::Phase,
            (Some(Duration::Turns(turns)), _) => {
                Until::Turn(turn + (self.amount(turns, frame).max(1) - 1) as u8)
            }
            (Some(Duration::ItsActivation), _) => Until::Activates(unit),
            (Some(Duration::MyActivation), _) => Until::Activates(frame.holder),
            (Some(Duration::ThroughActivation), _) => Until::HasActivated(unit),
            (Some(Duration::Spell), Source::Spell(slot))
                if frame.potency.form == Form::Channelled
                    && self.look().is_channelling(frame.holder, slot) =>
            {
                Until::Channel(frame.holder, slot)
            }
            (Some(Duration::Spell), _) => Until::Turn(turn),
            (Some(Duration::Battle) | None, _) => Until::Battle,
        }
    }

    #[inline]
    pub fn end_statuses(&mut self, ends: impl Fn(&Status) -> bool) {
        if self.state.statuses.iter().any(&ends) {
            self.state.statuses.retain(|status| !ends(status));
            self.index_statuses();
        }
    }

    #[inline]
    pub fn expire(&mut self, until: Until) {
        self.end_statuses(|status| status.until == until);
    }

    fn index_statuses(&mut self) {
        (self.state.touched, self.state.heard) = self.look().reach_of_statuses();
    }

    /// Changes the frame's card's boon on `unit`, and ends it unless `change` answers true.
    pub(super) fn change_boon(
        &mut self,
        unit: Unit,
        frame: &Frame,
        change: impl Fn(&mut Status) -> bool,
    ) {
        let look = self.look();
        let Some(at) = look.state.statuses.iter().position(|it| look.is_boon_of(it, unit, frame))
        else {
            return;
        };
        if !change(&mut self.state.statuses[at]) {
            self.state.statuses.remove(at);
            self.index_statuses();
        }
    }
}
