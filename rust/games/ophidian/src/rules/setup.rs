//! From the decks to the first Action.

use lanista_core::{Seat, Seats, call};

use crate::Play;
use crate::event::Event;
use crate::piles::{Held, Pile};
use crate::state::Pool;
use crate::step::{Part, Step};
use crate::thing::{Thing, Things};

impl Play<'_> {
    /// `setup.level-one`, `setup.counters`
    pub fn begin_setup(&mut self) {
        self.state.wave = 1;
        for (seat, deck) in (0..).zip(&self.game.decks) {
            self.state.present |= Thing::player(seat);
            let player = &mut self.state[seat];
            deck.cards.iter().for_each(|&card| {
                player.piles.insert(Pile::Deck, player.piles.total(), Held::new(card, Seats::NONE))
            });
            player.stack.extend(deck.stack.iter().map(|&card| Held::new(card, Seats::only(seat))));
            (player.team, player.pools[Pool::Resources.index()]) = (deck.team.len() as u8, 11);
            for &(card, discount) in &deck.team {
                self.enter(card, seat, seat, None)
                    .into_iter()
                    .for_each(|piece| self.state[piece].discount = discount);
            }
        }
        self.state.raging = self.state.characters().such_that(|it| self.look().is_raging(it));
        self.state.take_census();
        self.then([
            Step::Everybody(Part::OpeningHand),
            Step::RollForMomentum,
            Step::Everybody(Part::Maneuver),
            Step::BeginWave,
        ]);
    }

    /// `setup.momentum-roll`
    pub fn roll_for_momentum(&mut self) {
        self.state.momentum = self.roll_off(self.state.survivors());
        self.state.opener = self.state.momentum;
        self.emit(|look| {
            Event::Did(look.player(look.state.momentum), "has Momentum", "setup.momentum-roll")
        });
    }

    /// `timing.dice`
    pub fn roll_off(&mut self, mut contenders: Things) -> Seat {
        while contenders.len() > 1 {
            let (mut best, mut leaders) = (0, Things::NONE);
            for player in contenders.iter() {
                call!(self.table, 1, "{} in a roll-off", self.look().called(player));
                let roll = self.table.die(6);
                self.emit(|look| {
                    Event::Count(look.name(player), "rolls", roll.into(), "", "timing.dice")
                });
                if roll > best {
                    (best, leaders) = (roll, Things::NONE);
                }
                leaders |= Things::of((roll == best).then_some(player));
            }
            contenders = leaders;
        }
        contenders.seats().next().unwrap_or(self.state.momentum)
    }
}
