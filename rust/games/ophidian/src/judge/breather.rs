//! What to keep, Promote and put forward between Waves.

use lanista_core::Seat;
use lanista_core::ability::Op;

use super::{Mind, POINT};
use crate::ability::{Effect, Stat};
use crate::content::{CardId, Face, Kind, Number};
use crate::state::Pool;
use crate::thing::Thing;

fn printed(face: &Face, stat: Stat) -> i32 {
    if let Number::Fixed(number) = face.numbers[stat.index()] { number.into() } else { 0 }
}

impl Mind<'_> {
    /// How good a card is to hold: below 0 if a fresh one would be better.
    pub(super) fn promise(self, seat: Seat, card: CardId) -> i32 {
        let card = self.game.card(card);
        let hurts =
            self.game.power(card.effect).ability.clauses.iter().any(|clause| {
                matches!(clause.op, Op::Do(Effect::Damage(..) | Effect::Attack(..), _))
            });
        let kind = match card.kind {
            Kind::Minion => 40 + 90 * printed(&card.faces[0], Stat::Attack),
            Kind::Pump => -65,
            _ if card.answers != 0 => 95,
            _ => -25,
        };
        match (card.requires & !self.provided(seat)).count_ones() {
            promotions @ ..=1 => kind + 70 * i32::from(hurts) - 160 * promotions as i32,
            _ => -5 * POINT,
        }
    }

    /// All is kept until few Resources would be left for the Wave.
    pub(super) fn worth_of_maintaining(self, seat: Seat, piece: Thing) -> i32 {
        let upkeep = self.stat(piece, Stat::Maintain);
        let is_short = self.state.pool(seat, Pool::Resources) - upkeep < 5;
        1 + self.worth_of_piece(piece) - 230 * upkeep * i32::from(is_short)
    }

    /// Any Promotion is better than none. The best is of a dear Gladiator that is near its end.
    pub(super) fn worth_of_promoting(self, piece: Thing) -> i32 {
        let faces = &self.card(piece).faces[self.state[piece].face.into()..];
        let gain = |stat| printed(&faces[1], stat) - printed(&faces[0], stat);
        let worth = 60 * self.stat(piece, Stat::Vp) - 13 * self.life_left(piece)
            + 50 * i32::from(self.state[piece].wounds > 0)
            + 25 * gain(Stat::Attack)
            - 55 * gain(Stat::Vp);
        (10 * POINT + worth).max(1)
    }

    /// Of starting a Wave in the Action Field. The others Advance when their time comes.
    pub(super) fn worth_of_leading(self, piece: Thing) -> i32 {
        if self.state.gladiators.contains(piece) {
            41 * self.stat(piece, Stat::Vp) - 27 * i32::from(self.state[piece].wounds) - 110
        } else {
            -1
        }
    }
}
