//! Compiles every Gladiator, Skill, item and Silvestrem card, whether a match will use it or not.

use std::collections::BTreeSet;

use lanista_core::ability::{SyntaxError, parse, parse_condition};
use lanista_core::content::{Faults, Path, Pool, Spec, name_from};

use super::schema::{
    Assent, Creature, DamageType, Decree, Demand, Equipment, Size, Skill, Stats, Summon,
};
use super::{Card, CardId, Kind, MAX_EXTRA_ABILITIES, MAX_OWN_ABILITIES, MOMENTUM_DICE, Weapon};
use crate::ability::{Effect, Power, PowerId, Role};

/// `summon.limit`
const SUMMON_LIMIT: u8 = 4;
/// The most names of unique tokens in a pool.
const MAX_TOKEN_NAMES: usize = 256;

pub struct Library {
    shelf: Shelf,
    pub skills: Pool<CardId>,
    pub equipment: Pool<CardId>,
    pub creatures: Pool<CardId>,
    pub assents: Pool<CardId>,
    /// Whims, Edicts and Demands.
    pub silvestrem: [Pool<CardId>; 3],
}

/// The cards compiled so far.
#[derive(Default)]
struct Shelf {
    cards: Vec<Card>,
    powers: Vec<Power>,
    tokens: BTreeSet<String>,
    /// `None` while the Summons themselves are read.
    summons: Option<Pool<CardId>>,
}

fn blank(id: &str, name: Option<String>, kind: Kind) -> Card {
    Card { id: id.to_owned(), name: name.unwrap_or_else(|| name_from(id)), kind, ..Card::default() }
}

fn gladiator(card: Card, stats: Stats, health: i32, damage_type: DamageType) -> Card {
    let magical = damage_type == DamageType::Magical;
    let weapon =
        Some(Weapon { range: stats.range, damage: stats.damage.0, dice: stats.dice.0, magical });
    let defense = stats.defense.map(|it| it.0);
    Card {
        speed: stats.speed.0,
        movement: stats.movement,
        health: health as u8,
        weapon,
        defense,
        ..card
    }
}

/// The cards of `pool` that the list at `path` names, each just once.
pub fn named_in(pool: &Pool<CardId>, ids: &[String], path: &Path) -> Result<Vec<CardId>, Faults> {
    let mut faults = Faults::default();
    let found = (0..)
        .zip(ids)
        .filter_map(|(at, id)| faults.keep(pool.get(id, &path.join(at))).copied())
        .collect::<Vec<_>>();
    if let Some(at) = (0..ids.len()).find(|&at| ids[..at].contains(&ids[at])) {
        faults.add(path.join(at), format!("`{}` is listed twice (draft.unique)", ids[at]));
    }
    if found.len() < ids.len() { Err(faults) } else { faults.or(found) }
}

fn exactly(count: usize, found: usize, path: Path, what: &str) -> Result<(), Faults> {
    if found == count { Ok(()) } else { Err(Faults::one(path, format!("{what}, not {found}"))) }
}

