//! Carrying out an ability, clause by clause.

use lanista_core::ability::{Group, Op};
use lanista_core::grid::{Cell, Cells};
use lanista_core::{Illegal, call, require};
use serde::{Deserialize, Serialize};

use super::meaning::Profile;
use super::{Effect, Filter, Frame, ROLLED_FACES, Span, Stat, Words};
use crate::content::{Range, Weapon};
use crate::event::Event;
use crate::ledger::Key;
use crate::pieces::{Face, Status, Symbol};
use crate::rules::Attack;
use crate::step::{Errand, Question, Step};
use crate::unit::{Unit, Units};
use crate::{Look, Play};

/// What a clause finds in the state: whom it is for, and its amount or whether its condition holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Reading {
    pub units: Units,
    pub value: i8,
}

impl<'a> Look<'a> {
    pub fn read(self, frame: &Frame, op: &Op<Words>) -> Reading {
        let scope = self.scope(frame);
        let (units, value) = match op {
            Op::Unless(condition, _) => (Units::NONE, condition.holds(&scope).into()),
            Op::Choose(group) => (scope.living(group), 0),
            Op::Roll(amount) => (Units::NONE, amount.value(0, &scope)),
            Op::Do(effect, _) => (
                self.reached_by(frame, effect),
                effect.amount().map_or(0, |it| it.value(0, &scope)),
            ),
            Op::May(_) | Op::Jump(_) => (Units::NONE, 0),
        };
        Reading { units, value: value as i8 }
    }

    /// The fields on offer to the innermost ability.
    pub fn fields_to_pick(self, within: u8, sighted: bool) -> Cells {
        let Some(this) = self.state.frame().this else { return Cells::NONE };
        let fits = |&cell: &Cell| {
            self.state[this].at.distance_to(cell) <= within.into()
                && (!sighted || self.sees(this, cell))
        };
        self.game.format.board.into_iter().filter(fits).collect()
    }

    pub fn check_field(self, within: u8, sighted: bool, cell: Cell) -> Result<(), Illegal> {
        self.check_in_arena(cell)?;
        if let Some(this) = self.state.frame().this.filter(|_| sighted) {
            self.check_reaches(this, Range::Fields(within.into()), cell)?;
        }
        let is_near = self.fields_to_pick(within, sighted).contains(cell);
        require(is_near, "range.metric", "that field is too far")
    }

    /// Whom an effect is for. Only an area attack takes in allies (`attack.no-allies`, `attack.area-allies`).
    pub fn reached_by(self, frame: &Frame, effect: &Effect) -> Units {
        let Some(who) = effect.who() else { return Units::NONE };
        let units = self.scope(frame).living(&who.group);
        match effect {
            Effect::Attack { .. } if who.random || who.group.is_single() => {
                units - frame.side.units()
            }
            Effect::Attack { .. } => units - Units::of(frame.this),
            _ => units,
        }
    }

    /// The group of the `choose` that the innermost ability has just passed.
    fn group_on_offer(self) -> Option<&'a Group<Words>> {
        let frame = self.state.frame();
        let clauses = &self.game.power(frame.ability).ability.clauses;
        match &clauses.get(usize::from(frame.next).wrapping_sub(1))?.op {
            Op::Choose(group) => Some(group),
            _ => None,
        }
    }

    pub fn choices(self) -> Units {
        let scope = self.scope(self.state.frame());
        self.group_on_offer().map_or(Units::NONE, |group| scope.living(group))
    }

    /// A refusal cites the rule behind the first filter that the Gladiator fails.
    pub fn check_choice(self, unit: Unit) -> Result<(), Illegal> {
        if self.choices().contains(unit) {
            return Ok(());
        }
        self.check_on_board(unit)?;
        let (frame, body) = (self.state.frame(), &self.state[unit]);
        require(body.health > 0, "unit.slain", "that Gladiator has no Health left")?;
        let fails = |filter: &&Filter| {
            self.scope(frame).passing_all(unit.into(), std::slice::from_ref(filter)).is_empty()
        };
        let failed = self.group_on_offer().and_then(|group| group.0.iter().find(fails));
        if let (Some(&Filter::InRange(range)), Some(this)) = (failed, frame.this) {
            self.check_reaches(this, range, body.at)?;
        }
        let (rule, reason) = match failed {
            Some(Filter::Ally | Filter::Enemy) => {
                ("attack.friendly-skills", "that Gladiator is on the wrong side for this")
            }
            Some(Filter::Creature) if unit.is_summon() => {
                ("summon.not-creature", "a Summon is not a Creature")
            }
            Some(Filter::Distant { .. } | Filter::NearField(_)) => {
                ("range.metric", "that Gladiator is not at the right distance")
            }
            None if frame.this.is_none() => {
                ("match.who-decides", "each side chooses among its own Gladiators")
            }
            _ => ("skill.needs", "that Gladiator is not one that the text describes"),
        };
        Err(Illegal { rule, reason })
    }
}

