//! Earning and spending Favor.

use lanista_core::{Illegal, require};

use crate::ability::Stat;
use crate::event::{Event, Rule};
use crate::model::{Model, Side};
use crate::{Look, Play};

pub const STARTING_FAVOR: u16 = 3;
/// `favor.model-limit`
pub const MODEL_LIMIT: i32 = 2;
/// The most that one decision can add to a roll, whatever a model's limit.
pub const MAX_FAVOR_DICE: u8 = 15;

impl Look<'_> {
    /// What the pool loses when a model spends `favor`.
    pub fn with_tax(self, model: Model, favor: i32) -> i32 {
        if favor == 0 { 0 } else { (favor + self.bonus(model, Stat::FavorTax)).max(0) }
    }

    /// Whether a model can spend this much from the pool of `side`.
    pub fn check_spending(self, model: Model, side: Side, favor: i32) -> Result<(), Illegal> {
        if favor == 0 {
            return Ok(());
        }
        require(
            self.side_of(model).is_some(),
            "feral.living-sides",
            "a living hazard uses no Favor",
        )?;
        require(
            !self.has(model, Stat::NoFavor),
            "card.parts",
            "an ability keeps it from spending Favor",
        )?;
        let limit = MODEL_LIMIT + self.bonus(model, Stat::FavorLimit);
        require(
            i32::from(self.state[model].spent) + favor <= limit,
            "favor.model-limit",
            "that is more than it may spend in one turn",
        )?;
        self.check_pool(side, self.with_tax(model, favor))
    }

    pub fn check_pool(self, side: Side, favor: i32) -> Result<(), Illegal> {
        require(
            i32::from(self.state[side].favor) >= favor,
            "favor.uses",
            "the pool has too little Favor",
        )
    }
}

impl Play<'_> {
    #[inline]
    pub fn change_pool(&mut self, side: Side, change: i32, rule: Rule) {
        let before = i32::from(self.state[side].favor);
        let now = (before + change).clamp(0, u16::MAX.into());
        if now != before {
            self.state[side].favor = now as u16;
            self.emit(Event::Favor { side, change: now - before, now: now as u16, rule });
        }
    }

    /// What a model earns is 1 more if it is in a zone (`pool.zone-bonus`).
    pub fn earn(&mut self, side: Side, favor: i32, by: Option<Model>, rule: Rule) {
        self.change_pool(side, favor, rule);
        if favor > 0
            && by.is_some_and(|model| !model.is_living_hazard() && self.look().is_in_a_zone(model))
        {
            self.change_pool(side, 1, "zone.bonus");
        }
    }

    #[inline]
    pub fn spend(&mut self, model: Model, side: Side, favor: i32, rule: Rule) {
        if favor > 0 {
            self.change_pool(side, -self.look().with_tax(model, favor), rule);
            self.state[model].spent += favor as u8;
        }
    }
}
