//! Momentum dice: rolling, rerolling and assigning them.

use lanista_core::{Illegal, call, require};

use crate::ability::Stat;
use crate::action::Action;
use crate::content::{MOMENTUM_DICE, MomentumRolls};
use crate::event::Event;
use crate::ledger::Key;
use crate::pieces::{Face, MAX_MOMENTUM};
use crate::state::Phase;
use crate::step::{Question, Step};
use crate::unit::{Troupe, Unit, Units};
use crate::{Look, Play};

impl Look<'_> {
    /// Those whom the troupe's roll is for (`momentum.teams`).
    fn rolled_for(self, troupe: Troupe) -> Units {
        match self.game.options.momentum {
            MomentumRolls::PerPlayer => self.members(troupe),
            MomentumRolls::PerTeam => self.state.team(troupe.side),
        }
    }

    /// With no Assent left it is the default number (`round.leaderless`).
    fn momentum_count(self, troupe: Troupe) -> usize {
        let assents = self.rolled_for(troupe) & self.game.format.assents;
        let change = |assent| {
            self.card_of(assent).momentum - MOMENTUM_DICE + self.bonus(assent, Stat::Momentum)
        };
        (MOMENTUM_DICE + assents.iter().map(change).sum::<i32>()).clamp(0, MAX_MOMENTUM as i32)
            as usize
    }

    /// One option for each choice of how many of each face, since equal dice are alike.
    pub fn reroll_options(self, out: &mut Vec<Action>) {
        let first = out.len();
        out.push(Action::Reroll(0));
        let mut start = 0;
        for equal in self.state.dice.chunk_by(|one, other| one == other) {
            let earlier = first..out.len();
            for count in 1..=equal.len() {
                for at in earlier.clone() {
                    if let Action::Reroll(dice) = out[at] {
                        out.push(Action::Reroll(dice | ((1 << count) - 1) << start));
                    }
                }
            }
            start += equal.len();
        }
    }

    pub fn check_reroll(self, chosen: u16) -> Result<(), Illegal> {
        let dice = &self.state.dice;
        let is_named = |at: usize| chosen >> at & 1 == 1;
        let in_order =
            (1..dice.len()).all(|at| dice[at] != dice[at - 1] || !is_named(at) || is_named(at - 1));
        require(
            chosen >> dice.len() == 0 && in_order,
            "momentum.reroll",
            "the roll does not have those dice",
        )
    }

    /// Those who can take the next die.
    #[inline]
    pub fn takers(self, troupe: Troupe) -> Units {
        let own = self.rolled_for(troupe);
        match self.state.dice.first() {
            Some(Face::Healing) => own,
            Some(&face) => (own & self.game.format.creatures()).such_that(|creature| {
                let held = self.state[creature].momentum;
                held.len() < 2 && !held.contains(face)
            }),
            None => Units::NONE,
        }
    }

    pub fn check_taker(self, troupe: Troupe, unit: Unit) -> Result<(), Illegal> {
        self.check_on_board(unit)?;
        require(unit.side() == troupe.side, "match.who-decides", "an enemy cannot be given a die")?;
        require(
            self.rolled_for(troupe).contains(unit),
            "momentum.teams",
            "these dice are not for that Gladiator",
        )?;
        let Some(&face) = self.state.dice.first().filter(|&&face| face != Face::Healing) else {
            return Ok(());
        };
        let is_creature = self.game.format.creatures().contains(unit);
        require(is_creature, "momentum.creatures-only", "only a Creature can take this die")?;
        let held = self.state[unit].momentum;
        require(!held.contains(face), "momentum.distinct", "that Creature has a die of this type")?;
        require(held.len() < 2, "momentum.cap", "that Creature has two dice")
    }
}

impl Play<'_> {
    #[inline]
    pub fn momentum_die(&mut self) -> Face {
        let faces = &self.game.format.momentum_die;
        self.table.will_show(faces);
        faces[usize::from(self.table.die(faces.len() as u8)) - 1]
    }

    pub fn roll_momentum(&mut self, troupe: Troupe) {
        self.state.phase = Phase::Momentum;
        if self.look().rolled_for(troupe).is_empty() {
            return;
        }
        let count = self.look().momentum_count(troupe);
        call!(self.table, count, "{}'s Momentum", self.look().troupe_name(troupe));
        self.state.dice = (0..count).map(|_| self.momentum_die()).collect();
        self.state.dice.sort_unstable();
        self.emit(Event::Momentum { troupe, dice: self.state.dice, again: false });
        self.then([Step::Ask(Question::Reroll(troupe)), Step::AssignMomentum(troupe)]);
    }

    pub fn reroll(&mut self, troupe: Troupe, chosen: u16) {
        if chosen == 0 {
            return;
        }
        call!(self.table, chosen.count_ones(), "{}'s reroll", self.look().troupe_name(troupe));
        for at in (0..self.state.dice.len()).filter(|at| chosen >> at & 1 == 1) {
            self.state.dice[at] = self.momentum_die();
        }
        self.state.dice.sort_unstable();
        self.emit(Event::Momentum { troupe, dice: self.state.dice, again: true });
    }

    /// Offers the next die. After the last, the Healing dice on each Gladiator make one heal.
    pub fn assign_momentum(&mut self, troupe: Troupe) {
        if self.state.dice.first().is_some_and(|&face| face != Face::Blank) {
            return self.then([Step::Ask(Question::Assign(troupe)), Step::AssignMomentum(troupe)]);
        }
        self.state.dice.clear();
        if let Some(&heal) =
            self.state.ledger.entries().iter().find(|entry| entry.key == Key::Healing)
        {
            self.state.ledger.clear(heal.unit.into(), |key| key == Key::Healing);
            self.then([Step::AssignMomentum(troupe)]);
            self.heal_all(heal.unit.into(), heal.value.into(), "momentum.heal-merged");
        }
    }

    pub fn assign_die(&mut self, unit: Option<Unit>) {
        let face = self.state.dice.remove(0);
        self.emit(Event::Assigned(face, unit));
        match unit {
            Some(unit) if face == Face::Healing => self.note(unit, Key::Healing, 1),
            Some(unit) => self.state[unit].momentum |= face,
            None => {}
        }
    }
}
