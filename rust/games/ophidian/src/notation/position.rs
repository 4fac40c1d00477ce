//! A state by names. A save reads only `pending`, which has all of it; the other keys are for people.

use lanista_core::Seat;
use lanista_core::content::{Faults, Path, read, rename};
use lanista_core::hint::find;
use serde_json::{Map, Value, json};

use super::cited;
use super::reports::status_text;
use crate::ability::{PowerId, Stat};
use crate::content::CardId;
use crate::piles::{Held, Pile};
use crate::state::{Pool, State};
use crate::thing::{SEAT_NAMES, Thing};
use crate::{Look, Ophidian};

/// Under these keys of a saved state, indices give way to ids.
const CARD_KEY: &str = "card";
const POWER_KEYS: [&str; 2] = ["ability", "last_ability"];

impl<'a> Look<'a> {
    /// `None` for a card that the viewer does not know.
    pub(super) fn id_of(self, held: &Held) -> Option<&'a str> {
        self.state
            .viewer
            .is_none_or(|viewer| held.known().contains(viewer))
            .then(|| self.game.card(held.card()).id.as_str())
    }

    fn status_texts(self, thing: Thing) -> Vec<String> {
        self.state
            .statuses
            .iter()
            .filter(|it| it.thing == thing)
            .map(|&it| status_text(it))
            .collect()
    }

    fn write_piece(self, piece: Thing) -> Value {
        let (state, own, is_character) =
            (self.state, &self.state[piece], self.state.characters().contains(piece));
        let under: Vec<_> = state
            .under
            .iter()
            .filter(|under| under.cover == piece)
            .map(|under| self.id_of(&under.held))
            .collect();
        let mut value = json!({
            "controller": SEAT_NAMES[usize::from(own.controller)],
            "field": is_character.then(|| state.field(piece)),
            "host": own.host.map(|host| self.called(host)),
            "level": state.gladiators.contains(piece).then(|| self.face(piece).level),
            "set": state.set.contains(piece),
            "wounds": own.wounds,
            "counters": own.counters,
            "x": own.x,
            "discount": own.discount,
            "under": under,
            "statuses": self.status_texts(piece),
            "raging": is_character && self.is_raging(piece),
        });
        for (key, stat) in
            [("life", Stat::Life), ("defense", Stat::Defense), ("shield", Stat::Shield)]
        {
            value[key] = json!(is_character.then(|| self.stat(piece, stat)));
        }
        for (key, stat) in [("attack", Stat::Attack), ("rage", Stat::Rage)] {
            value[key] = json!(self.optional_stat(piece, stat).filter(|_| is_character));
        }
        value
    }

    fn write_player(self, seat: Seat) -> Value {
        let (state, player) = (self.state, &self.state[seat]);
        let pile =
            |pile| player.piles.get(pile).iter().map(|held| self.id_of(held)).collect::<Vec<_>>();
        let ids = |cards: Vec<CardId>| {
            cards.into_iter().map(|card| self.game.card(card).id.as_str()).collect::<Vec<_>>()
        };
        let deck = match state.viewer {
            None => {
                Some(ids(player.piles.get(Pile::Deck).iter().map(|held| held.card()).collect()))
            }
            Some(viewer) => (viewer == seat).then(|| ids(state.unseen(seat))),
        };
        let pyre = player.pyre.iter().map(|it| (self.game.card(it.card).id.clone(), json!({ "level": self.game.card(it.card).faces[usize::from(it.face)].level, "wounds": it.wounds })));
        let owned = state.in_play().iter().filter(|&piece| state[piece].owner == seat);
        let pieces: Map<_, _> = owned
            .map(|piece| {
                (self.game.key(state[piece].card, state[piece].copy), self.write_piece(piece))
            })
            .collect();
        json!({
            "out": !state.is_in(seat),
            "resources": state.pool(seat, Pool::Resources),
            "cheer": state.pool(seat, Pool::Cheer),
            "vp": state.pool(seat, Pool::Vp),
            "unclaimed": player.unclaimed,
            "team": player.team,
            "hand": pile(Pile::Hand),
            "top": pile(Pile::Top),
            "deck": deck,
            "bottom": pile(Pile::Bottom),
            "discard": pile(Pile::Discard),
            "stack": player.stack.iter().map(|held| self.id_of(held)).collect::<Vec<_>>(),
            "hand-size": player.piles.len(Pile::Hand),
            "deck-size": player.piles.deck_len(),
            "statuses": self.status_texts(Thing::player(seat)),
            "pyre": pyre.collect::<Map<_, _>>(),
            "in-play": pieces.keys().collect::<Vec<_>>(),
            "play": pieces,
        })
    }

    pub fn write_position(self) -> Value {
        let (state, game, mut saved) = (self.state, self.game, json!(self.state));
        let index = |value: &Value| value.as_u64().unwrap_or(0) as u16;
        let renamed =
            rename(&mut saved, CARD_KEY, &|it| Ok(json!(game.card(CardId(index(it))).id)));
        let renamed = POWER_KEYS.iter().fold(renamed, |done, key| {
            done.and_then(|()| {
                rename(&mut saved, key, &|it| Ok(json!(game.power(PowerId(index(it))).id)))
            })
        });
        renamed.expect("every index has an id");
        let seat_name = |seat: Seat| SEAT_NAMES[usize::from(seat)];
        let mut value = json!({ "wave": state.wave, "phase": state.phase, "momentum": seat_name(state.momentum), "passes": state.passes, "favorite": self.favorite().map(seat_name) });
        (0..game.decks.len() as Seat)
            .for_each(|seat| value[seat_name(seat)] = self.write_player(seat));
        value["pending"] = saved;
        value
    }
}

impl Ophidian {
    pub fn read_saved(&self, saved: &Value) -> Result<State, Faults> {
        let (mut value, path) = (saved.clone(), Path::new("position").join("pending"));
        let fault = |why: String| Faults::one(path.clone(), why);
        rename(&mut value, CARD_KEY, &|id| {
            Ok(json!(self.card_named(id.as_str().unwrap_or_default()).map_err(fault)?))
        })?;
        for key in POWER_KEYS {
            let powers = || self.library.powers.iter().map(|power| power.id.clone()).zip(0_u16..);
            rename(&mut value, key, &|id| {
                Ok(json!(
                    find(id.as_str().unwrap_or_default(), "ability", powers()).map_err(fault)?
                ))
            })?;
        }
        let mut state: State = read(&value, &path)?;
        if state.question().is_some() == state.work.end.is_some() || state.viewer.is_some() {
            return Err(fault("no match can reach this state".into()));
        }
        let unreachable = |it| fault(format!("no match can reach this state: {}", cited(it)));
        self.look(&state).check_references().map_err(unreachable)?;
        self.reindex(&mut state);
        state.take_census();
        self.look(&state).invariants().map_err(unreachable)?;
        Ok(state)
    }
}
