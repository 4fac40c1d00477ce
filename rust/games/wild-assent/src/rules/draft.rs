//! The roll for P1, the draft, and sharing a team's picks.

use lanista_core::{Illegal, call, require};

use crate::content::{CardId, Kind};
use crate::event::Event;
use crate::pieces::Symbol;
use crate::state::Pick;
use crate::step::{Question, Step};
use crate::unit::{Side, Troupe};
use crate::{Look, Play, WildAssent};

/// What is drafted at each stage, and who picks first (`draft.stages`).
pub const STAGES: [(Kind, Side); 4] = [
    (Kind::Large, Side::Red),
    (Kind::Medium, Side::Red),
    (Kind::Assent, Side::Blue),
    (Kind::Equipment, Side::Blue),
];

/// Whether each item can have a slot of its own. A slot of `None` takes any type.
pub fn slots_hold<'a>(
    slots: impl Iterator<Item = Option<&'a str>> + Clone,
    items: impl Iterator<Item = &'a str> + Clone,
) -> bool {
    let earlier =
        |at: usize, kind: &str| items.clone().take(at).filter(|&other| other == kind).count();
    let own_slots = |kind: &str| slots.clone().filter(|&slot| slot == Some(kind)).count();
    let left_over =
        items.clone().enumerate().filter(|&(at, kind)| earlier(at, kind) >= own_slots(kind));
    left_over.count() <= slots.clone().filter(Option::is_none).count()
}

impl WildAssent {
    /// How many cards of a kind each player has.
    fn share_of(&self, kind: Kind) -> u8 {
        match kind {
            Kind::Large => self.format.large,
            Kind::Medium => self.format.medium,
            Kind::Equipment => 2,
            _ => 1,
        }
    }

    /// Whether the Equipment among `cards` fits the slots of the Assents among them.
    pub fn gear_fits(&self, cards: impl Iterator<Item = CardId> + Clone) -> bool {
        let of = |kind| cards.clone().map(|id| self.card(id)).filter(move |card| card.kind == kind);
        let slots = of(Kind::Assent).flat_map(|assent| assent.slots.iter().map(Option::as_deref));
        slots_hold(slots, of(Kind::Equipment).map(|item| item.sort.as_str()))
    }

    /// Whether the cards not yet given out can be, so that each player has a legal share.
    fn can_share(&self, picks: &mut [Pick]) -> bool {
        let legal = |player| {
            let cards =
                picks.iter().filter(move |pick| pick.player == Some(player)).map(|pick| pick.card);
            let count = |kind| cards.clone().filter(|&id| self.card(id).kind == kind).count();
            STAGES.iter().all(|&(kind, _)| count(kind) <= self.share_of(kind).into())
                && self.gear_fits(cards.clone())
        };
        if !(legal(0) && legal(1)) {
            return false;
        }
        // The Assents come before their Equipment among the picks, so a fault shows as it is made.
        let Some(at) = picks.iter().position(|pick| pick.player.is_none()) else { return true };
        let possible = (0..2).any(|player| {
            picks[at].player = Some(player);
            self.can_share(picks)
        });
        picks[at].player = None;
        possible
    }
}

impl Look<'_> {
    pub fn picks_on_offer(self, side: Side, stage: u8) -> impl Iterator<Item = u8> {
        let pool = &self.game.format.pools[usize::from(stage) % 4];
        (0..pool.len() as u8).filter(move |&at| self.check_pick(side, stage, at).is_ok())
    }

    pub fn check_pick(self, side: Side, stage: u8, at: u8) -> Result<(), Illegal> {
        let Some(&card) = self.game.format.pools[usize::from(stage) % 4].get(usize::from(at))
        else {
            return require(false, "draft.stages", "that card is not among those being drafted");
        };
        let taken =
            self.state.sides.iter().flat_map(|bench| &bench.picks).any(|pick| pick.card == card);
        require(!taken, "draft.unique", "that card has been picked")?;
        let with_it = self.state[side].picks.iter().map(|pick| pick.card).chain([card]);
        require(
            self.game.gear_fits(with_it),
            "draft.legal-gear",
            "the side has no slot left for that type",
        )
    }

    /// The place of the next pick to be given to a player.
    pub fn unshared(self, side: Side) -> Option<usize> {
        self.state[side].picks.iter().position(|pick| pick.player.is_none())
    }

    pub fn check_share(self, side: Side, player: u8) -> Result<(), Illegal> {
        let mut picks = self.state[side].picks;
        if let Some(at) = self.unshared(side) {
            picks[at].player = Some(player);
        }
        let fair = player < 2 && self.game.can_share(&mut picks);
        require(
            fair,
            "draft.team-split",
            "the players would not have equal troupes with Equipment that fits",
        )
    }
}

impl Play<'_> {
    pub fn begin_setup(&mut self) {
        self.roll_for_colours();
        self.then([Step::BeginMatch]);
        match self.game.format.layout {
            Some(_) => self.then([Step::UseLayout]),
            None => self.then([
                Step::Obstacles { side: Side::Red, left: [0b1111; 2] },
                Step::Deploy(Side::Blue),
            ]),
        }
        for side in [Side::Blue, Side::Red] {
            for troupe in self.game.format.troupes_of(side).rev() {
                self.then([Step::Equip(troupe), Step::LineUp(troupe)]);
            }
        }
        if self.game.format.troupes.is_empty() {
            self.then([
                Step::Draft { stage: 0, pick: 0 },
                Step::Share(Side::Red),
                Step::Share(Side::Blue),
            ]);
        }
    }

    /// The home team rolls first (`draft.roll`, `draft.roll-tie`).
    fn roll_for_colours(&mut self) {
        loop {
            let symbols = ["home", "away"].map(|team| {
                call!(self.table, 5, "the {team} team, to see who is Red");
                (0..5).filter(|_| self.attack_die() != Symbol::Blank).count() as u8
            });
            self.emit(Event::DraftRoll(symbols));
            if symbols[0] != symbols[1] {
                self.state.away_is_red = symbols[1] > symbols[0];
                return self.emit(Event::Colours);
            }
        }
    }

    /// Picks go 1, 2, 2, ... 2, 1.
    pub fn draft(&mut self, stage: u8, pick: u8) {
        let Some(&(kind, first)) = STAGES.get(usize::from(stage)) else { return };
        if pick >= 2 * self.game.format.players * self.game.share_of(kind) {
            return self.then([Step::Draft { stage: stage + 1, pick: 0 }]);
        }
        self.then([Step::Draft { stage, pick: pick + 1 }]);
        let side = if pick.div_ceil(2).is_multiple_of(2) { first } else { first.other() };
        if self.look().picks_on_offer(side, stage).next().is_some() {
            self.ask(Question::Pick { side, stage });
        }
    }

    pub fn pick(&mut self, side: Side, stage: u8, at: u8) {
        let card = self.game.format.pools[usize::from(stage)][usize::from(at)];
        let player = (self.game.format.players == 1).then_some(0);
        self.state[side].picks.push(Pick { card, player });
        self.emit(Event::Picked(side, card));
    }

    pub fn offer_share(&mut self, side: Side) {
        if self.look().unshared(side).is_some() {
            self.then([Step::Ask(Question::Share(side)), Step::Share(side)]);
        }
    }

    pub fn share(&mut self, side: Side, player: u8) {
        if let Some(at) = self.look().unshared(side) {
            self.state[side].picks[at].player = Some(player);
            self.emit(Event::Shared(Troupe { side, player }, self.state[side].picks[at].card));
        }
    }
}
