//! The dice and the log: all that a rule touches outside the state.

use std::fmt;

use crate::hand::Call;
use crate::{Rng, Stream};

/// One thing that a rule asks of chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// A die with this many sides.
    Die(u8),
    /// One of this many things, counted from 1.
    Pick(u8),
}

impl Request {
    /// Every possible result, with its weight.
    pub fn results(self) -> impl Iterator<Item = (u8, u64)> {
        (1..=self.size()).map(|result| (result, 1))
    }

    pub(crate) fn size(self) -> u8 {
        let (Self::Die(size) | Self::Pick(size)) = self;
        size
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Die(sides) => write!(f, "a D{sides}"),
            Self::Pick(count) => write!(f, "a random pick from 1 to {count}"),
        }
    }
}

/// The first way in which a tape of given results failed the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TapeFault {
    #[error("the dice ran out: the rules ask for {0}")]
    RanOut(Request),
    #[error("{result} is not a result of {request}")]
    Impossible { request: Request, result: u8 },
}

#[derive(Clone, Debug)]
struct Tape {
    rest: std::vec::IntoIter<u8>,
    fault: Option<TapeFault>,
    /// Of the first die past the end: a result of each reading, and how many read so.
    readings: Vec<(u8, u64)>,
    /// If it holds dice that people rolled: the next die, or the first past the end.
    call: Option<Call>,
}

impl Tape {
    fn new(results: Vec<u8>, call: Option<Call>) -> Self {
        Self { rest: results.into_iter(), fault: None, readings: Vec::new(), call }
    }

    #[cold]
    fn will_read(&mut self, sides: u8, read: &dyn Fn(u8) -> u8) {
        if self.rest.len() > 0 || self.fault.is_some() {
            return;
        }
        for result in 1..=sides {
            match self.readings.iter_mut().find(|known| read(known.0) == read(result)) {
                Some((_, weight)) => *weight += 1,
                None => self.readings.push((result, 1)),
            }
        }
    }

    fn next(&mut self, request: Request, events: usize) -> Option<u8> {
        if let Some(call) = &mut self.call {
            if matches!(request, Request::Pick(_)) || self.fault.is_some() {
                return None;
            }
            call.events = events;
        }
        let fault = match self.rest.next() {
            Some(result) if request.results().any(|(known, _)| known == result) => {
                self.call.iter_mut().for_each(Call::cross_one_off);
                return Some(result);
            }
            Some(result) => TapeFault::Impossible { request, result },
            None => TapeFault::RanOut(request),
        };
        self.fault.get_or_insert(fault);
        None
    }
}

/// What happened at a table.
#[derive(Clone, Debug)]
struct Log<E> {
    dice: Vec<u8>,
    events: Vec<E>,
}

const TOPICS: usize = 509;

/// Gives the nth die about a topic the same result, whatever else has been rolled.
#[derive(Clone, Debug)]
struct Topics {
    luck: u64,
    /// Topics that share a place here are only paired less well.
    rolled: [u16; TOPICS],
}

impl Topics {
    fn die(&mut self, topic: u32, sides: u8) -> u8 {
        let rolled = &mut self.rolled[topic as usize % TOPICS];
        *rolled = rolled.wrapping_add(1);
        let number = u64::from(topic) << 32 | u64::from(*rolled) << 16;
        Rng::new(self.luck, number, Stream::Dice).below(sides.into()) as u8 + 1
    }
}

/// Dice, seeded or from a tape, and an optional log. No rule reads the log.
#[derive(Clone, Debug)]
pub struct Table<E> {
    rng: Rng,
    tape: Option<Tape>,
    log: Option<Log<E>>,
    topics: Option<Box<Topics>>,
}

impl<E> Table<E> {
    pub fn new(rng: Rng) -> Self {
        Self { rng, tape: None, log: None, topics: None }
    }

    /// The dice of match `number` in the run that has `seed`.
    pub fn seeded(seed: u64, number: u64) -> Self {
        Self::new(Rng::new(seed, number, Stream::Dice))
    }

    /// Dice that give `results` in order. Where those fail, seeded dice let the rules run to their
    /// next stop, and [`Table::fault`] says that the state is to be thrown away.
    pub fn taped(results: Vec<u8>) -> Self {
        Self { tape: Some(Tape::new(results, None)), ..Self::seeded(0, 0) }
    }

    /// Takes its dice from those that people rolled, or with `None` stops doing so.
    pub fn hand_in(&mut self, rolled: Option<&[u8]>) {
        if rolled.is_some() || self.is_by_hand() {
            self.tape = rolled.map(|rolled| Tape::new(rolled.to_vec(), Some(Call::default())));
        }
    }

