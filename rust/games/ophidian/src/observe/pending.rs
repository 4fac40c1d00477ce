//! The question that is asked, what could answer it, and the work that waits on it.

use lanista_core::observe::{Kinds, numbered};
use lanista_core::{Seat, features, kinds};

use super::cards::{Ability, Brief};
use crate::Look;
use crate::ability::{Form, Frame, Happening, Moment, PowerId, Stage};
use crate::state::State;
use crate::step::Question;
use crate::thing::{MAX_SEATS, Thing, Things};

const QUESTIONS: Kinds<Question> = kinds! {
    "bottom" => Question::Bottom,
    "place" => Question::Place(_),
    "act" => Question::Act,
    "target" => Question::Target(_),
    "cover" => Question::Cover,
    "shield" => Question::Shield,
    "roar" => Question::Roar,
    "respond" => Question::Respond { .. },
    "trigger" => Question::Trigger(_),
    "x" => Question::X,
    "host" => Question::Host,
    "payer" => Question::Payer(_),
    "choose" => Question::Choose,
    "may" => Question::May { .. },
    "discard" => Question::Discard(_),
    "take" => Question::Take { .. },
    "keep" => Question::Keep(_),
    "maintain" => Question::Maintain { .. },
    "promote" => Question::Promote { .. },
};

/// The news that is open to a Response, or that set off the ability in progress.
fn news(state: &State) -> &[Happening] {
    match state.question() {
        Some((_, Question::Respond { first, .. })) => {
            state.work.news.get(first.into()..state.work.told.into()).unwrap_or_default()
        }
        _ => state.work.frames.last().map_or(&[], |frame| frame.news.as_slice()),
    }
}

/// The parts that cards and players play in what is under way.
pub struct Roles {
    pub asked: Things,
    pub sources: Things,
    pub targets: Things,
}

impl Roles {
    pub fn of(look: Look<'_>) -> Self {
        let (state, mut sources, mut targets) = (look.state, Things::NONE, Things::NONE);
        if let Some(attack) = state.work.attacks.last() {
            sources |= attack.attacker;
            targets |= attack.defender;
        }
        if let Some(frame) = state.work.frames.last() {
            sources |= Things::of(frame.this);
            targets |= frame.targets | Things::of(frame.chosen) | Things::of(frame.host);
        }
        let asked = match state.question().map(|(_, question)| question) {
            Some(Question::Place(pieces)) => Things::of(Things::from(pieces).first()),
            Some(Question::Target(attacker)) => attacker.into(),
            Some(Question::Maintain { open, .. }) => Things::of(look.next_to_maintain(open.into())),
            Some(Question::Take { from, .. }) => Thing::player(from).into(),
            _ => news(state).iter().map(|news| news.subject).collect(),
        };
        Self { asked, sources, targets }
    }
}

impl Look<'_> {
    /// Calls `visit` with each ability of `seat`'s that is of the kind to answer `question`.
    pub(super) fn each_usable(
        self,
        seat: Seat,
        question: Question,
        mut visit: impl FnMut(Thing, u8, PowerId),
    ) {
        let form = match question {
            Question::Act => Form::Action,
            Question::Respond { .. } => Form::Response,
            Question::Trigger(first) => {
                return self
                    .waiting(first, seat)
                    .for_each(|(_, it, frame)| visit(it.piece, it.slot, frame.ability));
            }
            _ => return,
        };
        for piece in (self.state.of(seat) | (self.state.pumps & self.state.present)).iter() {
            for &(slot, id) in &self.face(piece).powers {
                if self.game.power(id).form == form && self.frame_for(piece, slot, id).seat == seat
                {
                    visit(piece, slot, id);
                }
            }
        }
    }
}

features! {
    pub Asked(look: Look<'_>, seat: Seat, question: Question, me: Seat) with {
        let (news, briefs) = (news(look.state), &look.game.sheets.briefs);
        let (promoted, reinforced) = match question {
            Question::Promote { promoted, reinforced, .. } => (promoted, reinforced),
            _ => (0, 0),
        };
    } {
        one_of("question", QUESTIONS.names) => QUESTIONS.of(&question),
        one_of("put to seat", numbered(MAX_SEATS)) => usize::from(seat),
        number("cards left to pick", 6) => match question {
            Question::Discard(left) | Question::Take { left, .. } => left,
            _ => 0,
        },
        number("place in my hand", 15) => match question {
            Question::Keep(at) if seat == me => at,
            _ => 0,
        },
        number("promoted", 4) => promoted,
        number("reinforced", 3) => reinforced,
        any_of("news", Moment::NAMES) => news.iter().map(|it| it.moment.index()),
        number("amount in the news", 10) => news.iter().map(|it| it.amount).max().unwrap_or(0),
        part::<Brief>("card in the news") =>
            |row| briefs.copy_any(row, news.iter().find_map(|it| it.card).map(|card| card.0)),
    }

    pub InProgress(look: Look<'_>, frame: &Frame, me: Seat) with {
        let sheets = &look.game.sheets;
    } {
        number("depth", 4) => look.state.work.frames.len(),
        flag("mine") => frame.seat == me,
        one_of("stage", Stage::NAMES) => frame.stage.index(),
        number("clause", 10) => frame.next,
        number("x", 20) => frame.x,
        number("amount", 10) => frame.value,
        flag("free") => frame.is_free,
        part::<Brief>("card") => |row| sheets.briefs.copy_any(row, frame.card.map(|card| card.0)),
        part::<Ability>("") => |row| sheets.abilities.copy(row, frame.ability.0),
    }

    pub Usable(look: Look<'_>, piece: Thing, slot: u8, id: PowerId) {
        number("piece", 60) => piece.index(),
        number("slot", 8) => slot,
        part::<Ability>("") => |row| look.game.sheets.abilities.copy(row, id.0),
    }
}
