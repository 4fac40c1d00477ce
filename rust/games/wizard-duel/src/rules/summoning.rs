//! Minions entering and leaving the arena.

use lanista_core::ability::Op;
use lanista_core::grid::Cell;
use lanista_core::{Illegal, require};

use crate::ability::{Cause, Effect, Frame, Moment, Slots, Spot, Stat};
use crate::content::NewMinion;
use crate::event::Event;
use crate::model::{Model, Models, Side, Target};
use crate::step::{Question, Step};
use crate::{Look, Play};

impl Look<'_> {
    #[inline]
    pub fn vacancy(self, side: Side) -> Option<Model> {
        ((side.models() & Models::MINIONS) - self.state.in_play).first()
    }

    /// A summons that could bring nobody cannot be cast (`summon.cap`).
    pub fn check_summons(self, frame: &Frame) -> Result<(), Illegal> {
        let power = self.game.power(frame.ability);
        let Some(Op::Do(Effect::Summon(spot), _)) =
            power.ability.clauses.first().map(|first| &first.op)
        else {
            return Ok(());
        };
        require(
            self.vacancy(frame.side).is_some(),
            "summon.cap",
            "this side has its three Minions",
        )?;
        let has_room = match (*spot, frame.target) {
            (Spot::Near(within), _) => {
                !self.empty_within(self.state.at(frame.this), within).is_empty()
            }
            (Spot::Target, Target::Space(cell)) => self.empty_spaces().contains(cell),
            // An Action that is not aimed yet.
            (Spot::Target, _) => true,
        };
        require(has_room, "summon.cap", "there is no free space for a Minion")
    }
}

impl Play<'_> {
    pub fn enter(&mut self, model: Model, cell: Cell) {
        self.state.health[model as usize] = self.look().profile(model).health;
        self.state.at[model as usize] = cell;
        self.state.in_play |= model;
    }

    /// Brings in a Minion for the side of the innermost ability.
    pub fn summon(&mut self, cell: Cell) {
        let side = self.state.frame().side;
        let Some(minion) = self.look().vacancy(side) else { return };
        self.enter(minion, cell);
        match self.game.options.new_minion {
            NewMinion::AtOnce => self.state.activated -= minion,
            NewMinion::NextTurn => self.state.activated |= minion,
        }
        self.state.used = self.state.used.map(|used| used - Slots::all_of(minion));
        self.emit(Event::Summoned(minion, cell));
        self.inherit_side_statuses(minion);
        self.raise(Cause::of(Moment::IsSummoned, minion));
    }

    /// Takes Minions out of the arena together.
    pub fn remove(&mut self, minions: Models) {
        for minion in minions.iter() {
            self.state.in_play -= minion;
            self.state.health[minion as usize] = 0;
            self.emit(Event::Removed(minion));
            self.forget(minion);
        }
        // The stack is last in, first out, and the first Minion's abilities are to go first.
        for minion in Model::ALL.into_iter().rev().filter(|&model| minions.contains(model)) {
            let target = Target::Space(self.state.at(minion));
            self.raise(Cause { target, ..Cause::of(Moment::IsRemoved, minion) });
        }
    }

    /// A new Minion may take the same place, and nothing meant for this one may fall to it.
    fn forget(&mut self, minion: Model) {
        self.state.controlled -= minion;
        self.state.activated -= minion;
        self.state.statuses[minion as usize].clear();
        for statuses in &mut self.state.statuses {
            statuses
                .retain(|status| status.stat != Stat::MustTarget || status.value != minion as i8);
        }
        for frame in &mut self.state.frames {
            frame.gone |= minion;
        }
        for step in self.state.steps.iter_mut() {
            match step {
                Step::Ask(Question::Activation(now)) if now.model == minion => {
                    (now.moved, now.acted) = (true, true);
                }
                Step::Triggers { cause, waiting } => {
                    cause.gone |= minion;
                    *waiting -= Slots::all_of(minion);
                }
                _ => {}
            }
        }
    }

    /// Such a Minion does not fall to 0 Health, so its going earns no Favor.
    pub fn remove_doomed(&mut self) {
        let minions = self.state.team(self.state.active) & Models::MINIONS;
        let doomed = minions.such_that(|minion| self.look().has(minion, Stat::Doomed));
        if !doomed.is_empty() {
            self.remove(doomed);
        }
    }
}
