//! Finding the abilities that answer a moment or can be used, and paying for them.

use lanista_core::ability::Op;
use lanista_core::{Illegal, require};

use super::{Cost, Frame, Moment, Period, PowerId};
use crate::event::Event;
use crate::ledger::Key;
use crate::step::{Question, Step};
use crate::unit::{Troupe, Unit, Units};
use crate::{Look, Play};

const ACTIVE: u64 = Moment::Action.bit() | Moment::FreeAction.bit();

impl Look<'_> {
    /// Calls `visit` with each ability of a Gladiator that has one of these hooks, in card order.
    #[inline]
    pub fn each_ability(self, unit: Unit, hooks: u64, mut visit: impl FnMut(u8, PowerId)) {
        self.each_card(unit, |first, card| {
            if card.hooks & hooks != 0 {
                let powers = (first..).zip(&card.powers);
                powers
                    .filter(|(_, id)| self.game.power(**id).hooks & hooks != 0)
                    .for_each(|(slot, &id)| visit(slot, id));
            }
        });
    }

    #[inline]
    pub fn listens(self, unit: Unit, moment: Moment) -> bool {
        self.state.hooks.holders[moment as usize].contains(unit)
    }

    pub fn ability_in(self, unit: Unit, slot: u8) -> Option<PowerId> {
        let mut found = None;
        self.each_card(unit, |first, card| {
            found = found.or(slot
                .checked_sub(first)
                .and_then(|at| card.powers.get(usize::from(at)))
                .copied());
        });
        found
    }

    #[inline]
    pub fn each_active_skill(self, unit: Unit, visit: impl FnMut(u8, PowerId)) {
        if self.listens(unit, Moment::Action) || self.listens(unit, Moment::FreeAction) {
            self.each_ability(unit, ACTIVE, visit);
        }
    }

    pub fn check_costs(self, frame: &Frame) -> Result<(), Illegal> {
        let Some(unit) = frame.this else { return Ok(()) };
        let power = self.game.power(frame.ability);
        power.ability.costs.iter().try_for_each(|cost| match cost {
            Cost::Health(_) => require(
                i32::from(self.state[unit].health) > power.health_cost,
                "skill.needs",
                "it has too little Health to pay",
            ),
            Cost::Tokens(count, name) => require(
                self.tokens(unit, name) >= *count,
                "skill.unique-tokens",
                "it has too few tokens",
            ),
            Cost::Limit(times, period) => require(
                self.state.ledger.get(unit, Key::Uses(frame.slot, *period)) < *times,
                if *period == Period::Activation { "match.loop-guards" } else { "skill.needs" },
                "that Skill has been used as often as it may be",
            ),
            Cost::Automatically => Ok(()),
        })
    }

    /// An Active Skill needs its costs, its condition, and somebody for its first clause.
    pub fn check_skill(self, unit: Unit, slot: u8) -> Result<(), Illegal> {
        let Some(id) =
            self.ability_in(unit, slot).filter(|&id| self.game.power(id).hooks & ACTIVE != 0)
        else {
            return require(false, "act.actions", "it has no such Active Skill");
        };
        self.check_usable(&Frame::of(id, unit, slot))
    }

    #[inline]
    pub fn check_usable(self, frame: &Frame) -> Result<(), Illegal> {
        self.check_costs(frame)?;
        let (ability, scope) = (&self.game.power(frame.ability).ability, self.scope(frame));
        require(
            ability.condition.as_ref().is_none_or(|it| it.holds(&scope)),
            "skill.needs",
            "that Skill's condition does not hold",
        )?;
        let has_somebody = match ability.clauses.first().map(|clause| &clause.op) {
            Some(Op::Choose(group)) => !scope.living(group).is_empty(),
            Some(Op::Do(effect, _)) => {
                effect.who().is_none() || !self.reached_by(frame, effect).is_empty()
            }
            _ => true,
        };
        require(has_somebody, "skill.needs", "that Skill has nobody to be used on")
    }

    /// The ability's frame, if it answers this moment.
    fn answer_to(self, moment: Moment, it: Unit, mut frame: Frame) -> Option<Frame> {
        let power = self.game.power(frame.ability);
        let trigger = power.ability.trigger.as_ref()?;
        if moment.is_in_attack() {
            let attack = self.state.attack();
            if attack.specials < trigger.specials
                || trigger.with_this && attack.card != Some(power.card)
            {
                return None;
            }
            frame.attacker = Some(attack.attacker);
            frame.targets = match moment {
                Moment::EarlyDefense | Moment::LateDefense => Units::of(frame.this),
                Moment::Damage => attack.hurt,
                _ => attack.targets - attack.ignoring,
            };
        } else if let Some(subject) = &trigger.subject {
            frame.it = Some(it);
            self.scope(&frame).includes(subject, it).then_some(())?;
        }
        // No ability fires again inside a chain that it started (`match.loop-guards`).
        let same = |open: &Frame| open.ability == frame.ability && open.holder == frame.holder;
        if self.state.frames.iter().any(same) || self.check_costs(&frame).is_err() {
            return None;
        }
        let Some(condition) = &power.ability.condition else { return Some(frame) };
        let holds = |targets| condition.holds(&self.scope(&Frame { targets, ..frame }));
        if frame.targets.len() <= 1 {
            return holds(frame.targets).then_some(frame);
        }
        // Of several targets, it is for those of whom its condition is true.
        let targets = frame.targets.such_that(|target| holds(target.into()));
        (!targets.is_empty()).then_some(Frame { targets, ..frame })
    }

    /// The acting side, or else the lead, goes first (`skill.trigger-order`).
    pub fn first_to_answer(self, holders: Units) -> Option<Unit> {
        if holders.len() <= 1 {
            return holders.first();
        }
        let side = self.activating().next().map_or(self.state.lead, Unit::side);
        (holders & side.units()).first().or(holders.first())
    }

    /// Who makes the choices of the innermost ability.
    pub fn owner_of_frame(self) -> Troupe {
        let frame = self.state.frames.last().copied().unwrap_or_default();
        frame.this.map_or(frame.side.captain(), |this| self.troupe_of(this))
    }

    /// A Gladiator that its own side's effect moves is moved by its player.
    pub fn mover_of(self, unit: Unit) -> Troupe {
        if unit.side() == self.owner_of_frame().side {
            self.troupe_of(unit)
        } else {
            self.owner_of_frame()
        }
    }
}

