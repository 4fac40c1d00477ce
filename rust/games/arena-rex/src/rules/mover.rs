//! Where one base can get to under its own power.

use lanista_core::plane::{
    Course, DIRECTIONS, INCH, Path, Point, SLACK, Shape, Stride, Unit, bearing, bisect, direction,
};
use lanista_core::{Illegal, require};

use super::{EPS, Errand, Obstruction};
use crate::Look;
use crate::ability::Stat;
use crate::model::{Model, Models};

/// Longer than any shortest path in the largest arena.
pub const UNLIMITED: i32 = 2000 * INCH;

pub struct Mover<'a> {
    pub look: Look<'a>,
    /// The model whose base moves.
    pub body: Model,
    pub radius: i32,
    pub budget: i32,
    pub course: Course<'a, Obstruction>,
    /// Whether it must go toward, or else away from, this point.
    pub heading: Option<(bool, Point)>,
    /// The bases that it moves through, and those of them that it may end on.
    passes: Models,
    /// Those of `passes` that it could overlap within its budget.
    near: Models,
    pub tramples: Models,
    /// The rule that sets the budget.
    rule: &'static str,
}

impl<'a> Look<'a> {
    /// The bases that it may cross, and those that it may Displace (`feral.overlap-limits`).
    #[inline]
    fn passable(self, body: Model, others: Models) -> (Models, Models) {
        let mut tramples = Models::NONE;
        if self.card(body).kind.is_titan() {
            tramples = others;
        } else if self.has(body, Stat::Echelon) {
            tramples = (others & Models::owned_by(body.owner()))
                .such_that(|other| self.has(other, Stat::Echelon));
        }
        let tramples = tramples.such_that(|other| !self.card(other).kind.is_titan());
        (if self.has(body, Stat::Passes) { others } else { tramples }, tramples)
    }

    #[inline]
    pub fn mover(self, model: Model, errand: Errand) -> Mover<'a> {
        self.mover_through(model, errand, true)
    }

    /// Unless `may_pass`, every other base is solid, whatever its abilities.
    #[inline]
    pub fn mover_through(self, model: Model, errand: Errand, may_pass: bool) -> Mover<'a> {
        let body = self.state.body(model);
        let (from, radius, budget) =
            (self.state[body].at, self.state[body].radius, self.allowance(model, errand));
        let others = self.state.bodies().without(body);
        let (passes, tramples) =
            if may_pass { self.passable(body, others) } else { Default::default() };
        let mut mover = Mover {
            look: self,
            body,
            radius,
            budget,
            course: Course::new(from, budget + 2 * EPS),
            heading: errand.heading().map(|(toward, other)| (toward, self.state[other].at)),
            passes,
            near: passes.such_that(|other| self.is_within(body, other, budget)),
            tramples: if matches!(errand, Errand::Activation { .. }) {
                tramples
            } else {
                Models::NONE
            },
            rule: errand.rule(),
        };
        self.lay_floor(&mut mover.course, body, radius, others - passes);
        // One that found no place within its chain is not held by it until it is back.
        for (bound, label) in
            self.leashes(self.state.pair(body), radius).filter(|it| it.0.holds(from))
        {
            mover.course.keep_inside(bound, label);
        }
        mover
    }
}

