//! The battle, for programs to read.

use lanista_core::grid::Cells;
use lanista_core::notation::{Holdings, Numbers, Piles, Profile, Survey, Terrain};

use super::scene::LIMBS;
use crate::Look;
use crate::content::Objective;
use crate::figure::{Presence, Slot};
use crate::step::Question;
use crate::terms::{Class, Condition, Defence};
use crate::unit::{Side, Unit, Units};

fn question_name(question: Question) -> &'static str {
    match question {
        Question::First => "first",
        Question::FightOn => "fight-on",
        Question::Order(_) => "order",
        Question::Work(_) => "keep-up",
        Question::Activate { .. } => "activate",
        Question::Menu => "act",
        Question::Style { .. } => "style",
        Question::ChargeTile { .. } => "charge-tile",
        Question::Charge(_) => "charge",
        Question::Step(_) => "step",
        Question::Pull { .. } => "pull",
        Question::Throw(_) => "throw",
        Question::React => "react",
        Question::Answer => "strike-back",
        Question::Grip => "grip",
        Question::Pick => "effect",
        Question::Row => "burst-row",
        Question::Splash(_) => "splash",
        Question::Weapon { .. } => "weapon",
        Question::Riposte => "riposte",
        Question::Hand(_) => "lose-hand",
        Question::Break { .. } => "break",
        Question::Limb { .. } => "restore",
        Question::Lower { .. } => "lower",
        Question::Hone(_) => "hone",
        Question::Form { .. } => "form",
        Question::Origin(_) => "origin",
        Question::Target(_) => "target",
        Question::Cover { .. } => "cover",
        Question::Equip { .. } => "equip",
        Question::Unequip { .. } => "unequip",
        Question::Precast { .. } => "precast",
        Question::Raise { .. } => "raise",
        Question::Offer(_) => "trigger",
        Question::May(_) => "may",
        Question::Choose(_) => "choose",
    }
}

impl Look<'_> {
    pub fn survey(self) -> Survey {
        let (state, map, sequence) = (self.state, &self.game.map, self.state.sequences.last());
        let units = Units::ALL - state.units_that_are(Presence::Absent);
        let holdings = |side: &Side| Holdings {
            counters: Numbers::of([
                ("points", state.points[side.index()].into()),
                ("capture-weight", self.weights(map.zone)[side.index()].into()),
            ]),
            ..Holdings::default()
        };
        Survey {
            question: self.question().map(question_name),
            round: state.turn.into(),
            phase: if state.turn == 0 { "setup" } else { Class::NAMES[state.phase.index()] },
            acting: self.actor().map(String::from),
            attacker: sequence.map(|it| it.attacker.into()),
            defender: sequence.map(|it| it.target.into()),
            size: Some([map.columns, map.rows]),
            counters: Numbers::of([
                ("active-seat", state.step.seat().into()),
                ("lead-seat", state.first.seat().into()),
                ("turns", self.game.terms.turns.into()),
            ]),
            piles: Piles::default(),
            players: Side::ALL.iter().map(holdings).collect(),
            units: units.iter().map(|unit| self.unit_profile(unit)).collect(),
            terrain: self.ground(),
        }
    }

    fn ground(self) -> Vec<Terrain> {
        let map = &self.game.map;
        let goal = match self.game.terms.objective {
            Objective::Points => {
                ("capture-point", map.points.iter().fold(Cells::NONE, |all, &point| all | point))
            }
            _ => ("capture-zone", map.zone),
        };
        let kinds = [
            goal,
            ("rough-ground", map.rough),
            ("shallow-water", map.water),
            ("light-cover", map.light_cover),
            ("heavy-cover", map.heavy_cover),
            ("gap", map.board - map.open - map.walls),
            ("wall", map.walls),
        ];
        let raised = map.open.into_iter().filter(|&tile| map.height(tile) > 0).flat_map(|tile| {
            Terrain::cells(format!("height-{}", map.height(tile)), Cells::only(tile))
        });
        kinds.into_iter().flat_map(|it| Terrain::cells(it.0, it.1)).chain(raised).collect()
    }

    /// Its conditions, and the cards of what it is under and of what it keeps up.
    fn statuses(self, unit: Unit) -> Numbers {
        let (figure, library) = (&self.state[unit], self.library());
        let given = self.state.statuses.iter().filter(|it| it.unit == unit);
        let mut cards: Vec<&str> = given.map(|it| &*library.card_of(it.ability).id).collect();
        cards.extend(self.works_of(unit).filter_map(|work| self.work_card(work)));
        // A condition's card has the condition's name, and must not add to its stacks.
        cards.retain(|&card| figure.conditions.iter().all(|it| it.id() != card));
        cards.sort_unstable();
        cards.dedup();
        Numbers::of(figure.conditions.iter().map(|it| (it, figure.stacks[it].into())))
            .and(cards.into_iter().map(|card| (card, 1)))
            .flags([
                ("activated", figure.activated),
                ("engaged", !figure.links.is_empty()),
                ("exposed", figure.exposed),
                ("hidden", figure.hidden_until > 0),
                ("disabled", figure.is_disabled()),
                ("doomed", figure.doomed),
                ("waiting", figure.status == Presence::Reserve),
                ("ko", figure.status == Presence::Fallen),
            ])
    }

    /// The gear that it still carries, and the spells that it can cast.
    fn carried(self, unit: Unit) -> Vec<Option<String>> {
        let (kit, library) = (self.kit(unit), self.library());
        let items = kit.items().such_that(|item| self.state[unit].carries(item));
        let slots = (0..kit.spells.len()).map(Slot::from_index).filter(|&it| self.knows(unit, it));
        let gear = items.iter().map(|item| kit.gear[item.index()].card);
        let spells = slots.map(|slot| self.known(unit, slot).1.card);
        gear.chain(spells).map(|card| Some(library[card].id.clone())).collect()
    }

    fn unit_profile(self, unit: Unit) -> Profile {
        let (figure, kit, in_play) = (&self.state[unit], self.kit(unit), self.state.stands(unit));
        let lost = figure.stacks[Condition::ArmLoss] + figure.stacks[Condition::LegLoss];
        let is_alive = in_play || figure.status == Presence::Reserve;
        let is_activating = self.state.activation_of(unit).is_some();
        let stats = [
            ("move", self.move_value(unit)),
            ("movement-left", if is_activating { self.movement_left(unit) } else { 0 }),
            ("focus", figure.focus),
            ("focus-cap", self.focus_cap(unit)),
            ("weight", self.weight(unit)),
        ];
        Profile {
            id: unit.to_string(),
            name: kit.name.clone(),
            kind: self.class(unit).to_string(),
            card: self.library()[kit.card].id.clone(),
            seat: Some(unit.side().seat()),
            in_play,
            place: in_play.then(|| figure.at.into()),
            health: if is_alive { LIMBS - i32::from(lost) } else { 0 },
            max_health: LIMBS,
            stats: Numbers::of(Defence::ALL.iter().map(|&it| (it, self.defence(unit, it).into())))
                .and(stats.map(|(name, number)| (name, number.into()))),
            statuses: self.statuses(unit),
            cards: self.carried(unit),
            ..Profile::default()
        }
    }
}
