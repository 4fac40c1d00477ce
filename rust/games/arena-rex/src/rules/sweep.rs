//! Where a base ends when it is forced along a straight line.

use lanista_core::plane::{INCH, Point, SLACK, Shape, Unit, bisect};
use smallvec::SmallVec;

use super::terrain::RING;
use super::{EPS, Obstruction};
use crate::Look;
use crate::content::{Hazard, MAX_TERRAIN};
use crate::model::{MAX_MODELS, Model, Models};

/// How much further a base is imagined, to see what it is pushed into (`geo.pushed-into`).
const PROBE: i32 = INCH / 10;

/// With the duelling ring and the rim, and the pillar in the place of the base itself.
const MOST_SOLIDS: usize = MAX_MODELS + MAX_TERRAIN + 2;

/// What a push comes to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sweep {
    pub to: Point,
    pub distance: i32,
    /// The bases that it is pushed into.
    pub models: Models,
    /// The worst hazard that it is pushed into.
    pub hazard: Option<(Hazard, Obstruction)>,
    /// Whether a plain one is among them.
    pub has_plain: bool,
}

impl Sweep {
    pub fn strike(&mut self, obstruction: Obstruction, hazard: Hazard) {
        self.has_plain |= hazard == Hazard::Plain;
        if let Obstruction::Model(model) = obstruction {
            self.models |= model;
        } else if hazard != Hazard::Inert && self.hazard.is_none_or(|(worst, _)| hazard > worst) {
            self.hazard = Some((hazard, obstruction));
        }
    }
}

/// Each with all the places where the centre of the base would overlap it. The rim has no shape.
type Solids<'a> = SmallVec<[(Obstruction, Hazard, Option<Shape<'a>>); MOST_SOLIDS]>;

/// A base on its line.
struct Line<'a> {
    look: Look<'a>,
    body: Model,
    radius: i32,
    from: Point,
    way: Point,
    way_length: i32,
    /// A base that is to be taken as gone.
    ignored: Option<Model>,
}

impl<'a> Line<'a> {
    fn new(look: Look<'a>, body: Model, way: Point, ignored: Option<Model>) -> Self {
        let way = if way == Point::ORIGIN { Point::new(1, 0) } else { way };
        Self {
            look,
            body,
            radius: look.radius(body),
            from: look.state[body].at,
            way,
            way_length: way.length(),
            ignored,
        }
    }

    /// `geo.directions`
    #[inline]
    fn at(&self, distance: i32) -> Point {
        if distance == 0 { self.from } else { self.from + self.way.part(distance, self.way_length) }
    }

    /// All that it could meet within `reach`, and last the rim.
    #[inline(always)]
    fn solids(&self, reach: i32, solids: &mut Solids<'a>) {
        let look = self.look;
        let near = |shape: Shape<'a>| {
            shape.grown(self.radius + reach).covers(self.from).then(|| shape.grown(self.radius))
        };
        for other in (look.state.bodies().without(self.body) - Models::of(self.ignored)).iter() {
            if let solid @ Some(_) = near(look.base(other)) {
                solids.push((Obstruction::Model(other), Hazard::Inert, solid));
            }
        }
        for (id, hazard, shape) in look.terrain() {
            if let solid @ Some(_) = near(shape) {
                solids.push((Obstruction::Terrain(id), hazard, solid));
            }
        }
        if look.state.is_duel && !look.is_dueling(self.body) {
            solids.extend(near(RING).map(|ring| (Obstruction::Ring, Hazard::Inert, Some(ring))));
        }
        solids.push((Obstruction::Rim, look.game.arena.rim_hazard, None));
    }

    /// Whether the gap to a solid falls below `gap` anywhere between two points. The rim is
    /// convex, so it is enough to look at the end.
    #[inline(always)]
    fn comes_under(&self, solid: Option<Shape<'_>>, gap: i32, start: Point, end: Point) -> bool {
        match solid {
            Some(shape) => shape.grown(gap).meets(start, end),
            None => self.look.game.arena.rim.gap(end) - self.radius < gap,
        }
    }

    /// How far it goes, up to `most`, with its gap to a solid at least `gap`.
    fn until(&self, solid: Option<Shape<'_>>, gap: i32, most: i32) -> i32 {
        const DOUBT: i32 = 4;
        let is_clear = |distance| !self.comes_under(solid, gap, self.from, self.at(distance));
        // A formula all but finds the answer, which spares most of the bisection.
        let way = Unit::of(self.way);
        let guess = match solid {
            Some(shape) => shape.grown(gap).entry(self.from, way, most),
            None => self.look.game.arena.rim.less(self.radius + gap).exit(self.from, way, most),
        };
        let (low, high) = ((guess - DOUBT).max(0), (guess + DOUBT).min(most));
        if (low == 0 || is_clear(low)) && (high == most || !is_clear(high)) {
            low + bisect(high - low, |further| is_clear(low + further))
        } else {
            bisect(most, is_clear)
        }
    }

    /// How far its chains let it go, up to `most`. One that is taut within EPS may still slacken.
    fn chained(&self, most: i32) -> i32 {
        self.look.tethers(self.look.state.pair(self.body)).fold(most, |most, tether| {
            let tether = tether.grown(self.radius);
            let allowed = tether.gap(self.from).max(0);
            bisect(most, |distance| tether.gap(self.at(distance)) <= allowed)
        })
    }
}

impl Look<'_> {
    /// A push of `distance` along `way`, as if `ignored` were not there (`geo.push-stop`).
    pub fn sweep(self, body: Model, way: Point, distance: i32, ignored: Option<Model>) -> Sweep {
        let line = Line::new(self, body, way, ignored);
        let (mut solids, chained) = (Solids::new(), line.chained(distance));
        line.solids(distance + PROBE + 2 * EPS, &mut solids);
        let (mut stop, goal) = (chained, line.at(distance));
        for &(_, hazard, solid) in &solids {
            if hazard != Hazard::Lethal && line.comes_under(solid, -SLACK, line.from, goal) {
                stop = line.until(solid, 0, stop);
            }
        }
        let (mut sweep, mut fall, end) = (Sweep::default(), stop, line.at(stop));
        if stop == chained && chained < distance {
            sweep.strike(Obstruction::Chain, Hazard::Plain);
        }
        for &(obstruction, hazard, solid) in &solids {
            if hazard == Hazard::Lethal && line.comes_under(solid, EPS + 1, line.from, end) {
                sweep.strike(obstruction, hazard);
                fall = fall.min(line.until(solid, EPS + 1, stop) + 1);
            } else if line.comes_under(solid, EPS + 1, end, end)
                && line.comes_under(solid, -SLACK, end, line.at(stop + PROBE))
            {
                sweep.strike(obstruction, hazard);
            }
        }
        let models = if fall < stop { Models::NONE } else { sweep.models };
        Sweep { to: line.at(fall), distance: fall, models, ..sweep }
    }

    /// Where a shift ends, and how far it goes (`geo.shift-stop`, `chain.shift`).
    pub fn shift_stop(self, body: Model, way: Point, distance: i32) -> (Point, i32) {
        let line = Line::new(self, body, way, None);
        let (mut solids, mut stop) = (Solids::new(), line.chained(distance));
        line.solids(distance + PROBE + 2 * EPS, &mut solids);
        for &(_, hazard, solid) in &solids {
            let touch = if hazard == Hazard::Lethal { EPS + 1 } else { -SLACK };
            if line.comes_under(solid, touch, line.from, line.at(distance + PROBE)) {
                stop = line.until(solid, 2 * EPS, stop);
            }
        }
        (line.at(stop), stop)
    }
}
