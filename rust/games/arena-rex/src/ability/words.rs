//! Arena Rex's vocabulary.

use lanista_core::ability::{Amount, Args, Group, Phrase, Vocabulary, Who, phrase};
use lanista_core::plane::INCH;

use super::{
    Cost, Counter, Effect, Filter, Moment, Period, Price, Span, Stat, Test, Trigger, Word,
};
use crate::model::Fatigue;
use crate::rules::{AttackKind, Reaction};

#[derive(Clone, Debug)]
pub struct Words;

type Phrases<T> = &'static [Phrase<Words, T>];
type Given<'a> = &'a mut Args<Words>;

fn own(moment: Moment) -> Trigger {
    Trigger { moment, subject: None }
}

fn on(moment: Moment, args: Given<'_>) -> Trigger {
    Trigger { moment, subject: Some(args.group()) }
}

fn this() -> Group<Words> {
    Group(vec![Filter::This])
}

fn group_or_self(args: Given<'_>) -> Group<Words> {
    args.optional(Args::group).unwrap_or_else(this)
}

fn trait_of(who: Who<Words>, stat: Stat) -> Effect {
    Effect::Modify { who, stat, amount: Amount::constant(1) }
}

/// Reads `for {number} favor [and {number} damage]`.
fn bargain(who: Who<Words>, reaction: Option<Reaction>, args: Given<'_>) -> Effect {
    let (favor, damage) = (args.number(), args.optional(Args::number).unwrap_or(0));
    Effect::Bargain { who, reaction, price: Price { favor, fatigue: 0, damage } }
}