impl Mover<'_> {
    #[inline]
    pub fn from(&self) -> Point {
        self.course.from
    }

    /// The bases that it would overlap at `point`, of those in `among`.
    #[inline]
    pub fn overlapped(&self, point: Point, among: Models) -> Models {
        among.such_that(|other| self.look.base(other).grown(self.radius - SLACK).covers(point))
    }

    /// Whether `point` is off the bases that it may cross but not end on.
    #[inline]
    pub fn may_stop_at(&self, point: Point) -> bool {
        self.overlapped(point, self.passes - self.tramples).is_empty()
    }

    /// Whether it could stand at `point` with no Displacement.
    #[inline]
    pub fn is_vacant(&self, point: Point) -> bool {
        self.overlapped(point, self.passes).is_empty() && self.course.has_room_at(point)
    }

    /// `geo.toward`
    fn keeps_heading(&self, path: &Path) -> bool {
        self.heading.is_none_or(|(toward, about)| {
            if toward { path.goes_toward(about, EPS) } else { path.goes_away_from(about, EPS) }
        })
    }

    /// The shortest path that keeps the heading, with its curves drawn by `stride`.
    #[inline]
    pub fn route(&self, to: Point, most: i32, stride: Stride) -> Option<Path> {
        let path = self.course.route(to, 0, most, stride)?;
        if self.keeps_heading(&path) { Some(path) } else { self.curl(to, most, stride) }
    }

    /// A path that never dips nearer than its nearer end, and so may curl round.
    #[inline(never)]
    fn curl(&self, to: Point, most: i32, stride: Stride) -> Option<Path> {
        let (_, about) = self.heading?;
        let (mut course, nearest) =
            (self.course.clone(), about.distance(to).min(about.distance(self.from())));
        course.avoid(Shape::disc(about, nearest), Obstruction::Ring);
        // A coarse polygon's corners stand out by more than a heading allows.
        let stride = if stride == Stride::COARSE { Stride::MEDIUM } else { stride };
        course.route(to, 0, most, stride).filter(|path| self.keeps_heading(path))
    }

    /// The path of a move to the last of `points` by way of the others (`geo.any-destination`).
    pub fn path(&self, points: &[Point]) -> Result<Path, Illegal> {
        let (look, most) = (self.look, self.budget + EPS);
        let given = Path::new(self.from(), points.iter().copied());
        let (to, too_far) = (given.end(), "that is too far");
        if let Some(obstruction) =
            self.course.in_the_way_at(to).next().filter(|_| to != self.from())
        {
            return Err(look.refusal(obstruction, true));
        }
        require(
            self.may_stop_at(to),
            "feral.overlap-limits",
            "it may cross that base, but not end this move on it",
        )?;
        require(given.length <= most, self.rule, too_far)?;
        let strays = match self.heading {
            Some((false, _)) => {
                Illegal { rule: "term.away", reason: "that is not away: the distance would shrink" }
            }
            _ => Illegal {
                rule: "term.toward",
                reason: "that is not toward: the distance would grow",
            },
        };
        if points.len() > 1 {
            return match self.course.in_the_way_of(&given) {
                Some(obstruction) => Err(look.refusal(obstruction, false)),
                None if self.keeps_heading(&given) => Ok(given),
                None => Err(strays),
            };
        }
        // `geo.pathfinding`
        let find = |most| {
            self.route(to, most, Stride::COARSE).or_else(|| self.route(to, most, Stride::FINE))
        };
        find(most).ok_or_else(|| match find(UNLIMITED) {
            Some(_) => {
                Illegal { rule: self.rule, reason: "that is too far, by the shortest way round" }
            }
            None if self.heading.is_some() => strays,
            None => Illegal { rule: "move.blocked", reason: "there is no path to there" },
        })
    }

    /// A shortest path of at most `most` to a vacant point that is `short` from `centre`.
    pub fn approach(&self, centre: Point, short: i32, most: i32) -> Option<Path> {
        if !self.from().is_within(centre, most + short) {
            return None;
        }
        let direct = self.course.route(centre, short, most, Stride::COARSE);
        let direct = direct.filter(|path| {
            self.overlapped(path.end(), self.passes).is_empty() && self.keeps_heading(path)
        });
        direct.or_else(|| {
            let shoulders =
                [1, -1].into_iter().filter_map(|sense| self.shoulder(centre, short, most, sense));
            shoulders
                .filter_map(|point| self.route(point, most, Stride::COARSE))
                .min_by_key(|path| path.length)
        })
    }

    /// Going round a circle from its nearest point, which is taken: the first point that is vacant.
    fn shoulder(&self, centre: Point, radius: i32, most: i32, sense: i32) -> Option<Point> {
        const FINENESS: i32 = 256;
        let (way, stride) = (self.from() - centre, Stride::COARSE);
        let first = bearing(way.x.into(), way.y.into(), Stride::FINE);
        let mut taken = Unit::of(way).times(radius);
        if self.is_vacant(centre + taken) {
            return None;
        }
        for turn in stride.indices().skip(1).take_while(|&turn| turn <= DIRECTIONS / 2) {
            let next = direction(first + sense * turn).times(radius);
            if !(centre + taken).is_within(self.from(), most) {
                return None;
            } else if self.is_vacant(centre + next) {
                let back = |part| {
                    centre + Unit::of(next + (taken - next).part(part, FINENESS)).times(radius)
                };
                return Some(back(bisect(FINENESS, |part| self.is_vacant(back(part)))));
            }
            taken = next;
        }
        None
    }

    /// How far it can go straight, up to `most` of its budget, and end off every base.
    #[inline(always)]
    pub fn run(&self, way: Unit, most: i32) -> i32 {
        let length = self.course.free_run(way, most);
        if self.near.is_empty() { length } else { self.backed_off(way, length) }
    }

    #[inline(never)]
    fn backed_off(&self, way: Unit, mut length: i32) -> i32 {
        while let Some(other) = self
            .overlapped(self.from() + way.times(length), self.near)
            .first()
            .filter(|_| length > 0)
        {
            length = self.look.base(other).grown(self.radius).entry(self.from(), way, length - 1);
        }
        length
    }
}
