//! The menu of a placement (`menu.placement`).

use lanista_core::plane::{DIRECTIONS, Point, Stride, direction};
use tinyvec::ArrayVec;

use super::SAME;
use crate::action::{Action, Entry, Tag};
use crate::content::Hazard;
use crate::model::{Models, Side};
use crate::rules::{Area, Placer};

/// The best spot for each purpose so far, with its score.
type Bests = [Option<(i64, Point)>; 12];

impl Placer<'_> {
    pub fn menu(&self, chooser: Side, out: &mut Vec<Action>) {
        let (look, model) = (self.look, self.model);
        let (from, is_enemy) = (look.state[model].at, model.owner() != Some(chooser));
        // Every spot of a Displacement is as near to the model that did it, so that one is left out.
        let displacer = if let Area::Touching(by) = self.area { Some(by) } else { None };
        let enemies =
            (look.friends(!chooser) & look.state.bodies()).without(model) - Models::of(displacer);
        let mut bests: Bests = [None; 12];
        for stride in [Stride::COARSE, Stride::FINE] {
            for spot in self.spots(stride) {
                let to_enemies = enemies
                    .iter()
                    .map(|enemy| i64::from(look.base(enemy).gap(spot)))
                    .min()
                    .unwrap_or(0);
                let to_hazards = look.gap_to_hazards(spot, |hazard| {
                    matches!(hazard, Hazard::Lethal | Hazard::Wounding)
                });
                let to_hazards = i64::from(
                    to_hazards
                        .or_else(|| look.gap_to_hazards(spot, |hazard| hazard == Hazard::Plain))
                        .unwrap_or(0),
                );
                let score = |purpose: usize| match purpose {
                    0 => -(spot - from).squared(),
                    1..=8 => direction((purpose as i32 - 1) * DIRECTIONS / 8).along(spot).into(),
                    9 => -to_enemies,
                    10 => to_enemies,
                    _ if is_enemy => -to_hazards,
                    _ => to_hazards,
                };
                for (purpose, best) in bests.iter_mut().enumerate() {
                    if best.is_none_or(|best| score(purpose) > best.0) {
                        *best = Some((score(purpose), spot));
                    }
                }
            }
            if bests[0].is_some() {
                break;
            }
        }
        let mut kept: ArrayVec<[Point; 12]> = ArrayVec::new();
        if self.check(from).is_ok() {
            kept.push(from);
            out.push(Action::Stay);
        }
        // The spots with a purpose go first, so that a compass spot never crowds one out.
        for purpose in [0, 9, 10, 11].into_iter().chain(1..=8) {
            let Some((_, spot)) = bests[purpose] else { continue };
            let (tag, subject) = match purpose {
                0 => (Tag::Nearest, 0),
                1..=8 => (Tag::Compass, purpose as u8 - 1),
                9 => (Tag::Close, 0),
                10 => (Tag::Flee, 0),
                _ => (if is_enemy { Tag::Brink } else { Tag::Safe }, 0),
            };
            if !kept.iter().any(|other| other.is_within(spot, SAME))
                && kept.try_push(spot).is_none()
            {
                out.push(Action::go(spot, Entry { tag, subject }));
            }
        }
    }
}
