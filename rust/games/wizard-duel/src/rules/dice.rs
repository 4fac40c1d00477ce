//! Rolls, which lie on the table while abilities re-roll them or add to them.

use lanista_core::call;

use crate::ability::{Cause, Moment, RollKind};
use crate::event::{Event, Score};
use crate::model::Model;
use crate::state::Roll;
use crate::{Look, Play};

impl Roll {
    /// The best die, and all that is added to it.
    #[inline]
    pub fn score(&self, added: i32) -> Score {
        (self.dice.iter().copied().max().unwrap_or(0), added as i16 + i16::from(self.bonus))
    }

    /// The total, for dice with these sides. A D3 is a D6 halved and rounded up (`dice.d3`).
    #[inline]
    pub fn sum(&self, sides: &[u8]) -> i32 {
        let read = |(&die, &sides): (&u8, &u8)| if sides == 3 { die.div_ceil(2) } else { die };
        self.dice.iter().zip(sides).map(read).map(i32::from).sum::<i32>() + i32::from(self.bonus)
    }
}

impl<'a> Look<'a> {
    /// The roll that the innermost ability answers.
    pub fn roll_in_question(self) -> &'a Roll {
        &self.state.rolls[self.state.frame().roll_index()]
    }
}

impl Play<'_> {
    /// Puts a roll on the table. Returns the cause that lets abilities answer it.
    #[inline]
    pub fn roll(&mut self, model: Model, kind: RollKind, count: usize, opposing: bool) -> Cause {
        let mut roll = Roll::default();
        call!(self.table, count, "{model}'s {} roll", RollKind::NAMES[kind as usize]);
        for _ in 0..count {
            roll.dice.push(self.table.die(6));
        }
        self.state.rolls[usize::from(opposing)] = roll;
        self.emit(Event::Rolled { model, kind, dice: roll.dice });
        let cause = Cause { number: opposing.into(), ..Cause::of(Moment::Rolls(kind), model) };
        self.state.frames.last().map_or(cause, |frame| cause.during(frame))
    }

    /// A roll that nobody opposes.
    #[inline]
    pub fn roll_alone(&mut self, model: Model, kind: RollKind, count: usize) {
        let cause = self.roll(model, kind, count, false);
        if count > 0 {
            self.raise(cause);
        }
    }

    /// Dice that no ability can touch. Returns their total.
    pub fn roll_at_once(&mut self, model: Model, sides: &[u8]) -> i32 {
        call!(self.table, sides.len(), "an effect of {model}");
        let roll = Roll { dice: sides.iter().map(|_| self.table.die(6)).collect(), bonus: 0 };
        if !sides.is_empty() {
            self.emit(Event::Rolled { model, kind: RollKind::Effect, dice: roll.dice });
        }
        roll.sum(sides)
    }

    pub fn reroll(&mut self, die: u8) {
        call!(self.table, 1, "a re-roll");
        let (index, now) = (self.state.frame().roll_index(), self.table.die(6));
        let was = std::mem::replace(&mut self.state.rolls[index].dice[usize::from(die)], now);
        self.emit(Event::Rerolled { was, now });
    }

    pub fn adjust_roll(&mut self, change: i32) {
        let bonus = &mut self.state.rolls[self.state.frame().roll_index()].bonus;
        *bonus = bonus.saturating_add(change as i8);
        self.emit(Event::Adjusted(change));
    }
}
