//! Makes one battle of a setup. It compiles no card, so it is cheap.

use std::sync::Arc;

use lanista_core::content::{Faults, Path, refuse};
use lanista_core::grid::{Cell, Cells};
use lanista_core::hint::advice;

use super::entry::{Entry, read_conditions};
use super::kit::Rune;
use super::outfit::{Extras, outfit};
use super::schema::{Line, Member, Objective, Setup};
use super::{Kit, Library, Map, Options};
use crate::RadiantTactics;
use crate::figure::{Figure, Presence};
use crate::observe::KitSheets;
use crate::stat::Stat;
use crate::state::{PHASES, State};
use crate::terms::Condition;
use crate::unit::{Side, Unit, Units};

/// The most kinds of unit that spells can summon in one battle.
const MAX_CONJURED: usize = 64;
const CELLS: [&str; 9] = [
    "front-left",
    "front-centre",
    "front-right",
    "middle-left",
    "middle-centre",
    "middle-right",
    "back-left",
    "back-centre",
    "back-right",
];

/// What the setup says of the battle as a whole.
pub struct Terms {
    pub objective: Objective,
    pub turns: u8,
    pub overtime: bool,
    pub chooser: Option<Side>,
    pub first: Option<Side>,
    pub exhaustion: i32,
    pub biome: Option<String>,
    /// The units that begin off the map.
    pub reserves: Units,
}

/// One unit of the setup.
struct Listed<'a> {
    unit: Unit,
    member: &'a Member,
    path: Path,
}

/// The cells of a formation in the order that a squad takes them: by letter, then the rest.
pub fn cell_order(grid: &str, path: &Path) -> Result<[u8; 9], Faults> {
    let rows: Vec<&str> = grid.trim().split('/').collect();
    let letters = rows.concat().to_ascii_uppercase().into_bytes();
    if rows.iter().any(|row| row.len() != 3)
        || letters.len() != 9
        || !letters.iter().all(|it| *it == b'.' || it.is_ascii_uppercase())
    {
        return Err(Faults::one(
            path.clone(),
            "write three rows of three letters or dots, such as `ACE/.D./.BF`",
        ));
    }
    let mut order: [u8; 9] = std::array::from_fn(|cell| cell as u8);
    order.sort_by_key(|&cell| (letters[usize::from(cell)] == b'.', letters[usize::from(cell)]));
    Ok(order)
}

