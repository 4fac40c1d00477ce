//! The grammar, over a vocabulary that belongs to no game. Things are the numbers 1 to 8.

use lanista_core::ability::{
    Amount, Args, Group, Op, Phrase, Reader, Vocabulary, parse, parse_amount,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone, Debug)]
struct Toy;

type Phrases<T> = &'static [Phrase<Toy, T>];

const fn phrase<T>(pattern: &'static str, build: fn(&mut Args<Toy>) -> T) -> Phrase<Toy, T> {
    Phrase { pattern, help: "", build }
}

impl Vocabulary for Toy {
    type Trigger = ();
    type Cost = i32;
    type Effect = (u8, Amount<Self>);
    type Duration = ();
    type Filter = u8;
    type Counter = i32;
    type Test = bool;

    const TRIGGERS: Phrases<()> = &[phrase("on dawn", |_| ())];
    const COSTS: Phrases<i32> = &[phrase("pay {number}", |a| a.number())];
    const EFFECTS: Phrases<Self::Effect> = &[
        phrase("say {amount}", |a| (0, a.amount())),
        phrase("colour {who} {amount}", |a| (members(&a.group()), a.amount())),
    ];
    const DURATIONS: Phrases<()> = &[phrase("today", |_| ())];
    const FILTERS: Phrases<u8> = &[
        phrase("self", |_| 0b1),
        phrase("odd", |_| 0b0101_0101),
        phrase("small", |_| 0b111),
        phrase("unlike {group}", |a| !members(&a.group())),
    ];
    const COUNTERS: Phrases<i32> = &[phrase("dozen", |_| 12)];
    const TESTS: Phrases<bool> = &[phrase("true", |_| true), phrase("false", |_| false)];
    const WORDS: &'static [(&'static str, &'static [&'static str])] = &[];
    const SPELLINGS: &'static [(&'static str, &'static str)] = &[("color", "colour")];
    const DICE: &'static [u8] = &[6];

    fn this() -> u8 {
        1
    }

    fn is_single(filter: &u8) -> bool {
        *filter == 1
    }

    fn other_than(group: Group<Self>) -> u8 {
        !members(&group)
    }
}

fn members(group: &Group<Toy>) -> u8 {
    group.0.iter().fold(u8::MAX, |all, filter| all & filter)
}

struct Rolled(i32);

impl Reader<Toy> for Rolled {
    fn count(&self, group: &Group<Toy>) -> i32 {
        members(group).count_ones() as i32
    }

    fn counter(&self, counter: &i32) -> i32 {
        *counter
    }

    fn test(&self, test: &bool) -> bool {
        *test
    }

    fn rolled(&self) -> i32 {
        self.0
    }
}

/// What an ability says, if every `may` is declined.
fn said(text: &str) -> Vec<i32> {
    let clauses = parse::<Toy>(text).unwrap().clauses;
    let (mut next, mut reader, mut said) = (0, Rolled(0), Vec::new());
    while let Some(clause) = clauses.get(next) {
        next += 1;
        match &clause.op {
            Op::Do((_, amount), _) => said.push(amount.value(0, &reader)),
            Op::Unless(condition, _) if condition.holds(&reader) => {}
            Op::Unless(_, to) | Op::May(to) | Op::Jump(to) => next = (*to).into(),
            Op::Roll(amount) => reader = Rolled(amount.value(0, &reader)),
            Op::Choose(_) => {}
        }
    }
    said
}

/// The words at fault, and the message.
fn fault(text: &str) -> (&str, String) {
    let error = parse::<Toy>(text).unwrap_err();
    (&text[error.span], error.message)
}

#[test]
fn branches_and_blocks_skip_just_their_own_clauses() {
    assert_eq!(said("if true then say 1 else say 2; say 3"), [1, 3]);
    assert_eq!(said("if false then (say 1; say 2) else say 3; say 4"), [3, 4]);
    assert_eq!(said("may (say 1; say 2); say 3;"), [3]);
}

#[test]
fn a_table_carries_out_the_first_row_that_holds_the_roll() {
    let table =
        |roll| said(&format!("roll {roll} (1-2: say 1 | 2-4: say 2; say 3 | 6: say 4); say 9"));
    assert_eq!(
        [table(2), table(3), table(5), table(6)],
        [vec![1, 9], vec![2, 3, 9], vec![9], vec![4, 9]]
    );
}

#[test]
fn conditions_read_as_in_english() {
    for (condition, holds) in [
        ("true or false and false", true),
        ("not true or false", false),
        ("odd small", true),
        ("self is not odd", false),
        ("there is small unlike odd", true),
        ("there is self unlike small", false),
        ("dozen is 10 to 12", true),
        ("dozen - 1 is at least 12", false),
    ] {
        assert_eq!(said(&format!("if {condition} then say 1")).len() == 1, holds, "{condition}");
    }
}

#[test]
fn amounts_add_up_between_nothing_and_their_most() {
    assert_eq!(said("say 1 + 2 per odd small; say dozen at most 5; say 1 - dozen"), [5, 5, 0]);
    assert_eq!(parse_amount::<Toy>("2D6+d6").unwrap().dice, [6, 6, 6]);
}

#[test]
fn a_name_ends_the_group_inside_a_filter() {
    let ability = parse::<Toy>("Color  EACH unlike self small 1 today").unwrap();
    assert!(matches!(ability.clauses[0].op, Op::Do((0b110, _), Some(()))));
}

#[test]
fn openers_come_in_any_order() {
    let ability = parse::<Toy>("pay 2, on dawn if odd, may: say 1").unwrap();
    assert!(ability.trigger.is_some() && ability.condition.is_some() && ability.optional);
    assert_eq!(ability.costs, [2]);
}

#[test]
fn a_fault_points_at_its_words_and_says_why() {
    for (text, words, why) in [
        ("on dwan: say 1", "dwan", "did you mean `dawn`?"),
        ("say 1 say 2", "say", "does not fit"),
        ("say", "", "stops too soon"),
        ("colour odd 1", "odd", "put `each` or `random`"),
        ("say 100", "100", "at most 99"),
        ("say 99999999999999999999", "99999999999999999999", "at most 99"),
        ("say rolled", "rolled", "nothing is rolled yet"),
        ("say d8", "d8", "dice are d6"),
        ("say 4d6 + 3d6", "3d6", "from 1 to 6 dice"),
        ("if d6 is 1 then say 1", "d6 is 1", "rolls no dice"),
        ("on dawn, while odd: say 1", "while odd", "one trigger"),
        ("say é=1", "=", "no meaning"),
    ] {
        let (found, message) = fault(text);
        assert!(found == words && message.contains(why), "{text}: `{found}`: {message}");
    }
}

#[test]
fn text_past_a_limit_is_refused() {
    assert!(fault(&"(".repeat(900)).1.contains("nests at most"));
    assert!(
        fault(&format!("colour each {}odd 1", "unlike ".repeat(100))).1.contains("nests at most")
    );
    assert!(fault(&"say 1;".repeat(101)).1.contains("too many parts"));
    assert!(fault(&" ".repeat(1001)).1.contains("at most 1000 bytes"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_parses_or_has_a_fault_inside_it(
        text in "((say|if|then|else|may|roll|odd|self|is|not|true|each|1|d6|per|[():;|+,é-]) ){0,12}|.{0,20}",
    ) {
        match parse::<Toy>(&text) {
            Ok(ability) => prop_assert!(!ability.clauses.is_empty()),
            Err(error) => prop_assert!(text.get(error.span).is_some()),
        }
    }
}
