//! Where a cohort may start.

use lanista_core::plane::{Course, INCH, Point, SLACK, Stride, Unit, direction};
use lanista_core::{Illegal, require};

use super::terrain::{PILLAR, leash};
use super::{EPS, LARGE_ZONE, Obstruction, berth};
use crate::content::{Edge, Hazard, Kind, Scenario};
use crate::event::{Event, Rule};
use crate::model::{Model, Models, Side};
use crate::state::{Anchor, End};
use crate::step::{Question, Step};
use crate::{Look, Play};

/// How far from the middle the Gladiators of Venatio stand (`scene.venatio`).
pub const CENTRE_GROUP: i32 = 5 * INCH / 2;
/// `venatio.deploy`
const HUNTING_DISTANCE: i32 = 15 * INCH;
/// How far from the middle line a cohort starts, give or take an inch (`setup.separation`).
pub const HALF_SEPARATION: i32 = 12 * INCH;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Station {
    Edge,
    Centre,
    /// Away from the Gladiators, or on the rim if there is nowhere that far.
    Distant,
    /// Anywhere that its chain to terrain lets it be.
    Chained,
    /// With no scenario.
    Open,
}

/// One side's deployment.
#[derive(Clone, Copy)]
pub struct Deployment<'a> {
    pub look: Look<'a>,
    pub edge: Edge,
    /// The bases that are to be placed, whether or not some have been.
    pub models: Models,
}

/// One model's part in it.
pub struct Post<'a> {
    deployment: Deployment<'a>,
    pub model: Model,
    pub station: Station,
    pub radius: i32,
    course: Course<'a, Obstruction>,
    /// Whether a distant Beast has anywhere that is far enough.
    has_space: bool,
}

impl<'a> Look<'a> {
    /// `scene.edge`
    pub fn edge_of(self, side: Side) -> Edge {
        self.game.arena.edges[usize::from(side != self.state.first_player)]
    }

    pub fn deployment(self, side: Side) -> Deployment<'a> {
        let is_placed_for_it = |model| {
            self.is_dueling(model) || self.is_early_round() && self.card(model).kind.is_titan()
        };
        let models =
            (self.fighters(side) - self.state.mounted).such_that(|model| !is_placed_for_it(model));
        Deployment { look: self, edge: self.edge_of(side), models }
    }

    /// Where a disc of `radius` touches the rim, straight out from the centre.
    pub fn on_the_rim(self, way: Unit, radius: i32) -> Point {
        way.times(self.game.arena.rim.less(radius).exit(Point::ORIGIN, way, 400 * INCH))
    }

    /// `damnatio.zone`
    pub fn check_zone(self, side: Side, centre: Point) -> Result<(), Illegal> {
        let touches = (-SLACK..=EPS).contains(&(self.game.arena.rim.gap(centre) - LARGE_ZONE));
        require(
            touches && self.edge_of(side).has(centre),
            "damnatio.zone",
            "the zone must lie inside the arena and touch your edge",
        )?;
        let mut solids = self
            .terrain()
            .map(|it| it.2)
            .chain(self.state.bodies().iter().map(|body| self.base(body)));
        require(
            !solids.any(|shape| shape.grown(PILLAR - SLACK).covers(centre)),
            "geo.overlap",
            "its pillar would overlap something",
        )?;
        let mut state = *self.state;
        self.game.raise_pillar(&mut state, side, centre);
        require(
            self.game.look(&state).deployment(side).fits(),
            "end.always-legal",
            "that would leave your cohort no room to deploy",
        )
    }
}

impl<'a> Deployment<'a> {
    pub fn station(self, model: Model) -> Station {
        let (look, pair) = (self.look, self.look.state.pair(model));
        match look.game.format.scenario {
            _ if look
                .state
                .chains
                .iter()
                .any(|it| pair.contains(it.model) && matches!(it.to, Anchor::Terrain(_))) =>
            {
                Station::Chained
            }
            Scenario::Venatio if look.card(model).kind == Kind::Gladiator => Station::Centre,
            Scenario::Venatio => Station::Distant,
            Scenario::Open => Station::Open,
            _ => Station::Edge,
        }
    }