impl Library {
    pub fn read(spec: &Spec, faults: &mut Faults) -> Self {
        let mut shelf = Shelf::default();
        let summons = Pool::read(spec, "summon", faults, |id, it: Summon, path| {
            let card = gladiator(
                blank(id, it.name.clone(), Kind::Summon),
                (&it).into(),
                it.health.map_or(1, |it| it.0),
                it.damage_type.unwrap_or_default(),
            );
            let limit = it.limit.map_or(SUMMON_LIMIT, |limit| limit.0 as u8);
            shelf.add(
                Card { inherits_type: it.damage_type.is_none(), limit, ..card },
                &it.abilities,
                path,
            )
        });
        shelf.summons = Some(summons);
        let skills = Pool::read(spec, "skill", faults, |id, it: Skill, path| {
            shelf.add(blank(id, it.name, Kind::Skill), &it.abilities, path)
        });
        let equipment =
            Pool::read(spec, "equipment", faults, |id, it, path| shelf.equipment(id, it, path));
        let creatures = Pool::read(spec, "creature", faults, |id, it: Creature, path| {
            let kind = if it.size == Size::Large { Kind::Large } else { Kind::Medium };
            let card = gladiator(
                blank(id, it.name.clone(), kind),
                (&it).into(),
                it.health.0,
                it.damage_type,
            );
            shelf.add(
                Card { skills: named_in(&skills, &it.skills, &path.join("skills"))?, ..card },
                &it.abilities,
                path,
            )
        });
        let assents =
            Pool::read(spec, "assent", faults, |id, it, path| shelf.assent(id, it, &skills, path));
        let mut decrees = |name, kind, role| {
            Pool::read(spec, name, faults, |id, it: Decree, path| {
                shelf.add_texts(blank(id, it.name, kind), role, [(&it.effect, path.join("effect"))])
            })
        };
        let (whims, edicts) =
            (decrees("whim", Kind::Whim, Role::Once), decrees("edict", Kind::Edict, Role::Edict));
        let demands = Pool::read(spec, "demand", faults, |id, it: Demand, path| {
            let condition = Some(
                parse_condition(&it.condition)
                    .map_err(|error| error.at(&path.join("condition")))?,
            );
            let card = Card {
                condition,
                condition_text: it.condition,
                ..blank(id, it.name, Kind::Demand)
            };
            shelf.add_texts(
                card,
                Role::Once,
                [(&it.success, path.join("success")), (&it.failure, path.join("failure"))],
            )
        });
        Self { shelf, skills, equipment, creatures, assents, silvestrem: [whims, edicts, demands] }
    }

    pub fn cards(&self) -> &[Card] {
        &self.shelf.cards
    }

    pub fn powers(&self) -> &[Power] {
        &self.shelf.powers
    }

    pub fn card(&self, id: CardId) -> &Card {
        &self.shelf.cards[usize::from(id.0)]
    }

    pub fn into_parts(self) -> (Vec<Card>, Vec<Power>, Vec<String>) {
        (self.shelf.cards, self.shelf.powers, self.shelf.tokens.into_iter().collect())
    }
}

