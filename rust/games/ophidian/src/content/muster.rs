//! Random teams, each with a Deck of whole sets of the cards that it could come to play.

use lanista_core::muster::{Recruit, Roster, list_id};
use lanista_core::{Muster, Rng};
use serde_json::{Value, json};

use super::decks::{MIN_DECK, take_discount};
use super::{CardId, Deck, Kind, MAX_TEAM};
use crate::Ophidian;

/// `deck.three-copies`
const SET: usize = 3;

impl Ophidian {
    /// A card that allows more has more only in a pool too small to do without.
    fn copies_of(&self, id: CardId, strategies: usize) -> usize {
        usize::from(self.card(id).most_copies).min(SET.max(MIN_DECK.div_ceil(strategies.max(1))))
    }

    fn strategies(&self) -> usize {
        self.library.cards.iter().filter(|card| card.is_strategy()).count()
    }

    fn deck_of(&self, seat: usize, roster: &Roster) -> Deck {
        let (mut deck, strategies) =
            (Deck { id: list_id(seat), ..Deck::default() }, self.strategies());
        for id in roster.iter().map(|&number| CardId(number)) {
            match self.card(id).kind {
                Kind::Gladiator => deck.team.push((id, 0)),
                Kind::Reinforcement => deck.stack.push(id),
                _ => deck.cards.extend(std::iter::repeat_n(id, self.copies_of(id, strategies))),
            }
        }
        deck.stack.sort_unstable();
        deck.cards.sort_unstable();
        deck
    }
}

impl Muster for Ophidian {
    const USES: &'static [&'static str] = &["play", "use"];

    fn recruits(&self) -> Vec<Recruit> {
        let mut recruits: Vec<_> = self.library.cards.iter().enumerate().collect();
        recruits.sort_by_key(|(_, card)| card.kind.min(Kind::Minion));
        let recruit = |(at, card): (usize, &super::Card)| match card.kind {
            Kind::Gladiator => {
                Recruit { cost: card.team_cost().into(), ..Recruit::new(at, &card.id, "Gladiator") }
            }
            Kind::Reinforcement => Recruit::new(at, &card.id, "Reinforcement"),
            _ => Recruit::new(at, &card.id, "Strategy card"),
        };
        recruits.into_iter().map(recruit).collect()
    }

    fn draw(&self, recruits: &[Recruit], team: usize, rng: &mut Rng) -> Option<Roster> {
        let all = || recruits.iter().map(|it| CardId(it.number));
        let of = |kind: Kind| all().filter(move |&id| self.card(id).kind == kind);
        let size = 1 + rng.below(MAX_TEAM as u32) as usize;
        let mut gladiators: Vec<_> =
            rng.shuffled(of(Kind::Gladiator)).take(size).map(|id| (id, 0)).collect();
        take_discount(&self.library, &mut gladiators).ok()?;
        let mut roster: Vec<_> = gladiators.iter().map(|it| it.0).collect();
        let faces = roster.iter().flat_map(|&id| &self.card(id).faces);
        let provided = faces.fold(0, |all, face| all | face.provides);
        roster.extend(rng.shuffled(of(Kind::Reinforcement)).take(self.decks[team].stack.len()));

        let mut pool: Vec<_> =
            rng.shuffled(all().filter(|&id| self.card(id).is_strategy())).collect();
        pool.sort_by_key(|&id| self.card(id).requires & !provided != 0);
        let mut cards = 0;
        for &id in &pool {
            roster.push(id);
            cards += self.copies_of(id, pool.len());
            if cards >= MIN_DECK {
                return Some(roster.iter().map(|id| id.0).collect());
            }
        }
        None
    }

    fn field(&mut self, rosters: &[Roster]) -> Result<(), String> {
        for (seat, roster) in rosters.iter().enumerate() {
            self.decks[seat] = self.deck_of(seat, roster);
            take_discount(&self.library, &mut self.decks[seat].team)?;
        }
        Ok(())
    }

    fn layer(&self, rosters: &[Roster]) -> Value {
        let mut layer = json!({});
        for (seat, roster) in rosters.iter().enumerate() {
            let (deck, mut list) = (self.deck_of(seat, roster), String::new());
            for id in roster.iter().map(|&number| CardId(number)) {
                let copies = deck.cards.iter().filter(|&&it| it == id).count().max(1);
                list += &format!("{copies}x {}\n", self.card(id).id);
            }
            layer["cards"]["deck"][deck.id] = json!({ "list": list });
        }
        layer["setup"]["decks"] = (0..rosters.len()).map(list_id).collect();
        layer
    }
}
