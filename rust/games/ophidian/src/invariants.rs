//! What the rules keep true at every decision, and at the end.

use lanista_core::{Illegal, Seat, Seats, follows_from_the_rest, require};

use crate::Look;
use crate::ability::{Period, Source, Stat, Until};
use crate::content::{CardId, Kind, MAX_REINFORCEMENTS, MAX_TEAM};
use crate::piles::{Held, MAX_DECK, Pile};
use crate::state::{Phase, State};
use crate::step::{Question, Step};
use crate::thing::{MAX_SEATS, Thing, Things};

/// A print of the cards that each player owns, taken when a state is made. Play moves cards and never
/// changes it. It is not saved, and a view has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    strategies: [Tally; MAX_SEATS],
    gladiators: [Tally; MAX_SEATS],
}

follows_from_the_rest!(Census);

/// How many cards, and a sum over them that their order does not change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Tally {
    count: u16,
    sum: u16,
}

impl Tally {
    fn of(cards: impl Iterator<Item = CardId>) -> Self {
        cards.fold(Self::default(), |Self { count, sum }, CardId(id)| Self {
            count: count + 1,
            sum: sum.wrapping_add(id.wrapping_mul(id)),
        })
    }
}

impl State {
    pub fn take_census(&mut self) {
        for seat in 0..MAX_SEATS as Seat {
            self.census.strategies[usize::from(seat)] = Tally::of(self.strategies_of(seat));
            self.census.gladiators[usize::from(seat)] = Tally::of(self.gladiators_of(seat));
        }
    }

    fn cards_of(&self, seat: Seat, among: Things) -> impl Iterator<Item = CardId> + Clone {
        among.iter().filter(move |&it| self[it].owner == seat).map(|it| self[it].card)
    }

    /// In its piles, in play, under other cards, and being played.
    fn strategies_of(&self, seat: Seat) -> impl Iterator<Item = CardId> {
        let under = self.under.iter().filter(move |it| it.owner == seat).map(|it| &it.held);
        let played = self.work.frames.iter().filter(move |it| it.owner == seat);
        (self[seat].piles.all().iter().chain(under).map(|held| held.card()))
            .chain(self.cards_of(seat, self.in_play() - self.gladiators))
            .chain(played.filter_map(|frame| frame.card))
    }

    /// In play, in its Pyre and in its Stack.
    fn gladiators_of(&self, seat: Seat) -> impl Iterator<Item = CardId> + Clone {
        self.cards_of(seat, self.in_play() & self.gladiators)
            .chain(self[seat].pyre.iter().map(|fallen| fallen.card))
            .chain(self[seat].stack.iter().map(|held| held.card()))
    }
}

fn is_within(some: Things, all: Things) -> bool {
    (some - all).is_empty()
}

