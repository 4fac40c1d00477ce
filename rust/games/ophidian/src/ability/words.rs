//! Ophidian's vocabulary.

use lanista_core::ability::{Amount, Args, Group, Phrase, Vocabulary, Who, phrase};

use super::{
    Cost, Counter, DamageKind, Destination, Effect, Filter, Moment, Period, Right, Source, Span,
    Stat, Test, Trigger,
};
use crate::content::{Discipline, Kind, Sign};
use crate::state::{Field, Pool};

#[derive(Clone, Debug)]
pub struct Words;

type Phrases<T> = &'static [Phrase<Words, T>];
type Given<'a> = &'a mut Args<Words>;

fn at(moment: Moment) -> Trigger {
    Trigger { moment, subject: None, card: None, kind: DamageKind::Any, sign: None }
}

fn on(moment: Moment, args: Given<'_>) -> Trigger {
    Trigger { subject: Some(args.group()), ..at(moment) }
}

fn with_card(moment: Moment, args: Given<'_>) -> Trigger {
    let trigger = on(moment, args);
    Trigger { card: args.optional(Args::group), ..trigger }
}

fn with_kind(moment: Moment, args: Given<'_>) -> Trigger {
    let trigger = on(moment, args);
    Trigger { kind: kind(args), ..trigger }
}

fn kind(args: Given<'_>) -> DamageKind {
    args.optional(|args| args.word(DamageKind::ALL)).unwrap_or_default()
}

fn who_or_you(args: Given<'_>) -> Who<Words> {
    args.optional(Args::who).unwrap_or_else(|| Who::only(Filter::You))
}

fn group_or(args: Given<'_>, filter: Filter) -> Group<Words> {
    args.optional(Args::group).unwrap_or_else(|| Group(vec![filter]))
}

fn trait_of(who: Who<Words>, stat: Stat) -> Effect {
    Effect::Modify { who, stat, amount: Amount::constant(1), becomes: false }
}

/// Reads `{who} ... {change} [{kind}] damage`.
fn by_kind(first: Stat, args: Given<'_>) -> Effect {
    Effect::Modify {
        who: args.who(),
        amount: args.amount(),
        stat: first.plus(kind(args).index()),
        becomes: false,
    }
}

fn less(amount: Amount<Words>) -> Amount<Words> {
    Amount { sign: -1, ..amount }
}

impl Vocabulary for Words {
    type Trigger = Trigger;
    type Cost = Cost;
    type Effect = Effect;
    type Duration = Span;
    type Filter = Filter;
    type Counter = Counter;
    type Test = Test;

