//! The menu of a move (`menu.engage`, `menu.support`, `menu.position`).

use lanista_core::plane::{DIRECTIONS, INCH, Path, Point, Shape, Stride, Unit, crossings};
use tinyvec::ArrayVec;

use super::Menu;
use super::fan::Fan;
use crate::Look;
use crate::action::{Action, Tag};
use crate::content::{Hazard, MAX_TERRAIN};
use crate::model::{MAX_MODELS, Model, Models};
use crate::rules::{EPS, Errand, UNLIMITED};

/// How far outside a range an entry stands, if it is to be outside.
const CLEAR: i32 = INCH / 20;

type Ranked = ArrayVec<[Model; MAX_MODELS]>;
type Shapes<'a> = ArrayVec<[Shape<'a>; MAX_MODELS]>;

const _: () = assert!(MAX_TERRAIN < MAX_MODELS);

impl Look<'_> {
    pub fn move_menu(self, model: Model, errand: Errand, out: &mut Vec<Action>) {
        let mover = self.mover(model, errand);
        let mut menu = Menu::new(&mover);
        if let Errand::FollowUp(defender) = errand {
            menu.follow_up(model, defender);
            return menu.list(8, out);
        }
        let foes = menu.nearest_first(self.foes(mover.body));
        let enemies: Ranked = foes.iter().copied().filter(|foe| !foe.is_living_hazard()).collect();
        let (fan, reached) = (Fan::new(&mover), menu.engage(&foes));
        menu.shove(&enemies, reached);
        menu.support(&enemies, reached, &fan);
        menu.advance(&enemies, reached);
        menu.keep_away(&enemies, &fan);
        menu.take_ground(&fan);
        if mover.heading.is_some() {
            menu.candidates
                .retain(|it| mover.route(it.point, mover.budget + EPS, Stride::COARSE).is_some());
        }
        menu.list(
            if matches!(errand, Errand::Activation { .. } | Errand::Granted) { 40 } else { 16 },
            out,
        );
    }
}

impl Menu<'_, '_> {
    fn nearest_first(&self, models: Models) -> Ranked {
        let (look, body) = (self.mover.look, self.mover.body);
        let bodies = (models & look.state.bodies()).without(body);
        let mut keys: ArrayVec<[(i32, Model); MAX_MODELS]> =
            bodies.iter().map(|other| (look.gap(body, other), other)).collect();
        keys.sort_unstable();
        keys.iter().map(|key| key.1).collect()
    }

