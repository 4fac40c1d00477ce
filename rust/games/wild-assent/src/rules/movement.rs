//! Movement with facing: Normal, Swift and Flight, and what obstacles do to it.

use lanista_core::grid::{Cell, Cells, Direction};
use lanista_core::{Illegal, bits, follows_from_the_rest, require};

use crate::ability::Stat;
use crate::action::Action;
use crate::event::Event;
use crate::pieces::Obstacle;
use crate::state::State;
use crate::step::Question;
use crate::unit::{Troupe, Unit};
use crate::{Look, Play};

/// The Speed to cross Partial Cover (`cover.hop`).
const HOP: usize = 3;

/// For each facing, the fields on which a move can end that way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reach([Cells; 4]);

follows_from_the_rest!(Reach);

impl Reach {
    #[inline]
    pub fn fields(&self) -> Cells {
        self.0[0] | self.0[1] | self.0[2] | self.0[3]
    }

    /// A bit for each way to face on `cell`.
    #[inline]
    pub fn ways(&self, cell: Cell) -> u8 {
        (0..4).fold(0, |ways, way| ways | u8::from(self.0[way].contains(cell)) << way)
    }
}

/// One step from each of `from`, facing `way`: ahead or to a side, and if Swift diagonally ahead.
#[inline(always)]
fn stepped(from: Cells, way: Direction, swift: bool, open: Cells) -> Cells {
    let ahead = from.shifted(way);
    ahead & open | if swift { from | ahead } else { from }.sideways(way, open)
}

/// Two fields in a straight line from each of `from`, over `cover`, in a direction that it can step.
fn hopped(from: Cells, way: Direction, swift: bool, cover: Cells) -> Cells {
    let landing = |start: Cell, over: Cell| {
        let (east, north) = start.offset_to(over);
        over.offset(east, north)
    };
    let landings = |start| {
        stepped(Cells::only(start), way, swift, cover)
            .into_iter()
            .filter_map(move |over| landing(start, over))
    };
    from.into_iter().flat_map(landings).collect()
}

