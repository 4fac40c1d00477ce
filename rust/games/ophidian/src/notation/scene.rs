//! The table, for a renderer. What only one seat may know is in that seat's secret panels.

use std::collections::BTreeSet;

use lanista_core::Seat;
use lanista_core::scene::{Board, Panel, Scene, Token};

use super::reports::status_text;
use crate::ability::Stat;
use crate::content::{CardId, Face, Number};
use crate::piles::{Held, Pile};
use crate::state::{Phase, Pool};
use crate::thing::{SEAT_NAMES, Thing};
use crate::{Look, Ophidian};

fn number_text(number: Number) -> Option<String> {
    match number {
        Number::Absent => None,
        Number::Fixed(number) => Some(number.to_string()),
        Number::X => Some("X".into()),
    }
}

fn disciplines(face: &Face, usual: u8) -> Vec<String> {
    face.disciplines
        .iter()
        .map(|(discipline, rating)| format!("{discipline} {}", rating.unwrap_or(usual)))
        .collect()
}

impl Ophidian {
    /// Of a Strategy card.
    pub fn heading(&self, id: CardId) -> String {
        let card = self.card(id);
        format!("{} {}, cost {}", card.sign, card.kind, number_text(card.cost).unwrap_or_default())
    }

    fn face_text(&self, face: &Face) -> Vec<String> {
        let numbers = Stat::ALL
            .iter()
            .zip(face.numbers)
            .filter_map(|(stat, number)| Some(format!("{stat} {}", number_text(number)?)));
        let texts = face
            .powers
            .iter()
            .map(|&(slot, power)| format!("{}. {}", slot + 1, self.power(power).text));
        numbers
            .chain(face.keywords.iter().cloned())
            .chain(face.x.iter().map(|x| format!("X is {}", x.1)))
            .chain(texts)
            .collect()
    }

    fn card_text(&self, id: CardId) -> Vec<String> {
        let card = self.card(id);
        if !card.is_strategy() {
            let line = |face: &Face| {
                format!(
                    "{} at Level {}: {}",
                    card.name,
                    face.level,
                    [disciplines(face, face.level), self.face_text(face)].concat().join("; ")
                )
            };
            return card.faces.iter().map(line).collect();
        }
        let mut parts = [vec![self.heading(id)], disciplines(&card.faces[0], 1)].concat();
        parts.extend(card.is_unique.then(|| "Unique".into()));
        parts.extend((!card.can_be_maintained).then(|| "Can't be Maintained".into()));
        parts.extend(card.host.iter().map(|host| format!("on {}", host.1)));
        parts.extend(Some(self.power(card.effect).text.clone()).filter(|text| text != "nothing"));
        vec![format!(
            "{}: {}",
            card.name,
            [parts, self.face_text(&card.faces[0])].concat().join("; ")
        )]
    }
}