    const TRIGGERS: Phrases<Trigger> = &[
        phrase("{sign} action", "An Action that the holder of Momentum may take.", |a| Trigger {
            sign: Some(a.word(Sign::ALL)),
            ..at(Moment::Action)
        }),
        phrase("pass action", "An Action that counts as a Pass.", |_| at(Moment::Action)),
        phrase(
            "on {group} plays a [{group}]",
            "A player has paid for a card and chosen its targets. It can be cancelled.",
            |a| with_card(Moment::Played, a),
        ),
        phrase(
            "on {group} uses an ability",
            "A player has paid for a card's Action or Response and chosen its targets. It can be cancelled.",
            |a| on(Moment::Used, a),
        ),
        phrase("on {group} enters play", "A Minion or a Pump, once its `effect` is done.", |a| {
            on(Moment::Entered, a)
        }),
        phrase("on {group} attacks", "It has declared, and Set. No cover is chosen yet.", |a| {
            on(Moment::Attacks, a)
        }),
        phrase(
            "on {group} is attacked",
            "It is the target of a declared Attack. No cover is chosen yet.",
            |a| on(Moment::Attacked, a),
        ),
        phrase("on {group} intercepts", "Before Damage.", |a| on(Moment::Intercepts, a)),
        phrase("on {group} protects", "Before Damage.", |a| on(Moment::Protects, a)),
        phrase("on {group} defends", "Before Damage, for the Defender, covering or not.", |a| {
            on(Moment::Defends, a)
        }),
        phrase(
            "on {group} ends an attack",
            "After Damage and Destruction, unless the Attack was broken off.",
            |a| on(Moment::AttackEnded, a),
        ),
        phrase(
            "on {group} takes [{kind}] damage",
            "At least 1. What dealt it is `the source`.",
            |a| with_kind(Moment::Damaged, a),
        ),
        phrase(
            "on {group} deals [{kind}] damage",
            "At least 1. What took it is `the source`. A Quick-Hit's is dealt by its player.",
            |a| with_kind(Moment::Hurts, a),
        ),
        phrase(
            "instead of {group} being destroyed",
            "A replacement, for wounds that reach Life. If they still do afterwards, it falls.",
            |a| on(Moment::WouldFall, a),
        ),
        phrase(
            "on {group} is destroyed",
            "A card may answer its own Destruction, and a Pump its host's.",
            |a| on(Moment::Destroyed, a),
        ),
        phrase("on {group} discards a [{group}]", "A player, from hand or Deck.", |a| {
            with_card(Moment::Discarded, a)
        }),
        phrase("on {group} advances", "By the Action alone.", |a| on(Moment::Advanced, a)),
        phrase("on {group} retreats", "By the Action alone.", |a| on(Moment::Retreated, a)),
        phrase("on {group} starts raging", "It was not Raging at the last check.", |a| {
            on(Moment::Enraged, a)
        }),
        phrase("on {group} roars", "A player.", |a| on(Moment::Roared, a)),
        phrase(
            "on {group} passes",
            "A player, or an Action of theirs that counts as a Pass.",
            |a| on(Moment::Passed, a),
        ),
        phrase("on {group} gains momentum", "A player, from another, during a Wave.", |a| {
            on(Moment::GainedMomentum, a)
        }),
        phrase("on wave start", "Before the first Action.", |_| at(Moment::WaveStart)),
        phrase("on wave end", "After the last Pass, and before VP are compared.", |_| {
            at(Moment::WaveEnd)
        }),
        phrase(
            "on {step} step",
            "As that step of the Breather begins; for the first, once Momentum is settled.",
            |a| at(a.word(&Moment::ALL[Moment::Determine.index()..])),
        ),
    ];

    const COSTS: Phrases<Cost> = &[
        phrase(
            "response",
            "Makes an ability with a moment a Response: it is used by choice, once in each window.",
            |_| Cost::Response,
        ),
        phrase("once per {period}", "For each card that has it.", |a| {
            Cost::Once(a.word(Period::ALL))
        }),
        phrase(
            "pick x [up to {number}]",
            "Its player picks X first, up to 20 and to what the costs allow. With `if x is 1 then`, it picks a mode.",
            |a| Cost::ChooseX(a.optional(Args::number).unwrap_or(99) as u8),
        ),
        phrase("pay {amount} {pool}", "From the player's own.", |a| {
            let amount = a.amount();
            Cost::Pool(a.word(Pool::ALL), amount)
        }),
        phrase("pay {amount} wounds", "`self` takes them. They are not Damage.", |a| {
            Cost::Wounds(a.amount())
        }),
        phrase("pay {amount} counters", "From `self`.", |a| Cost::Counters(a.amount())),
        phrase("pay {amount} cards", "Discards them from the hand.", |a| Cost::Discard(a.amount())),
        phrase(
            "by setting {group}",
            "The Set arrow: `self`, or one of the group that is the player's own and Unset.",
            |a| Cost::Set(a.group()),
        ),
        phrase("by destroying {group}", "One of the group that is the player's own.", |a| {
            Cost::Destroy(a.group())
        }),
    ];

