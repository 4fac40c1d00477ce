//! Joins the cards that the setup names into one game.

use lanista_core::content::{Faults, Path, Spec, read};
use lanista_core::grid::Cells;
use serde_json::Value;

use super::cards::Setup;
use super::pool::{Body, DISCIPLINE_SPELL, Pools};
use super::{Discipline, MAX_DISCIPLINES, Options, Profile, Seating, Standing, StatusOrigin};
use crate::WizardDuel;
use crate::ability::{Moment, Power, PowerId, Slot, Slots};
use crate::model::{Models, Side};
use crate::observe::Sheets;
use crate::state::MAX_STATUSES;

pub fn compile(spec: &Spec) -> Result<WizardDuel, Faults> {
    let mut faults = Faults::default();
    let pools = Pools::read(spec, &mut faults);
    let setup = faults.keep(read(&Value::Object(spec.setup.clone()), &Path::new("setup")));
    let options = faults.keep(read(&Value::Object(spec.options.clone()), &Path::new("options")));
    let linker =
        Linker { pools: &pools, powers: Vec::new(), origins: Vec::new(), cards: Vec::new() };
    match setup.zip(options).and_then(|(setup, options)| faults.keep(linker.link(&setup, options)))
    {
        Some(game) => faults.or(game),
        None => Err(faults),
    }
}

struct Linker<'a> {
    pools: &'a Pools,
    powers: Vec<Power>,
    origins: Vec<StatusOrigin>,
    cards: Vec<String>,
}

impl Linker<'_> {
    fn link(mut self, setup: &Setup, options: Options) -> Result<WizardDuel, Faults> {
        let (pools, path) = (self.pools, Path::new("setup"));
        let arena = pools.arenas.get(&setup.arena, &path.join("arena"))?;
        let spell_card = pools.spell_cards.get(&setup.spell_card, &path.join("spell-card"))?;
        let crowd_card = pools.crowd_cards.get(&setup.crowd_card, &path.join("crowd-card"))?;
        self.cards.extend([&setup.arena, &setup.spell_card, &setup.crowd_card].map(String::clone));

        let fallback = self.add(pools.spells.get(&spell_card.fallback, &path)?);
        let mut spell_rows = [None; 6];
        for (row, id) in
            spell_rows.iter_mut().zip(&spell_card.rows).filter(|(_, id)| *id != DISCIPLINE_SPELL)
        {
            *row = Some(self.add(pools.spells.get(id, &path)?));
        }
        let crowd_rows =
            crowd_card.rows.iter().map(|id| Ok(self.add(pools.crowd_results.get(id, &path)?)));
        let crowd_rows = crowd_rows.collect::<Result<_, Faults>>()?;

        let common = self.origins.len();
        let mut disciplines = Vec::new();
        for (id, path) in on_offer(setup, pools)? {
            let discipline = self.discipline(&id, &path, spell_rows, fallback)?;
            self.check_statuses(&discipline, common)?;
            disciplines.push(discipline);
        }
        let seating = [&setup.red, &setup.blue].map(|seat| Seating {
            discipline: disciplines
                .iter()
                .position(|it| Some(&it.id) == seat.discipline.as_ref())
                .map(|at| at as u8),
            name: seat.name.clone(),
            backstory: seat.backstory.clone(),
        });
        let preset = if setup.terrain_pieces.is_some() {
            Cells::NONE
        } else {
            arena.terrain.iter().copied().collect()
        };
        Ok(WizardDuel {
            columns: arena.columns.0 as u8,
            rows: arena.rows.0 as u8,
            board: arena.board(),
            preset_terrain: preset,
            pieces: setup.terrain_pieces.map_or(0, |pieces| pieces.0 as u8),
            player_one: setup.player_one,
            seating,
            sheets: Sheets::new(&self.powers, &disciplines),
            disciplines,
            spell_rows,
            fallback,
            crowd_rows,
            changeable: self
                .powers
                .iter()
                .flat_map(Power::statuses)
                .fold(0, |bits, (_, stat)| bits | stat.bit()),
            powers: self.powers,
            status_origins: self.origins,
            options,
            cards_in_use: self.cards,
        })
    }

    /// Adds a power to the game, unless it is there already.
    fn add(&mut self, power: &Power) -> PowerId {
        if let Some(at) = self.powers.iter().position(|known| known.id == power.id) {
            return PowerId(at as u16);
        }
        let (id, mut power) = (PowerId(self.powers.len() as u16), power.clone());
        if !power.is_standing() {
            for (clause, stat) in power.statuses().collect::<Vec<_>>() {
                power.origins[clause] = self.origins.len() as u8;
                self.origins.push(StatusOrigin { power: id, clause, stat });
            }
        }
        self.cards.push(power.card().to_owned());
        self.powers.push(power);
        id
    }

    fn profile(&mut self, body: &Body) -> Profile {
        let abilities = body.abilities.iter().map(|power| self.add(power)).collect();
        Profile { name: body.name.clone(), stats: body.stats, health: body.health, abilities }
    }

    fn discipline(
        &mut self,
        id: &str,
        path: &Path,
        spell_rows: [Option<PowerId>; 6],
        fallback: PowerId,
    ) -> Result<Discipline, Faults> {
        let pools = self.pools;
        let (wizard, card) = pools.disciplines.get(id, path)?;
        let (minion, minion_action) = pools.minions.get(&card.minion, path)?;
        let spell = self.add(pools.spells.get(&card.spell, path)?);
        self.cards.push(id.to_owned());
        let spells: [PowerId; 7] = std::array::from_fn(|row| {
            spell_rows.get(row).map_or(fallback, |id| id.unwrap_or(spell))
        });
        let mut discipline = Discipline {
            id: id.to_owned(),
            name: wizard.name.clone(),
            profiles: [self.profile(wizard), self.profile(minion)],
            spell,
            minion_action: self.add(minion_action),
            row_offers: spells
                .map(|spell| 1 << spells.iter().take_while(|&&other| other != spell).count()),
            listeners: [Slots::NONE; Moment::COUNT],
            standing: Vec::new(),
            standing_stats: 0,
        };
        for (profile, holders) in discipline.profiles.iter().zip([Models::WIZARDS, Models::MINIONS])
        {
            for (index, &id) in (0..).zip(&profile.abilities) {
                let power = &self.powers[usize::from(id.0)];
                let slots: Slots = (holders & Side::Red.models())
                    .iter()
                    .map(|model| Slot { model, index })
                    .collect();
                for moment in power.ability.trigger.iter().flat_map(|trigger| &trigger.moments) {
                    discipline.listeners[moment.index()] |= slots;
                }
                for (clause, stat) in power.statuses().filter(|_| power.is_standing()) {
                    discipline.standing.push(Standing { stat, power: id, clause, holders });
                    discipline.standing_stats |= stat.bit();
                }
            }
        }
        Ok(discipline)
    }

    /// One model could bear every status of the shared cards and of two Disciplines at once.
    fn check_statuses(&self, discipline: &Discipline, common: usize) -> Result<(), Faults> {
        let abilities = discipline.profiles.iter().flat_map(|profile| &profile.abilities);
        let own: Vec<_> = abilities.chain([&discipline.spell, &discipline.minion_action]).collect();
        let count =
            self.origins[common..].iter().filter(|origin| own.contains(&&origin.power)).count();
        if common + 2 * count <= MAX_STATUSES {
            return Ok(());
        }
        let message = format!(
            "too many statuses: the spell and crowd cards give {common} and {} {count}; \
             the first plus twice the second may be at most {MAX_STATUSES}",
            discipline.name
        );
        let powers = (0..).zip(&self.powers).filter(|&(at, _)| {
            own.contains(&&PowerId(at))
                || self.origins[..common].iter().any(|origin| origin.power.0 == at)
        });
        let worst = powers.map(|(_, power)| power).max_by_key(|power| power.statuses().count());
        Err(Faults::one(worst.map(|power| power.path.clone()).unwrap_or_default(), message))
    }
}

