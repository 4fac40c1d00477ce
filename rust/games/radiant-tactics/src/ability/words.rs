//! Every phrase, with its help.

use lanista_core::ability::{Args, Phrase, Vocabulary, phrase};

use super::meaning::{
    Amount, Buffs, Cost, Counter, Duration, Effect, Filter, Group, Moment, Period, Shaping, Test,
    Trigger, Value, Who, With, Words,
};
use crate::stat::Stat;
use crate::terms::{Class, Condition, Defence, Defences, GearKind, SpellType};

type Given = Args<Words>;

fn plain(moment: Moment) -> Trigger {
    Trigger { moment, subject: None, condition: None }
}

fn about(a: &mut Given, moment: Moment) -> Trigger {
    let subject = Some(a.group()).filter(|group| !matches!(group.0[..], [Filter::This]));
    Trigger { moment, subject, condition: None }
}

fn about_condition(a: &mut Given, moment: Moment) -> Trigger {
    let trigger = about(a, moment);
    Trigger { condition: Some(condition(a)), ..trigger }
}

fn condition(a: &mut Given) -> Condition {
    a.word(Condition::ALL)
}

fn defence(a: &mut Given) -> Defence {
    a.word(Defence::ALL)
}

/// An optional amount, which is 1 if it is left out.
fn count(a: &mut Given) -> Amount {
    a.optional(Given::amount).unwrap_or(Amount::constant(1))
}

fn inflict(a: &mut Given) -> Effect {
    let amount = count(a);
    Effect::Inflict(condition(a), amount)
}

fn inflict_on(a: &mut Given) -> Effect {
    let (amount, condition) = (count(a), condition(a));
    Effect::InflictOn(a.who(), condition, amount, !a.present())
}

fn gains(a: &mut Given) -> Effect {
    let (who, amount) = (a.who(), count(a));
    Effect::InflictOn(who, condition(a), amount, false)
}

fn loses(a: &mut Given) -> Effect {
    let (who, amount) = (a.who(), count(a));
    Effect::Lose(who, condition(a), Some(amount))
}

fn gets(a: &mut Given) -> Effect {
    let (who, amount) = (a.who(), a.amount());
    Effect::Modify(who, a.word(Stat::NUMBERS), Value::Amount(amount))
}

fn keyword(who: Who, a: &mut Given) -> Effect {
    Effect::Modify(who, a.word(Stat::KEYWORDS), Value::Bits(1))
}

fn of_condition(a: &mut Given, stat: Stat) -> Effect {
    Effect::Modify(a.who(), stat, Value::Bits(1 << condition(a).index()))
}

fn of_defence(a: &mut Given, stat: Stat) -> Effect {
    Effect::Modify(a.who(), stat, Value::Bits(1 << defence(a).index()))
}

fn of_units(a: &mut Given, stat: Stat) -> Effect {
    Effect::Modify(a.who(), stat, Value::Units(a.group()))
}

fn add(a: &mut Given) -> Effect {
    let amount = a.amount();
    Effect::Shape(Shaping::Add(condition(a), amount))
}

fn revive(a: &mut Given) -> Effect {
    let mut who = a.who();
    who.group.0.push(Filter::Fallen);
    Effect::Revive(who)
}

fn restore(a: &mut Given) -> Effect {
    let amount = a.amount();
    Effect::RestoreLimbs(a.who(), amount)
}

#[rustfmt::skip]
impl Vocabulary for Words {
    type Trigger = Trigger;
    type Cost = Cost;
    type Effect = Effect;
    type Duration = Duration;
    type Filter = Filter;
    type Counter = Counter;
    type Test = Test;

