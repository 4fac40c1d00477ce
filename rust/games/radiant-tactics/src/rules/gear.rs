//! Hands and slots: what works, and what is swapped, thrown, broken or dropped.

use lanista_core::grid::Cell;
use lanista_core::{Illegal, require};

use crate::ability::{Frame, Source};
use crate::event::Event;
use crate::figure::{Item, Items};
use crate::sequence::Sequence;
use crate::stat::Stat;
use crate::state::State;
use crate::step::Question;
use crate::terms::{Condition, GearKind, Level};
use crate::unit::Unit;
use crate::{Look, Play, RadiantTactics};

impl RadiantTactics {
    /// Works out what works in a unit's hands, and how far it reaches (`cond.arm-loss`).
    pub(crate) fn refit(&self, state: &mut State, unit: Unit) {
        let kit = &self.kits[usize::from(state[unit].kit)];
        let (whole, gated) = self.look(state).whole_gear(unit);
        state[unit].working = whole - gated;
        let (look, frame) = (self.look(state), Frame::bare(unit));
        let is_open = |item: Item| {
            kit.gear[item.index()].gate.is_some_and(|gate| {
                look.is_live(unit, gate.source)
                    && look
                        .scope(&frame)
                        .allows(self.library[gate.ability].script.condition.as_ref())
            })
        };
        state[unit].working = (whole - gated) | gated.such_that(is_open);
        state[unit].reach = self.look(state).longest_reach(unit);
    }
}

