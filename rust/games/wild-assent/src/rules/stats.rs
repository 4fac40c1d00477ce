//! A Gladiator's numbers, worked out each time from its cards, dice, modifiers and standing Skills.

use lanista_core::ability::Op;
use lanista_core::grid::Cells;

use crate::Look;
use crate::ability::{Effect, Frame, Stat};
use crate::content::{Movement, Range, Weapon};
use crate::pieces::{Face, Obstacle, Status};
use crate::unit::{Side, Unit, Units};

/// The attack that a stat is read for, since a standing Skill may depend on it.
#[derive(Clone, Copy)]
pub struct Versus {
    pub attacker: Option<Unit>,
    pub targets: Units,
}

impl Versus {
    pub const NOBODY: Self = Self { attacker: None, targets: Units::NONE };

    #[inline]
    pub fn new(attacker: Unit, targets: impl Into<Units>) -> Self {
        Self { attacker: Some(attacker), targets: targets.into() }
    }
}

/// All modifiers are added first. The floor is 1, but a printed 0 is not raised (`attack.floors`).
#[inline]
fn floored(printed: i32, modifiers: i32) -> i32 {
    (printed + modifiers).clamp(printed.min(1), 99)
}

impl Look<'_> {
    #[inline]
    pub fn speed(self, unit: Unit) -> i32 {
        let body = &self.state[unit];
        if self.bites(unit, Status::Immobilize) {
            return 0;
        }
        let tokens = i32::from(body.momentum.contains(Face::Speed))
            - 2 * i32::from(self.bites(unit, Status::Fatigue));
        floored(self.card_of(unit).speed, tokens + self.bonus(unit, Stat::Speed))
    }

    #[inline]
    pub fn flies(self, unit: Unit) -> bool {
        i32::from(self.card_of(unit).movement == Movement::Flight) + self.bonus(unit, Stat::Flight)
            > 0
    }

    #[inline]
    pub fn is_swift(self, unit: Unit) -> bool {
        i32::from(self.card_of(unit).movement == Movement::Swift) + self.bonus(unit, Stat::Swift)
            > 0
    }

    #[inline]
    pub fn range(self, unit: Unit, weapon: &Weapon) -> Range {
        match weapon.range {
            Range::Fields(range) => Range::Fields(floored(range, self.bonus(unit, Stat::Range))),
            Range::X => Range::X,
        }
    }

    /// Whether an attack whose card says so, or not, is magical.
    pub fn is_magical(self, unit: Unit, printed: bool) -> bool {
        2 * self.bonus(unit, Stat::Magical) + i32::from(printed) > 0
    }

    /// `added` is what Skills have added to this attack.
    #[inline]
    pub fn attack_dice(self, unit: Unit, printed: i32, added: i32, versus: Versus) -> i32 {
        let blind = 2 * i32::from(self.bites(unit, Status::Blind));
        floored(printed, added - blind + self.bonus_in(unit, Stat::Dice, versus))
    }

    #[inline]
    pub fn damage_bonus(self, unit: Unit, versus: Versus) -> i32 {
        i32::from(self.state[unit].momentum.contains(Face::Damage))
            + self.bonus_in(unit, Stat::Damage, versus)
    }

    /// Partial Cover helps from any direction, and two help no more than one (`cover.any-direction`).
    #[inline]
    pub fn is_by_cover(self, unit: Unit) -> bool {
        !(Cells::only(self.state[unit].at).grown() & self.state.obstacles(Obstacle::PartialCover))
            .is_empty()
    }

    pub fn defense(self, unit: Unit, magical: bool, versus: Versus) -> i32 {
        let (kind, stat) = (usize::from(magical), if magical { Stat::Mdef } else { Stat::Pdef });
        let armor: i32 =
            self.equipment(unit).iter().map(|&item| self.game.card(item).defense[kind]).sum();
        let covered = self.is_by_cover(unit)
            && !versus.attacker.is_some_and(|it| self.has(it, Stat::IgnoresCover));
        let tokens =
            i32::from(covered) + i32::from(self.state[unit].momentum.contains(Face::Defense));
        let bonuses =
            self.bonus_in(unit, stat, versus) + self.bonus_in(unit, Stat::Defense, versus);
        (self.card_of(unit).defense[kind] + armor + tokens + bonuses).max(0)
    }

    /// For the stats that are on or off.
    #[inline]
    pub fn has(self, unit: Unit, stat: Stat) -> bool {
        self.bonus(unit, stat) > 0
    }

    #[inline]
    pub fn bonus(self, unit: Unit, stat: Stat) -> i32 {
        self.bonus_in(unit, stat, Versus::NOBODY)
    }

    /// What modifiers, standing Skills and Edicts add.
    #[inline]
    pub fn bonus_in(self, unit: Unit, stat: Stat, versus: Versus) -> i32 {
        let (state, hooks) = (self.state, &self.state.hooks);
        let holders = hooks.holders[stat.hook()] & state.in_play & (hooks.auras | unit.into());
        let quiet = holders.is_empty()
            && hooks.edicts & stat.bit() == 0
            && !state.ledger.may_modify(unit, stat);
        if quiet { 0 } else { self.summed_bonus(holders, unit, stat, versus) }
    }

    #[inline(never)]
    fn summed_bonus(self, holders: Units, unit: Unit, stat: Stat, versus: Versus) -> i32 {
        let mut bonus = self.state.ledger.modifier(unit, stat);
        let given = |frame: Frame| {
            let frame = Frame { attacker: versus.attacker, targets: versus.targets, ..frame };
            self.given(&frame, unit, stat)
        };
        for holder in holders.iter() {
            self.each_ability(holder, stat.bit(), |slot, id| {
                bonus += given(Frame::of(id, holder, slot))
            });
        }
        if self.state.hooks.edicts & stat.bit() != 0 {
            let edicts = self.state.edicts.iter().map(|&place| self.game.deck_card(place));
            for id in
                edicts.filter(|edict| edict.hooks & stat.bit() != 0).map(|edict| edict.powers[0])
            {
                bonus +=
                    given(Frame::of_card(id, Side::Red)) + given(Frame::of_card(id, Side::Blue));
            }
        }
        bonus
    }

    /// What one standing ability gives `unit`.
    #[inline(always)]
    fn given(self, frame: &Frame, unit: Unit, stat: Stat) -> i32 {
        let may_reach = frame.side == unit.side() || self.game.power(frame.ability).crosses_sides;
        debug_assert!(may_reach || self.read_for(frame, unit, stat) == 0);
        if may_reach { self.read_for(frame, unit, stat) } else { 0 }
    }

    fn read_for(self, frame: &Frame, unit: Unit, stat: Stat) -> i32 {
        let (ability, scope) = (&self.game.power(frame.ability).ability, self.scope(frame));
        let mut given = 0;
        for clause in &ability.clauses {
            if let Op::Do(Effect::Modify { who, stat: changed, amount }, _) = &clause.op
                && *changed == stat
                && scope.includes(&who.group, unit)
            {
                given += amount.value(0, &scope);
            }
        }
        if given != 0 && ability.condition.as_ref().is_none_or(|condition| condition.holds(&scope))
        {
            given
        } else {
            0
        }
    }
}
