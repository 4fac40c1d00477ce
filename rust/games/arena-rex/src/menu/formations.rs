//! Whole deployments, and places for Damnatio's zone (`menu.placement`).

use lanista_core::plane::{DIRECTIONS, INCH, Point, Stride, Unit, bisect, direction};
use tinyvec::ArrayVec;

use crate::Look;
use crate::action::{Action, Entry, Points, Tag};
use crate::model::{MAX_COHORT, Model, Side};
use crate::rules::{CENTRE_GROUP, Deployment, HALF_SEPARATION, LARGE_ZONE, Post, Station};
use crate::state::Anchor;

pub const SHAPES: [&str; 3] = ["line", "pairs", "spread"];
pub const FLANKS: [&str; 3] = ["left", "middle", "right"];

/// Places along an edge are numbered from `-HALF` at its left end to `HALF` at its right.
const HALF: i32 = 1 << 13;
const TIGHT: i32 = INCH / 10;

type Placed = ArrayVec<[(Model, Point); MAX_COHORT]>;

impl Look<'_> {
    pub fn zone_menu(self, side: Side) -> impl Iterator<Item = Action> {
        (0..7).filter_map(move |place| {
            let centre = self.on_the_rim(
                Unit::of(self.edge_of(side).turned(Point::new(place - 3, -4))),
                LARGE_ZONE,
            );
            self.check_zone(side, centre)
                .ok()
                .map(|()| Action::go(centre, Entry { tag: Tag::Zone, subject: place as u8 }))
        })
    }
}

