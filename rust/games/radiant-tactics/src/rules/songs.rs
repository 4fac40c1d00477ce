//! Melodies and cadences.

use lanista_core::{Illegal, require};

use crate::ability::{Frame, Moment, Source};
use crate::stat::Stat;
use crate::work::{Task, Work};
use crate::{Look, Play};

impl Look<'_> {
    pub fn may_play(self, frame: &Frame, song: Moment) -> Result<(), Illegal> {
        let (bard, library) = (frame.holder, self.library());
        require(!self.has(bard, Stat::NoMagic), "cond.silence", "it is silenced")?;
        if !song.is_melody() {
            return require(
                self.has(bard, Stat::Cadences),
                "bard.cadence",
                "only an advanced bard plays cadences",
            );
        }
        require(self.has(bard, Stat::Melodies), "bard.melody", "only a bard plays melodies")?;
        let clashes = |work: &Work| match work.task {
            Task::Melody { ability, .. }
                if work.unit.side() == bard.side() && library[ability].moment() == Some(song) =>
            {
                if library[ability].card != library[frame.ability].card {
                    !self.has(bard, Stat::Concert)
                } else {
                    let is_led = self.has(bard, Stat::Unison) || self.has(work.unit, Stat::Unison);
                    !(is_led && self.has(bard, Stat::Concert) && self.has(work.unit, Stat::Concert))
                }
            }
            _ => false,
        };
        require(
            !self.state.works.iter().any(clashes),
            "bard.melody",
            "its side has such a melody active already",
        )
    }
}

impl Play<'_> {
    /// `bard.sustain`, `bard.linger`
    pub fn begin_melody(&mut self, frame: &Frame) {
        let (bard, Source::Held(instrument) | Source::Carried(instrument)) =
            (frame.holder, frame.source)
        else {
            return;
        };
        if !self.look().has(bard, Stat::Linger) {
            for work in self.state.works.iter_mut().filter(|work| work.unit == bard) {
                if let Task::Melody { repeats, .. } = &mut work.task {
                    *repeats = false;
                }
            }
        }
        let repeats = self.look().has(bard, Stat::Sustain);
        self.begin_work(bard, Task::Melody { ability: frame.ability, instrument, repeats });
    }

    /// `gear.songs`
    pub fn end_melodies(&mut self) {
        self.state.works.retain(|work| !matches!(work.task, Task::Melody { .. }));
    }
}
