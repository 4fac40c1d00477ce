//! The grammar of whole abilities: openers and clauses.

use super::pattern::Parser;
use super::{
    Ability, Amount, Clause, Condition, Group, MAX_OPS, Op, SyntaxError, Term, Vocabulary,
};

pub fn parse<V: Vocabulary>(text: &str) -> Result<Ability<V>, SyntaxError> {
    let ability = Parser::run(text, Parser::ability)?;
    match ability.clauses.get(MAX_OPS) {
        Some(clause) => Err(SyntaxError::new(&clause.span, "this ability has too many parts")),
        None => Ok(ability),
    }
}

pub fn parse_amount<V: Vocabulary>(text: &str) -> Result<Amount<V>, SyntaxError> {
    Parser::run(text, Parser::amount)
}

pub fn parse_condition<V: Vocabulary>(text: &str) -> Result<Condition<V>, SyntaxError> {
    Parser::run(text, Parser::condition)
}

pub fn parse_group<V: Vocabulary>(text: &str) -> Result<Group<V>, SyntaxError> {
    Parser::run(text, Parser::group)
}

/// Points the jump at `from` to whatever comes next.
fn land<V: Vocabulary>(out: &mut [Clause<V>], from: usize) {
    let next = out.len().try_into().unwrap_or(u8::MAX);
    if let Op::Unless(_, to) | Op::May(to) | Op::Jump(to) = &mut out[from].op {
        *to = next;
    }
}

impl<V: Vocabulary> Parser<'_, V> {
    pub(super) fn ability(&mut self) -> Option<Ability<V>> {
        let mut ability = self.attempt(Self::head).unwrap_or_default();
        self.clauses(&mut ability.clauses)?;
        Some(ability)
    }

    fn head(&mut self) -> Option<Ability<V>> {
        let mut ability = Ability::default();
        loop {
            self.opener(&mut ability)?;
            if !self.take(",") {
                ability.head = self.span_from(0);
                return self.words(":").map(|()| ability);
            }
        }
    }

    fn opener(&mut self, ability: &mut Ability<V>) -> Option<()> {
        let start = self.at;
        let opened = ability.trigger.is_some() || ability.condition.is_some();
        if let Some(trigger) = self.phrase("trigger", V::TRIGGERS) {
            ability.trigger = Some(trigger);
            let test = self.at;
            if self.take("if") {
                ability.condition = Some(self.condition()?);
                self.gloss(test, "only if", "");
            }
        } else if self.take("while") {
            ability.condition = Some(self.condition()?);
            self.gloss(start, "while", "");
        } else if self.take("may") {
            ability.optional = true;
            self.gloss(start, "optional", "");
            return Some(());
        } else {
            ability.costs.push(self.phrase("cost", V::COSTS)?);
            return Some(());
        }
        if opened {
            return self.refuse(
                start,
                "an ability has one trigger or one `while`; give a trigger its condition with `if`",
            );
        }
        Some(())
    }

    fn clauses(&mut self, out: &mut Vec<Clause<V>>) -> Option<()> {
        self.clause(out)?;
        while self.take(";") && !self.is_done() {
            self.clause(out)?;
        }
        Some(())
    }

    /// Adds `op`, made of the tokens since `start`, and returns its index.
    fn add(&self, out: &mut Vec<Clause<V>>, start: usize, op: Op<V>) -> usize {
        out.push(Clause { op, span: self.span_from(start) });
        out.len() - 1
    }

    fn clause(&mut self, out: &mut Vec<Clause<V>>) -> Option<()> {
        let start = self.at;
        if self.take("if") {
            return self.nested(|parser| parser.branches(start, out));
        } else if self.take("may") {
            let question = self.add(out, start, Op::May(0));
            self.nested(|parser| parser.clause(out))?;
            out[question].span = self.span_from(start);
            self.gloss(start, "may", "");
            land(out, question);
        } else if self.take("choose") {
            let group = self.group()?;
            self.add(out, start, Op::Choose(group));
            self.gloss(start, "choose", "");
        } else if self.take("(") {
            self.nested(|parser| parser.clauses(out))?;
            self.words(")")?;
        } else if let Some(effect) = self.phrase("effect", V::EFFECTS) {
            let duration = self.phrase("duration", V::DURATIONS);
            self.add(out, start, Op::Do(effect, duration));
        } else {
            self.words("roll")?;
            let amount = self.amount()?;
            self.add(out, start, Op::Roll(amount));
            self.gloss(start, "roll", "");
            self.has_rolled = true;
            if self.take("(") {
                return self.nested(|parser| parser.rows(out));
            }
        }
        Some(())
    }

    fn branches(&mut self, start: usize, out: &mut Vec<Clause<V>>) -> Option<()> {
        let condition = self.condition()?;
        let test = self.add(out, start, Op::Unless(condition, 0));
        self.words("then")?;
        self.gloss(start, "if", "");
        self.clause(out)?;
        self.gloss(start, "branch", "");
        let otherwise = self.at;
        if !self.take("else") {
            land(out, test);
            return Some(());
        }
        let skip = self.add(out, self.at - 1, Op::Jump(0));
        land(out, test);
        self.clause(out)?;
        self.gloss(otherwise, "else", "");
        land(out, skip);
        Some(())
    }

    /// The rows of a random table. Only the first that holds the result is carried out.
    fn rows(&mut self, out: &mut Vec<Clause<V>>) -> Option<()> {
        let mut exits = Vec::new();
        loop {
            let start = self.at;
            let rolled = Amount { terms: vec![(1, Term::Rolled)], ..Amount::constant(0) };
            let holds = Condition::Between(rolled, self.range("-")?);
            let test = self.add(out, start, Op::Unless(holds, 0));
            self.words(":")?;
            self.clauses(out)?;
            self.gloss(start, "row", "");
            exits.push(self.add(out, start, Op::Jump(0)));
            land(out, test);
            if !self.take("|") {
                exits.into_iter().for_each(|exit| land(out, exit));
                return self.words(")");
            }
        }
    }
}
