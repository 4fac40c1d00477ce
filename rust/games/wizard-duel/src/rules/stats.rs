//! A model's stats, worked out each time from its profile, its statuses and standing abilities.

use lanista_core::ability::Op;

use crate::Look;
use crate::ability::{Effect, Frame, Stat};
use crate::model::{Model, Models, Side, Target};
use crate::state::Status;

/// The Action that a stat is read for, since a standing ability may depend on it.
#[derive(Clone, Copy)]
pub struct Versus {
    attacker: Option<Model>,
    target: Target,
}

impl Versus {
    pub const NOBODY: Self = Self { attacker: None, target: Target::Nothing };

    pub fn new(attacker: Model, target: Target) -> Self {
        Self { attacker: Some(attacker), target }
    }
}

impl<'a> Look<'a> {
    #[inline]
    pub fn stat(self, model: Model, stat: Stat) -> i32 {
        self.stat_in(model, stat, Versus::NOBODY)
    }

    /// Never below 0 (`resolve.limits`).
    #[inline]
    pub fn stat_in(self, model: Model, stat: Stat, versus: Versus) -> i32 {
        (self.profile(model).base(stat) + self.bonus(model, stat, versus)).max(0)
    }

    /// For the stats that are on or off.
    #[inline]
    pub fn has(self, model: Model, stat: Stat) -> bool {
        self.bonus(model, stat, Versus::NOBODY) > 0
    }

    /// What statuses and standing abilities add.
    #[inline(always)]
    pub fn bonus(self, model: Model, stat: Stat, versus: Versus) -> i32 {
        let stands = |side| self.discipline(side).standing_stats & stat.bit() != 0;
        let may_differ = self.game.changeable & stat.bit() != 0
            && (!self.state.statuses(model).is_empty() || stands(Side::Red) || stands(Side::Blue));
        if may_differ { self.summed_bonus(model, stat, versus) } else { 0 }
    }

    #[inline(never)]
    fn summed_bonus(self, model: Model, stat: Stat, versus: Versus) -> i32 {
        let mut bonus =
            self.statuses_in_force(model, stat).map(|status| i32::from(status.value)).sum();
        for side in Side::BOTH {
            if self.discipline(side).standing_stats & stat.bit() != 0 {
                bonus += self.standing_bonus(side, model, stat, versus);
            }
        }
        bonus
    }

    #[inline]
    pub fn statuses_in_force(self, model: Model, stat: Stat) -> impl Iterator<Item = &'a Status> {
        self.state
            .statuses(model)
            .iter()
            .filter(move |status| status.stat == stat && status.wait == 0)
    }

    /// What the standing abilities of `side` add. One that several Minions have counts once, as the
    /// same effect does not add to itself (`resolve.limits`).
    #[inline(never)]
    fn standing_bonus(self, side: Side, model: Model, stat: Stat, versus: Versus) -> i32 {
        let mut bonus = 0;
        for standing in
            self.discipline(side).standing.iter().filter(|standing| standing.stat == stat)
        {
            let ability = &self.game.power(standing.power).ability;
            let Op::Do(Effect::Status { who, amount, .. }, _) =
                &ability.clauses[standing.clause].op
            else {
                continue;
            };
            let holders: Models = standing.holders & side.models() & self.state.in_play;
            let given = holders.iter().filter_map(|holder| {
                let frame = Frame::new(standing.power, holder, side, versus.target);
                let frame = Frame { attacker: versus.attacker, ..frame };
                let scope = self.scope(&frame);
                let applies = scope.includes(&who.group, model)
                    && ability.condition.as_ref().is_none_or(|condition| condition.holds(&scope));
                applies.then(|| amount.value(0, &scope))
            });
            bonus += given.max_by_key(|value| value.abs()).unwrap_or(0);
        }
        bonus
    }
}
