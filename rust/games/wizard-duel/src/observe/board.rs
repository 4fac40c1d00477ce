//! The turn, the players, the models and the board.

use lanista_core::observe::{DIRECTIONS, Kinds, numbered};
use lanista_core::{features, kinds};

use super::cards::{Printed, Spell};
use super::pending::about;
use crate::Look;
use crate::ability::{MAX_ABILITIES, Slot, Stat};
use crate::content::Discipline;
use crate::model::{Model, Models, Side};
use crate::rules::Versus;
use crate::state::Phase;
use crate::step::{Question, Step};

const PHASES: Kinds<Phase> = kinds! {
    "set-up" => Phase::SetUp,
    "start" => Phase::Start,
    "selection" => Phase::Selection,
    "action" => Phase::Action,
};

features! {
    pub Match(look: Look<'_>, me: Side) with {
        let state = look.state;
    } {
        number("game turn", 50) => state.turn,
        one_of("phase", PHASES.names) => PHASES.of(&state.phase),
        flag("my turn") => state.active == me,
        flag("I am player 1") => state.player_one == me,
        part::<Spell>("this turn's spell") =>
            |row| look.game.sheets.spells.copy_any(row, state.spell.map(|id| id.0)),
    }

    pub Player(look: Look<'_>, side: Side, discipline: Option<&Discipline>) with {
        let (player, spells) = (&look.state[side], &look.game.sheets.spells);
    } {
        number("favor", 20) => player.favor,
        one_of("edge", &DIRECTIONS) => player.edge.map(|edge| edge as usize),
        flag("fallen") => player.fate.is_some(),
        part::<Printed>("minion") => |row| {
            if let Some(discipline) = discipline {
                Printed::write(row, &discipline.profiles[1]);
            }
        },
        part::<Spell>("discipline spell") =>
            |row| spells.copy_any(row, discipline.map(|it| it.spell.0)),
        part::<Spell>("minion action") =>
            |row| spells.copy_any(row, discipline.map(|it| it.minion_action.0)),
    }

    pub Figure(look: Look<'_>, model: Model, me: Side) with {
        let state = look.state;
        let (stat, has) = (|stat| look.stat(model, stat), |stat| look.has(model, stat));
        let bonus = |stat| look.bonus(model, stat, Versus::NOBODY);
        let statuses = state.statuses(model);
        let bears = |stat| look.statuses_in_force(model, stat).next().is_some();
        let slots = || (0..MAX_ABILITIES as u8).map(|index| Slot { model, index });
        let question = look.question();
        let offered = |slot| matches!(question, Some(Question::Trigger(all)) if all.contains(slot));
        let frame = state.frames.last();
        let is_activating = |step: &Step| {
            matches!(step, Step::Ask(Question::Activation(now)) if now.model == model)
        };
    } {
        flag("in play") => true,
        flag("mine") => state.side_of(model) == me,
        flag("wizard") => model.is_wizard(),
        flag("controlled") => state.controlled.contains(model),
        flag("activated") => state.activated.contains(model),
        flag("activating") => state.steps.iter().any(is_activating),
        cell("at") => state.at(model),
        number("health", 40) => state.health(model),
        number("starting health", 40) => look.profile(model).health,
        number("move", 10) => stat(Stat::Move),
        number("skill", 10) => stat(Stat::Skill),
        number("defence", 10) => stat(Stat::Defence),
        number("damage bonus", 6) => bonus(Stat::Damage),
        number("range bonus", 6) => bonus(Stat::Range),
        number("damage reduction", 6) => stat(Stat::Reduction),
        number("leaving damage", 6) => stat(Stat::Leaving),
        number("explosion bonus", 6) => bonus(Stat::Explosion),
        number("selection dice", 6) => stat(Stat::SelectionDice),
        number("lingering damage", 6) => bonus(Stat::Lingering),
        flag("cannot move") => has(Stat::NoMove),
        flag("cannot act") => has(Stat::NoAction),
        flag("gains no favor") => has(Stat::NoFavor),
        flag("best of two skill dice") => has(Stat::BestSkill),
        flag("best of two defence dice") => has(Stat::BestDefence),
        flag("flight") => has(Stat::Flight),
        flag("ignores terrain") => has(Stat::IgnoresTerrain),
        flag("shared sight") => has(Stat::SharedSight),
        flag("any spell") => has(Stat::AnySpell),
        flag("forced target") => bears(Stat::MustTarget),
        flag("doomed") => bears(Stat::Doomed),
        flag("tagged") => bears(Stat::Tag),
        number("statuses", 4) => statuses.len(),
        number("statuses yet to bite", 4) => statuses.iter().filter(|it| it.wait > 0).count(),
        number("turns of longest status", 6) =>
            statuses.iter().map(|it| it.turns).max().unwrap_or(0),
        any_of("ability spent", numbered(MAX_ABILITIES)) => slots()
            .filter(|&slot| state.used.iter().any(|used| used.contains(slot)))
            .map(|slot| slot.index.into()),
        any_of("ability offered", numbered(MAX_ABILITIES)) =>
            slots().filter(|&slot| offered(slot)).map(|slot| slot.index.into()),
        flag("asked about") => question.is_some_and(|it| about(it).contains(model)),
        flag("is resolving") => frame.is_some_and(|it| it.this == model),
        flag("is the target") => frame.is_some_and(|it| it.target.model() == Some(model)),
        flag("is the attacker") => frame.is_some_and(|it| it.attacker == Some(model)),
        flag("is it or chosen") =>
            frame.is_some_and(|it| [it.it, it.chosen].contains(&Some(model))),
        number("damage about to land", 10) =>
            state.harm.damage[model.index()].saturating_add(state.harm.splash[model.index()]),
    }

    pub Board(look: Look<'_>, me: Side) with {
        let state = look.state;
        let spaces = |side, kind: Models| (state.team(side) & kind).iter().map(|it| state.at(it));
    } {
        plane("on the board") => look.game.board,
        plane("terrain") => state.terrain,
        plane("my wizard") => spaces(me, Models::WIZARDS),
        plane("my minions") => spaces(me, Models::MINIONS),
        plane("enemy wizard") => spaces(me.other(), Models::WIZARDS),
        plane("enemy minions") => spaces(me.other(), Models::MINIONS),
    }
}
