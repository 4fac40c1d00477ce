//! The table, for programs to read.

use lanista_core::Seat;
use lanista_core::notation::{Holdings, Numbers, Piles, Profile, Survey};

use crate::Look;
use crate::ability::Stat;
use crate::content::CardId;
use crate::piles::Pile;
use crate::state::{Phase, Pool};
use crate::step::Question;
use crate::thing::{Thing, Things};

fn question_name(question: Question) -> &'static str {
    match question {
        Question::Act => "act",
        Question::Target(_) => "target",
        Question::Cover => "cover",
        Question::Shield => "shield",
        Question::Roar => "roar",
        Question::Respond { .. } => "respond",
        Question::Trigger(_) => "trigger",
        Question::X => "x",
        Question::Host => "host",
        Question::Payer(_) => "pay",
        Question::Choose => "choose",
        Question::May { .. } => "may",
        Question::Take { .. } => "take",
        Question::Discard(_) => "discard",
        Question::Bottom => "bottom",
        Question::Keep(_) => "regenerate",
        Question::Maintain { .. } => "maintain",
        Question::Promote { .. } => "promote",
        Question::Place(_) => "place",
    }
}

impl Look<'_> {
    pub(super) fn acting(self) -> Option<Thing> {
        use Question::*;
        let (state, attack) = (self.state, self.state.work.attacks.last());
        let thing = match state.question()?.1 {
            Target(attacker) => Some(attacker),
            Shield => attack.map(|it| it.defender),
            Place(left) => Things::from(left).first(),
            Maintain { open, .. } => self.next_to_maintain(open.into()),
            X | Host | Payer(_) | Choose | May { .. } | Take { .. } => state.frame().this,
            _ => attack.map(|it| it.attacker),
        };
        thing.filter(|&it| self.pieces().contains(it))
    }

    /// Those that have left play in this Action can still use their abilities.
    fn pieces(self) -> Things {
        (self.state.present | self.state.gone) & Things::PIECES
    }

    pub fn survey(self) -> Survey {
        let (state, attack) = (self.state, self.state.work.attacks.last());
        let name = |it: Thing| self.pieces().contains(it).then(|| self.called(it));
        Survey {
            question: state.question().map(|asked| question_name(asked.1)),
            round: if state.phase == Phase::Setup { 0 } else { state.wave },
            phase: Phase::NAMES[state.phase.index()],
            acting: self.acting().and_then(name),
            attacker: attack.and_then(|it| name(it.attacker)),
            defender: attack.and_then(|it| name(it.defender)),
            counters: Numbers::of([
                ("active-seat", state.momentum.into()),
                ("passes", state.passes.into()),
            ]),
            players: self.seats().map(|seat| self.holdings(seat)).collect(),
            units: self.pieces().iter().map(|piece| self.unit_profile(piece)).collect(),
            ..Survey::default()
        }
    }

    fn given(self, thing: Thing) -> Numbers {
        let statuses = self.state.statuses.iter().filter(|it| it.thing == thing);
        Numbers::of(statuses.map(|it| {
            let name =
                if it.becomes { format!("{}-becomes", it.stat) } else { it.stat.to_string() };
            (name, it.value.into())
        }))
    }

    fn holdings(self, seat: Seat) -> Holdings {
        let (state, player) = (self.state, &self.state[seat]);
        let id = |card: CardId| self.game.card(card).id.as_str();
        let pile = |pile| player.piles.get(pile).iter().map(|held| self.id_of(held));
        let mut piles = Piles::default()
            .with("hand", pile(Pile::Hand))
            .with("deck", [Pile::Top, Pile::Deck, Pile::Bottom].into_iter().flat_map(pile))
            .with("discard", pile(Pile::Discard))
            .with("stack", player.stack.iter().map(|held| self.id_of(held)))
            .with("pyre", player.pyre.iter().map(|fallen| id(fallen.card)));
        if state.viewer.is_none_or(|viewer| viewer == seat) {
            piles = piles.with("unseen", state.unseen(seat).into_iter().map(id));
        }
        Holdings {
            counters: Numbers::of(Pool::ALL.iter().map(|&pool| (pool, state.pool(seat, pool)))),
            piles,
            statuses: self
                .given(Thing::player(seat))
                .flags([("favorite", self.favorite() == Some(seat)), ("out", !state.is_in(seat))]),
        }
    }

    /// The face that a promoted Gladiator shows, its Pumps, and what lies under it.
    fn carried(self, piece: Thing) -> Vec<Option<String>> {
        let state = self.state;
        let face = Some(&*self.face(piece).id).filter(|&id| id != self.card(piece).id);
        let pumps = (state.pumps & state.present).such_that(|it| state[it].host == Some(piece));
        let open = face.into_iter().chain(pumps.iter().map(|pump| &*self.card(pump).id));
        let under = state.under.iter().filter(|it| it.cover == piece);
        let all = open.map(Some).chain(under.map(|it| self.id_of(&it.held)));
        all.map(|id| id.map(str::to_owned)).collect()
    }

    fn unit_profile(self, piece: Thing) -> Profile {
        let (state, own, card) = (self.state, &self.state[piece], self.card(piece));
        let (is_gladiator, is_pump) =
            (state.gladiators.contains(piece), state.pumps.contains(piece));
        let fights = state.characters().contains(piece);
        let life = if is_pump { 0 } else { self.stat(piece, Stat::Life) };
        let stats = [
            ("attack", Stat::Attack),
            ("defense", Stat::Defense),
            ("shield", Stat::Shield),
            ("rage", Stat::Rage),
            ("vp", Stat::Vp),
            ("maintain", Stat::Maintain),
        ];
        let level = if is_gladiator { self.face(piece).level } else { 0 };
        let kind = match (is_gladiator, is_pump) {
            (true, _) => "gladiator",
            (_, true) => "pump",
            _ => "minion",
        };
        Profile {
            id: self.called(piece),
            name: card.name.clone(),
            kind: kind.to_owned(),
            card: card.id.clone(),
            seat: Some(own.controller),
            in_play: state.present.contains(piece),
            health: if fights { life - i32::from(own.wounds) } else { 0 },
            max_health: life,
            stats: Numbers::of(stats.map(|(name, stat)| (name, self.stat(piece, stat))))
                .and([("level", level.into()), ("counters", own.counters.into())]),
            statuses: self
                .given(piece)
                .flags([(format!("{}-field", state.field(piece)), fights)])
                .flags([
                    ("set", state.set.contains(piece)),
                    ("raging", fights && self.is_raging(piece)),
                ]),
            cards: self.carried(piece),
            host: own.host.filter(|&it| self.pieces().contains(it)).map(|it| self.called(it)),
            ..Profile::default()
        }
    }
}