    pub fn post(self, model: Model) -> Post<'a> {
        let (look, radius) = (self.look, self.look.radius(model));
        let mut course = Course::new(Point::ORIGIN, 0);
        look.lay_floor(&mut course, model, radius, look.state.bodies() - self.models);
        // Chains within the cohort are checked against the places that are being tried.
        let settled =
            self.models.iter().fold(look.state.in_play, |all, it| all - look.state.pair(it));
        let outside = look.tethers_to(look.state.pair(model), settled);
        outside.for_each(|tether| course.keep_inside(leash(tether, radius), Obstruction::Chain));
        let mut post = Post {
            deployment: self,
            model,
            station: self.station(model),
            radius,
            course,
            has_space: false,
        };
        post.has_space = post.station == Station::Distant && {
            let mut spots = Stride::FINE.indices().map(|index| post.on_the_rim(direction(index)));
            spots.any(|spot| post.course.has_room_at(spot) && post.is_distant(spot))
        };
        post
    }

    /// A point for each of the models, in order.
    pub fn check(self, points: &[Point]) -> Result<(), Illegal> {
        require(
            points.len() == usize::from(self.models.len()),
            "setup.deploy-order",
            "give one point for each base of the cohort, in order",
        )?;
        let placed = || self.models.iter().zip(points.iter().copied());
        placed().enumerate().try_for_each(|(at, (model, point))| {
            self.post(model).check(point, placed().take(at))
        })?;
        self.check_whole(placed())
    }

    /// One model, among those that are down already. It may be one of them.
    pub fn check_one(self, model: Model, point: Point) -> Result<(), Illegal> {
        require(
            self.models.contains(model),
            "setup.deploy-order",
            "that is not a base that you have to deploy",
        )?;
        let down = (self.models & self.look.state.in_play).without(model);
        let others = down.iter().map(|other| (other, self.look.state[other].at));
        self.post(model).check(point, others.clone())?;
        if down == self.models.without(model) {
            self.check_whole(others.chain([(model, point)]))
        } else {
            Ok(())
        }
    }

    /// What can be told only of a finished deployment.
    pub fn check_whole(
        self,
        placed: impl Iterator<Item = (Model, Point)> + Clone,
    ) -> Result<(), Illegal> {
        let look = self.look;
        let group = placed.filter(|it| {
            matches!(self.station(it.0), Station::Edge | Station::Centre | Station::Open)
        });
        let has_company = |(a, at): (Model, Point)| {
            group.clone().any(|(b, there)| {
                a != b && at.is_within(there, look.radius(a) + look.radius(b) + INCH + EPS)
            })
        };
        require(
            group.clone().count() < 2 || group.clone().all(has_company),
            "setup.coherency",
            "each model must be within 1\" of another of its cohort",
        )?;
        let open = group.filter(|it| self.station(it.0) == Station::Open);
        let front =
            open.map(|(model, point)| -self.edge.unturned(point).y - look.radius(model)).min();
        require(
            front.is_none_or(|front| front <= HALF_SEPARATION + INCH + EPS),
            "setup.separation",
            "the nearest base must be at most 13\" from the middle line",
        )
    }
}

