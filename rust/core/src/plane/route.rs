//! Shortest paths, by A* on a visibility graph that is built only as far as the search needs it.
//!
//! Each corner of an obstacle is a circle, and stands as the polygon drawn round it on the table's
//! directions. A shortest path is taut, so it leaves and meets such polygons only at the vertices
//! nearest to the circles' common tangents. An obstacle joins the graph when it first blocks a leg.

use smallvec::SmallVec;

use super::roots::{root, squared};
use super::{Course, DIRECTIONS, Path, Point, SLACK, Shape, Stride, Unit, bearing, direction};

/// How much a path's estimated length, which rounds each side of an arc up, can exceed the true one.
const OVERESTIMATE: i32 = 4 * DIRECTIONS;

/// A corner, and the way round it. The start and the goal are turns of radius 0.
#[derive(Clone, Copy, PartialEq)]
struct Turn {
    centre: Point,
    radius: i32,
    /// 1 for anticlockwise, -1 for clockwise.
    sense: i32,
    circumradius: i32,
    /// At least the length of a side of its polygon.
    side: i32,
}

impl Turn {
    fn point(centre: Point) -> Self {
        Self { centre, radius: 0, sense: 1, circumradius: 0, side: 0 }
    }

    #[inline]
    fn vertex(&self, index: i32) -> Point {
        self.centre + direction(index).times(self.circumradius)
    }
}

/// From a node: `sides` sides round its turn, and then straight to `end`.
#[derive(Clone, Copy)]
struct Leg {
    from: usize,
    start: Point,
    sides: i32,
    end: Point,
    /// The turn that it meets and the vertex there; `None` if it ends at the goal.
    meets: Option<(usize, i32)>,
    cost: i32,
    estimate: i32,
}

/// A vertex that a clear path has reached.
#[derive(Clone, Copy)]
struct Node {
    turn: usize,
    vertex: i32,
    /// The leg that led here; the start has none.
    leg: Option<Leg>,
}

struct Search<'a, 'b, L> {
    course: &'a Course<'b, L>,
    goal: Shape<'static>,
    most: i32,
    stride: Stride,
    known: SmallVec<[usize; 64]>,
    turns: SmallVec<[Turn; 160]>,
    nodes: SmallVec<[Node; 160]>,
    open: SmallVec<[Leg; 1024]>,
}

impl<L: Copy> Course<'_, L> {
    /// The shortest path toward `goal`, as far as its first point that is `short` from there.
    /// `None` if there is none of at most `most`.
    pub fn route(&self, goal: Point, short: i32, most: i32, stride: Stride) -> Option<Path> {
        if self.from.is_within(goal, short) {
            return Some(Path::new(self.from, (short == 0).then_some(goal)));
        }
        if !self.from.is_within(goal, most + short) {
            return None;
        }
        let end = if short == 0 { goal } else { goal + Unit::of(self.from - goal).times(short) };
        let path = match self.obstacle_on(self.from, end) {
            None if self.left_at(end).is_none() => Path::new(self.from, [end]),
            _ if short == 0 && !self.has_room_at(goal) => return None,
            blocker => self.search(Shape::disc(goal, short), most, stride, blocker?)?,
        };
        (path.length <= most).then_some(path)
    }

    #[inline(never)]
    fn search(
        &self,
        goal: Shape<'static>,
        most: i32,
        stride: Stride,
        blocker: usize,
    ) -> Option<Path> {
        let mut search = Search {
            course: self,
            goal,
            most: most + OVERESTIMATE,
            stride,
            known: SmallVec::new(),
            turns: SmallVec::new(),
            nodes: SmallVec::new(),
            open: SmallVec::new(),
        };
        search.turns.push(Turn::point(self.from));
        search.nodes.push(Node { turn: 0, vertex: 0, leg: None });
        search.discover(blocker);
        search.run()
    }
}

impl<L: Copy> Search<'_, '_, L> {
    fn run(&mut self) -> Option<Path> {
        loop {
            // Of two ways that are as short, the one by the lower x and then the lower y is taken.
            let key = |leg: &Leg| (leg.estimate, leg.start, leg.end);
            let best = (0..self.open.len()).min_by_key(|&at| key(&self.open[at]))?;
            let leg = self.open.swap_remove(best);
            let is_old = self.nodes.iter().any(|node| Some((node.turn, node.vertex)) == leg.meets);
            if is_old || !self.is_clear(&leg) {
                continue;
            }
            let Some((turn, vertex)) = leg.meets else {
                let mut path = Path::new(self.course.from, []);
                self.trace(&leg, &mut path);
                return Some(path);
            };
            let node = self.nodes.len();
            self.nodes.push(Node { turn, vertex, leg: Some(leg) });
            self.add_leg(node, None);
            (1..self.turns.len()).for_each(|turn| self.add_leg(node, Some(turn)));
        }
    }

