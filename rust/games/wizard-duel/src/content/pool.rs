//! Compiles every card on its own, whether a match will use it or not.

use lanista_core::ability::{Ability, Clause, Op, Who, parse, parse_amount, parse_group};
use lanista_core::content::{AmountText, Faults, Path, Pool, Spec, name_from};
use lanista_core::grid::{Cell, Cells};

use super::MAX_CROWD_ROWS;
use super::cards::{
    Arena, CrowdResult, CrowdTable, DisciplineCard, MinionCard, Number, SpellCard, SpellTable,
};
use crate::ability::{Aim, Effect, Filter, MAX_ABILITIES, Power, Role, Words};
use crate::rules::check_layout;

/// The row of a spell card that stands for each Wizard's own spell (`spell.discipline`).
pub const DISCIPLINE_SPELL: &str = "discipline-spell";

/// A Wizard or a Minion.
pub struct Body {
    pub name: String,
    pub stats: [i32; 3],
    pub health: u8,
    pub abilities: Vec<Power>,
}

pub struct Pools {
    pub spells: Pool<Power>,
    /// Each with its Action.
    pub minions: Pool<(Body, Power)>,
    pub disciplines: Pool<(Body, DisciplineCard)>,
    pub spell_cards: Pool<SpellTable>,
    pub crowd_results: Pool<Power>,
    pub crowd_cards: Pool<CrowdTable>,
    pub arenas: Pool<Arena>,
}

impl Pools {
    pub fn read(spec: &Spec, faults: &mut Faults) -> Self {
        let spells = Pool::read(spec, "spell", faults, |id, card: SpellCard, path| {
            let fields = ActionFields {
                range: card.range,
                target: card.target,
                damage: card.damage,
                effect: card.effect,
            };
            Ok(named(action(Role::Spell, fields, path)?, id, &card.name))
        });
        let minions = Pool::read(spec, "minion", faults, minion);
        let disciplines =
            Pool::read(spec, "discipline", faults, |id, card: DisciplineCard, path| {
                let mut faults = Faults::default();
                faults.keep(spells.get(&card.spell, &path.join("spell")));
                faults.keep(minions.get(&card.minion, &path.join("minion")));
                let stats = [card.r#move, card.skill, card.defence];
                let body =
                    body(id, &card.name, stats, card.health.0, &card.abilities, path, &mut faults);
                faults.or((body, card))
            });
        let spell_cards = Pool::read(spec, "spell-card", faults, |_, card: SpellTable, path| {
            let mut faults = Faults::default();
            if card.rows.len() != 6 {
                faults.add(
                    path.join("rows"),
                    format!("a spell card has 6 rows, not {}", card.rows.len()),
                );
            }
            for (row, id) in card.rows.iter().enumerate().filter(|(_, id)| *id != DISCIPLINE_SPELL)
            {
                faults.keep(spells.get(id, &path.join("rows").join(row)));
            }
            faults.keep(spells.get(&card.fallback, &path.join("fallback")));
            faults.or(card)
        });
        let crowd_results =
            Pool::read(spec, "crowd-result", faults, |id, card: CrowdResult, path| {
                Ok(named(
                    free_standing(Role::Crowd, &card.effect, &path.join("effect"))?,
                    id,
                    &card.name,
                ))
            });
        let crowd_cards = Pool::read(spec, "crowd-card", faults, |_, card: CrowdTable, path| {
            let mut faults = Faults::default();
            if !(1..=MAX_CROWD_ROWS).contains(&card.rows.len()) {
                faults.add(
                    path.join("rows"),
                    format!("a crowd card has from 1 to {MAX_CROWD_ROWS} rows"),
                );
            }
            for (row, id) in card.rows.iter().enumerate() {
                faults.keep(crowd_results.get(id, &path.join("rows").join(row)));
            }
            faults.or(card)
        });
        let arenas = Pool::read(spec, "arena", faults, |_, card: Arena, path| {
            card.check_terrain(&card.terrain, &path.join("terrain"))?;
            Ok(card)
        });
        Self { spells, minions, disciplines, spell_cards, crowd_results, crowd_cards, arenas }
    }
}

impl Arena {
    pub fn board(&self) -> Cells {
        Cells::board(self.columns.0 as u8, self.rows.0 as u8)
    }

