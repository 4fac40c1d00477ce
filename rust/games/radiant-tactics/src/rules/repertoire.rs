//! Which spells a unit has ready, and how that changes in a battle.

use crate::content::Via;
use crate::event::Event;
use crate::figure::{Slot, Slots};
use crate::stat::Stat;
use crate::step::{Question, Step};
use crate::terms::SpellType;
use crate::unit::Unit;
use crate::work::{Aim, Casting, Form};
use crate::{Look, Play};

impl Look<'_> {
    /// `gear.wand`, `hacker.root-hack`
    #[inline]
    pub fn knows(self, unit: Unit, slot: Slot) -> bool {
        let ((known, spell), figure) = (self.known(unit, slot), &self.state[unit]);
        let Via::Wand(wand) = known.via else { return figure.spells.contains(slot) };
        let (is_at_hand, hacking) = match figure.held.contains(wand) {
            true => (figure.working.contains(wand), Stat::HeldHacking),
            false => (figure.carries(wand), Stat::SlottedHacking),
        };
        is_at_hand && (spell.root || self.casting(slot).has(unit, hacking))
    }

    /// Whether the spell is a wand's, and it cannot cast it from that wand as things stand.
    pub fn lacks_wand(self, unit: Unit, slot: Slot) -> bool {
        matches!(self.known(unit, slot).0.via, Via::Wand(_)) && !self.knows(unit, slot)
    }

    /// Those in its spell slots that are not locked there.
    pub fn exchangeable(self, unit: Unit) -> Slots {
        self.state[unit].spells.such_that(|slot| {
            let known = self.known(unit, slot).0;
            known.via == Via::Slot && known.lock.is_none()
        })
    }

    fn spell_slots(self, unit: Unit) -> i32 {
        i32::from(self.kit(unit).spell_slots) - i32::from(self.state[unit].locks)
    }

    pub fn equippable(self, unit: Unit, from_the_biome: bool) -> Slots {
        (self.kit(unit).attunable - self.state[unit].spells).such_that(|slot| {
            let (known, spell) = self.known(unit, slot);
            i32::from(known.size) <= self.spell_slots(unit)
                && (!from_the_biome || spell.tree == self.game.terms.biome)
        })
    }

    /// The buffs that it has ready, or for a blessing those that it could equip.
    pub fn buffs(self, unit: Unit, for_blessing: bool) -> Slots {
        let among = if for_blessing { self.kit(unit).attunable } else { self.state[unit].spells };
        among.such_that(|slot| self.known(unit, slot).1.kind == SpellType::Buff)
    }

    /// An equipped spell of the tree of the one being cast at it (`sorcerer.negate`).
    pub fn attuned_slot(self, unit: Unit) -> Option<Slot> {
        let casting = self.state.sequences.last()?.casting?;
        let tree = self.library()[casting.spell].tree.as_ref()?;
        self.exchangeable(unit)
            .iter()
            .find(|&slot| self.known(unit, slot).1.tree.as_ref() == Some(tree))
    }
}

impl Play<'_> {
    fn note_spell(&mut self, unit: Unit, does: &'static str, slot: Slot, rule: &'static str) {
        self.emit(Event::CardNote { unit, does, card: self.look().known(unit, slot).1.card, rule });
    }

    pub fn offer_spells(&mut self, unit: Unit, from_the_biome: bool) {
        let among = self.look().equippable(unit, from_the_biome);
        if !among.is_empty() {
            self.ask(Question::Equip { unit, among });
        }
    }

    /// `priest.prayer`
    pub fn equip(&mut self, unit: Unit, slot: Slot) {
        self.state[unit].spells |= slot;
        self.note_spell(unit, "equips", slot, "card.ability");
        self.make_room(unit, slot);
    }

    fn make_room(&mut self, unit: Unit, kept: Slot) {
        let look = self.look();
        let spells = look.exchangeable(unit);
        let filled: i32 = spells.iter().map(|slot| i32::from(look.known(unit, slot).0.size)).sum();
        if filled > look.spell_slots(unit) && spells != kept.into() {
            self.ask(Question::Unequip { unit, kept });
        }
    }

    pub fn unequip(&mut self, unit: Unit, slot: Slot, kept: Slot) {
        self.state[unit].spells -= slot;
        self.note_spell(unit, "gives up", slot, "card.ability");
        self.make_room(unit, kept);
    }

    /// `sorcerer.surge`
    pub fn surge(&mut self, unit: Unit) {
        let (pool, look) = (self.kit(unit).surging, self.look());
        if pool.is_empty() {
            return;
        }
        let (slots, old) = (look.spell_slots(unit), look.exchangeable(unit));
        self.state[unit].spells -= old;
        for _ in 0..slots {
            if let Some(slot) = pool.iter().nth(self.table.pick(pool.len())) {
                self.state[unit].spells |= slot;
                self.note_spell(unit, "surges with", slot, "sorcerer.surge");
            }
        }
    }

    pub fn lock_slot(&mut self, unit: Unit) {
        if let Some(slot) = self.look().attuned_slot(unit) {
            let figure = &mut self.state[unit];
            figure.spells -= slot;
            figure.locks += 1;
            self.state[unit].focus = self.state[unit].focus.min(self.look().focus_cap(unit));
            self.note_spell(unit, "locks the slot of", slot, "sorcerer.negate");
        }
    }

    /// `zealot.precast`
    pub fn precast_each(&mut self, unit: Unit, rest: Slots) {
        if let Some(slot) = rest.first() {
            self.then([Step::Precast { unit, rest: rest - slot.into() }]);
            self.precast(unit, slot, false);
        }
    }

    /// `priest.blessed`
    pub fn precast(&mut self, unit: Unit, slot: Slot, on_the_squad: bool) {
        let casting = self.potentiate(self.look().casting_of(unit, slot, Form::Plain));
        if !on_the_squad {
            return self.offer_origin(casting);
        }
        for ally in self.state.allies(unit).backwards() {
            let casting = Casting { aim: Aim::Unit(ally), ..casting };
            if !self.look().victims(&casting).is_empty() {
                self.then([Step::Affect(casting)]);
            }
        }
    }
}
