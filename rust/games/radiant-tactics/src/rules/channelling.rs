//! Spells that are kept up, what that takes of the caster, and miscasts.

use lanista_core::{Illegal, require};

use crate::ability::{Frame, Source};
use crate::content::Lock;
use crate::event::Event;
use crate::figure::Slot;
use crate::stat::Stat;
use crate::state::Activation;
use crate::step::{Question, Step};
use crate::terms::{Condition, SpellType};
use crate::unit::Unit;
use crate::work::{Aim, Casting, Form, Task, Work};
use crate::{Look, Play};

impl<'a> Look<'a> {
    /// Its channels, but for those that a Walking Domain keeps for it.
    #[inline(always)]
    fn channels(self, unit: Unit) -> impl Iterator<Item = &'a Casting> {
        let is_domain = move |slot: Slot| self.known(unit, slot).0.lock == Some(Lock::Domain);
        self.works_of(unit).filter_map(move |work| match &work.task {
            Task::Channel(casting) if !casting.slot.is_some_and(is_domain) => Some(casting),
            _ => None,
        })
    }

    pub fn is_channelling(self, unit: Unit, slot: Slot) -> bool {
        self.works_of(unit)
            .any(|work| matches!(work.task, Task::Channel(it) if it.slot == Some(slot)))
    }

    /// Whether it keeps a channel as a novice does.
    #[inline(always)]
    fn is_bound(self, unit: Unit) -> bool {
        self.channels(unit).next().is_some()
            && !self.has(unit, Stat::LightChannel)
            && !self.has(unit, Stat::FreeChannel)
    }

    #[inline]
    fn is_not_leaving(self, unit: Unit) -> Result<(), Illegal> {
        let is_leaving = self.works_of(unit).any(|work| matches!(work.task, Task::Egress { .. }));
        require(!is_leaving, "priest.egress", "it must drop its Egress first")
    }

    #[inline(always)]
    pub fn upkeep_allows_moving(self, unit: Unit) -> Result<(), Illegal> {
        self.is_not_leaving(unit)?;
        require(!self.is_bound(unit), "channel.novice", "it must drop its channel first")
    }

    #[inline(always)]
    pub fn upkeep_allows_acting(self, unit: Unit) -> Result<(), Illegal> {
        self.is_not_leaving(unit)?;
        let is_free = !self.is_bound(unit) || self.has(unit, Stat::QuickChannel);
        require(is_free, "magic.channelling", "its channel takes its action: drop that first")
    }

    /// Whether it must leave its move or its action for a channel (`channel.advanced`).
    #[inline(always)]
    pub fn upkeep_halts(self, now: Activation) -> bool {
        !now.upkept
            && self.channels(now.unit).next().is_some()
            && self.has(now.unit, Stat::LightChannel)
            && !self.has(now.unit, Stat::FreeChannel)
    }

    #[inline]
    pub fn may_channel(self, now: Activation, slot: Slot) -> Result<(), Illegal> {
        let (unit, (known, spell)) = (now.unit, self.known(now.unit, slot));
        require(spell.channels, "magic.channelling", "that spell cannot be channelled")?;
        require(
            self.has(unit, Stat::Channelling),
            "magic.channelling",
            "that needs Channel mastery",
        )?;
        let is_kept = |task: Task| matches!(task, Task::Channel(it) if it.spell == known.spell);
        let is_new = spell.summons.is_some() || !self.works_of(unit).any(|work| is_kept(work.task));
        require(is_new, "magic.channelling", "it is channelling that already")?;
        let is_alone =
            !self.is_bound(unit) || self.channels(unit).all(|it| it.spell == known.spell);
        require(is_alone, "channel.advanced", "a novice keeps one channel at a time")?;
        let has_upkeep = !(now.moved && now.acted)
            || now.upkept
            || self.has(unit, Stat::FreeChannel)
            || self.has(unit, Stat::QuickChannel);
        require(has_upkeep, "channel.advanced", "it has neither its move nor its action left")
    }

    fn is_aura(self, work: &Work) -> bool {
        match &work.task {
            Task::Channel(casting) => self.type_of(casting) == SpellType::Aura,
            task => matches!(task, Task::Melody { repeats: true, .. }),
        }
    }
}

