//! Events in words, each with the rule at work.

use lanista_core::{Report, Seats};

use crate::Look;
use crate::ability::{Moment, ROLLED_FACES, Span, Stat};
use crate::content::Kind;
use crate::event::{Blow, Event};
use crate::pieces::{Face, Faces, Status};
use crate::unit::Side;

fn listed(dice: Faces) -> String {
    if dice.is_empty() {
        "no dice".to_owned()
    } else {
        dice.iter().map(Face::to_string).collect::<Vec<_>>().join(", ")
    }
}

/// Such as `3 + 2 rolled + 2 from behind - 1 defense = 6`.
fn arithmetic(blow: Blow) -> String {
    let parts = [
        Some(format!("{} + {} rolled", blow.base, blow.symbols)),
        (blow.bonus != 0).then(|| {
            format!("{} {} bonus", if blow.bonus < 0 { '-' } else { '+' }, blow.bonus.abs())
        }),
        blow.from_behind.then(|| "+ 2 from behind".to_owned()),
        Some(blow.defense.map_or("assigned".to_owned(), |defense| format!("- {defense} defense"))),
    ];
    format!("{} = {}", parts.into_iter().flatten().collect::<Vec<_>>().join(" "), blow.damage())
}

/// Such as `+1 speed this round`.
pub fn modifier_text(stat: Stat, value: i32, span: Span) -> String {
    match stat {
        _ if stat.index() < Stat::NUMBERS => format!("{value:+} {stat} {span}"),
        _ if stat.index() >= Stat::IgnoresImmobilize.index() => {
            format!("{} {span}", stat.to_string().replace("ignores", "immunity to"))
        }
        Stat::Magical if value < 0 => format!("physical damage {span}"),
        _ => format!("{}{stat} {span}", if value < 0 { "no " } else { "" }),
    }
}

