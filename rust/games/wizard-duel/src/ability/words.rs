//! The wizard duel's vocabulary.

use lanista_core::ability::{Amount, Args, Group, Phrase, Vocabulary, Who, phrase};

use super::meaning::{Counter, Detail, Test, Trigger};
use super::{Cost, Duration, Effect, Filter, Heading, Moment, Period, RollKind, Spot, Stat};

#[derive(Clone, Debug)]
pub struct Words;

type Phrases<T> = &'static [Phrase<Words, T>];

fn only(filter: Filter) -> Group<Words> {
    Group(vec![filter])
}

fn on(moment: Moment, subject: Group<Words>) -> Trigger {
    Trigger { moments: vec![moment], subject }
}

fn status(who: Who<Words>, stat: Stat, amount: Amount<Words>) -> Effect {
    Effect::Status { who, stat, amount, detail: Detail::None, whole_side: false }
}

fn flag(who: Who<Words>, stat: Stat) -> Effect {
    status(who, stat, Amount::constant(1))
}

fn detailed(who: Who<Words>, stat: Stat, detail: Detail) -> Effect {
    Effect::Status { who, stat, amount: Amount::constant(1), detail, whole_side: false }
}

fn damage(args: &mut Args<Words>, splash: bool) -> Effect {
    Effect::Damage { late: args.present(), who: args.who(), amount: args.amount(), splash }
}

/// Reads `{change} {stat} [per {group}]`.
fn change(args: &mut Args<Words>, who: Who<Words>, whole_side: bool) -> Effect {
    let (mut amount, stat) = (args.amount(), args.word(&Stat::NUMBERS));
    amount.per = args.optional(Args::group);
    Effect::Status { who, stat, amount, detail: Detail::None, whole_side }
}

fn distant(least: i32, most: i32, args: &mut Args<Words>) -> Filter {
    let from = args.optional(Args::group).unwrap_or_else(|| only(Filter::This));
    Filter::Distant { least, most, from }
}

impl Vocabulary for Words {
    type Trigger = Trigger;
    type Cost = Cost;
    type Effect = Effect;
    type Duration = Duration;
    type Filter = Filter;
    type Counter = Counter;
    type Test = Test;

    const TRIGGERS: Phrases<Trigger> = &[
        phrase("on start phase", "In your Start Phase, before the crowd roll.", |_| {
            on(Moment::StartPhase, only(Filter::YourWizard))
        }),
        phrase("on end of turn", "When you end your turn.", |_| {
            on(Moment::EndOfTurn, only(Filter::YourWizard))
        }),
        phrase(
            "on {group} is summoned",
            "When a Minion is summoned; deploying does not count.",
            |a| on(Moment::IsSummoned, a.group()),
        ),
        phrase(
            "on {group} is removed",
            "When a Minion leaves the arena. `target` is the space it left.",
            |a| on(Moment::IsRemoved, a.group()),
        ),
        phrase(
            "on {group} hits",
            "After its Action has beaten an enemy's Defence and resolved.",
            |a| on(Moment::Hits, a.group()),
        ),
        phrase("on {group} is hit", "After an Action has beaten its Defence and resolved.", |a| {
            on(Moment::IsHit, a.group())
        }),
        phrase("on {group} deals damage", "When its Action costs other models Health.", |a| {
            on(Moment::DealsDamage, a.group())
        }),
        phrase(
            "on {group} rolls [{roll}]",
            "After dice are rolled for it, in either player's turn. Selection and crowd dice are the Wizard's.",
            |a| {
                let subject = a.group();
                let kinds =
                    a.optional(|a| vec![a.word(&RollKind::ALL)]).unwrap_or(RollKind::ALL.into());
                Trigger { moments: kinds.into_iter().map(Moment::Rolls).collect(), subject }
            },
        ),
    ];

    const COSTS: Phrases<Cost> = &[
        phrase(
            "pay {number} favor",
            "Its player pays Favor. A price makes an ability optional.",
            |a| Cost::Favor(a.number()),
        ),
        phrase(
            "pay {number} health",
            "The model pays Health, and must keep at least 1. This is not Damage.",
            |a| Cost::Health(a.number()),
        ),
        phrase("once per turn", "Once in each player's turn, for each model that has it.", |_| {
            Cost::Once(Period::Turn)
        }),
        phrase(
            "once per game turn",
            "Once in a turn of Player 1 and the next of Player 2.",
            |_| Cost::Once(Period::GameTurn),
        ),
        phrase("once per match", "Once for each model that has it.", |_| Cost::Once(Period::Match)),
    ];

