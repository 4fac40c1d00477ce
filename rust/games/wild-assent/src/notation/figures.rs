//! The Gladiators of a position.

use std::collections::BTreeMap;

use lanista_core::content::{Faults, Path, Whole, read, refuse};
use lanista_core::grid::{Cell, Direction};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::ability::{Span, Stat};
use crate::content::{CardId, Kind, check_loadout, check_summons};
use crate::ledger::Key;
use crate::pieces::{FaceSet, Statuses};
use crate::state::State;
use crate::unit::{MAX_FIELDED, MAX_SUMMONS, Side, Troupe, Unit, Units};
use crate::{Look, WildAssent};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Figure {
    /// With none, it is off the board.
    at: Option<Cell>,
    facing: Option<Direction>,
    health: Option<Whole<0, 255>>,
    /// In a team.
    player: Option<Whole<1, 2>>,
    activated: bool,
    statuses: Statuses,
    momentum: FaceSet,
    skills: Vec<String>,
    equipment: Vec<String>,
    summoner: Option<String>,
    tokens: BTreeMap<String, Whole<0, 99>>,
    modifiers: Vec<Modifier>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Modifier {
    stat: Stat,
    value: Whole<-99, 99>,
    lasts: Span,
}

impl Look<'_> {
    /// In the order of their places, which for Creatures is their activation order.
    pub fn write_figures(self, side: Side) -> Map<String, Value> {
        (self.state.carded & side.units())
            .iter()
            .map(|unit| (self.key(unit), json!(self.figure(unit))))
            .collect()
    }

    fn figure(self, unit: Unit) -> Figure {
        let (state, body) = (self.state, self.state[unit]);
        let ids =
            |cards: &[CardId]| cards.iter().map(|&card| self.game.card(card).id.clone()).collect();
        let mut figure = Figure {
            at: state.in_play.contains(unit).then_some(body.at),
            facing: Some(body.facing),
            health: Some(Whole(body.health.into())),
            player: Some(Whole(i32::from(self.troupe_of(unit).player) + 1)),
            activated: state.activated.contains(unit),
            statuses: body.statuses,
            momentum: body.momentum,
            skills: ids(self.loadout(unit).map_or(&[], |loadout| &loadout.skills)),
            equipment: ids(self.equipment(unit)),
            summoner: unit.is_summon().then(|| self.key(body.summoner)),
            ..Figure::default()
        };
        for entry in state.ledger.of(unit) {
            let value = i32::from(entry.value);
            match entry.key {
                Key::Tokens(name) => drop(
                    figure.tokens.insert(self.game.tokens[usize::from(name)].clone(), Whole(value)),
                ),
                Key::Modifier(stat, lasts) => {
                    figure.modifiers.push(Modifier { stat, value: Whole(value), lasts })
                }
                _ => {}
            }
        }
        figure
    }
}

impl WildAssent {
    pub fn read_figures(
        &self,
        state: &mut State,
        side: Side,
        figures: &Map<String, Value>,
        path: &Path,
    ) -> Result<(), Faults> {
        let mut all = Vec::new();
        for (key, value) in figures {
            let path = path.join(key);
            let (card, number) =
                self.card_of_key(key).map_err(|why| Faults::one(path.clone(), why))?;
            all.push((card, number, read::<Figure>(value, &path)?, path));
        }
        // A Summon's place depends on nothing, but its summoner must be there first.
        all.sort_by_key(|(_, number, ..)| number.is_some());
        for (card, number, figure, path) in &all {
            let unit = match number {
                Some(number) => Unit::new(side, MAX_FIELDED + number - 1),
                None => self.place_for(state, side, *card, figure, path)?,
            };
            if state.carded.contains(unit) {
                return Err(Faults::one(
                    path.clone(),
                    "its place is taken: a troupe has one Assent, and each Summon its own number (unit.troupe)",
                ));
            }
            self.enlist(state, unit, *card);
            self.read_summoner(state, unit, figure, path)?;
            self.read_loadout(state, unit, figure, path)?;
            self.read_body(state, unit, figure, path)?;
        }
        let mut cards: Vec<CardId> =
            (state.carded & side.units()).iter().map(|unit| state[unit].card).collect();
        cards.extend(
            self.format
                .troupes_of(side)
                .flat_map(|troupe| state[troupe].skills.into_iter().chain(state[troupe].equipment)),
        );
        check_summons(&self.cards, &self.powers, &[(cards, usize::MAX)])
            .map_err(|why| Faults::one(path.clone(), why))
    }

    /// A Gladiator's card, and a Summon's number.
    fn card_of_key(&self, key: &str) -> Result<(CardId, Option<usize>), String> {
        let numbered = key
            .rsplit_once('-')
            .and_then(|(id, number)| Some((self.card_named(id).ok()?, number.parse().ok()?)));
        let (card, number) =
            match numbered.filter(|&(card, _)| self.card(card).kind == Kind::Summon) {
                Some((card, number)) => (card, Some(number)),
                None => (self.card_named(key)?, None),
            };
        match (self.card(card).kind, number) {
            (Kind::Assent | Kind::Large | Kind::Medium, _)
            | (Kind::Summon, Some(1..=MAX_SUMMONS)) => Ok((card, number)),
            (Kind::Summon, _) => Err(format!(
                "a Summon has a number from 1 to {MAX_SUMMONS}, as in `{}-1`",
                self.card(card).id
            )),
            _ => Err(format!("`{key}` is not a Gladiator")),
        }
    }

