//! Placing obstacles and deploying Gladiators.

use lanista_core::grid::{Cell, Cells};
use lanista_core::{Illegal, require};

use crate::content::Format;
use crate::event::Event;
use crate::pieces::Obstacle;
use crate::step::{Question, Step};
use crate::unit::{Side, Unit, Units};
use crate::{Look, Play};

impl Format {
    /// `placed` is every obstacle so far, of both sides.
    pub fn check_obstacle(&self, side: Side, cell: Cell, placed: Cells) -> Result<(), Illegal> {
        let in_zone = self.obstacle_zones[side as usize].contains(cell);
        require(
            in_zone,
            "setup.obstacle-zones",
            "a side's obstacles go between its starting columns and the centre line",
        )?;
        require(
            !placed.grown().contains(cell),
            "setup.obstacle-spacing",
            "no obstacle may be on or adjacent to another",
        )
    }

    pub fn check_deployment(&self, side: Side, cell: Cell, occupied: Cells) -> Result<(), Illegal> {
        let in_zone = self.deploy_zones[side as usize].contains(cell);
        require(in_zone, "setup.deploy-zones", "a side deploys in the two columns at its own end")?;
        require(!occupied.contains(cell), "grid.unoccupied", "that field has a Gladiator")
    }
}

impl Look<'_> {
    pub fn all_obstacles(self) -> Cells {
        self.state.obstacles.into_iter().fold(Cells::NONE, |all, kind| all | kind)
    }

    pub fn obstacle_fields(self, side: Side) -> Cells {
        self.game.format.obstacle_zones[side as usize] - self.all_obstacles().grown()
    }

    pub fn undeployed(self, side: Side) -> Units {
        (self.state.carded & side.units()) - self.state.in_play
    }

    pub fn deploy_fields(self, side: Side) -> Cells {
        self.game.format.deploy_zones[side as usize] - self.state.occupied
    }
}

impl Play<'_> {
    pub fn offer_obstacle(&mut self, side: Side, mut left: [u8; 2]) {
        let kinds = left[side as usize];
        let has_room = !self.look().obstacle_fields(side).is_empty();
        if !has_room {
            let unplaced = Obstacle::ALL.iter().filter(|&&kind| kinds >> kind as u8 & 1 == 1);
            unplaced.for_each(|&kind| self.emit(Event::LeftOut(side, kind)));
            left[side as usize] = 0;
        }
        if left != [0; 2] {
            self.then([Step::Obstacles { side: side.other(), left }]);
        }
        if left[side as usize] != 0 {
            self.ask(Question::Obstacle { side, kinds });
        }
    }

    pub fn take_obstacle(&mut self, side: Side, kind: Obstacle) {
        if let Some(Step::Obstacles { left, .. }) = self.state.steps.iter_mut().next() {
            left[side as usize] &= !(1 << kind as u8);
        }
        self.ask(Question::ObstacleField(side, kind));
    }

    pub fn place_obstacle(&mut self, side: Side, kind: Obstacle, cell: Cell) {
        self.state.obstacles[kind as usize] |= Cells::only(cell);
        self.emit(Event::Obstacle(side, kind, cell));
    }

    pub fn offer_deployment(&mut self, side: Side) {
        if let Some(side) =
            [side, side.other()].into_iter().find(|&side| !self.look().undeployed(side).is_empty())
        {
            self.then([Step::Ask(Question::Deploy(side)), Step::Deploy(side.other())]);
        }
    }

    pub fn deploy(&mut self, unit: Unit, cell: Cell) {
        self.state.enter(unit, cell);
        self.emit(Event::Deployed(unit, cell));
    }

    pub fn offer_any_facing(&mut self, unit: Unit) {
        self.ask(Question::Face { unit, ways: 0b1111, by: self.look().troupe_of(unit) });
    }

    /// `setup.simultaneous`
    pub fn use_layout(&mut self) {
        let Some(layout) = &self.game.format.layout else { return };
        for (side, obstacles) in Side::BOTH.into_iter().zip(&layout.obstacles) {
            obstacles.iter().for_each(|&(kind, cell)| self.place_obstacle(side, kind, cell));
        }
        for (side, stands) in Side::BOTH.into_iter().zip(&layout.stands) {
            for (unit, &(cell, way)) in self.look().undeployed(side).iter().zip(stands) {
                self.deploy(unit, cell);
                self.face(unit, way);
            }
        }
    }
}
