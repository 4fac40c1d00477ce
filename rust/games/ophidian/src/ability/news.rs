//! Triggers and Responses (`timing.triggers`, `timing.responses`).
//!
//! What happens is kept as news, and answered once the card or the step is over. Whether it is kept
//! depends on public facts alone, and a seat with nothing to use moves the window on just as one
//! that declines does (`info.silent-skips`).

use lanista_core::{Illegal, Seat, require};

use super::{DamageKind, Form, Frame, Happening, Moment, Period, Power, Waiting};
use crate::action::Action;
use crate::content::CardId;
use crate::event::Event;
use crate::piles::Pile;
use crate::state::Phase;
use crate::step::{Question, Step};
use crate::thing::{Thing, Things};
use crate::{Look, Play};

/// `end.action-cap`
const MAX_CHAIN: u8 = 100;
/// Room for all the steps that one card, or one Attack, can have pending.
const HEADROOM: usize = 32;

/// Why an ability of this form is not for the moment.
#[cold]
fn misused(form: Form) -> Illegal {
    let (rule, reason) = match form {
        Form::Action => ("momentum.holder-acts", "that is an Action, and one is under way"),
        Form::Response => {
            ("momentum.response-timing", "a Response is used only at the moment that it names")
        }
        Form::Triggered => ("timing.triggers", "that ability waits to be set off"),
        Form::Standing | Form::Card => {
            ("general.card-wins", "that ability works without being used")
        }
    };
    Illegal { rule, reason }
}

