//! Cards by their features, worked out at load.

use lanista_core::observe::{Kinds, Sheet, effects, typical};
use lanista_core::{features, kinds};

use crate::ability::{Effect, PowerId, Script, Shaping};
use crate::content::{Kit, Library, Spell, Style, StyleWeapons, Weapon};
use crate::stat::Stat;
use crate::terms::{Condition, SpellType};

/// What any battle with the same cards can share.
#[derive(Default)]
pub struct Sheets {
    pub powers: Sheet<Does>,
    pub spells: Sheet<Magic>,
    pub styles: Sheet<Phased>,
    pub weapons: Sheet<Does>,
}

impl Sheets {
    pub fn new(library: &Library) -> Self {
        Self {
            powers: Sheet::new((0..library.powers.len() as u16).map(PowerId), |row, id| {
                Does::write(row, amounts_of(library, [id]));
            }),
            spells: Sheet::new(&library.spells, |row, spell| Magic::write(row, library, spell)),
            styles: Sheet::new(&library.styles, Phased::write),
            weapons: Sheet::new(&library.weapons, |row, it| Does::write(row, mean_line(it))),
        }
    }
}

pub struct KitSheets {
    /// By kit.
    pub summaries: Sheet<Summary>,
    /// For each kit, by item.
    pub gear: Vec<Sheet<Does>>,
}

impl KitSheets {
    pub fn new(library: &Library, kits: &[Kit]) -> Self {
        let gear = |kit: &Kit| {
            Sheet::new(kit.items().iter(), |row, item| match kit.weapons.contains(item) {
                true => library.sheets.weapons.copy(row, kit.arm(item).weapon.0),
                false => {
                    let card = kit.gear[item.index()].card;
                    let own = abilities(kit).into_iter().filter(|&id| library[id].card == card);
                    Does::write(row, amounts_of(library, own));
                }
            })
        };
        Self {
            summaries: Sheet::new(kits, |row, kit| Summary::write(row, library, kit)),
            gear: kits.iter().map(gear).collect(),
        }
    }
}

pub const CONDITIONS: Kinds<Condition> = kinds! {
    "mortal wound" => Condition::MortalWound,
    "control" => Condition::Knockdown | Condition::Daze | Condition::Stun | Condition::Blind
        | Condition::Silence | Condition::Immobilize | Condition::Scatter | Condition::Pull,
    "boost" => Condition::Rage | Condition::Fury | Condition::Poise | Condition::Advantage
        | Condition::Parry,
    "other harm" => _,
};

const EFFECTS: Kinds<Effect> = kinds! {
    "shape an attack" => Effect::Shape(_) | Effect::LowerEither(..),
    "modify" => Effect::Modify(..) | Effect::FightsWith(_) | Effect::FightsIn(_)
        | Effect::Boon(..) | Effect::FieldBoon,
    "cure or summon" => Effect::Lose(..) | Effect::Revive(_) | Effect::RestoreLimbs(..)
        | Effect::Restore(_)
        | Effect::Raise(_) | Effect::Reinforce,
    "attack" => Effect::AddAttacks(_) | Effect::AttackAgain { .. } | Effect::Attack(..)
        | Effect::MayShoot(_)
        | Effect::Counterattack | Effect::GoOn(_) | Effect::Echo | Effect::Burst(_)
        | Effect::Rain(_),
    "move" => Effect::MayCharge(..) | Effect::Leap | Effect::Shove(_) | Effect::MayStep(_)
        | Effect::Vault
        | Effect::Exchange(_) | Effect::RegainMovement,
    "other" => _,
};

const SHAPES: Kinds<SpellType> = kinds! {
    "a foe" => SpellType::Bolt | SpellType::Hex | SpellType::Touch | SpellType::Assault,
    "an area" => SpellType::Direct | SpellType::Indirect | SpellType::Cone | SpellType::Ray
        | SpellType::Mass,
    "a friend" => SpellType::Buff,
    "nothing" => SpellType::Aura | SpellType::Global | SpellType::Summon | SpellType::Instant,
};

#[derive(Clone, Copy)]
pub enum Outcome {
    /// An index of [`CONDITIONS`].
    Inflicts(usize),
    /// An index of [`EFFECTS`].
    Does(usize),
}

/// Each effect's kind, with its usual amount or else 1.
pub fn amounts(script: &Script) -> impl Iterator<Item = (Outcome, f32)> + Clone {
    effects(script).map(|effect| {
        let outcome = match effect {
            Effect::Inflict(condition, _)
            | Effect::InflictOn(_, condition, ..)
            | Effect::Shape(Shaping::Add(condition, _)) => {
                Outcome::Inflicts(CONDITIONS.of(condition))
            }
            _ => Outcome::Does(EFFECTS.of(effect)),
        };
        (outcome, effect.amount().map_or(1.0, typical))
    })
}

