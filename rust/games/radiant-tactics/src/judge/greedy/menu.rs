//! An activation is planned whole, as a tile to act from and a tile to end on. Each action on the
//! menu is rated as the best plan that begins with it.

use lanista_core::Game;
use lanista_core::grid::Cell;

use super::Mind;
use super::ground::Spot;
use super::trials::FOCUS;
use crate::ability::{Cost, Moment};
use crate::action::Action;
use crate::figure::{Items, Slot};
use crate::judge::bench::CERTAIN;
use crate::sequence::Cause;
use crate::stat::Stat;
use crate::state::Activation;
use crate::terms::Condition;
use crate::unit::Unit;
use crate::work::{Form, Task};

/// Worse than any plan, and safe to add to.
pub const NEVER: i32 = -1_000_000;

/// The active unit's choice of ground.
struct Ground {
    /// Each with what ending there is worth.
    spots: Vec<(Spot, i32)>,
    /// Ending where it stands, and wherever is best after acting from there.
    here: i32,
    after: i32,
}

impl Mind<'_> {
    /// All that an attack from the unit's tile on the bench depends on, in the main.
    fn situation(&self, unit: Unit, foe: Unit, cause: Cause, weapons: Items) -> super::Situation {
        let (look, tile) = (self.bench.look(), self.bench.state.at(unit));
        let is_ranged = !(weapons - look.kit(unit).melee).is_empty();
        let behind =
            if is_ranged { look.behind(tile, look.state.at(foe), 1) } else { Default::default() };
        let position = look.position_of(&look.sequence_of(unit, foe, cause, weapons));
        let cover = if is_ranged { look.cover_against(foe, unit, false) } else { 0 };
        (foe, cause, weapons, position, behind, look.standing_advantage(unit, foe), cover)
    }

    fn recall_attack(
        &mut self,
        key: super::Situation,
        work_out: impl FnOnce(&mut Self) -> [i32; 2],
    ) -> [i32; 2] {
        if let Some(known) = self.attacks.iter().find(|it| it.0 == key) {
            return known.1;
        }
        let gains = work_out(self);
        self.attacks.push((key, gains));
        gains
    }

    /// Of a plain attack from its tile on the bench, and of the best phased one.
    fn attack(&mut self, unit: Unit, foe: Unit) -> [i32; 2] {
        let look = self.bench.look();
        let weapons =
            look.attack_weapons(unit, foe) | look.throwable(unit, look.state.at(unit), foe);
        if weapons.is_empty() {
            return [NEVER; 2];
        }
        self.recall_attack(self.situation(unit, foe, Cause::Action, weapons), |mind| {
            let kit = mind.bench.kit(unit);
            let aftermath = mind.aftermath(unit, foe, !(weapons & kit.melee).is_empty());
            let phased = kit.styles.iter().filter_map(|&style| mind.phased(unit, foe, style)).max();
            [
                mind.styled(unit, foe, weapons, None, 0) + aftermath,
                phased.map_or(NEVER, |it| it + aftermath),
            ]
        })
    }

    /// Of a charge that ends on this spot, but for what standing there is worth.
    fn charge(&mut self, unit: Unit, foe: Unit, spot: Spot) -> i32 {
        let look = self.look;
        let short = i32::from(spot.cost) - i32::from(look.state[unit].movement);
        // It may Kite, at the price of a defence.
        let need = i32::from(look.engage_need(foe));
        let mut chance = look.chance_to_roll(unit, short + need);
        if need > 0 {
            chance = (chance + look.chance_to_roll(unit, short + need + 1)) / 2;
        }
        let arrives = look.chance_to_roll(unit, short);
        let stay = self.post(unit);
        self.standing_on(unit, spot.tile, spot.cost, |mind| {
            let weapons = mind.bench.look().weapons_from(unit, spot.tile, foe);
            let key = mind.situation(unit, foe, Cause::Charge, weapons);
            let [gain, _] = match chance {
                0 => [0; 2],
                _ => mind.recall_attack(key, |mind| {
                    [mind.impact(unit, foe, spot.tile) + mind.aftermath(unit, foe, true), 0]
                }),
            };
            let post = mind.post(unit);
            let post =
                (post * arrives + (post + stay.min(post)) / 2 * (CERTAIN - arrives)) / CERTAIN;
            (gain * chance - mind.exposure(unit) * (CERTAIN - chance)) / CERTAIN + post
                - spot.risk
                - 2
        })
    }

    /// Of charging the foe to one tile, or to the best.
    pub(super) fn best_charge(
        &mut self,
        unit: Unit,
        foe: Unit,
        spots: &[Spot],
        tile: Option<Cell>,
    ) -> i32 {
        let tiles = self.look.striking_tiles(unit, foe);
        let ends = spots
            .iter()
            .filter(|it| tiles.contains(it.tile) && tile.is_none_or(|tile| tile == it.tile));
        ends.map(|&spot| self.charge(unit, foe, spot)).max().unwrap_or(NEVER)
    }

    pub(super) fn charge_spots(&mut self, unit: Unit) -> Vec<Spot> {
        self.prepare(unit);
        self.spots(unit, self.look.state[unit].movement.saturating_add(self.look.best_roll(unit)))
    }

    /// The best form of a spell from its tile on the bench, among those that do or do not take its action.
    fn spell(&mut self, now: Activation, slot: Slot, takes_action: bool) -> i32 {
        let each = Form::ALL.iter().filter_map(|&form| {
            let look = self.bench.look();
            look.may_cast(now, slot, form)
                .ok()
                .filter(|()| look.takes_action(now.unit, slot, form) == takes_action)?;
            self.cast(now.unit, slot, form)
        });
        each.max().map_or(NEVER, |gain| gain - FOCUS)
    }

    /// The most that it could do from its tile on the bench.
    fn best_deed(&mut self, now: Activation) -> i32 {
        let (unit, mut best, mut free) = (now.unit, 0, 0);
        if self.bench.look().may_act(now).is_ok() {
            for foe in self.bench.state.foes(unit).iter() {
                best = self.attack(unit, foe).into_iter().fold(best, i32::max);
            }
        }
        for slot in (0..self.bench.kit(unit).spells.len()).map(Slot::from_index) {
            best = best.max(self.spell(now, slot, true));
            free = free.max(self.spell(now, slot, false));
        }
        best + free
    }

    fn ground(&mut self, now: Activation, spots: &[Spot]) -> Ground {
        let (look, unit) = (self.look, now.unit);
        let (here, movement) = (self.post(unit), look.state[unit].movement);
        let dash = if look.may_dash(now).is_ok() { look.best_roll(unit) } else { 0 };
        let near = spots.iter().filter(|it| it.cost <= movement.saturating_add(dash));
        let spots: Vec<_> = near
            .map(|&it| {
                (it, self.standing_on(unit, it.tile, it.cost, |mind| mind.post(unit)) - it.risk)
            })
            .collect();
        let can_leave = look.may_move(Activation { acted: true, ..now }).is_ok();
        let after = spots.iter().filter(|it| can_leave && it.0.cost <= movement).map(|it| it.1);
        Ground { here, after: after.fold(here, i32::max), spots }
    }

    fn dash(&mut self, unit: Unit, ground: &Ground) -> i32 {
        let (look, movement) = (self.look, i32::from(self.look.state[unit].movement));
        let each = (0..=i32::from(look.best_roll(unit))).map(|roll| {
            let chance = look.chance_to_roll(unit, roll) - look.chance_to_roll(unit, roll + 1);
            let within = ground.spots.iter().filter(|it| i32::from(it.0.cost) <= movement + roll);
            chance * within.map(|it| it.1).fold(ground.here, i32::max)
        });
        each.sum::<i32>() / CERTAIN - self.exposure(unit) - 15
    }

    /// The best plan that it would have without a channel, and what giving that up costs.
    fn without(&mut self, now: Activation, number: u8) -> i32 {
        let (look, unit) = (self.look, now.unit);
        // One that was begun in this phase is kept, or it could be cast and dropped for ever.
        let work = look.droppable_works(unit).nth(number.into());
        let Some(work) = work.filter(|it| it.began < look.state.clock()) else { return NEVER };
        let attacks =
            matches!(work.task, Task::Channel(it) if look.library()[it.spell].attack.is_some());
        let loss = match attacks {
            true => self.promise(work),
            false => -self.try_out(unit.side(), None, |play| play.drop_work(unit, number)),
        };
        let (mut state, mut actions, mut ratings) = (*look.state, Vec::new(), Vec::new());
        look.game.apply(&mut state, Action::Drop(number), &mut lanista_core::Table::seeded(0, 0));
        if state.activation != Some(now) || look.game.look(&state).question() != look.question() {
            return NEVER;
        }
        look.game.legal(&state, &mut actions);
        actions.retain(|it| !matches!(it, Action::Drop(_)));
        Mind::new(look.game.look(&state)).rate_menu(now, &actions, &mut ratings);
        ratings.into_iter().max().unwrap_or(NEVER) - loss - 1
    }

    /// Of an action that leaves the rest of the activation as it was, if this is one.
    fn extra(&mut self, now: Activation, action: Action) -> Option<i32> {
        let (look, unit) = (self.look, now.unit);
        let tried = |mind: &mut Self| {
            mind.try_out(unit.side(), None, |play| play.take_from_menu(action)) - FOCUS
        };
        match action {
            Action::Use(slot) => {
                let power = &look.library()[look.kit(unit).uses[slot.index()].ability];
                let is_free = power.moment() != Some(Moment::Action)
                    && !power.script.costs.contains(&Cost::Movement);
                is_free.then(|| tried(self))
            }
            Action::Swap(..) => Some(tried(self) - 10),
            Action::Cast(slot) => Some(self.spell(now, slot, false)).filter(|&gain| gain > 0),
            Action::Unleash(number) => match look.stored_spells(unit).nth(number.into())?.task {
                Task::Stored(casting) => Some(self.best_aim(&casting).unwrap_or(0)),
                _ => None,
            },
            Action::Step(tile) => {
                Some(self.step(unit, tile) + self.toll(unit, unit, Condition::Poise, 1) - 20)
            }
            _ => None,
        }
    }

    /// Of the best plan that begins with an action that spends its move or its attack action.
    fn plan(&mut self, now: Activation, action: Action, spots: &[Spot], ground: &Ground) -> i32 {
        let (look, unit) = (self.look, now.unit);
        let tried = |mind: &mut Self| {
            let gain = mind.try_out(unit.side(), None, |play| play.take_from_menu(action));
            if gain > 0 { gain - 1 } else { NEVER }
        };
        match action {
            Action::End => ground.here,
            Action::Move(tile) => {
                ground.spots.iter().find(|it| it.0.tile == tile).map_or(NEVER, |&(spot, post)| {
                    let moved = Activation { moved: true, ..now };
                    let deed =
                        self.standing_on(unit, tile, spot.cost, |mind| mind.best_deed(moved));
                    post + deed - 1 - i32::from(spot.cost)
                })
            }
            Action::Attack(foe) => {
                let [plain, phased] = self.attack(unit, foe);
                let after_phased =
                    if look.has(unit, Stat::Mobile) { ground.after } else { ground.here };
                (plain + ground.after).max(phased + after_phased) + 1
            }
            Action::Charge(foe) => self.best_charge(unit, foe, spots, None),
            Action::Dash => self.dash(unit, ground),
            Action::Cast(slot) => {
                let each = Form::ALL
                    .iter()
                    .map(|&form| self.form(now, slot, form, ground.after - ground.here));
                each.max().unwrap_or(NEVER) + ground.here
            }
            Action::Use(slot)
                if look.library()[look.kit(unit).uses[slot.index()].ability].moment()
                    != Some(Moment::Action) =>
            {
                let moved = Activation { moved: true, ..now };
                let deed = self
                    .standing_on(unit, look.state.at(unit), u8::MAX, |mind| mind.best_deed(moved));
                tried(self) + deed + ground.here
            }
            Action::Use(_) | Action::Douse => tried(self) + ground.after,
            Action::Drop(number) => self.without(now, number),
            _ => NEVER,
        }
    }

    /// Of casting a spell in this form, with the `freedom` to move afterwards if it leaves that.
    pub(super) fn form(&mut self, now: Activation, slot: Slot, form: Form, freedom: i32) -> i32 {
        let (look, unit) = (self.look, now.unit);
        let binds = form == Form::Channelled
            && !look.has(unit, Stat::LightChannel)
            && !look.has(unit, Stat::FreeChannel);
        let gain = look.may_cast(now, slot, form).ok().and_then(|()| self.cast(unit, slot, form));
        gain.filter(|&gain| gain > 0)
            .map_or(NEVER, |gain| gain - FOCUS + if binds { 0 } else { freedom })
    }

    pub(super) fn rate_menu(&mut self, now: Activation, actions: &[Action], out: &mut Vec<i32>) {
        let (look, unit) = (self.look, now.unit);
        self.prepare(unit);
        let spots = match (look.may_dash(now).is_ok(), look.may_move(now).is_ok()) {
            (true, _) => self.charge_spots(unit),
            (false, true) => self.spots(unit, look.state[unit].movement),
            (false, false) => self.spots(unit, 0),
        };
        let (ground, mut extras) = (self.ground(now, &spots), Vec::new());
        let mut best = (NEVER, Action::End);
        for &action in actions {
            let extra = self.extra(now, action);
            extras.extend(extra.map(|gain| (out.len(), gain, action)));
            out.push(if extra.is_some() { NEVER } else { self.plan(now, action, &spots, &ground) });
            if out[out.len() - 1] > best.0 {
                best = (out[out.len() - 1], action);
            }
        }

        for (at, gain, action) in extras {
            // What would spoil the plan waits until the plan is carried out.
            let waits = best.1 != Action::End && self.would_spoil(now, action, best.1);
            out[at] = if gain > 0 && !waits { best.0 + gain } else { best.0 - 1 + gain.min(0) };
        }
    }

    /// Whether an extra would leave too little focus for the planned spell, or bind the unit.
    fn would_spoil(&self, now: Activation, extra: Action, planned: Action) -> bool {
        let (look, unit) = (self.look, now.unit);
        let price =
            |slot| Form::ALL.iter().filter_map(|&form| look.cost(unit, slot, form).ok()).min();
        let spent = match extra {
            Action::Cast(_) if matches!(planned, Action::Move(_) | Action::Charge(_)) => {
                return true;
            }
            Action::Cast(slot) => price(slot).unwrap_or(0),
            Action::Use(slot) => {
                let costs =
                    look.library()[look.kit(unit).uses[slot.index()].ability].script.costs.iter();
                costs.map(|cost| if let Cost::Focus(focus) = *cost { focus } else { 0 }).sum()
            }
            _ => 0,
        };
        matches!(planned, Action::Cast(slot) if price(slot).unwrap_or(0) + spent > look.state[unit].focus)
    }
}
