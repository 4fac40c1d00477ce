//! A copy of the battle on which units are moved and attacks are shaped, with no dice rolled.

use lanista_core::Table;
use lanista_core::ability::Op;
use lanista_core::grid::{Cell, Cells};

use crate::ability::{Amount, Effect, Frame, Moment, Script, Signal};
use crate::action::Action;
use crate::content::{Kit, Library};
use crate::event::Event;
use crate::figure::Items;
use crate::sequence::Blow;
use crate::state::State;
use crate::step::Step;
use crate::terms::{Condition, Defence, Defences, SpellType};
use crate::unit::{Side, Unit};
use crate::work::{Aim, Casting};
use crate::{Look, Play, RadiantTactics};

/// Chances are in thousandths.
pub const CERTAIN: i32 = 1000;
/// Further than any two tiles are apart.
pub const FAR: i32 = 30;

/// Of the abilities that answer one moment, any more are overlooked.
const MOST_HEARD: usize = 8;

pub struct Bench<'a> {
    pub game: &'a RadiantTactics,
    pub state: Box<State>,
    table: Table<Event>,
}

/// The chance that each die fails to save.
#[derive(Clone, Copy)]
pub struct Odds([i32; 5]);

impl Odds {
    pub fn past(self, defences: Defences) -> i32 {
        defences.iter().fold(CERTAIN, |chance, it| chance * self.0[it.index()] / CERTAIN)
    }

    pub fn can_pass(self, defences: Defences) -> bool {
        defences.iter().all(|it| self.0[it.index()] > 0)
    }
}

impl Look<'_> {
    /// Against the attack being made. Dice that Master Stroke has shown are taken as they lie.
    pub(super) fn odds(self, blow: &Blow) -> Odds {
        let (needs, (hindered, favored)) =
            (self.needs(self.state.sequence(), blow), self.rerolls(blow));
        Odds(std::array::from_fn(|at| {
            let (defence, die) = (Defence::from_index(at), blow.saves.dice[at]);
            let again = CERTAIN - i32::from(needs[at].min(20)) * CERTAIN / 20;
            let first = if die == 0 { again } else { CERTAIN * i32::from(die > needs[at]) };
            match (hindered.contains(defence), favored.contains(defence)) {
                (true, false) => first + (CERTAIN - first) * again / CERTAIN,
                (false, true) => first * again / CERTAIN,
                _ => first,
            }
        }))
    }

    /// With average dice.
    pub(super) fn mean(self, amount: &Amount, frame: &Frame) -> i32 {
        let twice: i32 = amount.dice.iter().map(|&sides| i32::from(sides) + 1).sum();
        amount.value(twice / 2, &self.scope(frame))
    }

    /// Steps from a tile to the nearest of some others, round walls and through units.
    pub(super) fn steps_round_walls(self, from: Cell, mut goal: Cells) -> i32 {
        let is_reached = |_: &i32| {
            let is_reached = goal.contains(from);
            goal |= goal.beside() & self.game.map.open;
            is_reached
        };
        (0..FAR).find(is_reached).unwrap_or(FAR)
    }

    /// What its highest roll adds to a dash or a charge.
    pub(super) fn best_roll(self, unit: Unit) -> u8 {
        let dice = self.kit(unit).dice;
        self.charge_roll(unit, dice.count * dice.sides)
    }

    /// Each aim that one answer to the question of a spell's target can lead to.
    pub(super) fn each_outcome(self, casting: &Casting, action: Action, mut take: impl FnMut(Aim)) {
        let centre = match (self.type_of(casting), action) {
            (SpellType::Direct, Action::Choose(unit)) => self.state.at(unit),
            (SpellType::Indirect, Action::Tile(tile)) => tile,
            (_, Action::Choose(unit)) => return take(Aim::Unit(unit)),
            (_, Action::Tile(tile)) => return take(Aim::Tile(tile)),
            (_, Action::Way(way)) => return take(Aim::Way(way)),
            _ => return take(Aim::Nowhere),
        };
        self.covers(casting, centre).into_iter().for_each(|(low, high)| take(Aim::Area(low, high)));
    }

    /// Whether the side has a weapon or a spell to attack with, or a foe who may yet bleed or burn.
    pub(super) fn can_do_harm(self, side: Side) -> bool {
        self.state.standing.iter().any(|unit| {
            if unit.side() != side {
                return self.state[unit].conditions.iter().any(|it| self.library()[it].festers);
            }
            let (kit, figure) = (self.kit(unit), &self.state[unit]);
            let slotted = (kit.weapons - figure.held).such_that(|it| figure.carries(it));
            // With no legs, it catches nobody who is not already at hand.
            let is_stranded = figure.stacks[Condition::LegLoss] >= 2
                && !self
                    .state
                    .foes(unit)
                    .iter()
                    .any(|foe| self.is_fit(foe) && !self.weapons_against(unit, foe).is_empty());
            let weapons =
                (self.weapons(unit) | slotted) - if is_stranded { kit.melee } else { Items::NONE };
            !weapons.is_empty()
                || kit.spells.iter().any(|it| self.library()[it.spell].attack.is_some())
        })
    }

    pub(super) fn settled(self, condition: Condition) -> Condition {
        self.library()[condition].becomes.unwrap_or(condition)
    }
}

