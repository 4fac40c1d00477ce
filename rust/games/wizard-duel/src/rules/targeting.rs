//! Range, sight, and who may be a Target.

use lanista_core::grid::{Cell, Corners, is_clear};
use lanista_core::{Illegal, require};

use super::Versus;
use crate::Look;
use crate::ability::{Aim, Frame, Power, Stat};
use crate::content::CornerSight;
use crate::model::{Model, Models, Target};
use crate::step::Activation;

impl Look<'_> {
    #[inline]
    pub fn corners(self) -> Corners {
        match self.game.options.corner {
            CornerSight::TwoBlock => Corners::Both,
            CornerSight::AnyBlocks => Corners::Any,
        }
    }

    #[inline]
    pub fn line_is_clear(self, from: Cell, to: Cell) -> bool {
        is_clear(from, to, self.state.terrain, self.corners())
    }

    /// Whether `model`, standing on `from`, has sight of `to`. Models never block it.
    #[inline]
    pub fn sees(self, model: Model, from: Cell, to: Cell) -> bool {
        self.line_is_clear(from, to)
            || self.has(model, Stat::IgnoresTerrain)
            || self.has(model, Stat::SharedSight)
                && self.line_is_clear(self.state.at(model.owner().wizard()), to)
    }

    #[inline]
    pub fn range(self, model: Model, power: &Power, target: Target) -> i32 {
        (power.range + self.bonus(model, Stat::Range, Versus::new(model, target))).max(0)
    }

    #[inline]
    pub fn action_frame(self, model: Model, target: Target) -> Frame {
        let frame = Frame::new(self.action_of(model), model, self.state.side_of(model), target);
        Frame { attacker: Some(model), ..frame }
    }

    /// The models that the Action may be aimed at, wherever they stand (`resolve.who`).
    #[inline]
    pub fn fitting_targets(self, model: Model, power: &Power) -> Models {
        let Aim::Model(filter) = &power.aim else { return Models::NONE };
        let frame = self.action_frame(model, Target::Nothing);
        let fitting =
            filter.as_ref().map_or(self.state.in_play, |group| self.scope(&frame).living(group));
        if power.harms_target { fitting - Models::only(model) } else { fitting }
    }

    #[inline]
    fn in_range_and_sight(self, model: Model, power: &Power, other: Model) -> bool {
        let (from, to) = (self.state.at(model), self.state.at(other));
        from.steps_to(to) <= self.range(model, power, Target::Model(other))
            && self.sees(model, from, to)
    }

    /// Those of `targets` that statuses make `model` pick from; all, if it can obey none of them.
    #[inline]
    fn compelled(self, model: Model, targets: Models) -> Models {
        let orders = self.statuses_in_force(model, Stat::MustTarget);
        let named = |named, status: &crate::state::Status| {
            named | Models::of(Model::ALL.get(status.value as usize).copied())
        };
        let obeying = orders.fold(Models::NONE, named) & targets;
        if obeying.is_empty() { targets } else { obeying }
    }

    #[inline]
    fn open_targets(self, model: Model, power: &Power) -> Models {
        self.fitting_targets(model, power)
            .such_that(|other| self.in_range_and_sight(model, power, other))
    }

    /// Whether the Action can be taken at all, whatever its Target.
    #[inline]
    pub fn check_castable(self, model: Model, power: &Power) -> Result<(), Illegal> {
        if power.summons || !power.ability.costs.is_empty() {
            let frame = self.action_frame(model, Target::Nothing);
            require(self.can_pay(&frame, None), "ability.price", "its price cannot be paid")?;
            self.check_summons(&frame)?;
        }
        Ok(())
    }

    #[inline]
    pub fn each_target(self, model: Model, mut visit: impl FnMut(Target)) {
        let power = self.game.power(self.action_of(model));
        if self.check_castable(model, power).is_err() {
            return;
        }
        match power.aim {
            Aim::Model(_) => {
                let targets = self.compelled(model, self.open_targets(model, power));
                targets.iter().map(Target::Model).for_each(visit);
            }
            Aim::Space => {
                let from = self.state.at(model);
                let spaces = self.empty_within(from, self.range(model, power, Target::Nothing));
                spaces
                    .into_iter()
                    .filter(|&to| self.sees(model, from, to))
                    .map(Target::Space)
                    .for_each(visit);
            }
            Aim::Nothing => visit(Target::Nothing),
        }
    }

    pub fn check_act(self, now: Activation, target: Target) -> Result<(), Illegal> {
        let (model, from) = (now.model, self.state.at(now.model));
        let power = self.game.power(self.action_of(model));
        self.check_action_left(now)?;
        self.check_castable(model, power)?;
        let (to, range) = match (&power.aim, target) {
            (Aim::Model(_), Target::Model(other)) => {
                let present = self.state.in_play.contains(other);
                require(present, "target.range", "that model is not in the arena")?;
                let fits = self.fitting_targets(model, power).contains(other);
                require(fits, "resolve.who", "this Action cannot be aimed at that model")?;
                (self.state.at(other), self.range(model, power, target))
            }
            (Aim::Space, Target::Space(cell)) => {
                let empty = self.empty_spaces().contains(cell);
                require(empty, "resolve.no-model", "this Action needs an empty space")?;
                (cell, self.range(model, power, Target::Nothing))
            }
            (Aim::Nothing, Target::Nothing) => return Ok(()),
            (Aim::Model(_), _) => {
                return require(false, "target.range", "this Action needs a Target model");
            }
            (Aim::Space, _) => {
                return require(false, "resolve.no-model", "this Action needs an empty space");
            }
            (Aim::Nothing, _) => {
                return require(false, "resolve.no-model", "this Action has no Target: say `act`");
            }
        };
        require(from.steps_to(to) <= range, "target.range", "that is out of range")?;
        require(self.sees(model, from, to), "target.obscured", "terrain obscures it")?;
        let obeys = |other| self.compelled(model, self.open_targets(model, power)).contains(other);
        require(
            target.model().is_none_or(obeys),
            "ability.status",
            "an ability forces another Target",
        )
    }
}