    fn discover(&mut self, obstacle: usize) {
        if self.known.contains(&obstacle) {
            return;
        }
        self.known.push(obstacle);
        let shape = self.course.obstacles[obstacle].0;
        let circumradius = self.stride.circumradius(shape.radius);
        let side = 2
            + (direction(self.stride.step).times(circumradius) - direction(0).times(circumradius))
                .length();
        for &centre in shape.corners() {
            for sense in [1, -1] {
                self.turns.push(Turn { centre, radius: shape.radius, sense, circumradius, side });
                (0..self.nodes.len())
                    .for_each(|node| self.add_leg(node, Some(self.turns.len() - 1)));
            }
        }
    }

    /// The vertex that is `sides` sides on from a node.
    #[inline]
    fn vertex_after(&self, node: &Node, sides: i32) -> Point {
        let turn = &self.turns[node.turn];
        turn.vertex(node.vertex + turn.sense * sides * self.stride.step)
    }

    /// Adds the leg from a node to a turn, or to the goal.
    fn add_leg(&mut self, from: usize, to: Option<usize>) {
        let node = self.nodes[from];
        let (here, there) =
            (self.turns[node.turn], to.map_or(Turn::point(self.goal.centre), |to| self.turns[to]));
        let way = there.centre - here.centre;
        let offset = there.sense * there.radius - here.sense * here.radius;
        let is_between_turns = here.radius > 0 && there.radius > 0;
        if way == Point::ORIGIN
            || is_between_turns && way.is_within(Point::ORIGIN, offset.abs() - 3 * SLACK)
        {
            return;
        }
        // The common tangent's left normal, which points from each anticlockwise turn's edge to its centre.
        let (offset, run) =
            (i64::from(offset), i64::from(root((way.squared() - squared(offset)).max(0))));
        let (x, y) = (i64::from(way.x), i64::from(way.y));
        let normal = bearing(offset * x - run * y, offset * y + run * x, self.stride);
        let vertex_of =
            |turn: &Turn| (normal + (1 + turn.sense) * DIRECTIONS / 4) & (DIRECTIONS - 1);
        let arc = ((vertex_of(&here) - node.vertex) * here.sense) & (DIRECTIONS - 1);
        let sides = if here.radius == 0 { 0 } else { arc / self.stride.step };
        let mut leg = Leg {
            from,
            start: node.leg.map_or(self.course.from, |leg| leg.end),
            sides,
            end: there.vertex(vertex_of(&there)),
            meets: to.map(|to| (to, vertex_of(&there))),
            cost: node.leg.map_or(0, |leg| leg.cost),
            estimate: 0,
        };
        if self.goal.radius > 0 {
            self.stop_at_the_goal(&node, &mut leg);
        } else if to.is_none() && sides > 0 && way.is_within(Point::ORIGIN, here.circumradius) {
            // For a goal in a crevice, the nearest vertex may lie past it and inside the other wall.
            self.offer(&node, Leg { sides: sides - 1, ..leg });
        }
        self.offer(&node, leg);
    }

    /// Prices a leg, and keeps it if it could be part of a path that is short enough.
    #[inline]
    fn offer(&mut self, node: &Node, mut leg: Leg) {
        leg.cost += leg.sides * self.turns[node.turn].side;
        if leg.cost <= self.most {
            leg.cost += (leg.end - self.vertex_after(node, leg.sides)).length();
            leg.estimate = leg.cost + leg.meets.map_or(0, |_| self.goal.gap(leg.end).max(0));
            if leg.estimate <= self.most {
                self.open.push(leg);
            }
        }
    }

    /// Ends the leg where it first enters the goal, if it does.
    fn stop_at_the_goal(&self, node: &Node, leg: &mut Leg) {
        let turn = &self.turns[node.turn];
        let first =
            if self.goal.grown(turn.circumradius).covers(turn.centre) { 0 } else { leg.sides };
        for sides in first..=leg.sides {
            let a = self.vertex_after(node, sides);
            let b = if sides == leg.sides { leg.end } else { self.vertex_after(node, sides + 1) };
            if self.goal.grown(-SLACK).meets(a, b) {
                let way = Unit::of(b - a);
                (leg.sides, leg.meets) = (sides, None);
                leg.end = a + way.times(self.goal.entry(a, way, way.along(b - a)));
                return;
            }
        }
    }

    fn is_clear(&mut self, leg: &Leg) -> bool {
        let (course, node) = (self.course, self.nodes[leg.from]);
        let mut a = self.vertex_after(&node, 0);
        for sides in 1..=leg.sides + 1 {
            let b = if sides > leg.sides { leg.end } else { self.vertex_after(&node, sides) };
            if let Some(obstacle) = course.obstacle_on(a, b) {
                self.discover(obstacle);
                return false;
            }
            if course.left_at(b).is_some() {
                return false;
            }
            a = b;
        }
        true
    }

    fn trace(&self, leg: &Leg, path: &mut Path) {
        let node = &self.nodes[leg.from];
        if let Some(before) = &node.leg {
            self.trace(before, path);
        }
        (1..=leg.sides).for_each(|sides| path.push(self.vertex_after(node, sides)));
        path.push(leg.end);
    }
}
