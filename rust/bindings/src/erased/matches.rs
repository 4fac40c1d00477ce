//! A match of any game.

use std::sync::Arc;

use lanista_agents::Agent;
use lanista_core::history::{Decision, Entry, Match, Misroll};
use lanista_core::{Illegal, Playable, Rng, Status, TapeFault, Unreadable};
use serde_json::Value;

use super::AnyDecision;
use crate::errors::GoOn;

pub enum Refusal {
    Unreadable(Unreadable),
    Illegal(Illegal),
    Misrolled(Misroll),
}

pub trait AnyMatch: Send + Sync {
    fn copy(&self) -> Box<dyn AnyMatch>;
    fn now(&self) -> Arc<dyn AnyDecision>;
    fn status(&self) -> Status;
    fn decisions(&self) -> usize;
    fn play_text(&mut self, text: &str) -> Result<(), Refusal>;
    fn play_by_hand(&mut self, text: &str, rolled: &[u8]) -> Result<(), Refusal>;
    fn begun_by_hand(&self, rolled: &[u8]) -> Result<Box<dyn AnyMatch>, Misroll>;
    /// Plays an action that was listed for `listed`, which need not be the present decision.
    fn play_listed(&mut self, listed: &Arc<dyn AnyDecision>, index: usize) -> Result<(), Refusal>;
    /// Lets each seat's agent play, until a seat that has none must decide or `go_on` cuts a search short.
    fn play_on(&mut self, agents: &mut [Option<Agent>], go_on: GoOn<'_>);
    fn entries(&self, first: usize, scenes: bool) -> Vec<Entry>;
    fn position(&self) -> Value;
    fn rng(&self) -> &Rng;
    fn tape(&self) -> (Option<TapeFault>, &[u8]);
}

impl<G: Playable> AnyMatch for Match<G> {
    fn copy(&self) -> Box<dyn AnyMatch> {
        Box::new(self.clone())
    }

    fn now(&self) -> Arc<dyn AnyDecision> {
        Match::now(self).clone()
    }

    fn status(&self) -> Status {
        self.now().game.status(&self.now().state)
    }

    fn decisions(&self) -> usize {
        Match::decisions(self)
    }

    fn play_text(&mut self, text: &str) -> Result<(), Refusal> {
        let action =
            self.now().game.parse_action(&self.now().state, text).map_err(Refusal::Unreadable)?;
        self.play(action).map_err(Refusal::Illegal)
    }

    fn play_by_hand(&mut self, text: &str, rolled: &[u8]) -> Result<(), Refusal> {
        let Decision { game, state, .. } = &**self.now();
        let action = game.parse_action(state, text).map_err(Refusal::Unreadable)?;
        game.check(state, action).map_err(Refusal::Illegal)?;
        Match::play_by_hand(self, action, rolled).map_err(Refusal::Misrolled)
    }

    fn begun_by_hand(&self, rolled: &[u8]) -> Result<Box<dyn AnyMatch>, Misroll> {
        Ok(Box::new(Match::begun_by_hand(self, rolled)?))
    }

    fn play_listed(&mut self, listed: &Arc<dyn AnyDecision>, index: usize) -> Result<(), Refusal> {
        if std::ptr::addr_eq(Arc::as_ptr(listed), Arc::as_ptr(self.now())) {
            self.play_legal(self.now().legal[index]);
            return Ok(());
        }
        // Typed text has short forms, and an old action must not be taken for one of them.
        let (text, now) = (listed.text(index), self.now());
        let action = now.game.parse_action(&now.state, &text).map_err(Refusal::Unreadable)?;
        if now.legal.contains(&action) && now.game.action_text(&now.state, action) != text {
            return Err(Refusal::Unreadable(Unreadable("it was listed for another moment".into())));
        }
        self.play(action).map_err(Refusal::Illegal)
    }

    fn play_on(&mut self, agents: &mut [Option<Agent>], go_on: GoOn<'_>) {
        Match::play_on(self, |game, world, seat, legal| {
            let agent = agents.get_mut(usize::from(seat))?.as_mut()?;
            let mut is_whole = true;
            let go_on = &mut || {
                is_whole = go_on();
                is_whole
            };
            let choice = agent.choose(game, world, seat, legal, go_on);
            is_whole.then_some(choice)
        });
    }

    fn entries(&self, first: usize, scenes: bool) -> Vec<Entry> {
        Match::entries(self, first, scenes)
    }

    fn position(&self) -> Value {
        self.now().game.write_position(&self.now().state)
    }

    fn rng(&self) -> &Rng {
        self.table().rng()
    }

    fn tape(&self) -> (Option<TapeFault>, &[u8]) {
        (self.table().fault(), self.table().spare())
    }
}