impl Look<'_> {
    /// Whether one more card or ability can begin in this Action.
    #[inline]
    pub fn has_room(self) -> bool {
        let work = &self.state.work;
        work.deed.chain < MAX_CHAIN
            && work.steps.room() > HEADROOM
            && work.frames.len() < work.frames.capacity()
            && work.answered.len() < work.answered.capacity()
    }

    #[inline]
    fn is_set_off(self, power: &Power, frame: &Frame, news: &Happening) -> bool {
        let Some(trigger) =
            power.ability.trigger.as_ref().filter(|trigger| trigger.moment == news.moment)
        else {
            return false;
        };
        (trigger.kind == DamageKind::Any || trigger.kind == news.kind)
            && trigger
                .subject
                .as_ref()
                .is_none_or(|group| !self.scope(frame).among(news.subject.into(), group).is_empty())
            && trigger
                .card
                .as_ref()
                .is_none_or(|group| news.card.is_some_and(|card| self.game.card(card).is_of(group)))
    }

    /// The frame of an ability of a card, if that is of this form and is not used up or lost.
    #[inline]
    pub fn ability_in(self, piece: Thing, slot: u8, form: Form) -> Result<Frame, Illegal> {
        let found = ((self.state.present | self.state.gone) & Things::PIECES)
            .contains(piece)
            .then(|| self.face(piece).powers.iter().find(|it| it.0 == slot));
        let &(_, id) = found.flatten().ok_or(Illegal {
            rule: "general.card-wins",
            reason: "that card has no such ability; one that is granted goes by its Pump",
        })?;
        let (power, frame) = (self.game.power(id), self.frame_for(piece, slot, id));
        if power.form != form {
            return Err(misused(power.form));
        }
        let is_spent = self.state[piece].used.iter().any(|slots| slots >> slot & 1 == 1);
        require(!is_spent, "general.card-wins", "that ability is used up for now")?;
        require(!self.is_blank(&frame), "general.card-wins", "it has lost its abilities")?;
        Ok(frame)
    }

    /// `card.pump-user`, `info.chooser`
    #[inline]
    pub fn check_user(self, seat: Seat, piece: Thing, frame: &Frame) -> Result<(), Illegal> {
        let rule = if self.state.pumps.contains(piece) { "card.pump-user" } else { "info.chooser" };
        require(frame.seat == seat, rule, "that ability is not yours to use")
    }

    /// The first of the open news that a Response can answer, as its frame. News of something that has
    /// left play comes last.
    #[inline]
    pub fn answering(
        self,
        frame: Frame,
        first: u8,
        check: impl Fn(&Frame) -> Result<(), Illegal>,
    ) -> Result<Frame, Illegal> {
        let (power, work) = (self.game.power(frame.ability), &self.state.work);
        let mut result = Err(Illegal {
            rule: "momentum.response-timing",
            reason: "that does not answer what has just happened",
        });
        for news in &work.news[first.into()..work.told.into()] {
            let (frame, is_there) =
                (Frame { news: Some(*news), ..frame }, self.state.present.contains(news.subject));
            if (is_there || result.is_err()) && self.is_set_off(power, &frame, news) {
                match check(&frame) {
                    Ok(()) if is_there => return Ok(frame),
                    checked => result = result.or(checked.map(|()| frame)),
                }
            }
        }
        result
    }

    pub fn responding_ability(
        self,
        seat: Seat,
        piece: Thing,
        slot: u8,
        first: u8,
    ) -> Result<Frame, Illegal> {
        let frame = self.ability_in(piece, slot, Form::Response)?;
        self.check_user(seat, piece, &frame)?;
        require(self.state.present.contains(piece), "zone.destroy", "that card has left play")?;
        require(
            !self.state.work.answered.contains(&Waiting { piece, slot, news: first }),
            "timing.responses",
            "it has been used in this window",
        )?;
        self.answering(frame, first, |frame| self.check_declaring(frame, false))
    }

    /// Calls `offer` with each Response that a seat has, until it returns true.
    #[inline]
    pub fn any_response(
        self,
        seat: Seat,
        first: u8,
        mut offer: impl FnMut(Action) -> bool,
    ) -> bool {
        let (work, piles) = (&self.state.work, &self.state[seat].piles);
        let open = work.news[first.into()..work.told.into()].iter();
        let (moments, listeners) = open.fold((0, Things::NONE), |(all, listeners), it| {
            (all | it.moment.bit(), listeners | self.state.indexes.listeners[it.moment.index()])
        });
        let cards = &self.game.library.cards;
        let answers =
            |id: CardId| cards.get(usize::from(id.0)).is_some_and(|it| it.answers & moments != 0);
        // Most hands have no such card, which is quicker to see than which cards are copies.
        let may_answer = piles.get(Pile::Hand).iter().any(|held| answers(held.card()));
        may_answer
            && piles.distinct(Pile::Hand).any(|(at, card)| {
                answers(card)
                    && self.responding_card(seat, at, first).is_ok()
                    && offer(Action::Play(at))
            })
            || (listeners & self.state.present).iter().any(|piece| {
                let mut slots = self
                    .face(piece)
                    .powers
                    .iter()
                    .filter(|it| self.game.power(it.1).form == Form::Response);
                slots.any(|&(slot, _)| {
                    self.responding_ability(seat, piece, slot, first).is_ok()
                        && offer(Action::Use(piece, slot))
                })
            })
    }

    /// The frame of a triggered ability that waits, if it can still be used.
    pub fn frame_of(self, waiting: &Waiting) -> Option<Frame> {
        let news = *self.state.work.news.get(usize::from(waiting.news))?;
        let frame = Frame {
            news: Some(news),
            ..self.ability_in(waiting.piece, waiting.slot, Form::Triggered).ok()?
        };
        let is_its_own_end = matches!(
            news.moment,
            Moment::Destroyed | Moment::Damaged | Moment::Hurts | Moment::AttackEnded
        ) && (news.subject == waiting.piece
            || self.state[waiting.piece].host == Some(news.subject));
        let can_act = self.state.is_in(frame.seat)
            && (self.state.present.contains(waiting.piece) || is_its_own_end);
        (can_act
            && self.is_set_off(self.game.power(frame.ability), &frame, &news)
            && self.check_declaring(&frame, false).is_ok())
        .then_some(frame)
    }

    /// The first ability, clockwise from the holder of Momentum, that replaces a card's Destruction.
    pub fn replacement(self, dying: Thing) -> Option<(Thing, u8, Frame)> {
        let (news, holders) = (
            Happening::new(Moment::WouldFall, dying),
            self.state.indexes.listeners[Moment::WouldFall.index()],
        );
        let pieces = self
            .state
            .clockwise(self.state.momentum)
            .flat_map(|seat| (holders & self.state.of(seat)).iter());
        pieces
            .flat_map(|piece| self.face(piece).powers.iter().map(move |it| (piece, it.0)))
            .find_map(|(piece, slot)| {
                let frame = Frame {
                    news: Some(news),
                    ..self.ability_in(piece, slot, Form::Triggered).ok()?
                };
                (self.is_set_off(self.game.power(frame.ability), &frame, &news)
                    && self.check_declaring(&frame, false).is_ok())
                .then_some((piece, slot, frame))
            })
    }

    /// A seat's abilities that wait from `first` on, each with its index and frame.
    pub fn waiting(self, first: u8, seat: Seat) -> impl Iterator<Item = (usize, Waiting, Frame)> {
        let all = self.state.work.waiting.iter().enumerate().skip(first.into());
        all.filter_map(move |(at, waiting)| {
            Some((at, *waiting, self.frame_of(waiting).filter(|frame| frame.seat == seat)?))
        })
    }
}

