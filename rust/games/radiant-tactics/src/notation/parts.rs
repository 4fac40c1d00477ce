//! Actions by their parts.

use lanista_core::grid::Cells;
use lanista_core::notation::Parts;

use crate::Look;
use crate::action::Action;
use crate::content::{Kit, SpellId};
use crate::figure::{Item, Slot};
use crate::step::Question;
use crate::unit::Unit;
use crate::work::{Task, Work};

impl<'a> Look<'a> {
    fn spell_card(self, spell: SpellId) -> &'a str {
        &self.library()[self.library()[spell].card].id
    }

    pub(super) fn work_card(self, work: &Work) -> Option<&'a str> {
        let library = self.library();
        match work.task {
            Task::Waiting { style, .. } | Task::Repeating { style, .. } => {
                Some(&library[library[style].card].id)
            }
            Task::Charging(casting)
            | Task::Stored(casting)
            | Task::Channel(casting)
            | Task::Mass { casting, .. } => Some(self.spell_card(casting.spell)),
            Task::Melody { ability, .. } => Some(&library.card_of(ability).id),
            Task::Echo { .. } | Task::Egress { .. } => None,
        }
    }

    /// The spell, style or ability that the question is about.
    fn asking_card(self) -> Option<&'a str> {
        use Question::*;
        match self.question()? {
            Work(work) => self.work_card(&work),
            Form { unit, slot } => Some(self.spell_card(self.known(unit, slot).0.spell)),
            Origin(casting) | Target(casting) | Cover { casting, .. } => {
                Some(self.spell_card(casting.spell))
            }
            Offer(frame) | May(frame) | Choose(frame) => {
                Some(&self.library().card_of(frame.ability).id)
            }
            _ => None,
        }
    }

    /// The unit that every answer to the question is aimed at.
    fn aimed_at(self) -> Option<Unit> {
        use Question::*;
        match self.question()? {
            Style { target, .. } | ChargeTile { target, .. } | Weapon { target, .. } => {
                Some(target)
            }
            Break { victim, .. } | Limb { victim, .. } | Pull { unit: victim, .. } => Some(victim),
            Lower { .. } => self.blow().map(|blow| blow.victim),
            Throw(_) | Grip | Pick | Row => Some(self.state.sequence().target),
            React | Answer | Riposte => Some(self.state.sequence().attacker),
            _ => None,
        }
    }

    /// Its label tells one copy of a card from another.
    fn with_gear(self, parts: Parts, kit: &Kit, item: Item) -> Parts {
        let gear = kit.gear.get(item.index());
        parts.card(gear.map(|it| &*self.library()[it.card].id)).choices(gear.map(|it| &it.label))
    }

    fn with_spell(self, parts: Parts, slot: Slot) -> Parts {
        let known = self.actor_kit().spells.get(slot.index());
        parts.card(known.map(|it| self.spell_card(it.spell))).choices(known.map(|it| &it.label))
    }

    fn with_work(self, parts: Parts, stored: bool, at: u8) -> Parts {
        let (unit, at) = (self.actor().unwrap_or_default(), usize::from(at));
        let work = match stored {
            true => self.stored_spells(unit).nth(at),
            false => self.droppable_works(unit).nth(at),
        };
        parts.card(work.and_then(|it| self.work_card(it))).choices(self.work_labels(stored).get(at))
    }

    fn with_cover(self, parts: Parts, at: u8) -> Parts {
        let Some(Question::Cover { casting, tile }) = self.question() else { return parts };
        let corners = self.covers(&casting, tile).get(usize::from(at)).copied();
        parts.choices(corners.map_or(Cells::NONE, |(low, high)| Cells::rectangle(low, high)))
    }

    pub fn action_parts(self, action: Action) -> Parts {
        let (kit, library) = (self.actor_kit(), self.library());
        let done = |parts: Parts| {
            parts
                .unit(self.actor().map(String::from))
                .target(self.aimed_at().map(String::from))
                .card(self.asking_card())
        };
        match action {
            Action::First => Parts::new("go-first"),
            Action::Second => Parts::new("go-second"),
            Action::FightOn => Parts::new("fight-on"),
            Action::Draw => Parts::new("draw"),
            Action::Skip => Parts::new("skip"),
            Action::End => done(Parts::new("end")),
            Action::Dash => done(Parts::new("dash")),
            Action::Douse => done(Parts::new("douse")),
            Action::Accept => match self.question() {
                Some(Question::Offer(frame)) => {
                    done(Parts::new("use")).choice(&library[frame.ability].label)
                }
                _ => done(Parts::new("accept")),
            },
            Action::FullDefence => done(Parts::new("defend")),
            Action::StrikeBack => done(Parts::new("strike-back")),
            Action::KeepGoing => done(Parts::new("keep-going")),
            Action::Release => done(Parts::new("release")),
            Action::Wait => done(Parts::new("wait")),
            Action::Store => done(Parts::new("store")),
            Action::Abandon => done(Parts::new("drop")),
            Action::OneHanded => done(Parts::new("one-handed")),
            Action::TwoHanded => done(Parts::new("two-handed")),
            Action::FreeHand => done(Parts::new("lose")).choice("free-hand"),
            Action::Arm => done(Parts::new("restore")).choice("arm"),
            Action::Leg => done(Parts::new("restore")).choice("leg"),
            Action::Activate(unit) => Parts::new("activate").unit(unit.to_string()),
            Action::Attack(unit) => done(Parts::new("attack")).target(unit.to_string()),
            Action::Charge(unit) => done(Parts::new("charge")).target(unit.to_string()),
            Action::Choose(unit) => done(Parts::new("choose")).target(unit.to_string()),
            Action::Move(tile) => done(Parts::new("move")).place(tile),
            Action::Step(tile) => done(Parts::new("step")).place(tile),
            Action::Tile(tile) => done(Parts::new("tile")).place(tile),
            Action::Counter(defence) => done(Parts::new("counter")).choice(defence),
            Action::Kite(defence) => done(Parts::new("kite")).choice(defence),
            Action::Lower(defence) => done(Parts::new("lower")).choice(defence),
            Action::Plain => done(Parts::new("style")).choice("plain"),
            Action::Style(at) => {
                let style = kit.styles.get(usize::from(at)).map(|&it| &library[it]);
                done(Parts::new("style"))
                    .card(style.map(|it| &*library[it.card].id))
                    .choices(style.map(|it| &it.id))
            }
            Action::Item(item) => {
                let parts = match self.question() {
                    Some(Question::Break { .. }) => Parts::new("break"),
                    Some(Question::Hand(_)) => Parts::new("lose"),
                    Some(Question::Throw(_)) => Parts::new("throw"),
                    _ => Parts::new("with"),
                };
                self.with_gear(done(parts), self.gear_choice().0, item)
            }
            Action::Pick(at) => {
                let line = self.striking_weapon().and_then(|it| it.picks.get(usize::from(at)));
                done(Parts::new("pick")).choices(line.map(|it| &it.label))
            }
            Action::Row(row) => done(Parts::new("row")).number(row),
            Action::Use(slot) => done(Parts::new("use"))
                .card(kit.uses.get(slot.index()).map(|it| &*library.card_of(it.ability).id))
                .choices(kit.use_labels.get(slot.index())),
            Action::Cast(slot) => self.with_spell(done(Parts::new("cast")), slot),
            Action::Spell(slot) => self.with_spell(done(Parts::new("spell")), slot),
            Action::Form(form) => done(Parts::new("form")).choice(form),
            Action::Drop(at) => self.with_work(done(Parts::new("drop")), false, at),
            Action::Unleash(at) => self.with_work(done(Parts::new("release")), true, at),
            Action::Swap(held, slotted) => {
                self.with_gear(self.with_gear(done(Parts::new("swap")), kit, held), kit, slotted)
            }
            Action::Cover(at) => self.with_cover(done(Parts::new("cover")), at),
            Action::Way(way) => done(Parts::new("toward")).direction(way),
            Action::Hone(unit, item) => self
                .with_gear(done(Parts::new("hone")), self.kit(unit), item)
                .target(unit.to_string()),
        }
    }
}