    const EFFECTS: Phrases<Effect> = &[
        phrase("nothing", "For a Response that only puts a card into play.", |_| Effect::Nothing),
        phrase(
            "{who} gets {change} {stat}",
            "`worth` is the VP that it scores. Hand size, bonus cards and the costs of playing are a player's.",
            |a| Effect::Modify {
                who: a.who(),
                amount: a.amount(),
                stat: a.word(Stat::ALL),
                becomes: false,
            },
        ),
        phrase(
            "the {stat} of {who} becomes {amount}",
            "The latest of these counts, and other changes add to it.",
            |a| Effect::Modify {
                stat: a.word(Stat::ALL),
                who: a.who(),
                amount: a.amount(),
                becomes: true,
            },
        ),
        phrase(
            "{who} deals {change} [{kind}] damage",
            "Whenever it deals that kind. A player's goes for all their cards.",
            |a| by_kind(Stat::Deals, a),
        ),
        phrase(
            "{who} takes {change} [{kind}] damage",
            "Whenever it takes some of that kind, after Shield.",
            |a| by_kind(Stat::Takes, a),
        ),
        phrase("prevent {amount} [{kind}] damage to {who}", "The next so much, in all.", |a| {
            Effect::Modify {
                amount: a.amount(),
                stat: Stat::Ward.plus(kind(a).index()),
                who: a.who(),
                becomes: false,
            }
        }),
        phrase(
            "{who} passes [{kind}] damage to {one}",
            "That Character takes it instead, after Shield. It is passed on only once.",
            |a| Effect::Redirect {
                who: a.who(),
                stat: Stat::Passes.plus(kind(a).index()),
                to: a.who(),
            },
        ),
        phrase(
            "{who} can {right}",
            "Attack from Support, Intercept or Protect as a Minion, Advance while Set, Retreat without Setting, or Roar with no Cheer paid.",
            |a| trait_of(a.who(), Stat::CanAttack.plus(a.word(Right::ALL).index())),
        ),
        phrase("{who} cannot {right}", "This beats `can`.", |a| {
            trait_of(a.who(), Stat::CannotAttack.plus(a.word(Right::ALL).index()))
        }),
        phrase(
            "{who} loses its abilities",
            "With those granted to it. A standing ability that does this cannot itself be lost.",
            |a| trait_of(a.who(), Stat::Blank),
        ),
        phrase(
            "damage {who} {amount} [as {kind} damage]",
            "Direct, unless it says otherwise. It is never an Attack.",
            |a| {
                Effect::Damage(
                    a.who(),
                    a.amount(),
                    Some(kind(a)).filter(|&it| it != DamageKind::Any).unwrap_or(DamageKind::Direct),
                )
            },
        ),
        phrase("heal {who} {amount}", "Down to no wounds.", |a| Effect::Heal(a.who(), a.amount())),
        phrase(
            "move {amount} wounds from {one} to {one}",
            "As many as it has. They are not Damage.",
            |a| Effect::MoveWounds { amount: a.amount(), who: a.who(), to: a.who() },
        ),
        phrase("set {who}", "Any card in play.", |a| Effect::Set(a.who(), true)),
        phrase("unset {who}", "Any card in play.", |a| Effect::Set(a.who(), false)),
        phrase("move {who} to {field}", "Neither an Advance nor a Retreat.", |a| {
            Effect::Move(a.who(), a.word(Field::ALL))
        }),
        phrase(
            "{who} attacks again",
            "An extra Attack, Set or not, that does not Set it. Its controller picks the target.",
            |a| Effect::Attack(a.who()),
        ),
        phrase(
            "{one} becomes the defender",
            "Of the Attack under way, if it is an enemy of the Attacker.",
            |a| Effect::Defend(a.who()),
        ),
        phrase(
            "{who} gains {amount} counters",
            "Counters mean what the card makes of them.",
            |a| Effect::Counters(a.who(), a.amount()),
        ),
        phrase("{who} loses {amount} counters", "As many as it has.", |a| {
            Effect::Counters(a.who(), less(a.amount()))
        }),
        phrase("promote {who}", "With the Heal, if it has a next face.", |a| {
            Effect::Promote(a.who())
        }),
        phrase("destroy {who}", "A Gladiator is scored.", |a| Effect::Destroy(a.who())),
        phrase("return {who} to hand", "A Minion or a Pump, to its owner's.", |a| {
            Effect::Return(a.who())
        }),
        phrase("put {who} under self", "A Minion or a Pump, face up.", |a| Effect::Bury(a.who())),
        phrase(
            "attach {who} to {one}",
            "Moves a Pump to another host that it could be played on.",
            |a| Effect::Attach { who: a.who(), to: a.who() },
        ),
        phrase(
            "take control of {who}",
            "A Minion or a Pump. It keeps its Field, and its owner.",
            |a| Effect::Control(a.who()),
        ),
        phrase(
            "cancel",
            "The card or ability that was last declared and has not resolved; or else the Attack.",
            |_| Effect::Cancel,
        ),
        phrase("[{who}] draws {amount}", "With nobody named, you do; and so below.", |a| {
            Effect::Draw(who_or_you(a), a.amount())
        }),
        phrase(
            "[{who}] discards {amount} [at random]",
            "From the hand, by its player's choice.",
            |a| Effect::Discard { who: who_or_you(a), amount: a.amount(), at_random: a.present() },
        ),
        phrase("[{who}] discards {amount} from deck", "From the top.", |a| Effect::Mill {
            who: who_or_you(a),
            amount: a.amount(),
            under: false,
        }),
        phrase(
            "[{who}] puts {amount} from deck under self",
            "From the top, and seen by nobody.",
            |a| Effect::Mill { who: who_or_you(a), amount: a.amount(), under: true },
        ),
        phrase("look at the hand of {who}", "You alone see it.", |a| Effect::Look {
            who: a.who(),
            top: None,
            reveals: false,
        }),
        phrase(
            "look at the top {amount} [of {who}]",
            "Of a Deck. You alone see them, and they keep their order.",
            |a| Effect::Look { top: Some(a.amount()), who: who_or_you(a), reveals: false },
        ),
        phrase("[{who}] reveals the hand", "To everybody.", |a| Effect::Look {
            who: who_or_you(a),
            top: None,
            reveals: true,
        }),
        phrase("[{who}] reveals the top {amount}", "To everybody.", |a| Effect::Look {
            who: who_or_you(a),
            top: Some(a.amount()),
            reveals: true,
        }),
        phrase(
            "[{who}] shuffles",
            "The whole Deck, so that nobody knows its top or bottom.",
            |a| Effect::Shuffle(who_or_you(a)),
        ),
        phrase(
            "fetch {amount} {group} from {source} [of {who}] {destination}",
            "You pick up to that many. A Deck must be your own and is shuffled, a hand is looked at, and `top` is what you have looked at there. A card goes to its owner's piles.",
            |a| Effect::Fetch {
                amount: a.amount(),
                card: a.group(),
                source: a.word(Source::ALL),
                who: who_or_you(a),
                to: a.word(Destination::ALL),
            },
        ),
        phrase("[{who}] gains {amount} {pool}", "VP count as scored.", |a| Effect::Gain {
            who: who_or_you(a),
            amount: a.amount(),
            pool: a.word(Pool::ALL),
            steals: false,
        }),
        phrase("[{who}] loses {amount} {pool}", "Down to 0.", |a| Effect::Gain {
            who: who_or_you(a),
            amount: less(a.amount()),
            pool: a.word(Pool::ALL),
            steals: false,
        }),
        phrase("steal {amount} {pool} from {who}", "As much as they have.", |a| Effect::Gain {
            amount: less(a.amount()),
            pool: a.word(Pool::ALL),
            who: a.who(),
            steals: true,
        }),
        phrase(
            "the action becomes positive",
            "The Action under way. A variable one is negative unless this is reached.",
            |_| Effect::Sign(Sign::Positive),
        ),
        phrase("the action becomes negative", "The Action under way.", |_| {
            Effect::Sign(Sign::Negative)
        }),
        phrase("the action counts as a pass", "And so is negative.", |_| Effect::CountsAsPass),
        phrase("the action cannot be roared", "By anybody.", |_| Effect::NoRoar),
    ];

