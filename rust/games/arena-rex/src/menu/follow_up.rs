//! The menu of a follow-up (`menu.follow-up`).

use lanista_core::plane::{DIRECTIONS, Point, Stride, Unit, bearing, direction};

use super::Menu;
use crate::action::Tag;
use crate::model::Model;

impl Menu<'_, '_> {
    pub(super) fn follow_up(&mut self, attacker: Model, defender: Model) {
        let (mover, look) = (self.mover, self.mover.look);
        let (centre, from) = (look.state[defender].at, mover.from());
        let contact = mover.radius + look.radius(defender) + 2;
        let (inward, distance, in_range) =
            (Unit::of(centre - from), from.distance(centre), contact - 2 + look.range(attacker));
        let run = mover.run(inward, mover.budget.min(distance - contact + 2).max(0));
        self.add(Tag::Straight, 0, from + inward.times(run));
        if (1..=run).contains(&(distance - in_range)) {
            self.visit(Tag::Keep, 0, from + inward.times(distance - in_range));
        }

        // The nearest point of a line out from the defender. The way there never leads away.
        let foot = |way: Unit, most: i32| {
            centre + way.times(way.along(from - centre).clamp(contact, most.max(contact)))
        };
        let out: Point = from - centre;
        let first = bearing(out.x.into(), out.y.into(), Stride::FINE);
        for (side, sense) in [-1, 1].into_iter().enumerate() {
            let is_too_far = |&turn: &i32| {
                !foot(direction(first + sense * turn), distance).is_within(from, mover.budget)
            };
            let widest = (1..DIRECTIONS / 2).find(is_too_far).unwrap_or(DIRECTIONS / 2) - 1;
            let turns = [0, 1, 2, widest / 2, widest * 3 / 4]
                .into_iter()
                .map(|less| widest - less)
                .filter(|&turn| turn > 0);
            turns
                .map(|turn| foot(direction(first + sense * turn), distance))
                .any(|point| self.visit(Tag::Swing, side, point));
        }
        let mut aims = 0;
        look.any_shove(mover.body, defender, |way| {
            aims += usize::from(self.visit(Tag::Aim, aims, foot(Unit::of(-way), in_range)));
            aims == 3
        });
    }
}
