//! Aiming a spell, and the tiles that it covers (`magic.areas`).

use lanista_core::grid::{Cell, Cells, Direction};
use tinyvec::ArrayVec;

use crate::action::Action;
use crate::content::{MAX_AREA, SpellId};
use crate::event::Event;
use crate::figure::Presence;
use crate::stat::Stat;
use crate::state::reading_order;
use crate::step::{Question, Step};
use crate::terms::SpellType;
use crate::unit::{Unit, Units};
use crate::work::{Aim, Casting, Potency, Task};
use crate::{Look, Play};

/// The most ways to lay one area.
pub const MAX_COVERS: usize = 2 * MAX_AREA * MAX_AREA;

/// The tiles whose centres are within half a tile of the line, the first left out.
fn ray(from: Cell, to: Cell) -> Cells {
    let (east, north) = from.offset_to(to);
    let is_near = |&cell: &Cell| {
        let (x, y) = from.offset_to(cell);
        cell != from && 4 * (x * north - y * east).pow(2) <= east * east + north * north
    };
    Cells::rectangle(from, to).into_iter().filter(is_near).collect()
}

impl<'a> Look<'a> {
    fn is_affected(self, casting: &Casting, unit: Unit) -> bool {
        let spell = &self.library()[casting.spell];
        match &spell.affects {
            Some(proviso) => {
                self.scope(&self.spell_frame(casting, Some(unit))).allows(Some(proviso))
            }
            None if self.type_of(casting) == SpellType::Aura => unit != casting.caster,
            None => true,
        }
    }

    /// The units that it can be aimed at: foes if it attacks, and else allies.
    pub fn spell_targets(self, casting: &Casting) -> Units {
        let (state, caster, from) = (self.state, casting.caster, self.state.at(casting.origin));
        let (spell, kind) = (&self.library()[casting.spell], self.type_of(casting));
        let side = if spell.attack.is_some() || kind == SpellType::Hex {
            caster.side().other()
        } else {
            caster.side()
        };
        let fallen = if spell.affects.is_some() {
            state.units_that_are(Presence::Fallen)
        } else {
            Units::NONE
        };
        (side.units() & (state.standing | fallen)).such_that(|unit| {
            let is_in_range = match kind {
                SpellType::Touch => from.steps_to(state.at(unit)) <= 1,
                SpellType::Buff | SpellType::Hex => {
                    self.check_range(caster, from, state.at(unit)).is_ok()
                }
                _ => self.can_shoot(caster, from, unit),
            };
            is_in_range
                && (!state.stands(unit) || self.may_target(caster, unit))
                && self.is_affected(casting, unit)
        })
    }

    /// The tiles that it can be aimed at.
    pub fn spell_tiles(self, casting: &Casting) -> Cells {
        let (map, caster, from) = (&self.game.map, casting.caster, self.state.at(casting.origin));
        let kind = self.type_of(casting);
        if kind == SpellType::Summon {
            let can_summon =
                !self.has(caster, Stat::NoSummons) && self.free_place(caster.side()).is_some();
            return if can_summon {
                map.melee_range(from, 1) - self.state.occupied()
            } else {
                Cells::NONE
            };
        }
        let tiles = if kind == SpellType::Indirect {
            map.board - map.walls
        } else {
            map.board - map.walls - Cells::only(from)
        };
        let is_seen = |to: Cell| {
            kind == SpellType::Indirect || !map.is_tactical || self.sees_past_walls(from, to)
        };
        tiles
            .into_iter()
            .filter(|&to| self.check_range(caster, from, to).is_ok() && is_seen(to))
            .collect()
    }

    pub fn each_aim(self, casting: &Casting, take: &mut impl FnMut(Action)) {
        let from = self.state.at(casting.origin);
        match self.type_of(casting) {
            SpellType::Bolt
            | SpellType::Buff
            | SpellType::Hex
            | SpellType::Touch
            | SpellType::Direct => {
                self.spell_targets(casting).iter().for_each(|unit| take(Action::Choose(unit)));
            }
            SpellType::Indirect | SpellType::Ray | SpellType::Mass | SpellType::Summon => {
                self.spell_tiles(casting).into_iter().for_each(|tile| take(Action::Tile(tile)));
            }
            SpellType::Cone => {
                let leads_in = |way: &Direction| {
                    from.step(*way).is_some_and(|ahead| self.game.map.board.contains(ahead))
                };
                Direction::ALL.into_iter().filter(leads_in).for_each(|way| take(Action::Way(way)));
            }
            SpellType::Aura | SpellType::Global | SpellType::Assault | SpellType::Instant => {
                take(Action::Accept)
            }
        }
    }

