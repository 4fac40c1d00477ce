//! Measuring, and a model's own Move.

use lanista_core::grid::{Cell, Cells};
use lanista_core::{Illegal, require};

use crate::ability::Stat;
use crate::event::Event;
use crate::model::{Model, Models};
use crate::step::Activation;
use crate::{Look, Play};

impl Look<'_> {
    #[inline]
    pub fn spaces_of(self, models: Models) -> Cells {
        models.iter().map(|model| self.state.at(model)).collect()
    }

    #[inline]
    pub fn empty_spaces(self) -> Cells {
        self.game.board - self.state.terrain - self.spaces_of(self.state.in_play)
    }

    /// Range ignores whatever is in the way (`range.count`).
    #[inline]
    pub fn empty_within(self, cell: Cell, range: i32) -> Cells {
        Cells::only(cell).spread(range, self.game.board) & self.empty_spaces()
    }

    /// Whether something can be put on `cell`.
    pub fn check_empty(self, cell: Cell) -> Result<(), Illegal> {
        self.check_free(cell, "arena.terrain", "arena.size")
    }

    /// Cites the first rule if terrain is in the way, and the second if a model is.
    fn check_free(
        self,
        cell: Cell,
        terrain: &'static str,
        models: &'static str,
    ) -> Result<(), Illegal> {
        require(self.game.board.contains(cell), "arena.size", "that space is outside the arena")?;
        require(!self.state.terrain.contains(cell), terrain, "that space has terrain")?;
        require(self.state.model_at(cell).is_none(), models, "that space has a model")
    }

    /// The empty spaces that `model` can get to, passing `over` obstacles or as its abilities allow.
    #[inline]
    pub fn reach(self, model: Model, distance: i32, over: bool) -> Cells {
        let empty = self.empty_spaces();
        let passable = if over || self.has(model, Stat::Flight) {
            self.game.board
        } else if self.has(model, Stat::IgnoresTerrain) {
            empty | self.state.terrain
        } else {
            empty
        };
        Cells::only(self.state.at(model)).spread(distance, passable) & empty
    }

    #[inline]
    pub fn move_spaces(self, model: Model) -> Cells {
        self.reach(model, self.stat(model, Stat::Move), false)
    }

    #[inline]
    pub fn is_beside_enemy(self, model: Model) -> bool {
        let here = self.state.at(model);
        self.state.enemies_of(model).iter().any(|enemy| self.state.at(enemy).steps_to(here) == 1)
    }

    pub fn check_move(self, now: Activation, to: Cell) -> Result<(), Illegal> {
        let (model, from) = (now.model, self.state.at(now.model));
        require(!now.moved, "activate.allowance", "this model has made its Move")?;
        let free = !self.has(model, Stat::NoMove);
        require(free, "ability.status", "an ability stops this model from moving")?;
        self.check_free(to, "move.terrain", "move.models")?;
        let distance = self.stat(model, Stat::Move);
        require(from.steps_to(to) <= distance, "move.distance", "that is further than its Move")?;
        if self.move_spaces(model).contains(to) {
            return Ok(());
        }
        let but_for_models =
            Cells::only(from).spread(distance, self.game.board - self.state.terrain);
        require(
            but_for_models.contains(to) || self.has(model, Stat::IgnoresTerrain),
            "move.terrain",
            "the way round the terrain is too long",
        )?;
        require(false, "move.models", "the way round the other models is too long")
    }
}

impl Play<'_> {
    pub fn take_move(&mut self, now: Activation, to: Cell) {
        let model = now.model;
        self.carry_on(Activation { moved: true, ..now });
        // An activation that a spell grants is free of this (`move.spell-exempt`).
        if !now.granted && self.look().is_beside_enemy(model) {
            self.emit(Event::Leaving(model));
            self.take_damage(model, self.look().stat(model, Stat::Leaving));
            if self.state.health(model) == 0 {
                return self.count_the_fallen(false);
            }
        }
        self.relocate(model, to, "move.distance");
    }

    #[inline]
    pub fn relocate(&mut self, model: Model, to: Cell, rule: &'static str) {
        let from = std::mem::replace(&mut self.state.at[model as usize], to);
        self.emit(Event::Moved { model, from, to, rule });
    }
}
