//! Groups, amounts and tests, as one ability sees them.

use lanista_core::ability::{Reader, Vocabulary};

use super::meaning::{Counter, Filter, Group, Who};
use super::{Frame, Gift, Proviso, Source, Test, Words};
use crate::Look;
use crate::content::Via;
use crate::figure::Presence;
use crate::sequence::{Cause, Position};
use crate::stat::Stat;
use crate::terms::Defence;
use crate::unit::{Unit, Units};
use crate::work::Form;

#[derive(Clone, Copy)]
pub struct Scope<'a> {
    look: Look<'a>,
    frame: &'a Frame,
}

impl<'a> Look<'a> {
    #[inline]
    pub fn scope(self, frame: &'a Frame) -> Scope<'a> {
        Scope { look: self, frame }
    }
}

impl Scope<'_> {
    #[inline]
    pub fn allows(self, proviso: Option<&Proviso>) -> bool {
        proviso.is_none_or(|proviso| proviso.holds(&self))
    }

    /// A unit that is named need not be standing, so that the fallen can still strike back.
    pub fn members(self, group: &Group) -> Units {
        let state = self.look.state;
        let among = match group.0.iter().find(|filter| Words::is_single(filter)) {
            Some(Filter::This) => self.frame.holder.into(),
            _ if group.0.iter().any(|it| matches!(it, Filter::Fallen)) => {
                state.units_that_are(Presence::Fallen)
            }
            Some(name) => Units::of(self.named(name)) & state.standing,
            None => state.standing,
        };
        among.such_that(|unit| self.includes(group, unit))
    }

    #[inline]
    pub fn includes(self, group: &Group, unit: Unit) -> bool {
        group.0.iter().all(|filter| self.passes(filter, unit))
    }

    fn named(self, filter: &Filter) -> Option<Unit> {
        match filter {
            Filter::It => Some(self.frame.it),
            Filter::Target => self.frame.target,
            Filter::Chosen => self.frame.chosen,
            Filter::Earlier => self.frame.earlier,
            Filter::Giver => Some(self.frame.giver),
            _ => Some(self.frame.holder),
        }
    }

    fn passes(self, filter: &Filter, unit: Unit) -> bool {
        let (look, holder) = (self.look, self.frame.holder);
        let state = look.state;
        match filter {
            Filter::This
            | Filter::It
            | Filter::Target
            | Filter::Chosen
            | Filter::Earlier
            | Filter::Giver => self.named(filter) == Some(unit),
            Filter::Any => true,
            Filter::Ally => unit.side() == holder.side(),
            Filter::Foe => unit.side() != holder.side(),
            Filter::OtherThan(group) => !self.includes(group, unit),
            Filter::Within(tiles) => look.is_within(state.at(holder), state.at(unit), *tiles),
            Filter::Adjacent(None) => state.distance(holder, unit) == 1,
            Filter::Adjacent(Some(group)) => {
                self.members(group).iter().any(|other| state.distance(other, unit) == 1)
            }
            Filter::Tagged(tag) => look.kit(unit).tags.contains(tag),
            Filter::With(keyword) => look.has(unit, *keyword),
            Filter::Suffering(condition) => state[unit].conditions.contains(*condition),
            Filter::Holding(kind) => !look.held_of_kind(unit, *kind).is_empty(),
            Filter::OfClass(class) => look.kit(unit).class == *class,
            Filter::Fallen => state[unit].status == Presence::Fallen,
            Filter::Hidden => state.hidden.contains(unit),
            Filter::Disabled => state[unit].is_disabled(),
            Filter::Infantry => look.kit(unit).size == 1,
            Filter::Armored => look.armor(unit) >= 2,
            Filter::Unarmed => look.is_unarmed(unit),
            Filter::Unmoved => state.activation_of(unit).is_some_and(|now| !now.moved),
            Filter::Unseen => look.can_hide(unit),
            Filter::Pinnable => look.is_pinnable(unit),
            Filter::Captain => state.allies(unit).first() == Some(unit),
            Filter::InSight => {
                look.may_target(holder, unit) && look.can_shoot(holder, state.at(holder), unit)
            }
            Filter::InClearLine => look.is_line_clear(holder, unit),
            Filter::InWeaponRange => !look.weapons_against(holder, unit).is_empty(),
            Filter::InPotionRange => {
                state.distance(holder, unit) <= 1
                    || look.has(holder, Stat::Throwing) && look.is_line_clear(holder, unit)
            }
            Filter::WithBoon => look.boon_on(unit, self.frame).is_some(),
            Filter::RaisedFocusCap => state.statuses.iter().any(|status| {
                status.unit == unit && status.gift == Gift::Stat(Stat::FocusCap) && status.value > 0
            }),
            Filter::LostTech => !(state[unit].working & look.kit(unit).lost_tech).is_empty(),
            Filter::Jammed => state[unit].jammed,
        }
    }

    fn of_one(self, who: &Who, read: impl Fn(Unit) -> i32) -> i32 {
        self.members(&who.group).first().map_or(0, read)
    }