impl Shelf {
    fn equipment(&mut self, id: &str, it: Equipment, path: &Path) -> Result<CardId, Faults> {
        let weapon = match (it.range, it.damage, it.dice, it.damage_type) {
            (Some(range), Some(damage), Some(dice), Some(kind)) => Some(Weapon {
                range,
                damage: damage.0,
                dice: dice.0,
                magical: kind == DamageType::Magical,
            }),
            (None, None, None, None) => None,
            _ => {
                return Err(Faults::one(
                    path.clone(),
                    "a weapon needs all of `range`, `damage`, `damage-type` and `dice` (equip.weapon)",
                ));
            }
        };
        let (sort, defense) = (it.r#type.trim().to_lowercase(), [it.pdef.0, it.mdef.0]);
        self.add(
            Card { weapon, sort, defense, ..blank(id, it.name, Kind::Equipment) },
            &it.abilities,
            path,
        )
    }

    fn assent(
        &mut self,
        id: &str,
        it: Assent,
        skills: &Pool<CardId>,
        path: &Path,
    ) -> Result<CardId, Faults> {
        exactly(
            2,
            it.skills.len(),
            path.join("skills"),
            "an Assent has 2 Skills on its own card (unit.assent-defaults)",
        )?;
        exactly(
            5,
            it.skill_cards.len(),
            path.join("skill-cards"),
            "an Assent has 5 Skill cards (unit.assent-skills)",
        )?;
        exactly(
            2,
            it.slots.len(),
            path.join("slots"),
            "an Assent has 2 Equipment slots (equip.two-slots)",
        )?;
        if let Some(both) = it.skills.iter().find(|skill| it.skill_cards.contains(skill)) {
            return Err(Faults::one(
                path.join("skill-cards"),
                format!("`{both}` is on its own card already"),
            ));
        }
        let card = Card {
            skills: named_in(skills, &it.skills, &path.join("skills"))?,
            skill_cards: named_in(skills, &it.skill_cards, &path.join("skill-cards"))?,
            slots: it
                .slots
                .iter()
                .map(|slot| Some(slot.trim().to_lowercase()).filter(|slot| slot != "any"))
                .collect(),
            momentum: it.momentum.map_or(MOMENTUM_DICE, |dice| dice.0),
            ..gladiator(
                blank(id, it.name.clone(), Kind::Assent),
                (&it).into(),
                it.health.0,
                it.damage_type,
            )
        };
        self.add(card, &it.abilities, path)
    }

    /// Adds a card with the list of abilities at `path`.
    fn add(&mut self, mut card: Card, abilities: &[String], path: &Path) -> Result<CardId, Faults> {
        card.powers = card
            .skills
            .iter()
            .flat_map(|skill| self.cards[usize::from(skill.0)].powers.clone())
            .collect();
        let most = if matches!(card.kind, Kind::Skill | Kind::Equipment) {
            MAX_EXTRA_ABILITIES
        } else {
            MAX_OWN_ABILITIES
        };
        let path = path.join("abilities");
        if card.powers.len() + abilities.len() > most {
            return Err(Faults::one(
                path,
                format!(
                    "this card can have at most {most} abilities, counting those of its Skills"
                ),
            ));
        }
        self.add_texts(
            card,
            Role::Skill,
            abilities.iter().enumerate().map(|(at, text)| (text, path.join(at))),
        )
    }

    fn add_texts<'a>(
        &mut self,
        mut card: Card,
        role: Role,
        texts: impl IntoIterator<Item = (&'a String, Path)>,
    ) -> Result<CardId, Faults> {
        let (id, mut faults) = (CardId(self.cards.len() as u16), Faults::default());
        for ((text, path), number) in texts.into_iter().zip(1..) {
            let power = parse(text)
                .and_then(|ability| Power::new(role, text, ability))
                .map_err(|error| error.at(&path));
            let Some(mut power) = faults.keep(power.and_then(|power| self.link(power, &path)))
            else {
                continue;
            };
            (power.id, power.card) =
                (if number == 1 { card.id.clone() } else { format!("{}/{number}", card.id) }, id);
            card.powers.push(PowerId(self.powers.len() as u16));
            self.powers.push(power);
        }
        if self.powers.len().max(self.cards.len()) >= usize::from(u16::MAX) {
            faults.add(
                Path::new("cards"),
                format!("a pool has fewer than {} cards, and as few abilities", u16::MAX),
            );
        }
        for power in card.powers.iter().map(|id| &self.powers[usize::from(id.0)]) {
            (card.hooks, card.has_aura) =
                (card.hooks | power.hooks, card.has_aura || power.is_aura);
        }
        self.cards.push(card);
        faults.or(id)
    }

    /// Finds the Summon that an ability names, and notes the tokens that it gives.
    fn link(&mut self, power: Power, path: &Path) -> Result<Power, Faults> {
        let mut summons = None;
        for (effect, clause) in power.effects() {
            let refuse = |message: &str| Err(SyntaxError::new(&clause.span, message).at(path));
            match (effect, &self.summons) {
                (Effect::Summon(_), None) => return refuse("a Summon cannot summon"),
                (Effect::Summon(name), Some(pool)) => {
                    let card = *pool.get(name, path)?;
                    if *summons.get_or_insert(card) != card {
                        return refuse("one ability brings in one kind of Summon");
                    }
                }
                (Effect::Tokens { name, .. }, _) => {
                    self.tokens.insert(name.clone());
                    if self.tokens.len() > MAX_TOKEN_NAMES {
                        return refuse("a pool has at most 256 names of tokens");
                    }
                }
                _ => {}
            }
        }
        Ok(Power { summons, ..power })
    }
}