impl Play<'_> {
    /// Carries on with the innermost ability, until it is done or something must come between.
    pub fn resolve(&mut self) {
        let clauses = &self.game.power(self.state.frame().ability).ability.clauses;
        self.then([Step::Resolve]);
        let room = self.state.steps.room();
        while self.state.steps.room() == room && self.state.end.is_none() {
            let frame = self.state.frame_mut();
            let Some(clause) = clauses.get(usize::from(frame.next)) else {
                self.state.frames.pop();
                self.state.steps.pop();
                return self.take_free_activation();
            };
            frame.next += 1;
            self.clause(&clause.op);
        }
    }

    fn clause(&mut self, op: &Op<Words>) {
        let (look, frame) = (self.look(), *self.state.frame());
        let Reading { mut units, value } =
            look.early_reading(&frame).unwrap_or_else(|| look.read(&frame, op));
        match op {
            Op::Unless(..) if value != 0 => {}
            Op::Unless(_, to) | Op::Jump(to) => self.state.frame_mut().next = *to,
            Op::May(otherwise) => self.ask(Question::May { otherwise: *otherwise }),
            Op::Choose(_) if units.is_empty() => self.state.frame_mut().choose(None),
            Op::Choose(_) => self.ask(Question::Choose),
            Op::Roll(_) => self.state.frame_mut().rolled = value as u8,
            Op::Do(effect, span) => {
                if effect.who().is_some_and(|who| who.random) && !units.is_empty() {
                    units = Units::of(units.iter().nth(self.table.pick(units.len())));
                }
                self.effect(&frame, effect, units, value.into(), span.unwrap_or(Span::Match));
            }
        }
    }

    fn effect(&mut self, frame: &Frame, effect: &Effect, units: Units, value: i32, span: Span) {
        let power = self.game.power(frame.ability);
        match effect {
            Effect::Attack { .. } => self.attack_by_skill(frame, effect, units),
            Effect::FreeAttack(_) => self.next_errand(units, Errand::FreeAttack),
            Effect::Retaliate => frame.this.into_iter().for_each(|this| self.retaliate(this)),
            Effect::AddDice(_) => {
                let added = &mut self.state.attack_mut().added_dice;
                *added = added.saturating_add(value as i8);
            }
            Effect::AddDamage(_) => {
                let key = Key::Blow(self.state.attacks.len() as u8 - 1);
                frame.targets.iter().for_each(|target| self.note(target, key, value));
            }
            Effect::Assign => self.state.attack_mut().assigned |= frame.targets,
            Effect::LifeSteal => self.state.attack_mut().life_steal = true,
            Effect::IgnoreAttack => {
                self.state.attack_mut().ignoring |= frame.targets;
                frame
                    .targets
                    .iter()
                    .for_each(|target| self.emit(Event::Ignored(target, "the attack")));
            }
            Effect::Knockback { waits: true, .. }
                if power.rides_own_attack && frame.this == frame.holder =>
            {
                self.state.attack_mut().pushed |= units
            }
            Effect::Knockback { .. } => {
                frame.this.into_iter().for_each(|this| self.knock_back(this, units, value))
            }
            Effect::Damage { .. } => {
                units.iter().for_each(|unit| self.damage(unit, value, "attack.not-attacks"));
                self.end_of_lot();
            }
            Effect::Heal { .. } => self.heal_all(units, value, "heal.cap"),
            Effect::Inflict(status, _) => units.iter().for_each(|unit| self.inflict(unit, *status)),
            Effect::Lift(only, _) => {
                for &status in
                    Status::ALL.iter().filter(|&status| only.is_none_or(|only| only == *status))
                {
                    units.iter().for_each(|unit| self.lift(unit, status, "status.expiry"));
                }
            }
            Effect::Move { .. } => self.next_errand(units, Errand::Move(value as u8)),
            Effect::Place { within, of, .. } => {
                let anchor = self.look().scope(frame).members(of).first();
                self.offer_place(units.first().zip(anchor), *within);
            }
            &Effect::PickField { within, sighted } => {
                self.state.frame_mut().field = None;
                if !self.look().fields_to_pick(within, sighted).is_empty() {
                    self.ask(Question::Field { within, sighted });
                }
            }
            Effect::PlaceOnField(_) => {
                let field = frame.field.filter(|&field| self.look().unoccupied().contains(field));
                units
                    .first()
                    .zip(field)
                    .into_iter()
                    .for_each(|(unit, to)| self.relocate(unit, to, "keyword.place"));
            }
            Effect::As(_) => match units.first() {
                Some(unit) => {
                    (self.state.frame_mut().this, self.state.frame_mut().side) =
                        (Some(unit), unit.side())
                }
                None => self.state.frame_mut().next = u8::MAX,
            },
            Effect::Summon(_) => self.offer_summon(),
            Effect::Destroy(_) => self.remove(units & Units::SUMMONS, false),
            Effect::Escape(_) => self.remove(units, true),
            Effect::FreeActivation(_) => self.grant_free_activations(units),
            Effect::Tokens { name, most, .. } => {
                units.iter().for_each(|unit| self.change_tokens(unit, name, value, *most))
            }
            Effect::Modify { stat, .. } => {
                for unit in units.iter().filter(|_| value != 0) {
                    let before = self.state.health_modifiers();
                    self.note(unit, Key::Modifier(*stat, span), value);
                    self.state.keep_wounds(before);
                    self.emit(Event::Modified { unit, stat: *stat, value, span });
                }
                if *stat == Stat::Health {
                    self.end_of_lot();
                }
            }
            Effect::SideRoll { count, momentum } => self.side_roll(*count, *momentum),
        }
    }

    /// A Silvestrem card's dead wait until it has hit the other side too.
    fn end_of_lot(&mut self) {
        if self.state.frame().holder.is_some() {
            self.remove_the_dead();
        }
    }

    fn attack_by_skill(&mut self, frame: &Frame, effect: &Effect, targets: Units) {
        let (look, power) = (self.look(), self.game.power(frame.ability));
        let Some(this) =
            frame.this.filter(|&this| self.state.in_play.contains(this) && !targets.is_empty())
        else {
            return;
        };
        if let Some(weapon) = look.weapon_of_skill(frame, effect) {
            let attack = Attack {
                card: Some(power.card),
                automatic: power.automatic,
                ..Attack::new(this, weapon, targets)
            };
            self.begin_attack(
                attack,
                if targets.len() > 1 { "attack.area" } else { "skill.active" },
            );
        }
    }

    fn offer_place(&mut self, unit_and_anchor: Option<(Unit, Unit)>, within: u8) {
        let Some((unit, anchor)) = unit_and_anchor else { return };
        let around = self.state[anchor].at;
        if !self.look().unoccupied_within(around, within).is_empty() {
            self.ask(Question::Place { unit, around, within });
        }
    }

    /// Asks about the first of `units` that can run the errand, and comes back for the rest.
    pub fn next_errand(&mut self, units: Units, errand: Errand) {
        let look = self.look();
        let question = |unit: Unit| match errand {
            Errand::FreeAttack => {
                (!look.targets(unit, 0).is_empty()).then_some(Question::FreeAttack(unit))
            }
            Errand::Move(speed) => {
                let held = look.is_in_pit(unit) || look.bites(unit, Status::Immobilize);
                (speed > 0 && !held).then_some(Question::Shift { unit, speed })
            }
        };
        let mut rest = units & self.state.in_play;
        let next = rest.iter().find_map(|unit| {
            rest -= unit;
            question(unit)
        });
        if let Some(question) = next {
            self.then([Step::Each { units: rest, errand }]);
            self.offer_move(question);
        }
    }

    /// A gain stops at `most`, and a loss at none.
    pub fn change_tokens(&mut self, unit: Unit, name: &str, change: i32, most: i32) {
        let Some(key @ Key::Tokens(index)) = self.game.token_key(name) else { return };
        let held = self.state.ledger.get(unit, key);
        let now = (held + change).clamp(0, most.max(held));
        if now != held {
            self.note(unit, key, now - held);
            self.emit(Event::Tokens { unit, name: index, now });
        }
    }

    fn side_roll(&mut self, count: u8, momentum: bool) {
        call!(self.table, count, "an ability");
        let mut faces = [0; ROLLED_FACES.len()];
        for _ in 0..count {
            let face = if momentum {
                self.momentum_die().index()
            } else {
                Face::Blank.index() + self.attack_die().index() - Symbol::Blank.index()
            };
            faces[face] += 1;
        }
        self.state.frame_mut().faces = faces;
        self.emit(Event::SideRoll(faces));
    }
}

impl Look<'_> {
    /// The numbers of a Skill's attack: its own, or else those of the default attack.
    pub fn weapon_of_skill(self, frame: &Frame, effect: &Effect) -> Option<Weapon> {
        let Effect::Attack { profile: Some(profile), .. } = effect else {
            return self.weapon(frame.this?, 0);
        };
        let (Profile { dice, damage, magical }, scope) = (&**profile, self.scope(frame));
        Some(Weapon {
            range: Range::X,
            dice: dice.value(0, &scope),
            damage: damage.value(0, &scope),
            magical: *magical,
        })
    }
}
