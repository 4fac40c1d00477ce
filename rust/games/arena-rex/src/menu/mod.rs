//! The points that agents are offered. A menu is a pure function of the state (`menu.contract`), and
//! no rule depends on one, but for a deployment's needing some formation that fits.

mod fan;
mod follow_up;
mod formations;
mod moves;
mod placements;
mod shoves;

use lanista_core::plane::{INCH, Point};
use smallvec::SmallVec;
use tinyvec::ArrayVec;

pub use formations::{FLANKS, SHAPES};
pub use shoves::Shove;

use crate::action::{Action, Entry, Tag};
use crate::model::Model;
use crate::rules::{EPS, Mover};

/// Entries nearer than this are the same, unless they differ in what they lead to (`menu.cap`).
const SAME: i32 = INCH / 4;

/// Any more are left out.
const MOST_CANDIDATES: usize = 192;

#[derive(Clone, Copy)]
struct Candidate {
    point: Point,
    entry: Entry,
    /// How many with its tag are better.
    rank: u8,
}

/// The candidates for one move. They come tag by tag, each tag's best first.
struct Menu<'a, 'b> {
    mover: &'a Mover<'b>,
    candidates: SmallVec<[Candidate; MOST_CANDIDATES]>,
}

impl<'a, 'b> Menu<'a, 'b> {
    fn new(mover: &'a Mover<'b>) -> Self {
        Self { mover, candidates: SmallVec::new() }
    }

    #[inline]
    fn add(&mut self, tag: Tag, subject: usize, point: Point) {
        let rank = self
            .candidates
            .last()
            .filter(|last| last.entry.tag == tag)
            .map_or(0, |last| last.rank + 1);
        if self.candidates.len() < MOST_CANDIDATES {
            let entry = Entry { tag, subject: subject as u8 };
            self.candidates.push(Candidate { point, entry, rank });
        }
    }

    /// The longer range of a mounted pair.
    fn range_of(&self, body: Model) -> i32 {
        let look = self.mover.look;
        look.state.pair(body).iter().map(|model| look.range(model)).max().unwrap_or(0)
    }

    /// Whether two points engage and are engaged by the same models, lie in the same zones, and would
    /// push each enemy to the same end.
    fn is_alike(&self, a: Point, b: Point) -> bool {
        let (mover, look) = (self.mover, self.mover.look);
        let within = |point: Point, other: Model, range: i32| {
            point.is_within(look.state[other].at, mover.radius + look.radius(other) + range + EPS)
        };
        let (foes, range) = (look.foes(mover.body), self.range_of(mover.body));
        let engages = foes.such_that(|foe| within(a, foe, range));
        engages == foes.such_that(|foe| within(b, foe, range))
            && foes
                .iter()
                .all(|foe| within(a, foe, look.range(foe)) == within(b, foe, look.range(foe)))
            && look.zones().all(|zone| {
                look.would_be_in(&zone, mover.body, a) == look.would_be_in(&zone, mover.body, b)
            })
            && (engages & look.state.bodies()).iter().all(|foe| {
                look.shove_from(mover.body, a, foe) == look.shove_from(mover.body, b, foe)
            })
    }

    /// Lists `stay`, then each tag's best, then the second bests and so on, up to `most`.
    fn list(&mut self, most: usize, out: &mut Vec<Action>) {
        let mut kept: ArrayVec<[Point; 40]> = [self.mover.from()].into_iter().collect();
        out.push(Action::Stay);
        self.candidates.sort_unstable_by_key(|it| (it.rank, it.entry.tag));
        // Each enemy that can be reached has a place kept for it (`menu.engage`).
        let mut owed = self.candidates.iter().filter(|it| it.entry.tag == Tag::Tip).count();
        for &Candidate { point, entry, .. } in &self.candidates {
            owed -= usize::from(entry.tag == Tag::Tip);
            if kept.len() + owed * usize::from(entry.tag != Tag::Tip) < most
                && !kept.iter().any(|&other| {
                    (other.x - point.x).abs() <= SAME
                        && other.is_within(point, SAME)
                        && (other == point || self.is_alike(other, point))
                })
            {
                kept.push(point);
                out.push(Action::go(point, entry));
            }
        }
    }
}