fn moves(toward: bool, args: Given<'_>) -> Effect {
    Effect::Move { who: args.who(), amount: args.amount(), heading: Some((toward, args.group())) }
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
        phrase(
            "action",
            "An action in its own activation. It is free unless it has a price.",
            |_| own(Moment::Action),
        ),
        phrase(
            "reaction to a move",
            "A new reaction, after an enemy's Move Action. The mover is `it`.",
            |_| Trigger { subject: Some(Group(vec![Filter::Any])), ..own(Moment::MoveReaction) },
        ),
        phrase(
            "reaction to an attack",
            "A new reaction, when a Counterattack or an Assist could be declared.",
            |_| own(Moment::AttackReaction),
        ),
        phrase(
            "instead of favor",
            "What its choice boxes can give in place of their Favor.",
            |_| own(Moment::Choice),
        ),
        phrase("on tree star", "What a star on its damage tree does.", |_| own(Moment::TreeStar)),
        phrase("on star box", "What marking a star on its vitality track does.", |_| {
            own(Moment::TrackStar)
        }),
        phrase(
            "on skull",
            "Its death effect, from marking its skull box or from `fire the skull`.",
            |_| own(Moment::Skull),
        ),
        phrase(
            "on successes to spare",
            "It has reached the bottom of its tree, with successes left.",
            |_| own(Moment::Spare),
        ),
        phrase("on turn start", "As any turn of its player begins.", |_| own(Moment::TurnStart)),
        phrase("on turn end", "As any turn of its player ends.", |_| own(Moment::TurnEnd)),
        phrase("on opposing turn start", "As any turn of the other player begins.", |_| {
            own(Moment::OpposingTurnStart)
        }),
        phrase("on opposing turn end", "As any turn of the other player ends.", |_| {
            own(Moment::OpposingTurnEnd)
        }),
        phrase(
            "on clear turn start",
            "In its player's clear turn, once fatigue is removed.",
            |_| own(Moment::ClearStart),
        ),
        phrase("on clear turn end", "As its player's clear turn ends.", |_| own(Moment::ClearEnd)),
        phrase("on {group} activates", "Before the first action.", |a| {
            on(Moment::ActivationStart, a)
        }),
        phrase("on {group} ends its activation", "After the last action.", |a| {
            on(Moment::ActivationEnd, a)
        }),
        phrase(
            "on {group} declares an action",
            "Any action of its activation, an ability too, once it is paid for.",
            |a| on(Moment::ActionDeclared, a),
        ),
        phrase(
            "on {group} ends an action",
            "After any action of its activation, an ability too, and all that came of it.",
            |a| on(Moment::ActionResolved, a),
        ),
        phrase(
            "on {group} reacts",
            "Once the reaction is paid for, and before it is carried out.",
            |a| on(Moment::Reacted, a),
        ),
        phrase(
            "on {group} declares a move",
            "A Move Action or Move reaction, before any Opportunity Attack.",
            |a| on(Moment::MoveDeclared, a),
        ),
        phrase(
            "on {group} ends a move",
            "A Move Action or Move reaction, after any Displacement.",
            |a| on(Moment::MoveResolved, a),
        ),
        phrase(
            "on {group} declares an attack",
            "Any attack but a Counterattack, before Power Attack and reactions.",
            |a| on(Moment::AttackDeclared, a),
        ),
        phrase("on {group} is attacked", "At the same moment, for the defender.", |a| {
            on(Moment::Attacked, a)
        }),
        phrase(
            "on {group} wins an attack",
            "It has net successes, in a Counterattack too. Before the first box.",
            |a| on(Moment::AttackWon, a),
        ),
        phrase("on {group} loses an attack", "Its attack has no net success.", |a| {
            on(Moment::AttackLost, a)
        }),
        phrase("on {group} wins a defense", "An attack on it has no net success.", |a| {
            on(Moment::DefenseWon, a)
        }),
        phrase(
            "on {group} loses a defense",
            "An attack or Counterattack on it has net successes.",
            |a| on(Moment::DefenseLost, a),
        ),
        phrase(
            "on {group} ends an attack",
            "After damage and defeats, and before living hazards. A winning Counterattack is the one that ends.",
            |a| on(Moment::AttackResolved, a),
        ),
        phrase("on {group} is pushed", "After each push or pull that it does not resist.", |a| {
            on(Moment::Pushed, a)
        }),
        phrase(
            "on {group} is pushed into a hazard",
            "The first time in an attack, if it lives. A chain's end counts.",
            |a| on(Moment::PushedIntoHazard, a),
        ),
        phrase(
            "on {group} is wounded",
            "Once for the boxes that are marked together, after their effects.",
            |a| on(Moment::Wounded, a),
        ),
        phrase("on {group} enters a stage", "With the new card in force.", |a| {
            on(Moment::StageEntered, a)
        }),
        phrase(
            "on {group} is defeated",
            "Just before it is removed for its own abilities, and just after for others'.",
            |a| on(Moment::Defeated, a),
        ),
    ];

    const COSTS: Phrases<Cost> = &[
        phrase(
            "pay {number} favor",
            "It counts toward the model's limit, except in a Tactic.",
            |a| Cost::Pay(Price { favor: a.number(), ..Price::default() }),
        ),
        phrase("pay {number} fatigue", "It gains that much, and cannot pass Exhausted.", |a| {
            Cost::Pay(Price { fatigue: a.number(), ..Price::default() })
        }),
        phrase(
            "pay {number} damage",
            "It ignores ARM, fires boxes and may defeat the payer. The effects still follow.",
            |a| Cost::Pay(Price { damage: a.number(), ..Price::default() }),
        ),
        phrase(
            "once per {period}",
            "Not again until the next attack, the next turn of either player, its player's next clear turn, or ever.",
            |a| Cost::Once(a.word(Period::ALL)),
        ),
        phrase(
            "once per model",
            "For a Tactic: it uses up `self`, and any ally chosen, for this clear turn.",
            |_| Cost::OncePerModel,
        ),
    ];

    const EFFECTS: Phrases<Effect> = &[
        phrase(
            "{who} gets {change} {stat}",
            "Distances are inches. A tax is Favor paid on top of each spending, or each reaction.",
            |a| Effect::Modify { who: a.who(), amount: a.amount(), stat: a.word(Stat::ALL) },
        ),
        phrase(
            "taunt",
            "An enemy in its range that can attack it must. Living hazards need not.",
            |_| trait_of(Who::only(Filter::This), Stat::Taunt),
        ),
        phrase("{who} taunts", "An enemy in its range that can attack it must.", |a| {
            trait_of(a.who(), Stat::Taunt)
        }),
        phrase(
            "echelon",
            "It moves through allies that have this too, and Displaces them in its own activation.",
            |_| trait_of(Who::only(Filter::This), Stat::Echelon),
        ),
        phrase("{who} passes through models", "On its own moves. It cannot end on them.", |a| {
            trait_of(a.who(), Stat::Passes)
        }),
        phrase("{who} ignores arm", "When it attacks.", |a| trait_of(a.who(), Stat::IgnoresArm)),
        phrase("{who} ignores push resistance", "When it pushes anything but a Titan.", |a| {
            trait_of(a.who(), Stat::IgnoresResistance)
        }),
        phrase("{who} ignores hazard fatigue", "Hazards and chains do not tire it.", |a| {
            trait_of(a.who(), Stat::IgnoresHazardFatigue)
        }),
        phrase("{who} cannot spend favor", "On dice, abilities or reactions.", |a| {
            trait_of(a.who(), Stat::NoFavor)
        }),
        phrase("{who} cannot react", "In any way.", |a| trait_of(a.who(), Stat::NoReactions)),
        phrase(
            "{who} cannot be defeated",
            "With its last track full it fights on while this lasts. A lethal hazard still takes it.",
            |a| trait_of(a.who(), Stat::Lingers),
        ),
        phrase(
            "{who} can activate while fatigued",
            "A player with no Ready model still takes a clear turn.",
            |a| trait_of(a.who(), Stat::ActivatesFatigued),
        ),
        phrase("{who} can react while fatigued", "It pays the fatigue as usual.", |a| {
            trait_of(a.who(), Stat::ReactsFatigued)
        }),
        phrase(
            "{who} can react unready for {number} favor [and {number} damage]",
            "Only while Fatigued or Exhausted, in place of the fatigue. Standing only.",
            |a| bargain(a.who(), None, a),
        ),
        phrase(
            "{who} can use {reaction} for {number} favor [and {number} damage]",
            "While Ready, in place of the fatigue, if its player likes. Standing only.",
            |a| bargain(a.who(), Some(a.word(Reaction::ALL)), a),
        ),
        phrase("{who} recovers fully", "It removes all its fatigue in a clear turn.", |a| {
            trait_of(a.who(), Stat::FullRecovery)
        }),
        phrase("{who} spares allies when wild", "It goes for the nearest enemy.", |a| {
            trait_of(a.who(), Stat::Tame)
        }),
        phrase(
            "{who} is steered when wild",
            "Its player picks the enemy that it goes for, near or not, and so rolls the attack.",
            |a| trait_of(a.who(), Stat::Steered),
        ),
        phrase("{who} never goes wild", "Not even when its rider falls.", |a| {
            trait_of(a.who(), Stat::Calm)
        }),
        phrase(
            "{who} resolves its tree in reverse",
            "It picks all its boxes, and then resolves them from the last.",
            |a| trait_of(a.who(), Stat::Reversed),
        ),
        phrase(
            "{who} carries on out of range",
            "Its tree goes on when the defender is out of its range.",
            |a| trait_of(a.who(), Stat::Relentless),
        ),
        phrase(
            "{who} gains nothing from friends",
            "It has no success for pushing a model into a friend.",
            |a| trait_of(a.who(), Stat::NoFriendSuccess),
        ),
        phrase("{who} gains status {name}", "A mark for `with status` to find.", |a| {
            Effect::Status { who: a.who(), name: Word::new(&a.name()), gained: true }
        }),
        phrase("{who} loses status {name}", "Takes that mark away.", |a| Effect::Status {
            who: a.who(),
            name: Word::new(&a.name()),
            gained: false,
        }),
        phrase("damage {who} {amount}", "It ignores ARM.", |a| Effect::Damage(a.who(), a.amount())),
        phrase("heal {who} {amount}", "Unmarks boxes from the right, within the Stage.", |a| {
            Effect::Heal(a.who(), a.amount())
        }),
        phrase("{who} gains {amount} fatigue", "Up to Exhausted.", |a| {
            Effect::Fatigue(a.who(), a.amount())
        }),
        phrase("{who} removes {amount} fatigue", "Even if Exhausted.", |a| {
            Effect::Fatigue(a.who(), Amount { sign: -1, ..a.amount() })
        }),
        phrase("earn {amount} favor", "`self` earns it, with 1 more in a Duel Zone.", |a| {
            Effect::Earn { amount: a.amount(), by_model: true }
        }),
        phrase("you earn {amount} favor", "The player earns it, with no more for a zone.", |a| {
            Effect::Earn { amount: a.amount(), by_model: false }
        }),
        phrase("drain {amount} favor", "The opponent's pool loses it.", |a| {
            Effect::Drain(a.amount())
        }),
        phrase(
            "push {who} {amount}",
            "That many pushes from `self`, with no damage. On the defender of its own attack they are that attack's, with follow-ups.",
            |a| Effect::Push { who: a.who(), amount: a.amount(), pulls: false },
        ),
        phrase(
            "pull {who} {amount}",
            "That many pushes directly toward `self`, with no follow-up.",
            |a| Effect::Push { who: a.who(), amount: a.amount(), pulls: true },
        ),
        phrase(
            "shift {who} {amount} [toward self]",
            "That many inches directly away from `self`, or toward it.",
            |a| Effect::Shift { who: a.who(), amount: a.amount(), toward: a.present() },
        ),
        phrase("reposition {who}", "A move of up to 3 inches, with no rest after it.", |a| {
            Effect::Reposition(a.who())
        }),
        phrase("{who} moves {amount}", "Up to that many inches. It is no Move Action.", |a| {
            Effect::Move { who: a.who(), amount: a.amount(), heading: None }
        }),
        phrase(
            "{who} moves {amount} toward {group}",
            "Up to that many inches, never farther from one named model. It is no Move Action.",
            |a| moves(true, a),
        ),
        phrase(
            "{who} moves {amount} away from {group}",
            "Up to that many inches, never nearer to one named model. It is no Move Action.",
            |a| moves(false, a),
        ),
        phrase(
            "{who} takes a move action",
            "Free, unless it is Exhausted. It can be reacted to.",
            |a| Effect::MoveAction(a.who()),
        ),
        phrase("displace {who}", "Its controller puts it in contact with `self`.", |a| {
            Effect::Displace(a.who())
        }),
        phrase(
            "place {who} up to {amount} from {group}",
            "Anywhere free within that many inches of one named model. A rider is unseated, and only a Titan's own side can place it.",
            |a| Effect::Place { who: a.who(), amount: a.amount(), of: a.group() },
        ),
        phrase(
            "[have {group}] attack {who} [with {number} net successes]",
            "A free attack by `self` or that model, on each that it could attack. No reaction answers it, and with successes given nobody rolls.",
            |a| Effect::Attack {
                by: group_or_self(a),
                who: a.who(),
                net: a.optional(Args::number).map(|net| net as u8),
            },
        ),
        phrase(
            "add {amount} net successes",
            "To the attack under way, once it has been won.",
            |a| Effect::AddSuccesses(a.amount()),
        ),
        phrase(
            "add {amount} damage",
            "To the tree's damage in the attack under way, if it is won.",
            |a| Effect::AddDamage(a.amount()),
        ),
        phrase("incite {who}", "A living hazard takes one action for the active player.", |a| {
            Effect::Incite(a.who())
        }),
        phrase("{who} goes wild", "It makes a Wild attack now.", |a| Effect::GoWild(a.who())),
        phrase("fire the skull of {who}", "Its skull effect, with no box marked.", |a| {
            Effect::FireSkull(a.who())
        }),
    ];

    const DURATIONS: Phrases<Span> = &[
        phrase("this attack", "Until no attack is under way, or the turn ends.", |_| Span::Attack),
        phrase("this activation", "Until the activation or the turn ends.", |_| Span::Activation),
        phrase("this turn", "Until the turn ends.", |_| Span::Turn),
        phrase(
            "until your next turn",
            "Until the next turn of the ability's player begins.",
            |_| Span::NextTurn,
        ),
        phrase("until your next clear turn", "Until that player's next clear turn begins.", |_| {
            Span::NextClearTurn
        }),
        phrase(
            "for the match",
            "What a change lasts if no duration is given. In Primus Superiorum it is the round.",
            |_| Span::Match,
        ),
    ];

    const FILTERS: Phrases<Filter> = &[
        phrase("self", "The model that has the ability, or that a Tactic is used on.", |_| {
            Filter::This
        }),
        phrase("it", "The one of its group that set the trigger off.", |_| Filter::It),
        phrase("chosen", "The last one chosen.", |_| Filter::Chosen),
        phrase(
            "attacker",
            "In the attack under way. A Counterattack swaps the two once it has won.",
            |_| Filter::Attacker,
        ),
        phrase("defender", "In the attack under way.", |_| Filter::Defender),
        phrase("partner", "Its own rider or mount, mounted or not.", |_| Filter::Partner),
        phrase("model", "Anything in play.", |_| Filter::Any),
        phrase("ally", "Of its cohort, `self` included. A living hazard has none.", |_| {
            Filter::Ally
        }),
        phrase("enemy", "Of the other cohort. To a living hazard, of either.", |_| Filter::Enemy),
        phrase(
            "target",
            "An enemy or living hazard that `self` could attack now, minding Taunt.",
            |_| Filter::Target,
        ),
        phrase("other [than {group}]", "Not `self`, or not of that group.", |a| {
            Filter::Not(group_or_self(a))
        }),
        phrase(
            "within {number} [of {group}]",
            "With a gap of at most that many inches from `self`, or from another model of that group.",
            |a| Filter::Within(a.number() * INCH, group_or_self(a)),
        ),
        phrase("touching {group}", "In contact with another model of that group.", |a| {
            Filter::Within(0, a.group())
        }),
        phrase(
            "engaging [{group}]",
            "With an enemy of its own, or one of that group, in its range.",
            |a| Filter::Engaging(a.optional(Args::group)),
        ),
        phrase(
            "engaged [by {group}]",
            "In the range of an enemy of its own, or of one of that group.",
            |a| Filter::Engaged(a.optional(Args::group)),
        ),
        phrase("{fatigue}", "At exactly that level.", |a| Filter::Fatigue(a.word(Fatigue::ALL))),
        phrase("gladiator", "Neither Beast nor Titan.", |_| Filter::Gladiator),
        phrase("beast", "By its type.", |_| Filter::Beast),
        phrase("titan", "By its type.", |_| Filter::Titan),
        phrase("living hazard", "In nobody's cohort.", |_| Filter::LivingHazard),
        phrase("from {name}", "By the id of its Ludus.", |a| Filter::Ludus(a.name())),
        phrase("named {name}", "By the id of its card.", |a| Filter::Named(a.name())),
        phrase(
            "larger [than {group}]",
            "On a larger base than `self`, or than one of that group.",
            |a| Filter::Larger(group_or_self(a)),
        ),
        phrase("smaller [than {group}]", "On a smaller base.", |a| {
            Filter::Smaller(group_or_self(a))
        }),
        phrase("with a base of at least {number}", "In millimetres.", |a| {
            Filter::BaseAtLeast(a.number() * 1000)
        }),
        phrase("mounted", "Either of a mounted pair.", |_| Filter::Mounted),
        phrase("rider", "With a mount named on its card.", |_| Filter::Rider),
        phrase("activating", "In its own activation.", |_| Filter::Activating),
        phrase("in a zone", "Touching a Duel Zone.", |_| Filter::InZone),
        phrase("within {number} of a hazard", "Of terrain or a rim that is not inert.", |a| {
            Filter::NearHazard(a.number() * INCH)
        }),
        phrase("damaged", "With a box marked on this Stage.", |_| Filter::Damaged),
        phrase("with at most {number} boxes left", "On this Stage.", |a| {
            Filter::BoxesLeft(a.number())
        }),
        phrase("with a skull effect", "With an ability that starts `on skull`.", |_| {
            Filter::HasSkull
        }),
        phrase("with status {name}", "With that mark.", |a| {
            Filter::HasStatus(Word::new(&a.name()))
        }),
    ];

    const COUNTERS: Phrases<Counter> = &[
        phrase("boxes left", "Of `self`, on this Stage.", |_| Counter::BoxesLeft),
        phrase("boxes marked", "Of `self`, on this Stage.", |_| Counter::BoxesMarked),
        phrase("current stage", "Of `self`, from 1.", |_| Counter::Stage),
        phrase("your favor", "Its player's pool.", |_| Counter::OwnFavor),
        phrase("opposing favor", "The other pool.", |_| Counter::OpposingFavor),
        phrase("unused successes", "The net successes that the attack under way has left.", |_| {
            Counter::NetSuccesses
        }),
    ];

    const TESTS: Phrases<Test> = &[
        phrase("in an attack action", "The attack under way is an Attack Action.", |_| {
            Test::Kind(AttackKind::Action)
        }),
        phrase("in a power attack", "It is a Power Attack.", |_| Test::Power),
        phrase("in a counterattack", "A Counterattack has been declared against it.", |_| {
            Test::Counter
        }),
        phrase("in an opportunity attack", "It is an Opportunity Attack.", |_| {
            Test::Kind(AttackKind::Opportunity)
        }),
        phrase("in a wild attack", "It is a Wild attack.", |_| Test::Kind(AttackKind::Wild)),
        phrase("in a hazard attack", "It is a living hazard's answer.", |_| {
            Test::Kind(AttackKind::Living)
        }),
        phrase("in a free attack", "An ability or a Tactic made it.", |_| {
            Test::Kind(AttackKind::Free)
        }),
        phrase("in your turn", "Its player is the active one.", |_| Test::OwnTurn),
        phrase("in a clear turn", "Of either player.", |_| Test::ClearTurn),
    ];

    const WORDS: &'static [(&'static str, &'static [&'static str])] = &[
        ("stat", Stat::NAMES.split_at(Stat::NUMBERS).0),
        ("fatigue", Fatigue::NAMES),
        ("period", Period::NAMES),
        ("reaction", Reaction::NAMES),
    ];

    const SPELLINGS: &'static [(&'static str, &'static str)] = &[
        ("defence", "defense"),
        ("favour", "favor"),
        ("armor", "arm"),
        ("armour", "arm"),
        ("success", "successes"),
        ("reroll", "rerolls"),
        ("re-roll", "rerolls"),
        ("re-rolls", "rerolls"),
    ];

    const DICE: &'static [u8] = &[3, 6];

    fn this() -> Filter {
        Filter::This
    }

    fn is_single(filter: &Filter) -> bool {
        matches!(
            filter,
            Filter::This
                | Filter::It
                | Filter::Chosen
                | Filter::Attacker
                | Filter::Defender
                | Filter::Partner
        )
    }

    fn other_than(group: Group<Self>) -> Filter {
        Filter::Not(group)
    }
}
