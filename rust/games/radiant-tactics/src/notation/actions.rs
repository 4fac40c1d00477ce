//! Actions as text, and back.

use lanista_core::grid::{Cell, Cells};
use lanista_core::hint::find;
use lanista_core::notation::no_action;

use crate::Look;
use crate::action::Action;
use crate::content::{Kit, unique};
use crate::figure::{Item, Slot};
use crate::step::Question;
use crate::terms::Defence;
use crate::unit::Unit;
use crate::work::{Form, Task, Work};

pub const PLAIN: [(&str, Action); 22] = [
    ("go first", Action::First),
    ("go second", Action::Second),
    ("fight on", Action::FightOn),
    ("draw", Action::Draw),
    ("end", Action::End),
    ("dash", Action::Dash),
    ("douse", Action::Douse),
    ("accept", Action::Accept),
    ("skip", Action::Skip),
    ("style plain", Action::Plain),
    ("defend", Action::FullDefence),
    ("strike back", Action::StrikeBack),
    ("keep going", Action::KeepGoing),
    ("release", Action::Release),
    ("wait", Action::Wait),
    ("store", Action::Store),
    ("drop", Action::Abandon),
    ("one-handed", Action::OneHanded),
    ("two-handed", Action::TwoHanded),
    ("lose free-hand", Action::FreeHand),
    ("restore arm", Action::Arm),
    ("restore leg", Action::Leg),
];

const EXAMPLES: [&str; 24] = [
    "activate red-1",
    "move b3",
    "step b3",
    "attack blue-1",
    "charge blue-1",
    "tile b3",
    "choose red-2",
    "counter dodge",
    "kite armor",
    "lower armor",
    "style power",
    "pick bleed",
    "row 9",
    "use congel-potion",
    "cast fireball",
    "spell heal",
    "form charged",
    "cover a4-b5",
    "toward north",
    "swap axe javelin",
    "with axe",
    "throw javelin",
    "break axe",
    "hone axe",
];

/// The one of these labels that is `word`, by its place.
fn place<'a>(
    word: &str,
    what: &str,
    labels: impl Iterator<Item = &'a String>,
) -> Result<usize, String> {
    find(word, what, labels.cloned().zip(0..))
}

impl<'a> Look<'a> {
    /// The unit that is deciding, or else the active one.
    pub(super) fn actor(self) -> Option<Unit> {
        self.question().and_then(|it| self.asked(&it)).or(self.state.activation.map(|now| now.unit))
    }

