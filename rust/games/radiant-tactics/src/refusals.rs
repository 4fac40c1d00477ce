//! Why an action is not legal. Whether it is, is for [`Look::each_action`] alone to say.

use lanista_core::grid::Cell;
use lanista_core::{Illegal, require};

use crate::Look;
use crate::ability::Frame;
use crate::action::Action;
use crate::sequence::Cause;
use crate::stat::Stat;
use crate::state::Activation;
use crate::step::Question;
use crate::terms::{GearKind, SpellType};
use crate::unit::Unit;
use crate::work::{Casting, Form};

/// Refuses an answer to some other question, citing the rule that asks this one.
fn not_now(question: &Question) -> Illegal {
    use Question::*;
    let rule = match question {
        First => "turn.first",
        FightOn => "win.draw",
        Order(_) => "turn.phase-order",
        Work(work) => work.task.rule(),
        Activate { .. } => "turn.sides",
        Menu => "turn.activation",
        Style { .. } => "phased.frame",
        ChargeTile { .. } | Charge(_) => "engage.procedure",
        Step(_) => "weapon.details",
        Pull { .. } => "spell.vine-leash",
        Throw(_) => "focus.throw",
        React => "attack.reaction-first",
        Answer => "react.counter-attack",
        Grip => "weapon.sword-grip",
        Pick => "weapon.precision-pick",
        Row => "weapon.burst-advantage",
        Splash(_) => "cond.splash",
        Weapon { cause: Cause::Opportunity, .. } => "threat.count",
        Riposte => "react.counter-size",
        Hand(_) => "cond.arm-loss",
        Break { .. } => "cond.break",
        Limb { .. } => "spell.heal",
        Hone(_) => "smith.custom-arms",
        Form { .. } => "focus.spell",
        Origin(_) => "geomancer.pack-link",
        Target(_) | Cover { .. } => "magic.areas",
        Raise { .. } => "spell.raise-dead",
        Weapon { .. } | Lower { .. } | Equip { .. } | Unequip { .. } | Precast { .. } => {
            "card.ability"
        }
        Offer(_) | May(_) | Choose(_) => "card.ability",
    };
    refusal(rule, "that is not one of the answers to what is being decided")
}

fn refusal(rule: &'static str, reason: &'static str) -> Illegal {
    Illegal { rule, reason }
}

