//! Attack sequences: what starts one, how many attacks it has, and its end.

use crate::ability::{Frame, Moment, Signal, Until};
use crate::figure::{Item, Items};
use crate::sequence::{Cause, Sequence};
use crate::stat::Stat;
use crate::step::{Question, Step};
use crate::terms::Condition;
use crate::unit::Unit;
use crate::{Look, Play};

/// `weapon.chain-cap`
pub const MOST_CHAINED: u8 = 6;

impl<'a> Look<'a> {
    #[inline]
    pub fn can_strike(self, unit: Unit) -> bool {
        self.state.stands(unit)
            && !self.has(unit, Stat::NoAction)
            && !self.has(unit, Stat::NoActivation)
    }

    /// Whether it may make another triggered attack or charge.
    pub fn can_chain(self, unit: Unit) -> bool {
        self.can_strike(unit) && self.has_chain_left(unit)
    }

    pub fn has_chain_left(self, unit: Unit) -> bool {
        self.state.chained[unit.index()] < MOST_CHAINED
    }

    /// The sequence that the innermost one broke into.
    pub fn outer_sequence(self) -> Option<&'a Sequence> {
        self.state.sequences.iter().nth_back(1)
    }

    /// One attack with each of the weapons, from where the attacker stands.
    #[inline]
    pub fn sequence_of(
        self,
        attacker: Unit,
        target: Unit,
        cause: Cause,
        weapons: Items,
    ) -> Sequence {
        Sequence {
            attacker,
            target,
            cause,
            weapons,
            melee: !(weapons & self.kit(attacker).melee).is_empty(),
            repeats: 1,
            tile: self.state.at(attacker),
            from_stealth: self.state.hidden.contains(attacker),
            ..Sequence::default()
        }
    }

    /// With its first weapon's multiplier (`attack.multiplier`).
    pub fn full_sequence(
        self,
        attacker: Unit,
        target: Unit,
        cause: Cause,
        weapons: Items,
    ) -> Sequence {
        let repeats = weapons.first().map_or(1, |first| self.kit(attacker).arm(first).attacks);
        Sequence { repeats, ..self.sequence_of(attacker, target, cause, weapons) }
    }

    /// The weapon that takes its multiplier and its extra attacks. One that is thrown from a slot
    /// never does (`focus.throw`).
    #[inline]
    pub fn lead_weapon(self, sequence: &Sequence) -> Option<Item> {
        (sequence.weapons - self.slotted_missiles(sequence.attacker)).first()
    }

    pub fn can_attack_again(self, unit: Unit, two_handed: bool) -> bool {
        let Some(sequence) = self.state.sequences.last().filter(|it| it.attacker == unit) else {
            return false;
        };
        let weapon = sequence.blow.as_ref().and_then(|blow| blow.weapon);
        self.has_chain_left(unit)
            && self.state.stands(sequence.target)
            && weapon.is_some_and(|weapon| !two_handed || self.has_two_grips(unit, weapon))
    }
}