    const DURATIONS: Phrases<Span> = &[
        phrase("this attack", "Until the Attack, or else the Action, ends.", |_| Span::Attack),
        phrase("this action", "Until after any Roar.", |_| Span::Action),
        phrase("until you gain momentum", "From another player, or in Determine Momentum.", |_| {
            Span::Momentum
        }),
        phrase("this wave", "Until the Breather begins.", |_| Span::Wave),
        phrase("through the breather", "Until the next Wave begins.", |_| Span::Breather),
        phrase(
            "while this is in play",
            "The card that has the text. With no duration, a change lasts while what has it is in play.",
            |_| Span::Source,
        ),
    ];

    const FILTERS: Phrases<Filter> = &[
        phrase("self", "The card that has the ability; for a granted one, the host.", |_| {
            Filter::This
        }),
        phrase("this pump", "The Pump that grants the ability.", |_| Filter::Carrier),
        phrase("host", "What the Pump is on.", |_| Filter::Host),
        phrase("it", "The one of its group that the moment befell.", |_| Filter::It),
        phrase("the source", "The other party to that moment.", |_| Filter::Source),
        phrase("chosen", "The last one chosen.", |_| Filter::Chosen),
        phrase("first chosen", "The one chosen before that.", |_| Filter::Earlier),
        phrase("attacker", "In the Attack under way.", |_| Filter::Attacker),
        phrase("defender", "The target, until another covers it.", |_| Filter::Defender),
        phrase("you", "The ability's player.", |_| Filter::You),
        phrase("the favorite", "The Crowd Favorite, as in `while you are the favorite`.", |_| {
            Filter::Favorite
        }),
        phrase("the holder", "The player with Momentum.", |_| Filter::Holder),
        phrase("player", "Any who is not out.", |_| Filter::Player),
        phrase("opponent", "Another player.", |_| Filter::Opponent),
        phrase("controller of {group}", "A player.", |a| Filter::ControllerOf(a.group())),
        phrase("controlled by {group}", "By one of those players.", |a| {
            Filter::ControlledBy(a.group())
        }),
        phrase(
            "ally",
            "Yours, `self` included. A group is of Characters unless it names another kind.",
            |_| Filter::Ally,
        ),
        phrase("enemy", "An opponent's.", |_| Filter::Enemy),
        phrase("other [than {group}]", "Not `self`, or not of that group.", |a| {
            Filter::Not(group_or(a, Filter::This))
        }),
        phrase("card", "Of any type.", |_| Filter::Card),
        phrase("character", "A Gladiator or a Minion.", |_| Filter::Character),
        phrase("gladiator", "Reinforcements too.", |_| Filter::Gladiator),
        phrase("{type}", "Of that type.", |a| Filter::Kind(a.word(&Kind::ALL[1..]))),
        phrase(
            "{discipline}",
            "A Gladiator that has it, or a Strategy card that requires it. Universal matches only itself.",
            |a| Filter::Discipline(a.word(Discipline::ALL)),
        ),
        phrase("with keyword {name}", "With a hyphen for each space.", |a| {
            Filter::Keyword(a.name())
        }),
        phrase("named {name}", "By the id of its card.", |a| Filter::Named(a.name())),
        phrase("unique", "A Unique card.", |_| Filter::Unique),
        phrase(
            "costing at most {number}",
            "A Strategy card, by its printed Play Cost, with X as 0.",
            |a| Filter::Costing(a.number()),
        ),
        phrase("of level at least {number}", "A Gladiator.", |a| Filter::Level(a.number())),
        phrase("set", "Set.", |_| Filter::Set(true)),
        phrase("unset", "Unset.", |_| Filter::Set(false)),
        phrase(
            "raging",
            "With wounds that reach its Rage. For the opposite, `while not raging` or `other than raging`.",
            |_| Filter::Raging,
        ),
        phrase("wounded", "With a wound.", |_| Filter::Wounds(1)),
        phrase("with at least {number} wounds", "Or more.", |a| Filter::Wounds(a.number())),
        phrase("with counters", "With a counter.", |_| Filter::Counters),
        phrase("in {field}", "A Character in that Field.", |a| Filter::Field(a.word(Field::ALL))),
        phrase("carrying {group}", "The host of one of those Pumps.", |a| {
            Filter::Carrying(a.group())
        }),
        phrase("attached to {group}", "A Pump on one of those.", |a| Filter::AttachedTo(a.group())),
    ];

