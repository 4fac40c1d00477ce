//! Random rosters in any game.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use lanista_agents::Record;
use lanista_agents::draw::{Draw, Fielding, is_watched};
use lanista_core::Playable;
use lanista_core::content::{Faults, Spec};
use serde_json::{Value, json};

use super::Plan;

pub trait AnyDraw: Send + Sync {
    fn teams(&self) -> u8;
    fn recruits(&self) -> Value;
    /// All that is needed to play match `number` outside.
    fn staging(&self, number: u64) -> Result<Value, String>;
    fn run(
        &self,
        plan: &Plan<'_>,
        numbers: Range<u64>,
        go_on: &mut dyn FnMut(u64) -> bool,
    ) -> Result<Vec<(Record, Fielding)>, String>;
}

struct WithArena<G>(Draw<G>, Mutex<Option<G>>);

pub fn new_draw<G: Playable>(
    spec: Spec,
    focus: &[String],
    seed: u64,
) -> Result<Box<dyn AnyDraw>, Faults> {
    Ok(Box::new(WithArena(Draw::<G>::new(spec, focus, seed)?, Mutex::default())))
}

impl<G: Playable> AnyDraw for WithArena<G> {
    fn teams(&self) -> u8 {
        self.0.teams()
    }

    fn recruits(&self) -> Value {
        json!(self.0.recruits)
    }

    fn staging(&self, number: u64) -> Result<Value, String> {
        let mut arena = self.1.lock().unwrap_or_else(PoisonError::into_inner);
        let (rosters, layer) = self.0.layer(number, arena.get_or_insert_with(|| self.0.arena()))?;
        let uses = is_watched(number / u64::from(self.teams())).then_some(G::USES);
        Ok(json!({ "rosters": rosters, "layer": layer, "uses": uses }))
    }

    fn run(
        &self,
        plan: &Plan<'_>,
        numbers: Range<u64>,
        go_on: &mut dyn FnMut(u64) -> bool,
    ) -> Result<Vec<(Record, Fielding)>, String> {
        self.0.run(plan.kinds, plan.lineup, numbers, plan.jobs, go_on)
    }
}