pub fn stage(
    library: Arc<Library>,
    setup: &Setup,
    options: Options,
) -> Result<RadiantTactics, Faults> {
    let path = Path::new("setup");
    let (card, map_card) = library.maps.get(&setup.map, &path.join("map"))?;
    let map = Map::new(card, options, setup.zone, &Path::card("map", &setup.map))?;
    if setup.objective == Objective::Points && map.points.is_empty() {
        return refuse(&path, "objective", "this map has no capture points");
    }
    let listed = list(setup, &path)?;
    let granted = Entry::list(&setup.granted, &path, "granted")?;
    let extras = Extras { options, granted: &granted, ..Extras::default() };
    let mut kits = outfit_all(&library, &listed, extras)?;
    add_conjured(&library, &mut kits, extras, &path)?;

    let mut cards: Vec<u16> =
        kits.iter().flat_map(|kit| kit.cards.iter().copied()).chain([*map_card]).collect();
    let mut tiles = Vec::new();
    for (side, name) in [(Side::Red, &setup.red_formation), (Side::Blue, &setup.blue_formation)] {
        let formation = name
            .as_ref()
            .map(|id| library.formations.get(id, &path.join(format!("{side}-formation"))))
            .transpose()?;
        cards.extend(formation.map(|it| it.1));
        let order = formation.map_or(std::array::from_fn(|cell| cell as u8), |it| it.0);
        let squad: Vec<(&Listed<'_>, &Kit)> =
            listed.iter().zip(&kits).filter(|it| it.0.unit.side() == side).collect();
        tiles.extend(place(&map, side, order, &squad, tiles.iter().copied().collect())?);
    }
    let listeners =
        kits.iter().flat_map(|kit| kit.listeners.iter().flatten()).map(|it| &library[it.ability]);
    let auras = kits.iter().fold(Default::default(), |all, kit| kit.auras | all);
    let mut game = RadiantTactics {
        terms: terms(&library, setup, &listed, &path)?,
        setup: setup.clone(),
        auras,
        readings: crate::ability::standing::readings(&library, &kits, auras),
        overheard: listeners
            .filter(|power| power.is_overheard())
            .filter_map(|power| power.moment())
            .collect(),
        cards_in_use: with_their_needs(&library, cards),
        deployed: State::default(),
        sheets: KitSheets::new(&library, &kits),
        library,
        map,
        options,
        kits,
    };
    game.deployed = game.deploy(&listed, &tiles)?;
    Ok(game)
}

fn list<'a>(setup: &'a Setup, path: &Path) -> Result<Vec<Listed<'a>>, Faults> {
    let mut listed = Vec::new();
    for (side, members) in [(Side::Red, &setup.red), (Side::Blue, &setup.blue)] {
        if !(1..=Unit::PER_SIDE).contains(&members.len()) {
            return refuse(
                path,
                &side.to_string(),
                format!("a side has from 1 to {} units", Unit::PER_SIDE),
            );
        }
        if members.iter().all(|member| member.reserve) {
            return refuse(path, &side.to_string(), "at least one unit must begin on the map");
        }
        for (at, member) in members.iter().enumerate() {
            let path = path.join(side).join(at);
            let is_sound = |number: usize| {
                number != at && members.get(number).is_some_and(|it| summoner(it).is_none())
            };
            if !summoner(member).is_none_or(is_sound) {
                return Err(Faults::one(
                    path,
                    "a summoner is given by its number on the same side, and is no summon itself",
                ));
            }
            listed.push(Listed { unit: Unit::new(side, at), member, path });
        }
    }
    Ok(listed)
}

/// Its summoner's place on its side.
fn summoner(member: &Member) -> Option<usize> {
    member.kept_by.or(member.summoned_by).map(|number| number.0 as usize - 1)
}

fn outfit_all(
    library: &Library,
    listed: &[Listed<'_>],
    extras: Extras<'_>,
) -> Result<Vec<Kit>, Faults> {
    let keeps = |keeper: &Listed<'_>, it: &Listed<'_>| {
        it.unit.side() == keeper.unit.side()
            && it.member.kept_by.is_some_and(|number| number.0 as usize == keeper.unit.number())
    };
    let outfit_one = |it: &Listed<'_>, runes: &[Rune]| {
        let summons = listed.iter().filter(|other| keeps(it, other)).count() as i32;
        outfit(library, it.member, Extras { summons, runes, ..extras }, &it.path)
    };
    let mut faults = Faults::default();
    let kits: Vec<Kit> = listed.iter().filter_map(|it| faults.keep(outfit_one(it, &[]))).collect();
    // A fault in what the setup grants is found with every unit.
    faults.0.dedup();
    let mut kits = faults.or(kits)?;
    for (at, it) in listed.iter().enumerate() {
        // summoner.summons
        let keeper = listed.iter().position(|keeper| keeps(keeper, it));
        if keeper.is_some_and(|keeper| kits[keeper].base[Stat::SummonSize] < kits[at].size.into()) {
            return refuse(
                &it.path,
                "kept-by",
                "that unit's Summoner mastery cannot keep a summon of this size; `summoned-by` needs none",
            );
        }
        let smiths = listed.iter().zip(&kits).filter(|(other, kit)| {
            other.unit.side() == it.unit.side() && kit.base[Stat::SharesRunes] > 0
        });
        let runes: Vec<Rune> =
            smiths.flat_map(|(_, kit)| kit.gear.iter().filter_map(|gear| gear.arm.rune)).collect();
        if !runes.is_empty() {
            kits[at] = outfit_one(it, &runes)?;
        }
    }
    Ok(kits)
}