    const COUNTERS: Phrases<Counter> = &[
        phrase("x", "What was picked, or else what the card's `x` says.", |_| Counter::X),
        phrase("wave number", "From 1.", |_| Counter::Wave),
        phrase("that much", "The Damage that set it off.", |_| Counter::Damage),
        phrase("wounds on {group}", "In all; and so below.", |a| Counter::Wounds(a.group())),
        phrase("counters on {group}", "In all.", |a| Counter::Counters(a.group())),
        phrase("cards under {group}", "In all.", |a| Counter::Under(a.group())),
        phrase("level of {group}", "In all.", |a| Counter::Level(a.group())),
        phrase("the {stat} of {group}", "As it stands. Not in a standing ability.", |a| {
            Counter::Stat(a.word(Stat::ALL), a.group())
        }),
        phrase("{pool} of {group}", "Of players, as in `cheer of you`.", |a| {
            Counter::Pool(a.word(Pool::ALL), a.group())
        }),
        phrase("cards in {zone} [of {group}]", "Yours, or those players'.", |a| {
            Counter::Cards(
                a.word(&[Source::Hand, Source::Deck, Source::Discard]),
                group_or(a, Filter::You),
            )
        }),
    ];

    const TESTS: Phrases<Test> = &[
        phrase("during an attack", "One is under way.", |_| Test::InAttack),
        phrase("the attack is covered", "It has been Intercepted or Protected.", |_| Test::Covered),
    ];

