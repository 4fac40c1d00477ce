//! A cursor over tokens that matches phrase patterns, and remembers how far any attempt got.

use std::collections::HashSet;
use std::marker::PhantomData;
use std::ops::Range;

use super::lexer::{Kind, Token, tokens};
use super::vocabulary::Arg;
use super::{Args, Gloss, MAX_DEPTH, MAX_NUMBER, Phrase, SyntaxError, Vocabulary, Who};
use crate::hint;

pub(super) struct Parser<'a, V> {
    text: &'a str,
    tokens: Vec<Token>,
    pub at: usize,
    /// Whether a `roll` has been read, so that `rolled` has a meaning.
    pub has_rolled: bool,
    depth: usize,
    /// The furthest token at which an attempt failed, and what would have done there.
    furthest: usize,
    expected: Vec<&'static str>,
    /// The furthest complaint that says more than a list of expected words, with its token.
    complaint: Option<(usize, SyntaxError)>,
    /// Of what has been read so far. They are kept only on request.
    pub glosses: Vec<Gloss>,
    is_glossing: bool,
    vocabulary: PhantomData<V>,
}

impl<'a, V: Vocabulary> Parser<'a, V> {
    /// Runs `rule` over the whole of `text`.
    pub fn run<T>(text: &'a str, rule: fn(&mut Self) -> Option<T>) -> Result<T, SyntaxError> {
        Self::new(text, false)?.finish(rule)
    }

    pub fn new(text: &'a str, is_glossing: bool) -> Result<Self, SyntaxError> {
        Ok(Self {
            text,
            tokens: tokens(text, V::SPELLINGS)?,
            at: 0,
            has_rolled: false,
            depth: 0,
            furthest: 0,
            expected: Vec::new(),
            complaint: None,
            glosses: Vec::new(),
            is_glossing,
            vocabulary: PhantomData,
        })
    }

    pub fn finish<T>(
        &mut self,
        rule: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Result<T, SyntaxError> {
        match rule(self) {
            Some(value) if self.is_done() => Ok(value),
            _ => Err(self.error()),
        }
    }

    /// Notes what the tokens since `start` are.
    pub fn gloss(&mut self, start: usize, kind: &'static str, help: &'static str) {
        if self.is_glossing {
            self.glosses.push(Gloss { kind, span: self.span_from(start), help });
        }
    }

    fn error(&mut self) -> SyntaxError {
        let mut seen = HashSet::new();
        let expected = self.expected.iter().copied().filter(|word| seen.insert(*word));
        if let Some((at, complaint)) = self.complaint.take()
            && at >= self.furthest
        {
            return complaint;
        }
        let Some(token) = self.tokens.get(self.furthest) else {
            let advice = hint::advice("\0\0", expected);
            let end = self.text.trim_end().len();
            return SyntaxError::new(&(end..end), format!("this stops too soon; {advice}"));
        };
        let word = &self.text[token.span.clone()];
        let advice = match token.kind {
            Kind::Word(_) if word.starts_with(char::is_alphabetic) => hint::advice(word, expected),
            _ => hint::advice("\0\0", expected),
        };
        SyntaxError::new(&token.span, format!("`{word}` does not fit here; {advice}"))
    }

    pub fn is_done(&self) -> bool {
        self.at == self.tokens.len()
    }

    pub fn peek(&self) -> Option<&Kind> {
        self.tokens.get(self.at).map(|token| &token.kind)
    }

    /// The bytes from token `start` to the cursor.
    pub fn span_from(&self, start: usize) -> Range<usize> {
        let read = &self.tokens[start..self.at];
        read.first().zip(read.last()).map_or(0..0, |(first, last)| first.span.start..last.span.end)
    }

    /// Fails, noting that `what` would have done here.
    pub fn expect<T>(&mut self, what: &'static str) -> Option<T> {
        if self.at > self.furthest {
            self.furthest = self.at;
            self.expected.clear();
        }
        if self.at == self.furthest {
            self.expected.push(what);
        }
        None
    }

    /// Fails, with a reason why the tokens since `start` will not do.
    pub fn refuse<T>(&mut self, start: usize, message: impl Into<String>) -> Option<T> {
        if self.complaint.as_ref().is_none_or(|&(at, _)| self.at > at) {
            self.complaint = Some((self.at, SyntaxError::new(&self.span_from(start), message)));
        }
        None
    }

    /// Runs `rule`, and puts the cursor back if it fails.
    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (start, glossed) = (self.at, self.glosses.len());
        let value = rule(self);
        if value.is_none() {
            self.at = start;
            self.glosses.truncate(glossed);
        }
        value
    }

