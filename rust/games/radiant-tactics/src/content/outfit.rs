//! Makes a kit of a unit's card and what a setup adds to it.

use lanista_core::content::{Faults, Path, refuse};
use lanista_core::hint::advice;

use super::Options;
use super::entry::{Entry, pair};
use super::kit::{AiLine, AiPlan, AiTarget, Base, Dice, Kit, MAX_STYLES, Rune, Standing};
use super::library::{Compiled, Library};
use super::schema::{Back, Line, MasteryCard, Member, SpecialCard, UnitCard};
use super::texts::unique;
use crate::ability::{Effect, Holding, Period, PowerId, Source};
use crate::figure::{Items, Slot};
use crate::stat::Stat;
use crate::terms::{GearKind, Level};

/// A mastery as one unit has it.
pub struct Trained<'a> {
    pub mastery: &'a Compiled<MasteryCard, 3>,
    pub level: Level,
    /// What the unit names for it.
    pub weapons: Vec<String>,
    pub trees: Vec<String>,
}

/// A kit in the making. Its methods are spread over this file, `armoury` and `spellbook`.
pub struct Outfitter<'a> {
    pub library: &'a Library,
    pub kit: Kit,
    pub path: &'a Path,
    pub trained: Vec<Trained<'a>>,
    pub equips: Vec<GearKind>,
    /// Its abilities so far, each with where it is from.
    pub holdings: Vec<(PowerId, Source)>,
    /// The slots that are locked.
    pub locks: i32,
}

/// What a unit has from the battle and its squad.
#[derive(Clone, Copy, Default)]
pub struct Extras<'a> {
    pub options: Options,
    /// What the setup grants every unit.
    pub granted: &'a [Entry],
    /// The runes that a Smith shares with it.
    pub runes: &'a [Rune],
    /// How many summons it keeps, each of which locks a slot.
    pub summons: i32,
}

pub fn outfit(
    library: &Library,
    member: &Member,
    extras: Extras<'_>,
    path: &Path,
) -> Result<Kit, Faults> {
    if member.card.is_empty() {
        return Err(Faults::one(path.clone(), "`card` is missing"));
    }
    let unit = library.units.get(&member.card, &path.join("card"))?;
    let (card, own) = (&unit.fields, &Path::card("unit", &member.card));
    let both = |key, of_card: &[String], of_member: &[String]| -> Result<Vec<Entry>, Faults> {
        Ok([Entry::list(of_card, own, key)?, Entry::list(of_member, path, key)?].concat())
    };
    let mut it = Outfitter {
        library,
        kit: bare_kit(library, unit, member, extras.options, own)?,
        path,
        trained: Vec::new(),
        equips: [&card.equips[..], &member.equips].concat(),
        holdings: unit.abilities[0].iter().map(|&id| (id, Source::Innate)).collect(),
        locks: extras.summons,
    };
    both("masteries", &card.masteries, &member.masteries)?
        .iter()
        .try_for_each(|entry| it.train(entry))?;
    it.carry(card, member, own)?;
    let is_spell = |entry: &Entry| library.spells.iter().any(|it| library[it.card].id == entry.id);
    let (mut spells, granted): (Vec<Entry>, Vec<Entry>) =
        both("granted", &card.granted, &member.granted)?.into_iter().partition(is_spell);
    let (common_spells, events): (Vec<Entry>, Vec<Entry>) =
        extras.granted.iter().cloned().partition(is_spell);
    spells.extend(common_spells);
    let specials =
        it.specials(&granted, &Entry::list(&member.specials, path, "specials")?, &events)?;
    it.learn_masteries();
    it.take_up_weapons(&specials)?;
    it.borrow_runes(extras.runes)?;
    it.learn_spells(spells, Entry::list(&member.spells, path, "spells")?)?;
    let stock =
        member.stock.as_ref().map(|id| (id, path)).or(card.stock.as_ref().map(|id| (id, own)));
    it.kit.stock =
        stock.map(|(id, path)| library.find_style(id, &path.join("stock"))).transpose()?;
    let is_ranged = it.kit.weapons.first().is_some_and(|first| !it.kit.melee.contains(first));
    it.kit.line =
        member.line.or(card.line).unwrap_or(if is_ranged { Line::Back } else { Line::Front });
    it.finish()
}

