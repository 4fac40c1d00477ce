//! Refusing text that parses and could not work.

use lanista_core::ability::{Amount, Clause, Condition, Group, Op, SyntaxError, Term};

use super::{
    Cost, Counter, Effect, Filter, Form, Moment, Power, Role, Source, Stat, Trigger, Words,
};
use crate::content::{Kind, Sign};

/// The filters and counters that some text has, at any depth.
#[derive(Default)]
struct Parts<'a> {
    filters: Vec<&'a Filter>,
    counters: Vec<&'a Counter>,
}

impl<'a> Parts<'a> {
    fn group(&mut self, group: &'a Group<Words>) {
        for filter in &group.0 {
            self.filters.push(filter);
            filter.inner().into_iter().for_each(|inner| self.group(inner));
        }
    }

    fn amount(&mut self, amount: &'a Amount<Words>) {
        use Counter::*;
        for (_, term) in &amount.terms {
            if let Term::Counter(counter) = term {
                self.counters.push(counter);
            }
            if let Term::Count(group)
            | Term::Counter(
                Wounds(group)
                | Counters(group)
                | Under(group)
                | Level(group)
                | Stat(_, group)
                | Pool(_, group)
                | Cards(_, group),
            ) = term
            {
                self.group(group);
            }
        }
    }

    fn condition(&mut self, condition: &'a Condition<Words>) {
        match condition {
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().for_each(|part| self.condition(part))
            }
            Condition::Not(inner) => self.condition(inner),
            Condition::Exists(group) => self.group(group),
            Condition::Between(amount, _) => self.amount(amount),
            Condition::Test(_) => {}
        }
    }

    fn clause(&mut self, clause: &'a Clause<Words>) {
        match &clause.op {
            Op::Do(effect, _) => {
                effect.who().into_iter().chain(effect.to()).for_each(|who| self.group(&who.group));
                effect.amount().into_iter().for_each(|amount| self.amount(amount));
            }
            Op::Unless(condition, _) => self.condition(condition),
            Op::Choose(group) => self.group(group),
            Op::Roll(amount) => self.amount(amount),
            Op::May(_) | Op::Jump(_) => {}
        }
    }

    fn has(&self, wanted: fn(&Filter) -> bool) -> bool {
        self.filters.iter().any(|filter| wanted(filter))
    }

    fn reads_a_stat(&self) -> bool {
        self.counters.iter().any(|counter| matches!(counter, Counter::Stat(..)))
    }
}

/// What X stands for is read whenever a stat is, so it must not lead back to one.
pub fn check_x(amount: &Amount<Words>, text: &str) -> Result<(), SyntaxError> {
    let mut parts = Parts::default();
    parts.amount(amount);
    let is_circular = parts.reads_a_stat()
        || parts.has(|it| matches!(it, Filter::Raging))
        || parts.counters.iter().any(|it| matches!(it, Counter::X));
    if is_circular || !amount.dice.is_empty() {
        return Err(SyntaxError::new(
            &(0..text.len()),
            "X cannot depend on dice, on a statistic, on Raging or on itself",
        ));
    }
    Ok(())
}

fn is_printed(group: &Group<Words>) -> bool {
    let mut parts = Parts::default();
    parts.group(group);
    !parts.has(|filter| !filter.is_printed())
}

fn names_players(group: &[Filter]) -> bool {
    group.iter().any(|it| {
        matches!(
            it,
            Filter::You
                | Filter::Favorite
                | Filter::Holder
                | Filter::Player
                | Filter::Opponent
                | Filter::ControllerOf(_)
        )
    })
}

/// Damage is dealt by cards and players alike.
fn is_for_the_wrong_kind(trigger: &Trigger) -> bool {
    let befalls_players = matches!(
        trigger.moment,
        Moment::Played
            | Moment::Discarded
            | Moment::Roared
            | Moment::Passed
            | Moment::GainedMomentum
    );
    trigger.moment != Moment::Hurts
        && trigger.subject.as_ref().is_some_and(|group| names_players(&group.0) != befalls_players)
}

const NOT_PRINTED: &str =
    "a card that is out of play goes by its type, Discipline, keyword, name or cost alone";

