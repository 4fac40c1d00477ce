//! The Silvestrem deck: Whims, Edicts and Demands.

use crate::ability::{Frame, Moment, PowerId, Reading};
use crate::content::{Card, Kind};
use crate::event::Event;
use crate::state::State;
use crate::step::Step;
use crate::unit::Side;
use crate::{Look, Play, WildAssent};

impl WildAssent {
    #[inline]
    pub fn deck_card(&self, place: u8) -> &Card {
        self.card(self.format.deck[usize::from(place)])
    }

    /// The places in the deck of the cards that can still be drawn.
    pub fn draw_pile(&self, state: &State) -> impl Iterator<Item = u8> + Clone + use<> {
        let drawn = state.drawn;
        (0..self.format.deck.len() as u8).filter(move |place| drawn >> place & 1 == 0)
    }

    pub fn decree(&self, state: &mut State, place: u8) {
        state.edicts.push(place);
        state.hooks.edicts |= self.deck_card(place).hooks;
    }
}

impl Look<'_> {
    /// Whether a Silvestrem card is still hitting the two sides. Victory and free activations wait
    /// until it has (`deck.end-order`).
    pub fn is_card_open(self) -> bool {
        self.state.steps.iter().any(|step| matches!(step, Step::CloseCard))
    }

    /// What the clause that a Silvestrem card has just reached found when the card came up.
    pub fn early_reading(self, frame: &Frame) -> Option<Reading> {
        let readings = &self.state.readings[frame.side as usize];
        let reading = readings.get(usize::from(frame.next) - 1).filter(|_| frame.this.is_none())?;
        let units =
            (reading.units & self.state.in_play).such_that(|unit| self.state[unit].health > 0);
        Some(Reading { units, ..*reading })
    }
}

impl Play<'_> {
    pub fn draw_card(&mut self) {
        let game = self.game;
        if game.draw_pile(self.state).next().is_none()
            && self.state.edicts.len() < game.format.deck.len()
        {
            self.state.drawn = self.state.edicts.iter().fold(0, |drawn, place| drawn | 1 << place);
            self.emit(Event::Reshuffled);
        }
        let mut pile = game.draw_pile(self.state);
        let count = pile.clone().count() as u8;
        let Some(place) = (count > 0).then(|| pile.nth(self.table.pick(count))).flatten() else {
            return;
        };
        self.state.drawn |= 1 << place;
        self.emit(Event::Drew(game.format.deck[usize::from(place)]));
        let card = game.deck_card(place);
        match card.kind {
            Kind::Edict => game.decree(self.state, place),
            Kind::Demand => self.state.demand = Some(place),
            _ => self.for_both_sides([card.powers[0]; 2]),
        }
    }

    /// Red's and Blue's parts of a card. So that it hits both at once, both parts are read before
    /// either happens, and nobody is removed until both have (`deck.end-order`).
    fn for_both_sides(&mut self, abilities: [PowerId; 2]) {
        self.then([Step::CloseCard]);
        for side in [self.state.lead.other(), self.state.lead] {
            let (look, ability) = (self.look(), abilities[side as usize]);
            let (frame, power) = (Frame::of_card(ability, side), self.game.power(ability));
            if power.ability.condition.as_ref().is_none_or(|it| it.holds(&look.scope(&frame))) {
                self.state.readings[side as usize] =
                    power.foreseeable().map(|op| look.read(&frame, op)).collect();
                self.then([Step::CardPart { ability, side }]);
            }
        }
    }

    pub fn resolve_card(&mut self, ability: PowerId, side: Side) {
        if self.begin(Frame::of_card(ability, side)) {
            self.emit(Event::Resolves(side, ability));
            self.resolve();
        }
    }

    pub fn close_card(&mut self) {
        self.state.readings = Default::default();
        self.queue_free_activation();
        self.remove_the_dead();
        self.check_victory();
    }

    pub fn next_edict(&mut self, first: u8) {
        let is_due = |&(_, &place): &(u8, &u8)| {
            self.game.deck_card(place).hooks & Moment::RoundEnd.bit() != 0
        };
        if let Some((at, &place)) = (0..).zip(&self.state.edicts).skip(first.into()).find(is_due) {
            self.then([Step::Edicts(at + 1)]);
            self.for_both_sides([self.game.deck_card(place).powers[0]; 2]);
        }
    }

    /// Both sides are judged before either has its Success or Failure.
    pub fn judge_demand(&mut self) {
        let Some(place) = self.state.demand else { return };
        let card = self.game.deck_card(place);
        let outcomes = Side::BOTH.map(|side| {
            let frame = Frame::of_card(card.powers[0], side);
            let met =
                card.condition.as_ref().is_some_and(|it| it.holds(&self.look().scope(&frame)));
            self.emit(Event::Judged(side, self.game.format.deck[usize::from(place)], met));
            card.powers[usize::from(!met)]
        });
        self.for_both_sides(outcomes);
    }
}
