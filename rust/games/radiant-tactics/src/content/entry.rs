//! The short notation of a loadout, such as `x3 axe(M) masterwork`.

use lanista_core::content::{Faults, Path};
use lanista_core::hint::advice;

use super::Library;
use crate::figure::Figure;
use crate::state::PHASES;
use crate::terms::{Condition, Conditions, Level};

/// The most attacks that a multiplier gives.
const MOST_ATTACKS: u8 = 20;

#[derive(Clone, Debug)]
pub struct Entry {
    pub attacks: u8,
    pub id: String,
    pub level: Option<Level>,
    /// All that follows, in lower case.
    pub words: Vec<String>,
    pub path: Path,
}

/// Two numbers with this letter between, as in `2x3` and `2d3`.
pub fn pair(text: &str, between: char) -> Option<[u8; 2]> {
    let text = text.trim().to_lowercase();
    let (first, second) = text.split_once(between)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

fn multiplier(word: &str) -> Option<u64> {
    word.strip_prefix('x')?.parse().ok()
}

fn level(word: &str, path: &Path) -> Result<Level, Faults> {
    let refusal = |_| Faults::one(path.clone(), format!("a level is U, N, A or M, not `{word}`"));
    Level::named(&word.to_uppercase()).map_err(refusal)
}

impl Entry {
    pub fn read(text: &str, path: &Path) -> Result<Self, Faults> {
        let spaced = text.to_lowercase().replace('(', " (").replace(')', ") ");
        let mut words = spaced.split_whitespace().peekable();
        let attacks =
            words.next_if(|word| multiplier(word).is_some()).and_then(multiplier).unwrap_or(1);
        let Some(attacks) = u8::try_from(attacks).ok().filter(|it| (1..=MOST_ATTACKS).contains(it))
        else {
            return Err(Faults::one(
                path.clone(),
                format!("a multiplier is from x1 to x{MOST_ATTACKS}"),
            ));
        };
        let id =
            words.next().ok_or_else(|| Faults::one(path.clone(), "this names no card"))?.to_owned();
        let level = words
            .next_if(|word| word.starts_with('('))
            .map(|word| level(word.trim_matches(['(', ')']), path));
        Ok(Self {
            attacks,
            id,
            level: level.transpose()?,
            words: words.map(str::to_owned).collect(),
            path: path.clone(),
        })
    }

    /// Each of `texts`, which stand under `key`.
    pub fn list(texts: &[String], path: &Path, key: &str) -> Result<Vec<Self>, Faults> {
        texts
            .iter()
            .enumerate()
            .map(|(at, text)| Self::read(text, &path.join(key).join(at)))
            .collect()
    }

    /// A mastery's stock attack, such as `x2 A`.
    pub fn scaling(text: &str, path: &Path) -> Result<(u8, Level), Faults> {
        let entry = Self::read(text, path)?;
        entry.end(&[])?;
        Ok((entry.attacks, level(&entry.id, path)?))
    }

    /// Takes this word out, and says whether it was there.
    pub fn take(&mut self, word: &str) -> bool {
        let before = self.words.len();
        self.words.retain(|it| it != word);
        self.words.len() < before
    }

    /// Refuses any word that is left, given those that would have done.
    pub fn end(&self, known: &[&str]) -> Result<(), Faults> {
        match self.words.first() {
            Some(word) if multiplier(word).is_some() => {
                self.refuse(format!("a multiplier comes first, as in `{word} {}`", self.id))
            }
            Some(word) if known.is_empty() => {
                self.refuse(format!("nothing follows `{}` here, so `{word}` does not fit", self.id))
            }
            Some(word) => self.refuse(format!(
                "`{word}` does not fit here; {}",
                advice(word, known.iter().copied())
            )),
            None => Ok(()),
        }
    }

    pub fn refuse<T>(&self, message: impl Into<String>) -> Result<T, Faults> {
        Err(Faults::one(self.path.clone(), message))
    }
}

/// Gives a figure these conditions, such as `bleed 2`, in place of its own; two of one add up. One that is timed has no
/// inflicter, and so ends a turn after `clock` (`cond.duration`).
pub fn read_conditions(
    library: &Library,
    figure: &mut Figure,
    texts: &[String],
    clock: u8,
    path: &Path,
) -> Result<(), Faults> {
    figure.conditions.iter().for_each(|condition| figure.set_stacks(condition, 0));
    for (at, text) in texts.iter().enumerate() {
        let (text, fault) = (text.trim().to_lowercase(), |why| Faults::one(path.join(at), why));
        if text.starts_with(|it: char| it.is_ascii_digit()) {
            return Err(fault("write the stacks last, as in `bleed 2`".to_owned()));
        }
        let name = text.trim_end_matches(|it: char| it.is_ascii_digit());
        let condition = Condition::named(name.trim().replace('-', " ").as_str()).map_err(fault)?;
        let (card, digits) = (&library[condition], &text[name.len()..]);
        if condition.is_instant() || card.becomes.is_some() {
            return Err(fault(format!("{condition} does not stay on a unit")));
        }
        let stacks = if digits.is_empty() { Some(1) } else { digits.parse::<u8>().ok() };
        let total = stacks
            .and_then(|it| it.checked_add(figure.stacks[condition]))
            .filter(|&it| it <= card.most);
        figure.set_stacks(
            condition,
            total.ok_or_else(|| fault(format!("{condition} has at most {} stacks", card.most)))?,
        );
        if library.timed.contains(condition) && figure.stacks[condition] > 0 {
            figure.ends[condition] = clock + PHASES;
        }
    }
    Ok(())
}

pub fn write_conditions(library: &Library, figure: &Figure, conditions: Conditions) -> Vec<String> {
    let text = |condition: Condition| match library[condition].most {
        1 => condition.to_string(),
        _ => format!("{condition} {}", figure.stacks[condition]),
    };
    conditions.iter().map(text).collect()
}
