//! The grammar of groups, amounts and conditions.

use std::ops::RangeInclusive;

use super::lexer::Kind;
use super::pattern::Parser;
use super::{Amount, Condition, Group, MAX_DICE, Term, Vocabulary, Who};

impl<V: Vocabulary> Parser<'_, V> {
    fn filter(&mut self) -> Option<V::Filter> {
        self.nested(|parser| parser.phrase("filter", V::FILTERS))
    }

    fn filters_after(&mut self, first: V::Filter) -> Group<V> {
        Group([first].into_iter().chain(std::iter::from_fn(|| self.filter())).collect())
    }

    pub fn group(&mut self) -> Option<Group<V>> {
        let first = self.filter()?;
        Some(self.filters_after(first))
    }

    /// A group inside a phrase. It stops after a single name, so that in `other than target
    /// within 2` the distance is not about the target.
    pub fn inner_group(&mut self) -> Option<Group<V>> {
        let first = self.filter()?;
        Some(if V::is_single(&first) { Group(vec![first]) } else { self.filters_after(first) })
    }

    pub fn who(&mut self, many: bool) -> Option<Who<V>> {
        let start = self.at;
        let each = many && self.take("each");
        let random = !each && self.take("random");
        let group = self.group()?;
        if each || random || group.is_single() {
            return Some(Who { group, random });
        }
        let words = if many { "`each` or `random`" } else { "`random`" };
        self.refuse(
            start,
            format!("this could be several: put {words} before it, or `choose` one first"),
        )
    }

    pub fn amount(&mut self) -> Option<Amount<V>> {
        let mut amount = Amount::constant(0);
        self.term(1, &mut amount)?;
        while let Some(sign) = self.sign() {
            self.term(sign, &mut amount)?;
        }
        if self.take("at most") {
            amount.most = self.number()?;
        }
        Some(amount)
    }

    pub fn change(&mut self) -> Option<Amount<V>> {
        let sign = self.sign()?;
        Some(Amount { sign, ..self.amount()? })
    }

    fn sign(&mut self) -> Option<i32> {
        self.words("+").map(|()| 1).or_else(|| self.words("-").map(|()| -1))
    }

    fn term(&mut self, sign: i32, amount: &mut Amount<V>) -> Option<()> {
        if let Some(&Kind::Dice { count, sides }) = self.peek() {
            self.at += 1;
            return self.dice(sign, count as usize, sides, amount);
        }
        if let Some(number) = self.number() {
            if self.take("per") {
                amount.terms.push((sign * number, Term::Count(self.group()?)));
            } else {
                amount.constant += sign * number;
            }
            return Some(());
        }
        self.expect::<()>("dice");
        let rolled = self.words("rolled").map(|()| Term::Rolled);
        if rolled.is_some() && !self.has_rolled {
            return self.refuse(self.at - 1, "nothing is rolled yet: `roll` something first");
        }
        let term = rolled.or_else(|| self.phrase("counter", V::COUNTERS).map(Term::Counter))?;
        amount.terms.push((sign, term));
        Some(())
    }

    fn dice(&mut self, sign: i32, count: usize, sides: i32, amount: &mut Amount<V>) -> Option<()> {
        let start = self.at - 1;
        let Some(&sides) = V::DICE.iter().find(|&&known| i32::from(known) == sides) else {
            let known: Vec<String> = V::DICE.iter().map(|sides| format!("d{sides}")).collect();
            let known =
                if known.is_empty() { "not numbered".to_owned() } else { known.join(" and ") };
            return self.refuse(start, format!("this game's dice are {known}"));
        };
        if sign < 0 {
            return self
                .refuse(start, "dice cannot be subtracted: `roll` them, and subtract `rolled`");
        }
        if count == 0 || amount.dice.len() + count > MAX_DICE {
            return self.refuse(start, format!("an amount rolls from 1 to {MAX_DICE} dice"));
        }
        amount.dice.extend(std::iter::repeat_n(sides, count));
        Some(())
    }

    pub fn condition(&mut self) -> Option<Condition<V>> {
        self.joined("or", Condition::Any, |parser| parser.joined("and", Condition::All, Self::test))
    }

    fn joined(
        &mut self,
        word: &'static str,
        join: fn(Vec<Condition<V>>) -> Condition<V>,
        part: fn(&mut Self) -> Option<Condition<V>>,
    ) -> Option<Condition<V>> {
        let mut parts = vec![part(self)?];
        while self.take(word) {
            parts.push(part(self)?);
        }
        if parts.len() == 1 { parts.pop() } else { Some(join(parts)) }
    }

    fn test(&mut self) -> Option<Condition<V>> {
        if self.take("not") {
            return self.nested(Self::test).map(|inner| Condition::Not(Box::new(inner)));
        }
        self.longest(4, |parser, alternative| match alternative {
            0 => parser.phrase("test", V::TESTS).map(Condition::Test),
            1 => parser.words("there is").and_then(|()| parser.group()).map(Condition::Exists),
            2 => parser.comparison(),
            _ => parser.description(),
        })
    }

    fn comparison(&mut self) -> Option<Condition<V>> {
        let start = self.at;
        let amount = self.amount()?;
        self.words("is")?;
        let range = if self.take("at least") {
            self.number()?..=i32::MAX
        } else if self.take("at most") {
            0..=self.number()?
        } else {
            self.range("to")?
        };
        if !amount.dice.is_empty() {
            return self.refuse(start, "a condition rolls no dice: `roll` them, and test `rolled`");
        }
        Some(Condition::Between(amount, range))
    }

    /// One number, or two with `between` between them.
    pub fn range(&mut self, between: &'static str) -> Option<RangeInclusive<i32>> {
        let start = self.at;
        let low = self.number()?;
        let high = if self.take(between) { self.number()? } else { low };
        if high < low {
            return self.refuse(start, "the lower number comes first");
        }
        Some(low..=high)
    }

    /// `target is damaged`, or just `damaged` to speak of `self`.
    fn description(&mut self) -> Option<Condition<V>> {
        let Group(mut filters) = self.group()?;
        if !self.take("is") {
            if !filters.iter().any(V::is_single) {
                filters.insert(0, V::this());
            }
        } else if self.take("not") {
            filters.push(V::other_than(self.group()?));
        } else {
            filters.extend(self.group()?.0);
        }
        Some(Condition::Exists(Group(filters)))
    }
}
