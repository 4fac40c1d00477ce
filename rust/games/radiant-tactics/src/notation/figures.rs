//! One unit in a position: its figure as serde has it, with gear, spells and conditions by name.

use lanista_core::content::{Faults, Path, read, refuse};
use lanista_core::hint::{advice, find};
use serde_json::{Map, Value, json};

use crate::content::{Kit, read_conditions, write_conditions};
use crate::figure::{Figure, Presence};
use crate::state::{PHASES, State};
use crate::terms::{Class, Condition, Defence};
use crate::unit::Unit;
use crate::{Look, RadiantTactics};

/// What a position tells of a unit, and a setup decides.
const TOLD: [&str; 11] = [
    "toughness",
    "armor",
    "block",
    "dodge",
    "will",
    "move",
    "class",
    "focus-cap",
    "weight",
    "weapons",
    "injuries",
];

/// The keys of a figure that hold places in one of its kit's lists, each with that list's labels.
fn lists(kit: &Kit) -> [(&'static str, Vec<&String>); 7] {
    let gear = |key| (key, kit.gear.iter().map(|it| &it.label).collect());
    let spells = kit.spells.iter().map(|it| &it.label).collect();
    [
        gear("held"),
        gear("dropped"),
        gear("broken"),
        gear("spent"),
        gear("honed"),
        ("spells", spells),
        ("used", kit.use_labels.iter().collect()),
    ]
}

impl Look<'_> {
    fn figure_by_names(self, unit: Unit) -> Map<String, Value> {
        let Ok(Value::Object(mut fields)) = serde_json::to_value(self.state[unit]) else {
            return Map::new();
        };
        for (key, labels) in lists(self.kit(unit)) {
            for place in fields[key].as_array_mut().into_iter().flatten() {
                *place = json!(place.as_u64().and_then(|at| labels.get(at as usize)));
            }
        }
        fields
    }

    pub fn write_figure(self, unit: Unit) -> Value {
        let (figure, kit, library) = (&self.state[unit], self.kit(unit), self.library());
        let timed = figure.conditions.iter().filter(|&it| library.timed.contains(it));
        // win.carry-over
        let injuries = figure.conditions.such_that(|it| library[it].is_injury);
        let end = |condition: Condition| {
            let clock = figure.ends[condition];
            (
                condition.id(),
                json!(format!("{} {}", clock / PHASES, Class::from_index((clock % PHASES).into()))),
            )
        };
        let weapons = self
            .weapons(unit)
            .iter()
            .map(|item| format!("{}({})", kit.gear[item.index()].label, self.level(unit, item)));
        let mut fields = Map::new();
        fields.insert("card".into(), json!(library[kit.card].id));
        fields.extend(
            Defence::ALL
                .iter()
                .map(|&defence| (defence.to_string(), self.defence(unit, defence).into())),
        );
        let told = [
            ("move", json!(self.move_value(unit))),
            ("class", json!(self.class(unit))),
            ("focus-cap", json!(self.focus_cap(unit))),
            ("weight", json!(self.weight(unit))),
            ("weapons", weapons.collect()),
            ("conditions", json!(write_conditions(library, figure, figure.conditions))),
            ("injuries", json!(write_conditions(library, figure, injuries))),
            ("ends", timed.map(end).collect()),
        ];
        fields.extend(told.map(|(key, value)| (key.to_owned(), value)));
        fields.extend(self.figure_by_names(unit));
        fields.into()
    }
}