    fn place_for(
        &self,
        state: &State,
        side: Side,
        card: CardId,
        figure: &Figure,
        path: &Path,
    ) -> Result<Unit, Faults> {
        let player = figure.player.map_or(0, |player| player.0 as u8 - 1);
        if player >= self.format.players {
            return refuse(path, "player", "this setup has one player a side (match.players)");
        }
        let assent = Troupe { side, player }.assent();
        if self.card(card).kind == Kind::Assent {
            return Ok(assent);
        }
        let room = MAX_FIELDED / usize::from(self.format.players) - 1;
        let free = (1..=room)
            .map(|at| Unit::from_index(assent.index() + at))
            .find(|&unit| !state.carded.contains(unit));
        free.ok_or_else(|| {
            Faults::one(path.clone(), format!("a troupe has at most {room} Creatures"))
        })
    }

    /// Left out, it is the first Gladiator of the side that can bring in such a Summon.
    fn read_summoner(
        &self,
        state: &mut State,
        unit: Unit,
        figure: &Figure,
        path: &Path,
    ) -> Result<(), Faults> {
        if !unit.is_summon() {
            return if figure.summoner.is_some() {
                refuse(path, "summoner", "only a Summon has one")
            } else {
                Ok(())
            };
        }
        let (look, card) = (self.look(state), state[unit].card);
        let fits = |summoner: Unit| {
            let mut can = false;
            look.each_ability(summoner, u64::MAX, |_, id| {
                can |= self.power(id).summons == Some(card)
            });
            figure.summoner.as_ref().map_or(can, |key| *key == look.key(summoner))
                && (figure.at.is_none() || look.state.in_play.contains(summoner))
        };
        match (state.carded & unit.side().units() & Units::FIELDED).such_that(fits).first() {
            Some(summoner) => state[unit].summoner = summoner,
            None => {
                return refuse(
                    path,
                    "summoner",
                    "no such Gladiator of this side, on the board, can summon it (summon.bound)",
                );
            }
        }
        Ok(())
    }

    fn read_loadout(
        &self,
        state: &mut State,
        unit: Unit,
        figure: &Figure,
        path: &Path,
    ) -> Result<(), Faults> {
        let cards = |ids: &[String], key: &str, kind: Kind| {
            let card = |(at, id): (usize, &String)| match self.card_named(id) {
                Ok(card) if self.card(card).kind == kind && !ids[..at].contains(id) => Ok(card),
                Ok(_) => {
                    refuse(path, key, format!("`{id}` does not belong here, or is here twice"))
                }
                Err(why) => refuse(path, key, why),
            };
            ids.iter().enumerate().map(card).collect::<Result<Vec<_>, _>>()
        };
        let (skills, equipment) = (
            cards(&figure.skills, "skills", Kind::Skill)?,
            cards(&figure.equipment, "equipment", Kind::Equipment)?,
        );
        if !self.format.assents.contains(unit) {
            let bare = skills.is_empty() && equipment.is_empty();
            return if bare {
                Ok(())
            } else {
                Err(Faults::one(
                    path.clone(),
                    "only an Assent has Equipment and Skill cards (unit.creature-no-gear)",
                ))
            };
        }
        check_loadout(&self.cards, state[unit].card, &skills, &equipment)
            .or_else(|(key, why)| refuse(path, key, why))?;
        skills.iter().chain(&equipment).for_each(|&card| state.hooks.add(unit, self.card(card)));
        let troupe = self.look(state).troupe_of(unit);
        (state[troupe].skills, state[troupe].equipment) =
            (skills.into_iter().collect(), equipment.into_iter().collect());
        Ok(())
    }

    fn read_body(
        &self,
        state: &mut State,
        unit: Unit,
        figure: &Figure,
        path: &Path,
    ) -> Result<(), Faults> {
        if let Some(cell) = figure.at {
            self.look(state)
                .check_unoccupied(cell)
                .or_else(|illegal| refuse(path, "at", illegal.to_string()))?;
            state.enter(unit, cell);
        }
        let body = &mut state[unit];
        let forward = if unit.side() == Side::Red { Direction::East } else { Direction::West };
        (body.facing, body.statuses, body.momentum) =
            (figure.facing.unwrap_or(forward), figure.statuses, figure.momentum);
        state.activated |= Units::of(figure.activated.then_some(unit));
        let mut entries: Vec<_> = figure
            .modifiers
            .iter()
            .map(|it| (Key::Modifier(it.stat, it.lasts), it.value.0))
            .collect();
        for (name, count) in &figure.tokens {
            let Some(key) = self.token_key(name) else {
                return refuse(&path.join("tokens"), name, "no card gives such tokens");
            };
            entries.push((key, count.0));
        }
        let fits = entries.into_iter().all(|(key, value)| state.ledger.add(unit, key, value));
        if !fits {
            return refuse(path, "modifiers", "there are too many modifiers and tokens");
        }
        let full = self.look(state).full_health(unit).clamp(0, 255);
        let health =
            figure.health.map_or(if figure.at.is_some() { full } else { 0 }, |health| health.0);
        state[unit].health = health as u8;
        if health > full {
            refuse(path, "health", format!("it has at most {full} (heal.cap)"))
        } else {
            Ok(())
        }
    }
}
