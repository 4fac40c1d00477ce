//! Flanks, pincers, and the sum of an attack's advantage.

use lanista_core::grid::Cell;

use crate::Look;
use crate::sequence::{Cause, Position, Sequence};
use crate::stat::Stat;
use crate::terms::Level;
use crate::unit::Unit;

/// `engage.failed`
const EXPOSED: i32 = 4;

/// The sides of `target` that a unit on `tile` can count as standing on: north, east, south and
/// west, a bit each (`adv.reach`).
#[inline]
fn sides(target: Cell, tile: Cell) -> u8 {
    let (east, north) = target.offset_to(tile);
    u8::from(north > 0)
        | u8::from(east > 0) << 1
        | u8::from(north < 0) << 2
        | u8::from(east < 0) << 3
}

impl Look<'_> {
    /// `adv.count`
    pub fn position_from(self, unit: Unit, tile: Cell, target: Unit) -> Position {
        let (links, centre) = (&self.state[target].links, self.state.at(target));
        let earlier = &links[..links.iter().position(|&it| it == unit).unwrap_or(links.len())];
        if earlier.is_empty()
            || unit.side() == target.side()
            || earlier.len() as i32 <= self.stat(target, Stat::Steadiness)
        {
            return Position::Front;
        }
        let own = sides(centre, tile);
        let opposite = (own << 2 | own >> 2) & 0b1111;
        let is_opposite = |&ally: &Unit| sides(centre, self.state.at(ally)) & opposite != 0;
        if earlier.iter().any(is_opposite) { Position::Pincer } else { Position::Flank }
    }

    /// `adv.ranged`, `shortbow.flanking-precision`
    pub fn position_of(self, sequence: &Sequence) -> Position {
        let &Sequence { attacker, target, tile, cause, .. } = sequence;
        let counts = match cause {
            Cause::Action | Cause::Charge | Cause::Repeat | Cause::Extra => {
                let in_line = || sides(self.state.at(target), tile).count_ones() == 1;
                sequence.melee || self.has(attacker, Stat::FlankingShot) && in_line()
            }
            _ => false,
        };
        if counts { self.position_from(attacker, tile, target) } else { Position::Front }
    }

    /// The stacks of exhaustion that count against this unit's side, less those against the other.
    pub fn exhaustion(self, unit: Unit) -> i32 {
        let stacks = self.game.terms.exhaustion * unit.side().forward();
        if stacks > 0 && self.has(unit, Stat::Tireless) { 0 } else { stacks }
    }

    /// What a unit has against a target from its cards and conditions, and from where they stand.
    #[inline]
    pub fn standing_advantage(self, unit: Unit, target: Unit) -> i32 {
        let (state, map) = (self.state, &self.game.map);
        let exhaustion = match self.game.terms.exhaustion {
            0 => 0,
            _ => self.exhaustion(target).max(0) - self.exhaustion(unit).max(0),
        };
        self.stat(unit, Stat::Advantage) + self.stat(unit, Stat::BannerAdvantage)
            - self.stat(unit, Stat::TrophyDread)
            + exhaustion
            + i32::from(state[target].exposed) * EXPOSED
            + i32::from(map.height(state.at(unit)) > map.height(state.at(target)))
    }

    /// Of the attack being made, at this level (`adv.sum`).
    pub fn advantage(self, sequence: &Sequence, level: Level, ranged: bool) -> i32 {
        let style =
            sequence.style.map_or(0, |style| match (&self.library()[style], sequence.cause) {
                (style, Cause::Repeat) => style.later_advantage,
                (style, _) => style.advantage_per_phase * i32::from(sequence.phases),
            });
        // A thrown weapon in a melee sequence does not flank.
        let position = if ranged && sequence.melee { 0 } else { sequence.position as i32 };
        self.standing_advantage(sequence.attacker, sequence.target) + style + position
            - i32::from(level == Level::Untrained)
            + sequence.answering.map_or(0, |stance| stance.edge[0].into())
    }
}
