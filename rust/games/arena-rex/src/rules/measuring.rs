//! Gaps, ranges and sides.

use lanista_core::plane::{INCH, Shape};

use crate::Look;
use crate::model::{Model, Models, Side};

/// What a tape measure cannot tell apart (`geo.tolerance`).
pub const EPS: i32 = INCH / 100;

impl Look<'_> {
    /// Of the base that it stands on (`mount.base`).
    #[inline]
    pub fn radius(self, model: Model) -> i32 {
        self.state[self.state.body(model)].radius
    }

    #[inline]
    pub fn base(self, model: Model) -> Shape<'static> {
        Shape::disc(self.state[model].at, self.radius(model))
    }

    /// `measure.gap`
    #[inline]
    pub fn gap(self, a: Model, b: Model) -> i32 {
        self.base(a).gap(self.state[b].at) - self.radius(b)
    }

    #[inline]
    pub fn is_within(self, a: Model, b: Model, distance: i32) -> bool {
        self.state[a]
            .at
            .is_within(self.state[b].at, self.radius(a) + self.radius(b) + distance + EPS)
    }

    #[inline]
    pub fn has_in_range(self, model: Model, other: Model) -> bool {
        self.is_within(model, other, self.range(model))
    }

    /// `term.engaging`
    #[inline]
    pub fn in_range_of(self, model: Model, among: Models) -> Models {
        let range = self.range(model);
        among.such_that(|other| self.is_within(model, other, range))
    }

    /// `term.engaged`
    pub fn is_engaged(self, model: Model) -> bool {
        self.enemies(model).iter().any(|enemy| self.has_in_range(enemy, model))
    }

    /// Its owner, or the player who has Incited it (`feral.incite`).
    #[inline]
    pub fn side_of(self, model: Model) -> Option<Side> {
        model.owner().or((self.state.work.turn.incited == Some(model)).then_some(self.state.active))
    }

    /// The places of all that fight for a side, in play or not.
    #[inline]
    pub fn places_of(self, side: Side) -> Models {
        side.models()
            | Models::of(self.state.work.turn.incited.filter(|_| side == self.state.active))
    }

    #[inline]
    pub fn friends(self, side: Side) -> Models {
        self.places_of(side) & self.state.in_play
    }

    /// A living hazard has none, and is nobody's (`feral.living-sides`).
    #[inline]
    pub fn enemies(self, model: Model) -> Models {
        self.side_of(model).map_or(Models::NONE, |side| self.friends(!side))
    }

    /// Who decides for it now. In an attack that is whoever rolls for it (`feral.control`).
    #[inline]
    pub fn controller(self, model: Model) -> Side {
        match self.state.work.attacks.last() {
            Some(attack) if attack.attacker == model => attack.roller,
            Some(attack) if attack.defender == model && model.is_living_hazard() => !attack.roller,
            _ => self.side_of(model).unwrap_or(!self.state.active),
        }
    }
}
