//! Actions as text, both ways.

use lanista_core::notation::no_action;

use crate::Look;
use crate::action::Action;
use crate::content::CardId;
use crate::pieces::{Face, Obstacle};
use crate::step::Question;
use crate::unit::Unit;

const EXAMPLES: [&str; 20] = [
    "move e5",
    "face north",
    "attack NAME",
    "use SKILL",
    "finish",
    "choose NAME",
    "accept",
    "skip",
    "keep",
    "reroll blank blank",
    "give NAME",
    "activate NAME",
    "place e5",
    "field e5",
    "deploy NAME",
    "obstacle pit",
    "pick CARD",
    "skills CARD CARD",
    "next CARD",
    "player 1",
];

/// Stands for a card that exists but is not on offer, so that the refusal can name its rule.
const NOT_ON_OFFER: u8 = u8::MAX;

fn place_among(cards: impl IntoIterator<Item = CardId>, card: CardId) -> u8 {
    cards.into_iter().position(|known| known == card).map_or(NOT_ON_OFFER, |at| at as u8)
}

impl<'a> Look<'a> {
    /// The Gladiator that the question is about.
    pub(super) fn actor(self) -> Unit {
        match self.question() {
            Some(Question::Turn { unit, .. } | Question::FreeAttack(unit)) => unit,
            _ => self.decider().assent(),
        }
    }

    pub(super) fn pool_on_offer(self) -> &'a [CardId] {
        match self.question() {
            Some(Question::Pick { stage, .. }) => &self.game.format.pools[usize::from(stage) % 4],
            _ => &[],
        }
    }

    pub(super) fn skill_cards(self) -> &'a [CardId] {
        &self.card_of(self.decider().assent()).skill_cards
    }

    pub fn action_text(self, action: Action) -> String {
        let id = |card: CardId| self.game.card(card).id.as_str();
        let chosen = |bits: u16, words: Vec<&str>| {
            (0..)
                .zip(words)
                .filter(|(at, _)| bits >> at & 1 == 1)
                .map(|(_, word)| word)
                .collect::<Vec<_>>()
                .join(" ")
        };
        match action {
            Action::Pick(at) => format!("pick {}", id(self.pool_on_offer()[usize::from(at)])),
            Action::Player(player) => format!("player {}", player + 1),
            Action::Skills(bits) => format!(
                "skills {}",
                chosen(bits.into(), self.skill_cards().iter().map(|&card| id(card)).collect())
            ),
            Action::Next(at) => {
                format!("next {}", id(self.state[self.decider().side].picks[usize::from(at)].card))
            }
            Action::Obstacle(kind) => format!("obstacle {kind}"),
            Action::Place(cell) if matches!(self.question(), Some(Question::Field { .. })) => {
                format!("field {cell}")
            }
            Action::Place(cell) => format!("place {cell}"),
            Action::Reroll(0) => "keep".to_owned(),
            Action::Reroll(bits) => format!(
                "reroll {}",
                chosen(
                    bits,
                    self.state.dice.iter().map(|face| Face::NAMES[face.index()]).collect()
                )
            ),
            Action::Move(cell) => format!("move {cell}"),
            Action::Face(way) => format!("face {way}"),
            Action::Attack { target, weapon: 0 } => format!("attack {}", self.name(target)),
            Action::Attack { target, weapon } => {
                format!(
                    "attack {} with {}",
                    self.name(target),
                    id(self.equipment(self.actor())[usize::from(weapon) - 1])
                )
            }
            Action::Use(slot) => format!(
                "use {}",
                self.ability_in(self.actor(), slot).map_or("", |it| &self.game.power(it).id)
            ),
            Action::Finish => "finish".to_owned(),
            Action::Choose(unit) => {
                let verb = match self.question() {
                    Some(Question::Deploy(_)) => "deploy",
                    Some(Question::Assign(_)) => "give",
                    Some(Question::NextSummon(_)) => "activate",
                    _ => "choose",
                };
                format!("{verb} {}", self.name(unit))
            }
            Action::Accept => "accept".to_owned(),
            Action::Skip => "skip".to_owned(),
        }
    }

    pub fn parse_action(self, text: &str) -> Result<Action, String> {
        let (text, game) = (text.to_lowercase(), self.game);
        let words: Vec<&str> = text.split_whitespace().collect();
        Ok(match words[..] {
            ["pick", card] => Action::Pick(place_among(
                self.pool_on_offer().iter().copied(),
                game.card_named(card)?,
            )),
            ["player", "1"] => Action::Player(0),
            ["player", "2"] => Action::Player(1),
            ["skills", ref cards @ ..] if !cards.is_empty() => {
                let bit = |card| {
                    Ok(1 << place_among(self.skill_cards().iter().copied(), game.card_named(card)?)
                        .min(7))
                };
                Action::Skills(cards.iter().try_fold(0, |bits, card| {
                    bit(card).map(|bit: u8| bits | bit) as Result<u8, String>
                })?)
            }
            ["next", card] => {
                let picks = self.state[self.decider().side].picks;
                Action::Next(place_among(
                    picks.iter().map(|pick| pick.card),
                    game.card_named(card)?,
                ))
            }
            ["obstacle", ref kind @ ..] if !kind.is_empty() => {
                Action::Obstacle(Obstacle::named(&kind.join("-"))?)
            }
            ["place" | "field", cell] => Action::Place(cell.parse()?),
            ["keep"] => Action::Reroll(0),
            ["reroll", ref faces @ ..] if !faces.is_empty() => self.dice_named(faces)?,
            ["move", cell] => Action::Move(cell.parse()?),
            ["face", way] => Action::Face(way.parse()?),
            ["attack", target] => Action::Attack { target: self.unit_named(target)?, weapon: 0 },
            ["attack", target, "with", item] => {
                let at = place_among(
                    self.equipment(self.actor()).iter().copied(),
                    game.card_named(item)?,
                );
                Action::Attack { target: self.unit_named(target)?, weapon: at.saturating_add(1) }
            }
            ["use", skill] => {
                let (wanted, mut found) = (game.power_named(skill)?, NOT_ON_OFFER);
                // A card's id alone stands for its first Active Skill.
                let fits = |id| {
                    id == wanted
                        || !skill.contains('/') && game.power(id).card == game.power(wanted).card
                };
                self.each_active_skill(self.actor(), |slot, id| {
                    found = if fits(id) { found.min(slot) } else { found }
                });
                Action::Use(found)
            }
            ["finish"] => Action::Finish,
            ["choose" | "deploy" | "give" | "activate", unit] => {
                Action::Choose(self.unit_named(unit)?)
            }
            ["accept"] => Action::Accept,
            ["skip"] => Action::Skip,
            _ => return Err(no_action(&words, &EXAMPLES)),
        })
    }

    /// A face that the roll lacks gets a bit that no die has.
    fn dice_named(self, faces: &[&str]) -> Result<Action, String> {
        let mut bits = 0u16;
        for word in faces {
            let face = Face::named(if *word == "defence" { "defense" } else { word })?;
            let free = (0..self.state.dice.len())
                .find(|&at| self.state.dice[at] == face && bits >> at & 1 == 0);
            bits |= 1 << free.unwrap_or(15);
        }
        Ok(Action::Reroll(bits))
    }
}
