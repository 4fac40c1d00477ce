//! Cuts an ability into words, numbers, dice and signs.

use std::ops::Range;

use winnow::ascii::digit1;
use winnow::combinator::{alt, not, opt, preceded, repeat, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::stream::{LocatingSlice, Location};
use winnow::token::{one_of, take_while};

use super::{MAX_LENGTH, SyntaxError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A word in lower case, or one sign.
    Word(String),
    Number(i32),
    Dice {
        count: i32,
        sides: i32,
    },
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

type Input<'a> = LocatingSlice<&'a str>;

/// A number too large to hold comes out as the largest, for the parser to refuse.
fn number(input: &mut Input<'_>) -> Result<i32, EmptyError> {
    digit1.map(|digits: &str| digits.parse().unwrap_or(i32::MAX)).parse_next(input)
}

fn token(input: &mut Input<'_>) -> Result<Kind, EmptyError> {
    let dice = (opt(number), preceded(one_of(['d', 'D']), number));
    let part = || (one_of(char::is_alphabetic), take_while(0.., char::is_alphanumeric));
    let word = (part(), repeat::<_, _, (), _, _>(0.., ('-', part()))).take();
    alt((
        terminated(dice, not(one_of(char::is_alphabetic)))
            .map(|(count, sides)| Kind::Dice { count: count.unwrap_or(1), sides }),
        number.map(Kind::Number),
        word.map(|word: &str| Kind::Word(word.to_lowercase())),
        one_of([':', ';', ',', '(', ')', '|', '+', '-']).map(|sign: char| Kind::Word(sign.into())),
    ))
    .parse_next(input)
}

pub fn tokens(text: &str, spellings: &[(&str, &str)]) -> Result<Vec<Token>, SyntaxError> {
    if text.len() > MAX_LENGTH {
        let message = format!("an ability has at most {MAX_LENGTH} bytes, not {}", text.len());
        return Err(SyntaxError::new(&(0..0), message));
    }
    let (mut input, mut tokens) = (LocatingSlice::new(text), Vec::new());
    loop {
        let _: Result<_, EmptyError> = take_while(0.., char::is_whitespace).parse_next(&mut input);
        let start = input.current_token_start();
        let Some(first) = input.chars().next() else { return Ok(tokens) };
        let Ok((mut kind, span)) = token.with_span().parse_next(&mut input) else {
            let message = format!("`{}` has no meaning in an ability", first.escape_debug());
            return Err(SyntaxError::new(&(start..start + first.len_utf8()), message));
        };
        if let Kind::Word(word) = &mut kind
            && let Some((_, usual)) = spellings.iter().find(|(other, _)| other == word)
        {
            *word = (*usual).to_owned();
        }
        tokens.push(Token { kind, span });
    }
}
