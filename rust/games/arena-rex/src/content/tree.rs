//! A damage tree, and the one line of text that it is typed as.
//!
//! ```text
//! tree = line {"|" line}
//! line = part {">" part}
//! part = [NAME "="] BOX | "(" tree ")" | NAME
//! ```
//!
//! What follows a bracket hangs from the end of each of its lines, so branches rejoin. A bare name
//! links to the box that was given it, and ends its line.

use lanista_core::bits;
use std::fmt;
use std::ops::Range;

use lanista_core::ability::SyntaxError;
use lanista_core::hint::advice;

pub const MAX_BOXES: usize = 32;
const MAX_DEPTH: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TreeBox {
    Damage(u8),
    Push,
    Fatigue,
    Favor,
    Reposition,
    Star,
}

impl TreeBox {
    const WORDS: [(&str, Self); 5] = [
        ("push", Self::Push),
        ("fatigue", Self::Fatigue),
        ("favor", Self::Favor),
        ("reposition", Self::Reposition),
        ("star", Self::Star),
    ];

    pub fn named(word: &str) -> Result<Self, String> {
        let word = if word == "favour" { "favor" } else { word };
        match (word.parse(), Self::WORDS.iter().find(|(known, _)| *known == word)) {
            (Ok(damage @ ..=99), _) => Ok(Self::Damage(damage)),
            (_, Some(&(_, kind))) => Ok(kind),
            _ if word.starts_with(char::is_numeric) => {
                Err("a box deals a whole number from 0 to 99".into())
            }
            _ => Err(format!(
                "`{word}` is not a box; {}",
                advice(word, Self::WORDS.map(|it| it.0).into_iter().chain(["a number"]))
            )),
        }
    }

    #[inline]
    pub fn damage(self) -> u8 {
        if let Self::Damage(damage) = self { damage } else { 1 }
    }
}

impl fmt::Display for TreeBox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::WORDS.iter().find(|(_, kind)| kind == self) {
            Some((word, _)) => f.write_str(word),
            None => self.damage().fmt(f),
        }
    }
}

/// Boxes are numbered as they are read, and a set of them is a mask of bits.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    pub text: String,
    /// Each with the set of those under it.
    boxes: Vec<(TreeBox, u32)>,
    top: u32,
    /// The most pushes on any one line.
    pub pushes: i32,
}

impl Tree {
    pub fn parse(text: &str) -> Result<Self, SyntaxError> {
        let mut reader = Reader {
            words: words(text),
            at: 0,
            names: Vec::new(),
            tree: Self::default(),
            end: text.len(),
        };
        let (top, _) = reader.lines(0)?;
        if reader.at < reader.words.len() {
            return Err(reader.error("this bracket closes nothing"));
        }
        let mut tree = Self { text: text.trim().to_owned(), top, ..reader.tree };
        // No line is longer than the tree has boxes, so that many passes settle every count.
        let mut pushes = [0; MAX_BOXES];
        let most =
            |pushes: &[i32], set| bits(set).map(|at| pushes[usize::from(at)]).max().unwrap_or(0);
        for _ in &tree.boxes {
            for (at, &(kind, under)) in tree.boxes.iter().enumerate() {
                pushes[at] = i32::from(kind == TreeBox::Push) + most(&pushes, under);
            }
        }
        tree.pushes = most(&pushes, top);
        Ok(tree)
    }

    #[inline]
    pub fn get(&self, number: u8) -> Option<TreeBox> {
        self.boxes.get(usize::from(number)).map(|it| it.0)
    }

    /// The set of boxes that can follow `last`, or begin a path (`tree.path`).
    #[inline]
    pub fn after(&self, last: Option<u8>) -> u32 {
        last.map_or(self.top, |last| self.boxes.get(usize::from(last)).map_or(0, |it| it.1))
    }

    /// The boxes that can follow `last`, each with its number.
    #[inline]
    pub fn choices(&self, last: Option<u8>) -> impl Iterator<Item = (u8, TreeBox)> + Clone {
        bits(self.after(last)).map(|number| (number, self.boxes[usize::from(number)].0))
    }

    pub fn all(&self) -> impl Iterator<Item = (u8, TreeBox)> {
        (0..).zip(self.boxes.iter().map(|it| it.0))
    }

    /// The lowest box of a part of a path.
    pub fn lowest(&self, path: u32) -> Option<u8> {
        bits(path).find(|&number| self.after(Some(number)) & path == 0)
    }

    /// The set, and all that hangs from it.
    fn closure(&self, set: u32) -> u32 {
        let wider = bits(set).fold(set, |all, number| all | self.after(Some(number)));
        if wider == set { set } else { self.closure(wider) }
    }
}