    const TRIGGERS: &[Phrase<Self, Trigger>] = &[
        phrase("use", "From the menu of its activation, once a phase.", |_| plain(Moment::Use)),
        phrase("action", "Used from the menu, for its attack action.", |_| plain(Moment::Action)),
        phrase("inspire", "An instrument's inspiring melody.", |_| plain(Moment::Inspire)),
        phrase("soothe", "An instrument's soothing melody.", |_| plain(Moment::Soothe)),
        phrase("cadence", "An instrument's cadence.", |_| plain(Moment::Cadence)),
        phrase("on battle start", "Before it is settled who goes first.", |_| plain(Moment::BattleStart)),
        phrase("on turn start", "Before the light phase.", |_| plain(Moment::TurnStart)),
        phrase("on phase start", "After control effects end.", |_| plain(Moment::PhaseStart)),
        phrase("on turn end", "Before bleed and burn are tested.", |_| plain(Moment::TurnEnd)),
        phrase("on {group} activates", "After its focus refills. In every trigger about a unit, that unit is `it`.", |a| about(a, Moment::Activates)),
        phrase("on {group} moves", "The first time in its activation that it leaves a tile.", |a| about(a, Moment::Moves)),
        phrase("on {group} casts", "It has paid for a spell from its menu.", |a| about(a, Moment::Casts)),
        phrase("on {group} concentrates for a turn", "At every third phase of charging or channelling.", |a| about(a, Moment::Concentrates)),
        phrase("on {group} is targeted by a spell", "A harmful one, before it reacts. The caster is `target`.", |a| about(a, Moment::Targeted)),
        phrase("on {group} suffers {condition}", "From any source.", |a| about_condition(a, Moment::Suffers)),
        phrase("on {group} falls", "It is KO'd or dispelled.", |a| about(a, Moment::Falls)),
        phrase("on {group} attacks", "At the start of a weapon sequence, before the reaction: the time for an assault.", |a| about(a, Moment::Attacks)),
        phrase("on {group} defends", "After its reaction. The attacker is `target`.", |a| about(a, Moment::Defends)),
        phrase("on {group} charges", "Before the charge dice.", |a| about(a, Moment::Charges)),
        phrase("on {group} strikes", "Once an attack's effects are picked.", |a| about(a, Moment::Strikes)),
        phrase("on {group} forces saves", "Once an attack's effects are picked, for each unit that it falls on.", |a| about(a, Moment::Forces)),
        phrase("on {group} saves", "An attack falls on it, and its saves are not yet rolled. The attacker is `target`.", |a| about(a, Moment::Saves)),
        phrase("on {group} has forced saves", "The saves are rolled.", |a| about(a, Moment::Forced)),
        phrase("on {group} hits", "Neither Block nor Dodge saves. What it inflicts here has no further save.", |a| about(a, Moment::Hits)),
        phrase("on {group} blocks", "Its Block saves and its Dodge does not.", |a| about(a, Moment::Blocks)),
        phrase("on {group} inflicts {condition}", "By an attack. What it inflicts here is read against the same dice.", |a| about_condition(a, Moment::Inflicts)),
        phrase("on {group} gains {condition}", "As an effect of its own attack.", |a| about_condition(a, Moment::Gains)),
        phrase("on {group} knocks out", "Its attack KOs a foe.", |a| about(a, Moment::KnocksOut)),
        phrase("on {group} finishes attacking", "After a weapon sequence and its counterattack.", |a| about(a, Moment::Finishes)),
    ];

    const COSTS: &[Phrase<Self, Cost>] = &[
        phrase("pay {number} focus", "The holder spends that much focus.", |a| Cost::Focus(a.number() as u8)),
        phrase("pay {number} {condition}", "That many of its stacks.", |a| { let stacks = a.number() as u8; Cost::Stacks(condition(a), Some(stacks)) }),
        phrase("pay all {condition}", "At least one stack.", |a| Cost::Stacks(condition(a), None)),
        phrase("pay all movement", "As a move: none of it may be spent yet.", |_| Cost::Movement),
        phrase("cast", "On a spell: it is cast as an assault or instant, for its focus.", |_| Cost::Cast),
        phrase("consume", "On gear: it is gone for this battle.", |_| Cost::UseUp),
        phrase("once per {period}", "It cannot be used again in that time.", |a| Cost::Once(a.word(&[Period::Phase, Period::Turn, Period::Battle]))),
    ];

