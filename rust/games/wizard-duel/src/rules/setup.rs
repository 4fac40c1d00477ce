//! Set-up: Disciplines, Player 1, terrain, edges, deployment and fans.

use lanista_core::grid::{Cell, Cells, Direction};
use lanista_core::{Illegal, call, require};

use crate::event::Event;
use crate::model::{Model, Side};
use crate::step::{Question, Step};
use crate::{Look, Play};

/// Whether terrain leaves an arena fit to play in.
pub fn check_layout(board: Cells, terrain: Cells) -> Result<(), Illegal> {
    let (rule, open) = ("arena.legal-layout", board - terrain);
    let has_room = |edge| (board.edge(edge) & open).len() >= 2;
    require(Direction::ALL.into_iter().all(has_room), rule, "each edge must keep two open spaces")?;
    require(open.is_connected(), rule, "the open spaces must all connect")
}

impl Look<'_> {
    /// Red picks first, and Blue may not know what until it has picked too (`choice.discipline`).
    pub fn red_pick_is_secret(self) -> bool {
        self.question() == Some(Question::Discipline(Side::Blue))
            && self.game.seating[Side::Red as usize].discipline.is_none()
    }

    pub fn terrain_spaces(self) -> impl Iterator<Item = Cell> {
        self.empty_spaces().into_iter().filter(move |&cell| self.check_terrain(cell).is_ok())
    }

    pub fn check_terrain(self, cell: Cell) -> Result<(), Illegal> {
        self.check_empty(cell)?;
        check_layout(self.game.board, self.state.terrain | Cells::only(cell))
    }

    fn own_edge(self, model: Model) -> Cells {
        self.state[model.owner()].edge.map_or(Cells::NONE, |edge| self.game.board.edge(edge))
    }

    pub fn deploy_spaces(self, model: Model) -> Cells {
        self.own_edge(model) & self.empty_spaces()
    }

    pub fn check_deploy(self, model: Model, cell: Cell) -> Result<(), Illegal> {
        self.check_empty(cell)?;
        require(
            self.own_edge(model).contains(cell),
            "setup.deploy",
            "models start on their own edge",
        )
    }
}

impl Play<'_> {
    pub fn begin_setup(&mut self) {
        self.state.terrain = self.game.preset_terrain;
        self.then([Step::FindPlayerOne]);
        for side in [Side::Blue, Side::Red] {
            self.state[side].discipline = self.game.seating[side as usize].discipline;
            if self.state[side].discipline.is_none() {
                self.then([Step::Ask(Question::Discipline(side))]);
            }
        }
    }

    pub fn pick_discipline(&mut self, side: Side, index: u8) {
        self.state[side].discipline = Some(index);
        self.emit(Event::Picked(side));
    }

    pub fn find_player_one(&mut self) {
        self.emit(Event::Revealed(Side::Red));
        self.emit(Event::Revealed(Side::Blue));
        let one = self.game.player_one.unwrap_or_else(|| self.roll_off(Side::Red));
        (self.state.player_one, self.state.active) = (one, one);
        self.emit(Event::PlayerOne(one));
        let two = one.other();
        let deploy = |model| Step::Ask(Question::Deploy(model));
        self.then([
            Step::Ask(Question::Edge),
            deploy(one.wizard()),
            deploy(one.first_minion()),
            deploy(two.wizard()),
            deploy(two.first_minion()),
            Step::Fans,
            Step::StartPhase,
        ]);
        self.offer_terrain(self.game.pieces);
    }

    /// The winner of a roll-off in which `first` rolls first (`dice.roll-off`).
    fn roll_off(&mut self, first: Side) -> Side {
        loop {
            call!(self.table, 2, "a roll-off: {first}, then {}", first.other());
            let dice = [self.table.die(6), self.table.die(6)];
            self.emit(Event::RollOff { first, dice });
            if dice[0] != dice[1] {
                return if dice[0] > dice[1] { first } else { first.other() };
            }
        }
    }

    fn offer_terrain(&mut self, left: u8) {
        if left > 0 {
            self.then([Step::Ask(Question::Terrain { left })]);
        }
    }

    pub fn place_terrain(&mut self, cell: Cell, left: u8) {
        self.state.terrain |= Cells::only(cell);
        self.emit(Event::Terrain(cell));
        self.offer_terrain(left.saturating_sub(1));
    }

    pub fn pick_edge(&mut self, edge: Direction) {
        let one = self.state.player_one;
        let edges = [(one.other(), edge, "setup.edge"), (one, edge.opposite(), "setup.opposite")];
        for (side, edge, rule) in edges {
            self.state[side].edge = Some(edge);
            self.emit(Event::Edge { side, edge, rule });
        }
    }

    pub fn deploy(&mut self, model: Model, cell: Cell) {
        self.enter(model, cell);
        self.emit(Event::Deployed(model, cell));
    }

    pub fn count_fans(&mut self) {
        let winner = self.roll_off(self.state.player_one);
        self.gain_favor(winner, 1, "setup.fans");
        self.state.turn = 1;
    }
}