/// An ability that gives its card's boon does what the boon does too.
fn amounts_of(
    library: &Library,
    powers: impl IntoIterator<Item = PowerId>,
) -> impl Iterator<Item = (Outcome, f32)> + Clone {
    let mut all = Vec::new();
    for id in powers {
        all.extend(amounts(&library[id].script));
        if library[id].effects().any(|it| matches!(it, Effect::Boon(..) | Effect::FieldBoon)) {
            all.extend(
                library.card_of(id).grants.iter().flat_map(|&it| amounts(&library[it].script)),
            );
        }
    }
    all.into_iter()
}

/// Over its Precision lines and its Burst rows, at the highest level.
fn mean_line(weapon: &Weapon) -> impl Iterator<Item = (Outcome, f32)> + Clone {
    let count = (weapon.picks.len() + weapon.rows.len()).max(1) as f32;
    let lines =
        weapon.picks.iter().map(|pick| &pick.line).chain(weapon.rows.iter().flatten().flatten());
    lines.flat_map(|line| amounts(line)).map(move |(outcome, amount)| (outcome, amount / count))
}

/// Those that are not already summed in its stats, each once.
fn abilities(kit: &Kit) -> Vec<PowerId> {
    let standing = kit.standing.iter().map(|it| &it.holding);
    let all = kit.listeners.iter().flatten().chain(&kit.uses).chain(standing);
    let mut ids: Vec<PowerId> = all.map(|holding| holding.ability).collect();
    ids.sort_unstable_by_key(|id| id.0);
    ids.dedup();
    ids
}

fn inflicted((outcome, amount): (Outcome, f32)) -> Option<(usize, f32)> {
    if let Outcome::Inflicts(kind) = outcome { Some((kind, amount)) } else { None }
}

fn done((outcome, amount): (Outcome, f32)) -> Option<(usize, f32)> {
    if let Outcome::Does(kind) = outcome { Some((kind, amount)) } else { None }
}

features! {
    pub Does(amounts: impl Iterator<Item = (Outcome, f32)> + Clone) {
        amounts("inflicts", CONDITIONS.names, 6) => amounts.clone().filter_map(inflicted),
        amounts("does", EFFECTS.names, 20) => amounts.filter_map(done),
    }

    pub Magic(library: &Library, spell: &Spell) with {
        let powers =
            spell.effect.iter().chain(&spell.assaults).chain(&spell.own_abilities).copied();
        let attack = spell.attack.iter().flat_map(|script| amounts(script));
        let summon =
            spell.summons.iter().map(|_| (Outcome::Does(EFFECTS.of(&Effect::Reinforce)), 1.0));
    } {
        one_of("aimed at", SHAPES.names) => SHAPES.of(&spell.kind),
        flag("charges or channels") => spell.charges || spell.channels,
        part::<Does>("") =>
            |row| Does::write(row, amounts_of(library, powers).chain(attack).chain(summon)),
    }

    pub Phased(style: &Style) {
        flag("melee") => style.weapons != StyleWeapons::Ranged,
        flag("ranged") => style.weapons != StyleWeapons::Melee,
        number("waits", 3) => style.waits,
        number("advantage a phase", 4) => style.advantage_per_phase,
        number("repeats", 3) => style.repeats,
        number("first attacks", 6) => style.first_attacks.as_ref().map_or(0.0, typical),
        number("later attacks", 6) => style.later_attacks.as_ref().map_or(0.0, typical),
        number("later advantage", 4) => style.later_advantage,
        flag("fragile") => style.is_fragile,
    }

    pub Summary(library: &Library, kit: &Kit) with {
        let weapon = (kit.weapons & kit.held).first().map(|item| &library[kit.arm(item).weapon]);
    } {
        number("size", 4) => kit.size,
        number("guard", 6) => kit.base[Stat::Guard],
        number("charge roll", 6) => kit.base[Stat::ChargeRoll],
        number("spellpower", 6) => kit.base[Stat::Spellpower],
        number("keywords", 10) => Stat::KEYWORDS.iter().filter(|&&it| kit.base[it] > 0).count(),
        flag("burst") => kit.burst,
        number("burst dice", 4) => kit.dice.count,
        number("burst die sides", 10) => kit.dice.sides,
        amounts("first weapon inflicts", CONDITIONS.names, 6) =>
            weapon.into_iter().flat_map(mean_line).filter_map(inflicted),
        part::<Does>("abilities") => |row| Does::write(row, amounts_of(library, abilities(kit))),
    }
}