    const EFFECTS: &[Phrase<Self, Effect>] = &[
        phrase("{who} gets {change} {stat}", "Changes a number: as a standing ability, or as a status with a duration.", gets),
        phrase("{who} has {keyword}", "Gives the keyword: as a standing ability, or as a status with a duration.", |a| keyword(a.who(), a)),
        phrase("{keyword}", "The holder has it.", |a| keyword(Who::only(Filter::This), a)),
        phrase("{who} counts {defence} as at most {amount}", "A ceiling on that defence.", |a| Effect::Modify(a.who(), Stat::ceiling(defence(a)), Value::Ceiling(a.amount()))),
        phrase("{who} counts {defence} as at least {amount}", "A floor under that defence.", |a| Effect::Modify(a.who(), Stat::floor(defence(a)), Value::Amount(a.amount()))),
        phrase("{who} has advantage on {defence}", "A failed save is rolled again.", |a| of_defence(a, Stat::Favored)),
        phrase("{who} has half {defence}", "That defence is halved.", |a| of_defence(a, Stat::Halved)),
        phrase("{who} has no {defence}", "That defence is lost.", |a| of_defence(a, Stat::Lost)),
        phrase("{who} is immune to {condition}", "It cannot be given that condition.", |a| of_condition(a, Stat::Immune)),
        phrase("{who} has {condition} reversed", "Its stacks count the other way.", |a| of_condition(a, Stat::Reversed)),
        phrase("{who} may target only {group}", "Of its foes, while one of the group stands.", |a| of_units(a, Stat::MustTarget)),
        phrase("{who} sees {group}", "Even in stealth.", |a| of_units(a, Stat::Sees)),
        phrase("{who} shares buffs with {group}", "", |a| of_units(a, Stat::Pack)),
        phrase("{who} casts through {group}", "Its spells may start from one of them.", |a| of_units(a, Stat::Origins)),
        phrase("fights with {name}", "Standing: one more weapon, which takes no hand. A `while` may ask about gear.", |a| Effect::FightsWith(a.name())),
        phrase("fights in style {name}", "Standing: it may declare this phased attack.", |a| Effect::FightsIn(a.name())),
        phrase("has the tag {name}", "Standing, and always.", |a| Effect::Tag(a.name())),

        phrase("inflict [{amount}] {condition}", "The attack being made gives its victim that condition, unless it saves.", inflict),
        phrase("gain [{amount}] {condition}", "As part of the attack being made, the attacker gains a condition that nothing saves.", inflict),
        phrase("add {amount} {condition}", "More stacks, if the attack inflicts it.", add),
        phrase("replace {condition} with {condition}", "The attack inflicts the second in place of the first.", |a| Effect::Shape(Shaping::Replace(condition(a), condition(a)))),
        phrase("double {condition}", "The attack inflicts twice the stacks.", |a| Effect::Shape(Shaping::DoubleStacks(condition(a)))),
        phrase("double the first effect", "", |_| Effect::Shape(Shaping::DoubleFirst)),
        phrase("halve {defence}", "For this attack.", |a| Effect::Shape(Shaping::Halve(defence(a)))),
        phrase("double {defence}", "For this attack.", |a| Effect::Shape(Shaping::Double(defence(a)))),
        phrase("do not double {defence}", "For this attack, it undoes a doubling.", |a| Effect::Shape(Shaping::Undouble(defence(a)))),
        phrase("lower {defence} by {amount}", "For this attack.", |a| Effect::Shape(Shaping::Lower(defence(a), a.amount()))),
        phrase("lower {defence} or {defence} by {amount}", "The holder picks which.", |a| Effect::LowerEither([defence(a), defence(a)], a.amount())),
        phrase("treat {defence} as {amount}", "If that is lower.", |a| Effect::Shape(Shaping::Treat(defence(a), a.amount()))),
        phrase("raise {defence} to {amount}", "If that is higher.", |a| Effect::Shape(Shaping::Raise(defence(a), a.amount()))),
        phrase("forbid {defence}", "It cannot save.", |a| Effect::Shape(Shaping::Forbid(defence(a)))),
        phrase("reroll {defence}", "A success is rolled again.", |a| Effect::Shape(Shaping::Reroll(defence(a).into()))),
        phrase("reroll all", "Each save that succeeds against this attack is rolled again.", |_| Effect::Shape(Shaping::Reroll(Defences::ALL))),
        phrase("favor {defence}", "A failure is rolled again.", |a| Effect::Shape(Shaping::Favor(defence(a)))),
        phrase("allow only {defence}", "In place of what the effects allow.", |a| Effect::Shape(Shaping::Only(defence(a)))),
        phrase("use will for {defence}", "Against this attack, Will saves in its place.", |a| Effect::Shape(Shaping::WillFor(defence(a)))),
        phrase("halve cover", "For this attack.", |_| Effect::Shape(Shaping::HalveCover)),
        phrase("pierce {amount}", "The attack also falls on that many tiles behind the target.", |a| Effect::Shape(Shaping::Pierce(a.amount()))),
        phrase("splash", "It also falls on one foe beside the target.", |_| Effect::Shape(Shaping::Splash)),
        phrase("spread {condition} to {who}", "If the attack inflicts it, they must save against it too.", |a| Effect::Shape(Shaping::Spread(condition(a), a.who()))),
        phrase("break on block", "", |_| Effect::Shape(Shaping::BreakOnBlock)),
        phrase("scatter straight", "Its scatter goes away from the attacker.", |_| Effect::Shape(Shaping::Straight)),

        phrase("inflict [{amount}] {condition} on {who} [with no save]", "Apart from any attack. They save with Full Defence.", inflict_on),
        phrase("{who} gains [{amount}] {condition}", "With no save.", gains),
        phrase("{who} loses [{amount}] {condition}", "Takes stacks away.", loses),
        phrase("{who} loses all {condition}", "Takes every stack away.", |a| Effect::Lose(a.who(), condition(a), None)),
        phrase("{who} loses {amount} focus", "", |a| Effect::LoseFocus(a.who(), a.amount())),
        phrase("test the will of {one}", "A Will save, which then has `passed` or not.", |a| Effect::TestWill(a.who())),

        phrase("{who} gets the boon [of {amount}]", "It has this card's `grants`, in which the amount is `boon`.", |a| Effect::Boon(a.who(), count(a))),
        phrase("the field gets the boon", "The holder has them, and they outlast it.", |_| Effect::FieldBoon),
        phrase("{who} loses the boon", "It no longer has this card's `grants`.", |a| Effect::LoseBoon(a.who())),
        phrase("spend {amount} of the boon", "It ends at 0.", |a| Effect::SpendBoon(a.amount())),

        phrase("add {amount} attack", "To this sequence, before it begins.", |a| Effect::AddAttacks(a.amount())),
        phrase("allow only one attack", "In this sequence, before it begins.", |_| Effect::OneAttack),
        phrase("attack again {grip}", "Next in this sequence, with the same weapon.", |a| Effect::AttackAgain { two_handed: a.word(&[false, true]) }),
        phrase("attack {one}", "One attack with a weapon that can reach.", |a| Effect::Attack(a.who(), With::Any)),
        phrase("attack {one} with this weapon", "One attack, with the weapon that has the ability.", |a| Effect::Attack(a.who(), With::This)),
        phrase("attack {one} with every weapon", "A whole sequence.", |a| Effect::Attack(a.who(), With::Every)),
        phrase("{who} may shoot target", "One ranged attack each.", |a| Effect::MayShoot(a.who())),
        phrase("counterattack", "One more, after this sequence.", |_| Effect::Counterattack),
        phrase("go on in style {name}", "This attack's weapon makes that style's later attacks.", |a| Effect::GoOn(a.name())),
        phrase("echo in the heavy phase", "This sequence's attacks come again on the target's tile.", |_| Effect::Echo),
        phrase("{who} may charge [or dash]", "With no action.", |a| Effect::MayCharge(a.who(), a.present())),
        phrase("fail the charge", "The charge that is being made fails.", |_| Effect::FailCharge),
        phrase("leap", "The charge dice are flown, and failing knocks the charger down.", |_| Effect::Leap),
        phrase("shove {one}", "Pushes it back by the charge dice, follows, and attacks as if charging.", |a| Effect::Shove(a.who())),
        phrase("{who} may step", "One tile, with no attack of opportunity.", |a| Effect::MayStep(a.who())),
        phrase("vault", "To the free tile behind the target.", |_| Effect::Vault),
        phrase("change places with {one}", "", |a| Effect::Exchange(a.who())),
        phrase("regain all movement", "In its own activation.", |_| Effect::RegainMovement),
        phrase("stand still", "It gives up the rest of its movement.", |_| Effect::StandStill),
        phrase("hide for {amount} turns", "This turn is the first.", |a| Effect::Hide(a.amount())),

        phrase("cancel the spell", "For the unit that it targets.", |_| Effect::CancelSpell),
        phrase("lock its slot", "That of an equipped spell of the same tree.", |_| Effect::LockSlot),
        phrase("turn the spell on {one}", "", |a| Effect::TurnSpell(a.who())),
        phrase("burst as {name}", "That spell, uncharged, over the holder's tile.", |a| Effect::Burst(a.name())),
        phrase("rain {name} on the squad", "That spell, where it covers most of the holder's side.", |a| Effect::Rain(a.name())),
        phrase("equip a spell [of the biome]", "One that its masteries allow, in place of others if need be.", |a| Effect::Equip { biome: a.present() }),
        phrase("surge", "Fills each spell slot at random.", |_| Effect::Surge),
        phrase("cast one buff", "An equipped one, for nothing.", |_| Effect::Precast(Buffs::One)),
        phrase("cast every buff", "Each equipped one, for nothing.", |_| Effect::Precast(Buffs::Every)),
        phrase("bless the squad", "One buff that it could equip, on every ally.", |_| Effect::Precast(Buffs::Blessing)),
        phrase("raise {amount} fallen allies", "Each that passes a Will save fights until the turn ends.", |a| Effect::Raise(a.amount())),
        phrase("revive {one}", "For good, and with no bleed.", revive),
        phrase("restore {amount} limb of {one}", "", restore),
        phrase("call a reinforcement", "The next unit in reserve arrives.", |_| Effect::Reinforce),
        phrase("retreat after {amount} turns", "Unless the holder is interrupted, its side concedes.", |a| Effect::Retreat(a.amount())),
        phrase("restore its {gear}", "The limited abilities of that gear can be used again.", |a| Effect::Restore(a.word(GearKind::ALL))),
        phrase("jam {who}", "Its lost-tech gear stops working.", |a| Effect::Jam(a.who(), true)),
        phrase("unjam {who}", "Its lost-tech gear works again.", |a| Effect::Jam(a.who(), false)),
        phrase("make one kind of weapon masterwork", "The squad's basic ones, for this battle.", |_| Effect::Hone),
    ];