impl Look<'_> {
    /// The held gear that is whole and that it has the arms for, and the part of that which works
    /// only while an ability lets it.
    #[inline]
    pub fn whole_gear(self, unit: Unit) -> (Items, Items) {
        let (figure, kit) = (&self.state[unit], self.kit(unit));
        let arms = 2 - figure.stacks[Condition::ArmLoss].min(2);
        let jammed = if figure.jammed { kit.lost_tech } else { Items::NONE };
        let whole = (figure.held - jammed)
            .such_that(|item| figure.carries(item) && kit.gear[item.index()].hands <= arms);
        (whole, whole.such_that(|item| kit.gear[item.index()].gate.is_some()))
    }

    #[inline]
    pub fn longest_reach(self, unit: Unit) -> u8 {
        let melee = (self.state[unit].working & self.kit(unit).melee).iter();
        melee.map(|weapon| 1 + u8::from(self.has_reach(unit, weapon))).max().unwrap_or(0)
    }

    /// The throwing weapons in its item slots.
    #[inline]
    pub fn slotted_missiles(self, unit: Unit) -> Items {
        self.kit(unit).thrown - self.state[unit].held
    }

    #[inline]
    pub fn weapons(self, unit: Unit) -> Items {
        self.state[unit].working & self.kit(unit).weapons
    }

    pub fn held_of_kind(self, unit: Unit, kind: GearKind) -> Items {
        let kit = self.kit(unit);
        self.state[unit].working.such_that(|item| {
            let found = kit.gear[item.index()].kind;
            found == kind || (kind, found) == (GearKind::Weapon, GearKind::NaturalWeapon)
        })
    }

    /// `attack.unarmed`
    #[inline]
    pub fn is_unarmed(self, unit: Unit) -> bool {
        self.state[unit].reach == 0 && !self.has(unit, Stat::Armed)
    }

    #[inline]
    pub fn level(self, unit: Unit, weapon: Item) -> Level {
        let arm = self.kit(unit).arm(weapon);
        if self.state[unit].honed.contains(weapon) { arm.honed_level } else { arm.level }
    }

    /// `dagger.cqc`
    #[inline]
    pub fn level_against(self, unit: Unit, weapon: Item, target: Unit) -> Level {
        let is_cramped =
            self.kit(unit).melee.contains(weapon) && self.has(target, Stat::CloseQuarters);
        if is_cramped { self.level(unit, weapon).lower() } else { self.level(unit, weapon) }
    }

    /// `weapon.untrained-reach`
    #[inline]
    pub fn has_reach(self, unit: Unit, weapon: Item) -> bool {
        self.kit(unit).arm(weapon).reach_from.is_some_and(|level| self.level(unit, weapon) >= level)
    }

    /// How many hands its held gear fills, leaving out what it has dropped or broken.
    fn hands_full(self, unit: Unit, held: Items) -> u8 {
        let figure = &self.state[unit];
        (held - figure.dropped - figure.broken)
            .iter()
            .map(|item| self.kit(unit).gear[item.index()].hands)
            .sum()
    }

    /// `weapon.sword-grip`
    #[inline]
    pub fn has_two_grips(self, unit: Unit, weapon: Item) -> bool {
        let figure = &self.state[unit];
        self.kit(unit).arm(weapon).is_versatile
            && figure.stacks[Condition::ArmLoss] == 0
            && self.hands_full(unit, figure.held) <= 1
    }

    /// Without those that would attack just as an earlier one does.
    pub fn distinct(self, unit: Unit, weapons: Items) -> Items {
        let key = |item: Item| {
            let arm = self.kit(unit).arm(item);
            (arm.weapon, self.level(unit, item), arm.rune)
        };
        weapons.such_that(|item| {
            weapons
                .iter()
                .take_while(|&earlier| earlier != item)
                .all(|earlier| key(earlier) != key(item))
        })
    }

    /// The slotted weapons that it could throw at the target from a tile (`focus.throw`).
    #[inline]
    pub fn throwable(self, unit: Unit, from: Cell, target: Unit) -> Items {
        let figure = &self.state[unit];
        let slotted = self.slotted_missiles(unit) - figure.broken;
        let is_able = !slotted.is_empty()
            && figure.focus > 0
            && figure.stacks[Condition::ArmLoss] < 2
            && self.may_target(unit, target)
            && self.can_shoot(unit, from, target);
        if is_able { self.distinct(unit, slotted) } else { Items::NONE }
    }

    /// `focus.swap`
    pub fn may_swap(self, unit: Unit, held: Item, slotted: Item) -> Result<(), Illegal> {
        let (figure, handy) = (&self.state[unit], self.kit(unit).handy);
        let are_there = (handy & (figure.held - figure.dropped)).contains(held)
            && (handy - figure.held).contains(slotted)
            && figure.carries(slotted);
        require(are_there, "focus.swap", "a swap is of held gear for gear in a slot")?;
        require(figure.focus > 0, "focus.swap", "a swap costs 1 focus")?;
        let hands = self.hands_full(unit, (figure.held - held.into()) | slotted.into());
        require(
            hands + figure.stacks[Condition::ArmLoss] <= 2,
            "focus.swap",
            "it has not the hands for that",
        )
    }

    /// What it would lose with one hand or the other, and whether one of them holds nothing of its own.
    pub fn hands(self, unit: Unit) -> (Items, bool) {
        let (figure, kit) = (&self.state[unit], self.kit(unit));
        let held = figure.held & (kit.handy - figure.broken);
        let single = held.such_that(|item| kit.gear[item.index()].hands == 1);
        (single, single.is_empty() || single.len() == 1 && single == held)
    }

    /// `cond.break`
    pub fn breakable(self, unit: Unit) -> Items {
        let kit = self.kit(unit);
        (self.state[unit].working & kit.handy)
            .such_that(|item| kit.gear[item.index()].kind != GearKind::NaturalWeapon)
    }

    /// One basic weapon of each kind that the unit's side has (`smith.custom-arms`).
    pub fn each_honable(self, smith: Unit, mut take: impl FnMut(Unit, Item)) {
        let basic = || {
            let of = move |unit: Unit| {
                (self.kit(unit).basic - self.state[unit].honed).iter().map(move |item| (unit, item))
            };
            self.state.allies(smith).iter().flat_map(of)
        };
        let kind = |(unit, item): (Unit, Item)| self.kit(unit).arm(item).weapon;
        for (at, weapon) in basic().enumerate() {
            if basic().take(at).all(|earlier| kind(earlier) != kind(weapon)) {
                take(weapon.0, weapon.1);
            }
        }
    }
}

