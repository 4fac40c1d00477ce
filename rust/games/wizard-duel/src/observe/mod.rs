//! A view as numbers: the blocks of the tensor, and what goes in each.

mod board;
mod cards;
mod pending;

use lanista_core::observe::{Layout, Viewer};
use lanista_core::{Observe, View, observation};

use self::board::{Board, Figure, Match, Player};
pub use self::cards::Sheets;
use self::cards::{Ability, Effects, Offer, Spell};
use self::pending::{Asked, InProgress};
use crate::WizardDuel;
use crate::ability::MAX_ABILITIES;
use crate::content::{MAX_CROWD_ROWS, MAX_DISCIPLINES};
use crate::model::Side;
use crate::notation::ids;
use crate::rules::FALLBACK_ROW;
use crate::step::Question;

observation! {
    /// Who is looking. Red is seat 0 and Blue seat 1.
    viewer: Viewer,
    /// The turn and its phase.
    turn: Match,
    /// The question that is asked, whoever is to answer it, and the dice on the table.
    question: Asked,
    /// The innermost spell, Action or ability in progress.
    in_progress: InProgress,
    /// The viewer, then the opponent, each with their Discipline once it is known.
    players: Player[2],
    /// Red's Wizard and three Minions, then Blue's, as in the action ids. Zero if not in play.
    models: Figure[8],
    /// The board, from a1, by row and then column.
    board: Board,
    /// The viewer's spell on each row of the spell card, then the fallback.
    spell_rows: Spell[FALLBACK_ROW as usize + 1],
    /// The abilities of Red's Wizard, Red's Minions, Blue's Wizard and Blue's Minions.
    abilities: Ability[4][MAX_ABILITIES],
    /// The crowd's reaction to each total from 1.
    crowd_rows: Effects[MAX_CROWD_ROWS],
    /// The Disciplines on offer, while one is being picked.
    disciplines: Offer[MAX_DISCIPLINES],
}

impl Observe for WizardDuel {
    const LAYOUT_VERSION: u32 = 1;
    const OBSERVATION_SIZE: usize = Blocks::SIZE;

    fn observe(&self, view: &View<Self>, out: &mut [f32]) {
        let (state, sheets, mut out) = (&view.known, &self.sheets, Blocks::of(out));
        let (look, me) = (self.look(state), Side::BOTH[usize::from(view.seat)]);
        let discipline = |side: Side| state[side].discipline.map(|_| look.discipline(side));

        Viewer::of(out.viewer.only(), self, view);
        Match::write(out.turn.only(), look, me);
        Board::write(out.board.only(), look, me);
        if let Some(question) = look.question() {
            Asked::write(out.question.only(), look, question);
        }
        if let Some(frame) = state.frames.last() {
            InProgress::write(out.in_progress.only(), look, frame, me);
        }
        for (at, side) in [me, me.other()].into_iter().enumerate() {
            Player::write(out.players.row(at), look, side, discipline(side));
        }
        for model in state.in_play.iter() {
            Figure::write(out.models.row(model.index()), look, model, me);
        }

        let own = discipline(me).map(|discipline| discipline.spell);
        let spells = self.spell_rows.iter().map(|row| row.or(own)).chain([Some(self.fallback)]);
        for (row, spell) in spells.enumerate() {
            sheets.spells.copy_any(out.spell_rows.row(row), spell.map(|id| id.0));
        }
        for side in Side::BOTH {
            for (kind, profile) in discipline(side).iter().flat_map(|it| &it.profiles).enumerate() {
                let first = (2 * side as usize + kind) * MAX_ABILITIES;
                for (row, id) in (first..).zip(&profile.abilities) {
                    sheets.abilities.copy(out.abilities.row(row), id.0);
                }
            }
        }
        for (row, id) in self.crowd_rows.iter().enumerate() {
            sheets.effects.copy(out.crowd_rows.row(row), id.0);
        }
        if let Some(Question::Discipline(_)) = look.question() {
            (0..self.disciplines.len())
                .for_each(|at| sheets.offers.copy(out.disciplines.row(at), at));
        }
    }

    fn layout() -> Layout {
        Layout::new(Self::LAYOUT_VERSION, Blocks::describe(), ids::describe())
    }
}
