//! A position that a person typed.

use lanista_core::content::{Faults, Path, Whole, read, refuse};
use lanista_core::hint::find;
use lanista_core::{Seat, Seats, Table, require};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::cited;
use crate::content::{CardId, Kind, MAX_REINFORCEMENTS, counted_line};
use crate::piles::{Held, MAX_DECK, Pile};
use crate::state::{Fallen, Field, MAX_UNDER, Phase, State, Under};
use crate::step::Step;
use crate::thing::{MAX_PIECES, SEAT_NAMES, Thing, Things};
use crate::{Ophidian, Play};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Position {
    wave: Option<Whole<1, 100>>,
    phase: Option<Phase>,
    momentum: Option<String>,
    #[serde(default)]
    passes: Whole<0, 3>,
    red: Option<Player>,
    blue: Option<Player>,
    green: Option<Player>,
    gold: Option<Player>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Player {
    out: bool,
    resources: Option<Whole<0, 9999>>,
    cheer: Whole<0, 14>,
    vp: Whole<0, 11>,
    unclaimed: Whole<0, 99>,
    team: Option<Whole<1, 4>>,
    hand: Vec<String>,
    top: Vec<String>,
    deck: Option<Vec<String>>,
    bottom: Vec<String>,
    discard: Vec<String>,
    stack: Vec<String>,
    pyre: Map<String, Value>,
    play: Map<String, Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Piece {
    controller: Option<String>,
    #[serde(default)]
    field: Field,
    host: Option<String>,
    level: Option<Whole<0, 4>>,
    #[serde(default)]
    set: bool,
    #[serde(default)]
    wounds: Whole<0, 250>,
    #[serde(default)]
    counters: Whole<0, 99>,
    #[serde(default)]
    x: Whole<0, 99>,
    #[serde(default)]
    discount: Whole<0, 99>,
    #[serde(default)]
    under: Vec<String>,
}

impl Ophidian {
    fn seat_named(&self, name: &str, path: &Path) -> Result<Seat, Faults> {
        find(
            name,
            "seat",
            SEAT_NAMES.map(String::from).into_iter().zip(0..self.decks.len() as Seat),
        )
        .map_err(|why| Faults::one(path.clone(), why))
    }

    /// Each item is an id, with a count before it if there are several.
    fn read_cards(
        &self,
        lines: &[String],
        fits: fn(Kind) -> bool,
        path: &Path,
    ) -> Result<Vec<CardId>, Faults> {
        let mut cards = Vec::new();
        for (at, line) in lines.iter().enumerate() {
            let ((count, id), fault) =
                (counted_line(line.trim()), |why| Faults::one(path.join(at), why));
            match self.card_named(id).map_err(fault)? {
                card if fits(self.card(card).kind) => {
                    cards.extend(std::iter::repeat_n(card, count))
                }
                card => return Err(fault(format!("a {} cannot be here", self.card(card).kind))),
            }
        }
        Ok(cards)
    }

    fn face_at(&self, card: CardId, level: Option<Whole<0, 4>>, path: &Path) -> Result<u8, Faults> {
        let found = level.map_or(Some(0), |level| {
            self.card(card).faces.iter().position(|face| i32::from(face.level) == level.0)
        });
        found.map_or_else(|| refuse(path, "level", "it has no such Level"), |face| Ok(face as u8))
    }

    pub fn read_typed(&self, value: &Value) -> Result<State, Faults> {
        let (path, mut state, mut faults) =
            (Path::new("position"), State::default(), Faults::default());
        let position: Position = read(value, &path)?;
        state.wave = position.wave.map_or(1, |wave| wave.0 as u16);
        state.momentum = position
            .momentum
            .map_or(Ok(0), |name| self.seat_named(&name, &path.join("momentum")))?;
        (state.opener, state.passes, state.phase) =
            (state.momentum, position.passes.0 as u8, Phase::Wave);
        let mut pumps = Vec::new();
        for (seat, player) in
            (0..).zip([position.red, position.blue, position.green, position.gold])
        {
            let path = path.join(SEAT_NAMES[usize::from(seat)]);
            if usize::from(seat) < self.decks.len() {
                let player = player.unwrap_or_default();
                let pieces = faults.keep(self.read_pieces(&mut state, seat, &player, &path));
                pumps.extend(pieces.into_iter().flatten());
                faults.keep(self.read_player(&mut state, seat, &player, &path));
            } else if player.is_some() {
                faults.add(path, "the setup's `decks` has no deck for this seat");
            }
        }
        faults.or(())?;
        for (pump, host, path) in pumps {
            let look = self.look(&state);
            match look.piece_named(&host).or_else(|why| refuse(&path, "host", why))? {
                host if look.rests_on(host, pump) => {
                    return refuse(&path, "host", "a Pump cannot rest on itself");
                }
                host => state[pump].host = Some(host),
            }
        }
        if state.survivors().len() <= state.passes.max(1) || !state.is_in(state.momentum) {
            return Err(Faults::one(
                path,
                "two players must be in, one of them with Momentum, and not all have Passed",
            ));
        }
        self.reindex(&mut state);
        state.raging = state.characters().such_that(|piece| self.look(&state).is_raging(piece));
        state.take_census();
        self.check_typed(&state, &path)?;
        match position.phase {
            Some(Phase::Setup) => {
                return refuse(&path, "phase", "to start at set-up, give no position");
            }
            Some(Phase::Breather) => state.work.steps.then([Step::DetermineMomentum]),
            _ => state.work.steps.then([Step::OfferAction]),
        }
        Ok(state)
    }

    /// Refuses what no match could reach, at the card or the player that shows it.
    fn check_typed(&self, state: &State, path: &Path) -> Result<(), Faults> {
        let (look, mut faults) = (self.look(state), Faults::default());
        let of = |seat: Seat| path.join(SEAT_NAMES[usize::from(seat)]);
        for piece in state.in_play().iter() {
            let (own, is_dying) =
                (&state[piece], state.characters().contains(piece) && look.is_dying(piece));
            let lives = require(!is_dying, "damage.destroyed", "its wounds have reached its Life");
            if let Err(broken) = look.check_piece(piece).and(lives) {
                faults.add(
                    of(own.owner).join("play").join(self.key(own.card, own.copy)),
                    cited(broken),
                );
            }
        }
        for seat in look.seats() {
            if let Err(broken) = look.check_player(seat) {
                faults.add(of(seat), cited(broken));
            }
        }
        faults.or(())?;
        look.invariants().map_err(|broken| Faults::one(path.clone(), cited(broken)))
    }

    /// Returns each Pump, with the name of its host and its path.
    fn read_pieces(
        &self,
        state: &mut State,
        seat: Seat,
        player: &Player,
        path: &Path,
    ) -> Result<Vec<(Thing, String, Path)>, Faults> {
        let mut pumps = Vec::new();
        for (key, value) in &player.play {
            let path = path.join("play").join(key);
            let (given, fault): (Piece, _) =
                (read(value, &path)?, |why: String| Faults::one(path.clone(), why));
            let card = self.card_named(key.split('_').next().unwrap_or_default()).map_err(fault)?;
            let (kind, controller) = (
                self.card(card).kind,
                given
                    .controller
                    .map_or(Ok(seat), |name| self.seat_named(&name, &path.join("controller")))?,
            );
            if kind == Kind::QuickHit
                || (kind == Kind::Pump) != given.host.is_some()
                || !kind.is_strategy() && controller != seat
                || player.out
            {
                return Err(fault("a Pump in play has a `host` and no other card has; a Gladiator is its owner's; a Quick-Hit is never in play, nor a card of a player who is out".into()));
            }
            let piece = Play { game: self, state, table: &mut Table::seeded(0, 0) }
                .enter(card, seat, controller, None);
            let piece = piece
                .ok_or_else(|| fault(format!("there is room for {MAX_PIECES} cards in play")))?;
            if *key != self.key(card, state[piece].copy) {
                return Err(fault(format!(
                    "copies of a card are numbered in order, so this one is `{}`",
                    self.key(card, state[piece].copy)
                )));
            }
            let own = &mut state[piece];
            (own.face, own.wounds, own.counters) = (
                self.face_at(card, given.level, &path)?,
                given.wounds.0 as u8,
                given.counters.0 as u8,
            );
            (own.x, own.discount) = (given.x.0 as u8, given.discount.0 as u8);
            state.set |= Things::of(given.set.then_some(piece));
            state.in_action |=
                Things::of((given.field == Field::Action && kind != Kind::Pump).then_some(piece));
            for card in self.read_cards(&given.under, Kind::is_strategy, &path.join("under"))? {
                if state
                    .under
                    .try_push(Under {
                        cover: piece,
                        owner: seat,
                        held: Held::new(card, Seats::only(seat)),
                    })
                    .is_some()
                {
                    return refuse(
                        &path,
                        "under",
                        format!("there is room for {MAX_UNDER} cards under others"),
                    );
                }
            }
            pumps.extend(given.host.map(|host| (piece, host, path)));
        }
        Ok(pumps)
    }

    fn read_player(
        &self,
        state: &mut State,
        seat: Seat,
        given: &Player,
        path: &Path,
    ) -> Result<(), Faults> {
        let (own, cards) = (Seats::only(seat), |key, lines| {
            self.read_cards(lines, Kind::is_strategy, &path.join(key))
        });
        let deck = given.deck.as_ref().map_or_else(
            || Ok(self.decks[usize::from(seat)].cards.clone()),
            |lines| cards("deck", lines),
        )?;
        let piles = [
            (Pile::Top, cards("top", &given.top)?, Seats::NONE),
            (Pile::Deck, deck, Seats::NONE),
            (Pile::Bottom, cards("bottom", &given.bottom)?, own),
            (Pile::Hand, cards("hand", &given.hand)?, own),
            (Pile::Discard, cards("discard", &given.discard)?, Seats::ALL),
        ];
        let stack =
            self.read_cards(&given.stack, |kind| kind == Kind::Reinforcement, &path.join("stack"))?;
        let elsewhere = state
            .in_play()
            .such_that(|it| state[it].owner == seat && !state.gladiators.contains(it))
            .iter()
            .count()
            + state.under.iter().filter(|under| under.owner == seat).count();
        let gladiators = (state.of(seat) & state.gladiators).len();
        if elsewhere + piles.iter().map(|it| it.1.len()).sum::<usize>() > MAX_DECK
            || stack.len() > MAX_REINFORCEMENTS
            || given.pyre.len() > 6
        {
            return Err(Faults::one(
                path.clone(),
                format!(
                    "a player has at most {MAX_DECK} cards, {MAX_REINFORCEMENTS} Reinforcements, and 6 in the Pyre"
                ),
            ));
        } else if gladiators == 0 && !given.out {
            return refuse(path, "play", "a player who is not `out` has a Gladiator in play");
        }
        state.present |= Things::of((!given.out).then_some(Thing::player(seat)));
        let (wave, player) = (i32::from(state.wave), &mut state[seat]);
        for (pile, cards, known) in piles {
            cards.into_iter().for_each(|card| player.piles.add(pile, Held::new(card, known)));
        }
        player.stack.extend(stack.into_iter().map(|card| Held::new(card, own)));
        player.stack.sort_unstable_by_key(|held| held.card());
        for (id, value) in &given.pyre {
            let path = path.join("pyre").join(id);
            let (card, fallen): (_, Piece) = (
                self.read_cards(std::slice::from_ref(id), |kind| !kind.is_strategy(), &path)?[0],
                read(value, &path)?,
            );
            player.pyre.push(Fallen {
                card,
                face: self.face_at(card, fallen.level, &path)?,
                wounds: fallen.wounds.0 as u8,
            });
        }
        player.pools = [given.resources.map_or(10 + wave, |it| it.0), given.cheer.0, given.vp.0]
            .map(|it| it as u16);
        player.unclaimed = given.unclaimed.0 as u16;
        player.team =
            given.team.map_or((gladiators + player.pyre.len() as u8).min(4), |team| team.0 as u8);
        Ok(())
    }
}
