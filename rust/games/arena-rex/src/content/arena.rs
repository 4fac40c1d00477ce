//! The floor, its terrain and its zones.

use lanista_core::content::{Faults, Path, Pool, Spec, refuse};
use lanista_core::named;
use lanista_core::plane::{INCH, Inches, Outline, Point, Rim, Shape};

use super::library::Shelves;
use super::schema::{ArenaCard, TerrainSpec};
use super::{CardId, Kind};
use crate::model::MAX_LIVING_HAZARDS;

pub const MAX_TERRAIN: usize = 24;
/// An arena's four, and two of a scenario's.
pub const MAX_ZONES: usize = 6;
const MAX_CORNERS: usize = 12;
/// How far from the centre anything may lie.
const FARTHEST: i32 = 100 * INCH;

named!(Hazard { Plain = "plain", Wounding = "wounding", Lethal = "lethal", Inert = "inert", Drop = "drop" });
named!(Edge { South = "south", East = "east", North = "north", West = "west" });

impl Edge {
    /// Turns what is meant for the south edge to face this one.
    pub fn turned(self, point: Point) -> Point {
        (0..self.index()).fold(point, |point, _| point.left())
    }

    /// The inverse of [`Edge::turned`].
    pub fn unturned(self, point: Point) -> Point {
        (self.index()..4).fold(point, |point, _| point.left())
    }

    /// `scene.edge`
    pub fn has(self, point: Point) -> bool {
        let point = self.unturned(point);
        point.x.abs() <= -point.y
    }
}

#[derive(Clone, Debug)]
pub struct Terrain {
    pub id: String,
    /// Never a drop, which has become what the arena says.
    pub hazard: Hazard,
    pub outline: Outline,
}

#[derive(Clone, Debug)]
pub struct Arena {
    pub rim: Rim,
    pub rim_hazard: Hazard,
    /// The first player's, and the second's.
    pub edges: [Edge; 2],
    pub terrain: Vec<Terrain>,
    pub living: Vec<(CardId, Point)>,
    /// Those of the scenario come last.
    pub zones: Vec<Shape<'static>>,
}

pub(super) fn read(spec: &Spec, shelves: &Shelves, faults: &mut Faults) -> Pool<Arena> {
    Pool::read(spec, "arena", faults, |_, card, path| arena(card, path, shelves))
}

fn radius(diameter: Inches, path: &Path, key: &str) -> Result<i32, Faults> {
    match diameter.0 / 2 {
        radius @ 1000..=FARTHEST => Ok(radius),
        _ => refuse(path, key, "this must be from 0.1 to 200 inches"),
    }
}

fn outline(corners: Vec<Point>, radius: i32, path: &Path, key: &str) -> Result<Outline, Faults> {
    if corners.len() > MAX_CORNERS
        || !corners.iter().all(|it| it.is_within(Point::ORIGIN, FARTHEST))
    {
        return refuse(
            path,
            key,
            format!(
                "a shape has at most {MAX_CORNERS} points, each within 100 inches of the centre"
            ),
        );
    }
    let why = "these are not the corners of a convex shape, in order; join several for any other (geo.shapes)";
    Outline::new(corners, radius).map_or_else(|| refuse(path, key, why), Ok)
}

fn rim(card: &ArenaCard, path: &Path) -> Result<Rim, Faults> {
    let rim = Rim::new(match (card.diameter, card.corners.len()) {
        (Some(diameter), 0) => Outline::disc(Point::ORIGIN, radius(diameter, path, "diameter")?),
        (None, 3..) => outline(card.corners.clone(), 0, path, "corners")?,
        _ => {
            return Err(Faults::one(
                path.clone(),
                "an arena has a `diameter`, or else three or more `corners` (geo.shapes)",
            ));
        }
    });
    if rim.gap(Point::ORIGIN) <= 0 {
        return refuse(path, "corners", "the centre, [0, 0], must be inside the arena");
    }
    Ok(rim)
}

fn terrain(spec: TerrainSpec, drops: Hazard, path: &Path) -> Result<Terrain, Faults> {
    let is_word = spec.id.starts_with(char::is_alphabetic)
        && spec.id.chars().all(|it| it == '-' || it.is_alphanumeric() && !it.is_uppercase());
    if !is_word || ["rim", "pillar"].contains(&spec.id.as_str()) {
        return refuse(
            path,
            "id",
            "an id is one lower-case word such as `pit-1`, and not `rim` or `pillar`",
        );
    }
    let outline = match (spec.at, spec.diameter, spec.points.len(), spec.width) {
        (Some(at), Some(diameter), 0, None) => {
            outline(vec![at], radius(diameter, path, "diameter")?, path, "at")?
        }
        (None, None, 2.., Some(width)) => {
            outline(spec.points, radius(width, path, "width")?, path, "points")?
        }
        (None, None, 3.., None) => outline(spec.points, 0, path, "points")?,
        _ => {
            let why = "give `at` and `diameter`, or two `points` and a `width`, or three or more `points` (geo.shapes)";
            return Err(Faults::one(path.clone(), why));
        }
    };
    Ok(Terrain {
        id: spec.id,
        hazard: if spec.hazard == Hazard::Drop { drops } else { spec.hazard },
        outline,
    })
}

fn arena(card: ArenaCard, path: &Path, shelves: &Shelves) -> Result<Arena, Faults> {
    let (rim, mut faults) = (rim(&card, path)?, Faults::default());
    for (key, count, most) in [
        ("terrain", card.terrain.len(), MAX_TERRAIN),
        ("living", card.living.len(), MAX_LIVING_HAZARDS),
        ("zones", card.zones.len(), MAX_ZONES - 2),
    ] {
        if count > most {
            return refuse(path, key, format!("this lists {count}, and the most is {most}"));
        }
    }
    let drops = card.drops.filter(|&it| it != Hazard::Drop).unwrap_or(Hazard::Lethal);
    let edges = card.edges.unwrap_or([Edge::South, Edge::North]);
    if edges[0] == edges[1] {
        faults.add(path.join("edges"), "the players need different edges (scene.edge)");
    }
    let rim_hazard = if card.rim == Hazard::Drop { drops } else { card.rim };
    let mut arena = Arena {
        rim,
        rim_hazard,
        edges,
        terrain: Vec::new(),
        living: Vec::new(),
        zones: Vec::new(),
    };
    for (at, spec) in card.terrain.into_iter().enumerate() {
        let path = path.join("terrain").join(at);
        if arena.terrain.iter().any(|other| other.id == spec.id) {
            faults.add(path.join("id"), format!("other terrain is called {} already", spec.id));
        }
        arena.terrain.extend(faults.keep(terrain(spec, drops, &path)));
    }
    for (at, spec) in card.living.iter().enumerate() {
        let path = path.join("living").join(at).join("model");
        if let Some((id, model)) = faults.keep(shelves.model(&spec.model, &path)) {
            if model.kind == Kind::Gladiator {
                faults.add(path, "a living hazard is a Beast or a Titan (living.neutral)");
            }
            arena.living.push((id, spec.at));
        }
    }
    for (at, spec) in card.zones.iter().enumerate() {
        let radius = faults.keep(radius(spec.diameter, &path.join("zones").join(at), "diameter"));
        arena.zones.extend(radius.map(|radius| Shape::disc(spec.at, radius)));
    }
    faults.or(arena)
}