    const DURATIONS: &[Phrase<Self, Duration>] = &[
        phrase("this attack", "", |_| Duration::Attack),
        phrase("this sequence", "", |_| Duration::Sequence),
        phrase("this activation", "", |_| Duration::Activation),
        phrase("this phase", "", |_| Duration::Phase),
        phrase("this turn", "", |_| Duration::Turns(Amount::constant(1))),
        phrase("for {amount} turns", "This turn is the first.", |a| Duration::Turns(a.amount())),
        phrase("until its next activation", "That of the unit that has it.", |_| Duration::ItsActivation),
        phrase("until my next activation", "That of the holder.", |_| Duration::MyActivation),
        phrase("through its next activation", "", |_| Duration::ThroughActivation),
        phrase("for the spell", "While it is channelled, or else this turn.", |_| Duration::Spell),
        phrase("this battle", "The default.", |_| Duration::Battle),
    ];

    const FILTERS: &[Phrase<Self, Filter>] = &[
        phrase("self", "The holder.", |_| Filter::This),
        phrase("it", "The unit that the trigger is about.", |_| Filter::It),
        phrase("target", "The other party to an attack, or a spell's target.", |_| Filter::Target),
        phrase("chosen", "In a boon, the one chosen when it was given.", |_| Filter::Chosen),
        phrase("earlier", "The one chosen before that.", |_| Filter::Earlier),
        phrase("giver", "Who gave the boon.", |_| Filter::Giver),
        phrase("unit", "Of either side.", |_| Filter::Any),
        phrase("ally", "The holder too.", |_| Filter::Ally),
        phrase("foe", "On the other side.", |_| Filter::Foe),
        phrase("other", "Not the holder.", |_| Filter::OtherThan(Who::only(Filter::This).group)),
        phrase("other than {group}", "Not in the group.", |a| Filter::OtherThan(a.group())),
        phrase("within {number}", "Of the holder, who is within 0.", |a| Filter::Within(a.number())),
        phrase("adjacent [to {group}]", "Next to the holder, or to one of the group.", |a| Filter::Adjacent(a.optional(Given::group))),
        phrase("tagged {name}", "It has that among its `tags`.", |a| Filter::Tagged(a.name())),
        phrase("with {keyword}", "It has that keyword.", |a| Filter::With(a.word(Stat::KEYWORDS))),
        phrase("suffering {condition}", "It has a stack.", |a| Filter::Suffering(condition(a))),
        phrase("holding {gear}", "A working one.", |a| Filter::Holding(a.word(GearKind::ALL))),
        phrase("{class}", "By its card.", |a| Filter::OfClass(a.word(Class::ALL))),
        phrase("fallen", "KO'd. No other group has such units.", |_| Filter::Fallen),
        phrase("hidden", "In stealth.", |_| Filter::Hidden),
        phrase("disabled", "", |_| Filter::Disabled),
        phrase("infantry", "Of size 1.", |_| Filter::Infantry),
        phrase("armored", "With Armor 2 or more.", |_| Filter::Armored),
        phrase("unarmed", "", |_| Filter::Unarmed),
        phrase("unmoved", "In its activation, with no movement spent.", |_| Filter::Unmoved),
        phrase("unseen", "Not hidden, and where it could hide.", |_| Filter::Unseen),
        phrase("pinnable", "In light cover, or beside an ally of its own, a wall or a gap.", |_| Filter::Pinnable),
        phrase("captain", "The first standing unit of its side.", |_| Filter::Captain),
        phrase("in sight", "The holder could shoot it.", |_| Filter::InSight),
        phrase("in clear line", "No unit or wall is between it and the holder.", |_| Filter::InClearLine),
        phrase("in weapon range", "One of the holder's weapons could attack it.", |_| Filter::InWeaponRange),
        phrase("in potion range", "The holder or adjacent; in clear line, for a holder with `throwing`.", |_| Filter::InPotionRange),
        phrase("with the boon", "This card's. On another unit, only the holder's gift counts.", |_| Filter::WithBoon),
        phrase("with a raised focus cap", "By a status.", |_| Filter::RaisedFocusCap),
        phrase("with lost-tech", "That works.", |_| Filter::LostTech),
        phrase("jammed", "Its lost-tech gear has been stopped.", |_| Filter::Jammed),
    ];

