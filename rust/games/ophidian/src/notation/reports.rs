//! Events in words.

use lanista_core::{Report, Seats};

use crate::Ophidian;
use crate::ability::{Stat, Until};
use crate::event::{Event, Name};
use crate::state::{Cut, End, Status, Victory};
use crate::thing::SEAT_NAMES;

pub fn status_text(Status { stat, value, becomes, until, .. }: Status) -> String {
    let what = match stat {
        _ if becomes => format!("{stat} {value}"),
        _ if stat <= Stat::WardDirect => format!("{value:+} {stat}"),
        _ => format!("`{stat}`"),
    };
    match until {
        Until::Gone => what,
        Until::Attack => format!("{what} this Attack"),
        Until::Action => format!("{what} this Action"),
        Until::Momentum(seat) => {
            format!("{what} until {} gains Momentum", SEAT_NAMES[usize::from(seat)])
        }
        Until::Wave => format!("{what} this Wave"),
        Until::Breather => format!("{what} until the next Wave"),
        Until::Source(_) => format!("{what} while its source is in play"),
    }
}

impl Ophidian {
    pub fn ending(&self, end: End, cut: Option<Cut>) -> String {
        let names: Vec<_> = end.leaders.seats().map(|seat| SEAT_NAMES[usize::from(seat)]).collect();
        let how = match end.by {
            Victory::Annihilation => "by Annihilation",
            Victory::Riot => "by a Crowd Riot",
            Victory::Twelve => "with 12 VP",
            Victory::Points => "on points",
            Victory::DeckOut => "as the last who can Draw",
            Victory::WaveCap => "when the match is capped",
        };
        let result = if let [winner] = names[..] {
            format!("{winner} wins {how}.")
        } else {
            format!("{} are level {how}.", names.join(" and "))
        };
        let owner = |id: &str| {
            self.library.cards.iter().find(|card| card.faces.iter().any(|face| face.id == id))
        };
        match cut.map(|cut| cut.ability.and_then(|power| owner(&self.power(power).card))) {
            None => result,
            Some(None) => format!("{result} Play was cut short, so the match counts as capped."),
            Some(Some(card)) => format!(
                "{result} Play was cut short after {}, so the match counts as capped.",
                card.name
            ),
        }
    }

    pub fn report(&self, event: Event) -> Report {
        let name = |name| self.spelt(name);
        let (text, rule) = match event {
            Event::Did(who, words, rule) => (format!("{} {words}.", name(who)), rule),
            Event::DidTo(who, words, whom, rule) => {
                (format!("{} {words} {}.", name(who), name(whom)), rule)
            }
            Event::Count(who, words, count, after, rule) => {
                (format!("{}.", format!("{} {words} {count} {after}", name(who)).trim_end()), rule)
            }
            Event::Card { seat, verb, card, after, rule, .. } => (
                format!("{} {verb} {}{after}.", name(Name::Player(seat)), self.card(card).name),
                rule,
            ),
            Event::Note(words, rule) => (words.to_owned(), rule),
            Event::Wave(wave) => (
                format!("Wave {wave} begins."),
                if wave > 4 { "win.extra-waves" } else { "general.four-waves" },
            ),
            Event::Pool { seat, pool, change, now, rule } => {
                let pool = ["Resources", "Cheer", "VP"][pool.index()];
                (format!("{} has {now} {pool} ({change:+}).", name(Name::Player(seat))), rule)
            }
            Event::Damage { target, kind, amount, wounds, life } => {
                let (kind, rule) = [
                    ("", ""),
                    ("Attack", "attack.damage"),
                    ("Defense", "damage.defense"),
                    ("Rage", "rage.unset-defender"),
                    ("Direct", "damage.kinds"),
                ][kind.index()];
                (
                    format!(
                        "{} takes {amount} {kind} Damage, and has {wounds} of {life} wounds.",
                        name(target)
                    ),
                    rule,
                )
            }
            Event::Ability(who, power) => {
                (format!("{} uses `{}`.", name(who), self.power(power).text), "general.card-wins")
            }
            Event::Status(who, status) => {
                (format!("{} has {}.", name(who), status_text(status)), "card.modifiers")
            }
            Event::Ended(end, cut, rule) => (self.ending(end, cut), rule),
        };
        let everybody = (1 << self.decks.len()) - 1;
        let audience = match event {
            Event::Card { seats, .. } if seats.0 & everybody != everybody => seats,
            _ => Seats::ALL,
        };
        Report { text, rule: rule.into(), audience }
    }
}