impl<'a> Bench<'a> {
    #[inline(always)]
    pub fn new(game: &'a RadiantTactics, state: &State) -> Self {
        // Boxed, so that so large a block is copied once and not at each return.
        let mut state = Box::new(*state);
        state.steps.clear();
        Self { game, state, table: Table::seeded(0, 0) }
    }

    pub fn look(&self) -> Look<'_> {
        self.game.look(&self.state)
    }

    pub fn play(&mut self) -> Play<'_> {
        Play { game: self.game, state: &mut self.state, table: &mut self.table }
    }

    pub fn library(&self) -> &'a Library {
        &self.game.library
    }

    pub fn kit(&self, unit: Unit) -> &'a Kit {
        &self.game.kits[usize::from(self.state[unit].kit)]
    }

    pub fn blow(&mut self) -> &mut Blow {
        self.state.sequence_mut().blow.get_or_insert_default()
    }

    /// Leaves its links alone, so that putting it back undoes this.
    pub fn place(&mut self, unit: Unit, tile: Cell, movement: u8) {
        (self.state[unit].at, self.state[unit].movement) = (tile, movement);
        self.state.survey(unit.side());
    }

    /// The abilities that would answer, in their order.
    #[inline(always)]
    pub fn hear(&mut self, signal: Signal) -> Vec<Frame> {
        let mut heard = Vec::new();
        self.play().raise(signal);
        while let Some(step) = self.state.steps.pop() {
            if let Step::Offer(frame) = step
                && heard.len() < MOST_HEARD
            {
                heard.push(frame);
            }
        }
        heard
    }

    /// Shows `visit` each effect that a script would reach, with its average amount.
    pub fn follow(
        &mut self,
        script: &'a Script,
        mut frame: Frame,
        mut visit: impl FnMut(&mut Self, &'a Effect, i32),
    ) {
        let mut at = 0;
        while let Some(clause) = script.clauses.get(at) {
            at += 1;
            match &clause.op {
                Op::Do(effect, _) => {
                    let amount = effect.amount().map_or(0, |it| self.look().mean(it, &frame));
                    visit(self, effect, amount);
                }
                Op::Unless(proviso, to) if !self.look().scope(&frame).allows(Some(proviso)) => {
                    at = usize::from(*to);
                }
                Op::Jump(to) => at = usize::from(*to),
                Op::Roll(amount) => frame.rolled = self.look().mean(amount, &frame) as u8,
                _ => {}
            }
        }
    }

    /// Carries out what a script does to the attack being made.
    pub fn shape(&mut self, script: &'a Script, frame: Frame) {
        self.follow(script, frame, |bench, effect, amount| match effect {
            Effect::Inflict(condition, _) => bench.blow().add(*condition, amount as u8),
            Effect::Shape(shaping) => bench.play().shape(shaping, amount as u8, &frame),
            Effect::LowerEither([first, _], _) => bench.play().lower_save(*first, amount as u8),
            _ => {}
        });
    }

    /// Shapes the attack by the abilities that answer this moment unasked.
    pub fn shape_at(&mut self, moment: Moment, it: Unit, target: Unit) {
        for frame in self.hear(Signal::between(moment, it, target)) {
            let script = &self.library()[frame.ability].script;
            if !script.optional && self.look().can_begin(&frame) {
                self.shape(script, frame);
            }
        }
    }

    /// As `Play::pick_line`, with average dice.
    pub fn pick(&mut self, line: u8) {
        let Some(id) = self.look().striking_weapon().map(|it| it.id) else { return };
        let (weapon, frame) = (&self.library()[id], self.look().line_frame());
        self.shape(&weapon.picks[usize::from(line)].line, frame);
        for bonus in &weapon.bonuses {
            if self.look().scope(&frame).allows(bonus.condition.as_ref()) {
                self.shape(bonus, frame);
            }
        }
    }

    /// As `Play::read_row`, with average dice.
    pub fn read_row(&mut self, row: u8) {
        let Some(id) = self.look().striking_weapon().map(|it| it.id) else { return };
        let (cells, frame) = (self.blow().level.index().max(1), self.look().line_frame());
        for cell in self.library()[id].rows[usize::from(row) - 1][..cells].iter().flatten() {
            self.shape(cell, frame);
        }
    }
}
