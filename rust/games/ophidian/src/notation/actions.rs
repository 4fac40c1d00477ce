//! Actions as text.

use lanista_core::notation::no_action;

use crate::Look;
use crate::action::Action;
use crate::content::{CardId, MAX_SLOTS};
use crate::piles::Pile;
use crate::state::Field;
use crate::step::Question;
use crate::thing::Things;

const PLAIN: [(&str, Action); 6] = [
    ("pass", Action::Pass),
    ("skip", Action::Skip),
    ("accept", Action::Accept),
    ("roar", Action::Roar),
    ("shield", Action::Shield),
    ("end", Action::End),
];

const EXAMPLES: [&str; 17] = [
    "play CARD",
    "use CARD 1",
    "advance CARD",
    "retreat CARD",
    "attack with CARD",
    "choose CARD",
    "intercept with CARD",
    "protect with CARD",
    "x 2",
    "discard CARD",
    "take CARD",
    "bottom CARD",
    "keep CARD",
    "drop CARD",
    "promote CARD",
    "reinforce CARD",
    "place CARD in action",
];

/// An index that no pile has, for a card that is not where an action looks for it.
const NOWHERE: u8 = u8::MAX;

impl Look<'_> {
    /// The cards that an action of this kind picks among, each with its index.
    fn cards_for(self, action: Action) -> Vec<(u8, CardId)> {
        match (self.state.question(), action) {
            (Some((_, Question::Take { from, .. })), Action::Take(_)) => {
                self.fetchable(from).collect()
            }
            (Some((seat, _)), Action::Reinforce(_)) => {
                (0..).zip(self.state[seat].stack.iter().map(|held| held.card())).collect()
            }
            (Some((seat, _)), Action::Play(_) | Action::Discard(_) | Action::Bottom(_)) => {
                self.state[seat].piles.distinct(Pile::Hand).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The card, out of play, that an action is about.
    pub fn card_in(self, action: Action) -> Option<CardId> {
        match (self.state.question()?, action) {
            (
                _,
                Action::Take(at)
                | Action::Reinforce(at)
                | Action::Play(at)
                | Action::Discard(at)
                | Action::Bottom(at),
            ) => self.cards_for(action).into_iter().find(|it| it.0 == at).map(|it| it.1),
            ((seat, Question::Keep(at)), _) => {
                self.state[seat].piles.get(Pile::Hand).get(usize::from(at)).map(|held| held.card())
            }
            _ => None,
        }
    }

    /// The card that a question with fixed answers is about.
    pub fn subject(self) -> String {
        let piece = match self.state.question() {
            Some((_, Question::Place(left))) => Things::from(left).first(),
            Some((_, Question::Maintain { open, .. })) => self.next_to_maintain(open.into()),
            _ => None,
        };
        piece
            .map(|piece| self.called(piece))
            .or_else(|| Some(self.game.card(self.card_in(Action::Keep)?).id.clone()))
            .unwrap_or_default()
    }

    pub fn action_text(self, action: Action) -> String {
        let of = |verb: &str, thing| format!("{verb} {}", self.called(thing));
        let card = |verb: &str| {
            format!("{verb} {}", self.card_in(action).map_or("", |card| &self.game.card(card).id))
        };
        match action {
            Action::Keep => format!("keep {}", self.subject()),
            Action::Drop => format!("drop {}", self.subject()),
            Action::Place(field) => format!("place {} in {field}", self.subject()),
            Action::X(x) => format!("x {x}"),
            Action::Advance(piece) => of("advance", piece),
            Action::Retreat(piece) => of("retreat", piece),
            Action::Attack(piece) => of("attack with", piece),
            Action::Choose(thing) => of("choose", thing),
            Action::Intercept(piece) => of("intercept with", piece),
            Action::Protect(piece) => of("protect with", piece),
            Action::Promote(piece) => of("promote", piece),
            Action::Use(piece, slot) => format!("{} {}", of("use", piece), slot + 1),
            Action::Reinforce(_) => card("reinforce"),
            Action::Play(_) => card("play"),
            Action::Discard(_) => card("discard"),
            Action::Bottom(_) => card("bottom"),
            Action::Take(_) => card("take"),
            _ => PLAIN.iter().find(|it| it.1 == action).map_or("", |it| it.0).to_owned(),
        }
    }

    pub fn action_note(self, action: Action) -> String {
        match action {
            Action::Use(piece, slot) => self
                .face(piece)
                .powers
                .iter()
                .find(|it| it.0 == slot)
                .map(|it| self.game.power(it.1).text.clone()),
            Action::Play(_) | Action::Take(_) => {
                self.card_in(action).map(|card| self.game.heading(card))
            }
            _ => None,
        }
        .unwrap_or_default()
    }

    /// An action that is about the card in question may leave its name out.
    fn about_subject(self, words: &[&str], action: Action) -> Result<Action, String> {
        let (name, subject) = (words.join("-"), self.subject());
        let fits = name.is_empty()
            || subject.is_empty()
            || name == subject
            || self.thing_named(&name).is_ok_and(|it| self.called(it) == subject);
        if fits { Ok(action) } else { Err(format!("the question is about {subject}")) }
    }

    pub fn parse_action(self, text: &str) -> Result<Action, String> {
        let text = text.to_lowercase();
        let words: Vec<&str> = text.split_whitespace().collect();
        let piece = |words: &[&str]| {
            self.piece_named(&words.strip_prefix(&["with"]).unwrap_or(words).join("-"))
        };
        let card = |words: &[&str], action: fn(u8) -> Action| {
            let card = self.game.card_named(&words.join("-"))?;
            Ok::<_, String>(action(
                self.cards_for(action(0))
                    .into_iter()
                    .find(|it| it.1 == card)
                    .map_or(NOWHERE, |it| it.0),
            ))
        };
        let number = |word: &str, most: usize| {
            word.parse()
                .ok()
                .filter(|&it: &u8| usize::from(it) <= most)
                .ok_or(format!("`{word}` is not a number up to {most}"))
        };
        if let Some(&(_, action)) = PLAIN.iter().find(|it| words == [it.0]) {
            return Ok(action);
        }
        match words[..] {
            ["keep", ref name @ ..] => self.about_subject(name, Action::Keep),
            ["drop", ref name @ ..] => self.about_subject(name, Action::Drop),
            ["place", ref name @ .., "in", field] => {
                self.about_subject(name, Action::Place(Field::named(field)?))
            }
            ["x", x] => number(x, 99).map(Action::X),
            ["use", ref name @ .., slot] if !name.is_empty() => {
                Ok(Action::Use(piece(name)?, number(slot, MAX_SLOTS)?.wrapping_sub(1)))
            }
            ["advance", _, ..] => piece(&words[1..]).map(Action::Advance),
            ["retreat", _, ..] => piece(&words[1..]).map(Action::Retreat),
            ["attack", _, ..] => piece(&words[1..]).map(Action::Attack),
            ["intercept", _, ..] => piece(&words[1..]).map(Action::Intercept),
            ["protect", _, ..] => piece(&words[1..]).map(Action::Protect),
            ["promote", _, ..] => piece(&words[1..]).map(Action::Promote),
            ["choose", _, ..] => self.thing_named(&words[1..].join("-")).map(Action::Choose),
            ["reinforce", _, ..] => card(&words[1..], Action::Reinforce),
            ["play", _, ..] => card(&words[1..], Action::Play),
            ["discard", _, ..] => card(&words[1..], Action::Discard),
            ["bottom", _, ..] => card(&words[1..], Action::Bottom),
            ["take", _, ..] => card(&words[1..], Action::Take),
            _ => Err(no_action(&words, &[&EXAMPLES[..], &PLAIN.map(|it| it.0)].concat())),
        }
    }
}
