//! Events in words, each with the rule at work.

use lanista_core::{Report, Seats};

use crate::Look;
use crate::ability::{RollKind, Stat};
use crate::event::{Event, Score};
use crate::model::{Model, Target};
use crate::state::{Fate, Status};

fn sum((die, added): Score) -> String {
    match added {
        0 => die.to_string(),
        _ => format!(
            "{die} {} {} = {}",
            if added < 0 { '-' } else { '+' },
            added.abs(),
            i16::from(die) + added
        ),
    }
}

fn lead(one: Score, other: Score) -> i16 {
    (i16::from(one.0) + one.1 - i16::from(other.0) - other.1).signum()
}

impl Look<'_> {
    /// Such as `Ward: +1 damage reduction`.
    pub fn status_text(self, status: &Status) -> String {
        let what = match status.stat {
            Stat::NoMove => "cannot move".to_owned(),
            Stat::NoAction => "cannot act".to_owned(),
            Stat::NoFavor => "cannot gain Favor".to_owned(),
            Stat::BestSkill => "best of two for Skill".to_owned(),
            Stat::BestDefence => "best of two for Defence".to_owned(),
            Stat::Flight => "flies".to_owned(),
            Stat::IgnoresTerrain => "ignores terrain".to_owned(),
            Stat::SharedSight => "shares its Wizard's sight".to_owned(),
            Stat::AnySpell => "picks any spell".to_owned(),
            Stat::MustTarget => format!("must target {}", Model::ALL[status.value as usize % 8]),
            Stat::Lingering => "Damage each Start Phase".to_owned(),
            Stat::Doomed => "leaves at the end of its turn".to_owned(),
            Stat::Tag => format!("tagged {}", self.game.tag_of(status).unwrap_or_default()),
            number => format!("{:+} {}", status.value, Stat::NAMES[number as usize]),
        };
        let origin = self.game.status_origins[usize::from(status.origin)];
        format!("{}: {what}", self.game.power(origin.power).name)
    }

    pub fn report(self, event: Event) -> Report {
        let name = |power| &self.game.power(power).name;
        let (rule, text) = match event {
            Event::Picked(side) => {
                ("choice.discipline", format!("{side} picks a Discipline in secret."))
            }
            Event::Revealed(side) => {
                ("setup.discipline", format!("{side} follows {}.", self.discipline(side).name))
            }
            Event::RollOff { first, dice: [one, other] } => {
                ("dice.roll-off", format!("Roll-off: {first} {one}, {} {other}.", first.other()))
            }
            Event::PlayerOne(side) => ("setup.player-one", format!("{side} is Player 1.")),
            Event::Terrain(cell) => ("setup.terrain", format!("Terrain goes on {cell}.")),
            Event::Edge { side, edge, rule } => {
                (rule, format!("{side} starts on the {edge} edge."))
            }
            Event::Deployed(model, cell) => ("setup.deploy", format!("{model} deploys on {cell}.")),
            Event::Turn(side, turn) => ("turn.game-turn", format!("Turn {turn}: {side}.")),
            Event::Favor { side, change, total, rule } => {
                let verb = if change < 0 { "gives up" } else { "gains" };
                (rule, format!("{side} {verb} {} Favor, and has {total}.", change.abs()))
            }
            Event::FavorBlocked(side) => ("favor.pool", format!("{side} cannot gain Favor.")),
            Event::Rolled { model, kind, dice } => {
                let rule = match kind {
                    RollKind::Selection => "spell.roll",
                    RollKind::Crowd => "crowd.roll",
                    _ => "dice.order",
                };
                let dice: Vec<String> = dice.iter().map(u8::to_string).collect();
                let dice = if dice.is_empty() { "no dice".to_owned() } else { dice.join(", ") };
                (rule, format!("{model} rolls {dice} for {}.", RollKind::NAMES[kind as usize]))
            }
            Event::Rerolled { was, now } => {
                ("dice.order", format!("The {was} is re-rolled: {now}."))
            }
            Event::Adjusted(change) => ("dice.order", format!("The roll gets {change:+}.")),
            Event::Crowd { score, row, result } => {
                let effect = &self.game.power(result).text;
                (
                    "favor.crowd-effects",
                    format!("Crowd roll {}, row {row}: {} ({effect}).", sum(score), name(result)),
                )
            }
            Event::Selected(side, spell) => {
                ("spell.pick", format!("{side} selects {}.", name(spell)))
            }
            Event::Leaving(model) => {
                ("move.leaving", format!("{model} starts its Move beside an enemy."))
            }
            Event::Moved { model, from, to, rule } => {
                (rule, format!("{model} moves from {from} to {to}."))
            }
            Event::Acts { model, power, target, rule } => {
                let on = match target {
                    Target::Model(other) => format!(" on {other}"),
                    Target::Space(cell) => format!(" on {cell}"),
                    Target::Nothing => String::new(),
                };
                let does = if model.is_wizard() {
                    format!("casts {}", name(power))
                } else {
                    format!("({}) acts", name(power))
                };
                (rule, format!("{model} {does}{on}."))
            }
            Event::Opposed { skill, defence } => {
                let (rule, result) = match lead(skill, defence) {
                    1 => ("roll.win", "a hit"),
                    0 => ("explosion.tie", "a magical explosion"),
                    _ => ("resolve.miss", "a miss"),
                };
                (rule, format!("Skill {} against Defence {}: {result}.", sum(skill), sum(defence)))
            }
            Event::Explosion { actor, target } => {
                let (rule, result) = match lead(actor, target) {
                    1 => ("explosion.double", "double Damage"),
                    0 => ("resolve.explosion-retie", "roll again"),
                    _ => ("explosion.reflect", "the Action is reflected"),
                };
                (rule, format!("Explosion, {} against {}: {result}.", sum(actor), sum(target)))
            }
            Event::Damage { model, amount, reduction, doubled, left } => {
                let doubled = if doubled { " (doubled)" } else { "" };
                let less =
                    if reduction > 0 { format!(", less {reduction}") } else { String::new() };
                (
                    "damage.health",
                    format!("{model} takes {amount} Damage{doubled}{less}: {left} Health left."),
                )
            }
            Event::PaidHealth { model, amount, left } => {
                ("resolve.limits", format!("{model} pays {amount} Health: {left} left."))
            }
            Event::Healed { model, amount, now } => {
                ("resolve.limits", format!("{model} regains {amount} Health, and has {now}."))
            }
            Event::Gained(model, status) => {
                ("resolve.durations", format!("{model} gets {}.", self.status_text(&status)))
            }
            Event::Lapsed(model, status) => {
                ("resolve.durations", format!("{model} loses {}.", self.status_text(&status)))
            }
            Event::Suffers(model, status) => {
                ("resolve.durations", format!("{model} suffers {}.", self.status_text(&status)))
            }
            Event::Recovered(model) => {
                ("resolve.durations", format!("{model} spends its Action to recover."))
            }
            Event::Uses(model, power) => (
                "info.open",
                format!(
                    "{model} uses {}'s ability ({}).",
                    name(power),
                    self.game.power(power).text
                ),
            ),
            Event::Summoned(model, cell) => {
                ("summon.acts", format!("{model} is summoned on {cell}."))
            }
            Event::Controlled(model, side) => {
                ("activate.allowance", format!("{side} gives {model} an extra activation."))
            }
            Event::Removed(model) => ("minion.removed", format!("{model} leaves the arena.")),
            Event::KnockedOut(model) => ("win.knockout", format!("{model} is knocked out.")),
            Event::Fate { side, score, fate } => {
                let fate = if fate == Fate::Dead { "dead" } else { "unconscious" };
                ("fate.roll", format!("Fate {}: {} is {fate}.", sum(score), side.wizard()))
            }
            Event::Ended(end) => (end.rule(), self.ending(end)),
        };
        Report { text, rule: rule.into(), audience: Seats::ALL }
    }
}