impl RadiantTactics {
    /// Lays what a position gives over the unit as it is. In a save, what is only told is ignored.
    pub(super) fn read_figure(
        &self,
        state: &mut State,
        unit: Unit,
        given: &Value,
        is_save: bool,
        path: &Path,
    ) -> Result<(), Faults> {
        let mut given: Map<String, Value> = read(given, path)?;
        if let Some(key) = TOLD.iter().find(|&&key| given.remove(key).is_some() && !is_save) {
            return refuse(
                path,
                key,
                "this follows from the setup and the unit's conditions: change it there",
            );
        }
        let card: Option<String> =
            read(&given.remove("card").unwrap_or_default(), &path.join("card"))?;
        self.check_card(state, unit, card.as_deref(), path)?;
        let (conditions, ends) = (given.remove("conditions"), given.remove("ends"));
        let (old, mut fields) = (state[unit], self.look(state).figure_by_names(unit));
        fields.extend(given);
        for (key, labels) in lists(&self.kits[usize::from(old.kit)]) {
            let names: Vec<String> = read(&fields[key], &path.join(key))?;
            let place = |name: &String| {
                find(
                    name,
                    &format!("such thing on {unit} as"),
                    labels.iter().map(|&it| it.clone()).zip(0_u8..),
                )
            };
            let places = names.iter().map(place).collect::<Result<Vec<_>, _>>();
            fields[key] = json!(places.or_else(|why| refuse(path, key, why))?);
        }
        let figure: Figure = read(&fields.into(), path)?;
        state[unit] = Figure {
            kit: old.kit,
            stacks: old.stacks,
            ends: old.ends,
            conditions: old.conditions,
            ..figure
        };
        if let Some(texts) = conditions {
            let (path, clock) = (path.join("conditions"), state.clock());
            read_conditions(
                &self.library,
                &mut state[unit],
                &read::<Vec<String>>(&texts, &path)?,
                clock,
                &path,
            )?;
        }
        for (name, text) in ends
            .map(|ends| read::<Map<String, Value>>(&ends, &path.join("ends")))
            .transpose()?
            .unwrap_or_default()
        {
            let condition = state[unit]
                .conditions
                .iter()
                .find(|it| it.id() == name && self.library.timed.contains(*it));
            let Some((condition, clock)) = condition.zip(text.as_str().and_then(read_clock)) else {
                return refuse(
                    &path.join("ends"),
                    &name,
                    "give a control effect that it has, with a turn and phase such as \"2 light\"",
                );
            };
            state[unit].ends[condition] = clock;
        }
        self.check_figure(&state[unit], unit, path)
    }

    /// A unit that the setup lacks must be one that a spell of this battle summons.
    fn check_card(
        &self,
        state: &mut State,
        unit: Unit,
        card: Option<&str>,
        path: &Path,
    ) -> Result<(), Faults> {
        let id = |kit: &Kit| self.library[kit.card].id.as_str();
        if state[unit].status != Presence::Absent {
            let own = id(self.look(state).kit(unit));
            return if card.is_none_or(|card| card == own) {
                Ok(())
            } else {
                refuse(path, "card", format!("the setup has `{own}` here"))
            };
        }
        let Some(kit) = self.kits.iter().position(|kit| kit.is_conjured && Some(id(kit)) == card)
        else {
            let advice = advice(
                card.unwrap_or_default(),
                self.kits.iter().filter(|kit| kit.is_conjured).map(id),
            );
            return Err(Faults::one(
                path.clone(),
                format!(
                    "the setup has no such unit, so its `card` must be one that a spell summons; {advice}"
                ),
            ));
        };
        self.muster(state, unit, kit as u8, Default::default());
        state[unit].status = Presence::Standing;
        Ok(())
    }

    fn check_figure(&self, figure: &Figure, unit: Unit, path: &Path) -> Result<(), Faults> {
        let numbers = [
            ("focus", figure.focus, 100),
            ("locks", figure.locks, 64),
            ("miscast", figure.miscast, 2),
            ("hidden-until", figure.hidden_until, 120),
        ];
        if let Some((key, _, most)) = numbers.iter().find(|it| it.1 > it.2) {
            return refuse(path, key, format!("this is at most {most}"));
        }
        let is_foe = |(at, other): (usize, &Unit)| {
            other.side() != unit.side() && !figure.links[..at].contains(other)
        };
        if !figure.links.iter().enumerate().all(is_foe) {
            return refuse(path, "links", "a unit is linked to foes only, and to each once");
        }
        if figure.status == Presence::Absent {
            return refuse(
                path,
                "status",
                "a unit that is not on the map is `ko`, `gone` or in `reserve`",
            );
        }
        if self.map.open.contains(figure.at) {
            Ok(())
        } else {
            refuse(path, "at", "this is no place to stand on this map")
        }
    }
}

fn read_clock(text: &str) -> Option<u8> {
    let (turn, phase) = text.trim().split_once(' ')?;
    Some(
        turn.parse::<u8>().ok().filter(|&turn| turn <= 40)? * PHASES
            + Class::named(phase.trim()).ok()? as u8,
    )
}
