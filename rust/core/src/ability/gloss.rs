//! What each part of an ability means, for those who have not learnt the language.

use std::ops::Range;

use serde::Serialize;

use super::pattern::Parser;
use super::{SyntaxError, Vocabulary};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Gloss {
    /// A kind of phrase, such as `trigger`, or a word of the grammar, such as `may`.
    pub kind: &'static str,
    pub span: Range<usize>,
    /// Empty for a word of the grammar.
    pub help: &'static str,
}

/// The parts of a text in reading order, each before those inside it.
///
/// `form` is the `x-form` of its field: `ability`, `condition`, `group` or `amount`.
pub fn glosses<V: Vocabulary>(form: &str, text: &str) -> Result<Vec<Gloss>, SyntaxError> {
    let mut parser = Parser::<V>::new(text, true)?;
    parser.finish(|parser| match form {
        "condition" => parser.condition().map(drop),
        "group" => parser.group().map(drop),
        "amount" => parser.amount().map(drop),
        _ => parser.ability().map(drop),
    })?;
    parser.glosses.sort_by_key(|gloss| (gloss.span.start, std::cmp::Reverse(gloss.span.end)));
    Ok(parser.glosses)
}