    #[inline]
    pub fn is_by_hand(&self) -> bool {
        self.tape.as_ref().is_some_and(|tape| tape.call.is_some())
    }

    fn open_call(&mut self) -> Option<&mut Call> {
        self.tape.as_mut().filter(|tape| tape.fault.is_none())?.call.as_mut()
    }

    /// Use [`crate::call`].
    #[cold]
    pub fn call(&mut self, count: u8, purpose: String) {
        if let Some(call) = self.open_call() {
            *call = Call { count, purpose, ..Call::default() };
        }
    }

    /// Names the faces of the very next die, for people who roll it.
    #[inline]
    pub fn will_show(&mut self, faces: impl IntoIterator<Item = impl ToString>) {
        if let Some(call) = self.open_call() {
            call.faces = faces.into_iter().map(|face| face.to_string()).collect();
        }
    }

    /// The die at which those that people rolled ran out or failed.
    pub fn last_call(&self) -> Option<&Call> {
        self.tape.as_ref()?.call.as_ref()
    }

    /// Dice for comparing lines of play: those with the same `luck` roll alike about each topic.
    pub fn paired(luck: u64) -> Self {
        let topics = Some(Box::new(Topics { luck, rolled: [0; TOPICS] }));
        Self { topics, ..Self::seeded(luck, 0) }
    }

    /// Changes the generator of the dice that have no topic.
    pub fn reseed(&mut self, rng: Rng) {
        self.rng = rng;
    }

    /// The same table, keeping its dice and events from now on.
    pub fn logged(self) -> Self {
        Self { log: Some(Log { dice: Vec::new(), events: Vec::new() }), ..self }
    }

    #[inline]
    pub fn die(&mut self, sides: u8) -> u8 {
        self.ask(Request::Die(sides))
    }

    /// A die like any other, except at a [`Table::paired`].
    #[inline]
    pub fn die_about(&mut self, topic: u32, sides: u8) -> u8 {
        match &mut self.topics {
            Some(topics) => topics.die(topic, sides),
            None => self.die(sides),
        }
    }

    /// Promises that the very next die matters only by what `read` makes of it, so that exact odds
    /// need try only one result of each reading.
    #[inline]
    pub fn will_read<T: Into<u8>>(&mut self, sides: u8, read: impl Fn(u8) -> T) {
        if let Some(tape) = &mut self.tape {
            tape.will_read(sides, &|result| read(result).into());
        }
    }

    /// An index below `count`. Chance is not asked when there is only one.
    #[inline]
    pub fn pick(&mut self, count: u8) -> usize {
        if count == 1 { 0 } else { usize::from(self.ask(Request::Pick(count))) - 1 }
    }

    #[inline]
    fn ask(&mut self, request: Request) -> u8 {
        let events = || self.log.as_ref().map_or(0, |log| log.events.len());
        let given = self.tape.as_mut().and_then(|tape| tape.next(request, events()));
        let result = given.unwrap_or_else(|| self.rng.below(request.size().into()) as u8 + 1);
        if let Some(log) = &mut self.log {
            log.dice.push(result);
        }
        result
    }

    #[inline]
    pub fn emit(&mut self, event: E) {
        if let Some(log) = &mut self.log {
            log.events.push(event);
        }
    }

    /// Whether events are kept, so that one which is costly to make is worth making.
    #[inline]
    pub fn is_logged(&self) -> bool {
        self.log.is_some()
    }

    /// Empties the log, and returns its dice and events.
    pub fn take_log(&mut self) -> (Vec<u8>, Vec<E>) {
        let take = |log: &mut Log<E>| (log.dice.split_off(0), log.events.split_off(0));
        self.log.as_mut().map(take).unwrap_or_default()
    }

    pub fn fault(&self) -> Option<TapeFault> {
        self.tape.as_ref()?.fault
    }

    /// If the tape has run out, the results that could come next and can be told apart, by weight.
    pub fn continuations(&self) -> Option<Vec<(u8, u64)>> {
        let tape = self.tape.as_ref()?;
        let TapeFault::RanOut(request) = tape.fault? else { return None };
        Some(if tape.readings.is_empty() {
            request.results().collect()
        } else {
            tape.readings.clone()
        })
    }

    /// The results on the tape that no rule has asked for.
    pub fn spare(&self) -> &[u8] {
        self.tape.as_ref().map_or(&[], |tape| tape.rest.as_slice())
    }

    pub fn rng(&self) -> &Rng {
        &self.rng
    }
}