/// Runs of letters and digits in lower case, and single signs, each with its bytes.
pub(super) fn words(text: &str) -> Vec<(String, Range<usize>)> {
    let mut words: Vec<(String, Range<usize>)> = Vec::new();
    for (at, letter) in text.char_indices().filter(|(_, letter)| !letter.is_whitespace()) {
        let end = at + letter.len_utf8();
        match words.last_mut() {
            Some((word, span))
                if span.end == at
                    && letter.is_alphanumeric()
                    && word.ends_with(char::is_alphanumeric) =>
            {
                word.extend(letter.to_lowercase());
                span.end = end;
            }
            _ => words.push((letter.to_lowercase().collect(), at..end)),
        }
    }
    words
}

struct Reader {
    words: Vec<(String, Range<usize>)>,
    at: usize,
    end: usize,
    names: Vec<(String, u32)>,
    tree: Tree,
}

/// The sets of boxes at the top and at the bottom of a part.
type Ends = Result<(u32, u32), SyntaxError>;

impl Reader {
    fn peek(&self, ahead: usize) -> &str {
        self.words.get(self.at + ahead).map_or("", |(word, _)| word)
    }

    fn take(&mut self, sign: &str) -> bool {
        let found = self.peek(0) == sign;
        self.at += usize::from(found);
        found
    }

    fn error(&self, message: impl Into<String>) -> SyntaxError {
        SyntaxError::new(
            &self.words.get(self.at).map_or(self.end..self.end, |it| it.1.clone()),
            message,
        )
    }

    fn lines(&mut self, depth: usize) -> Ends {
        let (mut top, mut bottom) = self.line(depth)?;
        while self.take("|") {
            let line = self.line(depth)?;
            (top, bottom) = (top | line.0, bottom | line.1);
        }
        Ok((top, bottom))
    }

    fn line(&mut self, depth: usize) -> Ends {
        let (top, mut bottom) = self.part(depth)?;
        while !["", "|", ")"].contains(&self.peek(0)) {
            if !self.take(">") {
                return Err(self.error(match self.peek(0) {
                    "." => "a box deals a whole number from 0 to 99",
                    _ => "put `>` before a box that comes next, or `|` before another branch",
                }));
            }
            let start = self.at;
            let next = self.part(depth)?;
            if bottom == 0 || self.tree.closure(next.0) & bottom != 0 {
                self.at = start;
                return Err(self.error(if bottom == 0 {
                    "nothing can follow a link to a named box"
                } else {
                    "this would lead back up the tree"
                }));
            }
            bits(bottom).for_each(|number| self.tree.boxes[usize::from(number)].1 |= next.0);
            bottom = next.1;
        }
        Ok((top, bottom))
    }

    fn part(&mut self, depth: usize) -> Ends {
        if depth == MAX_DEPTH {
            return Err(self.error(format!("a tree has brackets at most {MAX_DEPTH} deep")));
        }
        if self.take("(") {
            let ends = self.lines(depth + 1)?;
            return if self.take(")") {
                Ok(ends)
            } else {
                Err(self.error("a bracket is still open"))
            };
        }
        let (word, bit) = (self.peek(0).to_owned(), 1 << (self.tree.boxes.len() % MAX_BOXES));
        let named = self.names.iter().find(|(name, _)| *name == word).map(|it| it.1);
        if self.peek(1) == "=" {
            if named.is_some() {
                return Err(self.error(format!("`{word}` names another box already")));
            } else if TreeBox::named(&word).is_ok() || !word.starts_with(char::is_alphabetic) {
                return Err(
                    self.error("a box's name is a word that means nothing else here, such as `a`")
                );
            }
            self.names.push((word, bit));
            self.at += 2;
        } else if let Some(bit) = named {
            self.at += 1;
            return Ok((bit, 0));
        }
        if self.words[self.at..]
            .windows(2)
            .any(|pair| pair[0].0 == self.peek(0) && pair[1].0 == "=")
            && TreeBox::named(self.peek(0)).is_err()
        {
            return Err(self.error("name a box where it first stands, and link to it afterwards"));
        } else if self.peek(0).is_empty() {
            return Err(self.error("this stops too soon; expected a box, such as `2` or `push`"));
        }
        if self.tree.boxes.len() == MAX_BOXES {
            return Err(self.error(format!("a tree has at most {MAX_BOXES} boxes")));
        }
        let kind = TreeBox::named(self.peek(0)).map_err(|why| self.error(why))?;
        self.tree.boxes.push((kind, 0));
        self.at += 1;
        Ok((bit, bit))
    }
}
