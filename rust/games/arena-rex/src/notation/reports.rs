//! Events in words.

use lanista_core::plane::inches;
use lanista_core::{Report, Seats};

use crate::Look;
use crate::ability::{Stat, Until};
use crate::content::{Hazard, TreeBox};
use crate::event::{Event, Roll, Rule};
use crate::model::Fatigue;
use crate::rules::{AttackKind, Obstruction, Reaction};
use crate::state::Mark;

pub const NUMERALS: [&str; 5] = ["I", "II", "III", "IV", "V"];

pub fn counted(count: impl Into<i32>, one: &str, many: &str) -> String {
    let count = count.into();
    format!("{count} {}", if count == 1 { one } else { many })
}

pub fn level(fatigue: Fatigue) -> &'static str {
    ["Ready", "Fatigued", "Exhausted"][fatigue.index()]
}

pub fn status_text(mark: Mark, value: i32, until: Until) -> String {
    let what = match mark {
        Mark::Stat(stat) if stat.index() < Stat::NUMBERS => format!("{value:+} {stat}"),
        Mark::Stat(stat) => format!("`{stat}`"),
        Mark::Named(name) => format!("status {name}"),
    };
    match until {
        Until::Match => what,
        Until::Attack | Until::Activation | Until::Turn => format!("{what} this {until}"),
        _ => format!(
            "{what} until {}",
            until.to_string().replacen('-', "'s next ", 1).replace('-', " ")
        ),
    }
}

fn roll_text(Roll { plain, plain_hits, favor, favor_hits, automatic, .. }: Roll) -> String {
    let mut parts = vec![format!("{plain_hits} on {}", counted(plain, "die", "dice"))];
    parts.extend(
        (favor > 0).then(|| {
            format!("{} on {}", 2 * favor_hits, counted(favor, "Favor die", "Favor dice"))
        }),
    );
    parts.extend((automatic != 0).then(|| format!("{automatic} automatic")));
    let total = i32::from(plain_hits) + 2 * i32::from(favor_hits) + i32::from(automatic);
    format!("{} ({})", counted(total, "success", "successes"), parts.join(", "))
}

