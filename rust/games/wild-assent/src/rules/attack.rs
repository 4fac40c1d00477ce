//! An attack, from its targets to Retaliate (`attack.sequence`).

use lanista_core::named;
use lanista_core::{Illegal, call, require};
use serde::{Deserialize, Serialize};

use super::Versus;
use crate::ability::{Moment, Span, Stat};
use crate::action::Action;
use crate::content::{CardId, Weapon};
use crate::event::{Blow, Event};
use crate::ledger::Key;
use crate::pieces::Symbol;
use crate::state::MAX_ATTACKS;
use crate::step::Step;
use crate::unit::{Unit, Units};
use crate::{Look, Play};

/// `attack.back`
const BACK_BONUS: i32 = 2;

named!(
    /// In the order in which they happen.
    Stage {
        AlterRoll = "alter-roll",
        EarlyDefense = "early-defense",
        Roll = "roll",
        AlterDamage = "alter-damage",
        Strike = "strike",
        LifeSteal = "life-steal",
        OnDamage = "on-damage",
        OnSpecial = "on-special",
        OnAttack = "on-attack",
        Knockback = "knockback",
        LateDefense = "late-defense",
        Done = "done"
    }
);

/// Saves hold this by name, so a change here is a change of format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Attack {
    pub next: Stage,
    pub attacker: Unit,
    /// The weapon or Skill that it is made with.
    pub card: Option<CardId>,
    pub targets: Units,
    /// Those among the targets who ignore it, take it as assigned, lose Health, and are to be pushed.
    pub ignoring: Units,
    pub assigned: Units,
    pub hurt: Units,
    pub pushed: Units,
    pub base: i8,
    pub dice: i8,
    pub added_dice: i8,
    pub magical: bool,
    pub symbols: u8,
    pub specials: u8,
    /// The Health that it has cost in all.
    pub lost: u8,
    pub life_steal: bool,
    pub automatic: bool,
    pub retaliation: bool,
}

impl Blow {
    pub fn damage(self) -> i32 {
        let total = self.base
            + self.symbols
            + self.bonus
            + if self.from_behind { BACK_BONUS as i16 } else { 0 };
        (total.max(0) - self.defense.unwrap_or(0)).max(0).into()
    }
}

impl Look<'_> {
    /// The default attack for 0, and else the Equipment in that slot if it is a weapon. A Summon
    /// with no damage type has its summoner's (`summon.defaults`).
    #[inline]
    pub fn weapon(self, unit: Unit, slot: u8) -> Option<Weapon> {
        let Some(at) = slot.checked_sub(1) else {
            let (card, weapon) = (self.card_of(unit), self.card_of(unit).weapon?);
            let summoner = || self.card_of(self.state[unit].summoner).weapon;
            return Some(if card.inherits_type {
                Weapon { magical: summoner()?.magical, ..weapon }
            } else {
                weapon
            });
        };
        self.game.card(*self.equipment(unit).get(usize::from(at))?).weapon
    }

    /// The Equipment card of a [`Look::weapon`]; the default attack has none.
    #[inline]
    pub fn weapon_card(self, unit: Unit, slot: u8) -> Option<CardId> {
        slot.checked_sub(1).map(|at| self.equipment(unit)[usize::from(at)])
    }

    #[inline]
    pub fn targets(self, unit: Unit, slot: u8) -> Units {
        let Some(weapon) = self.weapon(unit, slot) else { return Units::NONE };
        let range = self.range(unit, &weapon);
        self.reached(unit, range, self.state.team(unit.side().other()))
    }

    #[inline]
    pub fn attack_options(self, unit: Unit, weapon: u8, out: &mut Vec<Action>) {
        let targets = self.targets(unit, weapon);
        targets.iter().for_each(|target| out.push(Action::Attack { target, weapon }));
    }

    pub fn check_attack(self, unit: Unit, slot: u8, target: Unit) -> Result<(), Illegal> {
        let Some(weapon) = self.weapon(unit, slot) else {
            return require(false, "equip.weapon", "it has no such weapon");
        };
        self.check_on_board(target)?;
        require(target.side() != unit.side(), "attack.no-allies", "an ally cannot be attacked")?;
        self.check_reaches(unit, self.range(unit, &weapon), self.state[target].at)
    }

    pub fn is_back_attack(self, attacker: Unit, target: Unit) -> bool {
        self.is_behind(self.state[attacker].at, self.state[target].at, self.state[target].facing)
    }

    /// Defense and the back bonus are worked out for each target (`attack.area`).
    #[inline]
    pub fn blow(self, attack: &Attack, target: Unit, added: i32) -> Blow {
        let versus = Versus::new(attack.attacker, target);
        Blow {
            base: attack.base.into(),
            symbols: attack.symbols.into(),
            bonus: (self.damage_bonus(attack.attacker, versus) + added).clamp(-999, 999) as i16,
            from_behind: self.is_back_attack(attack.attacker, target)
                && !self.has(target, Stat::IgnoresBack),
            defense: (!attack.assigned.contains(target)).then(|| {
                self.defense(target, self.is_magical(attack.attacker, attack.magical), versus)
                    .min(999) as i16
            }),
        }
    }
}