    const COUNTERS: &[Phrase<Self, Counter>] = &[
        phrase("{stat} of {one}", "", |a| Counter::Stat(a.word(Stat::NUMBERS), a.who())),
        phrase("{condition} stacks of {one}", "", |a| Counter::Stacks(condition(a), a.who())),
        phrase("focus of {one}", "", |a| Counter::Focus(a.who())),
        phrase("shield of {one}", "The Block of the shield that it holds.", |a| Counter::Shield(a.who())),
        phrase("attack advantage", "That of the attack being made.", |_| Counter::AttackAdvantage),
        phrase("foe armor", "The victim's, before the attack.", |_| Counter::FoeArmor),
        phrase("distance", "From the holder to the target.", |_| Counter::Distance),
        phrase("inflicted", "The stacks that set the trigger off.", |_| Counter::Inflicted),
        phrase("phases", "Since the phased attack was declared.", |_| Counter::Phases),
        phrase("level [times {number}]", "A spell's: 1, plus what charging or channelling has added.", |a| Counter::Level(a.optional(Given::number).unwrap_or(1))),
        phrase("boon", "Its amount.", |_| Counter::Boon),
        phrase("turn", "", |_| Counter::Turn),
    ];

    const TESTS: &[Phrase<Self, Test>] = &[
        phrase("melee", "The attack being made is a melee one.", |_| Test::Melee),
        phrase("ranged", "The attack being made is a ranged one, or a bolt.", |_| Test::Ranged),
        phrase("magic", "A spell's attack, or a Will save that a spell asks for.", |_| Test::Magic),
        phrase("an attack action", "A charge too.", |_| Test::AttackAction),
        phrase("a charge", "The attack being made comes from a charge.", |_| Test::Charge),
        phrase("an opportunity", "The attack being made is an attack of opportunity.", |_| Test::Opportunity),
        phrase("a counterattack", "The attack being made is one.", |_| Test::Counterattack),
        phrase("a riposte", "A counterattack after a block.", |_| Test::Riposte),
        phrase("flanking", "A pincer too.", |_| Test::Flanking),
        phrase("pincering", "The attack being made is a pincer.", |_| Test::Pincering),
        phrase("from stealth", "The attack being made is from stealth.", |_| Test::FromStealth),
        phrase("two-handed", "The attack being made is with both hands.", |_| Test::TwoHanded),
        phrase("plain", "Not a phased attack.", |_| Test::Plain),
        phrase("style {name}", "The attack being made is a phased one, in that style.", |a| Test::Style(a.name())),
        phrase("with this weapon", "In a weapon's passive.", |_| Test::ThisWeapon),
        phrase("with the chosen weapon", "In a mastery.", |_| Test::ChosenWeapon),
        phrase("inflicting {condition}", "The attack being made has that among its effects.", |a| Test::Inflicting(condition(a))),
        phrase("{defence} fails", "An effect allowed it, and it did not save.", |a| Test::Fails(defence(a))),
        phrase("precision", "The holder uses the Precision back of its weapons.", |_| Test::Burst(false)),
        phrase("burst", "The holder uses the Burst back of its weapons.", |_| Test::Burst(true)),
        phrase("passed", "The last `test the will`.", |_| Test::Passed),
        phrase("charged", "The spell that this ability or boon comes from was charged.", |_| Test::Charged),
        phrase("channelled", "The spell that this ability or boon comes from is channelled.", |_| Test::Channelled),
        phrase("empowered", "The spell that this ability or boon comes from is empowered.", |_| Test::Empowered),
        phrase("casting {type}", "In a standing ability, the spell that the holder would cast.", |a| Test::Casting(a.word(SpellType::ALL))),
        phrase("casting from {name}", "Its tree.", |a| Test::CastingFrom(a.name())),
        phrase("casting from the biome", "", |_| Test::CastingBiome),
        phrase("hacking a held wand", "The spell is a branch of a wand in its hands.", |_| Test::Hacking { held: true }),
        phrase("hacking a slotted wand", "The spell is a branch of a wand in an item slot.", |_| Test::Hacking { held: false }),
        phrase("attuned", "The holder has a spell equipped from the tree of the one that targets it.", |_| Test::Attuned),
        phrase("exhausted", "Exhaustion counts against the holder.", |_| Test::Exhausted),
        phrase("behind", "The holder's side has less capture weight in the zone.", |_| Test::Behind),
        phrase("the {class} phase", "It is that phase now.", |a| Test::Phase(a.word(Class::ALL))),
    ];

    const WORDS: &[(&str, &[&str])] = &[
        ("condition", Condition::NAMES),
        ("defence", Defence::NAMES),
        ("stat", Stat::NUMBER_NAMES),
        ("keyword", Stat::KEYWORD_NAMES),
        ("gear", GearKind::NAMES),
        ("type", SpellType::NAMES),
        ("class", Class::NAMES),
        ("period", &["phase", "turn", "battle"]),
        ("grip", &["one-handed", "two-handed"]),
    ];

    const SPELLINGS: &[(&str, &str)] = &[
        ("armour", "armor"), ("defense", "defence"), ("favour", "favor"), ("enemy", "foe"),
        ("channeled", "channelled"), ("channeling", "channelling"), ("limbs", "limb"), ("re-roll", "reroll"),
    ];

    const DICE: &[u8] = &[2, 3, 4, 6, 8, 10, 12, 20];

    fn this() -> Filter {
        Filter::This
    }

    fn is_single(filter: &Filter) -> bool {
        matches!(filter, Filter::This | Filter::It | Filter::Target | Filter::Chosen | Filter::Earlier | Filter::Giver)
    }

    fn other_than(group: Group) -> Filter {
        Filter::OtherThan(group)
    }
}