impl Play<'_> {
    /// In a Breather only its own steps are news (`rest.step-by-step`).
    #[inline]
    pub fn tell(&mut self, news: Happening) {
        let has_audience = self.game.library.answered & news.moment.bit() != 0
            || !self.state.indexes.listeners[news.moment.index()].is_empty();
        let is_in_season = self.state.phase == Phase::Wave || news.moment >= Moment::Determine;
        if has_audience && is_in_season && self.state.work.news.try_push(news).is_some() {
            self.cut_short();
        }
    }

    pub fn tell_everybody(&mut self, moment: Moment) {
        self.tell(Happening::new(moment, Thing::player(self.state.momentum)));
        self.news();
    }

    #[inline]
    pub fn news(&mut self) {
        self.news_by(self.state.work.frames.last().map_or(self.state.momentum, |frame| frame.seat));
    }

    /// Opens the news that has not been answered: triggers, and then a window that ends with `actor`.
    #[inline]
    pub fn news_by(&mut self, actor: Seat) {
        let (first, end) = (self.state.work.told, self.state.work.news.len() as u8);
        if first < end {
            self.state.work.told = end;
            self.then([
                Step::Window { first, seat: self.state.after(actor), declined: 0 },
                Step::CloseNews(first),
            ]);
            self.gather(first..end);
        }
    }

    /// Sets off the triggered abilities for this news.
    #[inline]
    fn gather(&mut self, news: std::ops::Range<u8>) {
        let first = self.state.work.waiting.len();
        for news in news {
            let moment = self.state.work.news[usize::from(news)].moment;
            for piece in self.state.indexes.listeners[moment.index()].iter() {
                for &(slot, id) in &self.game.card(self.state[piece].card).faces
                    [usize::from(self.state[piece].face)]
                .powers
                {
                    let (power, waiting) = (self.game.power(id), Waiting { piece, slot, news });
                    let is_set_off = power.form == Form::Triggered
                        && power.hooks.moments == moment.bit()
                        && self.look().frame_of(&waiting).is_some();
                    if is_set_off && self.state.work.waiting.try_push(waiting).is_some() {
                        self.cut_short();
                    }
                }
            }
        }
        if self.state.work.waiting.len() > first {
            self.then([Step::Triggers(first as u8)]);
        }
    }

    pub fn triggers(&mut self, first: u8) {
        let look = self.look();
        let next = self
            .state
            .clockwise(self.state.momentum)
            .find_map(|seat| look.waiting(first, seat).next());
        let Some((at, _, frame)) = next.filter(|_| look.has_room()) else {
            if next.is_some() {
                self.cut_short();
            }
            return self.state.work.waiting.truncate(first.into());
        };
        let is_a_choice = self.game.power(frame.ability).is_optional()
            || look.waiting(first, frame.seat).nth(1).is_some();
        self.then([Step::Triggers(first)]);
        if is_a_choice {
            self.ask(frame.seat, Question::Trigger(first))
        } else {
            self.use_waiting(at, frame)
        }
    }

    pub fn use_waiting(&mut self, at: usize, frame: Frame) {
        let waiting = self.state.work.waiting.remove(at);
        self.use_ability(waiting.piece, waiting.slot, frame);
    }

    pub fn use_ability(&mut self, piece: Thing, slot: u8, frame: Frame) {
        if let Some(period) = self.game.power(frame.ability).limit {
            self.state[piece].used[period.index()] |= 1 << slot;
            self.state.work.deed.has_limits |= period == Period::Action;
        }
        self.emit(|look| Event::Ability(look.name(frame.this.unwrap_or(piece)), frame.ability));
        self.declare(frame);
    }

    #[inline]
    pub fn window(&mut self, first: u8, mut seat: Seat, declined: u8) {
        if !self.look().has_room() {
            // Whether anybody had a Response to lose is a secret, so it is a cut either way.
            return self.cut_short();
        } else if !self.state.is_in(seat) {
            seat = self.state.after(seat);
        }
        for declined in declined..self.state.survivors().len() {
            if self.game.options.never_skipped.0.contains(seat)
                || self.look().any_response(seat, first, |_| true)
            {
                return self.ask(seat, Question::Respond { first, declined });
            }
            seat = self.state.after(seat);
        }
    }

    pub fn close_news(&mut self, first: u8) {
        let work = &mut self.state.work;
        work.news.truncate(first.into());
        work.told = first;
        work.answered.retain(|used| used.news < first);
    }
}