impl Look<'_> {
    pub fn invariants(self) -> Result<(), Illegal> {
        let state = self.state;
        self.check_references()?;
        self.check_masks()?;
        state.in_play().iter().try_for_each(|piece| self.check_piece(piece))?;
        self.seats().try_for_each(|seat| self.check_player(seat))?;
        self.check_statuses()?;
        self.check_work()?;
        match state.question() {
            Some((seat, question)) => self.check_question(seat, question),
            None => Ok(()),
        }
    }

    /// Whatever is named is there to be looked up. The other checks, and the indexes, rely on this.
    pub fn check_references(self) -> Result<(), Illegal> {
        let (state, work, cards) = (self.state, &self.state.work, &self.game.library.cards);
        let is_seat = |seat: Seat| usize::from(seat) < self.game.decks.len();
        let card = |id: CardId| cards.get(usize::from(id.0));
        let has_face = |id, face: u8| card(id).is_some_and(|it| usize::from(face) < it.faces.len());
        let is_strategy = |id| card(id).is_some_and(|it| it.is_strategy());
        let placed = (state.present | state.gone) & Things::PIECES;
        require(
            is_seat(state.momentum)
                && is_seat(state.opener)
                && state.survivors().seats().all(is_seat)
                && work.starved.iter().all(|&seat| is_seat(seat)),
            "multi.free-for-all",
            "a seat is not at the table",
        )?;
        require(
            placed.iter().all(|it| it.index() < state.pieces.len())
                && state.pieces.iter().all(|it| {
                    has_face(it.card, it.face) && is_seat(it.owner) && is_seat(it.controller)
                }),
            "promote.face",
            "a place in play shows no face of a player's card",
        )?;
        for pump in state.in_play().iter() {
            let hosts = std::iter::successors(state[pump].host, |&host| {
                state.in_play().contains(host).then(|| state[host].host)?
            });
            require(
                hosts.zip(1..).all(|(host, depth)| {
                    state.in_play().contains(host) && depth <= state.pumps.len()
                }),
                "card.pump-host",
                "a Pump rests on itself, or on a card that is out of play",
            )?;
        }
        for player in &state.players {
            require(
                player.piles.is_divided()
                    && player.piles.all().iter().all(|held| is_strategy(held.card())),
                "deck.no-gladiators",
                "a pile holds something other than Strategy cards",
            )?;
            require(
                player
                    .stack
                    .iter()
                    .all(|held| card(held.card()).is_some_and(|it| it.kind == Kind::Reinforcement)),
                "team.stack",
                "a Stack holds something other than Reinforcements",
            )?;
            require(
                player.pyre.iter().all(|it| has_face(it.card, it.face) && !is_strategy(it.card)),
                "damage.pyre",
                "a Pyre holds something other than Gladiators",
            )?;
        }
        require(
            state.under.iter().all(|it| {
                state.in_play().contains(it.cover)
                    && is_seat(it.owner)
                    && is_strategy(it.held.card())
            }),
            "zone.under-destroyed",
            "something other than a Strategy card lies under a card, or that card is out of play",
        )?;
        require(
            work.frames.iter().all(|it| {
                is_seat(it.seat)
                    && is_seat(it.owner)
                    && it.card.is_none_or(is_strategy)
                    && is_within(
                        Things::of(it.carrier) | Things::of(it.this) | Things::of(it.host),
                        placed,
                    )
            }) && work.waiting.iter().all(|it| placed.contains(it.piece)),
            "card.needs-target",
            "an ability that is under way belongs to no card or player",
        )?;
        require(
            work.attacks.iter().all(|it| {
                is_seat(it.seat)
                    && is_within(
                        Things::only(it.attacker) | it.defender.into(),
                        placed - state.pumps,
                    )
            }),
            "attack.targets",
            "an Attack is not between Characters",
        )
    }

    fn check_masks(self) -> Result<(), Illegal> {
        let state = self.state;
        let placed = state.in_play() | state.gone;
        require(
            is_within(state.gone, Things::PIECES - state.present),
            "zone.destroy",
            "a card has left play and is still in it",
        )?;
        require(
            state.gladiators == placed.such_that(|it| !self.card(it).is_strategy())
                && state.pumps == placed.such_that(|it| self.card(it).kind == Kind::Pump),
            "general.characters",
            "a card in play is taken for another type",
        )?;
        require(
            (0..).zip(state.controlled).all(|(seat, controlled)| {
                controlled == placed.such_that(|it| state[it].controller == seat)
            }),
            "info.chooser",
            "a card is listed under a player who does not control it",
        )?;
        require(is_within(state.set, placed), "set.stays", "something out of play is Set")?;
        require(
            is_within(state.in_action | state.raging, placed - state.pumps),
            "general.fields",
            "something other than a Character is in a Field, or Raging",
        )?;
        require(
            state.indexes == self.game.indexes_of(state),
            "card.modifiers",
            "the indexes of abilities do not follow from the cards in play",
        )
    }

    pub fn check_piece(self, piece: Thing) -> Result<(), Illegal> {
        let (state, own, card) = (self.state, &self.state[piece], self.card(piece));
        require(card.kind != Kind::QuickHit, "play.quick-hit", "a Quick-Hit is in play")?;
        require(
            (card.kind == Kind::Pump) == own.host.is_some(),
            "play.pump",
            "a Pump has no host, or another card has one",
        )?;
        require(
            state.is_in(own.owner) && state.is_in(own.controller),
            "multi.elimination",
            "a player who is out owns or controls a card in play",
        )?;
        require(
            card.is_strategy() || own.controller == own.owner,
            "team.size",
            "a Gladiator has left its team",
        )?;
        require(
            own.wounds == 0 || card.kind != Kind::Pump,
            "damage.wounds-stay",
            "only a Character can have wounds",
        )?;
        require(
            own.wounds <= 250 && own.counters <= 99,
            "card.modifiers",
            "a card has more wounds or counters than it can hold",
        )?;
        require(
            own.discount <= card.patron,
            "team.patron-amount",
            "it has taken more than its Patron Discount",
        )?;
        require(
            own.hurt_by.is_none() || state.work.hurt.contains(piece) || state.work.end.is_some(),
            "score.credit",
            "a blow that has been outlived still counts",
        )?;
        require(
            own.used[Period::Action.index()] == 0
                || state.work.deed.has_limits
                || state.work.end.is_some(),
            "general.card-wins",
            "an ability that is once per Action is used up for another Action",
        )?;
        let earlier = state.in_play().iter().take_while(|&it| it != piece);
        for twin in earlier.map(|it| &state[it]).filter(|it| it.card == own.card) {
            require(!card.is_unique, "play.unique", "another copy of this Unique card is in play")?;
            require(
                (twin.owner, twin.copy) != (own.owner, own.copy),
                "deck.three-copies",
                "one copy of a card is in play twice",
            )?;
        }
        Ok(())
    }

    pub fn check_player(self, seat: Seat) -> Result<(), Illegal> {
        let (state, player, at) = (self.state, &self.state[seat], usize::from(seat));
        let (strategies, team) = (Tally::of(state.strategies_of(seat)), state.gladiators_of(seat));
        require(
            strategies == state.census.strategies[at] && usize::from(strategies.count) <= MAX_DECK,
            "deck.minimum",
            "a player's Strategy cards are not those that they began with",
        )?;
        // The team of a player who is out is taken off the table.
        require(
            !state.is_in(seat) || Tally::of(team.clone()) == state.census.gladiators[at],
            "damage.pyre",
            "a player's Gladiators are not those that they began with",
        )?;
        require(
            team.clone().enumerate().all(|(at, card)| team.clone().take(at).all(|it| it != card)),
            "team.no-duplicates",
            "the same Gladiator is there twice, over play, the Pyre and the Stack",
        )?;
        let reserves =
            team.clone().filter(|&it| self.game.card(it).kind == Kind::Reinforcement).count();
        require(
            team.count() - reserves <= MAX_TEAM && usize::from(player.team) <= MAX_TEAM,
            "team.size",
            "more than 4 Gladiators have started",
        )?;
        require(
            reserves <= MAX_REINFORCEMENTS,
            "team.three-reinforcements",
            "there are more than 3 Reinforcements, over play, the Pyre and the Stack",
        )?;
        let fielded = state.of(seat) & state.gladiators;
        require(
            fielded.len() <= player.team,
            "rest.reinforcement-slots",
            "more Gladiators are in play than the team started with",
        )?;
        require(
            fielded.such_that(|it| state[it].discount > 0).len() <= 1,
            "team.patron-once",
            "two Gladiators have taken a Patron Discount",
        )?;
        require(
            player.pools.iter().all(|&it| it <= 9999),
            "combat.cheer-lasts",
            "Resources, Cheer or VP are out of bounds",
        )?;
        let all_known = |pile, seats: Seats| {
            player.piles.get(pile).iter().all(|held| held.known().0 & seats.0 == seats.0)
        };
        require(
            all_known(Pile::Hand, Seats::only(seat))
                && all_known(Pile::Discard, Held::new(CardId::HIDDEN, Seats::ALL).known())
                && player.piles.get(Pile::Deck).iter().all(|held| held.known() == Seats::NONE),
            "info.hidden",
            "a hand is not known to its player or a Discard Pile to all, or a shuffled card is known",
        )?;
        require(
            [Pile::Hand, Pile::Deck]
                .into_iter()
                .all(|pile| player.piles.get(pile).is_sorted_by_key(|held| held.card())),
            "info.hidden",
            "the order of a hand or a shuffled Deck says something",
        )
    }

    fn check_statuses(self) -> Result<(), Illegal> {
        let state = self.state;
        for status in &state.statuses {
            require(
                is_within(Things::of(status.stand_in()) | status.thing.into(), state.present),
                "card.modifiers",
                "an effect lasts on something that has gone, or passes Damage to it",
            )?;
            match status.until {
                Until::Source(piece) => require(
                    state.in_play().contains(piece),
                    "card.modifiers",
                    "an effect has outlasted its card",
                ),
                Until::Momentum(seat) => require(
                    self.seats().any(|it| it == seat) && state.is_in(seat),
                    "momentum.until-you-gain",
                    "an effect waits for a player who is out",
                ),
                _ => Ok(()),
            }?;
            require(
                status.stat != Stat::Control
                    || (state.in_play() - state.gladiators).contains(status.thing)
                        && self.seats().any(|seat| seat as i8 == status.value),
                "general.card-wins",
                "something other than a player's Minion or Pump is lent",
            )?;
        }
        Ok(())
    }

    fn check_work(self) -> Result<(), Illegal> {
        let (state, work, options) = (self.state, &self.state.work, &self.game.options);
        require(
            state.survivors().len() >= 2,
            "multi.elimination",
            "fewer than two players are in",
        )?;
        require(
            state.wave >= 1 && (state.phase != Phase::Setup || state.wave == 1),
            "general.four-waves",
            "there is no such Wave",
        )?;
        require(
            i32::from(state.actions) <= options.action_cap.0,
            "end.action-cap",
            "a Wave has gone past its cap",
        )?;
        let pending = |wanted: fn(&Step) -> bool| work.steps.iter().filter(|it| wanted(it)).count();
        require(
            pending(|it| *it == Step::Resolve) == work.frames.len(),
            "card.needs-target",
            "a card or an ability has begun and will not resolve",
        )?;
        require(
            pending(|it| *it == Step::EndAttack) == work.attacks.len()
                && (work.attacks.is_empty() || state.phase == Phase::Wave),
            "timing.attack-steps",
            "an Attack will not end, or is outside a Wave",
        )?;
        require(
            usize::from(work.told) <= work.news.len()
                && (work.told == 0) == (pending(|it| matches!(it, Step::CloseNews(_))) == 0)
                && work.waiting.iter().chain(&work.answered).all(|it| it.news < work.told),
            "timing.responses",
            "a window will not close, or an ability answers one that has",
        )?;
        let Some(end) = work.end else { return Ok(()) };
        require(
            !end.leaders.is_empty() && is_within(end.leaders, state.survivors()),
            "multi.elimination",
            "the match has ended with no leader, or with one who is out",
        )?;
        require(work.steps.top().is_none(), "win.order", "play goes on after the end")
    }

    fn check_question(self, seat: Seat, question: Question) -> Result<(), Illegal> {
        let (state, work) = (self.state, &self.state.work);
        require(
            self.seats().any(|it| it == seat) && state.is_in(seat),
            "multi.elimination",
            "a player who is out is asked",
        )?;
        let is_in_place = match question {
            Question::Act => return self.check_rest(seat),
            Question::Target(piece) => (state.of(seat) & state.characters()).contains(piece),
            Question::Cover | Question::Shield => work.attacks.last().is_some_and(|attack| {
                !attack.has_struck && state.of(seat).contains(attack.defender)
            }),
            Question::Roar => state.phase == Phase::Wave && seat != state.momentum,
            Question::Respond { first, .. } => first < work.told,
            Question::Trigger(first) => usize::from(first) < work.waiting.len(),
            Question::X
            | Question::Host
            | Question::Payer(_)
            | Question::Choose
            | Question::May { .. } => work.frames.last().is_some_and(|frame| frame.seat == seat),
            Question::Take { left, from } => {
                let hand = state[from].piles.get(Pile::Hand);
                let fetch = work.frames.last().and_then(|frame| self.game.fetch_in(frame));
                // Cards that are drawn between two picks are not shown, but the first follows a look.
                fetch.is_some_and(|(_, source, _)| {
                    let is_first = left == state.frame().value.unsigned_abs();
                    source != Source::Hand
                        || !is_first
                        || hand.iter().all(|it| it.known().contains(seat))
                })
            }
            Question::Discard(left) => left > 0 && !work.frames.is_empty(),
            Question::Bottom => state.phase != Phase::Wave,
            Question::Keep(at) => {
                state.phase == Phase::Breather
                    && usize::from(at) < state[seat].piles.len(Pile::Hand)
            }
            Question::Place(left) => {
                state.phase != Phase::Wave && is_within(left.into(), state.of(seat) - state.pumps)
            }
            Question::Maintain { open, dropped } => {
                state.phase == Phase::Breather
                    && is_within(Things::from(open) | dropped.into(), state.of(seat))
            }
            Question::Promote { .. } => state.phase == Phase::Breather,
        };
        require(is_in_place, "end.never-stuck", "a question is asked out of its place")
    }

    /// Between Actions, all that the last one began is over and has been checked.
    fn check_rest(self, seat: Seat) -> Result<(), Illegal> {
        let (state, work) = (self.state, &self.state.work);
        require(
            state.phase == Phase::Wave && seat == state.momentum,
            "momentum.holder-acts",
            "an Action is offered outside a Wave, or without Momentum",
        )?;
        require(
            work.steps.iter().count() == 1
                && work.news.is_empty()
                && (state.gone | work.hurt | work.reprieved).is_empty(),
            "momentum.holder-acts",
            "an Action is offered before the last is over",
        )?;
        require(state.passes < state.survivors().len(), "pass.wave-end", "everybody has Passed")?;
        require(self.sudden_end().is_none(), "timing.state-check", "a win has gone unnoticed")?;
        require(
            state.survivors().seats().all(|seat| {
                !(state.of(seat) & state.gladiators).is_empty() && !work.starved.contains(&seat)
            }),
            "multi.elimination",
            "a player is in without a Gladiator, or after failing a Draw",
        )?;
        // An ability can change these with no check to follow, as Momentum moves or a Wave begins.
        let plain = state.characters() - self.touched(Stat::Life) - self.touched(Stat::Rage);
        let [dying, raging] = self.dying_and_raging();
        require(
            (dying & plain).is_empty(),
            "damage.destroyed",
            "wounds have reached a Character's Life",
        )?;
        require(
            ((raging ^ state.raging) & plain).is_empty(),
            "rage.threshold",
            "who is Raging does not follow from the wounds",
        )
    }
}
