//! Spell Selection.

use lanista_core::ability::MAX_DICE;
use lanista_core::{Illegal, require};

use crate::ability::{PowerId, RollKind, Stat};
use crate::content::Duplicates;
use crate::event::Event;
use crate::state::Phase;
use crate::step::{Question, Step};
use crate::{Look, Play};

/// Stands for the spell that can always be picked, after the six rows of the card.
pub const FALLBACK_ROW: u8 = 6;
/// Stands for any spell that this Wizard has no row for.
const NO_ROW: u8 = 7;

impl Look<'_> {
    #[inline]
    pub fn spell_in_row(self, row: u8) -> PowerId {
        match self.game.spell_rows.get(usize::from(row)) {
            Some(spell) => spell.unwrap_or(self.discipline(self.state.active).spell),
            None => self.game.fallback,
        }
    }

    /// A spell that is on the card twice is offered once, by its first row.
    #[inline]
    pub fn first_row_of(self, spell: PowerId) -> u8 {
        (0..=FALLBACK_ROW).find(|&row| self.spell_in_row(row) == spell).unwrap_or(NO_ROW)
    }

    #[inline]
    fn offer_of(self, row: u8) -> u8 {
        self.discipline(self.state.active).row_offers[usize::from(row)]
    }

    fn every_spell(self) -> u8 {
        (0..=FALLBACK_ROW).fold(0, |rows, row| rows | self.offer_of(row))
    }

    /// The rows that these selection dice offer, as bits.
    pub fn spells_offered(self, dice: &[u8]) -> u8 {
        let (mut rows, mut numbers) = (0, 0u8);
        for &die in dice {
            let duplicate = match self.game.options.duplicates {
                Duplicates::Numbers => numbers >> die & 1 == 1,
                Duplicates::Spells => rows & self.offer_of(die - 1) != 0,
            };
            if duplicate {
                return self.every_spell();
            }
            numbers |= 1 << die;
            rows |= self.offer_of(die - 1);
        }
        rows | self.offer_of(FALLBACK_ROW)
    }

    pub fn check_spell(self, rows: u8, row: u8) -> Result<(), Illegal> {
        require(row <= FALLBACK_ROW, "select.any-spell", "this Wizard does not have that spell")?;
        require(rows >> row & 1 == 1, "spell.pick", "the dice do not offer that spell")
    }
}

impl Play<'_> {
    pub fn roll_spells(&mut self) {
        self.state.phase = Phase::Selection;
        let wizard = self.state.active.wizard();
        if self.look().has(wizard, Stat::AnySpell) {
            return self.then([Step::Ask(Question::Spell { rows: self.look().every_spell() })]);
        }
        let dice = self.look().stat(wizard, Stat::SelectionDice) as usize;
        self.then([Step::ReadSpells]);
        self.roll_alone(wizard, RollKind::Selection, dice.min(MAX_DICE));
    }

    pub fn read_spells(&mut self) {
        let rows = self.look().spells_offered(&self.state.rolls[0].dice);
        self.then([Step::Ask(Question::Spell { rows })]);
    }

    pub fn pick_spell(&mut self, row: u8) {
        let spell = self.look().spell_in_row(row);
        (self.state.spell, self.state.phase) = (Some(spell), Phase::Action);
        self.emit(Event::Selected(self.state.active, spell));
        self.then([Step::Ask(Question::NextModel)]);
    }
}