impl Play<'_> {
    pub fn declare_attack(&mut self, unit: Unit, target: Unit) {
        self.spend_action(unit);
        if self.kit(unit).styles.is_empty() {
            self.attack_plainly(unit, target);
        } else {
            self.ask(Question::Style { unit, target });
        }
    }

    pub fn attack_plainly(&mut self, unit: Unit, target: Unit) {
        let look = self.look();
        self.begin_sequence(
            look.full_sequence(unit, target, Cause::Action, look.attack_weapons(unit, target)),
            [Step::React],
        );
    }

    /// One attack, with one of these weapons.
    pub fn offer_attack(
        &mut self,
        unit: Unit,
        target: Unit,
        weapons: Items,
        cause: Cause,
        optional: bool,
    ) {
        let weapons = self.look().distinct(unit, weapons);
        match weapons.first() {
            None => {}
            Some(weapon) if weapons.len() == 1 && !optional => {
                self.attack_once(unit, target, weapon, cause)
            }
            Some(_) => self.ask(Question::Weapon { unit, target, weapons, cause, optional }),
        }
    }

    pub fn attack_once(&mut self, unit: Unit, target: Unit, weapon: Item, cause: Cause) {
        self.state.chained[unit.index()] += u8::from(cause == Cause::Extra);
        self.begin_sequence(
            self.look().sequence_of(unit, target, cause, weapon.into()),
            [Step::React],
        );
    }

    /// `lyre.crescendo`
    pub fn attack_with_all(&mut self, unit: Unit, target: Unit, weapons: Items) {
        if !weapons.is_empty() {
            self.state.chained[unit.index()] += 1;
            self.begin_sequence(
                self.look().full_sequence(unit, target, Cause::Extra, weapons),
                [Step::React],
            );
        }
    }

    pub fn attack_again(&mut self, unit: Unit, two_handed: bool) {
        if self.look().can_attack_again(unit, two_handed) {
            self.state.chained[unit.index()] += 1;
            let weapon = self.blow_mut().weapon;
            self.state.sequence_mut().again = weapon.map(|weapon| (weapon, two_handed));
        }
    }

    /// Makes it the innermost, if there is room.
    #[inline]
    pub fn nest(&mut self, sequence: Sequence) -> bool {
        let fits = self.state.sequences.try_push(sequence).is_none();
        if !fits {
            self.overflow();
        }
        fits
    }

    /// `lead_in` comes between the attacker's assaults and its attacks.
    #[inline]
    pub fn begin_sequence<const K: usize>(&mut self, sequence: Sequence, lead_in: [Step; K]) {
        let Sequence { attacker, target, cause, .. } = sequence;
        if !self.nest(sequence) {
            return;
        }
        self.then([Step::Open, Step::Finish]);
        self.then(lead_in);
        if matches!(cause, Cause::Action | Cause::Charge) && !self.kit(attacker).thrown.is_empty() {
            self.then([Step::Throw]);
        }
        self.raise(Signal::between(Moment::Attacks, attacker, target));
    }

    /// Counts the attacks.
    pub fn open_sequence(&mut self) {
        let &Sequence { attacker, cause, style, weapons, fails, added, single, repeats, .. } =
            self.state.sequence();
        if fails {
            return;
        }
        let Some(first) = self.look().lead_weapon(self.state.sequence()) else {
            let sequence = self.state.sequence_mut();
            (sequence.repeats, sequence.others) = (0, weapons);
            return self.next_attack();
        };
        let rolled = style.and_then(|style| self.library()[style].attacks(cause == Cause::Repeat));
        let mut repeats =
            rolled.map_or(repeats.into(), |amount| self.amount(amount, &Frame::bare(attacker)));
        let mut others = weapons - first.into();
        repeats += i32::from(added);
        if cause == Cause::Action {
            repeats += self.look().stat(attacker, Stat::Attacks) + self.fury(attacker, single);
        }
        // gear.songs: reversed fury leaves one attack.
        while single && !others.is_empty() || repeats < 1 && !others.is_empty() {
            others.0 &= !(1 << others.0.ilog2());
            repeats += 1;
        }
        let sequence = self.state.sequence_mut();
        (sequence.repeats, sequence.others) =
            (if single { 1 } else { repeats.clamp(1, 99) as u8 }, others);
        self.next_attack();
    }

    /// Spends it, and returns the attacks that it adds (`cond.fury`).
    fn fury(&mut self, unit: Unit, is_wasted: bool) -> i32 {
        let stacks = self.state[unit].stacks[Condition::Fury];
        if stacks == 0 || is_wasted {
            return 0;
        }
        if self.look().conditions_with(unit, Stat::Reversed).contains(Condition::Fury) {
            return -i32::from(stacks);
        }
        self.shed(unit, Condition::Fury, stacks, "cond.fury");
        stacks.into()
    }

    pub fn finish_sequence(&mut self) {
        let &Sequence { attacker, target, made, counters, .. } = self.state.sequence();
        if counters > 0 {
            return self.then([Step::Counter, Step::Finish]);
        }
        if made > 0
            && self.state.hidden.contains(attacker)
            && !self.look().has(attacker, Stat::KeepsStealth)
        {
            self.reveal(attacker, "thief.hiding");
        }
        self.then([Step::Close]);
        if made > 0 {
            self.raise(Signal::between(Moment::Finishes, attacker, target));
        }
    }

    pub fn close_sequence(&mut self) {
        let depth = self.state.sequences.len() as u8;
        self.end_statuses(|it| {
            it.until == Until::Sequence(depth) || it.until == Until::Attack(depth)
        });
        self.state.sequences.pop();
    }
}
