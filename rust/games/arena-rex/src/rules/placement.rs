//! Putting a base down, with no path to it.

use lanista_core::plane::{Course, INCH, Point, SLACK, Stride, direction};
use lanista_core::{Illegal, require};
use serde::{Deserialize, Serialize};

use super::{EPS, Obstruction};
use crate::event::{Event, Rule};
use crate::model::{Fatigue, Model, Models, Side};
use crate::step::Question;
use crate::{Look, Play};

/// Where a base may be put.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Area {
    /// In contact with the model that Displaced it.
    Touching(Model),
    /// In contact with a model that touches that one.
    Beyond(Model),
    /// Within 1" of its mount.
    Beside(Model),
    /// Wholly inside the base that its fallen mount had.
    Inside(Model),
    /// Within so many inches of a model. An enemy may be put out of the duel's ring.
    Within { of: Model, inches: u8, by_enemy: bool },
}

impl Area {
    pub fn rule(self) -> Rule {
        match self {
            Self::Touching(_) => "displace.place",
            Self::Beyond(_) => "displace.hazard",
            Self::Beside(_) => "mount.dismounting",
            Self::Inside(_) => "mount.mount-defeated",
            Self::Within { .. } => "card.parts",
        }
    }
}

/// A base in the hand. A rider counts as on its own base, mounted or not.
pub struct Placer<'a> {
    pub look: Look<'a>,
    pub model: Model,
    pub radius: i32,
    pub course: Course<'a, Obstruction>,
    pub area: Area,
    /// The models that the area is measured from, and the widest gap from them.
    around: Models,
    widest: i32,
}

impl<'a> Look<'a> {
    /// The model, and its rider if it has one mounted.
    pub fn load_of(self, model: Model) -> Models {
        if self.state.mounted.contains(model) {
            Models::only(model)
        } else {
            self.state.pair(model)
        }
    }

    pub fn placer(self, model: Model, area: Area) -> Placer<'a> {
        let (radius, others) = (self.state[model].radius, self.state.bodies().without(model));
        let (anchor, widest) = match area {
            Area::Touching(of) | Area::Beyond(of) | Area::Inside(of) => (of, 0),
            Area::Beside(of) => (of, INCH),
            Area::Within { of, inches, .. } => (of, i32::from(inches) * INCH),
        };
        let around = match area {
            Area::Beyond(by) => others.without(by).such_that(|other| self.is_within(by, other, 0)),
            _ => Models::only(anchor),
        };
        let mut course =
            Course::new(self.state[anchor].at, self.radius(anchor) + radius + widest + 2 * EPS);
        self.lay_floor(&mut course, model, radius, others);
        for (bound, label) in self.leashes(self.load_of(model), radius) {
            if label == Obstruction::Chain || !matches!(area, Area::Within { by_enemy: true, .. }) {
                course.keep_inside(bound, label);
            }
        }
        Placer { look: self, model, radius, course, area, around, widest }
    }

    /// What is wrong with where a base stands, if anything.
    pub fn check_standing(self, body: Model) -> Result<(), Illegal> {
        let placer = self.placer(body, Area::Touching(body));
        placer
            .course
            .in_the_way_at(self.state[body].at)
            .next()
            .map_or(Ok(()), |it| Err(self.refusal(it, true)))
    }
}

impl Placer<'_> {
    pub fn check(&self, point: Point) -> Result<(), Illegal> {
        let look = self.look;
        let (fits, reason) = match self.area {
            Area::Inside(mount) => (
                point.is_within(look.state[mount].at, look.radius(mount) - self.radius + SLACK),
                "its base must lie wholly inside the one that its mount had",
            ),
            area => (
                self.around.iter().any(|of| {
                    point.is_within(
                        look.state[of].at,
                        look.radius(of) + self.radius + self.widest + EPS,
                    )
                }),
                match area {
                    Area::Touching(_) => "it must touch the model that Displaced it",
                    Area::Beyond(_) => {
                        "it must touch a model that touches the one that Displaced it"
                    }
                    _ => "that is too far",
                },
            ),
        };
        require(fits, self.area.rule(), reason)?;
        self.course.in_the_way_at(point).next().map_or(Ok(()), |it| Err(look.refusal(it, true)))
    }

    /// Points of the area, free or not: rings from its outer edge to its inner, in these directions.
    pub fn samples(&self, stride: Stride) -> impl Iterator<Item = Point> {
        self.around.iter().flat_map(move |of| {
            let base = self.look.base(of);
            let (inner, outer) = match self.area {
                Area::Inside(_) => (0, base.radius - self.radius),
                _ => (base.radius + self.radius, base.radius + self.radius + self.widest),
            };
            let rings = if inner == outer {
                0
            } else if stride == Stride::FINE {
                8
            } else {
                2
            };
            let radii = (0..=rings).map(move |ring| outer - (outer - inner) * ring / rings.max(1));
            radii.flat_map(move |radius| {
                stride.indices().map(move |index| base.centre + direction(index).times(radius))
            })
        })
    }

    pub fn spots(&self, stride: Stride) -> impl Iterator<Item = Point> {
        self.samples(stride).filter(|&point| self.course.has_room_at(point))
    }

    /// `geo.displace`
    pub fn has_room(&self) -> bool {
        self.spots(Stride::COARSE).chain(self.spots(Stride::FINE)).next().is_some()
    }
}

impl Play<'_> {
    /// Lifts the model and asks where it goes, if there is anywhere.
    pub fn offer_placement(&mut self, model: Model, chooser: Side, area: Area) -> bool {
        let has_room = self.look().placer(model, area).has_room();
        if has_room {
            self.state.work.lifted |= model;
            self.ask(Question::Place { model, chooser, area });
        }
        has_room
    }

    pub fn put_down(&mut self, model: Model, at: Point, rule: Rule) {
        self.state.work.lifted -= model;
        self.emit(Event::Placed(model, at, rule));
        self.relocate(model, at);
    }

    pub fn place_by_ability(&mut self, model: Model, chooser: Side, of: Model, inches: u8) {
        let (look, by_enemy) = (self.look(), model.owner() != Some(chooser));
        let area = Area::Within { of: self.state.body(of), inches, by_enemy };
        if by_enemy && look.card(model).kind.is_titan() {
            self.emit(Event::Model(model, "cannot be moved", "titan.no-shift"));
        } else if !self.state.work.lifted.contains(model)
            && self.offer_placement(model, chooser, area)
            && self.state.mounted.contains(model)
        {
            self.unseat(model);
            self.set_fatigue(model, Fatigue::Exhausted, "mount.rider-exhausted");
        }
    }
}
