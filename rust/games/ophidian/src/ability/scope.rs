//! What an ability's words refer to in a given state.

use lanista_core::ability::{Amount, Group, Reader};

use super::{Counter, Filter, Frame, Source, Test, Words};
use crate::Look;
use crate::content::{Card, Face, Kind, Number};
use crate::piles::Pile;
use crate::thing::{Thing, Things};

#[derive(Clone, Copy)]
pub struct Scope<'a> {
    look: Look<'a>,
    frame: &'a Frame,
}

impl<'a> Look<'a> {
    #[inline]
    pub fn scope(self, frame: &'a Frame) -> Scope<'a> {
        Scope { look: self, frame }
    }
}

/// Whether what is printed on a card passes a filter that [`Filter::is_printed`].
fn shows(card: &Card, face: &Face, filter: &Filter) -> bool {
    match filter {
        Filter::Character => card.kind <= Kind::Minion,
        Filter::Kind(kind) => card.kind == *kind,
        Filter::Discipline(discipline) => face.disciplines.iter().any(|it| it.0 == *discipline),
        Filter::Keyword(word) => face.keywords.contains(word),
        Filter::Named(id) => card.id == *id,
        Filter::Unique => card.is_unique,
        Filter::Costing(most) => {
            card.is_strategy()
                && !matches!(card.cost, Number::Fixed(cost) if i32::from(cost) > *most)
        }
        Filter::Not(group) => !card.is_of(group),
        _ => true,
    }
}

impl Card {
    /// For a card that is out of play.
    pub fn is_of(&self, group: &Group<Words>) -> bool {
        group.0.iter().all(|filter| shows(self, &self.faces[0], filter))
    }
}

impl Scope<'_> {
    /// Those in play. One that is named counts even if it has just left.
    #[inline]
    pub fn members(self, group: &Group<Words>) -> Things {
        let state = self.look.state;
        self.among(
            if group.0.iter().any(Filter::is_a_name) {
                state.present | state.gone
            } else {
                state.present
            },
            group,
        )
    }

    /// Those that an ability can choose or affect (`multi.reach`).
    #[inline]
    pub fn in_reach(self, group: &Group<Words>) -> Things {
        self.among(self.look.reach(self.frame.seat), group)
    }

    #[inline]
    pub fn among(self, things: Things, group: &Group<Words>) -> Things {
        let things = if group.0.iter().any(Filter::sets_the_kind) {
            things
        } else {
            (things & Things::PIECES) - self.look.state.pumps
        };
        self.narrowed(things, group)
    }

    #[inline]
    fn narrowed(self, mut things: Things, group: &Group<Words>) -> Things {
        for filter in &group.0 {
            if things.is_empty() {
                break;
            }
            things = things & self.passing(things, filter);
        }
        things
    }

    /// It may give more than `things`, where that is quicker. The commonest filters need no call.
    #[inline(always)]
    fn passing(self, things: Things, filter: &Filter) -> Things {
        let (frame, state, pieces) = (self.frame, self.look.state, things & Things::PIECES);
        match filter {
            Filter::This => Things::of(frame.this),
            Filter::Chosen => Things::of(frame.chosen),
            Filter::Ally => state.controlled[usize::from(frame.seat)],
            Filter::Enemy => pieces - state.controlled[usize::from(frame.seat)],
            Filter::Card => pieces,
            Filter::Character => pieces - state.pumps,
            Filter::Gladiator => state.gladiators,
            Filter::Kind(Kind::Pump) => state.pumps,
            Filter::Kind(Kind::Minion) => pieces - state.pumps - state.gladiators,
            _ => self.described(things, filter),
        }
    }