    const EFFECTS: Phrases<Effect> = &[
        phrase(
            "[afterwards] damage {who} {amount}",
            "Damage. An Action's gets its model's Damage bonus, and an explosion can double the Target's.",
            |a| damage(a, false),
        ),
        phrase(
            "[afterwards] splash {who} {amount}",
            "Damage with no bonus and no doubling.",
            |a| damage(a, true),
        ),
        phrase("heal {who} {amount}", "Restores Health, up to its starting value.", |a| {
            Effect::Heal { who: a.who(), amount: a.amount() }
        }),
        phrase("summon at target", "A Minion of yours enters on the targeted space.", |_| {
            Effect::Summon(Spot::Target)
        }),
        phrase(
            "summon within {number}",
            "A Minion of yours enters on an empty space near `self`.",
            |a| Effect::Summon(Spot::Near(a.number())),
        ),
        phrase("remove {who}", "Minions leave the arena. This earns no Favor.", |a| {
            Effect::Remove(a.who())
        }),
        phrase(
            "remove {who} at the end of its turn",
            "Minions leave the arena when their player next ends a turn. This earns no Favor.",
            |a| flag(a.who(), Stat::Doomed),
        ),
        phrase(
            "control {one}",
            "It has an extra Move and Action at once, on your side. An enemy Wizard casts the fallback spell.",
            |a| Effect::Control(a.who()),
        ),
        phrase("gain {amount} favor", "You gain Favor.", |a| Effect::GainFavor(a.amount())),
        phrase("opponent loses {amount} favor", "The other player loses Favor.", |a| {
            Effect::DrainFavor(a.amount())
        }),
        phrase("swap {one} with {one}", "Two models change places.", |a| {
            Effect::Swap(a.who(), a.who())
        }),
        phrase(
            "push {who} {amount} [toward {edge}] [dealing {number} if blocked]",
            "In a straight line, away from `self` or toward a starting edge, up to the first obstacle or the arena's rim.",
            |a| Effect::Push {
                who: a.who(),
                amount: a.amount(),
                heading: a
                    .optional(|a| a.word(&[Heading::YourEdge, Heading::EnemyEdge]))
                    .unwrap_or(Heading::Away),
                if_blocked: a.optional(Args::number).unwrap_or(0) as u8,
            },
        ),
        phrase(
            "move {who} up to {amount} [over obstacles]",
            "By any path. It is not the model's own Move, and costs no Damage for leaving.",
            |a| Effect::Shift { who: a.who(), amount: a.amount(), over: a.present() },
        ),
        phrase("place {one} at target", "Puts it on the targeted space.", |a| {
            Effect::Place(a.who(), Spot::Target)
        }),
        phrase(
            "place {one} on a space within {number}",
            "Puts it on an empty space near `self`.",
            |a| Effect::Place(a.who(), Spot::Near(a.number())),
        ),
        phrase("{who} gets {change} {stat} [per {group}]", "Status: changes a stat.", |a| {
            let who = a.who();
            change(a, who, false)
        }),
        phrase(
            "your side gets {change} {stat} [per {group}]",
            "Status: the same for all your models, and for those summoned while it lasts.",
            |a| change(a, Who::only(Filter::Ally), true),
        ),
        phrase("{who} cannot move", "Status: it has no Move of its own.", |a| {
            flag(a.who(), Stat::NoMove)
        }),
        phrase("{who} cannot act", "Status: it has no Action.", |a| flag(a.who(), Stat::NoAction)),
        phrase("{who} cannot gain favor", "Status of a Wizard: its player gains no Favor.", |a| {
            flag(a.who(), Stat::NoFavor)
        }),
        phrase(
            "{who} picks any spell",
            "Status of a Wizard: no selection dice, and any spell.",
            |a| flag(a.who(), Stat::AnySpell),
        ),
        phrase(
            "{who} rolls best of two for {opposed}",
            "Status: rolls two dice and counts the higher.",
            |a| flag(a.who(), a.word(&[Stat::BestSkill, Stat::BestDefence])),
        ),
        phrase("{who} flies", "Status: it moves over terrain and models.", |a| {
            flag(a.who(), Stat::Flight)
        }),
        phrase("flight", "Short for `self flies`.", |_| {
            flag(Who::only(Filter::This), Stat::Flight)
        }),
        phrase("{who} ignores terrain", "Status: it moves and sees through terrain.", |a| {
            flag(a.who(), Stat::IgnoresTerrain)
        }),
        phrase(
            "{who} shares sight",
            "Status: it also sees what its Wizard sees. Range is its own.",
            |a| flag(a.who(), Stat::SharedSight),
        ),
        phrase(
            "{who} must target {one}",
            "Status: while that model is a legal Target, no other is.",
            |a| detailed(a.who(), Stat::MustTarget, Detail::Model(a.who())),
        ),
        phrase(
            "{who} takes {amount} each start phase",
            "Status: Damage as its Start Phase begins. Dice are rolled each time.",
            |a| status(a.who(), Stat::Lingering, a.amount()),
        ),
        phrase("tag {who} as {name}", "Status: a mark for `tagged` to find.", |a| {
            detailed(a.who(), Stat::Tag, Detail::Tag(a.name()))
        }),
        phrase("untag {who} as {name}", "Takes that mark away.", |a| Effect::Untag {
            who: a.who(),
            tag: a.name(),
        }),
        phrase("reroll a die", "After `rolls`: one of those dice is rolled again.", |_| {
            Effect::Reroll
        }),
        phrase("the roll gets {change}", "After `rolls`: changes the total.", |a| {
            Effect::AdjustRoll(a.amount())
        }),
    ];