    /// All the places of the mover's centre that leave at most this gap to `other`.
    #[inline]
    fn about(&self, other: Model, gap: i32) -> Shape<'static> {
        self.mover.look.base(other).grown(self.mover.radius + gap)
    }

    /// Adds the nearest point of a disc, if that can be reached.
    #[inline]
    fn approach(&mut self, tag: Tag, subject: usize, disc: Shape<'_>) -> bool {
        let (mover, most) = (self.mover, self.mover.budget + EPS / 2);
        // From inside it, the nearest point is `stay`.
        let (is_there, is_near) = (
            mover.from().is_within(disc.centre, disc.radius),
            mover.from().is_within(disc.centre, disc.radius + most),
        );
        if is_there || !is_near {
            return is_there;
        }
        let straight = disc.centre + Unit::of(mover.from() - disc.centre).times(disc.radius);
        let is_plain = mover.heading.is_none()
            && mover.course.is_clear_to(straight)
            && mover.is_vacant(straight);
        let end = if is_plain {
            Some(straight)
        } else {
            mover.approach(disc.centre, disc.radius, most).map(|path| path.end())
        };
        end.map(|end| self.add(tag, subject, end)).is_some()
    }

    /// Adds a point, if it is vacant and can be reached.
    #[inline]
    pub(super) fn visit(&mut self, tag: Tag, subject: usize, point: Point) -> bool {
        let (mover, most) = (self.mover, self.mover.budget + EPS / 2);
        let is_legal = point.is_within(mover.from(), most)
            && mover.is_vacant(point)
            && (mover.heading.is_none() && mover.course.is_clear_to(point)
                || mover.route(point, most, Stride::COARSE).is_some());
        is_legal.then(|| self.add(tag, subject, point)).is_some()
    }

    /// Goes as far along a path as it can, and ends off every base.
    fn follow(&mut self, tag: Tag, subject: usize, path: &Path) {
        let lengths = (0..)
            .map(|back| self.mover.budget.min(path.length) - back * INCH / 4)
            .take_while(|&length| length > 0);
        if let Some(point) =
            lengths.map(|length| path.cut(length).end()).find(|&point| self.mover.is_vacant(point))
        {
            self.add(tag, subject, point);
        }
    }

    /// Returns those that it can bring into range.
    fn engage(&mut self, foes: &[Model]) -> Models {
        let (mover, range) = (self.mover, self.range_of(self.mover.body));
        let is_in_range = |menu: &Self, foe| menu.about(foe, range + EPS + 1).covers(mover.from());
        let reached: Models = foes
            .iter()
            .copied()
            .filter(|&foe| {
                is_in_range(self, foe)
                    || self.approach(Tag::Tip, foe.index(), self.about(foe, range))
            })
            .collect();
        let within = || foes.iter().copied().filter(|&foe| reached.contains(foe));
        for foe in within() {
            self.approach(Tag::Touch, foe.index(), self.about(foe, 0));
        }
        for foe in within() {
            if self.range_of(foe) + 2 * EPS < range {
                let disc = self.about(foe, range);
                self.visit(
                    Tag::Reach,
                    foe.index(),
                    disc.centre + Unit::of(mover.from() - disc.centre).times(disc.radius),
                );
            }
        }
        reached
    }

    fn shove(&mut self, enemies: &[Model], reached: Models) {
        let (look, body) = (self.mover.look, self.mover.body);
        let first = self.candidates.len();
        for &enemy in enemies.iter().filter(|&&enemy| reached.contains(enemy)) {
            let (contact, mut found) = (self.about(enemy, 0), 0);
            look.any_shove(body, enemy, |way| {
                found += usize::from(self.visit(
                    Tag::Shove,
                    enemy.index() + found * MAX_MODELS,
                    contact.centre - Unit::of(way).times(contact.radius + 2),
                ));
                found == 2
            });
        }
        // What a shove comes to counts for more than how near its enemy is.
        let shoves = &mut self.candidates[first..];
        if shoves.len() > 1 {
            let enemy = |subject: u8| Model::from_index(usize::from(subject) % MAX_MODELS);
            shoves.iter_mut().for_each(|it| {
                it.rank += 32
                    * look
                        .shove_from(body, it.point, enemy(it.entry.subject))
                        .map_or(6, |shove| shove as u8)
            });
            shoves.sort_unstable_by_key(|it| it.rank);
            (0..).zip(shoves).for_each(|(rank, it)| it.rank = rank);
        }
    }

    fn support(&mut self, enemies: &[Model], reached: Models, fan: &Fan<'_, '_>) {
        let (mover, look) = (self.mover, self.mover.look);
        let (range, within) = (self.range_of(mover.body), || {
            enemies.iter().copied().filter(|&enemy| reached.contains(enemy))
        });
        let mut doubles = 0;
        for (a, b) in
            within().enumerate().flat_map(|(at, a)| within().skip(at + 1).map(move |b| (a, b)))
        {
            let Some(mut corners) =
                crossings(self.about(a, range), self.about(b, range)).filter(|_| doubles < 40)
            else {
                continue;
            };
            corners.sort_unstable_by_key(|&corner| (corner - mover.from()).squared());
            let middle = corners[0] + (corners[1] - corners[0]).part(1, 2);
            doubles += usize::from(
                [corners[0], middle, corners[1]]
                    .into_iter()
                    .any(|point| self.visit(Tag::Double, doubles, point)),
            );
        }
        let allies = look.side_of(mover.body).map_or(Models::NONE, |side| look.friends(side));
        let near =
            allies.such_that(|friend| look.is_within(mover.body, friend, mover.budget + range));
        for friend in self.nearest_first(near) {
            self.approach(Tag::Guard, friend.index(), self.about(friend, range));
        }
        for enemy in within() {
            let (spot, friends) =
                (self.about(enemy, INCH / 2), allies - look.state.pair(mover.body));
            let behind = |friend: Model| {
                spot.centre + Unit::of(spot.centre - look.state[friend].at).times(spot.radius)
            };
            friends.iter().any(|friend| {
                look.has_in_range(friend, enemy)
                    && self.visit(Tag::Backstop, enemy.index(), behind(friend))
            });
        }
        if let Some(mount) =
            look.mount_of(mover.body).filter(|&mount| look.state.bodies().contains(mount))
        {
            self.approach(Tag::Mount, mount.index(), self.about(mount, 0));
        }
        if look.goes_wild(mover.body) {
            let least = |point, models: Models| {
                (models & look.state.bodies())
                    .without(mover.body)
                    .iter()
                    .map(|it| look.base(it).gap(point))
                    .min()
            };
            let leads = Stride::COARSE.indices().map(|index| fan.end(index)).filter_map(|point| {
                let gap = least(point, look.enemies(mover.body))?;
                least(point, allies).is_none_or(|friend| gap + EPS < friend).then_some((gap, point))
            });
            leads.min().into_iter().for_each(|(_, point)| self.add(Tag::Lead, 0, point));
        }
    }

    fn advance(&mut self, enemies: &[Model], reached: Models) {
        for &enemy in enemies.iter().filter(|&&enemy| !reached.contains(enemy)).take(3) {
            self.head_for(
                Tag::Advance,
                enemy.index(),
                self.about(enemy, self.range_of(self.mover.body)),
            );
        }
    }

    /// Toward a disc by the shortest path; or straight, if a chain or a ring leaves no path.
    fn head_for(&mut self, tag: Tag, subject: usize, disc: Shape<'_>) {
        let mover = self.mover;
        let straight = || {
            let way = Unit::of(disc.centre - mover.from());
            Path::new(
                mover.from(),
                [mover.from()
                    + way.times(mover.run(way, mover.budget.min(disc.gap(mover.from()).max(0))))],
            )
        };
        let path = if mover.course.could_enter(disc) {
            mover.course.route(disc.centre, disc.radius, UNLIMITED, Stride::COARSE)
        } else {
            None
        };
        self.follow(tag, subject, &path.unwrap_or_else(straight));
    }

    fn keep_away(&mut self, enemies: &[Model], fan: &Fan<'_, '_>) {
        let (mover, look) = (self.mover, self.mover.look);
        if let Some(&nearest) = enemies.first() {
            let threat = self.about(nearest, look.mov(nearest) + self.range_of(nearest) + CLEAR);
            if !threat.covers(mover.from()) {
                self.approach(Tag::Standoff, nearest.index(), threat);
            } else if let Some(point) = fan.nearest_outside(&[threat]) {
                self.add(Tag::Standoff, nearest.index(), point);
            }
        }
        let mut ranges: Shapes<'_> =
            enemies.iter().map(|&enemy| self.about(enemy, self.range_of(enemy) + CLEAR)).collect();
        if let Some(at) =
            ranges.iter().position(|range| range.grown(EPS + 1 - CLEAR).covers(mover.from()))
        {
            ranges.swap(0, at);
            fan.nearest_outside(&ranges)
                .into_iter()
                .for_each(|point| self.add(Tag::Disengage, 0, point));
        }
        let bases: Shapes<'_> = enemies.iter().map(|&enemy| look.base(enemy)).collect();
        fan.farthest_from(&bases, false)
            .into_iter()
            .for_each(|point| self.add(Tag::Flee, 0, point));
        let harms = |hazard| matches!(hazard, Hazard::Lethal | Hazard::Wounding);
        let hazards: Shapes<'_> = look.terrain().filter(|it| harms(it.1)).map(|it| it.2).collect();
        fan.farthest_from(&hazards, harms(look.game.arena.rim_hazard))
            .into_iter()
            .for_each(|point| self.add(Tag::Safe, 0, point));
    }

    fn take_ground(&mut self, fan: &Fan<'_, '_>) {
        let (mover, look) = (self.mover, self.mover.look);
        for (number, zone) in look.zones().enumerate() {
            if !self.approach(Tag::Zone, 2 * number, zone.grown(mover.radius - CLEAR)) {
                self.head_for(Tag::Zone, 2 * number, zone.grown(mover.radius - CLEAR));
            } else if !self.visit(Tag::Zone, 2 * number + 1, zone.centre) {
                self.head_for(Tag::Zone, 2 * number + 1, Shape::disc(zone.centre, 0));
            }
        }
        let near =
            mover.tramples.such_that(|other| look.is_within(mover.body, other, mover.budget));
        for other in self.nearest_first(near) {
            let end = mover
                .course
                .route(look.state[other].at, 0, UNLIMITED, Stride::COARSE)
                .map(|path| path.cut(mover.budget).end());
            let end = end.unwrap_or_else(|| {
                let way = Unit::of(look.state[other].at - mover.from());
                mover.from()
                    + way.times(mover.course.free_run(
                        way,
                        mover.budget.min(look.state[other].at.distance(mover.from())),
                    ))
            });
            if !mover.overlapped(end, Models::only(other)).is_empty() && mover.may_stop_at(end) {
                self.add(Tag::Trample, other.index(), end);
            }
        }
        (0..8).for_each(|point| {
            self.add(Tag::Compass, point as usize, fan.end(point * DIRECTIONS / 8))
        });
    }
}
