//! Making a troupe of its cards: the Assent, its Equipment and Skill cards, and the line of Creatures.

use crate::content::{Card, CardId, Kind, MAX_EXTRA_ABILITIES, MAX_OWN_ABILITIES};
use crate::event::Event;
use crate::state::{Body, Loadout, State};
use crate::step::{Question, Step};
use crate::unit::{MAX_FIELDED, Troupe, Unit, Units};
use crate::{Look, Play, WildAssent};

impl WildAssent {
    /// Gives a place its card. The Gladiator is not yet on the board.
    pub fn enlist(&self, state: &mut State, unit: Unit, card: CardId) {
        state[unit] = Body { card, health: self.card(card).health, ..Body::default() };
        state.carded |= unit;
        state.hooks.add(unit, self.card(card));
    }
}

impl<'a> Look<'a> {
    #[inline]
    pub fn troupe_of(self, unit: Unit) -> Troupe {
        let place = if unit.is_summon() { self.state[unit].summoner } else { unit }.place();
        let player = self.game.format.players == 2 && place >= MAX_FIELDED / 2;
        Troupe { side: unit.side(), player: player.into() }
    }

    /// Its Gladiators on the board, Summons included.
    #[inline]
    pub fn members(self, troupe: Troupe) -> Units {
        let team = self.state.team(troupe.side);
        if self.game.format.players == 1 {
            team
        } else {
            team.such_that(|unit| self.troupe_of(unit) == troupe)
        }
    }

    /// Only an Assent has one (`unit.creature-no-gear`).
    #[inline]
    pub fn loadout(self, unit: Unit) -> Option<&'a Loadout> {
        self.game.format.assents.contains(unit).then(|| &self.state[self.troupe_of(unit)])
    }

    #[inline]
    pub fn equipment(self, unit: Unit) -> &'a [CardId] {
        self.loadout(unit).map_or(&[], |loadout| &loadout.equipment)
    }

    /// Calls `visit` with a Gladiator's cards in card order, each with the slot of its first ability.
    #[inline]
    pub fn each_card(self, unit: Unit, mut visit: impl FnMut(u8, &'a Card)) {
        visit(0, self.card_of(unit));
        let Some(loadout) = self.loadout(unit) else { return };
        for (first, cards) in [(0, &loadout.skills), (2, &loadout.equipment)] {
            for (at, &card) in (first..).zip(cards) {
                visit((MAX_OWN_ABILITIES + at * MAX_EXTRA_ABILITIES) as u8, self.game.card(card));
            }
        }
    }

    /// The places, among the side's picks, of the troupe's Creatures that are not yet in line.
    pub fn unlined(self, troupe: Troupe) -> impl Iterator<Item = u8> {
        let picks = (0..).zip(&self.state[troupe.side].picks);
        picks.filter(move |(_, pick)| pick.player == Some(troupe.player)).map(|(at, _)| at)
    }
}

impl Play<'_> {
    fn take(&mut self, troupe: Troupe, card: CardId) {
        let (game, assent) = (self.game, troupe.assent());
        match game.card(card).kind {
            Kind::Assent => game.enlist(self.state, assent, card),
            Kind::Equipment => self.state[troupe].equipment.push(card),
            Kind::Skill => self.state[troupe].skills.push(card),
            _ => {
                let mut places = (assent.index() + 1..).map(Unit::from_index);
                let unit = places.find(|&unit| !self.state.carded.contains(unit)).unwrap_or(assent);
                game.enlist(self.state, unit, card);
            }
        }
        if matches!(game.card(card).kind, Kind::Equipment | Kind::Skill) {
            self.state.hooks.add(assent, game.card(card));
        }
        self.emit(Event::Takes(troupe, card));
    }

    /// A ready-made troupe takes all its cards. A drafted one leaves its Creatures to be lined up.
    pub fn equip(&mut self, troupe: Troupe) {
        let game = self.game;
        if let Some(cards) = game.format.troupes.get(usize::from(self.look().seat_of(troupe))) {
            cards.iter().for_each(|&card| self.take(troupe, card));
        }
        let is_due = |card| matches!(game.card(card).kind, Kind::Assent | Kind::Equipment);
        while let Some(at) = self.state[troupe.side]
            .picks
            .iter()
            .position(|pick| pick.player == Some(troupe.player) && is_due(pick.card))
        {
            let card = self.state[troupe.side].picks.remove(at).card;
            self.take(troupe, card);
        }
        if self.state[troupe].skills.is_empty() {
            self.ask(Question::Skills(troupe));
        }
    }

    pub fn take_skills(&mut self, troupe: Troupe, bits: u8) {
        let cards = &self.game.card(self.state[troupe.assent()].card).skill_cards;
        (0..)
            .zip(cards)
            .filter(|(at, _)| bits >> at & 1 == 1)
            .for_each(|(_, &card)| self.take(troupe, card));
    }

    pub fn line_up(&mut self, troupe: Troupe) {
        if self.look().unlined(troupe).next().is_some() {
            self.then([Step::Ask(Question::Next(troupe)), Step::LineUp(troupe)]);
        }
    }

    pub fn line_up_next(&mut self, troupe: Troupe, at: u8) {
        let card = self.state[troupe.side].picks.remove(at.into()).card;
        self.take(troupe, card);
    }
}