    fn check_terrain(&self, terrain: &[Cell], path: &Path) -> Result<(), Faults> {
        let board = self.board();
        if let Some(at) = terrain.iter().position(|&cell| !board.contains(cell)) {
            return Err(Faults::one(
                path.join(at),
                format!("{} is outside the arena (arena.size)", terrain[at]),
            ));
        }
        check_layout(board, terrain.iter().copied().collect())
            .map_err(|illegal| Faults::one(path.clone(), illegal.to_string()))
    }
}

fn named(power: Power, id: &str, name: &Option<String>) -> Power {
    Power { id: id.to_owned(), name: name.clone().unwrap_or_else(|| name_from(id)), ..power }
}

fn minion(id: &str, card: MinionCard, path: &Path) -> Result<(Body, Power), Faults> {
    let mut faults = Faults::default();
    let stats = [card.r#move, card.skill, card.defence];
    let body = body(id, &card.name, stats, card.health.0, &card.abilities, path, &mut faults);
    let fields = ActionFields {
        range: card.range,
        target: card.target,
        damage: card.damage,
        effect: card.effect,
    };
    match faults.keep(action(Role::MinionAction, fields, path)) {
        Some(action) => faults.or((body, named(action, id, &card.name))),
        None => Err(faults),
    }
}

fn body(
    id: &str,
    name: &Option<String>,
    stats: [Number; 3],
    health: i32,
    texts: &[String],
    path: &Path,
    faults: &mut Faults,
) -> Body {
    let path = path.join("abilities");
    if texts.len() > MAX_ABILITIES {
        faults.add(path.clone(), format!("a model has at most {MAX_ABILITIES} abilities"));
    }
    let name = name.clone().unwrap_or_else(|| name_from(id));
    let abilities = texts.iter().enumerate().filter_map(|(at, text)| {
        let power = faults.keep(free_standing(Role::Ability, text, &path.join(at)))?;
        Some(named(power, &format!("{id}/{}", at + 1), &Some(name.clone())))
    });
    Body {
        abilities: abilities.collect(),
        name,
        stats: stats.map(|stat| stat.0),
        health: health as u8,
    }
}

/// A power that is aimed at nothing.
fn free_standing(role: Role, text: &str, path: &Path) -> Result<Power, Faults> {
    let power = parse(text).and_then(|ability| Power::new(role, Aim::Nothing, 0, ability));
    Ok(Power {
        text: text.to_owned(),
        path: path.clone(),
        ..power.map_err(|error| error.at(path))?
    })
}

/// The fields that spells and Minions share.
struct ActionFields {
    range: Option<Number>,
    target: Option<String>,
    damage: Option<AmountText>,
    effect: Option<String>,
}

fn action(role: Role, fields: ActionFields, path: &Path) -> Result<Power, Faults> {
    let ActionFields { range, target, damage, effect } = fields;
    let effect = effect.filter(|text| !text.trim().is_empty());
    let aim = match target.as_deref().map(|text| text.trim().to_lowercase()).as_deref() {
        None | Some("") => Aim::Model(None),
        Some("none") => Aim::Nothing,
        Some("empty space") => Aim::Space,
        Some(_) => {
            let group = parse_group(target.as_deref().unwrap_or_default());
            Aim::Model(Some(group.map_err(|error| error.at(&path.join("target")))?))
        }
    };
    if range.is_none() && !matches!(aim, Aim::Nothing) {
        return Err(Faults::one(path.clone(), "`range` is missing"));
    }
    let mut ability = match &effect {
        Some(text) => parse(text).map_err(|error| error.at(&path.join("effect")))?,
        None if damage.is_some() => Ability::default(),
        None => {
            return Err(Faults::one(path.clone(), "an Action needs `damage`, an `effect` or both"));
        }
    };
    if let Some(AmountText(text)) = &damage {
        if !matches!(aim, Aim::Model(_)) {
            return Err(Faults::one(
                path.join("damage"),
                "`damage` is for a Target model, and this has none",
            ));
        }
        let amount = parse_amount::<Words>(text).map_err(|error| error.at(&path.join("damage")))?;
        let effect =
            Effect::Damage { who: Who::only(Filter::Target), amount, splash: false, late: false };
        ability.prepend(Clause { op: Op::Do(effect, None), span: 0..0 });
    }
    let power = Power::new(role, aim, range.map_or(0, |range| range.0), ability);
    let parts = [
        range.map(|range| format!("range {}", range.0)),
        target.map(|target| format!("target: {target}")),
        damage.map(|damage| format!("{} Damage", damage.0)),
        effect,
    ];
    let text = parts.into_iter().flatten().collect::<Vec<_>>().join("; ");
    Ok(Power {
        text,
        path: path.join("effect"),
        ..power.map_err(|error| error.at(&path.join("effect")))?
    })
}