fn bare_kit(
    library: &Library,
    unit: &Compiled<UnitCard>,
    member: &Member,
    options: Options,
    own: &Path,
) -> Result<Kit, Faults> {
    let card = &unit.fields;
    let mut base = Base::default();
    base[Stat::Move] = member.movement.unwrap_or(card.movement).0;
    base[Stat::Slots] = member.focus.unwrap_or(card.focus).0;
    let given = [member.toughness, member.armor, member.block, member.dodge, member.will];
    for (at, printed) in
        [card.toughness, card.armor, card.block, card.dodge, card.will].into_iter().enumerate()
    {
        base[Stat::from_index(at)] = given[at].unwrap_or(printed).0;
    }
    let dice = match card
        .charge_dice
        .as_ref()
        .map(|text| pair(text, 'd').or_else(|| pair(&format!("1{text}"), 'd')))
    {
        None => options.charge_dice(),
        Some(Some([count @ 1..=4, sides @ 2..=20])) => Dice { count, sides },
        Some(_) => {
            return refuse(
                own,
                "charge-dice",
                "write up to four dice of 2 to 20 sides, such as `2d3`",
            );
        }
    };
    Ok(Kit {
        card: unit.card,
        name: member.name.clone().unwrap_or_else(|| library[unit.card].name.clone()),
        class: member.class.unwrap_or(card.class),
        size: card.size.map_or(1, |size| size.0 as u8),
        dice,
        burst: member.back == Back::Burst,
        tags: card.tags.iter().chain(&member.tags).map(|tag| tag.trim().to_lowercase()).collect(),
        ai: Entry::list(&card.ai, own, "ai")?.into_iter().map(ai_line).collect::<Result<_, _>>()?,
        cards: vec![unit.card],
        base,
        ..Kit::default()
    })
}

fn ai_line(mut entry: Entry) -> Result<AiLine, Faults> {
    let rolls = pair(&entry.id, '-').or_else(|| entry.id.parse().ok().map(|roll| [roll, roll]));
    let perches = entry.take("perch");
    match (rolls, &entry.words[..]) {
        (Some([low @ 1..=10, high @ 1..=10]), [plan, target]) if low <= high => Ok(AiLine {
            rolls: low..=high,
            plan: AiPlan::named(plan).or_else(|why| entry.refuse(why))?,
            target: AiTarget::named(target).or_else(|why| entry.refuse(why))?,
            perches,
        }),
        _ => entry.refuse("write the rolls of a d10, a plan and a target, such as `5-8 flank nearest`, then `perch` if it does"),
    }
}

impl<'a> Outfitter<'a> {
    pub fn hold(&mut self, abilities: &[PowerId], source: Source) {
        self.holdings.extend(abilities.iter().map(|&id| (id, source)));
    }

    /// What its abilities that never vary come to so far.
    pub fn constant(&self, stat: Stat) -> i32 {
        let constants = self.holdings.iter().filter(|it| is_constant(it.1)).flat_map(|&(id, _)| {
            let power = &self.library[id];
            power.modifiers().filter(move |it| it.stat == stat).filter_map(|it| power.constant(&it))
        });
        constants.fold(self.kit.base[stat], |sum, more| stat.combine(sum, more))
    }

    pub fn has_effect(&self, test: impl Fn(&Effect) -> bool) -> bool {
        self.holdings.iter().any(|&(id, _)| self.library[id].effects().any(&test))
    }

