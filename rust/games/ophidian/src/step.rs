//! The steps that are pending, and the loop that runs them. Saves hold both by name.

use lanista_core::{Next, Seat, Stepwise, Table};
use serde::{Deserialize, Serialize};

use crate::ability::{Moment, Until};
use crate::action::Action;
use crate::event::Event;
use crate::state::State;
use crate::thing::{Thing, Things};
use crate::{Ophidian, Play};

/// What is done by each player in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Part {
    OpeningHand,
    Regenerate,
    Maintain,
    Promote,
    Maneuver,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    Ask(Seat, Question),
    Part(Part, Seat),
    /// Every survivor's part, clockwise from the Momentum holder.
    Everybody(Part),
    RollForMomentum,
    BeginWave,
    #[default]
    OfferAction,
    /// The Roar, if the Action can have one.
    EndAction,
    MoveMomentum,
    PassMomentum,
    NextWave,
    EndWave,
    DetermineMomentum,
    Tell(Moment),
    Refill(Seat),
    Resupply(Seat),
    Overtime,
    Expire(Until),
    /// The places of cards that have left play can be taken again.
    Sweep,

    OfferCover,
    Defend,
    OfferShield,
    Strike,
    EndAttack,

    Check,
    News,
    /// The same, with the window ending at this seat.
    NewsBy(Seat),
    /// The abilities that wait, from this index on.
    Triggers(u8),
    /// Responses to the news from `first` on. So many have declined in a row before `seat`.
    Window {
        first: u8,
        seat: Seat,
        declined: u8,
    },
    CloseNews(u8),

    /// The cost of this index, of the innermost card or ability.
    Pay(u8),
    Aim,
    OfferFetch {
        left: u8,
        from: Seat,
    },
    Resolve,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Question {
    Bottom,
    /// The Field of the first of these.
    Place(Packed),
    Act,
    Target(Thing),
    Cover,
    Shield,
    Roar,
    Respond {
        first: u8,
        declined: u8,
    },
    Trigger(u8),
    X,
    Host,
    /// The card that pays the cost of this index.
    Payer(u8),
    Choose,
    May {
        otherwise: u8,
    },
    /// So many more from the hand.
    Discard(u8),
    /// So many more, for the `fetch` that the innermost ability has just passed, from this player.
    Take {
        left: u8,
        from: Seat,
    },
    /// Whether to keep the card at this index of the hand.
    Keep(u8),
    /// The first of `open` to be decided. `dropped` have been let go.
    Maintain {
        open: Packed,
        dropped: Packed,
    },
    /// `done` cannot be Promoted now.
    Promote {
        done: Packed,
        promoted: u8,
        reinforced: u8,
    },
}

/// [`Things`] with no alignment, which keeps a step small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Things", into = "Things")]
pub struct Packed([u8; 8]);

impl From<Things> for Packed {
    #[inline]
    fn from(things: Things) -> Self {
        Self(things.0.to_le_bytes())
    }
}

impl From<Packed> for Things {
    #[inline]
    fn from(packed: Packed) -> Self {
        Self(u64::from_le_bytes(packed.0))
    }
}

impl Play<'_> {
    /// A player who is out is asked nothing.
    #[inline]
    pub fn ask(&mut self, seat: Seat, question: Question) {
        if self.state.is_in(seat) {
            self.then([Step::Ask(seat, question)]);
        }
    }

    /// Runs until there is a question or the match is over.
    #[inline]
    pub fn run(&mut self) {
        while self.state.work.end.is_none() && self.state.question().is_none() {
            let step = self.state.work.steps.pop().expect("a Wave or a Breather is always pending");
            self.step(step);
        }
        if self.state.work.end.is_some() {
            self.drop_work();
        }
    }

    #[inline]
    fn step(&mut self, step: Step) {
        match step {
            Step::Ask(seat, question) => self.ask(seat, question),
            Step::Part(part, seat) if self.state.is_in(seat) => self.take_part(part, seat),
            Step::Part(..) => {}
            Step::Everybody(part) => {
                self.state
                    .clockwise(self.state.momentum)
                    .rev()
                    .for_each(|seat| self.then([Step::Part(part, seat)]));
            }
            Step::RollForMomentum => self.roll_for_momentum(),
            Step::BeginWave => self.begin_wave(),
            Step::OfferAction => self.offer_action(),
            Step::EndAction => self.end_action(),
            Step::PassMomentum => self.pass_momentum(),
            Step::NextWave => {
                self.state.wave += 1;
                self.begin_wave();
            }
            Step::MoveMomentum => self.move_momentum(),
            Step::EndWave => self.end_wave(),
            Step::DetermineMomentum => self.determine_momentum(),
            Step::Tell(moment) => self.tell_everybody(moment),
            Step::Refill(seat) => self.refill(seat),
            Step::Resupply(seat) => self.resupply(seat),
            Step::Overtime => self.compare_points(false),
            Step::Expire(until) => self.expire(until),
            Step::Sweep => self.sweep(),

            Step::OfferCover => self.offer_cover(),
            Step::Defend => self.defend(),
            Step::OfferShield => self.offer_shield(),
            Step::Strike => self.strike(),
            Step::EndAttack => self.end_attack(),

            Step::Check => self.check(),
            Step::News => self.news(),
            Step::NewsBy(actor) => self.news_by(actor),
            Step::Triggers(first) => self.triggers(first),
            Step::Window { first, seat, declined } => self.window(first, seat, declined),
            Step::CloseNews(first) => self.close_news(first),

            Step::Pay(cost) => self.pay(cost),
            Step::OfferFetch { left, from } => self.offer_fetch(left, from),
            Step::Aim => self.aim(),
            Step::Resolve => self.resolve(),
        }
    }
}

impl Stepwise for Ophidian {
    fn next(&self, state: &State) -> Next {
        match state.work.steps.top() {
            _ if state.work.end.is_some() => Next::Over,
            Some(Step::Ask(_, Question::Act)) => Next::Rest,
            Some(Step::Ask(..)) => Next::Question,
            Some(
                Step::EndAction
                | Step::MoveMomentum
                | Step::PassMomentum
                | Step::OfferAction
                | Step::EndWave,
            )
            | None => Next::Rest,
            Some(_) => Next::Step,
        }
    }

    fn answer(&self, state: &mut State, action: Action, table: &mut Table<Event>) {
        Play { game: self, state, table }.answer(action);
    }

    fn step(&self, state: &mut State, table: &mut Table<Event>) {
        if let Some(step) = state.work.steps.pop() {
            Play { game: self, state, table }.step(step);
        }
    }
}