impl Look<'_> {
    pub fn check(self, action: Action) -> Result<(), Illegal> {
        let Some(question) = self.question() else {
            let rule = self.state.end.map_or("turn.length", |end| self.outcome(end).rule);
            return Err(refusal(rule, "the battle is over"));
        };
        let otherwise = self.fault(&question, action)?;
        let mut is_listed = false;
        self.each_action(&mut |listed| is_listed |= listed == action);
        if is_listed { Ok(()) } else { Err(otherwise) }
    }

    /// Fails with a rule that is sure to forbid it, or else gives the one to cite if it is not listed.
    fn fault(self, question: &Question, action: Action) -> Result<Illegal, Illegal> {
        Ok(match (*question, action) {
            (Question::Menu, _) => {
                return self.fault_in_menu(self.state.activation.unwrap_or_default(), action);
            }
            (Question::Activate { .. }, Action::Activate(unit)) => {
                require(
                    self.state.stands(unit),
                    "cond.mortal-wound",
                    "that unit is not on the map",
                )?;
                require(
                    unit.side() == self.state.step,
                    "turn.sides",
                    "it is the other side's step",
                )?;
                require(
                    !self.state[unit].activated,
                    "turn.one-at-a-time",
                    "it has activated this turn",
                )?;
                let rule = self.rule_behind(unit, Stat::NoActivation, "card.ability");
                require(!self.has(unit, Stat::NoActivation), rule, "it cannot activate")?;
                refusal("turn.phases", "it does not act in this phase")
            }
            (Question::Activate { .. }, Action::Skip) => {
                refusal("turn.sides", "a unit of this phase has yet to activate")
            }
            (Question::React, Action::Counter(_)) => {
                self.may_counter()?;
                refusal(
                    "react.counter-drop",
                    "it must drop Toughness, Armor, Block or Dodge, and one above 0",
                )
            }
            (Question::React, Action::Kite(_)) => {
                self.may_kite()?;
                refusal(
                    "react.kite",
                    "it must drop Toughness, Armor, Block or Dodge, and one above 0",
                )
            }
            (Question::Pick, Action::Pick(_)) => {
                refusal("weapon.gates", "that line's gate is not met")
            }
            (Question::Row, Action::Row(_)) => {
                refusal("weapon.burst-advantage", "the dice do not allow that row")
            }
            (Question::Style { .. }, Action::Style(_)) => {
                refusal("phased.frame", "it has no weapon for that against this target")
            }
            (Question::ChargeTile { .. }, Action::Tile(_)) => refusal(
                "engage.procedure",
                "a charge ends on a free tile that it could get to and strike from",
            ),
            (Question::Form { slot, .. }, Action::Form(form)) => {
                self.may_cast(self.state.activation.unwrap_or_default(), slot, form)?;
                not_now(question)
            }
            (Question::Target(casting), Action::Choose(unit)) => {
                self.fault_in_target(&casting, unit)?
            }
            (Question::Target(casting), Action::Tile(tile)) => {
                self.check_range(casting.caster, self.state.at(casting.origin), tile)?;
                refusal("magic.areas", "the spell cannot be aimed there")
            }
            (Question::Pull { .. }, Action::Tile(_)) => {
                refusal("spell.vine-leash", "it cannot be pulled there")
            }
            (Question::Step(_), Action::Step(_)) => {
                refusal("weapon.details", "a step is to a free tile beside it")
            }
            (Question::Work(work), Action::Wait) => {
                refusal(work.task.rule(), "it can wait no longer")
            }
            (Question::Work(_), Action::Store) => refusal("charge.store", "it cannot store that"),
            (Question::Hand(_), Action::Item(_) | Action::FreeHand) => {
                refusal("cond.arm-loss", "that is not one of its hands")
            }
            (Question::Break { .. }, Action::Item(_)) => {
                refusal("cond.break", "only held gear that is not natural can break")
            }
            (Question::Choose(_) | Question::Splash(_), Action::Choose(_)) => {
                refusal(not_now(question).rule, "that unit cannot be chosen")
            }

            (Question::Hone(_), Action::Hone(..)) => refusal(
                "smith.custom-arms",
                "that is not the squad's first basic weapon of its kind",
            ),
            _ => not_now(question),
        })
    }

    fn fault_in_target(self, casting: &Casting, unit: Unit) -> Result<Illegal, Illegal> {
        let (kind, from) = (self.type_of(casting), self.state.at(casting.origin));
        if self.state.stands(unit) {
            self.check_aim(casting.caster, unit)?;
            match kind {
                SpellType::Touch => require(
                    from.steps_to(self.state.at(unit)) <= 1,
                    "spelltype.touch",
                    "that unit is not adjacent",
                )?,
                SpellType::Bolt | SpellType::Direct => {
                    self.check_shot(casting.caster, from, unit)?
                }
                _ => self.check_range(casting.caster, from, self.state.at(unit))?,
            }
        }
        Ok(refusal("magic.areas", "the spell is not for that unit"))
    }

    fn fault_in_menu(self, now: Activation, action: Action) -> Result<Illegal, Illegal> {
        let (unit, kit, not_now) = (now.unit, self.kit(now.unit), not_now(&Question::Menu));
        Ok(match action {
            Action::Move(to) => self.fault_in_move(now, to)?,
            Action::Step(_) => {
                self.may_slip(now)?;
                self.may_move(now)?;
                refusal("horn.crescendo", "a step is to a free tile beside it")
            }
            Action::Attack(target) => self.fault_in_attack(now, target)?,
            Action::Charge(target) => {
                self.may_charge(now)?;
                self.check_foe(unit, target)?;
                require(self.state[unit].reach > 0, "react.unarmed", "it has no melee weapon")?;
                require(
                    !self.state[unit].links.contains(&target),
                    "engage.procedure",
                    "it is engaged with that foe already",
                )?;
                refusal(
                    "engage.procedure",
                    "no roll would bring it to a free tile that it could strike from",
                )
            }
            Action::Dash => self.may_dash(now).map(|()| not_now)?,
            Action::Douse => {
                self.may_act(now).map(|()| refusal("cond.burn", "it is not burning"))?
            }
            Action::Cast(slot) => {
                require(slot.index() < kit.spells.len(), "focus.spell", "it has no such spell")?;
                let spell = self.known(unit, slot).1;
                let is_only_kept = spell.channels && !spell.kind.takes_action();
                self.may_cast(now, slot, if is_only_kept { Form::Channelled } else { Form::Plain })
                    .err()
                    .unwrap_or(not_now)
            }
            Action::Use(slot) => {
                require(kit.activated.contains(slot), "turn.activation", "it has no such ability")?;
                self.may_use(now, &Frame::new(kit.uses[slot.index()], unit)).map(|()| not_now)?
            }
            Action::Swap(held, slotted) => self.may_swap(unit, held, slotted).map(|()| not_now)?,
            Action::Drop(_) => refusal("magic.channelling", "it is keeping no such thing up"),
            Action::Unleash(_) => {
                require(!self.has(unit, Stat::NoMagic), "cond.silence", "it is silenced")?;
                refusal("charge.store", "it has stored no such spell")
            }
            Action::Activate(_) => refusal("turn.one-at-a-time", "this activation must end first"),
            _ => not_now,
        })
    }

    fn fault_in_move(self, now: Activation, to: Cell) -> Result<Illegal, Illegal> {
        let (unit, state, map) = (now.unit, self.state, &self.game.map);
        require(map.board.contains(to), "map.size", "that is off the map")?;
        require(map.open.contains(to), "tactical.terrain", "nobody can stand there")?;
        self.may_move(now)?;
        require(to != state.at(unit), "move.budget", "it is there already")?;
        require(
            !state.taken[unit.side().other().index()].contains(to),
            "move.enemies",
            "a foe stands there",
        )?;
        require(!state.occupied().contains(to), "move.allies", "that tile is taken")?;
        let too_far = refusal("move.budget", "that costs more movement than it has left");
        require(
            state.at(unit).steps_to(to) <= state[unit].movement.into(),
            too_far.rule,
            too_far.reason,
        )?;
        Ok(if map.is_plain {
            refusal("move.enemies", "foes block every way there that it could pay for")
        } else {
            too_far
        })
    }

    /// [`Look::check_target`], citing the card that holds the unit to another foe.
    fn check_aim(self, unit: Unit, target: Unit) -> Result<(), Illegal> {
        self.check_target(unit, target).map_err(|fault| {
            let mut boons =
                self.boons(unit.into(), |card| card.granted_stats.contains(Stat::MustTarget));
            let rule = match boons.next().and_then(|it| self.library().card_of(it.ability).gear) {
                _ if fault.rule != "card.ability" => fault.rule,
                Some(GearKind::Elixir) => "item.hunter",
                Some(GearKind::Instrument) => "drum.discord",
                _ => fault.rule,
            };
            Illegal { rule, ..fault }
        })
    }

    fn check_foe(self, unit: Unit, target: Unit) -> Result<(), Illegal> {
        self.check_aim(unit, target)?;
        require(unit.side() != target.side(), "turn.activation", "that is not a foe")
    }

    fn fault_in_attack(self, now: Activation, target: Unit) -> Result<Illegal, Illegal> {
        let (unit, weapons) = (now.unit, self.weapons(now.unit));
        self.may_act(now)?;
        self.check_foe(unit, target)?;
        Ok(if !self.weapons_against(unit, target).is_empty() {
            refusal(
                "engage.check",
                "it has less movement left than the target's move, and must charge",
            )
        } else if !(weapons - self.kit(unit).melee).is_empty() {
            self.check_shot(unit, self.state.at(unit), target)
                .err()
                .unwrap_or(not_now(&Question::Menu))
        } else {
            match self.state[unit].reach {
                0 => refusal("react.unarmed", "it has no weapon that works"),
                1 => refusal("target.melee", "the target is not adjacent"),
                _ if self.has(unit, Stat::ShortSight) => {
                    refusal("cond.blind", "it cannot see so far")
                }
                _ => refusal("target.reach", "the target is out of reach"),
            }
        })
    }
}
