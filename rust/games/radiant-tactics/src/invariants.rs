//! What the rules keep true at every decision, and at the end. A setup and a position must keep it too.

use lanista_core::grid::Cells;
use lanista_core::{Illegal, require};

use crate::Look;
use crate::ability::Until;
use crate::content::Objective;
use crate::figure::{Figure, Presence, Slots};
use crate::rules::{FULL_CHARGE, LAST_TURN, MOST_CHAINED};
use crate::sequence::Cause;
use crate::state::End;
use crate::step::{Question, Step};
use crate::terms::Condition;
use crate::unit::{Side, Unit, Units};
use crate::work::{Aim, Task, Work};

impl Look<'_> {
    pub fn invariants(self) -> Result<(), Illegal> {
        self.sound_field()?;
        Units::ALL.iter().try_for_each(|unit| self.sound_unit(unit))?;
        self.sound_progress()
    }

    /// The turn, the score, and the sets that follow from the units.
    pub fn sound_field(self) -> Result<(), Illegal> {
        let (state, terms) = (self.state, &self.game.terms);
        let (last, rule) = match terms.objective {
            Objective::Points => (terms.turns, "tactical.objective"),
            Objective::Capture if !terms.overtime => (terms.turns, "turn.length"),
            _ => (LAST_TURN, "win.cap"),
        };
        require(state.turn <= last, rule, "`turn` is past the last turn of this battle")?;
        let scored = usize::from(state.points[0]) + usize::from(state.points[1]);
        let at_stake = match terms.objective {
            Objective::Points => usize::from(state.turn) * self.game.map.points.len(),
            _ => 0,
        };
        require(scored <= at_stake, "tactical.scoring", "`points` has more than could be scored")?;
        let standing = state.units_that_are(Presence::Standing);
        require(state.standing == standing, "cond.mortal-wound", "the standing units are known")?;
        let hidden = Units::ALL.such_that(|unit| state[unit].hidden_until > 0);
        require(state.hidden == hidden, "thief.stealth", "the hidden units are known")?;
        let tiles = |side: Side| -> Cells {
            (standing & side.units()).iter().map(|unit| state.at(unit)).collect()
        };
        let taken = [Side::Red, Side::Blue].map(tiles);
        require(state.taken == taken, "move.enemies", "each side's tiles are known")?;
        require((taken[0] & taken[1]).is_empty(), "move.enemies", "foes never share a tile")?;
        // One that is attacked on its way through an ally stands there until its walk goes on.
        let walker =
            |step: &Step| if let Step::Walk { unit, .. } = step { Some(*unit) } else { None };
        let at_rest = standing - state.steps.iter().filter_map(walker).collect();
        let tiles: Cells = at_rest.iter().map(|unit| state.at(unit)).collect();
        let are_apart =
            state.end.is_some() || tiles.into_iter().count() == usize::from(at_rest.len());
        require(are_apart, "move.allies", "allies share a tile only in passing")
    }

    pub fn sound_unit(self, unit: Unit) -> Result<(), Illegal> {
        let figure = &self.state[unit];
        if figure.status == Presence::Absent {
            let is_blank = *figure == Figure::default();
            return require(is_blank, "map.start", "nothing happens to a unit that is not there");
        }
        self.sound_presence(unit)?;
        self.sound_links(unit)?;
        self.sound_conditions(unit)?;
        self.sound_gear(unit)
    }

    fn sound_presence(self, unit: Unit) -> Result<(), Illegal> {
        let (state, figure) = (self.state, &self.state[unit]);
        let is_open = self.game.map.open.contains(figure.at);
        require(is_open, "tactical.terrain", "nobody can stand on its tile")?;
        let is_marked =
            figure.doomed || figure.fleeting || figure.exposed || figure.hidden_until > 0;
        require(
            state.stands(unit) || !is_marked,
            "cond.mortal-wound",
            "only a unit on the map is doomed, fleeting, exposed or hidden",
        )?;
        let is_current = figure.hidden_until == 0 || figure.hidden_until >= state.turn;
        require(is_current, "thief.stealth", "its stealth ended in an earlier turn")?;
        let is_charging =
            || state.sequences.iter().any(|it| it.attacker == unit && it.cause == Cause::Charge);
        require(
            figure.movement == 0
                || state.activation_of(unit).is_some()
                || state.end.is_some()
                || is_charging(),
            "move.budget",
            "a unit has movement only in its activation or a charge",
        )?;
        let is_ally = |other: Unit| {
            other != unit && other.side() == unit.side() && state[other].status != Presence::Absent
        };
        let is_conjured = self.kit(unit).is_conjured;
        require(
            figure.summoner.map_or(!is_conjured, is_ally),
            "spelltype.summon",
            "a summon's `summoner` is another unit of its side",
        )?;
        require(
            !is_conjured || matches!(figure.status, Presence::Standing | Presence::Gone),
            "spelltype.summon",
            "a spell's summon is `standing` or `gone`",
        )?;
        let are_foes = (figure.provoked & unit.side().units()).is_empty();
        require(are_foes, "threat.aoo", "only foes make attacks of opportunity")?;
        let is_capped = state.chained[unit.index()] <= MOST_CHAINED;
        require(is_capped, "weapon.chain-cap", "it has made too many triggered attacks")
    }

    fn sound_links(self, unit: Unit) -> Result<(), Illegal> {
        let (state, links) = (self.state, &self.state[unit].links);
        for (at, &other) in links.iter().enumerate() {
            let is_new_foe = other.side() != unit.side() && !links[..at].contains(&other);
            require(is_new_foe, "engage.links", "a unit is linked to foes only, and to each once")?;
            require(state[other].links.contains(&unit), "engage.links", "a link is mutual")?;
            let is_held =
                state.stands(unit) && state.stands(other) && self.is_in_reach(unit, other);
            require(is_held, "engage.links", "linked units are on the map, and within reach")?;
        }
        Ok(())
    }

    fn sound_conditions(self, unit: Unit) -> Result<(), Illegal> {
        let (figure, library) = (&self.state[unit], self.library());
        for &condition in Condition::ALL {
            let (stacks, end) = (figure.stacks[condition], figure.ends[condition]);
            let is_listed = figure.conditions.contains(condition);
            if stacks == 0 {
                require(
                    !is_listed && end == 0,
                    condition.rule(),
                    "a lost condition leaves no trace",
                )?;
                continue;
            }
            let card = &library[condition];
            require(is_listed, condition.rule(), "its conditions are known")?;
            let can_stay = stacks <= card.most && !condition.is_instant();
            require(can_stay, "cond.duration", "it has more stacks than can stay on a unit")?;
            let has_lapsed = library.timed.contains(condition)
                && end < self.state.clock()
                && self.state.stands(unit)
                && !(condition == Condition::Daze && figure.miscast > 0);
            require(!has_lapsed, "turn.cc-expiry", "a control effect ended in an earlier phase")?;
            let is_cancelled = card.cancels.is_some_and(|other| {
                figure.stacks[other] > 0 && library[other].cancels == Some(condition)
            });
            require(!is_cancelled, "cond.advantage", "two of its conditions cancel each other")?;
        }
        let is_dazed = figure.miscast == 0 || figure.stacks[Condition::Daze] > 0;
        require(is_dazed, "magic.miscast", "`miscast` counts how long it stays dazed")
    }

    fn sound_gear(self, unit: Unit) -> Result<(), Illegal> {
        let (figure, kit) = (&self.state[unit], self.kit(unit));
        let gear = figure.held | figure.broken | figure.spent | figure.honed;
        let is_within = |slots: Slots, count: usize| slots.iter().all(|it| it.index() < count);
        let is_its_own = (gear - kit.items()).is_empty()
            && is_within(figure.spells, kit.spells.len())
            && is_within(figure.used, kit.use_labels.len());
        require(is_its_own, "focus.item-held", "it has only the gear and spells of its setup")?;
        let is_dropped = figure.stacks[Condition::ArmLoss] > 0 && figure.dropped.len() == 1;
        require(
            figure.dropped.is_empty() || is_dropped && (figure.dropped - figure.held).is_empty(),
            "cond.arm-loss",
            "a lost arm drops one piece of held gear",
        )?;
        let (whole, gated) = self.whole_gear(unit);
        let is_known = figure.working - gated == whole - gated;
        require(is_known, "cond.arm-loss", "the gear that works is known")?;
        require(figure.reach == self.longest_reach(unit), "target.reach", "its reach is known")
    }

    /// All that is under way. A typed position has none of it until play resumes.
    pub fn sound_progress(self) -> Result<(), Illegal> {
        let state = self.state;
        let closes = |step: &&Step| matches!(step, Step::Finish | Step::Close | Step::NextVictim);
        require(
            self.question().is_some() != state.end.is_some()
                && state.steps.iter().filter(closes).count() == state.sequences.len(),
            "turn.one-at-a-time",
            "no battle can reach these steps",
        )?;
        let is_indexed = (state.touched, state.heard) == self.reach_of_statuses();
        require(is_indexed, "card.ability", "what the statuses change and hear is known")?;
        if let Some(end) = state.end {
            return self.sound_ending(end);
        }
        let is_menu = |step: &&Step| matches!(step, Step::Menu | Step::Ask(Question::Menu));
        let menus = state.steps.iter().filter(is_menu).count();
        let is_alone = menus == usize::from(state.activation.is_some());
        require(is_alone, "turn.one-at-a-time", "one activation ends before the next begins")?;
        let is_in_step = state.activation.is_none_or(|now| now.unit.side() == state.step);
        require(is_in_step, "turn.sides", "a unit activates in its own side's step")?;
        let is_choosing =
            matches!(self.question(), Some(Question::Menu | Question::Activate { .. }));
        require(
            !is_choosing || state.sequences.is_empty(),
            "react.once",
            "a sequence is over before its attacker goes on",
        )?;
        let goes_on = self.question() != Some(Question::Menu) || self.fit_sides() == [true; 2];
        require(goes_on, "win.wipe-timing", "a wipe ends the battle at once")?;
        state.works.iter().try_for_each(|work| self.sound_work(work))?;
        let is_running = state.statuses.iter().all(|status| self.is_running(status.until));
        require(is_running, "card.ability", "a status ends with what it lasts for")
    }

    fn sound_work(self, work: &Work) -> Result<(), Illegal> {
        let (state, rule) = (self.state, work.task.rule());
        let is_past = work.began <= work.stamp && work.stamp <= state.clock();
        require(is_past, rule, "what is kept up began before now")?;
        let is_kept = state.stands(work.unit) || matches!(work.task, Task::Mass { .. });
        require(is_kept, rule, "a unit off the map keeps nothing up")?;
        match work.task {
            Task::Charging(casting) | Task::Stored(casting) => {
                let is_charged = (1..=FULL_CHARGE).contains(&casting.potency.level);
                require(is_charged, "magic.charging", "a charge is at level 1, 2 or 3")
            }
            Task::Channel(casting) if self.library()[casting.spell].summons.is_some() => require(
                !matches!(casting.aim, Aim::Unit(summon) if !state.stands(summon)),
                "spelltype.summon",
                "a summon's channel ends with it",
            ),
            _ => Ok(()),
        }
    }

    fn is_running(self, until: Until) -> bool {
        let state = self.state;
        match until {
            Until::Attack(depth) | Until::Sequence(depth) => {
                usize::from(depth) <= state.sequences.len()
            }
            Until::Activation => state.activation.is_some(),
            Until::Turn(last) => last >= state.turn,
            Until::Channel(unit, slot) => self.is_channelling(unit, slot),
            Until::Phase | Until::Activates(_) | Until::HasActivated(_) | Until::Battle => true,
        }
    }

    fn sound_ending(self, end: End) -> Result<(), Illegal> {
        let state = self.state;
        let lingers = state.standing.iter().any(|unit| state[unit].doomed || state[unit].fleeting);
        require(!lingers, "win.carry-over", "a unit that only lingered falls as the battle ends")?;
        match end {
            End::Wiped(winner) => require(
                self.fit_sides() == [Side::Red, Side::Blue].map(|side| winner == Some(side)),
                "win.wipe",
                "a wipe is won by the only side with a unit fit to fight",
            ),
            End::Counted(_) => {
                let is_due = state.turn >= self.game.terms.turns;
                require(is_due, "turn.length", "the count comes after the last turn")
            }
            End::Stopped(_) => require(state.turn == LAST_TURN, "win.cap", "the cap is turn 20"),
            End::Retreated(_) | End::Looped { .. } => Ok(()),
        }
    }
}