/// The Disciplines that a match can have, each with the place that names it.
fn on_offer(setup: &Setup, pools: &Pools) -> Result<Vec<(String, Path)>, Faults> {
    let path = Path::new("setup").join("disciplines");
    let fixed: Vec<(String, Path)> = [(&setup.red, "red"), (&setup.blue, "blue")]
        .into_iter()
        .filter_map(|(seat, key)| {
            Some((seat.discipline.clone()?, Path::new("setup").join(key).join("discipline")))
        })
        .collect();
    let mut offered: Vec<(String, Path)> = match &setup.disciplines {
        Some(ids) => ids.iter().enumerate().map(|(at, id)| (id.clone(), path.join(at))).collect(),
        None if fixed.len() == 2 => fixed.clone(),
        None => pools.disciplines.ids().map(|id| (id.to_owned(), path.clone())).collect(),
    };
    let mut seen = std::collections::BTreeSet::new();
    offered.retain(|(id, _)| seen.insert(id.clone()));
    if let Some((id, path)) = fixed.iter().find(|(id, _)| !seen.contains(id)) {
        pools.disciplines.get(id, path)?;
        return Err(Faults::one(
            path.clone(),
            format!("`{id}` is not among this setup's `disciplines`"),
        ));
    }
    if !(1..=MAX_DISCIPLINES).contains(&offered.len()) {
        let message = format!(
            "a match offers from 1 to {MAX_DISCIPLINES} Disciplines, not {}: list them in the setup's `disciplines`",
            offered.len()
        );
        return Err(Faults::one(path, message));
    }
    Ok(offered)
}
