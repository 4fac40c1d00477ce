//! Drafting, and placing obstacles and Gladiators.

use lanista_core::grid::Cell;

use crate::Look;
use crate::action::Action;
use crate::content::{Card, CardId, Kind, Movement, Range};
use crate::pieces::Obstacle;
use crate::step::Question;
use crate::unit::Side;

fn reach_of(card: &Card) -> i32 {
    card.weapon
        .map_or(0, |weapon| if let Range::Fields(range) = weapon.range { range.min(6) } else { 7 })
}

impl Look<'_> {
    /// A rough measure of a card on its own: what it deals, times how long it lasts.
    fn strength(self, id: CardId) -> i32 {
        let card = self.game.card(id);
        let blow = card.weapon.map_or(0, |weapon| {
            10 * weapon.damage + self.game.odds.average(weapon.dice, |symbols| 10 * symbols)
        });
        let (armor, abilities) =
            (card.defense[0] + card.defense[1], card.powers.len().min(2) as i32);
        match card.kind {
            Kind::Skill => 0,
            Kind::Equipment => {
                (blow + 5 * reach_of(card) - 45).max(0) + 14 * armor + 16 * abilities
            }
            _ => {
                let nimble = card.speed + 2 * i32::from(card.movement != Movement::Normal);
                (blow + 3 * reach_of(card) + nimble + 8 * abilities - 12)
                    * (i32::from(card.health) + 2 * armor)
                    / 10
            }
        }
    }

    /// Columns from the side's own end, and half rows from the middle.
    fn depth_and_width(self, side: Side, cell: Cell) -> (i32, i32) {
        let (format, column) = (&self.game.format, i32::from(cell.column()));
        let depth = if side == Side::Red { column } else { i32::from(format.columns) - 1 - column };
        (depth, (2 * i32::from(cell.row()) + 1 - i32::from(format.rows)).abs())
    }

    pub fn rate_building(self, question: Question, action: Action) -> i32 {
        match (question, action) {
            // Cards that are about as strong are tied, so that drafts vary.
            (Question::Pick { stage, .. }, Action::Pick(at)) => {
                self.strength(self.game.format.pools[usize::from(stage)][usize::from(at)]) / 25
            }
            // Those that fight at close quarters go first, and clear the way for the others.
            (Question::Next(troupe), Action::Next(at)) => {
                -reach_of(self.game.card(self.state[troupe.side].picks[usize::from(at)].card))
            }
            (Question::ObstacleField(side, kind), Action::Place(cell)) => {
                let (depth, width) = self.depth_and_width(side, cell);
                match kind {
                    // Cover goes where its own side will stand, and the rest out of its way.
                    Obstacle::PartialCover => -(depth - 3).abs() - width / 4,
                    Obstacle::Blades | Obstacle::Pit => depth - (width - 5).abs() / 2,
                    Obstacle::FullCover => width / 4,
                }
            }
            (Question::Deploy(_), Action::Choose(unit)) => {
                i32::from(self.game.format.assents.contains(unit))
            }
            (Question::DeployField(unit), Action::Place(cell)) => {
                let (depth, width) = self.depth_and_width(unit.side(), cell);
                let in_front =
                    reach_of(self.card_of(unit)) <= 1 && !self.game.format.assents.contains(unit);
                2 * if in_front { depth } else { -depth } - width / 2
            }
            _ => 0,
        }
    }
}
