//! Deck lists as card players type them, and the rules of building a team and a Deck.

use std::collections::BTreeMap;
use std::ops::Range;

use lanista_core::content::{Fault, Faults, Path, Pool, Spec, refuse};
use lanista_core::hint::nearest;

use super::schema::DeckCard;
use super::{Card, CardId, Kind, Library, Number};
use crate::ability::Stat;
use crate::piles::MAX_DECK;

pub const MAX_TEAM: usize = 4;
pub const MAX_REINFORCEMENTS: usize = 3;
const TEAM_VP: i32 = 10;
pub(super) const MIN_DECK: usize = 50;
const MAX_LINES: usize = 1000;

#[derive(Clone, Debug, Default)]
pub struct Deck {
    pub id: String,
    /// Each with the Patron Discount that it takes.
    pub team: Vec<(CardId, u8)>,
    /// These two are sorted.
    pub stack: Vec<CardId>,
    pub cards: Vec<CardId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Team,
    Stack,
    Deck,
}

/// The copies that one line gives.
struct Line {
    card: CardId,
    count: usize,
    section: Section,
    span: Range<usize>,
}

/// Letters and digits alone, so that case, spacing and punctuation do not matter.
fn simplified(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Reads `3 Name`, `3x Name`, `3 x Name`, `Name x3` and `Name`, and two cells of a spreadsheet.
pub fn counted_line(line: &str) -> (usize, &str) {
    let count = |word: &str| {
        let digits = word.trim().trim_matches(['x', 'X', '×']);
        digits.strip_suffix(".0").unwrap_or(digits).parse::<u16>().ok().map(usize::from)
    };
    let is_gap = |it: char| it.is_whitespace() || it == ',' || it == ';';
    let before = line.split_once(is_gap).and_then(|(first, name)| {
        let name = name.trim_start();
        let bare = ["x ", "X ", "× "].iter().find_map(|sign| name.strip_prefix(sign));
        Some((count(first)?, bare.unwrap_or(name).trim_start()))
    });
    let after = || {
        let signed = line.rsplit_once(is_gap).filter(|it| it.1.starts_with(['x', 'X', '×']));
        let (name, last) = signed.or_else(|| line.rsplit_once(['\t', ',', ';']))?;
        Some((count(last)?, name.trim_end()))
    };
    before.or_else(after).unwrap_or((1, line))
}

/// A heading, which may have a colon, brackets or a count.
fn section_named(line: &str) -> Option<Section> {
    match simplified(line).trim_end_matches(char::is_numeric) {
        "team" | "gladiators" | "startinggladiators" => Some(Section::Team),
        "stack" | "gladiatorstack" | "reinforcements" => Some(Section::Stack),
        "deck" | "maindeck" | "strategy" | "strategycards" | "minions" | "pumps" | "quickhits" => {
            Some(Section::Deck)
        }
        _ => None,
    }
}

pub(super) fn read(spec: &Spec, library: &Library, faults: &mut Faults) -> Pool<Deck> {
    // A card with faults of its own is missing from the library, and would be blamed on each list.
    let is_whole = faults.0.is_empty();
    // An id wins over a name, and the first of two cards over the second.
    let cards = || library.cards.iter().enumerate().rev().map(|(at, it)| (it, CardId(at as u16)));
    let names: BTreeMap<_, _> = (cards().map(|(card, id)| (simplified(&card.name), id)))
        .chain(cards().map(|(card, id)| (simplified(&card.id), id)))
        .collect();
    Pool::read(spec, "deck", faults, |id, card: DeckCard, path| {
        let mut reader = Reader {
            library,
            names: &names,
            path: path.join("list"),
            faults: Faults::default(),
            lines: Vec::new(),
            unknown: 0,
        };
        if !is_whole {
            return Err(reader.faults);
        }
        if card.list.lines().count() > MAX_LINES {
            return refuse(path, "list", format!("a list has at most {MAX_LINES} lines"));
        }
        reader.read(&card.list);
        let deck = Deck { id: id.to_owned(), ..reader.build() };
        reader.faults.or(deck)
    })
}

struct Reader<'a> {
    library: &'a Library,
    /// The simplified name and id of each card.
    names: &'a BTreeMap<String, CardId>,
    path: Path,
    faults: Faults,
    lines: Vec<Line>,
    /// How many cards the lines that name none would have given.
    unknown: usize,
}