impl Post<'_> {
    /// `geo.edge`
    pub fn on_the_rim(&self, way: Unit) -> Point {
        let look = self.deployment.look;
        look.on_the_rim(way, self.radius + berth(look.game.arena.rim_hazard))
    }

    fn touches_the_rim(&self, point: Point) -> bool {
        let arena = &self.deployment.look.game.arena;
        arena.rim.gap(point) - self.radius
            <= if arena.rim_hazard == Hazard::Lethal { INCH / 10 } else { EPS }
    }

    fn is_distant(&self, point: Point) -> bool {
        let look = self.deployment.look;
        look.enemies(self.model)
            .iter()
            .all(|enemy| look.base(enemy).gap(point) - self.radius >= HUNTING_DISTANCE - EPS)
    }

    /// `others` are those of the cohort that are down.
    pub fn check(
        &self,
        point: Point,
        others: impl Iterator<Item = (Model, Point)>,
    ) -> Result<(), Illegal> {
        let Deployment { look, edge, .. } = self.deployment;
        if let Some(obstruction) = self.course.in_the_way_at(point).next() {
            return Err(look.refusal(obstruction, true));
        }
        for (other, there) in others {
            let (contact, pairs) = (
                self.radius + look.radius(other),
                [self.model, other].map(|it| look.state.pair(it)),
            );
            let links = |a: Models, b: Models| {
                look.state.chains.iter().filter(move |it| {
                    a.contains(it.model) && matches!(it.to, Anchor::Model(to) if b.contains(to))
                })
            };
            if point.is_within(there, contact - SLACK - 1) {
                return Err(look.refusal(Obstruction::Model(other), true));
            } else if links(pairs[0], pairs[1])
                .chain(links(pairs[1], pairs[0]))
                .any(|it| !point.is_within(there, contact + it.length + EPS - 1))
            {
                return Err(look.refusal(Obstruction::Chain, true));
            }
        }
        match self.station {
            Station::Edge => {
                require(
                    self.touches_the_rim(point),
                    "scenario.edge",
                    "its base must touch the rim",
                )?;
                require(edge.has(point), "scene.edge", "that is not your quarter of the rim")
            }
            Station::Centre => require(
                point.is_within(Point::ORIGIN, CENTRE_GROUP + EPS),
                "venatio.deploy",
                "its centre must be within 2.5\" of the middle",
            ),
            Station::Distant if self.has_space => require(
                self.is_distant(point),
                "venatio.deploy",
                "it must be at least 15\" from every Gladiator",
            ),
            Station::Distant => require(
                self.touches_the_rim(point) || self.is_distant(point),
                "scene.venatio",
                "nowhere is 15\" from the Gladiators, so it must touch the rim",
            ),
            Station::Open => {
                let depth = -edge.unturned(point).y - self.radius;
                require(
                    depth >= HALF_SEPARATION - INCH - EPS,
                    "setup.separation",
                    "it must be at least 11\" from the middle line, on your side",
                )
            }
            Station::Chained => Ok(()),
        }
    }
}

impl Play<'_> {
    pub fn begin_deployment(&mut self, side: Side) {
        let look = self.look();
        let fighters = look.fighters(side);
        let on_foot = |rider| {
            look.is_dueling(rider)
                || look
                    .mount_of(rider)
                    .is_none_or(|mount| !fighters.contains(mount) || look.is_dueling(mount))
        };
        let (riders, titan) = (
            fighters.such_that(|it| !on_foot(it)),
            fighters.such_that(|it| look.is_early_round() && look.card(it).kind.is_titan()),
        );
        self.then([Step::OfferMounting(riders), Step::OfferDeployment(side)]);
        if let Some(titan) = titan.first() {
            self.deploy(titan, Point::ORIGIN, "primus.deploy");
            self.require_room();
        }
    }

    /// `mount.start`
    pub fn offer_mounting(&mut self, riders: Models) {
        if let Some(rider) = riders.first() {
            self.then([
                Step::Ask(Question::StartMounted(rider)),
                Step::OfferMounting(riders.without(rider)),
            ]);
        }
    }

    pub fn offer_deployment(&mut self, side: Side) {
        match self.look().deployment(side) {
            deployment if deployment.models.is_empty() => {}
            deployment if deployment.fits() => self.ask(Question::Deploy(side)),
            _ => self.finish(End::NoRoom),
        }
    }

    pub fn deploy(&mut self, body: Model, at: Point, rule: Rule) {
        let pair = self.state.pair(body);
        (self.state.in_reserve, self.state.in_play) =
            (self.state.in_reserve - pair, self.state.in_play | pair);
        pair.iter().for_each(|model| self.state[model].at = at);
        self.emit(Event::Placed(body, at, rule));
    }
}
