//! Refuses, at load, an ability that could mean nothing where it stands.

use lanista_core::ability::{Clause, Op, SyntaxError, parse};

use super::meaning::Shaping;
use super::{Cost, Effect, Moment, Period, Script, Words};

/// Where on a card a text stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Ability,
    /// An ability of gear, which can be used up or be a song.
    Gear,
    /// An ability of a spell, which can be cast.
    Spell,
    Grant,
    /// What a spell does, with no trigger.
    Effect,
    /// A weapon's line or a spell's attack, carried out at once.
    Line,
}

pub fn compile(text: &str, role: Role) -> Result<Script, SyntaxError> {
    let script = parse::<Words>(text)?;
    check_head(&script, role).map_err(|why| SyntaxError::new(&script.head, why))?;
    for clause in &script.clauses {
        check_clause(&script, clause, role).map_err(|why| SyntaxError::new(&clause.span, why))?;
    }
    Ok(script)
}

fn moment_of(script: &Script) -> Option<Moment> {
    script.trigger.as_ref().map(|trigger| trigger.moment)
}

fn require(allowed: bool, why: &'static str) -> Result<(), &'static str> {
    if allowed { Ok(()) } else { Err(why) }
}

fn check_head(script: &Script, role: Role) -> Result<(), &'static str> {
    let Some(moment) = moment_of(script) else {
        require(role != Role::Effect || script.condition.is_none(), "write `if ... then` here")?;
        return require(
            !script.optional && script.costs.is_empty(),
            "a cost or `may` needs a trigger, such as `use`",
        );
    };
    require(!matches!(role, Role::Effect | Role::Line), "this text has no trigger")?;
    if moment.is_activated() {
        require(role != Role::Grant, "a boon's ability cannot be used from the menu")?;
        require(moment <= Moment::Action || role == Role::Gear, "only gear has songs")?;
    }
    script.costs.iter().try_for_each(|cost| match cost {
        Cost::Cast => require(role == Role::Spell, "only a spell's ability can be cast"),
        Cost::UseUp => require(role == Role::Gear, "only gear can be used up"),
        Cost::Once(period) => require(
            role != Role::Grant || *period == Period::Phase,
            "a boon's ability can only be limited to once per phase",
        ),
        _ => Ok(()),
    })
}

fn check_clause(script: &Script, clause: &Clause<Words>, role: Role) -> Result<(), &'static str> {
    let moment = moment_of(script);
    let is_standing = moment.is_none() && !matches!(role, Role::Effect | Role::Line);
    let (effect, duration) = match &clause.op {
        Op::Do(effect, duration) => (effect, duration),
        Op::May(_) | Op::Choose(_) if is_standing || role == Role::Line => {
            return Err("nothing can be chosen here: give the ability a trigger");
        }
        Op::Roll(_) if is_standing => return Err("a standing ability rolls no dice"),
        _ => return Ok(()),
    };
    let is_static = matches!(effect, Effect::FightsWith(_) | Effect::FightsIn(_) | Effect::Tag(_));
    if is_standing {
        require(duration.is_none(), "a standing ability has no duration: give it a trigger")?;
        require(
            effect.amount().is_none_or(|it| it.dice.is_empty()),
            "a standing ability rolls no dice",
        )?;
        require(
            effect.who().is_none_or(|who| !who.random),
            "a standing ability picks nobody at random",
        )?;
        if !is_static {
            return require(
                matches!(effect, Effect::Modify(..)),
                "this needs a trigger, such as `use:`",
            );
        }
        require(role != Role::Grant, "a boon cannot give this")?;
        let is_certain = script.clauses.iter().all(|it| matches!(it.op, Op::Do(..)))
            && (script.condition.is_none() || matches!(effect, Effect::FightsWith(_)));
        return require(is_certain, "this cannot depend on a condition");
    }
    require(!is_static, "this is a standing ability: leave out the trigger")?;
    let lasts = matches!(effect, Effect::Modify(..) | Effect::Boon(..) | Effect::FieldBoon);
    require(lasts || duration.is_none(), "this happens at once, and has no duration")?;
    if role == Role::Line {
        let shapes = matches!(effect, Effect::Inflict(..) | Effect::Shape(_));
        return require(shapes, "this text can only change the attack being made");
    }
    check_moment(effect, moment)
}

fn check_moment(effect: &Effect, moment: Option<Moment>) -> Result<(), &'static str> {
    let at = |test: fn(Moment) -> bool| moment.is_some_and(test);
    match effect {
        Effect::Inflict(..) | Effect::Shape(Shaping::Splash) | Effect::AttackAgain { .. } => {
            require(
                at(Moment::is_of_a_blow),
                "this belongs to an attack: use a trigger such as `on self hits`, or say `on` whom",
            )
        }
        Effect::Shape(_) | Effect::LowerEither(..) => require(
            at(Moment::is_before_saves),
            "this must come before the saves: use `strikes`, `forces saves` or `saves`",
        ),
        Effect::AddAttacks(_) | Effect::OneAttack | Effect::Leap | Effect::FailCharge => require(
            at(|it| matches!(it, Moment::Attacks | Moment::Defends | Moment::Charges)),
            "this must come before the attacks: use `attacks`, `defends` or `charges`",
        ),
        Effect::Counterattack | Effect::GoOn(_) | Effect::Echo | Effect::Vault => {
            require(at(Moment::is_of_a_sequence), "this belongs to an attack sequence")
        }
        Effect::CancelSpell | Effect::LockSlot | Effect::TurnSpell(_) => {
            require(moment == Some(Moment::Targeted), "this needs `is targeted by a spell`")
        }
        _ => Ok(()),
    }
}