    const WORDS: &'static [(&'static str, &'static [&'static str])] = &[
        ("stat", Stat::NAMES.split_at(Stat::NUMBERS).0),
        ("kind", DamageKind::NAMES),
        ("right", Right::NAMES),
        ("pool", Pool::NAMES),
        ("field", Field::NAMES),
        ("sign", Sign::NAMES.split_at(3).0),
        ("period", Period::NAMES),
        ("step", &["determine momentum", "regenerate", "maintain", "promote", "maneuver"]),
        ("type", Kind::NAMES.split_at(1).1),
        ("discipline", Discipline::NAMES),
        ("zone", &["hand", "deck", "discard pile"]),
        ("source", Source::NAMES),
        ("destination", Destination::NAMES),
    ];

    const SPELLINGS: &'static [(&'static str, &'static str)] = &[
        ("defence", "defense"),
        ("favourite", "favorite"),
        ("are", "is"),
        ("resource", "resources"),
        ("wound", "wounds"),
        ("counter", "counters"),
        ("gain", "gains"),
        ("lose", "loses"),
        ("get", "gets"),
        ("draw", "draws"),
        ("deal", "deals"),
        ("discard", "discards"),
        ("reveal", "reveals"),
        ("shuffle", "shuffles"),
        ("play", "plays"),
        ("put", "puts"),
        ("card", "cards"),
    ];

    const DICE: &'static [u8] = &[6];

    fn this() -> Filter {
        Filter::This
    }

    fn is_single(filter: &Filter) -> bool {
        filter.is_a_name() || matches!(filter, Filter::ControllerOf(group) if group.is_single())
    }

    fn other_than(group: Group<Self>) -> Filter {
        Filter::Not(group)
    }
}
