//! Wild Assent's vocabulary.

use lanista_core::ability::{Amount, Args, Group, Phrase, Vocabulary, Who, phrase};

use super::meaning::{Counter, Profile, Test, Trigger};
use super::{Cost, Effect, Filter, Moment, Period, ROLLED_FACES, Span, Stat};
use crate::content::{Kind, Range};
use crate::pieces::Status;

#[derive(Clone, Debug)]
pub struct Words;

type Phrases<T> = &'static [Phrase<Words, T>];

const FACE_INDICES: [usize; 7] = [0, 1, 2, 3, 4, 5, 6];

pub fn on(moment: Moment) -> Trigger {
    Trigger { moment, subject: None, with_this: false, specials: 0, for_each_special: false }
}

fn on_group(moment: Moment, args: &mut Args<Words>) -> Trigger {
    Trigger { subject: Some(args.group()), ..on(moment) }
}

/// Reads `[with this]`.
fn on_own_attack(moment: Moment, specials: i32, args: &mut Args<Words>) -> Trigger {
    Trigger { with_this: args.present(), specials: specials as u8, ..on(moment) }
}

fn group_or_self(args: &mut Args<Words>) -> Group<Words> {
    args.optional(Args::group).unwrap_or_else(|| Group(vec![Filter::This]))
}

fn signed(who: Who<Words>, stat: Stat, sign: i32) -> Effect {
    Effect::Modify { who, stat, amount: Amount { sign, ..Amount::constant(1) } }
}

fn flag(who: Who<Words>, stat: Stat) -> Effect {
    signed(who, stat, 1)
}

fn own_flag(stat: Stat) -> Effect {
    flag(Who::only(Filter::This), stat)
}

