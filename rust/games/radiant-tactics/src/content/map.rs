//! A map, with its steps and melee ranges worked out.

use lanista_core::content::{Faults, Path, refuse};
use lanista_core::grid::{Cell, Cells, Corners, Direction, MAX_SIDE, is_clear};

use super::options::{MapSize, Options};
use super::schema::{MapCard, Zone};
use crate::unit::Side;

const CELLS: usize = Cell::COUNT as usize;
/// The side of a formation.
const RANKS: u8 = 3;
/// The widest gap that any unit can jump.
const WIDEST_GAP: u8 = 3;

pub struct Map {
    pub columns: u8,
    pub rows: u8,
    /// Whether it is played by the Tactical Battle's rules (`tactical.differences`).
    pub is_tactical: bool,
    /// Whether every tile is like every other.
    pub is_plain: bool,
    pub board: Cells,
    /// Where a unit can stand.
    pub open: Cells,
    pub walls: Cells,
    pub rough: Cells,
    pub water: Cells,
    pub light_cover: Cells,
    pub heavy_cover: Cells,
    pub zone: Cells,
    pub points: Vec<Cells>,
    heights: [u8; CELLS],
    /// The bottom left tile of each formation.
    corners: [Cell; 2],
    edges: Vec<Vec<Edge>>,
    /// For no reach, a reach of 1, and a reach of 2.
    ranges: Vec<[Cells; 3]>,
}

/// One step from a tile.
pub struct Edge {
    pub to: Cell,
    /// Before any climbing.
    pub cost: u8,
    pub rise: i8,
    /// The tiles of gap that it jumps.
    pub gap: u8,
    /// The two tiles that a diagonal cuts between.
    pub between: Option<[Cell; 2]>,
}

impl Map {
    pub fn new(card: &MapCard, options: Options, zone: Zone, path: &Path) -> Result<Self, Faults> {
        let mut map = if card.terrain.is_empty() {
            Self::of_two_formations(options)
        } else {
            Self::read(card, path)?
        };
        for (at, text) in card.points.iter().enumerate() {
            map.points.push(map.area(text, &path.join("points").join(at))?);
        }
        if let Some(text) = &card.zone {
            map.zone = map.area(text, &path.join("zone"))?;
        }
        let front_row = |side| (0..RANKS).map(move |column| (side, column));
        match zone {
            Zone::Standard => {}
            Zone::Whole => map.zone = map.board,
            Zone::Front => {
                map.zone = front_row(Side::Red)
                    .chain(front_row(Side::Blue))
                    .map(|(side, cell)| map.formation_tile(side, cell))
                    .collect()
            }
        }
        let cells = || (0..Cell::COUNT).map(Cell::from_number);
        map.edges = cells().map(|cell| map.edges_from(cell)).collect();
        map.ranges =
            cells().map(|cell| [0, 1, 2].map(|reach| map.tiles_in_reach(cell, reach))).collect();
        Ok(map)
    }

    fn blank(columns: u8, rows: u8) -> Self {
        let (board, none) = (Cells::board(columns, rows), Cells::NONE);
        Self {
            columns,
            rows,
            is_tactical: false,
            is_plain: true,
            board,
            open: board,
            walls: none,
            rough: none,
            water: none,
            light_cover: none,
            heavy_cover: none,
            // win.zone
            zone: board - board.edge(Direction::North) - board.edge(Direction::South),
            points: Vec::new(),
            heights: [0; CELLS],
            corners: [Cell::new(0, 0), Cell::new(0, rows.saturating_sub(RANKS))],
            edges: Vec::new(),
            ranges: Vec::new(),
        }
    }

    /// `map.size`
    fn of_two_formations(options: Options) -> Self {
        Self::blank(RANKS, if options.size == MapSize::Apart { 3 * RANKS } else { 2 * RANKS })
    }

    fn read(card: &MapCard, path: &Path) -> Result<Self, Faults> {
        let (columns, rows) = (card.terrain[0].chars().count(), card.terrain.len());
        if ![columns, rows].iter().all(|side| (RANKS.into()..=MAX_SIDE.into()).contains(side)) {
            return refuse(
                path,
                "terrain",
                format!("a map's sides are from {RANKS} to {MAX_SIDE} tiles"),
            );
        }
        let mut map = Self { is_tactical: true, ..Self::blank(columns as u8, rows as u8) };
        for (cell, letter, path) in map.letters(&card.terrain, path, "terrain")? {
            let tile = Cells::only(cell);
            match letter {
                '.' => {}
                '#' => (map.walls, map.open) = (map.walls | tile, map.open - tile),
                '_' => map.open = map.open - tile,
                '^' => map.rough |= tile,
                '~' => map.water |= tile,
                '+' => map.light_cover |= tile,
                'H' => map.heavy_cover |= tile,
                _ => {
                    return Err(Faults::one(
                        path,
                        format!(
                            "`{}` is no terrain; expected one of: . # _ ^ ~ + H",
                            letter.escape_debug()
                        ),
                    ));
                }
            }
        }
        for (cell, letter, path) in map.letters(&card.heights, path, "heights")? {
            map.heights[cell.number() as usize] =
                letter.to_digit(10).ok_or_else(|| Faults::one(path, "a height is one digit"))?
                    as u8;
        }
        map.is_plain = map.open == map.board && map.rough.is_empty() && map.heights == [0; CELLS];
        for (side, corner) in [(Side::Red, card.red), (Side::Blue, card.blue)] {
            let corner = corner.unwrap_or(map.corners[side.index()]);
            let far = corner.offset((RANKS - 1).into(), (RANKS - 1).into());
            if !far.is_some_and(|far| {
                map.board.contains(far) && (Cells::rectangle(corner, far) - map.open).is_empty()
            }) {
                return refuse(
                    path,
                    &side.to_string(),
                    "a deployment zone is 3x3 tiles on the map, with no wall or gap",
                );
            }
            map.corners[side.index()] = corner;
        }
        Ok(map)
    }