impl Play<'_> {
    pub fn has_listeners(&self, moments: &[Moment]) -> bool {
        moments.iter().any(|&moment| !self.state.hooks.holders[moment as usize].is_empty())
    }

    /// Lets the abilities of those `among` answer what has happened to `it`, ahead of all else.
    #[inline]
    pub fn raise(&mut self, moment: Moment, it: Unit, among: Units) {
        let holders = self.state.hooks.holders[moment as usize] & among;
        if !holders.is_empty() && self.has_room(None) {
            self.then([Step::Triggers { moment, it, holders, slot: 0, fired: 0 }]);
        }
    }

    pub fn next_trigger(
        &mut self,
        moment: Moment,
        it: Unit,
        mut holders: Units,
        mut from: u8,
        mut fired: u8,
    ) {
        let look = self.look();
        let fallen = matches!(moment, Moment::Slain | Moment::Destroyed).then_some(it);
        while let Some(holder) = look.first_to_answer(holders) {
            let mut found = None;
            if (look.state.in_play | Units::of(fallen)).contains(holder) {
                look.each_ability(holder, moment.bit(), |slot, id| {
                    if found.is_none() && slot >= from {
                        found = look.answer_to(moment, it, Frame::of(id, holder, slot));
                    }
                });
            }
            let Some(frame) = found else {
                (holders, from, fired) = (holders - holder.into(), 0, 0);
                continue;
            };
            let ability = &self.game.power(frame.ability).ability;
            let fired = if frame.slot == from { fired + 1 } else { 1 };
            let again = ability.trigger.as_ref().is_some_and(|it| it.for_each_special)
                && fired < self.state.attack().specials;
            let (slot, fired) = if again { (frame.slot, fired) } else { (frame.slot + 1, 0) };
            self.then([Step::Triggers { moment, it, holders, slot, fired }]);
            if self.begin(frame) {
                if ability.optional { self.ask(Question::Confirm) } else { self.carry_out() }
            }
            return;
        }
    }

    /// A free action comes back to the turn, but not to movement (`act.ends-movement`).
    pub fn use_skill(&mut self, unit: Unit, slot: u8) {
        let Some(id) = self.look().ability_in(unit, slot) else { return };
        if self.game.power(id).hooks & Moment::FreeAction.bit() != 0 {
            self.then([Step::Turn { unit, moved: true }]);
        }
        if self.begin(Frame::of(id, unit, slot)) {
            self.carry_out();
        }
    }

    /// Makes `frame` the innermost ability, unless that caps the match.
    #[must_use]
    pub fn begin(&mut self, frame: Frame) -> bool {
        let has_room = self.has_room(Some(frame.ability));
        if has_room {
            (self.state.begun, self.state.last_ability) =
                (self.state.begun + 1, Some(frame.ability));
            self.state.frames.push(frame);
        }
        has_room
    }

    /// Pays for the innermost ability, and resolves it.
    pub fn carry_out(&mut self) {
        let &Frame { ability, this, slot, .. } = self.state.frame();
        let Some(unit) = this else { return self.resolve() };
        self.emit(Event::Uses(unit, ability));
        let mut counted: [bool; Period::ALL.len()] = Default::default();
        for cost in &self.game.power(ability).ability.costs {
            match cost {
                Cost::Health(price) => self.damage(unit, *price, "attack.not-attacks"),
                Cost::Tokens(count, name) => self.change_tokens(unit, name, -count, 99),
                Cost::Limit(_, period)
                    if !std::mem::replace(&mut counted[period.index()], true) =>
                {
                    self.note(unit, Key::Uses(slot, *period), 1);
                }
                Cost::Limit(..) | Cost::Automatically => {}
            }
        }
        self.resolve();
    }
}
