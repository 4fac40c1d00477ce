//! Who hears a moment, and whether they can answer it.
//!
//! Abilities answer in a fixed order: those of the attack's style or spell, then each unit's own,
//! then boons.

use lanista_core::ability::Op;

use super::{Cost, Frame, Holding, Moment, Period, PowerId, Source};
use crate::event::Event;
use crate::sequence::Cause;
use crate::step::{Question, Step};
use crate::terms::Condition;
use crate::unit::{Unit, Units};
use crate::{Look, Play};

/// The most abilities that one activation or step may set off before it is taken for a loop.
const MAX_CHURN: u16 = 4000;

/// A moment, and what it is about.
#[derive(Clone, Copy, Debug)]
pub struct Signal {
    moment: Moment,
    it: Unit,
    target: Option<Unit>,
    condition: Option<Condition>,
    stacks: u8,
}

impl Signal {
    #[inline]
    pub fn new(moment: Moment, it: Unit) -> Self {
        Self { moment, it, target: None, condition: None, stacks: 0 }
    }

    #[inline]
    pub fn between(moment: Moment, it: Unit, target: Unit) -> Self {
        Self { target: Some(target), ..Self::new(moment, it) }
    }

    #[inline]
    pub fn of(self, condition: Condition, stacks: u8) -> Self {
        Self { condition: Some(condition), stacks, ..self }
    }
}

impl Look<'_> {
    /// The frame as it would answer the signal, if it hears it.
    fn hearing(self, frame: Frame, signal: &Signal) -> Option<Frame> {
        let trigger = self.library()[frame.ability].script.trigger.as_ref()?;
        if trigger.moment != signal.moment || trigger.condition != signal.condition {
            return None;
        }
        let frame =
            Frame { it: signal.it, target: signal.target, inflicted: signal.stacks, ..frame };
        let is_about = match &trigger.subject {
            Some(group) => self.scope(&frame).includes(group, signal.it),
            None => frame.holder == signal.it,
        };
        is_about.then_some(frame)
    }

    /// Whether a kit's ability is in play for this signal. A weapon's answers only for its own attacks.
    fn answers(self, holder: Unit, source: Source, signal: &Signal) -> bool {
        let is_attacker = holder == signal.it
            && (signal.moment.is_of_a_blow()
                || matches!(signal.moment, Moment::Attacks | Moment::Finishes));
        let (weapon, level, style) = match source {
            Source::Weapon(weapon, level) if is_attacker => (weapon, level, None),
            Source::Rune { weapon, style } if is_attacker => {
                (weapon, Default::default(), Some(style))
            }
            _ => return self.is_live(holder, source),
        };
        let sequence = self.state.sequence();
        let is_used = match &sequence.blow {
            Some(blow) => blow.weapon == Some(weapon) && blow.level >= level,
            None => {
                sequence.weapons.contains(weapon)
                    && self.level_against(holder, weapon, sequence.target) >= level
            }
        };
        is_used && (style.is_none() || style == sequence.style)
    }

    /// Whether its proviso holds, its costs can be paid, and it would do something.
    pub fn can_begin(self, frame: &Frame) -> bool {
        let (power, figure) = (&self.library()[frame.ability], &self.state[frame.holder]);
        let can_pay = |cost: &Cost| match *cost {
            Cost::Focus(focus) => self.focus(frame.holder) >= focus,
            Cost::Stacks(condition, stacks) => figure.stacks[condition] >= stacks.unwrap_or(1),
            Cost::Movement => self.has_whole_move(frame.holder),
            Cost::Cast => {
                matches!(frame.source, Source::Spell(slot) if self.assault_cost(frame.holder, slot).is_some())
            }
            Cost::UseUp => self.is_live(frame.holder, frame.source),
            Cost::Once(_) => {
                frame.source != Source::Boon
                    || self.boon_on(frame.holder, frame).is_some_and(|it| !it.spent)
            }
        };
        let is_chosen = power.script.optional || power.moment().is_some_and(Moment::is_activated);
        frame.slot.is_none_or(|slot| !figure.used.contains(slot))
            && power.script.costs.iter().all(can_pay)
            && self.scope(frame).allows(power.script.condition.as_ref())
            && (!is_chosen || self.is_possible(frame, 0))
    }

    /// Whether the clause at `at` could do anything, so that it is worth asking.
    pub(super) fn is_possible(self, frame: &Frame, at: usize) -> bool {
        match self.library()[frame.ability].script.clauses.get(at).map(|clause| &clause.op) {
            Some(Op::Choose(group)) => !self.choices(frame, group).is_empty(),
            Some(Op::Do(effect, _)) => self.can_do(effect, frame),
            _ => true,
        }
    }
}

