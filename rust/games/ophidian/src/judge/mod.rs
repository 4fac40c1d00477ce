//! Rules of thumb. Most matches are won on VP, so they play for kills before wounds and Cheer.
//!
//! Worth is on one scale, in which a VP is 330. The numbers are from self-play between random
//! rosters, nudged all at once toward whichever side won (SPSA).

mod appraise;
mod breather;
mod combat;
mod mind;
mod standing;
mod wave;

use lanista_core::{Judge, Pooling, Seat, View};

use self::mind::{Memory, Mind};
use crate::Ophidian;
use crate::ability::{Form, Frame};
use crate::action::Action;
use crate::content::{Kind, Sign};
use crate::piles::Pile;
use crate::state::{Field, Phase, State};
use crate::step::Question;
use crate::thing::Things;

/// The unit of small advantages.
const POINT: i32 = 100;
/// Resources that are left at the end of a Wave are lost, so they are cheap.
const RESOURCE: i32 = 25;
const CARD: i32 = 50;
const VP: i32 = 330;
/// What a positive Action gains over a negative one, which has to be far better to go first.
const KEEPS_MOMENTUM: i32 = 600;
/// A card that may strengthen an Attack goes before it.
const PREPARES: i32 = 390;
/// From this budget on, a search plays each Wave out. That is over twice the work and noisier, but
/// nothing can be put off until after its horizon.
const WHOLE_WAVES: u32 = 1000;

impl Judge for Ophidian {
    fn rate(&self, view: &View<Self>, actions: &[Action], out: &mut Vec<i32>) {
        let Some((seat, question)) = view.known.question() else { return };
        let memory = Memory::default();
        let mind = Mind::new(self.look(&view.known), &memory);
        out.extend(actions.iter().map(|&action| mind.rate(seat, question, action)));
    }

    fn turn(&self, state: &State) -> u64 {
        u64::from(state.wave) << 8 | u64::from(state.momentum)
    }

    fn horizon(budget: u32) -> u32 {
        if budget < WHOLE_WAVES { 3 } else { u32::MAX }
    }

    fn is_at_a_break(&self, root: &State, state: &State, budget: u32) -> bool {
        let is_later = (root.phase, root.wave) != (state.phase, state.wave);
        budget >= WHOLE_WAVES && state.phase == Phase::Breather && is_later
    }

    /// Between Waves are many small decisions, which a tenth of the budget makes as well as all of it.
    fn effort(&self, state: &State, budget: u32) -> u32 {
        if state.phase == Phase::Wave { budget } else { (budget / 10).max(40).min(budget) }
    }

    const POOLING: Option<Pooling<Self>> = Some(Pooling {
        kind_of: |state| match state.question() {
            Some((_, Question::Act)) => 1,
            Some((_, Question::Target(_))) => 2,
            Some((_, Question::Cover)) => 3,
            Some((_, Question::Roar)) => 4,
            Some((_, Question::Respond { .. })) => 5,
            Some((_, Question::Bottom | Question::Keep(_))) => 6,
            Some((_, Question::Place(_))) => 7,
            Some((_, Question::Maintain { .. })) => 8,
            _ => 0,
        },
        is_idle: |action| matches!(action, Action::Pass | Action::Skip),
    });