    fn can_aim(self, casting: &Casting) -> bool {
        // Some tile beside the caster will always do for these, on a map with no walls.
        if self.game.map.is_plain
            && matches!(self.type_of(casting), SpellType::Ray | SpellType::Indirect)
        {
            return true;
        }
        let mut is_any = false;
        self.each_aim(casting, &mut |_| is_any = true);
        is_any
    }

    /// The units from which it could be aimed at something.
    #[inline]
    pub fn origins(self, casting: Casting) -> Units {
        let origins = self.units_with(casting.caster, Stat::Origins) | casting.caster.into();
        origins.such_that(|origin| self.can_aim(&Casting { origin, ..casting }))
    }

    /// The different ways to lay its area over a tile, each by its corners.
    pub fn covers(self, casting: &Casting, tile: Cell) -> ArrayVec<[(Cell, Cell); MAX_COVERS]> {
        let (map, [wide, deep]) =
            (&self.game.map, self.library()[casting.spell].size(casting.potency));
        let offsets =
            |size: u8| if wide == deep && size % 2 == 1 { size / 2..size / 2 + 1 } else { 0..size };
        let mut covers = ArrayVec::new();
        for (wide, deep) in [(wide, deep), (deep, wide)] {
            for (left, below) in offsets(deep)
                .rev()
                .flat_map(|below| offsets(wide).rev().map(move |left| (left, below)))
            {
                let low =
                    Cell::new(tile.column().saturating_sub(left), tile.row().saturating_sub(below));
                let high = Cell::new(
                    (tile.column() + wide - 1 - left).min(map.columns - 1),
                    (tile.row() + deep - 1 - below).min(map.rows - 1),
                );
                if !covers.contains(&(low, high)) {
                    covers.push((low, high));
                }
            }
        }
        covers
    }

    pub fn covered_tiles(self, casting: &Casting) -> Cells {
        let (map, from) = (&self.game.map, self.state.at(casting.origin));
        match (self.type_of(casting), casting.aim) {
            (SpellType::Aura, _) => {
                map.board.into_iter().filter(|&tile| self.is_within(from, tile, 1)).collect()
            }
            (SpellType::Ray, Aim::Tile(to)) => ray(from, to),
            (_, Aim::Tile(tile)) => Cells::only(tile),
            (_, Aim::Unit(unit)) => Cells::only(self.state.at(unit)),
            (_, Aim::Area(low, high)) => Cells::rectangle(low, high),
            (_, Aim::Way(way)) => {
                let [wide, deep] =
                    self.library()[casting.spell].size(casting.potency).map(i32::from);
                let is_inside = |&tile: &Cell| {
                    let offset = from.offset_to(tile);
                    (1..=deep).contains(&way.along(offset))
                        && way.right().along(offset).abs() <= wide / 2
                };
                map.board.into_iter().filter(is_inside).collect()
            }
            (_, Aim::Nowhere) => map.board,
        }
    }

    pub fn victims(self, casting: &Casting) -> Units {
        let there = match casting.aim {
            Aim::Unit(unit) if self.type_of(casting).has_one_target() => {
                self.state.standing & unit.into()
            }
            _ => self.state.units_on(self.covered_tiles(casting)),
        };
        there.such_that(|unit| self.is_affected(casting, unit))
    }

    /// The channelled rays that a unit has just stepped or been pulled into (`spell.fire-ray`).
    #[inline]
    pub fn rays_crossed(self, unit: Unit, from: Cell) -> impl Iterator<Item = &'a Casting> {
        self.state.works.iter().filter_map(move |work| {
            let Task::Channel(casting) = &work.task else { return None };
            let tiles = (self.type_of(casting) == SpellType::Ray && casting.origin != unit)
                .then(|| self.covered_tiles(casting))?;
            (tiles.contains(self.state.at(unit))
                && !tiles.contains(from)
                && self.is_affected(casting, unit))
            .then_some(casting)
        })
    }
}