impl Look<'_> {
    pub fn report(self, event: Event) -> Report {
        let (game, name) = (self.game, |unit| self.name(unit));
        let title = |card| &game.card(card).name;
        let (rule, text) = match event {
            Event::DraftRoll([home, away]) => {
                ("draft.roll", format!("Draft roll: home {home} symbols, away {away}."))
            }
            Event::Colours => (
                "setup.colours",
                format!(
                    "{} is P1, against {}.",
                    self.side_name(Side::Red),
                    self.side_name(Side::Blue)
                ),
            ),
            Event::Picked(side, card) => ("draft.stages", format!("{side} picks {}.", title(card))),
            Event::Shared(troupe, card) => (
                "draft.team-split",
                format!("{} goes to {}.", title(card), self.troupe_name(troupe)),
            ),
            Event::Takes(troupe, card) => (
                "setup.open-choices",
                format!("{} takes {}.", self.troupe_name(troupe), title(card)),
            ),
            Event::Obstacle(side, kind, cell) => {
                ("setup.obstacle-turns", format!("{side} places {kind} on {cell}."))
            }
            Event::LeftOut(side, kind) => {
                ("setup.free-order", format!("{side} has no field for its {kind}."))
            }
            Event::Deployed(unit, cell) => {
                ("setup.deploy-zones", format!("{} deploys on {cell}.", name(unit)))
            }
            Event::Round(round, lead) => ("round.steps", format!("Round {round}: {lead} leads.")),
            Event::Reshuffled => ("deck.empty", "The Silvestrem discards are shuffled.".to_owned()),
            Event::Drew(card) => (
                "deck.draw",
                format!("Silvestrem card: {} ({}).", title(card), self.card_lines(card).join("; ")),
            ),
            Event::Judged(side, card, met) => (
                "deck.demand-outcome",
                format!("{side} {} {}.", if met { "meets" } else { "fails" }, title(card)),
            ),
            Event::Momentum { troupe, dice, again } => {
                let (rule, verb) = if again {
                    ("momentum.reroll", "rerolls, and has")
                } else {
                    ("momentum.count", "rolls Momentum:")
                };
                (rule, format!("{} {verb} {}.", self.troupe_name(troupe), listed(dice)))
            }
            Event::Assigned(face, Some(unit)) => {
                ("momentum.sequence", format!("{} takes a {face} die.", name(unit)))
            }
            Event::Assigned(face, None) => ("momentum.discard", format!("A {face} die is lost.")),
            Event::GoesFirst(troupe) => (
                "round.team-first",
                format!("{} goes first for its team.", self.troupe_name(troupe)),
            ),
            Event::Activates(unit, rule) => (rule, format!("{} activates.", name(unit))),
            Event::Skips(unit, rule @ "status.stun") => {
                (rule, format!("{} is stunned, and does nothing.", name(unit)))
            }
            Event::Skips(unit, rule) => {
                (rule, format!("{} cannot climb, and stays in the Pit.", name(unit)))
            }
            Event::Moved { unit, from, to, rule } => {
                let verb = match rule {
                    "knockback.push" => "is pushed",
                    "keyword.place" => "is placed",
                    "pit.climb" => "climbs",
                    _ => "moves",
                };
                (rule, format!("{} {verb} from {from} to {to}.", name(unit)))
            }
            Event::Faces(unit, way) => ("grid.facing", format!("{} faces {way}.", name(unit))),
            Event::Fell(unit) => ("pit.enter", format!("{} falls into the Pit.", name(unit))),
            Event::Attacks { attacker, targets, with, rule } => {
                let verb =
                    if rule == "keyword.retaliate" { "retaliates against" } else { "attacks" };
                let with = with.map(|card| format!(" with {}", title(card))).unwrap_or_default();
                (rule, format!("{} {verb} {}{with}.", name(attacker), self.names(targets)))
            }
            Event::AttackRoll { dice, successes, specials } => (
                "attack.dice",
                format!(
                    "Attack roll: {successes} Success, {specials} Special, {} Blank.",
                    dice - successes - specials
                ),
            ),
            Event::SideRoll(counts) => {
                let shown = counts
                    .iter()
                    .zip(ROLLED_FACES)
                    .filter(|(count, _)| **count > 0)
                    .map(|(count, face)| format!("{count} {face}"));
                ("skill.passive", format!("Side roll: {}.", shown.collect::<Vec<_>>().join(", ")))
            }
            Event::Struck { target, blow, left } => {
                let rule = if blow.defense.is_some() { "attack.defense" } else { "attack.assign" };
                (rule, format!("{} takes {}: {left} Health left.", name(target), arithmetic(blow)))
            }
            Event::Ignored(unit, what) => {
                ("keyword.ignore", format!("{} ignores {what}.", name(unit)))
            }
            Event::Damaged { unit, amount, left, rule } => {
                let cause = match rule {
                    "status.bleed" => " from Bleed",
                    "blades.pushed" => " from the Spinning Blades",
                    _ => "",
                };
                (rule, format!("{} takes {amount}{cause}: {left} Health left.", name(unit)))
            }
            Event::Healed { unit, amount, now, rule } => {
                (rule, format!("{} heals {amount}, and has {now} Health.", name(unit)))
            }
            Event::Gained(unit, status) => {
                let rules = [
                    "status.immobilize",
                    "status.bleed",
                    "status.fatigue",
                    "status.blind",
                    "status.stun",
                ];
                (rules[Status::index(status)], format!("{} gains {status}.", name(unit)))
            }
            Event::Lost(unit, status, rule) => (rule, format!("{} loses {status}.", name(unit))),
            Event::Modified { unit, stat, value, span } => {
                ("unit.stats", format!("{} gets {}.", name(unit), modifier_text(stat, value, span)))
            }
            Event::Tokens { unit, name: token, now } => (
                "skill.unique-tokens",
                format!("{} has {now} {} tokens.", name(unit), game.tokens[usize::from(token)]),
            ),
            Event::Stopped(unit) => {
                ("knockback.blocked", format!("{} cannot be pushed further.", name(unit)))
            }
            Event::Uses(unit, id) => {
                let rule =
                    match game.power(id).ability.trigger.as_ref().map(|trigger| trigger.moment) {
                        Some(Moment::Action) => "skill.active",
                        Some(Moment::FreeAction) => "act.free-action",
                        Some(Moment::Special | Moment::AlterDamage) => "skill.special",
                        Some(Moment::Attack | Moment::AlterRoll) => "keyword.on-attack",
                        Some(Moment::Damage) => "keyword.on-damage",
                        Some(Moment::Activation) => "keyword.on-activation",
                        Some(moment) if moment.is_defense() => "skill.defensive",
                        _ => "skill.passive",
                    };
                (
                    rule,
                    format!(
                        "{} uses {} ({}).",
                        name(unit),
                        game.power_name(id),
                        game.power(id).text
                    ),
                )
            }
            Event::Resolves(side, id) => {
                let rule = match game.card(game.power(id).card).kind {
                    Kind::Whim => "deck.whim",
                    Kind::Edict => "deck.edict-kinds",
                    _ => "deck.demand-outcome",
                };
                (rule, format!("{} for {side}: {}.", game.power_name(id), game.power(id).text))
            }
            Event::Summoned(unit, cell) => {
                ("summon.placement", format!("{} is summoned on {cell}.", name(unit)))
            }
            Event::Left(unit, rule) => {
                let how = match rule {
                    "keyword.escape" => "escapes",
                    "unit.slain" => "is slain",
                    _ => "is destroyed",
                };
                (rule, format!("{} {how}.", name(unit)))
            }
            Event::Ended(end) => (self.rule_of(end), self.ending(end)),
        };
        Report { text, rule: rule.into(), audience: Seats::ALL }
    }
}
