//! Displacement.

use lanista_core::plane::{INCH, Point, SLACK, Stride, direction};

use super::{Area, Obstruction};
use crate::content::Hazard;
use crate::event::Event;
use crate::model::{Model, Models, Side};
use crate::state::{End, TerrainId};
use crate::step::{Question, Step};
use crate::{Look, Play};

impl Look<'_> {
    /// Who answers for a model: its owner, or for a living hazard the waiting player
    /// (`geo.displace-not-push`).
    pub fn keeper(self, model: Model) -> Side {
        model.owner().unwrap_or(!self.state.active)
    }

    /// The hazards that take up part of the ring of points where the model would touch `by`.
    pub fn hazards_in_the_way(self, model: Model, by: Model) -> impl Iterator<Item = Obstruction> {
        const RIM: u8 = 31;
        let (placer, mut found) = (self.placer(model, Area::Touching(by)), 0_u32);
        for obstruction in
            placer.samples(Stride::FINE).flat_map(|point| placer.course.in_the_way_at(point))
        {
            found |= match obstruction {
                Obstruction::Terrain(id) => 1 << id.0,
                Obstruction::Rim => 1 << RIM,
                _ => 0,
            };
        }
        let all = (0..=RIM).filter(move |bit| found >> bit & 1 == 1);
        let all = all.map(|bit| {
            if bit == RIM { Obstruction::Rim } else { Obstruction::Terrain(TerrainId(bit)) }
        });
        all.filter(move |&obstruction| self.hazard_of(obstruction) != Hazard::Inert)
    }

    /// The nearest free spot to where it stood, to a twentieth of an inch. If its chains leave it
    /// none, they give way.
    fn nearest_free_spot(self, model: Model) -> Option<Point> {
        let (from, placer) = (self.state[model].at, self.placer(model, Area::Touching(model)));
        let widest = 2 * self.game.arena.rim.outline().shape().span();
        let spiral = || {
            let rings = (0..widest).step_by(INCH as usize / 20);
            rings.flat_map(|radius| {
                Stride::FINE.indices().map(move |index| from + direction(index).times(radius))
            })
        };
        let is_leash = |it| matches!(it, Obstruction::Chain | Obstruction::Duel);
        let within_leashes = spiral().find(|&point| placer.course.has_room_at(point));
        within_leashes
            .or_else(|| spiral().find(|&point| placer.course.in_the_way_at(point).all(is_leash)))
    }
}

impl Play<'_> {
    /// `titan.overlap`, `legio.echelon-displace`
    #[inline]
    pub fn displace_overlapped(&mut self, by: Model) {
        let (look, base) = (self.look(), self.look().base(by));
        let models =
            self.state.bodies().without(by).such_that(|other| {
                base.grown(look.radius(other) - SLACK).covers(look.state[other].at)
            });
        if !models.is_empty() {
            self.lift(by, models);
        }
    }

    pub fn displace_by_ability(&mut self, by: Model, model: Model) {
        if self.look().card(model).kind.is_titan() {
            self.emit(Event::Model(model, "cannot be Displaced", "titan.no-shift"));
        } else if self.state.bodies().contains(model) {
            self.lift(self.state.body(by), Models::only(model));
        }
    }

    pub fn lift(&mut self, by: Model, models: Models) {
        self.state.work.lifted |= models;
        models.iter().for_each(|model| {
            self.emit(Event::Models(model, "is Displaced by", by, "displace.place"))
        });
        self.then([Step::Displace { by, models }]);
    }

    /// Puts down the next of the models. Living hazards have the highest ids, and so go last.
    pub fn displace(&mut self, by: Model, models: Models) {
        let models = models & self.state.work.lifted;
        let Some(model) = models.first() else { return };
        if Side::BOTH.iter().all(|side| !(models & side.models()).is_empty()) {
            return self.ask(Question::FirstDisplaced { by, models });
        }
        self.then([Step::Displace { by, models: models.without(model) }]);
        if !self.offer_placement(model, self.look().keeper(model), Area::Touching(by)) {
            self.then([Step::PlaceBeyond { model, by }]);
            if self.look().hazards_in_the_way(model, by).next().is_some() {
                self.ask(Question::Suffer { model, by });
            }
        }
    }

    /// `displace.hazard`
    pub fn suffer_in_displacement(&mut self, model: Model, obstruction: Obstruction) {
        let hazard = self.look().hazard_of(obstruction);
        self.suffer(
            model,
            (hazard, obstruction),
            self.hazard_tires(hazard),
            hazard == Hazard::Wounding,
            None,
        );
    }

    pub fn place_beyond(&mut self, model: Model, by: Model) {
        if self.state.work.lifted.contains(model)
            && !self.offer_placement(model, self.look().keeper(model), Area::Beyond(by))
        {
            self.put_down_nearby(model, "geo.displace");
        }
    }

    pub fn put_down_nearby(&mut self, model: Model, rule: &'static str) {
        match self.look().nearest_free_spot(model) {
            Some(spot) => self.put_down(model, spot, rule),
            None => self.finish(End::NoRoom),
        }
    }
}
