//! Who is asked, and what they can answer.

use lanista_core::grid::Cells;

use crate::Look;
use crate::ability::Frame;
use crate::action::Action;
use crate::figure::{Items, Slot, Slots};
use crate::stat::Stat;
use crate::state::Activation;
use crate::step::{Question, Step};

use crate::unit::{Side, Unit, Units};
use crate::work::{Form, Task};

/// The most works of one unit that its menu lists.
pub const MAX_LISTED_WORKS: usize = 16;

impl Look<'_> {
    /// `None` once the battle is over.
    #[inline]
    pub fn question(self) -> Option<Question> {
        match self.state.steps.top() {
            Some(&Step::Ask(question)) => Some(question),
            _ => None,
        }
    }

    /// The unit that a question is put to, if it is put to one (`info.open`).
    #[inline]
    pub fn asked(self, question: &Question) -> Option<Unit> {
        use Question::*;
        Some(match *question {
            First | FightOn | Order(_) | Activate { .. } => return None,
            Menu => self.state.activation?.unit,
            Throw(_) | Grip | Pick | Row | Splash(_) => self.state.sequence().attacker,
            React | Answer | Riposte => self.state.sequence().target,
            Work(work) => work.unit,
            Origin(casting) | Target(casting) | Cover { casting, .. } => casting.caster,
            Offer(frame) | May(frame) | Choose(frame) => frame.holder,
            Charge(unit) | Step(unit) | Hand(unit) | Hone(unit) | Pull { caster: unit, .. } => unit,
            Style { unit, .. }
            | ChargeTile { unit, .. }
            | Weapon { unit, .. }
            | Break { unit, .. } => unit,
            Limb { unit, .. } | Lower { unit, .. } | Form { unit, .. } | Equip { unit, .. } => unit,
            Unequip { unit, .. } | Precast { unit, .. } | Raise { unit, .. } => unit,
        })
    }

    #[inline]
    pub fn decider(self) -> Side {
        match self.state.steps.top() {
            Some(Step::Ask(Question::First | Question::FightOn)) => self.state.chooser,
            Some(Step::Ask(question)) => self.asked(question).map_or(self.state.step, Unit::side),
            _ => self.state.step,
        }
    }

    #[inline]
    pub fn each_action(self, take: &mut impl FnMut(Action)) {
        let Some(Step::Ask(question)) = self.state.steps.top() else { return };
        match *question {
            Question::Menu => {
                self.state.activation.into_iter().for_each(|now| self.each_in_menu(now, take))
            }
            Question::First => all([Action::First, Action::Second], take),
            Question::FightOn => all([Action::FightOn, Action::Draw], take),
            Question::Order(units)
            | Question::Splash(units)
            | Question::Raise { among: units, .. } => choose(units, take),
            Question::Activate { due, early } => {
                all((due | early).iter().map(Action::Activate), take);
                all(due.is_empty().then_some(Action::Skip), take);
            }
            Question::Work(work) => match work.task {
                Task::Charging(casting) => self.each_way_with_a_charge(&casting, take),
                Task::Waiting { style, .. } if self.may_wait(&work, style) => {
                    all([Action::Release, Action::Wait, Action::Abandon], take)
                }
                Task::Waiting { .. } => all([Action::Release, Action::Abandon], take),
                _ => all([Action::KeepGoing, Action::Abandon], take),
            },
            Question::Style { unit, target } => {
                take(Action::Plain);
                let styles = self.kit(unit).styles.iter().zip(0..);
                let open = styles
                    .filter(|&(&style, _)| !self.style_weapons(unit, target, style).is_empty());
                all(open.map(|(_, number)| Action::Style(number)), take);
            }
            Question::ChargeTile { unit, target } => {
                all(
                    self.charge_tiles(unit, target, self.charge_range(unit))
                        .into_iter()
                        .map(Action::Tile),
                    take,
                );
            }
            Question::Charge(unit) => all(
                self.charge_targets(unit).iter().map(Action::Charge).chain([Action::Skip]),
                take,
            ),
            Question::Step(unit) => all(
                self.steps_open_to(unit).into_iter().map(Action::Step).chain([Action::Skip]),
                take,
            ),
            Question::Pull { caster, unit, most } => {
                all(self.pull_path(caster, unit, most).map(Action::Tile), take);
                all(
                    self.pull_path(caster, unit, most).next().is_none().then_some(Action::Skip),
                    take,
                );
            }
            Question::Throw(weapons) => {
                items(weapons, !self.state.sequence().weapons.is_empty(), take)
            }
            Question::React => self.each_reaction(take),
            Question::Answer => all([Action::StrikeBack, Action::KeepGoing], take),
            Question::Grip => all([Action::OneHanded, Action::TwoHanded], take),
            Question::Pick => all(lanista_core::bits(self.open_lines()).map(Action::Pick), take),
            Question::Row => all(
                lanista_core::bits(self.blow().map_or(0, |blow| blow.rows)).map(Action::Row),
                take,
            ),
            Question::Weapon { weapons, optional, .. } => items(weapons, optional, take),
            Question::Riposte => {
                items(
                    self.state.sequence().before.map_or(Items::NONE, |it| it.weapons),
                    false,
                    take,
                );
                all(self.owed_bolts().iter().map(Action::Cast), take);
            }
            Question::Hand(unit) => {
                let (held, is_one_free) = self.hands(unit);
                items(held, false, take);
                all(is_one_free.then_some(Action::FreeHand), take);
            }
            Question::Break { victim, .. } => {
                items(self.breakable(victim), self.breakable(victim).is_empty(), take)
            }
            Question::Limb { .. } => all([Action::Arm, Action::Leg], take),
            Question::Lower { either: [one, other], .. } => all(
                [Some(one), (other != one).then_some(other)]
                    .into_iter()
                    .flatten()
                    .map(Action::Lower),
                take,
            ),
            Question::Hone(smith) => {
                self.each_honable(smith, |unit, item| take(Action::Hone(unit, item)))
            }
            Question::Form { slot, .. } => self
                .state
                .activation
                .into_iter()
                .for_each(|now| all(self.forms(now, slot).map(Action::Form), take)),
            Question::Origin(casting) => choose(self.origins(casting), take),
            Question::Target(casting) => self.each_aim(&casting, take),
            Question::Cover { casting, tile } => {
                all((0..self.covers(&casting, tile).len() as u8).map(Action::Cover), take)
            }
            Question::Equip { among, .. } | Question::Precast { among, .. } => spells(among, take),
            Question::Unequip { unit, kept } => spells(self.exchangeable(unit) - kept.into(), take),
            Question::Offer(_) | Question::May(_) => all([Action::Accept, Action::Skip], take),
            Question::Choose(frame) => choose(self.choices_at(&frame), take),
        }
    }

    #[inline]
    fn forms(self, now: Activation, slot: Slot) -> impl Iterator<Item = Form> {
        Form::ALL.iter().copied().filter(move |&form| self.may_cast(now, slot, form).is_ok())
    }

    fn each_reaction(self, take: &mut impl FnMut(Action)) {
        take(Action::FullDefence);
        let defences = self.droppable();
        if self.may_counter().is_ok() {
            all(defences.iter().map(Action::Counter), take);
        }
        if self.may_kite().is_ok() {
            all(defences.iter().map(Action::Kite), take);
        }
    }

    fn each_in_menu(self, now: Activation, take: &mut impl FnMut(Action)) {
        let (unit, kit, figure) = (now.unit, self.kit(now.unit), &self.state[now.unit]);
        // Asked together, so that what they share is worked out once.
        let [may_move, may_act, may_charge] =
            [self.may_move(now).is_ok(), self.may_act(now).is_ok(), self.may_charge(now).is_ok()];
        take(Action::End);
        if may_move {
            if figure.movement > 0 {
                let tiles = self.reach(unit, figure.movement) - Cells::only(figure.at);
                all(tiles.into_iter().map(Action::Move), take);
            }
            if self.may_slip(now).is_ok() {
                all(self.steps_open_to(unit).into_iter().map(Action::Step), take);
            }
        }
        if may_act {
            all(
                self.state
                    .foes(unit)
                    .iter()
                    .filter(|&foe| self.can_attack(unit, foe))
                    .map(Action::Attack),
                take,
            );
            all((!self.dousable(unit).is_empty()).then_some(Action::Douse), take);
        }
        if may_charge {
            all(self.charge_targets(unit).iter().map(Action::Charge), take);
            all((!now.may_charge || self.may_dash(now).is_ok()).then_some(Action::Dash), take);
        }
        let slots = (0..kit.spells.len()).map(Slot::from_index);
        all(slots.filter(|&slot| self.forms(now, slot).next().is_some()).map(Action::Cast), take);
        let is_usable =
            |&slot: &Slot| self.may_use(now, &Frame::new(kit.uses[slot.index()], unit)).is_ok();
        all(kit.activated.iter().filter(is_usable).map(Action::Use), take);
        for slotted in (kit.handy - figure.held).iter() {
            let held =
                figure.held.iter().filter(|&held| self.may_swap(unit, held, slotted).is_ok());
            all(held.map(|held| Action::Swap(held, slotted)), take);
        }
        if !self.state.works.is_empty() {
            let numbers = |count: usize| 0..count.min(MAX_LISTED_WORKS) as u8;
            all(numbers(self.droppable_works(unit).count()).map(Action::Drop), take);
            if !self.has(unit, Stat::NoMagic) {
                all(numbers(self.stored_spells(unit).count()).map(Action::Unleash), take);
            }
        }
    }
}

#[inline]
fn all(actions: impl IntoIterator<Item = Action>, take: &mut impl FnMut(Action)) {
    actions.into_iter().for_each(take);
}

fn choose(units: Units, take: &mut impl FnMut(Action)) {
    all(units.iter().map(Action::Choose), take);
}

fn spells(slots: Slots, take: &mut impl FnMut(Action)) {
    all(slots.iter().map(Action::Spell), take);
}

fn items(items: Items, optional: bool, take: &mut impl FnMut(Action)) {
    all(items.iter().map(Action::Item).chain(optional.then_some(Action::Skip)), take);
}