/// Adds a kit for each unit that a spell of these kits can summon, and that one of those can.
fn add_conjured(
    library: &Library,
    kits: &mut Vec<Kit>,
    extras: Extras<'_>,
    path: &Path,
) -> Result<(), Faults> {
    let (mut seen, mut known) = (0, Vec::new());
    while seen < kits.len() {
        let cards: Vec<&String> =
            kits[seen].spells.iter().filter_map(|it| library[it.spell].summons.as_ref()).collect();
        for card in cards {
            if !known.contains(&card) {
                known.push(card);
                let member = Member { card: card.clone(), ..Member::default() };
                kits.push(Kit { is_conjured: true, ..outfit(library, &member, extras, path)? });
            }
        }
        if known.len() > MAX_CONJURED {
            return Err(Faults::one(
                path.clone(),
                format!("a battle's spells summon at most {MAX_CONJURED} kinds of unit"),
            ));
        }
        seen += 1;
    }
    Ok(())
}

/// Each unit's tile. Those with no `at` take the formation's first cells, the front line first.
fn place(
    map: &Map,
    side: Side,
    order: [u8; 9],
    squad: &[(&Listed<'_>, &Kit)],
    mut taken: Cells,
) -> Result<Vec<Cell>, Faults> {
    let mut tiles = vec![None; squad.len()];
    for (tile, (it, _)) in tiles.iter_mut().zip(squad) {
        let Some(text) = it
            .member
            .at
            .as_ref()
            .map(|text| text.trim().to_lowercase().replace("center", "centre"))
        else {
            continue;
        };
        let named = CELLS
            .iter()
            .position(|name| *name == text)
            .map(|cell| map.formation_tile(side, cell as u8));
        let Some(cell) = named.or_else(|| text.parse().ok()) else {
            return refuse(
                &it.path,
                "at",
                format!(
                    "`{text}` is neither a tile such as b3 nor a cell of a formation; {}",
                    advice(&text, CELLS)
                ),
            );
        };
        if !map.open.contains(cell) {
            return refuse(&it.path, "at", format!("{cell} is no place to stand on this map"));
        }
        if taken.contains(cell) && !it.member.reserve {
            return refuse(&it.path, "at", format!("{cell} is taken by an earlier unit"));
        }
        *tile = Some(cell);
        if !it.member.reserve {
            taken |= Cells::only(cell);
        }
    }
    let mut waiting: Vec<usize> =
        (0..squad.len()).filter(|&at| tiles[at].is_none() && !squad[at].0.member.reserve).collect();
    waiting.sort_by_key(|&at| squad[at].1.line == Line::Back);
    let mut cells: Vec<u8> = order
        .into_iter()
        .filter(|&cell| !taken.contains(map.formation_tile(side, cell)))
        .take(waiting.len())
        .collect();
    cells.sort_by_key(|cell| cell / 3);
    if let Some(&over) = waiting.get(cells.len()) {
        return Err(Faults::one(
            squad[over].0.path.clone(),
            "the formation is full: give this unit an `at`",
        ));
    }
    waiting
        .into_iter()
        .zip(cells)
        .for_each(|(at, cell)| tiles[at] = Some(map.formation_tile(side, cell)));
    // A reserve comes in at the back.
    Ok(tiles.into_iter().map(|tile| tile.unwrap_or(map.formation_tile(side, 7))).collect())
}

fn terms(
    library: &Library,
    setup: &Setup,
    listed: &[Listed<'_>],
    path: &Path,
) -> Result<Terms, Faults> {
    let trees = &library.trees;
    setup.biome.as_ref().map(|tree| trees.get(tree, &path.join("biome"))).transpose()?;
    let is_biome = |id: &&str| trees.get(id, path).is_ok_and(|tree| tree.fields.family == "biome");
    Ok(Terms {
        objective: setup.objective,
        turns: setup
            .turns
            .map_or(if setup.objective == Objective::Points { 5 } else { 3 }, |turns| {
                turns.0 as u8
            }),
        overtime: setup.overtime != Some(false),
        chooser: setup.chooser,
        first: setup.first,
        exhaustion: setup.exhaustion.0,
        biome: setup.biome.clone().or_else(|| trees.ids().find(is_biome).map(str::to_owned)),
        reserves: listed.iter().filter(|it| it.member.reserve).map(|it| it.unit).collect(),
    })
}

/// The ids of these cards, of the core ones, and of all that they need.
fn with_their_needs(library: &Library, cards: Vec<u16>) -> Vec<String> {
    let mut is_used: Vec<bool> = library.cards.iter().map(|card| card.is_core).collect();
    cards.into_iter().for_each(|card| is_used[usize::from(card)] = true);
    let mut waiting: Vec<usize> = (0..is_used.len()).filter(|&card| is_used[card]).collect();
    while let Some(card) = waiting.pop() {
        let needs = library.cards[card]
            .refers
            .iter()
            .filter_map(|id| library.cards.iter().position(|it| it.id == *id));
        waiting.extend(needs.filter(|&need| !std::mem::replace(&mut is_used[need], true)));
    }
    library.cards.iter().zip(is_used).filter(|it| it.1).map(|it| it.0.id.clone()).collect()
}

impl RadiantTactics {
    /// Makes a unit new from its kit, off the map (`focus.refill`).
    pub(crate) fn muster(&self, state: &mut State, unit: Unit, kit: u8, at: Cell) {
        let &Kit { held, broken, dropped, equipped: spells, .. } = &self.kits[usize::from(kit)];
        state[unit] = Figure {
            kit,
            at,
            held,
            broken,
            dropped,
            spells,
            status: Presence::Reserve,
            ..Figure::default()
        };
        self.refit(state, unit);
        state[unit].focus = self.look(state).focus_cap(unit);
    }

    fn deploy(&self, listed: &[Listed<'_>], tiles: &[Cell]) -> Result<State, Faults> {
        let mut state =
            State { chooser: self.terms.chooser.unwrap_or_default(), ..State::default() };
        for (kit, (Listed { unit, member, path }, &tile)) in listed.iter().zip(tiles).enumerate() {
            let unit = *unit;
            self.muster(&mut state, unit, kit as u8, tile);
            read_conditions(
                &self.library,
                &mut state[unit],
                &member.conditions,
                PHASES,
                &path.join("conditions"),
            )?;
            state[unit].drained = member.drained.0 as i8;
            state[unit].summoner = summoner(member).map(|place| Unit::new(unit.side(), place));
            if !state[unit].dropped.is_empty() && state[unit].stacks[Condition::ArmLoss] == 0 {
                return refuse(
                    path,
                    "gear",
                    "gear is `dropped` only by a unit with `arm loss` under `conditions`",
                );
            }
            self.settle_injuries(&mut state, unit);
            let is_barred =
                state[unit].summoner.is_some() && self.look(&state).has(unit, Stat::NoSummons);
            if !member.reserve {
                state.set_status(unit, if is_barred { Presence::Gone } else { Presence::Standing });
            }
        }
        for Listed { unit, path, .. } in listed {
            let sound = self.look(&state).sound_unit(*unit);
            sound.map_err(|broken| Faults::one(path.clone(), broken.to_string()))?;
        }
        Ok(state)
    }

    /// After a unit is given conditions from outside. One with an arm lost and both hands full has lost
    /// its last piece of gear, unless it says which (`win.carry-over`).
    pub(crate) fn settle_injuries(&self, state: &mut State, unit: Unit) {
        let (held, is_one_free) = self.look(state).hands(unit);
        let figure = &mut state[unit];
        match figure.stacks[Condition::ArmLoss] {
            0 => figure.dropped = Default::default(),
            1 if figure.dropped.is_empty() && !is_one_free => {
                figure.dropped = crate::figure::Items::of(held.iter().last())
            }
            _ => {}
        }
        self.refit(state, unit);
    }
}
