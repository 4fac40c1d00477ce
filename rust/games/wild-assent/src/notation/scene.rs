//! The arena, the Gladiators and the cards as a scene.

use lanista_core::scene::{Board, Mark, Panel, Scene, Token};

use super::reports::modifier_text;
use crate::Look;
use crate::content::{CardId, Kind, Movement, Weapon};
use crate::ledger::Key;
use crate::pieces::Obstacle;
use crate::rules::Versus;
use crate::state::Phase;
use crate::unit::{Side, Troupe, Unit, Units};

fn weapon_text(weapon: Weapon) -> String {
    let kind = if weapon.magical { "magical" } else { "physical" };
    format!("Range {}, {} {kind} + {} dice", weapon.range, weapon.damage, weapon.dice)
}

impl Look<'_> {
    pub fn scene(self) -> Scene {
        let (format, state) = (&self.game.format, self.state);
        let title = match (state.phase, self.activating().next()) {
            (Phase::SetUp, _) => "Set-up".to_owned(),
            (_, Some(unit)) => format!("Round {}: {}", state.round, self.name(unit)),
            (Phase::Momentum, _) => format!("Round {}: Momentum", state.round),
            _ => format!("Round {}", state.round),
        };
        let marks =
            Obstacle::ALL.iter().zip(["==", "##", "XX", "()"]).flat_map(|(&kind, label)| {
                state.obstacles(kind).into_iter().map(move |cell| Mark {
                    name: Obstacle::NAMES[kind.index()].into(),
                    outline: None,
                    label,
                    at: cell.point(),
                })
            });
        let troupes = Side::BOTH.into_iter().flat_map(|side| format.troupes_of(side));
        Scene {
            title,
            round: state.round,
            board: Board::Grid { columns: format.columns, rows: format.rows },
            marks: marks.collect(),
            tokens: state.in_play.iter().map(|unit| self.token(unit)).collect(),
            panels: troupes
                .map(|troupe| self.troupe_panel(troupe))
                .chain(self.deck_panel())
                .chain(self.card_panels())
                .collect(),
        }
    }

    /// Its side's letter, then its initials, or for a Summon its number.
    fn label(self, unit: Unit) -> String {
        let key = self.key(unit);
        let words: Vec<&str> = key.split('-').collect();
        let letters: String = match words[..] {
            [.., number] if unit.is_summon() => number.to_owned(),
            [word] => word.chars().take(2).collect(),
            _ => words.iter().flat_map(|word| word.chars().next()).take(2).collect(),
        };
        let letters =
            if unit.is_summon() && letters.len() == 1 { format!("s{letters}") } else { letters };
        // In capitals, so that the `v` of a Gladiator facing south is not read as a letter.
        format!("{}{}", if unit.side() == Side::Red { 'R' } else { 'B' }, letters.to_uppercase())
    }

    fn token(self, unit: Unit) -> Token {
        let (body, card) = (&self.state[unit], self.card_of(unit));
        let [pdef, mdef] = [false, true].map(|magical| self.defense(unit, magical, Versus::NOBODY));
        let mut extras: Vec<String> = self
            .state
            .ledger
            .of(unit)
            .filter_map(|entry| match entry.key {
                Key::Modifier(stat, span) => Some(modifier_text(stat, entry.value.into(), span)),
                Key::Tokens(name) => {
                    Some(format!("{} {} tokens", entry.value, self.game.tokens[usize::from(name)]))
                }
                _ => None,
            })
            .collect();
        extras.extend(body.statuses.iter().map(|status| status.to_string()));
        extras.extend(body.momentum.iter().map(|face| format!("{face} die")));
        extras.extend(self.is_in_pit(unit).then(|| "in a Pit".to_owned()));
        extras.extend(self.state.activated.contains(unit).then(|| "activated".to_owned()));
        Token {
            id: self.name(unit),
            label: self.label(unit),
            name: card.name.clone(),
            seat: Some(self.seat_of(self.troupe_of(unit))),
            radius: None,
            at: body.at.point(),
            facing: Some(body.facing),
            health: [body.health.into(), self.full_health(unit)],
            notes: [format!("PDEF {pdef}, MDEF {mdef}")].into_iter().chain(extras).collect(),
        }
    }

    fn troupe_panel(self, troupe: Troupe) -> Panel {
        let (state, seat) = (self.state, self.seat_of(troupe));
        let titles = |cards: &mut dyn Iterator<Item = CardId>| {
            cards.map(|id| self.game.card(id).name.as_str()).collect::<Vec<_>>().join(", ")
        };
        let picks = state[troupe.side]
            .picks
            .into_iter()
            .filter(|pick| pick.player.unwrap_or(0) == troupe.player);
        let waiting = (state.carded & Units::FIELDED).such_that(|unit| {
            state.phase == Phase::SetUp
                && !state.in_play.contains(unit)
                && self.troupe_of(unit) == troupe
        });
        let lists = [
            ("picks: ", titles(&mut picks.map(|pick| pick.card))),
            ("to deploy: ", titles(&mut waiting.iter().map(|unit| state[unit].card))),
            ("", titles(&mut state[troupe].skills.into_iter().chain(state[troupe].equipment))),
        ];
        let leads = (state.round > 0 && state.lead == troupe.side).then(|| "leads".to_owned());
        let lists = lists
            .into_iter()
            .filter(|(_, list)| !list.is_empty())
            .map(|(what, list)| format!("{what}{list}"));
        Panel {
            id: format!("seat-{seat}"),
            title: self.troupe_name(troupe),
            seat: Some(seat),
            reference: false,
            secret: false,
            lines: leads.into_iter().chain(lists).collect(),
        }
    }

    fn deck_panel(self) -> impl Iterator<Item = Panel> {
        self.state.edicts.into_iter().chain(self.state.demand).map(move |place| {
            let card = self.game.format.deck[usize::from(place)];
            Panel { reference: false, secret: false, ..self.card_panel(card) }
        })
    }

    fn card_panel(self, id: CardId) -> Panel {
        let card = self.game.card(id);
        Panel {
            id: format!("card/{}", card.id),
            title: card.name.clone(),
            seat: None,
            reference: true,
            secret: false,
            lines: self.card_lines(id),
        }
    }

    fn card_panels(self) -> Vec<Panel> {
        let state = self.state;
        let loadouts = state
            .loadouts
            .iter()
            .flat_map(|loadout| loadout.skills.into_iter().chain(loadout.equipment));
        let mut cards: Vec<CardId> = Vec::new();
        for card in state.carded.iter().map(|unit| state[unit].card).chain(loadouts) {
            if !cards.contains(&card) {
                cards.push(card);
            }
        }
        cards.into_iter().map(|card| self.card_panel(card)).collect()
    }

    /// What a card says.
    pub fn card_lines(self, id: CardId) -> Vec<String> {
        let (game, card) = (self.game, self.game.card(id));
        let texts = card.powers.iter().map(|&power| game.power(power));
        let texts = texts.map(|power| {
            if power.card == id {
                power.text.clone()
            } else {
                format!("{}: {}", game.card(power.card).name, power.text)
            }
        });
        let [pdef, mdef] = card.defense;
        let facts = match card.kind {
            Kind::Skill => Vec::new(),
            Kind::Whim => return texts.map(|text| format!("Whim: {text}")).collect(),
            Kind::Edict => return texts.map(|text| format!("Edict: {text}")).collect(),
            Kind::Demand => {
                let parts = ["Demand", "Success", "Failure"]
                    .into_iter()
                    .zip([card.condition_text.clone()].into_iter().chain(texts));
                return parts.map(|(part, text)| format!("{part}: {text}")).collect();
            }
            Kind::Equipment => vec![
                Some(card.sort.clone()),
                card.weapon.map(weapon_text),
                (pdef + mdef > 0).then(|| format!("PDEF +{pdef}, MDEF +{mdef}")),
            ],
            Kind::Assent | Kind::Large | Kind::Medium | Kind::Summon => {
                let movement = if card.movement == Movement::Normal {
                    String::new()
                } else {
                    format!(" ({})", card.movement)
                };
                let attack = card.weapon.map(weapon_text);
                let slots = card
                    .slots
                    .iter()
                    .map(|slot| slot.as_deref().unwrap_or("any"))
                    .collect::<Vec<_>>();
                vec![
                    Some(format!(
                        "Speed {}{movement}, Health {}, PDEF {pdef}, MDEF {mdef}",
                        card.speed, card.health
                    )),
                    if card.inherits_type {
                        attack.map(|text| text.replace("physical", "of its summoner's type"))
                    } else {
                        attack
                    },
                    (!slots.is_empty()).then(|| format!("slots: {}", slots.join(", "))),
                ]
            }
        };
        facts.into_iter().flatten().chain(texts).collect()
    }
}