    /// Each letter of these rows, which run from the top, with its tile and its row's path.
    fn letters(
        &self,
        rows: &[String],
        path: &Path,
        key: &str,
    ) -> Result<Vec<(Cell, char, Path)>, Faults> {
        let is_even = rows.len() == usize::from(self.rows)
            && rows.iter().all(|row| row.chars().count() == usize::from(self.columns));
        if !is_even && !rows.is_empty() {
            return refuse(
                path,
                key,
                format!("expected {} rows of {} tiles each", self.rows, self.columns),
            );
        }
        let row = |(text, at): (&String, u8)| {
            let tile = |(letter, column)| {
                (Cell::new(column, self.rows - 1 - at), letter, path.join(key).join(at))
            };
            text.chars().zip(0..).map(tile).collect::<Vec<_>>()
        };
        Ok(rows.iter().zip(0..).flat_map(row).collect())
    }

    fn area(&self, text: &str, path: &Path) -> Result<Cells, Faults> {
        let (first, second) = text.split_once('-').unwrap_or((text, text));
        let corner =
            |text: &str| text.trim().parse().ok().filter(|&cell| self.board.contains(cell));
        let area = corner(first)
            .zip(corner(second))
            .map(|(first, second)| Cells::rectangle(first, second));
        area.ok_or_else(|| {
            Faults::one(path.clone(), "give two corners that are on the map, such as `b3-f7`")
        })
    }

    fn edges_from(&self, from: Cell) -> Vec<Edge> {
        let gaps = self.board - self.open - self.walls;
        let edge = |to: Cell, gap, between| Edge {
            to,
            cost: from.steps_to(to) as u8 + u8::from(self.rough.contains(to)),
            rise: (self.height(to) - self.height(from)) as i8,
            gap,
            between,
        };
        let mut edges = Vec::new();
        for way in Direction::ALL.into_iter().filter(|_| self.open.contains(from)) {
            let ahead = std::iter::successors(from.step(way), |cell| cell.step(way));
            let landing = ahead.zip(0..=WIDEST_GAP).find(|&(cell, _)| !gaps.contains(cell));
            edges.extend(landing.map(|(to, gap)| edge(to, gap, None)));
            let between = from.step(way).zip(from.step(way.right()));
            edges.extend(between.and_then(|(one, other)| {
                Some(edge(one.step(way.right())?, 0, Some([one, other])))
            }));
        }
        edges.retain(|edge| self.open.contains(edge.to));
        edges
    }

    /// `target.melee`, `target.reach`, `tactical.terrain`
    fn tiles_in_reach(&self, from: Cell, reach: i32) -> Cells {
        if !self.open.contains(from) {
            return Cells::NONE;
        }
        let near = Cells::only(from).spread(reach, self.board) & (self.open - Cells::only(from));
        let is_level = |to: Cell| (self.height(to) - self.height(from)).abs() <= 1;
        near.into_iter()
            .filter(|&to| is_level(to) && is_clear(from, to, self.walls, Corners::Both))
            .collect()
    }

    #[inline]
    pub fn height(&self, tile: Cell) -> i32 {
        self.heights[tile.number() as usize].into()
    }

    #[inline]
    pub fn edges(&self, from: Cell) -> &[Edge] {
        &self.edges[from.number() as usize]
    }

    /// The tiles that a melee weapon of this reach strikes from here, and so those that it strikes here from.
    #[inline]
    pub fn melee_range(&self, from: Cell, reach: u8) -> Cells {
        self.ranges[from.number() as usize][usize::from(reach)]
    }

    /// The cells of a formation run from front left to back right, as the players see them.
    pub fn formation_tile(&self, side: Side, cell: u8) -> Cell {
        let (corner, rank) = (self.corners[side.index()], cell / RANKS);
        let row = if side == Side::Red { RANKS - 1 - rank } else { rank };
        Cell::new(corner.column() + cell % RANKS, corner.row() + row)
    }
}
