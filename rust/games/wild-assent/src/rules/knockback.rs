//! Knockback, and what a push runs into.

use lanista_core::grid::Cell;

use crate::Play;
use crate::ability::Stat;
use crate::content::BladesDamage;
use crate::event::Event;
use crate::pieces::{Obstacle, Status};
use crate::unit::{Unit, Units};

/// Diagonal from an exact diagonal, and else along the longer axis (`knockback.direction`).
pub fn push_step(from: Cell, target: Cell) -> (i32, i32) {
    let (east, north) = from.offset_to(target);
    let part =
        |along: i32, across: i32| if along.abs() >= across.abs() { along.signum() } else { 0 };
    (part(east, north), part(north, east))
}

impl Play<'_> {
    /// Pushes `targets` away from `pusher`: the farthest first, ties by column and then row.
    pub fn knock_back(&mut self, pusher: Unit, mut targets: Units, fields: i32) {
        let from = self.state[pusher].at;
        targets -= pusher;
        while self.state.end.is_none() {
            let order = |&unit: &Unit| {
                (-from.distance_to(self.state[unit].at), self.state[unit].at.point())
            };
            let Some(target) = (targets & self.state.in_play).iter().min_by_key(order) else {
                return;
            };
            targets -= target;
            if self.look().has(target, Stat::IgnoresKnockback) {
                self.emit(Event::Ignored(target, "Knockback"));
                continue;
            }
            let step = push_step(from, self.state[target].at);
            (0..fields).take_while(|_| self.push(target, step)).count();
        }
    }

    /// Pushes one field. Returns whether a longer push would go on.
    fn push(&mut self, target: Unit, (east, north): (i32, i32)) -> bool {
        match self.state[target].at.offset(east, north) {
            Some(to) if self.look().unoccupied().contains(to) => {
                self.relocate(target, to, "knockback.push");
                return !self.look().is_in_pit(target);
            }
            Some(to) if self.state.obstacles(Obstacle::Blades).contains(to) => {
                let by_the_rule = self.game.options.blades == BladesDamage::Rule;
                self.damage(target, if by_the_rule { 2 } else { 1 }, "blades.pushed");
                if by_the_rule && self.state[target].health > 0 {
                    self.inflict(target, Status::Bleed);
                }
                self.remove_the_dead();
            }
            _ => self.emit(Event::Stopped(target)),
        }
        false
    }
}