impl Look<'_> {
    pub fn scene(self) -> Scene {
        let (state, holder) = (self.state, SEAT_NAMES[usize::from(self.state.momentum)]);
        let title = match state.phase {
            _ if state.work.end.is_some() => format!("Over in Wave {}", state.wave),
            Phase::Setup => "Set-up".into(),
            Phase::Wave => format!("Wave {}: {holder} has Momentum", state.wave),
            Phase::Breather => {
                format!("The Breather after Wave {}: {holder} goes first", state.wave)
            }
        };
        let readers = self.seats().filter(|&seat| state.viewer.is_none_or(|viewer| viewer == seat));
        let open = state
            .in_play()
            .iter()
            .map(|piece| state[piece].card)
            .chain(state.work.frames.iter().filter_map(|frame| frame.card));
        let panels = self
            .seats()
            .map(|seat| self.player_panel(seat))
            .chain([self.reference("in-play", "In play", None, open)]);
        Scene {
            title,
            round: if state.phase == Phase::Setup { 0 } else { state.wave },
            board: Board::Rows { rows: vec!["Support Field", "Action Field"] },
            marks: Vec::new(),
            tokens: state
                .in_action
                .iter()
                .chain((state.characters() - state.in_action).iter())
                .filter(|&it| state.present.contains(it))
                .map(|it| self.token(it))
                .collect(),
            panels: panels.chain(readers.flat_map(|seat| self.secret_panels(seat))).collect(),
        }
    }

    fn statuses(self, thing: Thing) -> impl Iterator<Item = String> {
        self.state.statuses.iter().filter(move |it| it.thing == thing).map(|&it| status_text(it))
    }

    /// What a card and the Pumps on it show.
    fn notes(self, piece: Thing) -> Vec<String> {
        let (state, mut notes) = (self.state, Vec::new());
        notes.extend(state.set.contains(piece).then(|| "Set".to_owned()));
        notes.extend(
            (state[piece].counters > 0).then(|| format!("counters {}", state[piece].counters)),
        );
        let under = state.under.iter().filter(|under| under.cover == piece).count();
        notes.extend((under > 0).then(|| format!("{under} under it")));
        notes.extend(self.statuses(piece));
        for pump in
            (state.pumps & state.present).iter().filter(|&pump| state[pump].host == Some(piece))
        {
            let own = self.notes(pump);
            notes.push(format!(
                "has {}{}",
                self.called(pump),
                if own.is_empty() { String::new() } else { format!(" ({})", own.join(", ")) }
            ));
        }
        notes
    }

    fn token(self, piece: Thing) -> Token {
        let (state, life) = (self.state, self.stat(piece, Stat::Life));
        let (seat, field) = (state[piece].controller, state.field(piece));
        let level = state.gladiators.contains(piece).then(|| {
            format!("Level {}, {} VP", self.face(piece).level, self.stat(piece, Stat::Vp))
        });
        let shown = [(Stat::Attack, "Attack"), (Stat::Rage, "Rage")].into_iter().filter_map(
            |(stat, name)| Some(format!("{name} {}", self.optional_stat(piece, stat)?)),
        );
        let others = [(Stat::Defense, "Defense"), (Stat::Shield, "Shield")]
            .into_iter()
            .filter(|it| self.stat(piece, it.0) > 0);
        let stats: Vec<_> = level
            .into_iter()
            .chain(shown)
            .chain(others.map(|(stat, name)| format!("{name} {}", self.stat(piece, stat))))
            .collect();
        let notes = Some(stats.join(", "))
            .filter(|it| !it.is_empty())
            .into_iter()
            .chain(self.is_raging(piece).then(|| "Raging".into()));
        Token {
            id: self.called(piece),
            label: if state.gladiators.contains(piece) { "G" } else { "m" }.into(),
            name: self.called(piece),
            seat: Some(seat),
            at: [
                (state.of(seat) & state.in_field(field))
                    .iter()
                    .take_while(|&it| it != piece)
                    .count() as i32,
                field as i32,
            ],
            radius: None,
            facing: None,
            health: [life - i32::from(state[piece].wounds), life],
            notes: notes.chain(self.notes(piece)).collect(),
        }
    }

    fn player_panel(self, seat: Seat) -> Panel {
        let (state, player, name) = (self.state, &self.state[seat], SEAT_NAMES[usize::from(seat)]);
        let [resources, cheer, vp] =
            [Pool::Resources, Pool::Cheer, Pool::Vp].map(|pool| state.pool(seat, pool));
        let mut lines = vec![
            format!("{resources} Resources, {cheer} Cheer, {vp} VP"),
            format!(
                "hand {}, Deck {}, Discard Pile {}, Stack {}",
                player.piles.len(Pile::Hand),
                player.piles.deck_len(),
                player.piles.len(Pile::Discard),
                player.stack.len()
            ),
        ];
        lines.extend((self.favorite() == Some(seat)).then(|| "Crowd Favorite".to_owned()));
        lines.extend((!state.is_in(seat)).then(|| "out".to_owned()));
        lines.extend(
            (!player.pyre.is_empty())
                .then(|| format!("Pyre: {}", self.listed(player.pyre.iter().map(|it| it.card)))),
        );
        lines.extend((player.unclaimed > 0).then(|| format!("{} VP unclaimed", player.unclaimed)));
        lines.extend(self.statuses(Thing::player(seat)));
        Panel {
            id: name.into(),
            title: name.into(),
            seat: Some(seat),
            reference: false,
            secret: false,
            lines,
        }
    }

    fn listed(self, cards: impl Iterator<Item = CardId>) -> String {
        cards.map(|card| self.game.card(card).id.as_str()).collect::<Vec<_>>().join(", ")
    }

    fn reference(
        self,
        id: &str,
        title: &str,
        seat: Option<Seat>,
        cards: impl Iterator<Item = CardId>,
    ) -> Panel {
        let lines = cards
            .collect::<BTreeSet<_>>()
            .into_iter()
            .flat_map(|card| self.game.card_text(card))
            .collect();
        Panel {
            id: id.into(),
            title: title.into(),
            seat,
            reference: true,
            secret: seat.is_some(),
            lines,
        }
    }

    /// All that a seat knows of cards that are not on the table.
    fn secret_panels(self, seat: Seat) -> [Panel; 2] {
        let (state, name) = (self.state, SEAT_NAMES[usize::from(seat)]);
        let known = |cards: &[Held]| {
            cards
                .iter()
                .filter(|held| held.known().contains(seat))
                .map(|held| held.card())
                .collect::<Vec<_>>()
        };
        let mut places = Vec::new();
        for owner in [seat].into_iter().chain(self.seats().filter(|&other| other != seat)) {
            let whose = if owner == seat {
                String::new()
            } else {
                format!("{}'s ", SEAT_NAMES[usize::from(owner)])
            };
            let under: Vec<_> = state
                .under
                .iter()
                .filter(|under| under.owner == owner)
                .map(|under| under.held)
                .collect();
            places.extend(
                [Pile::Hand, Pile::Top, Pile::Bottom]
                    .map(|pile| (format!("{whose}{pile}"), known(state[owner].piles.get(pile)))),
            );
            places.extend([
                (format!("{whose}Stack"), known(&state[owner].stack)),
                (format!("{whose}covered"), known(&under)),
            ]);
        }
        let lines = places
            .iter()
            .filter(|it| !it.1.is_empty())
            .map(|(place, cards)| format!("{place}: {}", self.listed(cards.iter().copied())))
            .collect();
        let cards =
            known(state[seat].piles.get(Pile::Hand)).into_iter().chain(known(&state[seat].stack));
        let knows = Panel {
            id: format!("{name}-knows"),
            title: format!("{name} knows"),
            seat: Some(seat),
            reference: false,
            secret: true,
            lines,
        };
        [
            knows,
            self.reference(
                &format!("{name}-cards"),
                &format!("In {name}'s hand and Stack"),
                Some(seat),
                cards,
            ),
        ]
    }
}
