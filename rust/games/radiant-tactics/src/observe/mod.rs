//! A view as numbers: the blocks of the tensor, and what goes in each.

mod cards;
mod field;
mod options;
mod pending;

use lanista_core::observe::{Layout, Viewer};
use lanista_core::{Observe, View, observation};

use self::cards::{Does, Phased, amounts};
pub use self::cards::{KitSheets, Sheets};
use self::field::{Battle, Board, Figure};
use self::options::{Area, Gear, Known, Task, Usable};
use self::pending::{Asked, Attack, Roles, Strike};
use crate::content::{MAX_PICKS, MAX_STYLES};
use crate::figure::{Item, Slot};
use crate::notation::ids;
use crate::rules::MAX_COVERS;
use crate::step::Question;
use crate::unit::{Side, Unit};
use crate::{Look, RadiantTactics};

/// The rows of a Burst table.
const ROWS: usize = 10;
/// How many of a unit's works that can be dropped, and that can be unleashed, are described.
const WORKS: usize = 4;

observation! {
    /// Who is looking. Red is seat 0 and Blue seat 1.
    viewer: Viewer,
    /// The terms, the turn, the score and the activation.
    battle: Battle,
    /// The question that is asked, whoever is to answer it, and the spell, work or ability that it
    /// is about.
    question: Asked,
    /// The innermost attack sequence in progress.
    sequence: Attack,
    /// The attack of it that is being made.
    blow: Strike,
    /// Red's 12 places, then Blue's, as in the action ids. Zero if empty.
    units: Figure[Unit::COUNT],
    /// The map, from a1, by row and then column.
    board: Board,
    /// The gear of the unit that is asked; when one is to be broken, its victim's.
    items: Gear[Item::COUNT],
    /// The phased styles of the unit that is asked.
    styles: Phased[MAX_STYLES],
    /// The spells that the unit that is asked could come to cast, by slot.
    spells: Known[Slot::COUNT],
    /// The abilities that the unit that is asked can use from its menu, by slot.
    uses: Usable[Slot::COUNT],
    /// Its first works that can be dropped, then its first stored spells.
    works: Task[2][WORKS],
    /// The open lines of the Precision back or rows of the Burst table, while one is being picked.
    lines: Does[ROWS],
    /// The ways to lay an area, while one is being picked.
    covers: Area[MAX_COVERS],
}

const _: () = assert!(MAX_PICKS <= ROWS);

impl Observe for RadiantTactics {
    const LAYOUT_VERSION: u32 = 1;
    const OBSERVATION_SIZE: usize = Blocks::SIZE;

    fn observe(&self, view: &View<Self>, out: &mut [f32]) {
        let (state, mut out) = (&view.known, Blocks::of(out));
        let (look, me) = (self.look(state), Side::from_index(view.seat.into()));
        let roles = Roles::of(look);

        Viewer::of(out.viewer.only(), self, view);
        Battle::write(out.battle.only(), look, me);
        Board::write(out.board.only(), look, me);
        for unit in look.listed().iter() {
            Figure::write(out.units.row(unit.index()), look, unit, me, &roles);
        }
        if let Some(sequence) = state.sequences.last() {
            Attack::write(out.sequence.only(), look, sequence, me);
        }
        if let Some(blow) = look.blow() {
            Strike::write(out.blow.only(), blow);
        }
        if let Some(question) = look.question() {
            Asked::write(out.question.only(), look, &question);
            look.observe_choices(&mut out, &question);
            if let Some(unit) = look.asked(&question) {
                look.observe_kit(&mut out, unit, &question);
            }
        }
    }

    fn layout() -> Layout {
        Layout::new(Self::LAYOUT_VERSION, Blocks::describe(), ids::describe())
    }
}

impl Look<'_> {
    /// What action ids index in the kit of the unit that is asked.
    fn observe_kit(self, out: &mut Blocks<'_>, unit: Unit, question: &Question) {
        let (kit, sheets) = (self.kit(unit), &self.library().sheets);
        let bearer = if let Question::Break { victim, .. } = *question { victim } else { unit };
        for item in self.kit(bearer).items().iter() {
            Gear::write(out.items.row(item.index()), self, bearer, item);
        }
        for (number, style) in kit.styles.iter().enumerate() {
            sheets.styles.copy(out.styles.row(number), style.0);
        }
        for at in 0..kit.spells.len() {
            Known::write(out.spells.row(at), self, unit, Slot::from_index(at));
        }
        for slot in kit.activated.iter() {
            Usable::write(out.uses.row(slot.index()), self, unit, slot);
        }
        for (row, work) in (0..WORKS).zip(self.droppable_works(unit)) {
            Task::write(out.works.row(row), self, work);
        }
        for (row, work) in (WORKS..2 * WORKS).zip(self.stored_spells(unit)) {
            Task::write(out.works.row(row), self, work);
        }
    }

    /// The lines, rows or areas that `question` offers.
    fn observe_choices(self, out: &mut Blocks<'_>, question: &Question) {
        let bits = |set: u16| lanista_core::bits(set).map(usize::from);
        match (question, self.blow().zip(self.striking_weapon())) {
            (Question::Pick, Some((_, weapon))) => {
                for line in bits(self.open_lines().into()) {
                    Does::write(out.lines.row(line), amounts(&weapon.picks[line].line));
                }
            }
            (Question::Row, Some((blow, weapon))) => {
                for row in bits(blow.rows).map(|row| row - 1) {
                    let cells = weapon.rows[row][..blow.level.index().max(1)].iter().flatten();
                    Does::write(out.lines.row(row), cells.flat_map(|cell| amounts(cell)));
                }
            }
            (Question::Cover { casting, tile }, _) => {
                for (way, &(low, high)) in self.covers(casting, *tile).iter().enumerate() {
                    Area::write(out.covers.row(way), low, high);
                }
            }
            _ => {}
        }
    }
}