    #[inline(never)]
    fn described(self, things: Things, filter: &Filter) -> Things {
        let (look, frame, state, pieces) =
            (self.look, self.frame, self.look.state, things & Things::PIECES);
        let (attack, you) = (|| state.work.attacks.last(), Thing::player(frame.seat));
        match filter {
            Filter::Carrier => Things::of(frame.carrier),
            Filter::Host => Things::of(frame.carrier.map_or(frame.host, |pump| state[pump].host)),
            Filter::It => Things::of(frame.news.map(|news| news.subject)),
            Filter::Source => Things::of(frame.news.and_then(|news| news.other)),
            Filter::Earlier => Things::of(frame.earlier),
            Filter::Attacker => Things::of(attack().map(|it| it.attacker)),
            Filter::Defender => Things::of(attack().map(|it| it.defender)),
            Filter::You => you.into(),
            Filter::Favorite => Things::of(look.favorite().map(Thing::player)),
            Filter::Holder => Thing::player(state.momentum).into(),
            Filter::Player => Things::PLAYERS,
            Filter::Opponent => Things::PLAYERS.without(you),
            Filter::ControllerOf(group) => {
                self.members(group).iter().map(|it| Thing::player(state.controller(it))).collect()
            }
            Filter::ControlledBy(group) => self
                .members(group)
                .seats()
                .fold(Things::NONE, |all, seat| all | state.controlled[usize::from(seat)]),
            Filter::Not(group) => things - self.narrowed(things, group),
            Filter::Level(least) => {
                (pieces & state.gladiators).such_that(|it| i32::from(look.face(it).level) >= *least)
            }
            Filter::Set(true) => state.set,
            Filter::Set(false) => pieces - state.set,
            Filter::Raging => (pieces - state.pumps).such_that(|it| look.is_raging(it)),
            Filter::Wounds(least) => pieces.such_that(|it| i32::from(state[it].wounds) >= *least),
            Filter::Counters => pieces.such_that(|it| state[it].counters > 0),
            Filter::Field(field) => state.in_field(*field),
            Filter::Carrying(group) => self
                .narrowed(state.pumps & state.present, group)
                .iter()
                .filter_map(|pump| state[pump].host)
                .collect(),
            Filter::AttachedTo(group) => {
                let hosts = self.members(group);
                (pieces & state.pumps)
                    .such_that(|pump| state[pump].host.is_some_and(|host| hosts.contains(host)))
            }
            _ => pieces.such_that(|it| shows(look.card(it), look.face(it), filter)),
        }
    }

    /// Of an amount that has no dice.
    #[inline]
    pub fn value(self, amount: &Amount<Words>) -> i32 {
        amount.value(0, &self)
    }

    /// `general.x-values`
    pub fn x(self) -> i32 {
        let (look, frame) = (self.look, self.frame);
        let face = frame
            .carrier
            .map(|piece| look.face(piece))
            .or_else(|| Some(&look.game.card(frame.card?).faces[0]));
        match face.and_then(|face| face.x.as_ref()) {
            _ if frame.has_picked_x => frame.x.into(),
            Some((amount, _)) => self.value(amount),
            None => frame.carrier.map_or(0, |piece| look.state[piece].x).into(),
        }
    }
}

impl Reader<Words> for Scope<'_> {
    #[inline]
    fn count(&self, group: &Group<Words>) -> i32 {
        self.members(group).len().into()
    }

    fn counter(&self, counter: &Counter) -> i32 {
        let (look, state) = (self.look, self.look.state);
        let pieces = |group, each: &dyn Fn(Thing) -> u8| {
            (self.members(group) & Things::PIECES).iter().map(|it| i32::from(each(it))).sum()
        };
        match counter {
            Counter::X => self.x(),
            Counter::Wave => state.wave.into(),
            Counter::Damage => self.frame.news.map_or(0, |news| news.amount).into(),
            Counter::Wounds(group) => pieces(group, &|it| state[it].wounds),
            Counter::Counters(group) => pieces(group, &|it| state[it].counters),
            Counter::Under(group) => pieces(group, &|it| {
                state.under.iter().filter(|under| under.cover == it).count() as u8
            }),
            Counter::Level(group) => pieces(group, &|it| look.face(it).level),
            Counter::Stat(stat, group) => {
                self.members(group).iter().map(|it| look.stat(it, *stat)).sum()
            }
            Counter::Pool(pool, group) => {
                self.members(group).seats().map(|seat| state.pool(seat, *pool)).sum()
            }
            Counter::Cards(Source::Deck, group) => {
                self.members(group).seats().map(|seat| state[seat].piles.deck_len() as i32).sum()
            }
            Counter::Cards(source, group) => {
                let pile = if *source == Source::Hand { Pile::Hand } else { Pile::Discard };
                self.members(group).seats().map(|seat| state[seat].piles.len(pile) as i32).sum()
            }
        }
    }

    fn test(&self, test: &Test) -> bool {
        self.look
            .state
            .work
            .attacks
            .last()
            .is_some_and(|attack| matches!(test, Test::InAttack) || attack.is_covered)
    }

    fn rolled(&self) -> i32 {
        self.frame.rolled.into()
    }
}