    pub(super) fn actor_kit(self) -> &'a Kit {
        self.kit(self.actor().unwrap_or_default())
    }

    /// The kit whose gear is being chosen from, and the verb for that.
    pub(super) fn gear_choice(self) -> (&'a Kit, &'static str) {
        match self.question() {
            Some(Question::Break { victim, .. }) => (self.kit(victim), "break"),
            Some(Question::Hand(_)) => (self.actor_kit(), "lose"),
            Some(Question::Throw(_)) => (self.actor_kit(), "throw"),
            _ => (self.actor_kit(), "with"),
        }
    }

    pub(super) fn work_labels(self, stored: bool) -> Vec<String> {
        let (unit, mut labels) = (self.actor().unwrap_or_default(), Vec::new());
        let works: Vec<&Work> = if stored {
            self.stored_spells(unit).collect()
        } else {
            self.droppable_works(unit).collect()
        };
        for work in works {
            let label = match work.task {
                Task::Channel(casting) | Task::Stored(casting) => {
                    &self.library()[self.library()[casting.spell].card].id
                }
                _ => "egress",
            };
            labels.push(unique(label, labels.iter()));
        }
        labels
    }

    fn cover_labels(self) -> Vec<String> {
        let Some(Question::Cover { casting, tile }) = self.question() else { return Vec::new() };
        self.covers(&casting, tile).iter().map(|(low, high)| format!("{low}-{high}")).collect()
    }

    pub fn action_text(self, action: Action) -> String {
        let (kit, library) = (self.actor_kit(), self.library());
        let gear = |kit: &Kit, item: Item| {
            kit.gear.get(item.index()).map_or(String::new(), |it| it.label.clone())
        };
        let spell = |slot: Slot| kit.spells.get(slot.index()).map_or("", |it| &it.label);
        let nth =
            |labels: Vec<String>, at: u8| labels.get(usize::from(at)).cloned().unwrap_or_default();
        match (action, self.question()) {
            (Action::Accept, Some(Question::Offer(frame))) => {
                format!("use {}", library[frame.ability].label)
            }
            (Action::Activate(unit), _) => format!("activate {unit}"),
            (Action::Attack(unit), _) => format!("attack {unit}"),
            (Action::Charge(unit), _) => format!("charge {unit}"),
            (Action::Choose(unit), _) => format!("choose {unit}"),
            (Action::Move(tile), _) => format!("move {tile}"),
            (Action::Step(tile), _) => format!("step {tile}"),
            (Action::Tile(tile), _) => format!("tile {tile}"),
            (Action::Counter(defence), _) => format!("counter {defence}"),
            (Action::Kite(defence), _) => format!("kite {defence}"),
            (Action::Lower(defence), _) => format!("lower {defence}"),
            (Action::Style(at), _) => format!(
                "style {}",
                kit.styles.get(usize::from(at)).map_or("", |&it| &library[it].id)
            ),
            (Action::Item(item), _) => {
                format!("{} {}", self.gear_choice().1, gear(self.gear_choice().0, item))
            }
            (Action::Pick(at), _) => {
                format!(
                    "pick {}",
                    self.striking_weapon()
                        .and_then(|it| it.picks.get(usize::from(at)))
                        .map_or("", |it| &it.label)
                )
            }
            (Action::Row(row), _) => format!("row {row}"),
            (Action::Use(slot), _) => {
                format!("use {}", kit.use_labels.get(slot.index()).map_or("", |it| it))
            }
            (Action::Cast(slot), _) => format!("cast {}", spell(slot)),
            (Action::Spell(slot), _) => format!("spell {}", spell(slot)),
            (Action::Form(form), _) => format!("form {form}"),
            (Action::Drop(at), _) => format!("drop {}", nth(self.work_labels(false), at)),
            (Action::Unleash(at), _) => format!("release {}", nth(self.work_labels(true), at)),
            (Action::Swap(held, slotted), _) => {
                format!("swap {} {}", gear(kit, held), gear(kit, slotted))
            }
            (Action::Cover(at), _) => format!("cover {}", nth(self.cover_labels(), at)),
            (Action::Way(way), _) => format!("toward {way}"),
            (Action::Hone(unit, item), _) => format!(
                "hone {}",
                self.kit(unit).gear.get(item.index()).map_or("", |it| &library[it.card].id)
            ),
            (plain, _) => PLAIN.iter().find(|it| it.1 == plain).map_or("", |it| it.0).to_owned(),
        }
    }

    /// By its name, its label on the board, or its tile.
    pub fn unit_named(self, word: &str) -> Result<Unit, String> {
        let on_tile = word
            .parse::<Cell>()
            .ok()
            .and_then(|tile| self.state.units_on(Cells::only(tile)).first());
        // `b3` is a tile and `B3` a label, but text is read in lower case, so a unit that stands there wins.
        on_tile.map_or_else(|| word.parse(), Ok)
    }

    pub fn parse_action(self, text: &str) -> Result<Action, String> {
        let text = text.to_lowercase();
        let words: Vec<&str> = text.split_whitespace().collect();
        if let Some(plain) = PLAIN.iter().find(|it| it.0.split(' ').eq(words.iter().copied())) {
            return Ok(plain.1);
        }
        let (kit, library) = (self.actor_kit(), self.library());
        let own = |what: &str| format!("{what} for {} called", self.actor().unwrap_or_default());
        let gear = |kit: &Kit, word| {
            place(word, &own("gear"), kit.gear.iter().map(|it| &it.label)).map(Item::from_index)
        };
        let spell = |word| {
            place(word, &own("spell"), kit.spells.iter().map(|it| &it.label)).map(Slot::from_index)
        };
        Ok(match words[..] {
            ["activate", unit] => Action::Activate(self.unit_named(unit)?),
            ["attack", unit] => Action::Attack(self.unit_named(unit)?),
            ["charge", unit] => Action::Charge(self.unit_named(unit)?),
            ["choose", unit] => Action::Choose(self.unit_named(unit)?),
            ["move", tile] => Action::Move(tile.parse()?),
            ["step", tile] => Action::Step(tile.parse()?),
            ["tile", tile] => Action::Tile(tile.parse()?),
            ["counter", defence] => Action::Counter(Defence::named(defence)?),
            ["kite", defence] => Action::Kite(Defence::named(defence)?),
            ["lower", defence] => Action::Lower(Defence::named(defence)?),
            ["style", style] => {
                Action::Style(
                    place(style, "style", kit.styles.iter().map(|&it| &library[it].id))? as u8
                )
            }
            ["with" | "lose" | "throw" | "break", item] => {
                Action::Item(gear(self.gear_choice().0, item)?)
            }
            ["pick", line] => {
                let picks = self.striking_weapon().map_or(&[][..], |it| &it.picks);
                Action::Pick(place(line, "line", picks.iter().map(|it| &it.label))? as u8)
            }
            ["row", row] => Action::Row(
                row.parse()
                    .ok()
                    .filter(|it| (1..=10).contains(it))
                    .ok_or("a row is from 1 to 10")?,
            ),
            ["use", label] => match self.question() {
                Some(Question::Offer(frame)) if library[frame.ability].label == label => {
                    Action::Accept
                }
                _ => Action::Use(Slot::from_index(place(
                    label,
                    &own("ability to use"),
                    kit.use_labels.iter(),
                )?)),
            },
            ["cast", name] => Action::Cast(spell(name)?),
            ["spell", name] => Action::Spell(spell(name)?),
            ["form", form] => Action::Form(Form::named(form)?),
            ["drop", name] => {
                Action::Drop(place(name, "channel", self.work_labels(false).iter())? as u8)
            }
            ["release", name] => {
                Action::Unleash(place(name, "stored spell", self.work_labels(true).iter())? as u8)
            }
            ["swap", held, slotted] => Action::Swap(gear(kit, held)?, gear(kit, slotted)?),
            ["cover", area] => {
                Action::Cover(place(area, "area", self.cover_labels().iter())? as u8)
            }
            ["toward", way] => Action::Way(way.parse()?),
            ["hone", name] => {
                let mut weapons = Vec::new();
                self.each_honable(self.actor().unwrap_or_default(), |unit, item| {
                    weapons.push((
                        library[self.kit(unit).gear[item.index()].card].id.clone(),
                        Action::Hone(unit, item),
                    ));
                });
                find(name, "basic weapon", weapons.into_iter())?
            }
            _ => {
                return Err(no_action(
                    &words,
                    &EXAMPLES.into_iter().chain(PLAIN.iter().map(|it| it.0)).collect::<Vec<_>>(),
                ));
            }
        })
    }
}