    fn mastery(&self, entry: &Entry) -> Result<&'a Compiled<MasteryCard, 3>, Faults> {
        let (masteries, long) = (&self.library.masteries, format!("{}-mastery", entry.id));
        if masteries.has(&long) || masteries.has(&entry.id) {
            return masteries
                .get(if masteries.has(&long) { &long } else { &entry.id }, &entry.path);
        }
        let names = masteries.ids().map(|id| id.trim_end_matches("-mastery"));
        entry.refuse(format!("there is no mastery `{}`; {}", entry.id, advice(&entry.id, names)))
    }

    fn train(&mut self, entry: &Entry) -> Result<(), Faults> {
        let (library, mastery) = (self.library, self.mastery(entry)?);
        let Some(level) = entry.level.filter(|&level| level > Level::Untrained) else {
            return entry
                .refuse(format!("give its level, as in `{}(N)`, `(A)` or `(M)`", entry.id));
        };
        let (trees, weapons): (Vec<String>, Vec<String>) =
            entry.words.iter().cloned().partition(|it| library.trees.has(it));
        for weapon in &weapons {
            self.kit.cards.push(library[library.find_weapon(weapon, &entry.path)?].card);
        }
        let (card, at) = (&mastery.fields, level.index() - 1);
        if let Some(most) = card.weapons.filter(|most| weapons.len() > most.0 as usize) {
            return entry.refuse(format!("this mastery is for at most {} kind of weapon", most.0));
        }
        let most = card.trees.get(at).map_or(0, |most| most.0 as usize);
        let is_open = |tree: &String| {
            library
                .trees
                .get(tree, &entry.path)
                .is_ok_and(|it| Some(&it.fields.family) == card.family.as_ref())
        };
        if trees.len() > most || !trees.iter().all(is_open) {
            return entry.refuse(format!(
                "at this level it picks at most {most} trees, of the family `{}`",
                card.family.as_deref().unwrap_or("none")
            ));
        }
        self.kit.cards.push(mastery.card);
        self.equips.extend(&card.equips);
        // A mastery that is given twice counts at the higher level.
        match self.trained.iter_mut().find(|it| it.mastery.card == mastery.card) {
            Some(known) if known.level >= level => {}
            Some(known) => *known = Trained { mastery, level, weapons, trees },
            None => self.trained.push(Trained { mastery, level, weapons, trees }),
        }
        Ok(())
    }

    /// The weapons that it names for a mastery, or all if it names none.
    pub fn covered(&self, trained: &Trained<'_>) -> Items {
        let is_named = |item| {
            trained
                .weapons
                .contains(&self.library[self.kit.gear[crate::figure::Item::index(item)].card].id)
        };
        if trained.weapons.is_empty() {
            Items(u16::MAX)
        } else {
            self.kit.weapons.such_that(is_named)
        }
    }

    fn learn_masteries(&mut self) {
        for at in 0..self.trained.len() {
            let (Trained { mastery, level, .. }, source) =
                (&self.trained[at], Source::Mastery(self.covered(&self.trained[at])));
            let abilities = mastery.abilities[..level.index()].concat();
            self.hold(&abilities, source);
        }
    }

    /// Takes up its specials, and returns those that are for weapons. Only events add up.
    fn specials(
        &mut self,
        granted: &[Entry],
        equipped: &[Entry],
        events: &[Entry],
    ) -> Result<Vec<&'a Compiled<SpecialCard>>, Faults> {
        let (library, mut all) = (self.library, Vec::<&Compiled<SpecialCard>>::new());
        for (at, entry) in granted.iter().chain(equipped).chain(events).enumerate() {
            let special = library.specials.get(&entry.id, &entry.path)?;
            entry.end(&[])?;
            let is_event = at >= granted.len() + equipped.len();
            if !is_event && all.iter().any(|it| it.card == special.card) {
                continue;
            }
            if at >= granted.len() && !is_event {
                self.check_special(entry, &special.fields, &all)?;
                self.locks += special.fields.lock.0;
            }
            self.kit.cards.push(special.card);
            all.push(special);
        }
        for special in all.iter().filter(|it| it.fields.weapons.is_empty()) {
            self.hold(
                &special.abilities[0],
                if special.fields.disease { Source::Disease } else { Source::Innate },
            );
        }
        all.retain(|it| !it.fields.weapons.is_empty());
        Ok(all)
    }

    /// `fighter.jutsu`, `trooper.formation`
    fn check_special(
        &self,
        entry: &Entry,
        special: &SpecialCard,
        others: &[&Compiled<SpecialCard>],
    ) -> Result<(), Faults> {
        if let Some(word) = special
            .one_of
            .as_ref()
            .filter(|_| others.iter().any(|it| it.fields.one_of == special.one_of))
        {
            return entry.refuse(format!("a unit has only one {word}"));
        }
        let Some(text) = &special.needs else { return Ok(()) };
        let need = Entry::read(text, &entry.path)?;
        let is_it = |it: &Trained<'_>| {
            self.library[it.mastery.card].id.trim_end_matches("-mastery")
                == need.id.trim_end_matches("-mastery")
        };
        if self.trained.iter().any(|it| is_it(it) && Some(it.level) >= need.level) {
            return Ok(());
        }
        entry.refuse(format!("this needs {text}; under `granted` it would need nothing"))
    }

    /// Gives something that can be used up its slot.
    pub fn mark(&mut self, holding: Holding, label: &str, period: Period) -> Result<Slot, Faults> {
        let (slot, kit) = (Slot::from_index(self.kit.uses.len()), &mut self.kit);
        if kit.uses.len() == Slot::COUNT {
            return Err(Faults::one(
                self.path.clone(),
                format!("a unit has at most {} abilities that are used or limited", Slot::COUNT),
            ));
        }
        kit.use_labels.push(unique(label, kit.use_labels.iter()));
        kit.uses.push(Holding { slot: Some(slot), ..holding });
        match period {
            Period::Phase => kit.each_phase |= slot,
            Period::Turn => kit.each_turn |= slot,
            Period::Battle => {}
        }
        Ok(slot)
    }

    /// Files each ability where the rules will look for it.
    fn finish(mut self) -> Result<Kit, Faults> {
        let library = self.library;
        self.kit.styles.extend(self.kit.stock);
        self.kit.can_leap = self.has_effect(|effect| matches!(effect, Effect::Leap));
        for (ability, source) in std::mem::take(&mut self.holdings) {
            let (power, mut holding) = (&library[ability], Holding { ability, source, slot: None });
            holding.slot =
                power.limit().map(|period| self.mark(holding, &power.label, period)).transpose()?;
            let kit = &mut self.kit;
            match power.moment() {
                Some(moment) if moment.is_activated() => {
                    kit.activated |= crate::figure::Slots::of(holding.slot)
                }
                Some(moment) => {
                    kit.listeners[moment.index()].push(holding);
                    kit.moments |= moment;
                }
                None => file_standing(library, kit, holding),
            }
        }
        self.kit.standing.sort_by_key(|it| (it.holding.ability.0, it.clause));
        self.kit.base[Stat::FocusCap] -= self.locks;
        if self.kit.styles.len() > MAX_STYLES {
            return Err(Faults::one(
                self.path.clone(),
                format!("a unit fights in at most {MAX_STYLES} styles"),
            ));
        }
        Ok(self.kit)
    }
}

/// Whether nothing in a battle can take such an ability away.
fn is_constant(source: Source) -> bool {
    matches!(source, Source::Innate | Source::Mastery(_))
}

fn file_standing(library: &Library, kit: &mut Kit, holding: Holding) {
    let power = &library[holding.ability];
    for effect in power.effects() {
        match effect {
            Effect::Tag(tag) => kit.tags.push(tag.clone()),
            Effect::FightsIn(style) if !kit.styles.contains(&library.style_named(style)) => {
                kit.styles.push(library.style_named(style))
            }
            _ => {}
        }
    }
    for modifier in power.modifiers() {
        let stat = modifier.stat;
        match power.constant(&modifier).filter(|_| is_constant(holding.source)) {
            Some(value) => kit.base[stat] = stat.combine(kit.base[stat], value),
            None => {
                kit.standing.push(Standing { stat, holding, clause: modifier.clause });
                kit.varying |= stat;
                if !modifier.is_own() {
                    kit.auras |= stat;
                }
            }
        }
    }
}