impl Deployment<'_> {
    pub fn fits(self) -> bool {
        self.formations().next().is_some()
    }

    pub fn menu(self, out: &mut Vec<Action>) {
        let first = out.len();
        for action in self.formations() {
            if !out[first..].contains(&action) {
                out.push(action);
            }
        }
    }

    fn formations(self) -> impl Iterator<Item = Action> {
        (0..9).filter_map(move |number| {
            let mut placed = self.form(number / 3, number % 3)?;
            self.check_whole(placed.iter().copied()).ok()?;
            placed.sort_unstable();
            let points: Points = placed.iter().map(|it| it.1).collect();
            Some(Action::Deploy(points, Entry { tag: Tag::Formation, subject: number as u8 }))
        })
    }

    /// Those chained to terrain have least choice, so they go first. One chained to another follows it.
    fn order(self) -> ArrayVec<[Model; MAX_COHORT]> {
        let state = self.look.state;
        let leader = |model| {
            let chain = state.chains.iter().find(|chain| state.body(chain.model) == model);
            if let Some(Anchor::Model(other)) = chain.map(|chain| chain.to) {
                state.body(other)
            } else {
                model
            }
        };
        let mut order: ArrayVec<[Model; MAX_COHORT]> = self.models.iter().collect();
        order.sort_unstable_by_key(|&model| {
            (self.station(model) != Station::Chained, leader(model), leader(model) != model, model)
        });
        order
    }

    fn form(self, shape: usize, flank: usize) -> Option<Placed> {
        let lay = |start, sense| self.lay(shape, flank, start, sense);
        match flank {
            0 => lay(-HALF, 1).map(|it| it.0),
            2 => lay(HALF, -1).map(|it| it.0),
            // Laid once to see how wide it is, and again to centre it.
            _ => lay(-HALF / 2, 1)
                .or_else(|| lay(-HALF, 1))
                .and_then(|(_, width)| lay(-width / 2, 1))
                .map(|it| it.0),
        }
    }

    /// Lays the models out from place `start` on. Returns them, and how many places they span.
    fn lay(self, shape: usize, flank: usize, start: i32, sense: i32) -> Option<(Placed, i32)> {
        let (order, mut placed, mut place) = (self.order(), Placed::new(), start);
        let mut in_line = 0;
        for (at, &model) in order.iter().enumerate() {
            let post = self.post(model);
            let is_free = |point| post.check(point, placed.iter().copied()).is_ok();
            let starts_a_pair = in_line % 2 == 0 && at + 1 < order.len();
            let gap = [TIGHT, if starts_a_pair { 3 * INCH } else { TIGHT }, INCH - TIGHT][shape];
            let is_apart = |point: Point| {
                placed.iter().skip(placed.len() - in_line).all(|&(other, there)| {
                    !point.is_within(there, post.radius + self.look.radius(other) + gap)
                })
            };
            let point = match post.station {
                Station::Edge | Station::Open => {
                    let spot = |place| self.along_the_edge(&post, place);
                    if in_line > 0 {
                        let is_short = |further| !is_apart(spot(place + sense * further));
                        place += sense * (1 + bisect(HALF - sense * place, is_short));
                    }
                    place = (0..)
                        .map(|skip| place + sense * skip * HALF / 128)
                        .take_while(|it| it.abs() <= HALF)
                        .find(|&it| is_free(spot(it)))?;
                    spot(place)
                }
                Station::Centre => self.in_the_centre(shape, flank, is_free)?,
                Station::Distant => {
                    // Round the rim from the cohort's own edge, in as many groups as the shape asks.
                    let own = (self.edge.index() as i32 + 2 + flank as i32) * DIRECTIONS / 4;
                    let first =
                        own + [0, at / 2 * 2, at][shape] as i32 * DIRECTIONS / order.len() as i32;
                    Stride::FINE
                        .indices()
                        .map(|turn| post.on_the_rim(direction(first + turn)))
                        .find(|&point| is_free(point))?
                }
                Station::Chained => self.on_its_chain(&post, is_free)?,
            };
            in_line += usize::from(post.station != Station::Chained);
            placed.push((model, point));
        }
        Some((placed, (place - start).abs()))
    }

    fn along_the_edge(self, post: &Post<'_>, place: i32) -> Point {
        match post.station {
            Station::Open => self
                .edge
                .turned(Point::new(place * (10 * INCH / HALF), -HALF_SEPARATION - post.radius)),
            _ => post.on_the_rim(Unit::of(self.edge.turned(Point::new(place, -HALF - 1)))),
        }
    }

    /// The first free point of a lattice: along a line, in a huddle, or round the outside.
    fn in_the_centre(
        self,
        shape: usize,
        flank: usize,
        is_free: impl Fn(Point) -> bool,
    ) -> Option<Point> {
        const STEPS: i32 = 10;
        let axis = direction((flank as i32 - 1) * DIRECTIONS / 8);
        let key = |point: Point| {
            let (along, across) = (i64::from(axis.along(point)), i64::from(axis.across(point)));
            [along * along + 16 * across * across, along * along + across * across, -across][shape]
        };
        let lattice = (-STEPS..=STEPS)
            .flat_map(|x| (-STEPS..=STEPS).map(move |y| (x, y)))
            .filter(|(x, y)| x * x + y * y <= STEPS * STEPS);
        let points =
            lattice.map(|(x, y)| Point::new(x * CENTRE_GROUP / STEPS, y * CENTRE_GROUP / STEPS));
        points.fold(None, |best: Option<Point>, point| {
            if best.is_none_or(|best| key(point) < key(best)) && is_free(point) {
                Some(point)
            } else {
                best
            }
        })
    }

    /// Beside what it is chained to, and as far from the other edge as it can be.
    fn on_its_chain(self, post: &Post<'_>, is_free: impl Fn(Point) -> bool) -> Option<Point> {
        let tether = self.look.tethers(self.look.state.pair(post.model)).next()?;
        let radii = (0..16).map(|ring| post.radius + (tether.span() * ring / 15));
        let spots = radii.flat_map(|radius| {
            Stride::COARSE
                .indices()
                .map(move |index| tether.centre + direction(index).times(radius))
        });
        spots
            .filter(|&spot| is_free(spot))
            .min_by_key(|&spot| self.edge.unturned(spot).y + spot.distance(tether.centre) * 2)
    }
}