    const DURATIONS: Phrases<Duration> = &[
        phrase("this turn", "Until the player turn in progress ends.", |_| Duration::ThisTurn),
        phrase("until your next turn", "Until your next Start Phase begins.", |_| {
            Duration::UntilYourTurn
        }),
        phrase("on its next turn", "Only during the next turn that its player begins.", |_| {
            Duration::OnItsNextTurn
        }),
        phrase("through its next turn", "From now to the end of that turn.", |_| {
            Duration::ThroughItsTurns(1)
        }),
        phrase(
            "through its next {number} turns",
            "From now to the end of the last of them.",
            |a| Duration::ThroughItsTurns(a.number() as u8),
        ),
        phrase(
            "until it spends an action",
            "The model may `recover` in place of its Action.",
            |_| Duration::UntilAction,
        ),
        phrase("for good", "As long as the model is in the arena.", |_| Duration::Lasting),
    ];

    const FILTERS: Phrases<Filter> = &[
        phrase("self", "The model that has the ability; for a crowd result, your Wizard.", |_| {
            Filter::This
        }),
        phrase("target", "The Target of the Action.", |_| Filter::Target),
        phrase("attacker", "The model that takes the Action.", |_| Filter::Attacker),
        phrase("chosen", "The model picked by the last `choose`.", |_| Filter::Chosen),
        phrase("it", "The model that the trigger is about.", |_| Filter::It),
        phrase("your wizard", "Your Wizard.", |_| Filter::YourWizard),
        phrase("enemy wizard", "The other Wizard.", |_| Filter::EnemyWizard),
        phrase("model", "Any model.", |_| Filter::Any),
        phrase("ally", "On your side, `self` included.", |_| Filter::Ally),
        phrase("enemy", "On the other side.", |_| Filter::Enemy),
        phrase("wizard", "A Wizard.", |_| Filter::Wizard),
        phrase("minion", "A Minion.", |_| Filter::Minion),
        phrase("other [than {group}]", "Not `self`, or not in the group.", |a| {
            Filter::OtherThan(a.optional(Args::group).unwrap_or_else(|| only(Filter::This)))
        }),
        phrase(
            "within {number} [of {group}]",
            "That near to `self`, or to one of the group. Needs no sight.",
            |a| distant(0, a.number(), a),
        ),
        phrase(
            "further than {number} [from {group}]",
            "Further than that from `self`, or from one of the group.",
            |a| distant(a.number() + 1, i32::MAX, a),
        ),
        phrase("adjacent [to {group}]", "Exactly 1 from `self`, or from one of the group.", |a| {
            distant(1, 1, a)
        }),
        phrase("beside terrain", "Exactly 1 from terrain.", |_| Filter::BesideTerrain),
        phrase("in sight", "Not obscured from `self`.", |_| Filter::InSight),
        phrase("damaged", "Below its starting Health.", |_| Filter::Damaged),
        phrase("tagged {name}", "Has that mark.", |a| Filter::Tagged(a.name())),
    ];

    const COUNTERS: Phrases<Counter> = &[
        phrase("favor", "The Favor that you hold.", |_| Counter::Favor),
        phrase("enemy favor", "The Favor that the other player holds.", |_| Counter::EnemyFavor),
        phrase("health [of {group}]", "The Health left to `self`, or to the group in all.", |a| {
            Counter::Health(a.optional(Args::group).unwrap_or_else(|| only(Filter::This)))
        }),
        phrase("damage dealt", "After `deals damage`: the Health that was lost.", |_| {
            Counter::DamageDealt
        }),
        phrase("game turn", "The number of this game turn.", |_| Counter::GameTurn),
    ];

    const TESTS: Phrases<Test> = &[
        phrase(
            "action is damaging",
            "The Action or selected spell of `self` deals Damage.",
            |_| Test::ActionIsDamaging,
        ),
        phrase("your turn", "You are the active player.", |_| Test::YourTurn),
    ];

    const WORDS: &'static [(&'static str, &'static [&'static str])] = &[
        ("stat", &Stat::NAMES),
        ("roll", &RollKind::NAMES),
        ("opposed", &["skill", "defence"]),
        ("edge", &["your edge", "enemy edge"]),
    ];

    const SPELLINGS: &'static [(&'static str, &'static str)] = &[
        ("defense", "defence"),
        ("favour", "favor"),
        ("friend", "ally"),
        ("friendly", "ally"),
        ("caster", "self"),
        ("towards", "toward"),
        ("re-roll", "reroll"),
    ];

    const DICE: &'static [u8] = &[3, 6];

    fn this() -> Filter {
        Filter::This
    }

    fn is_single(filter: &Filter) -> bool {
        use Filter::{Attacker, Chosen, EnemyWizard, It, Target, This, YourWizard};
        matches!(filter, This | Target | Chosen | It | Attacker | YourWizard | EnemyWizard)
    }

    fn other_than(group: Group<Self>) -> Filter {
        Filter::OtherThan(group)
    }
}