impl<'a> Reader<'a> {
    fn card(&self, id: CardId) -> &'a Card {
        &self.library.cards[usize::from(id.0)]
    }

    fn fault(&mut self, span: Option<&Range<usize>>, message: String) {
        self.faults.0.push(Fault { path: self.path.clone(), message, span: span.cloned() });
    }

    fn find(&self, name: &str) -> Option<CardId> {
        self.names.get(&simplified(name)).copied()
    }

    fn read(&mut self, list: &str) {
        let (mut start, mut section) = (0, None);
        let has_headings = list.lines().any(|line| section_named(line) == Some(Section::Team));
        for whole in list.split_inclusive(['\n', '\r']) {
            let comment = ["#", "//"].iter().filter_map(|mark| whole.find(mark)).min();
            let text = whole[..comment.unwrap_or(whole.len())].trim();
            let first = start + whole.len() - whole.trim_start().len();
            let (span, (count, name)) = (first..first + text.len(), counted_line(text));
            start += whole.len();
            match self.find(text).map(|card| (1, card)).or_else(|| Some((count, self.find(name)?)))
            {
                _ if text.is_empty() => {}
                Some((count, card)) => {
                    let natural = match self.card(card).kind {
                        Kind::Gladiator => Section::Team,
                        Kind::Reinforcement => Section::Stack,
                        _ => Section::Deck,
                    };
                    self.lines.push(Line {
                        card,
                        count,
                        section: section.unwrap_or(natural),
                        span,
                    });
                }
                None if section_named(text).is_some() => section = section_named(text),
                None => {
                    let near = nearest(&simplified(name), self.names.keys().map(String::as_str))
                        .and_then(|near| self.find(near));
                    let may_be_a_title = self.lines.is_empty() && section.is_none() && name == text;
                    let advice = match near {
                        Some(card) => format!("; did you mean {}?", self.card(card).name),
                        None if may_be_a_title && has_headings => continue,
                        None if may_be_a_title => ". If it is a title, begin it with #".to_owned(),
                        None => String::new(),
                    };
                    self.unknown += count;
                    self.fault(Some(&span), format!("there is no card called {name}{advice}"));
                }
            }
        }
    }

    /// What is wrong with a line, given how many copies the lines up to it have in all.
    fn fault_in(&self, line: &Line, copies: usize) -> Option<String> {
        let Card { name, kind, most_copies, .. } = self.card(line.card);
        let why = match (line.section, kind) {
            (Section::Team, Kind::Reinforcement) => {
                "is a Reinforcement, so it cannot start (team.no-starting-reinforcement)".into()
            }
            (Section::Stack, Kind::Gladiator) => {
                "is not a Reinforcement, and its higher Levels need no line (team.stack)".into()
            }
            (Section::Deck, Kind::Gladiator | Kind::Reinforcement) => {
                "is a Gladiator, so it cannot be in the Deck (deck.no-gladiators)".into()
            }
            (Section::Team | Section::Stack, _) if kind.is_strategy() => {
                "is a Strategy card, so it belongs under `Deck` (team.stack)".into()
            }
            _ if copies <= usize::from(*most_copies) => return None,
            (Section::Team, _) => "is on the team more than once (team.no-duplicates)".into(),
            (Section::Stack, _) => {
                "is in the Stack more than once (card.reinforcement-names)".into()
            }
            (Section::Deck, _) => format!(
                "has {copies} copies, and the most is {most_copies} ({})",
                if *most_copies == 3 { "deck.three-copies" } else { "icon.deck-max" }
            ),
        };
        Some(format!("{name} {why}"))
    }

    fn build(&mut self) -> Deck {
        let (lines, mut deck) = (std::mem::take(&mut self.lines), Deck::default());
        for (at, line) in lines.iter().enumerate() {
            let copies = lines[..=at]
                .iter()
                .filter(|other| (other.card, other.section) == (line.card, line.section))
                .map(|other| other.count)
                .sum();
            self.fault_in(line, copies)
                .into_iter()
                .for_each(|why| self.fault(Some(&line.span), why));
            let copies = std::iter::repeat_n(line.card, line.count);
            match (line.section, self.card(line.card).kind) {
                (Section::Team, Kind::Gladiator) => deck.team.extend(copies.map(|card| (card, 0))),
                (Section::Stack, Kind::Reinforcement) => deck.stack.extend(copies),
                (Section::Deck, kind) if kind.is_strategy() => deck.cards.extend(copies),
                _ => {}
            }
        }
        let (team, stack, cards) = (deck.team.len(), deck.stack.len(), deck.cards.len());
        let faults = [
            (team > MAX_TEAM).then(|| format!("the team has {team} Gladiators, and the most is {MAX_TEAM} (team.size)")),
            take_discount(self.library, &mut deck.team).err(),
            (stack > MAX_REINFORCEMENTS).then(|| format!("there are {stack} Reinforcements, and the most is {MAX_REINFORCEMENTS} (team.three-reinforcements)")),
            (cards + self.unknown < MIN_DECK).then(|| format!("the Deck has {cards} cards, and needs {MIN_DECK} (deck.minimum)")),
            (cards > MAX_DECK).then(|| format!("the Deck has {cards} cards, and lanista can hold {MAX_DECK}")),
        ];
        faults.into_iter().flatten().for_each(|why| self.fault(None, why));
        deck.stack.sort_unstable();
        deck.cards.sort_unstable();
        deck
    }
}

impl Card {
    /// The VP of its first face.
    pub(super) fn team_cost(&self) -> u8 {
        if let Number::Fixed(vp) = self.faces[0].numbers[Stat::Vp.index()] { vp } else { 0 }
    }
}

/// Gives the first Legend that can take it the discount that brings the team to 10.
pub(super) fn take_discount(library: &Library, team: &mut [(CardId, u8)]) -> Result<(), String> {
    let card = |id: CardId| &library.cards[usize::from(id.0)];
    let vp = |id| i32::from(card(id).team_cost());
    let most = |id| {
        if card(id).faces[0].keywords.iter().any(|word| word == "legend") {
            vp(id).min(card(id).patron.into())
        } else {
            0
        }
    };
    let (total, all) =
        team.iter().fold((0, 0), |(total, all), &(id, _)| (total + vp(id), all + most(id)));
    let over = total - TEAM_VP;
    match team.iter_mut().find(|member| (0..=most(member.0)).contains(&over)) {
        Some(member) => {
            member.1 = over as u8;
            Ok(())
        }
        None if over < 0 || all == 0 => {
            Err(format!("the team has {total} VP, and needs exactly {TEAM_VP} (team.ten-vp)"))
        }
        None if over <= all => Err(format!(
            "the team has {total} VP, and only one Legend can take a Patron Discount (team.patron-once)"
        )),
        None => Err(format!(
            "the team has {total} VP, and no Patron Discount takes {over} off (team.patron-amount, team.ten-vp)"
        )),
    }
}