impl Power {
    pub(super) fn check(&self, role: Role) -> Result<(), SyntaxError> {
        let (mut parts, ability) = (Parts::default(), &self.ability);
        ability
            .trigger
            .iter()
            .flat_map(|trigger| &trigger.subject)
            .for_each(|group| parts.group(group));
        ability.condition.iter().for_each(|condition| parts.condition(condition));
        if let Some(why) =
            self.fault_in_head(role).or_else(|| self.fault_in_names(role, &parts, false))
        {
            return Err(SyntaxError::new(&ability.head, why));
        }
        let mut has_chosen = false;
        for clause in &ability.clauses {
            parts.clause(clause);
            let fault = if self.form == Form::Standing {
                fault_in_standing(clause)
            } else {
                fault_in_passing(clause)
            };
            if let Some(why) = fault
                .or_else(|| fault_in_effect(clause.effect()?))
                .or_else(|| self.fault_in_subject(clause.effect()?))
                .or_else(|| self.fault_in_names(role, &parts, has_chosen))
            {
                return Err(SyntaxError::new(&clause.span, why));
            }
            has_chosen |= matches!(clause.op, Op::Choose(_));
        }
        let is_variable = matches!(role, Role::Effect { sign: Sign::Variable, .. })
            || ability.trigger.as_ref().is_some_and(|it| it.sign == Some(Sign::Variable));
        if is_variable
            && !ability
                .clauses
                .iter()
                .any(|clause| matches!(clause.effect(), Some(Effect::Sign(_))))
        {
            return Err(SyntaxError::new(
                &(0..self.text.len()),
                "a variable Action must say when `the action becomes positive` (momentum.variable)",
            ));
        }
        Ok(())
    }

    fn fault_in_head(&self, role: Role) -> Option<&'static str> {
        let (trigger, costs) = (self.ability.trigger.as_ref(), &self.ability.costs);
        let moment = trigger.map(|trigger| trigger.moment);
        let has_dice = |cost: &Cost| matches!(cost, Cost::Pool(_, it) | Cost::Wounds(it) | Cost::Counters(it) | Cost::Discard(it) if !it.dice.is_empty());
        let count = |wanted: fn(&Cost) -> bool| costs.iter().filter(|it| wanted(it)).count();
        let responds = matches!(role, Role::Effect { sign: Sign::Response, .. })
            || costs.iter().any(|cost| matches!(cost, Cost::Response));
        Some(match role {
            _ if responds
                && moment.is_none_or(|it| matches!(it, Moment::Action | Moment::WouldFall)) =>
            {
                "a Response opens with its moment, such as `on ally is attacked` (momentum.response-timing)"
            }
            Role::Effect { sign, .. } if sign != Sign::Response && moment.is_some() => {
                "only a Response has a moment; this happens when the card is played"
            }
            Role::Effect { .. } if self.limit.is_some() || self.ability.optional => {
                "playing a card has no limit and no `may`"
            }
            Role::Effect { .. }
                if costs.iter().any(|cost| matches!(cost, Cost::Wounds(_) | Cost::Counters(_))) =>
            {
                "a card that is being played has no wounds or counters to pay with"
            }
            _ if self.form == Form::Standing && (self.ability.optional || !costs.is_empty()) => {
                "a standing ability has no cost, limit or `may`; give it a trigger"
            }
            _ if moment == Some(Moment::WouldFall) && self.is_optional() => {
                "a replacement is not optional, and has no cost"
            }
            _ if trigger.is_some_and(is_for_the_wrong_kind) => {
                "this moment befalls a player where the group is of cards, or the other way round"
            }
            _ if costs.iter().any(has_dice) => "a cost has no dice",
            _ if count(|it| matches!(it, Cost::Set(_))) > 2
                || count(|it| matches!(it, Cost::Destroy(_))) > 2 =>
            {
                "at most two cards are Set as a cost, and at most two Destroyed"
            }
            _ if trigger
                .and_then(|trigger| trigger.card.as_ref())
                .is_some_and(|group| !is_printed(group)) =>
            {
                NOT_PRINTED
            }
            _ => return None,
        })
    }

    /// What has been Destroyed is out of play, and the subject of a Discard or a play is its player.
    fn fault_in_subject(&self, effect: &Effect) -> Option<&'static str> {
        let trigger = self.ability.trigger.as_ref().filter(|it| {
            matches!(it.moment, Moment::Destroyed | Moment::Discarded | Moment::Played)
        })?;
        let is_the_subject = match (
            &effect.who()?.group.0[..],
            trigger.subject.as_ref().map(|group| &group.0[..]),
        ) {
            ([Filter::It], _)
            | ([Filter::This], Some([Filter::This]))
            | ([Filter::Host], Some([Filter::Host])) => !effect.is_for_players(),
            _ => false,
        };
        is_the_subject
            .then_some("that is not a card in play by then; `fetch` it from the discard pile")
    }

    fn fault_in_names(
        &self,
        role: Role,
        parts: &Parts<'_>,
        has_chosen: bool,
    ) -> Option<&'static str> {
        let has_news =
            self.ability.trigger.as_ref().is_some_and(|trigger| trigger.moment != Moment::Action);
        let is_a_pumps = matches!(
            role,
            Role::Ability { is_on_a_pump: true } | Role::Effect { kind: Kind::Pump, .. }
        );
        let reads_raging = parts.has(|it| matches!(it, Filter::Raging));
        Some(match role {
            _ if !has_chosen && parts.has(|it| matches!(it, Filter::Chosen | Filter::Earlier)) => {
                "nothing is chosen yet: `choose` first"
            }
            _ if !has_news && parts.has(|it| matches!(it, Filter::It | Filter::Source)) => {
                "this names what set it off, so it needs a moment, such as `on ally is attacked`"
            }
            _ if !is_a_pumps && parts.has(|it| matches!(it, Filter::Host)) => {
                "only a Pump has a `host`; in what it grants, that is `self`"
            }
            Role::Effect { kind: Kind::QuickHit, .. }
                if parts.has(|it| matches!(it, Filter::This | Filter::Carrier)) =>
            {
                "a Quick-Hit is never in play, so it has no `self`; say whom, as in `attacker is raging`"
            }
            _ if self.form == Form::Standing && parts.reads_a_stat() => {
                "a standing ability cannot depend on a statistic"
            }
            _ if reads_raging
                && self.hooks.standing & (Stat::Rage.bit() | Stat::Blank.bit()) != 0 =>
            {
                "a standing change to Rage, or to having abilities, cannot depend on Raging"
            }
            _ => return None,
        })
    }
}