impl Play<'_> {
    pub fn offer_origin(&mut self, casting: Casting) {
        let origins = self.look().origins(casting);
        match origins.first().filter(|_| self.state.stands(casting.caster)) {
            None => self.note(casting.caster, "has nothing to aim its spell at", "magic.charging"),
            Some(origin) if origins.len() == 1 => self.offer_aim(Casting { origin, ..casting }),
            Some(_) => self.ask(Question::Origin(casting)),
        }
    }

    pub fn offer_aim(&mut self, casting: Casting) {
        self.ask(Question::Target(casting));
    }

    pub fn aim(&mut self, casting: Casting, action: Action) {
        let aim = match (self.look().type_of(&casting), action) {
            (SpellType::Direct, Action::Choose(unit)) => {
                return self.ask(Question::Cover { casting, tile: self.state.at(unit) });
            }
            (SpellType::Indirect, Action::Tile(tile)) => {
                return self.ask(Question::Cover { casting, tile });
            }
            (_, Action::Choose(unit)) => Aim::Unit(unit),
            (_, Action::Tile(tile)) => Aim::Tile(tile),
            (_, Action::Way(way)) => Aim::Way(way),
            _ => Aim::Nowhere,
        };
        self.discharge(Casting { aim, ..casting });
    }

    pub fn cover(&mut self, casting: Casting, tile: Cell, way: u8) {
        let (low, high) = self.look().covers(&casting, tile)[usize::from(way)];
        self.discharge(Casting { aim: Aim::Area(low, high), ..casting });
    }

    pub fn cross_rays(&mut self, unit: Unit, from: Cell) {
        for at in (0..self.look().rays_crossed(unit, from).count()).rev() {
            let ray = self.look().rays_crossed(unit, from).nth(at).copied();
            if let Some(casting) = ray {
                self.then([Step::Scorch { casting, unit }]);
            }
        }
    }

    fn unaimed(&mut self, unit: Unit, spell: SpellId) -> Casting {
        self.emit(Event::CardNote {
            unit,
            does: "sets off",
            card: self.library()[spell].card,
            rule: "magic.areas",
        });
        Casting {
            caster: unit,
            origin: unit,
            spell,
            slot: None,
            potency: Potency::PLAIN,
            aim: Aim::Nowhere,
        }
    }

    /// `spell.corpse-explosion`
    pub fn burst(&mut self, unit: Unit, spell: SpellId) {
        let casting = self.unaimed(unit, spell);
        self.ask(Question::Cover { casting, tile: self.state.at(unit) });
    }

    /// Over as many of the unit's side as it can cover, the first such place in reading order.
    pub fn rain(&mut self, unit: Unit, spell: SpellId) {
        let casting = self.unaimed(unit, spell);
        let (look, own) = (self.look(), self.state.taken[unit.side().index()]);
        let [wide, deep] = self.library()[spell].size(casting.potency);
        let (columns, rows) = (look.game.map.columns, look.game.map.rows);
        let corners = Cells::board(columns.saturating_sub(wide) + 1, rows.saturating_sub(deep) + 1)
            .into_iter();
        let areas = corners.map(|low| {
            (
                low,
                Cell::new((low.column() + wide).min(columns) - 1, (low.row() + deep).min(rows) - 1),
            )
        });
        let best = areas.min_by_key(|&(low, high)| {
            (std::cmp::Reverse((Cells::rectangle(low, high) & own).len()), reading_order(low))
        });
        if let Some((low, high)) = best {
            self.then([Step::Assail(Casting { aim: Aim::Area(low, high), ..casting })]);
        }
    }

    /// One tile nearer its end (`spelltype.mass`).
    pub fn roll_mass(&mut self, work: usize, casting: Casting, from: Cell) {
        let Aim::Tile(end) = casting.aim else { return };
        let at = from.step(super::movement::heading(from, end)).unwrap_or(end);
        self.state.works[work].task = Task::Mass { casting, at };
        if at == end || from == end {
            self.state.works.remove(work);
        }
        self.assail(Casting { aim: Aim::Tile(at), ..casting });
    }
}
