//! Events in words.

use lanista_core::{Report, Seats};

use crate::Look;
use crate::event::Event;
use crate::sequence::{Cause, Position, Reaction};
use crate::state::End;
use crate::terms::{Condition, SpellType};
use crate::work::Form;

impl Look<'_> {
    pub(super) fn ending(self, end: End) -> String {
        match end {
            End::Counted(Some(side)) => format!("The count is made, and {side} wins."),
            End::Counted(None) => "The count is level: a draw.".to_owned(),
            End::Wiped(Some(side)) => {
                format!("Every unit of {}'s is KO'd or disabled, and {side} wins.", side.other())
            }
            End::Wiped(None) => "Both sides are wiped out: a draw.".to_owned(),
            End::Retreated(side) => {
                format!("The {side} squad retreats, and {} wins.", side.other())
            }
            End::Stopped(Some(side)) => {
                format!("The last turn is over, and {side} wins on the count.")
            }
            End::Stopped(None) => {
                "The last turn is over with the count level, and the battle is stopped.".to_owned()
            }
            End::Looped { ability } => {
                let name = ability.map_or("An ability", |it| &self.library().card_of(it).name);
                format!("{name} sets off more than a battle can hold, and the battle is stopped.")
            }
        }
    }

    pub fn report(self, event: Event) -> Report {
        let (text, rule) = self.words_for(event);
        Report { text, rule: rule.into(), audience: Seats::ALL }
    }

    fn words_for(self, event: Event) -> (String, &'static str) {
        let library = self.library();
        match event {
            Event::Note { unit, does, rule } => (format!("{unit} {does}."), rule),
            Event::CardNote { unit, does, card, rule } => {
                (format!("{unit} {does} {}.", library[card].name), rule)
            }
            Event::Chooser { side, die } => {
                (format!("The die shows {die}: {side} chooses who goes first."), "turn.first-once")
            }
            Event::First(side) => (format!("In every phase, {side} goes first."), "turn.first"),
            Event::Phase { turn, phase } => (format!("Turn {turn}, {phase} phase."), "turn.phases"),
            Event::AiDie { unit, die } => {
                (format!("{unit} rolls {die} for its card's AI."), "ai.card")
            }
            Event::Moved { unit, to, how, rule } => (format!("{unit} {how} to {to}."), rule),
            Event::Dashed { unit, roll } => {
                (format!("{unit} rolls {roll} on its charge dice."), "engage.dash")
            }
            Event::Kited { unit, roll } => {
                (format!("{unit} kites, and rolls {roll}."), "react.kite")
            }
            Event::Charged { unit, roll, spare, needs, succeeds } => {
                let verdict = if succeeds { "enough" } else { "too little" };
                (
                    format!(
                        "{unit} rolls {roll} to charge: {spare} movement to spare, against {needs}, is {verdict}."
                    ),
                    "engage.charge",
                )
            }
            Event::Declared { unit, target, style } => (
                format!("{unit} begins {} on {target}.", library[library[style].card].name),
                "phased.frame",
            ),
            Event::Sequence { attacker, target, cause, position } => {
                let (does, rule) = match cause {
                    Cause::Action => ("attacks", "turn.activation"),
                    Cause::Charge => ("charges", "engage.procedure"),
                    Cause::Repeat => ("goes on attacking", "phased.frame"),
                    Cause::Opportunity => ("makes an attack of opportunity on", "threat.aoo"),
                    Cause::Counter => ("strikes back at", "react.counter-attack"),
                    Cause::Extra => ("makes an extra attack on", "weapon.chain-cap"),
                    Cause::Echo => ("has its attacks echo on", "ougi.echoing-slice"),
                    Cause::Spell => ("has its spell fall on", "magic.saves"),
                    Cause::Ability => ("forces a save on", "save.bypass"),
                };
                let (from, rule) = match position {
                    Position::Front => ("", rule),
                    Position::Flank => (" from the flank", "adv.flank"),
                    Position::Pincer => (" in a pincer", "adv.pincer"),
                };
                (format!("{attacker} {does} {target}{from}."), rule)
            }
            Event::Reacted { unit, reaction: Reaction::FullDefence } => {
                (format!("{unit} takes Full Defence."), "react.full")
            }
            Event::Reacted { unit, reaction: Reaction::Counter(defence) } => {
                (format!("{unit} counters, dropping {defence}."), "react.counter-drop")
            }
            Event::Reacted { unit, reaction: Reaction::Kite(defence) } => {
                (format!("{unit} kites, dropping {defence}."), "react.kite")
            }
            Event::Attack { unit, weapon, level, advantage } => (
                format!(
                    "{unit} strikes with {}({level}) at {advantage:+} advantage.",
                    library[weapon].name
                ),
                "adv.sum",
            ),
            Event::Burst { unit, row } => {
                (format!("{unit} reads row {row} of its Burst table."), "weapon.burst-row")
            }
            Event::Caught { unit, rule } => (format!("{unit} is caught by the attack."), rule),
            Event::Foreseen { unit, defence, die } => (
                format!("{unit} rolls {die} for {defence} before the effect is chosen."),
                "merc.master-stroke",
            ),
            Event::Save { unit, defence, needs, die, again, saved } => {
                let rolls = match (die, again) {
                    (0, _) => "needs no roll".to_owned(),
                    (_, 0) => format!("rolls {die}"),
                    _ => format!("rolls {die}, then {again}"),
                };
                (
                    format!(
                        "{unit} on {defence} {needs} {rolls}: {}.",
                        if saved { "a save" } else { "no save" }
                    ),
                    "save.roll-under",
                )
            }
            Event::Saved { unit, condition } => {
                (format!("{unit} saves against {condition}."), "save.bypass")
            }
            Event::Landed { unit, condition, stacks, total } => {
                (self.landing(unit, condition, stacks, total), condition.rule())
            }
            Event::Lost { unit, condition, total: 0, rule } => {
                (format!("{unit} has no {condition} left."), rule)
            }
            Event::Lost { unit, condition, total, rule } => {
                (format!("{unit} is down to {condition} {total}."), rule)
            }
            Event::Festered { unit, condition, die, stacks } => {
                let verdict = if die <= stacks { "it must save" } else { "nothing happens" };
                (
                    format!("{unit} tests {condition} {stacks} and rolls {die}: {verdict}."),
                    condition.rule(),
                )
            }
            Event::Used { unit, ability } => {
                let (power, card) = (&library[ability], library.card_of(ability));
                let rule = match (card.gear, card.spell) {
                    (Some(_), _) => "focus.item-held",
                    (_, Some(_)) => "magic.action",
                    _ if library.weapons.iter().any(|weapon| weapon.card == power.card) => {
                        "weapon.passives"
                    }
                    _ => "card.ability",
                };
                (format!("{unit} uses {}.", power.name), rule)
            }
            Event::Cast { unit, spell, potency } => {
                let (does, rule) = match (potency.form, library[spell].kind) {
                    (Form::Charged, _) => ("begins to charge", "magic.charging"),
                    (Form::Channelled, _) => ("channels", "magic.channelling"),
                    (_, SpellType::Instant) => ("casts", "spelltype.instant"),
                    _ => ("casts", "focus.spell"),
                };
                (
                    format!(
                        "{unit} {does} {}{}.",
                        self.spell_name(spell),
                        if potency.empowered { ", empowered" } else { "" }
                    ),
                    rule,
                )
            }
            Event::Released { unit, spell, level } => (
                format!("{unit} releases {} at level {level}.", self.spell_name(spell)),
                "magic.charging",
            ),
            Event::Counted { weights: [red, blue] } => {
                (format!("Capture weight in the zone: red {red}, blue {blue}."), "win.count")
            }
            Event::Scored { points: [red, blue] } => {
                (format!("Points: red {red}, blue {blue}."), "tactical.scoring")
            }
            Event::Ended(end) => (self.ending(end), self.outcome(end).rule),
        }
    }

    fn landing(
        self,
        unit: crate::unit::Unit,
        condition: Condition,
        stacks: u8,
        total: u8,
    ) -> String {
        let verb = if self.library().harmful.contains(condition) { "suffers" } else { "gains" };
        match self.library()[condition].most {
            _ if condition == Condition::DestroyArmor => {
                format!("{unit} suffers {condition} {stacks}, and has lost {total} Armor in all.")
            }
            1 if stacks > 1 && condition.is_instant() => {
                format!("{unit} {verb} {condition} {stacks}.")
            }
            1 => format!("{unit} {verb} {condition}."),
            _ => format!("{unit} {verb} {condition} {stacks}, and has {total}."),
        }
    }
}