    fn weigh(&self, state: &State, team: u8, add: impl FnMut(&'static str, i32, i32)) {
        Mind::new(self.look(state), &Memory::default()).weigh(team, add);
    }
}

impl Mind<'_> {
    /// Passing, and whatever there is no opinion on, is rated 0.
    fn rate(self, seat: Seat, question: Question, action: Action) -> i32 {
        let state = self.state;
        let in_hand = |at: u8| state[seat].piles.get(Pile::Hand)[usize::from(at)].card();
        // It grows as a Wave drags on, so that nothing free is done for ever.
        let weariness = POINT * (i32::from(state.actions) - 100).max(0);
        let ordered = |worth: i32, sign, haste: i32| {
            if worth > weariness && sign == Some(Sign::Positive) {
                (KEEPS_MOMENTUM + worth + haste).max(1)
            } else {
                worth - weariness
            }
        };
        match (question, action) {
            (Question::Act, Action::Play(at)) => {
                let card = self.game.card(in_hand(at));
                let worth = self.worth_of_declaring(&self.card_frame(seat, in_hand(at)));
                ordered(worth, Some(card.sign), PREPARES * i32::from(card.kind != Kind::Minion))
            }
            (Question::Act, Action::Use(piece, slot)) => {
                self.ability_in(piece, slot, Form::Action).map_or(0, |frame| {
                    let trigger = self.game.power(frame.ability).ability.trigger.as_ref();
                    ordered(
                        self.worth_of_declaring(&frame),
                        trigger.and_then(|it| it.sign),
                        PREPARES,
                    )
                })
            }
            (_, Action::Attack(piece)) => {
                let (worth, haste) = self.worth_of_attacking(seat, piece);
                ordered(worth, Some(Sign::Positive), haste)
            }
            (_, Action::Advance(piece)) => {
                ordered(self.worth_of_advancing(seat, piece), Some(Sign::Positive), 260)
            }
            (_, Action::Retreat(piece)) => self.worth_of_retreating(seat, piece) - weariness,
            (Question::Target(attacker), Action::Choose(target)) => {
                self.worth_of_attack(attacker, target)
            }
            (_, Action::Intercept(piece)) => self.worth_of_intercepting(seat, piece),
            (_, Action::Protect(piece)) => self.worth_of_covering(piece),
            (_, Action::Shield) => 1,
            (_, Action::Roar) => self.worth_of_roaring(seat),
            (Question::Respond { first, .. }, Action::Play(at)) => self
                .responding_card(seat, at, first)
                .map_or(0, |frame| self.worth_of_declaring(&frame)),
            (Question::Respond { first, .. }, Action::Use(piece, slot)) => self
                .responding_ability(seat, piece, slot, first)
                .map_or(0, |frame| self.worth_of_declaring(&frame)),
            (Question::Trigger(first), Action::Use(piece, slot)) => self
                .waiting(first, seat)
                .find(|it| (it.1.piece, it.1.slot) == (piece, slot))
                .map_or(0, |it| self.worth_of_declaring(&it.2)),
            (_, Action::X(x)) => {
                self.worth_of_declaring(&Frame { x, has_picked_x: true, ..*state.frame() })
            }
            (Question::Host, Action::Choose(host)) => {
                self.worth_of_card_in_play(&Frame { host: Some(host), ..*state.frame() })
                    + 40 * i32::from((state.characters() - state.set).contains(host))
            }
            (Question::Payer(_), Action::Choose(piece)) => -self.worth_of_piece(piece),
            (Question::Choose, Action::Choose(thing)) => self.worth_of_rest(
                &Frame { chosen: Some(thing), earlier: state.frame().chosen, ..*state.frame() },
                u8::MAX,
            ),
            (Question::May { otherwise }, Action::Accept) => {
                self.worth_of_rest(state.frame(), otherwise)
            }
            (Question::Take { from, .. }, Action::Take(at)) => self
                .fetchable(from)
                .find(|it| it.0 == at)
                .map_or(0, |it| 10 * POINT + self.promise(from, it.1)),
            (_, Action::Discard(at) | Action::Bottom(at)) => -self.promise(seat, in_hand(at)),
            (Question::Keep(_), Action::Keep) if state[seat].piles.deck_len() < 12 => 1,
            (Question::Keep(at), Action::Keep) => self.promise(seat, in_hand(at)),
            (Question::Maintain { open, .. }, Action::Keep) => self
                .next_to_maintain(open.into())
                .map_or(0, |piece| self.worth_of_maintaining(seat, piece)),
            (_, Action::Promote(piece)) => self.worth_of_promoting(piece),
            (_, Action::Reinforce(_)) => POINT,
            (Question::Place(left), Action::Place(Field::Action)) => {
                Things::from(left).first().map_or(0, |piece| self.worth_of_leading(piece))
            }
            _ => 0,
        }
    }
}