    fn test_spell(self, test: &Test) -> bool {
        let (look, holder) = (self.look, self.frame.holder);
        let Some(known) = look.spell.and_then(|slot| look.kit(holder).spells.get(slot.index()))
        else {
            return false;
        };
        let spell = &look.library()[known.spell];
        match test {
            Test::Casting(kind) => spell.kind == *kind,
            Test::CastingFrom(tree) => spell.tree.as_ref() == Some(tree),
            Test::CastingBiome => spell.tree.is_some() && spell.tree == look.game.terms.biome,
            Test::Hacking { held } => {
                matches!(known.via, Via::Wand(wand) if !spell.root && look.state[holder].held.contains(wand) == *held)
            }
            _ => false,
        }
    }

    fn test_attack(self, test: &Test) -> bool {
        let look = self.look;
        let Some(sequence) = look.state.sequences.last() else { return false };
        let blow = sequence.blow.as_ref();
        let uses = |weapons: crate::figure::Items| {
            sequence.attacker == self.frame.holder
                && blow.and_then(|blow| blow.weapon).is_some_and(|weapon| weapons.contains(weapon))
        };
        match test {
            Test::Melee => {
                blow.map_or(sequence.melee, |blow| blow.weapon.is_some() && !blow.ranged)
            }
            Test::Ranged => look.is_ranged(),
            Test::Magic => sequence.cause == Cause::Spell,
            Test::AttackAction => matches!(sequence.cause, Cause::Action | Cause::Charge),
            Test::Charge => sequence.cause == Cause::Charge,
            Test::Opportunity => sequence.cause == Cause::Opportunity,
            Test::Counterattack => sequence.cause == Cause::Counter,
            Test::Riposte => {
                sequence.cause == Cause::Counter
                    && look.outer_sequence().is_some_and(|it| it.blocked)
            }
            Test::Flanking => sequence.position >= Position::Flank,
            Test::Pincering => sequence.position == Position::Pincer,
            Test::FromStealth => sequence.from_stealth,
            Test::TwoHanded => blow.is_some_and(|blow| blow.two_handed),
            Test::Plain => sequence.style.is_none(),
            Test::Style(id) => sequence.style.is_some_and(|style| look.library()[style].id == *id),
            Test::ThisWeapon => {
                matches!(self.frame.source, Source::Weapon(weapon, _) if uses(weapon.into()))
            }
            Test::ChosenWeapon => {
                matches!(self.frame.source, Source::Mastery(weapons) if uses(weapons))
            }
            Test::Inflicting(condition) => blow.is_some_and(|blow| blow.stacks(*condition) > 0),
            Test::Fails(defence) => {
                blow.is_some_and(|blow| (blow.saves.tried - blow.saves.saved).contains(*defence))
            }
            Test::Attuned => look.attuned_slot(self.frame.holder).is_some(),
            _ => false,
        }
    }
}

impl Reader<Words> for Scope<'_> {
    fn count(&self, group: &Group) -> i32 {
        self.members(group).len().into()
    }

    fn counter(&self, counter: &Counter) -> i32 {
        let (look, frame) = (self.look, self.frame);
        let (state, sequence) = (look.state, look.state.sequences.last());
        let blow = sequence.and_then(|sequence| sequence.blow.as_ref());
        match counter {
            Counter::Stat(stat, who) => {
                self.of_one(who, |unit| match Defence::ALL.get(stat.index()) {
                    Some(&defence) => look.defence(unit, defence).into(),
                    None => look.stat(unit, *stat),
                })
            }
            Counter::Stacks(condition, who) => {
                self.of_one(who, |unit| state[unit].stacks[*condition].into())
            }
            Counter::Focus(who) => self.of_one(who, |unit| state[unit].focus.into()),
            Counter::Shield(who) => self.of_one(who, |unit| look.shield(unit)),
            Counter::AttackAdvantage => blow.map_or(0, |blow| blow.advantage.into()),
            Counter::FoeArmor => blow.map_or(0, |blow| blow.saves.armor.into()),
            Counter::Distance => {
                frame.target.map_or(0, |target| state.distance(frame.holder, target))
            }
            Counter::Inflicted => frame.inflicted.into(),
            Counter::Phases => sequence.map_or(0, |sequence| sequence.phases.into()),
            Counter::Level(times) => i32::from(frame.potency.level) * times,
            Counter::Boon if frame.source == Source::Boon => frame.boon.into(),
            Counter::Boon => look.boon_on(frame.holder, frame).map_or(0, |status| status.value),
            Counter::Turn => state.turn.into(),
        }
    }

    fn test(&self, test: &Test) -> bool {
        let (look, frame) = (self.look, self.frame);
        match test {
            Test::Burst(burst) => look.kit(frame.holder).burst == *burst,
            Test::Magic if look.magic => true,
            Test::Passed => frame.passed,
            Test::Charged => frame.potency.form == Form::Charged,
            Test::Channelled => frame.potency.form == Form::Channelled,
            Test::Empowered => frame.potency.empowered,
            Test::Casting(_) | Test::CastingFrom(_) | Test::CastingBiome | Test::Hacking { .. } => {
                self.test_spell(test)
            }
            Test::Exhausted => look.exhaustion(frame.holder) > 0,
            Test::Behind => {
                let (weights, side) = (look.weights(look.game.map.zone), frame.holder.side());
                weights[side.index()] < weights[side.other().index()]
            }
            Test::Phase(phase) => look.state.phase == *phase,
            _ => self.test_attack(test),
        }
    }

    fn rolled(&self) -> i32 {
        self.frame.rolled.into()
    }
}
