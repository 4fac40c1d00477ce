//! The battle as renderers see it.

use lanista_core::grid::Cells;
use lanista_core::scene::{Board, Mark, Panel, Scene, Token};

use crate::Look;
use crate::ability::Gift;
use crate::content::{Objective, write_conditions};
use crate::figure::{Item, Presence, Slot};
use crate::terms::{Condition, Defence};
use crate::unit::{Side, Unit};

/// A unit has no health. Its token shows its limbs.
pub(super) const LIMBS: i32 = 4;

impl Look<'_> {
    pub fn scene(self) -> Scene {
        let (state, map) = (self.state, &self.game.map);
        let title = match (state.turn, self.game.terms.objective) {
            (0, _) => "Before the battle".to_owned(),
            (turn, Objective::Knockout) => format!("Turn {turn}, {} phase", state.phase),
            (turn, _) => {
                format!("Turn {turn} of {}, {} phase", self.game.terms.turns.max(turn), state.phase)
            }
        };
        let sides = Side::ALL.iter().map(|&side| self.side_panel(side));
        Scene {
            title,
            round: state.turn.into(),
            board: Board::Grid { columns: map.columns, rows: map.rows },
            marks: self.marks(),
            tokens: state.standing.iter().map(|unit| self.token(unit)).collect(),
            panels: sides
                .chain(self.game.deployed.standing.iter().map(|unit| self.card_panel(unit)))
                .collect(),
        }
    }

    /// A renderer that has room for one mark a tile shows the last.
    fn marks(self) -> Vec<Mark> {
        let map = &self.game.map;
        let at_height = |test: fn(i32) -> bool| {
            map.board.into_iter().filter(|&tile| test(map.height(tile))).collect::<Cells>()
        };
        let (zone, points) = match self.game.terms.objective {
            Objective::Points => {
                (Cells::NONE, map.points.iter().fold(Cells::NONE, |all, &point| all | point))
            }
            _ => (map.zone, Cells::NONE),
        };
        let kinds = [
            ("capture zone", ":", zone),
            ("height 1", "1", at_height(|height| height == 1) - points),
            ("height 2", "2", at_height(|height| height == 2) - points),
            ("height 3 or more", "3", at_height(|height| height > 2) - points),
            ("capture point", "*", points & at_height(|height| height == 0)),
            ("capture point at height 1", "*1", points & at_height(|height| height == 1)),
            ("capture point at height 2 or more", "*2", points & at_height(|height| height > 1)),
            ("rough ground", "^", map.rough),
            ("shallow water", "~", map.water),
            ("light cover", "+", map.light_cover),
            ("heavy cover", "H", map.heavy_cover),
            ("gap", "_", map.board - map.open - map.walls),
            ("wall", "#", map.walls),
        ];
        let marks = |(name, label, tiles): (&'static str, _, Cells)| {
            tiles.into_iter().map(move |tile| Mark {
                name: name.to_owned(),
                label,
                at: tile.point(),
                outline: None,
            })
        };
        kinds.into_iter().flat_map(marks).collect()
    }

    fn token(self, unit: Unit) -> Token {
        let (figure, library) = (&self.state[unit], self.library());
        let [toughness, armor, block, dodge, will] =
            std::array::from_fn(|at| self.defence(unit, Defence::from_index(at)));
        let (class, moves) = (self.class(unit), self.move_value(unit));
        let mut notes = vec![format!(
            "{class}, move {moves}, focus {}, T{toughness} A{armor} B{block} D{dodge} W{will}",
            figure.focus
        )];
        notes.extend(write_conditions(library, figure, figure.conditions));
        let flags = [
            (figure.is_disabled(), "disabled"),
            (figure.doomed, "KO'd, and fighting on"),
            (figure.exposed, "exposed"),
            (figure.hidden_until > 0, "hidden"),
            (figure.activated && self.state.activation_of(unit).is_none(), "has acted"),
        ];
        notes.extend(flags.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()));
        if !figure.links.is_empty() {
            notes.push(format!(
                "engaged with {}",
                figure.links.iter().map(|it| it.label()).collect::<Vec<_>>().join(" ")
            ));
        }
        notes.extend(
            figure.broken.iter().map(|item| format!("broken {}", self.gear_name(unit, item))),
        );
        notes.extend(self.works_of(unit).map(|work| self.describe_work(work)));
        for status in self.state.statuses.iter().filter(|it| it.unit == unit) {
            let name = if matches!(status.gift, Gift::Stat(_)) {
                &library[status.ability].name
            } else {
                &library.card_of(status.ability).name
            };
            if !notes.contains(name) {
                notes.push(name.clone());
            }
        }
        let limbs = LIMBS
            - i32::from(figure.stacks[Condition::ArmLoss] + figure.stacks[Condition::LegLoss]);
        Token {
            id: unit.to_string(),
            label: unit.label(),
            name: self.kit(unit).name.clone(),
            seat: Some(unit.side().seat()),
            at: figure.at.point(),
            radius: None,
            facing: None,
            health: [limbs, LIMBS],
            notes,
        }
    }

    fn gear_name(self, unit: Unit, item: Item) -> String {
        let (kit, gear) = (self.kit(unit), &self.kit(unit).gear[item.index()]);
        let name = &self.library()[gear.card].name;
        match gear.arm.attacks {
            _ if !kit.weapons.contains(item) => name.clone(),
            1 => format!("{name}({})", self.level(unit, item)),
            attacks => format!("x{attacks} {name}({})", self.level(unit, item)),
        }
    }

    fn side_panel(self, side: Side) -> Panel {
        let (state, at) = (self.state, side.index());
        let mut lines = vec![match self.game.terms.objective {
            Objective::Points => format!("{} points", state.points[at]),
            _ => format!("capture weight {}", self.weights(self.game.map.zone)[at]),
        }];
        lines.extend((state.turn > 0 && state.first == side).then(|| "goes first".to_owned()));
        for (status, heading) in [(Presence::Fallen, "KO'd"), (Presence::Reserve, "in reserve")] {
            let units: Vec<String> =
                (state.units_that_are(status) & side.units()).iter().map(|it| it.label()).collect();
            lines.extend((!units.is_empty()).then(|| format!("{heading}: {}", units.join(" "))));
        }
        let title = lanista_core::content::name_from(Side::NAMES[at]);
        Panel {
            id: side.to_string(),
            title,
            seat: Some(side.seat()),
            reference: false,
            secret: false,
            lines,
        }
    }

    fn card_panel(self, unit: Unit) -> Panel {
        let (kit, library, figure) = (self.kit(unit), self.library(), &self.state[unit]);
        let names = |items: crate::figure::Items| {
            items.iter().map(|item| self.gear_name(unit, item)).collect::<Vec<_>>().join(", ")
        };
        let gear =
            [("Holds", figure.working), ("In slots", kit.items() - figure.held - figure.spent)];
        let mut lines: Vec<String> = gear
            .into_iter()
            .filter(|it| !it.1.is_empty())
            .map(|(heading, items)| format!("{heading}: {}", names(items)))
            .collect();
        for slot in
            (0..kit.spells.len()).map(Slot::from_index).filter(|&slot| self.knows(unit, slot))
        {
            let (known, spell) = self.known(unit, slot);
            lines.push(format!(
                "{} ({} focus, {}) {}",
                self.spell_name(known.spell),
                known.cost.unwrap_or(spell.cost),
                spell.kind,
                spell.text
            ));
        }
        let activated = kit.activated.iter().map(|slot| &kit.uses[slot.index()]);
        let holdings = activated
            .chain(kit.listeners.iter().flatten())
            .chain(kit.standing.iter().map(|it| &it.holding));
        let innate = library.powers.iter().filter(|power| power.card == kit.card);
        for power in innate.chain(
            holdings.filter(|it| self.is_live(unit, it.source)).map(|it| &library[it.ability]),
        ) {
            let line = format!("{}: {}", power.name, power.text);
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
        let title = format!("{} {}", unit.label(), kit.name);
        Panel {
            id: unit.to_string(),
            title,
            seat: Some(unit.side().seat()),
            reference: true,
            secret: false,
            lines,
        }
    }
}
