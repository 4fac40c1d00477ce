//! A view as numbers: the blocks of the tensor, and what goes in each.

mod board;
mod cards;
mod pending;

use lanista_core::observe::{Layout, Viewer};
use lanista_core::{Observe, View, observation};

use self::board::{Board, Drafted, Gladiator, Round, Team};
pub use self::cards::Sheets;
use self::cards::{Demand, Summary, Whole};
use self::pending::{Asked, Blow, InProgress, Roles, Skill};
use crate::content::{MAX_POOL, MAX_SLOTS};
use crate::notation::ids;
use crate::state::MAX_PICKS;
use crate::step::Question;
use crate::unit::{MAX_FIELDED, MAX_UNITS, Side, Troupe, Units};
use crate::{Look, WildAssent};

/// How many of the Edicts in force are described. All of them count in the Gladiators' stats.
const EDICTS: usize = 4;

observation! {
    /// Who is looking. The home team has the even seats.
    viewer: Viewer,
    /// The round, the format and the Silvestrem deck.
    round: Round,
    /// The question that is asked, whoever is to answer it, and the Momentum dice.
    question: Asked,
    /// The innermost attack in progress.
    attack: Blow,
    /// The innermost ability in progress.
    in_progress: InProgress,
    /// The viewer's side, then the other.
    sides: Team[2],
    /// Red's 8 Assents and Creatures and 16 Summons, then Blue's, as in the action ids. Zero if
    /// there is none, or it has left the board.
    gladiators: Gladiator[MAX_UNITS],
    /// What the cards of Red's and Blue's Assents and Creatures do.
    abilities: Summary[2][MAX_FIELDED],
    /// For each side (Red first) and player, the Assent's two Skill cards.
    skill_cards: Summary[2][2][2],
    /// For each side (Red first) and player, the Assent's two items.
    equipment: Whole[2][2][2],
    /// The abilities of the Gladiator whose turn is asked for, by slot.
    skill_slots: Skill[MAX_SLOTS],
    /// The board, from a1, by row and then column.
    board: Board,
    /// The newest Edicts in force, the newest first.
    edicts: Summary[EDICTS],
    /// This round's Demand.
    demand: Demand,
    /// The viewer's side's drafted cards that are not yet in line, then the other side's.
    picks: Drafted[2][MAX_PICKS],
    /// The cards that can be drafted, or else the five Skill cards that are being chosen from.
    offer: Whole[MAX_POOL],
}

impl Observe for WildAssent {
    const LAYOUT_VERSION: u32 = 1;
    const OBSERVATION_SIZE: usize = Blocks::SIZE;

    fn observe(&self, view: &View<Self>, out: &mut [f32]) {
        let (state, sheets, mut out) = (&view.known, &self.sheets, Blocks::of(out));
        let side = Side::BOTH[usize::from((view.seat % 2) ^ u8::from(state.away_is_red))];
        let (look, me) = (self.look(state), Troupe { side, player: view.seat / 2 });

        Viewer::of(out.viewer.only(), self, view);
        Round::write(out.round.only(), look, me);
        Board::write(out.board.only(), look, me.side);
        if let Some(question) = look.question() {
            Asked::write(out.question.only(), look, question);
            look.observe_offer(&mut out, question);
        }
        if let Some(attack) = state.attacks.last() {
            Blow::write(out.attack.only(), look, attack, me.side);
        }
        if let Some(frame) = state.frames.last() {
            InProgress::write(out.in_progress.only(), look, frame, me.side);
        }
        for (at, side) in [me.side, me.side.other()].into_iter().enumerate() {
            Team::write(out.sides.row(at), look, side);
            for (row, pick) in (at * MAX_PICKS..).zip(&state[side].picks) {
                Drafted::write(out.picks.row(row), sheets, pick);
            }
        }

        let waiting = if state.round == 0 { state.carded } else { Units::NONE };
        let (units, roles) = (state.in_play | waiting, Roles::of(look));
        for unit in units.iter() {
            Gladiator::write(out.gladiators.row(unit.index()), look, unit, me, &roles);
        }
        for unit in (units & Units::FIELDED).iter() {
            let row = unit.side() as usize * MAX_FIELDED + unit.place();
            sheets.summaries.copy(out.abilities.row(row), state[unit].card.0);
        }
        for (troupe, loadout) in state.loadouts.iter().enumerate() {
            for (row, card) in (2 * troupe..).zip(&loadout.skills) {
                sheets.summaries.copy(out.skill_cards.row(row), card.0);
            }
            for (row, card) in (2 * troupe..).zip(&loadout.equipment) {
                sheets.cards.copy(out.equipment.row(row), card.0);
            }
        }

        let in_deck = |place: u8| self.format.deck[usize::from(place)].0;
        for (row, &place) in state.edicts.iter().rev().take(EDICTS).enumerate() {
            sheets.summaries.copy(out.edicts.row(row), in_deck(place));
        }
        sheets.demands.copy_any(out.demand.only(), state.demand.map(in_deck));
    }

    fn layout() -> Layout {
        Layout::new(Self::LAYOUT_VERSION, Blocks::describe(), ids::describe())
    }
}

impl Look<'_> {
    /// What the answers to `question` index by place.
    fn observe_offer(self, out: &mut Blocks<'_>, question: Question) {
        let cards = &self.game.sheets.cards;
        match question {
            Question::Pick { side, stage } => {
                let pool = &self.game.format.pools[usize::from(stage)];
                for at in self.picks_on_offer(side, stage).map(usize::from) {
                    cards.copy(out.offer.row(at), pool[at].0);
                }
            }
            Question::Skills(troupe) => {
                for (at, card) in self.card_of(troupe.assent()).skill_cards.iter().enumerate() {
                    cards.copy(out.offer.row(at), card.0);
                }
            }
            Question::Turn { unit, .. } => self.each_card(unit, |first, card| {
                for (slot, &id) in (first..).zip(&card.powers) {
                    Skill::write(out.skill_slots.row(slot.into()), self, unit, slot, id);
                }
            }),
            _ => {}
        }
    }
}