impl Play<'_> {
    pub fn refit(&mut self, unit: Unit) {
        self.game.refit(self.state, unit);
        self.loosen_links(unit);
        self.check_weapons_of_works(unit);
    }

    fn note_gear(&mut self, unit: Unit, does: &'static str, item: Item, rule: &'static str) {
        self.emit(Event::CardNote {
            unit,
            does,
            card: self.kit(unit).gear[item.index()].card,
            rule,
        });
    }

    pub fn lose_arm(&mut self, unit: Unit) {
        self.refit(unit);
        if self.state[unit].stacks[Condition::ArmLoss] == 1 && !self.look().hands(unit).0.is_empty()
        {
            self.ask(Question::Hand(unit));
        }
    }

    pub fn lose_hand(&mut self, unit: Unit, item: Option<Item>) {
        if let Some(item) = item {
            self.state[unit].dropped = item.into();
            self.note_gear(unit, "loses the hand that holds its", item, "cond.arm-loss");
            self.refit(unit);
        }
    }

    pub fn regain_arm(&mut self, unit: Unit) {
        match self.state[unit].stacks[Condition::ArmLoss] {
            0 => self.state[unit].dropped = Items::NONE,
            _ if self.state[unit].dropped.is_empty() => return self.lose_arm(unit),
            _ => {}
        }
        self.refit(unit);
    }

    pub fn break_item(&mut self, unit: Unit, item: Item) {
        self.state[unit].broken |= item;
        self.note_gear(unit, "has a broken", item, "cond.break");
        self.refit(unit);
    }

    pub fn break_shield(&mut self, unit: Unit) {
        let kit = self.kit(unit);
        if let Some(best) = (self.state[unit].working & kit.shields)
            .iter()
            .max_by_key(|it| kit.gear[it.index()].block)
        {
            self.break_item(unit, best);
        }
    }

    pub fn swap(&mut self, unit: Unit, held: Item, slotted: Item) {
        let figure = &mut self.state[unit];
        (figure.focus, figure.held) =
            (figure.focus - 1, (figure.held - held.into()) | slotted.into());
        self.note_gear(unit, "takes out its", slotted, "focus.swap");
        self.refit(unit);
    }

    pub fn offer_throw(&mut self) {
        let &Sequence { attacker, target, tile, .. } = self.state.sequence();
        let weapons = self.look().throwable(attacker, tile, target);
        if !weapons.is_empty() {
            self.ask(Question::Throw(weapons));
        }
    }

    pub fn throw(&mut self, weapon: Item) {
        let &Sequence { attacker, target, .. } = self.state.sequence();
        self.state[attacker].focus -= 1;
        self.state.sequence_mut().weapons |= weapon;
        self.note_gear(attacker, "pays 1 focus to throw its", weapon, "focus.throw");
        if let Some(now) = self.state.activation_mut(attacker) {
            now.thrown_at = Some(target);
        }
    }

    /// `guard.trophy-reset`
    pub fn restore_gear(&mut self, unit: Unit, kind: GearKind) {
        let kit = self.kit(unit);
        for holding in &kit.uses {
            if let (Source::Held(item) | Source::Carried(item), Some(slot)) =
                (holding.source, holding.slot)
                && kit.gear[item.index()].kind == kind
            {
                self.state[unit].used -= slot;
            }
        }
    }

    /// `hacker.scramble-ranged`
    pub fn jam(&mut self, unit: Unit, jammed: bool) {
        self.state[unit].jammed = jammed;
        let does = if jammed { "has its lost-tech disabled" } else { "has its lost-tech restored" };
        self.note(unit, does, "hacker.scramble-ranged");
        self.refit(unit);
    }

    pub fn offer_to_hone(&mut self, smith: Unit) {
        let mut is_any = false;
        self.look().each_honable(smith, |_, _| is_any = true);
        if is_any {
            self.ask(Question::Hone(smith));
        }
    }

    pub fn hone(&mut self, owner: Unit, item: Item) {
        let kind = self.kit(owner).arm(item).weapon;
        self.note_gear(
            owner,
            "and its squad have a masterwork of every basic",
            item,
            "smith.custom-arms",
        );
        for unit in self.state.allies(owner).iter() {
            let kit = self.kit(unit);
            self.state[unit].honed |= kit.basic.such_that(|weapon| kit.arm(weapon).weapon == kind);
            self.refit(unit);
        }
    }
}
