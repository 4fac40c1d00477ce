//! Mounting, dismounting and being unseated.

use lanista_core::plane::{Point, Unit};
use lanista_core::{Illegal, require};

use super::{Area, Sweep};
use crate::event::Event;
use crate::model::{Fatigue, Model, Models};
use crate::step::Step;
use crate::{Look, Play};

impl Look<'_> {
    /// The mount of a rider whose cohort has it, if it has not been defeated.
    #[inline]
    pub fn mount_of(self, rider: Model) -> Option<Model> {
        let alive = self.state.in_play | self.state.in_reserve;
        self.state[rider]
            .partner
            .filter(|&mount| alive.contains(mount) && self.card(rider).mount.is_some())
    }

    fn check_change(self, rider: Model) -> Result<Model, Illegal> {
        let cohort = self.state.cohort(self.state.active);
        let mount =
            self.mount_of(rider).filter(|&mount| cohort.contains(rider) && cohort.contains(mount));
        let mount = mount.ok_or(Illegal {
            rule: "mount.mounting",
            reason: "that is not a rider of yours with its mount in play",
        })?;
        require(
            !self.state.work.turn.changed.contains(rider),
            "pair.once",
            "it has mounted or dismounted in this clear turn",
        )?;
        require(
            [rider, mount].iter().all(|&it| self.state[it].fatigue == Fatigue::Ready),
            "mount.both-ready",
            "both must be Ready",
        )?;
        Ok(mount)
    }

    pub fn check_mounting(self, rider: Model) -> Result<(), Illegal> {
        let mount = self.check_change(rider)?;
        require(!self.state.mounted.contains(rider), "mount.mounting", "it is mounted already")?;
        require(self.is_within(rider, mount, 0), "mount.mounting", "it must touch its mount")?;
        require(
            !self.is_dueling(rider) && !self.is_dueling(mount),
            "duellum.stay",
            "a duel is fought on foot",
        )?;
        let mut leashes =
            self.leashes(Models::only(rider) | Models::only(mount), self.radius(mount));
        require(
            leashes.all(|(bound, _)| bound.holds(self.state[mount].at)),
            "chain.length",
            "its chain is not that long",
        )
    }

    pub fn check_dismounting(self, rider: Model) -> Result<(), Illegal> {
        let mount = self.check_change(rider)?;
        require(self.state.mounted.contains(rider), "mount.dismounting", "it is not mounted")?;
        require(
            self.placer(rider, Area::Beside(mount)).has_room(),
            "mount.dismounting",
            "there is no room within 1\" of its mount",
        )
    }
}

impl Play<'_> {
    pub fn mount(&mut self, rider: Model, rule: &'static str) {
        let Some(mount) = self.state[rider].partner else { return };
        self.state.mounted |= rider;
        self.state[rider].at = self.state[mount].at;
        self.emit(Event::Models(rider, "mounts", mount, rule));
    }

    pub fn dismount(&mut self, rider: Model) {
        self.offer_placement(rider, self.state.active, Area::Beside(self.state.body(rider)));
        self.unseat(rider);
    }

    /// Parts a pair, and leaves the rider in the hand. Each keeps its fatigue (`mount.split-fatigue`).
    pub fn unseat(&mut self, rider: Model) {
        self.state.mounted -= rider;
        self.state.work.lifted |= rider;
    }

    /// Returns whether the rider has landed clear, and so takes the push (`mount.rider-pushed`).
    pub fn unseat_by_push(&mut self, rider: Model, way: Point) -> bool {
        let mount = self.state.body(rider);
        self.emit(Event::Models(rider, "is pushed off", mount, "mount.rider-pushed"));
        self.unseat(rider);
        self.set_fatigue(rider, Fatigue::Exhausted, "mount.rider-exhausted");
        let (look, mut sweep, mut is_clear) = (self.look(), Sweep::default(), true);
        let spot =
            look.state[mount].at + Unit::of(way).times(look.radius(mount) + look.radius(rider));
        for obstruction in look.placer(rider, Area::Touching(mount)).course.in_the_way_at(spot) {
            sweep.strike(obstruction, look.hazard_of(obstruction));
            is_clear = false;
        }
        if is_clear {
            self.put_down(rider, spot, "mount.rider-pushed");
        } else {
            // `pair.unseat`. Until it is put down, it counts as where it would have landed.
            self.emit(Event::Model(rider, "has no room to land", "mount.rider-blocked"));
            self.state[rider].at = spot;
            self.then([Step::Displace { by: mount, models: Models::only(rider) }]);
            self.collide(rider, &sweep);
        }
        is_clear
    }

    /// What becomes of the other of a mounted pair, when `fallen` has been removed.
    pub fn part_pair(&mut self, fallen: Model, other: Model, was_lifted: bool) {
        let look = self.look();
        let is_falling = self.state.work.doomed.contains(other)
            || look.is_spent(other) && !look.has_another_stage(other);
        if self.state.mounted.contains(fallen) {
            self.state.mounted -= fallen;
            if self.look().goes_wild(other)
                && !is_falling
                && !self.state.work.lifted.contains(other)
            {
                self.emit(Event::Model(other, "has lost its rider", "mount.rider-defeated"));
                self.then([Step::Wild(other)]);
            }
            return;
        }
        self.unseat(other);
        self.set_fatigue(other, Fatigue::Exhausted, "mount.mount-defeated");
        let (at, area) = (self.state[fallen].at, Area::Inside(fallen));
        let has_a_choice =
            self.state[other].radius < self.state[fallen].radius && !is_falling && !was_lifted;
        if self.state.work.doomed.contains(other) {
            self.state[other].at = at;
        } else if !(has_a_choice && self.offer_placement(other, self.look().keeper(other), area)) {
            self.put_down_nearby(other, area.rule());
        }
    }
}