impl Look<'_> {
    /// The obstacles that nobody can stand on.
    #[inline]
    pub fn barriers(self) -> Cells {
        self.walls() | self.state.obstacles(Obstacle::PartialCover)
    }

    /// An empty Pit is unoccupied (`grid.unoccupied`).
    #[inline]
    pub fn unoccupied(self) -> Cells {
        self.game.format.board - self.state.occupied - self.barriers()
    }

    pub fn unoccupied_within(self, cell: Cell, distance: u8) -> Cells {
        (0..distance.min(12)).fold(Cells::only(cell), |near, _| near.grown()) & self.unoccupied()
    }

    pub fn check_in_arena(self, cell: Cell) -> Result<(), Illegal> {
        require(self.game.format.board.contains(cell), "grid.size", "that field is off the board")
    }

    pub fn check_unoccupied(self, cell: Cell) -> Result<(), Illegal> {
        self.check_in_arena(cell)?;
        require(
            !self.state.occupied.contains(cell),
            "grid.unoccupied",
            "that field has a Gladiator",
        )?;
        require(
            !self.barriers().contains(cell),
            "grid.unoccupied",
            "that field has cover or Blades",
        )
    }

    /// Whether a move can end there, by the rule for whatever is in the way.
    fn check_stop(self, cell: Cell) -> Result<(), Illegal> {
        require(!self.state.occupied.contains(cell), "move.blocked", "that field has a Gladiator")?;
        match self.state.obstacle_at(cell) {
            Some(Obstacle::PartialCover) => {
                require(false, "cover.partial-no-stop", "nobody may stop on Partial Cover")
            }
            Some(Obstacle::FullCover) => {
                require(false, "cover.full-move", "that field has Full Cover")
            }
            Some(Obstacle::Blades) => {
                require(false, "blades.as-cover", "that field has Spinning Blades")
            }
            Some(Obstacle::Pit) | None => Ok(()),
        }
    }

    #[inline]
    pub fn is_in_pit(self, unit: Unit) -> bool {
        self.state.obstacles(Obstacle::Pit).contains(self.state[unit].at)
            && !self.has(unit, Stat::IgnoresPits)
    }

    pub fn climb_fields(self, unit: Unit) -> Cells {
        self.unoccupied_within(self.state[unit].at, 1)
    }

    /// Spends the Speed a point at a time, on a step, on a turn, or on the last third of a hop.
    pub fn reach(self, unit: Unit, speed: i32) -> Reach {
        let (state, body) = (self.state, &self.state[unit]);
        let free = self.unoccupied() | Cells::only(body.at);
        let (flies, swift) = (self.flies(unit), self.is_swift(unit));
        let passable = if flies { self.game.format.board } else { free };
        let traps = if flies || self.has(unit, Stat::IgnoresPits) {
            Cells::NONE
        } else {
            state.obstacles(Obstacle::Pit)
        };
        let (speed, cover) = (speed.max(0) as usize, state.obstacles(Obstacle::PartialCover));
        let mut reached = [Cells::NONE; 4];
        reached[body.facing as usize] = Cells::only(body.at);
        // Where the hops that are under way will land, by the point of Speed that finishes them.
        let mut landings = [None; HOP];
        let by_cover = if flies || speed < HOP { Cells::NONE } else { cover.grown() };
        for spent in 0..speed {
            let moving @ [north, east, south, west] = reached.map(|fields| fields - traps);
            let turned = north | east | south | west;
            if spent + HOP <= speed && !(turned & by_cover).is_empty() {
                let hop = |way: Direction| {
                    hopped(moving[way as usize] & by_cover, way, swift, cover) & free
                };
                landings[(spent + HOP - 1) % HOP] = Some(Direction::ALL.map(hop));
            }
            // Written out for each facing, so that every shift is by a constant.
            reached[0] |= turned | stepped(north, Direction::North, swift, passable);
            reached[1] |= turned | stepped(east, Direction::East, swift, passable);
            reached[2] |= turned | stepped(south, Direction::South, swift, passable);
            reached[3] |= turned | stepped(west, Direction::West, swift, passable);
            if let Some(landed) = &landings[spent % HOP] {
                reached = std::array::from_fn(|way| reached[way] | landed[way]);
            }
        }
        Reach(reached.map(|fields| fields & free))
    }

    /// The reach of the move that this question offers, if it offers one.
    #[inline]
    pub fn reach_on_offer(self, question: Question) -> Reach {
        match question {
            Question::Turn { unit, moved: false } => self.reach(unit, self.speed(unit)),
            Question::Shift { unit, speed } => self.reach(unit, speed.into()),
            _ => Reach::default(),
        }
    }

    /// Whole moves: another field, whose facing is asked next, or a turn on the spot.
    #[inline]
    pub fn move_options(self, unit: Unit, out: &mut Vec<Action>) {
        let (body, reach) = (&self.state[unit], &self.state.reach);
        (reach.fields() - Cells::only(body.at)).list(out, Action::Move);
        let turns = reach.ways(body.at) & !(1 << body.facing as u8);
        bits(turns).for_each(|way| out.push(Action::Face(Direction::ALL[usize::from(way) % 4])));
    }

    pub fn check_move(self, unit: Unit, speed: i32, to: Cell) -> Result<(), Illegal> {
        require(
            to != self.state[unit].at,
            "move.rotate",
            "it is there already; to turn on the spot, say `face`",
        )?;
        self.check_in_arena(to)?;
        if self.flies(unit) {
            require(
                self.unoccupied().contains(to),
                "move.flight-landing",
                "a flier cannot stop on an occupied field",
            )?;
        }
        self.check_stop(to)?;
        require(
            self.reach(unit, speed).fields().contains(to),
            "move.budget",
            "no path that it may take, with its turns, gets there within its Speed",
        )
    }

    pub fn check_turning(self, unit: Unit, speed: i32, way: Direction) -> Result<(), Illegal> {
        require(way != self.state[unit].facing, "move.rotate", "it faces that way already")?;
        require(speed > 0, "move.rotate", "it has no Speed to turn with")
    }
}

impl State {
    pub fn enter(&mut self, unit: Unit, cell: Cell) {
        self[unit].at = cell;
        self.in_play |= unit;
        self.occupied |= Cells::only(cell);
    }
}

impl Play<'_> {
    /// Asks a question that may offer a move, and keeps its reach for the listing and the answer.
    pub fn offer_move(&mut self, question: Question) {
        self.state.reach = self.look().reach_on_offer(question);
        self.ask(question);
    }

    /// Makes a move that was on offer, and asks `by` which of its possible ways it ends up facing.
    pub fn walk(&mut self, unit: Unit, to: Cell, reach: Reach, by: Troupe) {
        let ways = reach.ways(to);
        self.relocate(unit, to, "move.budget");
        if ways.is_power_of_two() {
            self.face(unit, Direction::ALL[ways.trailing_zeros() as usize]);
        } else {
            self.ask(Question::Face { unit, ways, by });
        }
    }

    pub fn face(&mut self, unit: Unit, way: Direction) {
        self.state[unit].facing = way;
        self.emit(Event::Faces(unit, way));
    }

    /// However it gets there, a Pit traps it (`pit.any-entry`).
    pub fn relocate(&mut self, unit: Unit, to: Cell, rule: &'static str) {
        let from = self.state[unit].at;
        self.state.occupied = self.state.occupied - Cells::only(from);
        self.state.enter(unit, to);
        self.emit(Event::Moved { unit, from, to, rule });
        self.notice_pit(unit);
    }

    pub fn notice_pit(&mut self, unit: Unit) {
        if self.look().is_in_pit(unit) {
            self.state.fell |= unit;
            self.emit(Event::Fell(unit));
        }
    }
}