fn fault_in_standing(clause: &Clause<Words>) -> Option<&'static str> {
    Some(match &clause.op {
        Op::Unless(..) | Op::Jump(_) => return None,
        Op::Do(effect, span) => match effect.stat() {
            None => "this happens once, so it needs a trigger, such as `positive action:`",
            Some(stat) if (Stat::Ward..=Stat::WardDirect).contains(&stat) => {
                "what is prevented is used up; for always, say `takes -1 damage`"
            }
            _ if span.is_some() => "a standing ability has no duration",
            _ if effect.who().is_some_and(|who| who.random)
                || effect.amount().is_some_and(|it| !it.dice.is_empty()) =>
            {
                "a standing ability leaves nothing to chance"
            }
            _ => return None,
        },
        Op::May(_) | Op::Choose(_) | Op::Roll(_) => {
            "a standing ability makes no choice or roll; give it a trigger"
        }
    })
}

fn fault_in_passing(clause: &Clause<Words>) -> Option<&'static str> {
    let Op::Do(effect, Some(_)) = &clause.op else { return None };
    (effect.stat().is_none() && !matches!(effect, Effect::Control(_)))
        .then_some("this happens once, so it has no duration")
}

fn fault_in_effect(effect: &Effect) -> Option<&'static str> {
    let group = &effect.who()?.group.0;
    let could_be_either = group
        .iter()
        .any(|it| matches!(it, Filter::It | Filter::Source | Filter::Chosen | Filter::Earlier));
    let is_players = names_players(group);
    let is_for_either =
        effect.stat().is_some_and(|stat| (Stat::Deals..=Stat::DealsDirect).contains(&stat));
    Some(match effect {
        _ if effect.to().is_some_and(|to| to.random) => "name one card here, or `choose` one first",
        _ if effect.is_for_players() && !is_players && !could_be_either => {
            "this is for players: `you`, `each opponent` or `controller of` a card"
        }
        _ if !effect.is_for_players() && is_players && !is_for_either => {
            "this is for cards in play, and not for players"
        }
        Effect::Fetch { card, .. } if !is_printed(card) => NOT_PRINTED,
        Effect::Fetch { source: Source::Deck | Source::Under, .. }
            if !matches!(group[..], [Filter::You]) =>
        {
            "only your own Deck, and your own cards under a card, can be searched"
        }
        _ => return None,
    })
}