fn tokens(args: &mut Args<Words>, sign: i32) -> Effect {
    let (who, amount) = (args.who(), Amount { sign, ..args.amount() });
    let name = args.name();
    let most = if sign > 0 { args.optional(Args::number) } else { None };
    Effect::Tokens { who, amount, name, most: most.unwrap_or(99) }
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
        phrase("action", "An Active Skill. It takes the action, and ends the activation.", |_| {
            on(Moment::Action)
        }),
        phrase(
            "free action",
            "An Active Skill that only ends movement. Once in an activation.",
            |_| on(Moment::FreeAction),
        ),
        phrase("on activation", "As it activates, after Bleed.", |_| on(Moment::Activation)),
        phrase("on activation end", "After its action, before statuses expire.", |_| {
            on(Moment::ActivationEnd)
        }),
        phrase(
            "on attack [with this]",
            "For each attack that it makes; `with this`, only those made with this card.",
            |a| on_own_attack(Moment::Attack, 0, a),
        ),
        phrase(
            "on damage [with this]",
            "When its attack costs Health. `target` is those who lost some.",
            |a| on_own_attack(Moment::Damage, 0, a),
        ),
        phrase("on special [with this]", "Once, if its attack roll has a Special.", |a| {
            on_own_attack(Moment::Special, 1, a)
        }),
        phrase("on each special [with this]", "Once for each Special.", |a| Trigger {
            for_each_special: true,
            ..on_own_attack(Moment::Special, 1, a)
        }),
        phrase("on {number} specials [with this]", "Once, if it has at least that many.", |a| {
            on_own_attack(Moment::Special, a.number().max(1), a)
        }),
        phrase("on defense before the roll", "When it is attacked, before the dice.", |_| {
            on(Moment::EarlyDefense)
        }),
        phrase(
            "on defense",
            "When it has been attacked, damaged or not, and is still on the board.",
            |_| on(Moment::LateDefense),
        ),
        phrase("on {group} is slain", "When an Assent or Creature is slain.", |a| {
            on_group(Moment::Slain, a)
        }),
        phrase("on {group} is destroyed", "When a Summon is destroyed.", |a| {
            on_group(Moment::Destroyed, a)
        }),
        phrase("on {group} is healed", "After a heal, even one that only removes Bleed.", |a| {
            on_group(Moment::Healed, a)
        }),
        phrase("on match start", "Once, after deployment.", |_| on(Moment::MatchStart)),
        phrase("on round start", "Before the Silvestrem card and the Momentum dice.", |_| {
            on(Moment::RoundStart)
        }),
        phrase("on round end", "After the last activation. Skills come before Edicts.", |_| {
            on(Moment::RoundEnd)
        }),
    ];

    const COSTS: Phrases<Cost> = &[
        phrase("pay {number} health", "It loses that much, and must keep at least 1.", |a| {
            Cost::Health(a.number())
        }),
        phrase("spend {number} {name} tokens", "It gives up that many of its tokens.", |a| {
            Cost::Tokens(a.number(), a.name())
        }),
        phrase("once per {period}", "For each Gladiator that has it.", |a| {
            Cost::Limit(1, a.word(Period::ALL))
        }),
        phrase("{number} times per {period}", "For each Gladiator that has it.", |a| {
            Cost::Limit(a.number(), a.word(Period::ALL))
        }),
        phrase("automatically", "No Defensive Skill or Retaliate can answer its attacks.", |_| {
            Cost::Automatically
        }),
    ];

    const EFFECTS: Phrases<Effect> = &[
        phrase(
            "attack {who} [with {amount} dice and {amount} {type} damage]",
            "One roll for them all, with these numbers or the default attack's. Only `each` can hit allies. Range and sight are the filters' business.",
            |a| Effect::Attack {
                who: a.who(),
                profile: a.optional(|a| {
                    Box::new(Profile {
                        dice: a.amount(),
                        damage: a.amount(),
                        magical: a.word(&[false, true]),
                    })
                }),
            },
        ),
        phrase(
            "{who} makes a free attack",
            "Its default attack, on a target in range and sight that its player picks.",
            |a| Effect::FreeAttack(a.who()),
        ),
        phrase(
            "retaliate",
            "A free attack on the attacker. Alone, it means `on defense: retaliate`.",
            |_| Effect::Retaliate,
        ),
        phrase("this attack gets {change} dice", "Before the roll.", |a| {
            Effect::AddDice(a.amount())
        }),
        phrase("this attack gets {change} damage", "Before the damage.", |a| {
            Effect::AddDamage(a.amount())
        }),
        phrase("assign the damage", "This attack meets no defense.", |_| Effect::Assign),
        phrase(
            "life steal",
            "It heals the Health that this attack costs. Alone, it holds for all its attacks.",
            |_| Effect::LifeSteal,
        ),
        phrase(
            "ignore the attack",
            "With `on defense before the roll`: the attack does nothing to it.",
            |_| Effect::IgnoreAttack,
        ),
        phrase(
            "knockback {who}",
            "One field away from `self`. In its own attack, this waits for the other effects.",
            |a| Effect::Knockback { who: a.who(), amount: Amount::constant(1), waits: true },
        ),
        phrase("push {who} {amount}", "Knockback of that many fields, at once.", |a| {
            Effect::Knockback { who: a.who(), amount: a.amount(), waits: false }
        }),
        phrase("damage {who} {amount}", "Assigned damage that is no attack.", |a| Effect::Damage {
            who: a.who(),
            amount: a.amount(),
        }),
        phrase("heal {who} {amount}", "Restores Health, or else removes Bleed.", |a| {
            Effect::Heal { who: a.who(), amount: a.amount() }
        }),
        phrase("inflict {status} on {who}", "Gives the token.", |a| {
            Effect::Inflict(a.word(Status::ALL), a.who())
        }),
        phrase("remove {status} from {who}", "Takes it away.", |a| {
            Effect::Lift(Some(a.word(Status::ALL)), a.who())
        }),
        phrase("cleanse {who}", "Takes every status away.", |a| Effect::Lift(None, a.who())),
        phrase(
            "move {who} up to {amount}",
            "A move with that much Speed, by the usual rules. Not out of a Pit.",
            |a| Effect::Move { who: a.who(), amount: a.amount() },
        ),
        phrase(
            "place {one} on a field within {number} [of {group}]",
            "On an unoccupied field near `self`, or near another. It keeps its facing.",
            |a| Effect::Place { who: a.who(), within: a.number() as u8, of: group_or_self(a) },
        ),
        phrase(
            "pick a field within {number}",
            "Any field that near to `self`, which is then `the field`.",
            |a| Effect::PickField { within: a.number() as u8, sighted: false },
        ),
        phrase(
            "pick a field in range {number}",
            "Any field in that Range, arc and sight of `self`, which is then `the field`.",
            |a| Effect::PickField { within: a.number() as u8, sighted: true },
        ),
        phrase("place {one} at the field", "If that is unoccupied.", |a| {
            Effect::PlaceOnField(a.who())
        }),
        phrase(
            "as {one}",
            "From here on, that Gladiator is `self`. This is how a Silvestrem card attacks, pushes or summons.",
            |a| Effect::As(a.who()),
        ),
        phrase(
            "summon {name}",
            "That Summon enters adjacent to `self`, unless it is at its limit.",
            |a| Effect::Summon(a.name()),
        ),
        phrase("destroy {who}", "The Summons among them are destroyed.", |a| {
            Effect::Destroy(a.who())
        }),
        phrase("{who} escapes", "It leaves the board for good, without being slain.", |a| {
            Effect::Escape(a.who())
        }),
        phrase(
            "{who} gets a free activation",
            "Once this effect is over; one a round for each Gladiator.",
            |a| Effect::FreeActivation(a.who()),
        ),
        phrase(
            "{who} gains {amount} {name} tokens [up to {number}]",
            "Unique tokens, up to a most if one is given.",
            |a| tokens(a, 1),
        ),
        phrase(
            "{who} regains {amount} {name} tokens [up to {number}]",
            "Unique tokens. `up to` stops it at what it began with.",
            |a| tokens(a, 1),
        ),
        phrase("{who} loses {amount} {name} tokens", "As many of them as it has.", |a| {
            tokens(a, -1)
        }),
        phrase(
            "{who} gets {change} {stat} [per {group}]",
            "Modifier: changes a number. Health keeps its wounds, and cannot be changed by a standing ability.",
            |a| {
                let (who, mut amount, stat) = (a.who(), a.amount(), a.word(Stat::ALL));
                amount.per = a.optional(Args::group);
                Effect::Modify { who, stat, amount }
            },
        ),
        phrase(
            "{who} has {trait}",
            "Modifier: adds a way to move, or a second activation in its turn.",
            |a| flag(a.who(), a.word(&[Stat::Swift, Stat::Flight, Stat::Activations])),
        ),
        phrase("{who} lacks {trait}", "Modifier: takes that away.", |a| {
            signed(a.who(), a.word(&[Stat::Swift, Stat::Flight, Stat::Activations]), -1)
        }),
        phrase(
            "{who} deals {type} damage",
            "Modifier: changes the type of all its attacks.",
            |a| signed(a.who(), Stat::Magical, a.word(&[-1, 1])),
        ),
        phrase("{trait}", "The Gladiator itself has this keyword.", |a| {
            own_flag(a.word(&[Stat::Swift, Stat::Flight, Stat::Activations]))
        }),
        phrase(
            "{who} ignores {nuisance}",
            "Modifier: that has no effect on it. `cover` is its targets'.",
            |a| flag(a.who(), a.word(Stat::ALL.split_at(Stat::IgnoresImmobilize as usize).1)),
        ),
        phrase(
            "roll {number} {die} dice",
            "A side roll, for `is rolled` and `faces` to read.",
            |a| Effect::SideRoll { count: a.number() as u8, momentum: a.word(&[false, true]) },
        ),
    ];

    const DURATIONS: Phrases<Span> = &[
        phrase("this round", "Until the round's end, after its Demand.", |_| Span::Round),
        phrase("next round", "For the whole of the next round.", |_| Span::NextRound),
        phrase("this activation", "From now until an activation of its own ends.", |_| {
            Span::Activation
        }),
        phrase("on its next activation", "During the next one to start.", |_| Span::NextActivation),
        phrase("on its next attack", "For its dice, damage, damage type or range.", |_| {
            Span::NextAttack
        }),
        phrase("against the next attack", "For its defenses.", |_| Span::NextDefense),
        phrase("for the match", "As long as it is on the board.", |_| Span::Match),
    ];

    const FILTERS: Phrases<Filter> = &[
        phrase("self", "The Gladiator that has the ability.", |_| Filter::This),
        phrase("target", "The targets of the attack; with no attack, whoever was chosen.", |_| {
            Filter::Target
        }),
        phrase("attacker", "The Gladiator that makes the attack.", |_| Filter::Attacker),
        phrase("chosen", "The one picked by the last `choose`.", |_| Filter::Chosen),
        phrase("it", "The one that was slain, destroyed or healed.", |_| Filter::It),
        phrase("summoner", "On a Summon: the one that brought it in.", |_| Filter::Summoner),
        phrase(
            "your assent",
            "The Assent of its troupe; on a Silvestrem card, the side's Assents.",
            |_| Filter::YourAssent,
        ),
        phrase("gladiator", "An Assent, Creature or Summon.", |_| Filter::Any),
        phrase("ally", "On its side, `self` and a teammate's troupe included.", |_| Filter::Ally),
        phrase("enemy", "On the other side.", |_| Filter::Enemy),
        phrase("assent", "An Assent.", |_| Filter::Assent),
        phrase("creature", "A Creature, and so no Summon.", |_| Filter::Creature),
        phrase("summon", "A Summon.", |_| Filter::Summon),
        phrase("own summon", "A Summon of `self`.", |_| Filter::OwnSummon),
        phrase("large", "A large Creature.", |_| Filter::Size(Kind::Large)),
        phrase("medium", "A medium Creature.", |_| Filter::Size(Kind::Medium)),
        phrase("melee", "Its card has Range 1.", |_| Filter::Melee(true)),
        phrase("ranged", "Its card has a longer Range.", |_| Filter::Melee(false)),
        phrase("other [than {group}]", "Not `self`, or not in the group.", |a| {
            Filter::OtherThan(group_or_self(a))
        }),
        phrase(
            "adjacent [to {group}]",
            "On one of the 8 fields round `self`, or round one of the group.",
            |a| Filter::Distant { least: 1, most: 1, from: group_or_self(a) },
        ),
        phrase("within {number} [of {group}]", "That near, with no need of arc or sight.", |a| {
            Filter::Distant { least: 0, most: a.number(), from: group_or_self(a) }
        }),
        phrase(
            "further than {number} [from {group}]",
            "Further than that from `self`, or from one of the group.",
            |a| Filter::Distant { least: a.number() + 1, most: i32::MAX, from: group_or_self(a) },
        ),
        phrase(
            "in range {number}",
            "In that Range, arc and sight of `self`, as `self` always is.",
            |a| Filter::InRange(Range::Fields(a.number())),
        ),
        phrase("within {number} of the field", "That near to the field that was picked.", |a| {
            Filter::NearField(a.number())
        }),
        phrase("on the field", "Standing on it.", |_| Filter::NearField(0)),
        phrase("in melee", "The same as `in range 1`.", |_| Filter::InRange(Range::Fields(1))),
        phrase("in range x", "Anywhere on the board.", |_| Filter::InRange(Range::X)),
        phrase("damaged", "Below its starting Health.", |_| Filter::Damaged),
        phrase("slain", "No longer on the board.", |_| Filter::Slain),
        phrase("with {status}", "Has that status.", |a| Filter::Has(a.word(Status::ALL))),
        phrase("holding {name} tokens", "Has at least one.", |a| Filter::HasTokens(a.name())),
        phrase("beside cover", "Adjacent to Partial Cover.", |_| Filter::ByCover),
        phrase("in a pit", "On a Pit.", |_| Filter::InPit),
        phrase("in the enemy half", "Past the centre line, as seen from its own side.", |_| {
            Filter::InEnemyHalf
        }),
    ];

    const COUNTERS: Phrases<Counter> = &[
        phrase("{name} tokens [on {group}]", "Those that `self` has, or the group in all.", |a| {
            Counter::Tokens(a.name(), group_or_self(a))
        }),
        phrase("health [of {group}]", "The Health left.", |a| Counter::Health(group_or_self(a))),
        phrase("wounds [of {group}]", "The Health lost.", |a| Counter::Wounds(group_or_self(a))),
        phrase("{face} faces", "How many the last side roll shows.", |a| {
            Counter::Faces(a.word(&FACE_INDICES))
        }),
        phrase("specials", "The Specials in this attack's roll.", |_| Counter::Specials),
        phrase("health lost", "What this attack has cost its targets.", |_| Counter::HealthLost),
        phrase("round", "The number of this round.", |_| Counter::Round),
        phrase(
            "damage dealt",
            "This round: the Health that this side's attacks have cost enemies.",
            |_| Counter::DamageDealt,
        ),
        phrase("kills", "This round: the enemy Assents and Creatures slain, by any cause.", |_| {
            Counter::Kills
        }),
        phrase("attacks made", "This round, by this side.", |_| Counter::AttacksMade),
        phrase(
            "back attacks made",
            "This round: enemies that this side has struck from behind.",
            |_| Counter::BackAttacksMade,
        ),
        phrase(
            "moves made",
            "This round: activations in which this side's Gladiators moved to another field.",
            |_| Counter::MovesMade,
        ),
    ];

    const TESTS: Phrases<Test> = &[
        phrase("back attack", "The attack comes from behind its target.", |_| Test::BackAttack),
        phrase("{face} is rolled", "The last side roll shows that face.", |a| {
            Test::Rolled(a.word(&FACE_INDICES))
        }),
    ];

    const WORDS: &'static [(&'static str, &'static [&'static str])] = &[
        ("stat", Stat::NAMES.split_at(Stat::NUMBERS).0),
        ("status", Status::NAMES),
        ("type", &["physical", "magical"]),
        ("trait", &["swift", "flight", "agile"]),
        (
            "nuisance",
            &[
                "immobilize",
                "bleed",
                "fatigue",
                "blind",
                "stun",
                "knockback",
                "back attacks",
                "pits",
                "cover",
            ],
        ),
        ("period", Period::NAMES),
        ("die", &["attack", "momentum"]),
        ("face", &ROLLED_FACES),
    ];

    const SPELLINGS: &'static [(&'static str, &'static str)] = &[
        ("defence", "defense"),
        ("immobilise", "immobilize"),
        ("allied", "ally"),
        ("friendly", "ally"),
        ("token", "tokens"),
        ("die", "dice"),
    ];

    const DICE: &'static [u8] = &[];

    fn this() -> Filter {
        Filter::This
    }

    fn is_single(filter: &Filter) -> bool {
        use Filter::{Attacker, Chosen, It, Summoner, Target, This, YourAssent};
        matches!(filter, This | Target | Chosen | It | Attacker | Summoner | YourAssent)
    }

    fn other_than(group: Group<Self>) -> Filter {
        Filter::OtherThan(group)
    }
}