impl Play<'_> {
    /// The next aura or sustained melody that this phase has not had (`turn.auras`).
    pub fn next_aura(&mut self) {
        if self.state.works.is_empty() || self.check_wipe() {
            return;
        }
        let (look, clock) = (self.look(), self.state.clock());
        let Some(at) =
            look.state.works.iter().position(|work| work.stamp < clock && look.is_aura(work))
        else {
            return;
        };
        self.state.works[at].stamp = clock;
        self.then([Step::Auras]);
        match self.state.works[at] {
            Work { task: Task::Channel(casting), .. } => {
                let casting = self.deepen(at, casting);
                self.then([Step::Affect(casting)]);
                self.meditate(at);
            }
            Work { unit, task: Task::Melody { ability, instrument, .. }, .. } => {
                self.emit(Event::Used { unit, ability });
                self.resolve(Frame {
                    ability,
                    source: Source::Held(instrument),
                    ..Frame::bare(unit)
                });
            }
            _ => {}
        }
    }

    fn deepen(&mut self, at: usize, mut casting: Casting) -> Casting {
        casting.potency.level = (casting.potency.level + 1).min(99);
        self.state.works[at].task = Task::Channel(casting);
        casting
    }

    /// In its side's step. One that attacks can be dropped instead.
    pub fn go_on_channelling(&mut self, at: usize, casting: Casting) {
        let (casting, spell) = (self.deepen(at, casting), &self.library()[casting.spell]);
        if spell.attack.is_some() {
            self.ask(Question::Work(self.state.works[at]));
        } else if spell.summons.is_none() {
            self.then([Step::Affect(casting)]);
        }
        self.meditate(at);
    }

    pub fn repeat_channel(&mut self, casting: Casting) {
        let card = self.library()[casting.spell].card;
        self.emit(Event::CardNote {
            unit: casting.caster,
            does: "goes on channelling",
            card,
            rule: "magic.channelling",
        });
        let is_lost = matches!(casting.aim, Aim::Unit(target) if !self.look().spell_targets(&casting).contains(target));
        if !is_lost {
            self.affect(casting);
        }
    }

    /// Starts the auras that it keeps locked, if they are not up (`zealot.domain`).
    #[inline]
    pub fn raise_domains(&mut self, unit: Unit, takes_effect: bool) {
        for slot in self.kit(unit).domains.iter() {
            let look = self.look();
            let is_up = look.is_channelling(unit, slot);
            if !is_up && look.knows(unit, slot) && !look.has(unit, Stat::NoMagic) {
                let casting = self.potentiate(look.casting_of(unit, slot, Form::Channelled));
                self.begin_work(unit, Task::Channel(casting));
                if takes_effect {
                    self.then([Step::Affect(casting)]);
                }
            }
        }
    }

    /// `magic.miscast`
    pub fn miscast(&mut self, unit: Unit) {
        if !self.state.stands(unit) {
            return;
        }
        self.note(unit, "miscasts", "magic.miscast");
        if !self.will_save(unit, false, self.look().has(unit, Stat::SteadyCasting))
            && !self.look().conditions_with(unit, Stat::Immune).contains(Condition::Daze)
        {
            let (activations, figure) =
                (1 + u8::from(self.state.activation_of(unit).is_some()), &mut self.state[unit]);
            figure.miscast = activations;
            figure.set_stacks(Condition::Daze, 1);
            self.emit(Event::Landed { unit, condition: Condition::Daze, stacks: 1, total: 1 });
        }
    }

    /// At the end of its activation.
    #[inline]
    pub fn recover_from_miscast(&mut self, unit: Unit) {
        let (clock, figure) = (self.state.clock(), &mut self.state[unit]);
        let was_last = figure.miscast == 1;
        figure.miscast = figure.miscast.saturating_sub(1);
        if was_last && figure.ends[Condition::Daze] <= clock {
            self.shed(unit, Condition::Daze, u8::MAX, "magic.miscast");
        }
    }
}