impl Attack {
    /// Leaves out a Summon whose place another has taken. Its own attack goes no further.
    pub fn forget(&mut self, summon: Unit) {
        self.targets -= summon;
        self.hurt -= summon;
        self.pushed -= summon;
        if self.attacker == summon {
            self.next = Stage::Done;
        }
    }

    pub fn new(attacker: Unit, weapon: Weapon, targets: Units) -> Self {
        let (base, dice) = (weapon.damage as i8, weapon.dice as i8);
        Self { attacker, targets, base, dice, magical: weapon.magical, ..Self::default() }
    }
}

impl Play<'_> {
    #[inline]
    pub fn attack_die(&mut self) -> Symbol {
        let faces = &self.game.format.attack_die;
        let (sides, face) = (faces.len() as u8, |die: u8| faces[usize::from(die) - 1]);
        self.table.will_read(sides, |die| face(die) as u8);
        self.table.will_show(faces);
        face(self.table.die(sides))
    }

    pub fn attack_with(&mut self, unit: Unit, slot: u8, target: Unit) {
        let Some(weapon) = self.look().weapon(unit, slot) else { return };
        let card = self.look().weapon_card(unit, slot);
        self.begin_attack(
            Attack { card, ..Attack::new(unit, weapon, target.into()) },
            "act.actions",
        );
    }

    /// The default attack, made for the innermost ability.
    pub fn free_attack(&mut self, unit: Unit, target: Unit, retaliation: bool) {
        let Some(weapon) = self.look().weapon(unit, 0) else { return };
        let automatic = self.game.power(self.state.frame().ability).automatic;
        let rule = if retaliation { "keyword.retaliate" } else { "keyword.free-attack" };
        self.begin_attack(
            Attack { retaliation, automatic, ..Attack::new(unit, weapon, target.into()) },
            rule,
        );
    }

    /// `keyword.retaliate-needs`, `keyword.retaliate-once`
    pub fn retaliate(&mut self, unit: Unit) {
        let attack = self.state.attack();
        if !attack.retaliation
            && self.state.in_play.contains(unit)
            && self.look().targets(unit, 0).contains(attack.attacker)
        {
            self.free_attack(unit, attack.attacker, true);
        }
    }

    pub fn begin_attack(&mut self, attack: Attack, rule: &'static str) {
        if self.state.attacks.len() == MAX_ATTACKS {
            return self.cap(None);
        }
        let made = &mut self.state[attack.attacker.side()].record.attacks_made;
        *made = made.saturating_add(1);
        self.emit(Event::Attacks {
            attacker: attack.attacker,
            targets: attack.targets,
            with: attack.card,
            rule,
        });
        self.state.attacks.push(attack);
        self.then([Step::Attack]);
    }

    /// Goes through the stages until one has something come between.
    pub fn carry_on_attack(&mut self) {
        self.then([Step::Attack]);
        let room = self.state.steps.room();
        while self.state.steps.room() == room && self.state.end.is_none() {
            let &Attack { next, attacker, targets, automatic, specials, hurt, .. } =
                self.state.attack();
            // Nothing can answer an attack that is made automatically (`keyword.automatically`).
            let (own, defenders) = (attacker.into(), if automatic { Units::NONE } else { targets });
            let fell_first = next <= Stage::Strike && !self.state.in_play.contains(attacker);
            if next == Stage::Done || fell_first {
                return self.end_attack();
            }
            self.state.attack_mut().next = Stage::from_index(next.index() + 1);
            match next {
                Stage::AlterRoll => self.raise(Moment::AlterRoll, attacker, own),
                Stage::EarlyDefense => self.raise(Moment::EarlyDefense, attacker, defenders),
                Stage::Roll => self.roll_attack(),
                Stage::AlterDamage if specials > 0 => {
                    self.raise(Moment::AlterDamage, attacker, own)
                }
                Stage::Strike => self.strike(),
                Stage::LifeSteal => self.steal_life(),
                Stage::OnDamage if !hurt.is_empty() => self.raise(Moment::Damage, attacker, own),
                Stage::OnSpecial if specials > 0 => self.raise(Moment::Special, attacker, own),
                Stage::OnAttack => self.raise(Moment::Attack, attacker, own),
                Stage::Knockback => self.knock_back(attacker, self.state.attack().pushed, 1),
                Stage::LateDefense => self.raise(Moment::LateDefense, attacker, defenders),
                _ => {}
            }
        }
    }

    fn end_attack(&mut self) {
        self.state.attacks.pop();
        self.state.steps.pop();
        let depth = self.state.attacks.len() as u8;
        self.state.ledger.clear(Units::ALL, |key| key == Key::Blow(depth));
        self.take_free_activation();
    }

    /// One roll serves all the targets.
    fn roll_attack(&mut self) {
        let &Attack { attacker, targets, dice, added_dice, .. } = self.state.attack();
        let dice = self.look().attack_dice(
            attacker,
            dice.into(),
            added_dice.into(),
            Versus::new(attacker, targets),
        ) as u8;
        let mut counts = [0; 3];
        call!(self.table, dice, "{}'s attack", self.look().name(attacker));
        (0..dice).for_each(|_| counts[self.attack_die() as usize] += 1);
        let [_, successes, specials] = counts;
        let attack = self.state.attack_mut();
        (attack.symbols, attack.specials) = (successes + specials, specials);
        self.emit(Event::AttackRoll { dice, successes, specials });
    }

    /// Every blow is worked out before any Health changes, since they land at once.
    fn strike(&mut self) {
        let (attack, depth) = (*self.state.attack(), self.state.attacks.len() as u8 - 1);
        let targets = (attack.targets & self.state.in_play) - attack.ignoring;
        self.land_blows(&attack, targets, depth);
        self.state
            .ledger
            .clear(attack.attacker.into(), |key| matches!(key, Key::Modifier(_, Span::NextAttack)));
        self.state
            .ledger
            .clear(attack.targets, |key| matches!(key, Key::Modifier(_, Span::NextDefense)));
        self.remove_the_dead();
    }

    /// Works out the last target's blow, has the others land theirs, and only then lands it.
    fn land_blows(&mut self, attack: &Attack, targets: Units, depth: u8) {
        let Some(target) = targets.iter().last() else { return };
        let blow =
            self.look().blow(attack, target, self.state.ledger.get(target, Key::Blow(depth)));
        self.land_blows(attack, targets - target.into(), depth);
        let lost = self.wound(target, blow.damage());
        self.emit(Event::Struck { target, blow, left: self.state[target].health });
        let now = self.state.attack_mut();
        now.lost = now.lost.saturating_add(lost);
        now.hurt |= Units::of((lost > 0).then_some(target));
        if target.side() != attack.attacker.side() {
            let record = &mut self.state[attack.attacker.side()].record;
            record.damage_dealt = record.damage_dealt.saturating_add(lost);
            record.back_attacks_made =
                record.back_attacks_made.saturating_add(blow.from_behind.into());
        }
    }

    /// `heal.life-steal-amount`
    fn steal_life(&mut self) {
        let &Attack { attacker, life_steal, lost, .. } = self.state.attack();
        if life_steal && self.state.in_play.contains(attacker) {
            self.heal_all(attacker.into(), lost.into(), "keyword.life-steal");
        }
    }
}
