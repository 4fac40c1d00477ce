//! The arena, the Gladiators and the cards, for programs to read.

use lanista_core::notation::{Holdings, Numbers, Piles, Profile, Survey, Terrain};

use crate::Look;
use crate::content::{Kind, Range};
use crate::ledger::Key;
use crate::pieces::{Face, Obstacle};
use crate::rules::Versus;
use crate::state::Phase;
use crate::step::Question;
use crate::unit::{Side, Troupe, Unit};

/// What Range X is given as.
const ANY_RANGE: i32 = 99;

fn question_name(question: Question) -> &'static str {
    match question {
        Question::Pick { .. } => "draft",
        Question::Share(_) => "share",
        Question::Skills(_) => "skills",
        Question::Next(_) => "order",
        Question::Obstacle { .. } => "obstacle",
        Question::ObstacleField(..) => "obstacle-field",
        Question::Deploy(_) => "deploy",
        Question::DeployField(_) => "deploy-field",
        Question::Face { .. } => "face",
        Question::Reroll(_) => "reroll",
        Question::Assign(_) => "assign",
        Question::First(_) => "first",
        Question::NextSummon(_) => "activate",
        Question::Climb(_) => "climb",
        Question::Turn { .. } => "act",
        Question::Confirm => "trigger",
        Question::May { .. } => "may",
        Question::Choose => "choose",
        Question::Shift { .. } => "shift",
        Question::Place { .. } => "place",
        Question::Field { .. } => "field",
        Question::SummonField => "summon",
        Question::FreeAttack(_) => "free-attack",
    }
}

impl Look<'_> {
    pub(super) fn acting(self) -> Option<Unit> {
        use Question::*;
        match self.question()? {
            DeployField(unit) | Climb(unit) | FreeAttack(unit) | NextSummon(unit) => Some(unit),
            Face { unit, .. } | Turn { unit, .. } | Shift { unit, .. } | Place { unit, .. } => {
                Some(unit)
            }
            Skills(troupe) => Some(troupe.assent()),
            Confirm | May { .. } | Choose | Field { .. } | SummonField => self.state.frame().this,
            _ => self.activating().next(),
        }
    }

    pub fn survey(self) -> Survey {
        let (game, state, attack) = (self.game, self.state, self.state.attacks.last());
        let mut troupes: Vec<_> =
            Side::BOTH.into_iter().flat_map(|side| game.format.troupes_of(side)).collect();
        troupes.sort_by_key(|&troupe| self.seat_of(troupe));
        let id = |place: u8| game.deck_card(place).id.as_str();
        let discards = (0..game.format.deck.len() as u8).filter(|place| {
            state.drawn >> place & 1 == 1
                && !state.edicts.contains(place)
                && state.demand != Some(*place)
        });
        let dice = Face::ALL.iter().map(|face| {
            (format!("{face}-dice"), state.dice.iter().filter(|&it| it == face).count() as i32)
        });
        let obstacles = |&kind: &Obstacle| Terrain::cells(kind, state.obstacles(kind));
        Survey {
            question: self.question().map(question_name),
            round: state.round,
            phase: match state.phase {
                Phase::SetUp => "setup",
                Phase::Start => "start",
                Phase::Momentum => "momentum",
                Phase::Activations => "activations",
                Phase::Resolution => "resolution",
            },
            acting: self.acting().map(|unit| self.name(unit)),
            attacker: attack.map(|it| self.name(it.attacker)),
            defender: attack.and_then(|it| it.targets.first()).map(|unit| self.name(unit)),
            size: Some([game.format.columns, game.format.rows]),
            counters: Numbers::of(dice)
                .and([("lead-seat", self.seat_of(state.lead.captain()).into())]),
            piles: Piles::default()
                .with("deck", game.draw_pile(state).map(id))
                .with("edicts", state.edicts.into_iter().map(id))
                .with("demand", state.demand.map(id))
                .with("discards", discards.map(id)),
            players: troupes.into_iter().map(|troupe| self.holdings(troupe)).collect(),
            units: state.carded.iter().map(|unit| self.unit_profile(unit)).collect(),
            terrain: Obstacle::ALL.iter().flat_map(obstacles).collect(),
        }
    }

    fn holdings(self, troupe: Troupe) -> Holdings {
        let (bench, record) = (&self.state[troupe.side], self.state[troupe.side].record);
        let picks = bench.picks.iter().filter(|pick| pick.player.unwrap_or(0) == troupe.player);
        let counters = [
            ("damage-dealt", record.damage_dealt),
            ("kills", record.kills),
            ("attacks-made", record.attacks_made),
            ("back-attacks-made", record.back_attacks_made),
            ("moves-made", record.moves_made),
        ];
        Holdings {
            counters: Numbers::of(counters.map(|(name, count)| (name, count.into()))),
            piles: Piles::default().with("picks", picks.map(|it| &*self.game.card(it.card).id)),
            statuses: Numbers::default(),
        }
    }

    /// Range, damage and dice are those of its default attack.
    fn stats(self, unit: Unit) -> Numbers {
        let attack = self.weapon(unit, 0).map_or([0; 4], |weapon| {
            [
                if let Range::Fields(range) = self.range(unit, &weapon) {
                    range
                } else {
                    ANY_RANGE
                },
                weapon.damage + self.damage_bonus(unit, Versus::NOBODY),
                self.attack_dice(unit, weapon.dice, 0, Versus::NOBODY),
                self.is_magical(unit, weapon.magical).into(),
            ]
        });
        Numbers::of(["range", "damage", "dice", "magical"].into_iter().zip(attack)).and([
            ("speed", self.speed(unit)),
            ("pdef", self.defense(unit, false, Versus::NOBODY)),
            ("mdef", self.defense(unit, true, Versus::NOBODY)),
        ])
    }

    fn statuses(self, unit: Unit) -> Numbers {
        let (state, body) = (self.state, &self.state[unit]);
        let entries = state.ledger.of(unit).filter_map(|entry| match entry.key {
            Key::Modifier(stat, _) => Some((stat.to_string(), entry.value.into())),
            Key::Tokens(name) => {
                Some((self.game.tokens[usize::from(name)].clone(), entry.value.into()))
            }
            _ => None,
        });
        Numbers::of(entries)
            .and(body.statuses.iter().map(|status| (status, 1)))
            .and(body.momentum.iter().map(|face| (format!("{face}-die"), 1)))
            .flags([
                ("in-pit", state.in_play.contains(unit) && self.is_in_pit(unit)),
                ("activated", state.activated.contains(unit)),
            ])
    }

    fn unit_profile(self, unit: Unit) -> Profile {
        let (body, card) = (&self.state[unit], self.card_of(unit));
        let in_play = self.state.in_play.contains(unit);
        let loadout = self.loadout(unit).into_iter();
        let carried = loadout.flat_map(|it| it.skills.into_iter().chain(it.equipment));
        let kind = match card.kind {
            Kind::Assent => "assent",
            Kind::Summon => "summon",
            _ => "creature",
        };
        Profile {
            id: self.name(unit),
            name: card.name.clone(),
            kind: kind.to_owned(),
            card: card.id.clone(),
            seat: Some(self.seat_of(self.troupe_of(unit))),
            in_play,
            place: in_play.then(|| body.at.into()),
            facing: in_play.then_some(body.facing),
            health: body.health.into(),
            max_health: self.full_health(unit),
            stats: self.stats(unit),
            statuses: self.statuses(unit),
            cards: carried.map(|card| Some(self.game.card(card).id.clone())).collect(),
            ..Profile::default()
        }
    }
}