impl Look<'_> {
    pub fn report(self, event: Event) -> Report {
        let (text, rule) = self.words(event);
        let own = if let Event::Ability(power, ..) = event {
            self.game.power(power).rule.clone()
        } else {
            None
        };
        Report { text, rule: own.map_or(rule.into(), Into::into), audience: Seats::ALL }
    }

    fn words(self, event: Event) -> (String, Rule) {
        let name = |model| self.name(model);
        match event {
            Event::DiceOff([red, blue]) => {
                (format!("Dice-off: red rolls {red}, and blue rolls {blue}."), "setup.dice-off")
            }
            Event::Side(side, words, rule) => (format!("{side} {words}."), rule),
            Event::Model(model, words, rule) => (format!("{} {words}.", name(model)), rule),
            Event::Models(model, words, other, rule) => {
                (format!("{} {words} {}.", name(model), name(other)), rule)
            }
            Event::Note(words, rule) => (words.to_owned(), rule),
            Event::Round(round) => (format!("Round {round} begins."), "primus.rounds"),
            Event::Turn { number, side, rule } => {
                let kind = match rule {
                    "lms.condition" => ", a clear turn for its Last Man Standing",
                    "clear.forced" => ", a clear turn",
                    _ => "",
                };
                (format!("Turn {number}: {side}{kind}."), rule)
            }
            Event::Zone(centre) => {
                (format!("The zone and its pillar are at {centre}."), "damnatio.zone")
            }
            Event::Waypoints(model, points) => {
                let points: Vec<_> = points.iter().map(ToString::to_string).collect();
                (format!("{} goes by way of {}.", name(model), points.join(" ")), "geo.path")
            }
            Event::Moved {
                model,
                verb: verb @ ("is pushed" | "is shifted"),
                distance: 0,
                rule,
                ..
            } => (format!("{} {verb}, and cannot move.", name(model)), rule),
            Event::Moved { model, distance: 0, rule, .. } => {
                (format!("{} stays where it is.", name(model)), rule)
            }
            Event::Moved { model, verb, to, distance, rule } => {
                (format!("{} {verb} {:.2}\" to {to}.", name(model), inches(distance)), rule)
            }
            Event::Placed(model, at, rule) => (format!("{} is placed at {at}.", name(model)), rule),
            Event::Struck(model, Obstruction::Chain, _) => {
                (format!("{} is brought up short by its chain.", name(model)), "chain.push")
            }
            Event::Struck(model, obstruction, hazard) => {
                let rule = match hazard {
                    Hazard::Lethal => "hazard.lethal",
                    Hazard::Wounding => "hazard.wounding",
                    _ => "hazard.plain",
                };
                let the = if obstruction == Obstruction::Rim { "the " } else { "" };
                (
                    format!(
                        "{} hits {the}{}, a {hazard} hazard.",
                        name(model),
                        self.obstruction_name(obstruction)
                    ),
                    rule,
                )
            }
            Event::Fatigue(model, fatigue, rule) => {
                (format!("{} is {}.", name(model), level(fatigue)), rule)
            }
            Event::Favor { side, change, now, rule } => (
                format!(
                    "{side} {} {} Favor, and has {now}.",
                    if change > 0 { "earns" } else { "pays" },
                    change.abs()
                ),
                rule,
            ),
            Event::Reacted(model, reaction) => {
                let what = match reaction {
                    Reaction::Move => "a Move",
                    Reaction::Opportunity => "an Opportunity Attack",
                    Reaction::Counter => "a Counterattack",
                    Reaction::Assist => "an Assist",
                };
                (format!("{} reacts with {what}.", name(model)), reaction.rule())
            }
            Event::Attacked { attacker, defender, kind } => {
                let rule = match kind {
                    AttackKind::Opportunity => "react.opportunity-roll",
                    AttackKind::Wild => "wild.free",
                    AttackKind::Living => "living.roller",
                    _ => "attack.target",
                };
                (format!("{} attacks {}.", name(attacker), name(defender)), rule)
            }
            Event::Rolled(roll, verb, rule) => {
                (format!("{} {verb} {}.", name(roll.model), roll_text(roll)), rule)
            }
            Event::Net { hits, blocks } if hits > blocks => {
                (format!("{hits} against {blocks} is {} net.", hits - blocks), "combat.net")
            }
            Event::Net { hits, blocks } => {
                (format!("{hits} against {blocks}: the attack fails."), "combat.net")
            }
            Event::Box(model, kind) => {
                let rule = match kind {
                    TreeBox::Damage(_) => "box.number",
                    TreeBox::Push => "box.push",
                    TreeBox::Fatigue => "box.fatigue",
                    TreeBox::Favor => "box.favor",
                    TreeBox::Reposition => "box.reposition",
                    TreeBox::Star => "box.special",
                };
                (format!("{} takes the box {kind}.", name(model)), rule)
            }
            Event::Armor { model, damage, armor } => (
                format!(
                    "{damage} damage less ARM {armor} is {} for {}.",
                    (damage - armor).max(0),
                    name(model)
                ),
                "tree.armor",
            ),
            Event::Marked { model, boxes, left, rule } => (
                format!(
                    "{} marks {}, and has {left} left.",
                    name(model),
                    counted(boxes, "box", "boxes")
                ),
                rule,
            ),
            Event::Healed { model, boxes, left } => (
                format!(
                    "{} heals {}, and has {left} left.",
                    name(model),
                    counted(boxes, "box", "boxes")
                ),
                "school.heal",
            ),
            Event::Stage(model, stage) => (
                format!("{} enters Stage {}.", name(model), NUMERALS[usize::from(stage)]),
                "stage.advance",
            ),
            Event::Ability(power, this, side) => {
                let power = self.game.power(power);
                let text = match (power.moment, this) {
                    (Some(_), Some(this)) if power.rule.is_some() => {
                        format!("{} uses {}: `{}`.", name(this), power.name, power.text)
                    }
                    (Some(_), Some(this)) => format!("{} uses `{}`.", name(this), power.text),
                    (_, Some(this)) => format!("{side} uses {} on {}.", power.name, name(this)),
                    (_, None) => format!("{side} uses {}.", power.name),
                };
                (text, if power.moment.is_some() { "card.parts" } else { "tactic.when" })
            }
            Event::AbilityRoll(sum) => (format!("The ability's dice come to {sum}."), "term.d3"),
            Event::Status { model, mark, value, until } => {
                (format!("{} has {}.", name(model), status_text(mark, value, until)), "card.parts")
            }
            Event::Ended(end, rule, power) => {
                (self.ending(end, power.map(|power| &*self.game.power(power).name)), rule)
            }
        }
    }
}