    /// Runs a rule that can reach itself again.
    pub fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.depth == MAX_DEPTH {
            let message = format!("an ability nests at most {MAX_DEPTH} deep");
            let span = self.span_from(self.at.saturating_sub(1));
            self.complaint = Some((usize::MAX, SyntaxError::new(&span, message)));
            return None;
        }
        self.depth += 1;
        let value = rule(self);
        self.depth -= 1;
        value
    }

    /// Takes all of `words`, or nothing. A word of a pattern may itself be another spelling, if it
    /// starts as the usual one does.
    pub fn words(&mut self, words: &'static str) -> Option<()> {
        self.attempt(|parser| {
            let is_spelt = |found: &str, word: &str| {
                found.bytes().next() == word.bytes().next() && V::SPELLINGS.contains(&(word, found))
            };
            words.split_ascii_whitespace().try_for_each(|word| match parser.peek() {
                Some(Kind::Word(found)) if found == word || is_spelt(found, word) => {
                    parser.at += 1;
                    Some(())
                }
                _ => parser.expect(word),
            })
        })
    }

    pub fn take(&mut self, words: &'static str) -> bool {
        self.words(words).is_some()
    }

    pub fn number(&mut self) -> Option<i32> {
        let Some(&Kind::Number(number)) = self.peek() else { return self.expect("a number") };
        self.attempt(|parser| {
            parser.at += 1;
            if number > MAX_NUMBER {
                return parser.refuse(parser.at - 1, format!("a number is at most {MAX_NUMBER}"));
            }
            Some(number)
        })
    }

    /// Of the alternatives numbered below `count`, the one that reads furthest; the first, if tied.
    pub fn longest<T>(
        &mut self,
        count: usize,
        mut alternative: impl FnMut(&mut Self, usize) -> Option<T>,
    ) -> Option<T> {
        let start = self.at;
        let (mut best, mut end, before) = (None, start, self.glosses.len());
        let mut kept = before;
        for index in 0..count {
            self.at = start;
            if let Some(value) = alternative(self, index)
                && self.at > end
            {
                self.glosses.drain(before..kept);
                (best, end, kept) = (Some(value), self.at, self.glosses.len());
            }
            self.glosses.truncate(kept);
        }
        self.at = end;
        best
    }

    /// Whether a pattern starts with a word, and the next token with another letter. Most do.
    fn rules_out(&self, pattern: &str) -> bool {
        let first = pattern.bytes().next().filter(u8::is_ascii_alphabetic);
        first.is_some()
            && !matches!(self.peek(), Some(Kind::Word(it)) if it.bytes().next() == first)
    }

    pub fn phrase<T>(&mut self, kind: &'static str, phrases: &[Phrase<V, T>]) -> Option<T> {
        let start = self.at;
        self.longest(phrases.len(), |parser, index| {
            let (pattern, mut args) = (phrases[index].pattern, Vec::new());
            if parser.rules_out(pattern) {
                return parser.expect(pattern.split_ascii_whitespace().next()?);
            }
            parser.pattern(pattern, &mut args)?;
            parser.gloss(start, kind, phrases[index].help);
            Some((phrases[index].build)(&mut Args(args.into())))
        })
    }

    fn pattern(&mut self, pattern: &'static str, args: &mut Vec<Arg<V>>) -> Option<()> {
        let mut rest = pattern;
        while !rest.is_empty() {
            if let Some((optional, after)) = rest.strip_prefix('[').and_then(|r| r.split_once(']'))
            {
                let mut inner = Vec::new();
                let present = self.attempt(|parser| parser.pattern(optional, &mut inner)).is_some();
                args.push(Arg::Present(present));
                args.extend(inner.into_iter().filter(|_| present));
                rest = after.trim_start();
                continue;
            }
            let (part, after) = rest.split_once(' ').unwrap_or((rest, ""));
            match part.strip_prefix('{').and_then(|slot| slot.strip_suffix('}')) {
                Some(slot) => args.push(self.slot(slot)?),
                None => self.words(part)?,
            }
            rest = after;
        }
        Some(())
    }

    fn slot(&mut self, slot: &str) -> Option<Arg<V>> {
        match slot {
            "number" => self.number().map(Arg::Number),
            "amount" => self.amount().map(Arg::Amount),
            "change" => self.change().map(Arg::Amount),
            "who" => self.who(true).map(Arg::Who),
            "one" => self.who(false).map(Arg::Who),
            "group" => self.inner_group().map(|group| Arg::Who(Who { group, random: false })),
            "name" => match self.peek().cloned() {
                Some(Kind::Word(name)) if name.starts_with(char::is_alphabetic) => {
                    self.at += 1;
                    Some(Arg::Name(name))
                }
                _ => self.expect("a name"),
            },
            _ => {
                let known = V::WORDS.iter().find(|(name, _)| *name == slot);
                let (_, words) = known.expect("a pattern's slots are all in the vocabulary");
                let word = |parser: &mut Self, at: usize| parser.words(words[at]).map(|()| at);
                self.longest(words.len(), word).map(Arg::Word)
            }
        }
    }
}