impl<'a> Play<'a> {
    /// The abilities of the style or spell of the attack being made.
    #[inline]
    fn attack_abilities(&self) -> &'a [PowerId] {
        let (library, Some(sequence)) = (self.library(), self.state.sequences.last()) else {
            return &[];
        };
        match (&sequence.casting, sequence.style) {
            (Some(casting), _) => &library[casting.spell].own_abilities,
            (None, Some(style)) => &library[style].abilities,
            (None, None) => &[],
        }
    }

    /// Whether any card might answer this moment about this unit.
    #[inline]
    pub fn hears(&self, unit: Unit, moment: Moment) -> bool {
        (self.kit(unit).moments | self.game.overheard | self.state.heard).contains(moment)
    }

    /// Puts the abilities that hear the signal ahead of all that is pending.
    #[inline(always)]
    pub fn raise(&mut self, signal: Signal) {
        if self.hears(signal.it, signal.moment)
            || signal.moment.is_of_a_sequence() && !self.attack_abilities().is_empty()
        {
            self.gather(&signal);
        }
    }

    #[inline(never)]
    fn gather(&mut self, signal: &Signal) {
        let moment = signal.moment;
        let sequence = self.state.sequences.last().filter(|_| moment.is_of_a_sequence());
        // What a unit's cards say of its attacks, they say of its weapons.
        let is_unarmed_attack =
            sequence.is_some_and(|it| matches!(it.cause, Cause::Spell | Cause::Ability));
        let is_attacker = sequence.is_some_and(|it| it.attacker == signal.it);
        let potency = sequence.and_then(|it| it.casting).map(|casting| casting.potency);
        if !(is_unarmed_attack && moment.is_of_a_blow() && moment != Moment::Inflicts) {
            self.gather_boons(signal);
            let others = if self.game.overheard.contains(moment) {
                self.state.standing
            } else {
                Units::NONE
            };
            for holder in (others | signal.it.into()).backwards() {
                self.gather_kit(holder, signal);
            }
        }
        if is_attacker {
            for &ability in self.attack_abilities().iter().rev() {
                let frame = Frame { ability, ..Frame::bare(signal.it) };
                self.queue(Frame { potency: potency.unwrap_or(frame.potency), ..frame }, signal);
            }
        }
    }

    fn gather_boons(&mut self, signal: &Signal) {
        let (moment, library) = (signal.moment, self.library());
        if !self.state.heard.contains(moment) {
            return;
        }
        let (holders, hears) =
            (self.state.standing | signal.it.into(), |card: &crate::content::Card| {
                card.granted_moments.contains(moment)
            });
        for at in (0..self.look().boons(holders, hears).count()).rev() {
            let Some(&status) = self.look().boons(holders, hears).nth(at) else { continue };
            for &ability in library.card_of(status.ability).grants.iter().rev() {
                self.queue(status.frame(ability), signal);
            }
        }
    }

    fn gather_kit(&mut self, holder: Unit, signal: &Signal) {
        let listeners = &self.kit(holder).listeners[signal.moment.index()];
        for (at, &holding) in listeners.iter().enumerate().rev() {
            let look = self.look();
            let answers = |it: &Holding| look.answers(holder, it.source, signal);
            // Two daggers give their passive once; two potions, or two events, each count.
            let is_twin = |it: &Holding| it.ability == holding.ability && answers(it);
            if answers(&holding)
                && (matches!(holding.source, Source::Carried(_) | Source::Innate)
                    || !listeners[..at].iter().any(is_twin))
            {
                self.queue(Frame::new(holding, holder), signal);
            }
        }
    }

    fn queue(&mut self, frame: Frame, signal: &Signal) {
        if let Some(frame) = self.look().hearing(frame, signal) {
            self.then([Step::Offer(frame)]);
        }
    }

    /// Brings a moment of the turn to the next of `rest` that hears it.
    pub fn go_round(&mut self, moment: Moment, rest: Units) {
        let is_granted = self.state.heard.contains(moment);
        let rest = rest.such_that(|unit| is_granted || self.kit(unit).moments.contains(moment));
        let Some(unit) = rest.first() else { return };
        self.then([Step::Round { moment, rest: rest - unit.into() }]);
        if self.state.stands(unit) {
            self.raise(Signal::new(moment, unit));
        }
    }

    pub fn offer(&mut self, frame: Frame) {
        let (power, look) = (&self.library()[frame.ability], self.look());
        let (holder, moment) = (frame.holder, power.moment());
        let strikes_on = || {
            look.state.sequences.last().is_some_and(|it| it.attacker == holder && it.blow.is_some())
        };
        let is_there = match frame.source {
            _ if moment == Some(Moment::Falls) && frame.it == holder => true,
            Source::Boon => look.boon_on(holder, &frame).is_some(),
            _ => look.state.stands(holder) || strikes_on(),
        };
        if !is_there || !look.can_begin(&frame) {
            return;
        }
        // zealot.sacred-arms
        let is_locked = matches!(frame.source, Source::Spell(slot) if power.is_cast() && look.is_always_cast(holder, slot));
        let happens = match moment {
            Some(Moment::Hits) => self.is_hit(),
            Some(Moment::Blocks) => self.is_blocked(),
            _ => true,
        };
        match happens {
            true if power.script.optional && !is_locked => self.ask(Question::Offer(frame)),
            true => self.begin_ability(frame),
            false => {}
        }
    }

    /// Pays for an ability, and carries it out.
    pub fn begin_ability(&mut self, mut frame: Frame) {
        let (power, unit) = (&self.library()[frame.ability], frame.holder);
        self.state.churn += 1;
        self.state.latest = Some(frame.ability);
        if self.state.churn > MAX_CHURN {
            return self.overflow();
        }
        let clauses = 0..power.script.clauses.len();
        if self.table.is_logged()
            && clauses.into_iter().any(|at| self.look().is_possible(&frame, at))
        {
            self.emit(Event::Used { unit, ability: frame.ability });
        }
        if let Some(slot) = frame.slot {
            self.state[unit].used |= slot;
        }
        for cost in &power.script.costs {
            match (*cost, frame.source) {
                (Cost::Focus(focus), _) => {
                    self.state[unit].focus = self.state[unit].focus.saturating_sub(focus)
                }
                (Cost::Stacks(condition, stacks), _) => {
                    self.shed(unit, condition, stacks.unwrap_or(u8::MAX), condition.rule());
                }
                (Cost::Movement, _) => self.spend_move(unit),
                (Cost::Cast, Source::Spell(slot)) => frame.potency = self.cast_assault(unit, slot),
                (Cost::UseUp, Source::Carried(item) | Source::Held(item)) => {
                    self.state[unit].spent |= item;
                    self.refit(unit);
                }
                (Cost::Once(Period::Phase), Source::Boon) => {
                    self.change_boon(unit, &frame, |status| {
                        status.spent = true;
                        true
                    })
                }
                _ => {}
            }
        }
        self.resolve(frame);
    }
}
