//! A state as the rules of thumb read it. They ask for the same few stats again and again, and the
//! state does not change meanwhile, so each is worked out once.

use std::cell::Cell;
use std::ops::Deref;

use crate::Look;
use crate::ability::Stat;
use crate::thing::{MAX_PIECES, MAX_SEATS, Thing};

/// Each number of each thing, plus 1; or 0 until it is asked for.
pub(crate) struct Memory([[Cell<u16>; Stat::NUMBERS]; MAX_PIECES + MAX_SEATS]);

impl Default for Memory {
    #[inline]
    fn default() -> Self {
        Self([const { [const { Cell::new(0) }; Stat::NUMBERS] }; MAX_PIECES + MAX_SEATS])
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Mind<'a> {
    look: Look<'a>,
    memory: &'a Memory,
}

impl<'a> Mind<'a> {
    pub fn new(look: Look<'a>, memory: &'a Memory) -> Self {
        Self { look, memory }
    }

    #[inline(always)]
    pub fn stat(self, thing: Thing, stat: Stat) -> i32 {
        let Some(known) = self.memory.0[thing.index()].get(stat.index()) else {
            return self.look.stat(thing, stat);
        };
        if known.get() == 0 {
            known.set(self.look.stat(thing, stat) as u16 + 1);
        }
        debug_assert_eq!(i32::from(known.get()) - 1, self.look.stat(thing, stat));
        i32::from(known.get()) - 1
    }
}

impl<'a> Deref for Mind<'a> {
    type Target = Look<'a>;

    #[inline]
    fn deref(&self) -> &Look<'a> {
        &self.look
    }
}
