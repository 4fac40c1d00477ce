//! Every model, Ludus and Tactic of the content, since a position may name any of them.

use std::collections::BTreeMap;

use lanista_core::ability::{Group, parse_group};
use lanista_core::content::{Faults, Path, Pool, Spec, name_from, refuse};
use lanista_core::hint::advice;
use lanista_core::named;
use lanista_core::plane::INCH;
use serde_json::Value;

use super::schema::{LudusCard, ModelCard, PassiveCard, StageCard, TacticCard};
use super::track::Track;
use super::{Icon, Tree, TreeBox};
use crate::ability::{Hooks, Moment, Power, PowerId, Role, Words, mentions};

pub const MAX_OWN_ABILITIES: usize = 8;
/// A model's own abilities, and then those that its Ludus gives.
pub const MAX_SLOTS: usize = 2 * MAX_OWN_ABILITIES;
/// The setup's and a Ludus's together. Each may give half.
pub const MAX_TACTICS: usize = 12;
const MAX_STAGES: usize = 5;
/// A position has these keys beside the ids of a cohort's models.
const RESERVED_IDS: [&str; 4] = ["favor", "benefits", "condemned", "duelist"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CardId(pub u16);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LudusId(pub u16);

named!(Kind { Gladiator = "gladiator", Beast = "beast", Titan = "titan", TitanBeast = "titan-beast" });

impl Kind {
    #[inline]
    pub fn is_beast(self) -> bool {
        matches!(self, Self::Beast | Self::TitanBeast)
    }

    #[inline]
    pub fn is_titan(self) -> bool {
        matches!(self, Self::Titan | Self::TitanBeast)
    }
}

#[derive(Clone, Debug)]
pub struct Stage {
    pub id: String,
    pub mov: i32,
    pub atk: i32,
    pub def: i32,
    pub arm: i32,
    pub range: i32,
    pub tree: Tree,
    pub track: Track,
    pub powers: Vec<PowerId>,
    pub hooks: Hooks,
}

#[derive(Clone, Debug)]
pub struct Card {
    pub id: String,
    pub name: String,
    pub kind: Kind,
    pub ludus: Option<LudusId>,
    pub radius: i32,
    pub mount: Option<String>,
    pub is_unique: bool,
    pub stages: Vec<Stage>,
}

#[derive(Clone, Debug)]
pub struct Tactic {
    pub who: Option<Group<Words>>,
    pub who_text: String,
    pub power: PowerId,
}

#[derive(Clone, Debug)]
pub struct Ludus {
    pub id: String,
    pub name: String,
    /// Each with whether the whole cohort has it.
    pub passives: Vec<(PowerId, bool)>,
    pub hooks: Hooks,
    pub tactics: Vec<Tactic>,
}

#[derive(Default)]
pub struct Library {
    pub cards: Vec<Card>,
    pub ludi: Vec<Ludus>,
    pub powers: Vec<Power>,
    /// For each id, those of the cards that it cannot be loaded without.
    pub needs: BTreeMap<String, Vec<String>>,
}

/// A library, and its cards by id while the rest of the content is read.
pub struct Shelves {
    pub library: Library,
    pub models: Pool<CardId>,
    pub tactics: Pool<Tactic>,
}

impl Shelves {
    pub fn read(spec: &Spec, faults: &mut Faults) -> Self {
        let mut builder = Builder { spec, library: Library::default() };
        let tactics =
            Pool::read(spec, "tactic", faults, |id, card, path| builder.tactic(id, card, path));
        let passives = Pool::read(spec, "passive", faults, |id, card: PassiveCard, path| {
            let powers = builder.abilities(id, card.name.as_deref(), &card.abilities, path)?;
            powers.iter().for_each(|&power| builder.cite(power, card.rule.clone()));
            Ok(powers.into_iter().map(|power| (power, card.whole_cohort)).collect())
        });
        let ludi = Pool::read(spec, "ludus", faults, |id, card, path| {
            builder.ludus(id, card, path, &passives, &tactics)
        });
        let stages =
            Pool::read(spec, "stage", faults, |id, card, path| builder.stage(id, card, path));
        let models = Pool::read(spec, "model", faults, |id, card, path| {
            builder.model(id, card, path, &ludi, &stages)
        });
        let shelves = Self { library: builder.library, models, tactics };
        for card in &shelves.library.cards {
            faults.keep(shelves.check_mount(card));
        }
        shelves
    }

    pub fn model(&self, id: &str, path: &Path) -> Result<(CardId, &Card), Faults> {
        self.models.get(id, path).map(|&id| (id, &self.library.cards[usize::from(id.0)]))
    }

    fn check_mount(&self, rider: &Card) -> Result<(), Faults> {
        let (Some(mount), path) = (&rider.mount, Path::card("model", &rider.id)) else {
            return Ok(());
        };
        let (_, mount) = self.model(mount, &path.join("mount"))?;
        if mount.mount.is_some() {
            refuse(&path, "mount", format!("{} is a rider, so it cannot be ridden", mount.id))
        } else if mount.radius < rider.radius {
            refuse(
                &path,
                "mount",
                format!("{} has a smaller base than its rider (mount.base)", mount.id),
            )
        } else {
            Ok(())
        }
    }
}

/// What each id of the list at `path` names.
pub fn listed<T: Clone>(
    pool: &Pool<T>,
    ids: &[String],
    most: usize,
    path: &Path,
) -> Result<Vec<T>, Faults> {
    let mut faults = Faults::default();
    if ids.len() > most {
        faults.add(path.clone(), format!("this lists {}, and the most is {most}", ids.len()));
    }
    let found = ids
        .iter()
        .enumerate()
        .filter_map(|(at, id)| faults.keep(pool.get(id, &path.join(at))).cloned());
    // A card with faults of its own adds none here, and must still not be passed over.
    let found: Vec<T> = found.collect();
    if found.len() == ids.len() { faults.or(found) } else { Err(faults) }
}

/// The Tactics that a setup or a Ludus lists.
pub fn listed_tactics(
    pool: &Pool<Tactic>,
    ids: &[String],
    path: &Path,
) -> Result<Vec<Tactic>, Faults> {
    match (1..ids.len()).find(|&at| ids[..at].contains(&ids[at])) {
        Some(at) => Err(Faults::one(path.join(at), format!("{} is listed twice", ids[at]))),
        None => listed(pool, ids, MAX_TACTICS / 2, path),
    }
}

struct Builder<'a> {
    spec: &'a Spec,
    library: Library,
}

impl Builder<'_> {
    fn needs<'a>(&mut self, id: &str, others: impl IntoIterator<Item = &'a String>) {
        self.library.needs.entry(id.to_owned()).or_default().extend(others.into_iter().cloned());
    }

    /// Checks the cards that a text names.
    fn mention(
        &mut self,
        id: &str,
        named: Vec<(&'static str, String)>,
        path: &Path,
    ) -> Result<(), Faults> {
        for (kind, name) in named {
            let ids = self.spec.cards.get(kind).and_then(Value::as_object);
            if !ids.is_some_and(|ids| ids.contains_key(&name)) {
                let advice = advice(&name, ids.into_iter().flatten().map(|(id, _)| id.as_str()));
                return Err(Faults::one(
                    path.clone(),
                    format!("there is no {kind} `{name}`; {advice}"),
                ));
            }
            self.needs(id, [&name]);
        }
        Ok(())
    }

    fn power(
        &mut self,
        role: Role,
        (card, name): (&str, Option<&str>),
        number: usize,
        text: &str,
        path: &Path,
    ) -> Result<PowerId, Faults> {
        let mut power = Power::new(role, text).map_err(|error| error.at(path))?;
        self.mention(card, power.groups().into_iter().flat_map(mentions).collect(), path)?;
        power.id = if number == 0 { card.to_owned() } else { format!("{card}/{}", number + 1) };
        (power.card, power.name) =
            (card.to_owned(), name.map_or_else(|| name_from(card), str::to_owned));
        let id = u16::try_from(self.library.powers.len())
            .map_err(|_| Faults::one(path.clone(), "there are too many abilities in all"))?;
        self.library.powers.push(power);
        Ok(PowerId(id))
    }

    fn abilities(
        &mut self,
        id: &str,
        name: Option<&str>,
        texts: &[String],
        path: &Path,
    ) -> Result<Vec<PowerId>, Faults> {
        if texts.len() > MAX_OWN_ABILITIES {
            return refuse(
                path,
                "abilities",
                format!("a card has at most {MAX_OWN_ABILITIES} abilities"),
            );
        }
        let (mut faults, path) = (Faults::default(), path.join("abilities"));
        let power = |(at, text): (usize, &String)| {
            faults.keep(self.power(Role::Ability, (id, name), at, text, &path.join(at)))
        };
        let powers = texts.iter().enumerate().filter_map(power).collect();
        faults.or(powers)
    }

    fn cite(&mut self, power: PowerId, rule: Option<String>) {
        self.library.powers[usize::from(power.0)].rule = rule;
    }

    fn hooks(&self, powers: impl Iterator<Item = PowerId>) -> Hooks {
        powers.fold(Hooks::default(), |all, power| {
            all | self.library.powers[usize::from(power.0)].hooks
        })
    }

    fn tactic(&mut self, id: &str, card: TacticCard, path: &Path) -> Result<Tactic, Faults> {
        let who = card
            .who
            .as_deref()
            .map(parse_group)
            .transpose()
            .map_err(|error| error.at(&path.join("who")))?;
        self.mention(id, who.iter().flat_map(mentions).collect(), &path.join("who"))?;
        let role = Role::Tactic { has_subject: who.is_some() };
        let power =
            self.power(role, (id, card.name.as_deref()), 0, &card.ability, &path.join("ability"))?;
        self.cite(power, card.rule);
        Ok(Tactic { who, who_text: card.who.unwrap_or_default(), power })
    }

    fn ludus(
        &mut self,
        id: &str,
        card: LudusCard,
        path: &Path,
        passives: &Pool<Vec<(PowerId, bool)>>,
        tactics: &Pool<Tactic>,
    ) -> Result<LudusId, Faults> {
        let passives =
            listed(passives, &card.passives, MAX_OWN_ABILITIES, &path.join("passives"))?.concat();
        if passives.len() > MAX_OWN_ABILITIES {
            return refuse(
                path,
                "passives",
                format!("a Ludus gives at most {MAX_OWN_ABILITIES} abilities"),
            );
        }
        let tactics = listed_tactics(tactics, &card.tactics, &path.join("tactics"))?;
        self.needs(id, card.passives.iter().chain(&card.tactics));
        let (name, hooks) = (
            card.name.unwrap_or_else(|| name_from(id)),
            self.hooks(passives.iter().map(|it| it.0)),
        );
        self.library.ludi.push(Ludus { id: id.to_owned(), name, passives, hooks, tactics });
        Ok(LudusId(self.library.ludi.len() as u16 - 1))
    }

    fn stage(&mut self, id: &str, card: StageCard, path: &Path) -> Result<Stage, Faults> {
        let mut faults = Faults::default();
        let tree =
            faults.keep(Tree::parse(&card.tree.0).map_err(|error| error.at(&path.join("tree"))));
        let track = faults
            .keep(Track::parse(&card.vitality.0).map_err(|error| error.at(&path.join("vitality"))));
        let powers = faults.keep(self.abilities(id, card.name.as_deref(), &card.abilities, path));
        let range = card.range.map_or(INCH, |range| range.0);
        if !(0..=12 * INCH).contains(&range) {
            faults.add(path.join("range"), "a range is from 0 to 12 inches");
        }
        let Some(((tree, track), powers)) = tree.zip(track).zip(powers) else { return Err(faults) };
        let hooks = self.hooks(powers.iter().copied());
        // A skull effect needs no box, since a Tactic can fire it.
        for (key, icon, shown, moment, trigger) in [
            (
                "tree",
                "star",
                tree.all().any(|(_, it)| it == TreeBox::Star),
                Moment::TreeStar,
                "on tree star",
            ),
            ("vitality", "star", track.has(Icon::Star), Moment::TrackStar, "on star box"),
            ("vitality", "choice", track.has(Icon::Choice), Moment::Choice, "instead of favor"),
            ("vitality", "skull", track.has(Icon::Skull), Moment::Skull, "on skull"),
        ] {
            if shown && !hooks.answers(moment) {
                faults.add(
                    path.join(key),
                    format!("a {icon} box needs an ability that starts `{trigger}:`"),
                );
            }
        }
        let (mov, atk, def, arm) = (card.mov.0, card.atk.0, card.def.0, card.arm.0);
        faults.or(Stage {
            id: id.to_owned(),
            mov,
            atk,
            def,
            arm,
            range,
            tree,
            track,
            powers,
            hooks,
        })
    }

    fn model(
        &mut self,
        id: &str,
        card: ModelCard,
        path: &Path,
        ludi: &Pool<LudusId>,
        later: &Pool<Stage>,
    ) -> Result<CardId, Faults> {
        let mut faults = Faults::default();
        self.needs(id, card.ludus.iter().chain(&card.mount).chain(&card.stages));
        let ModelCard {
            name, source, mov, atk, def, arm, range, tree, vitality, abilities, ..
        } = card;
        let first = StageCard {
            name: name.clone(),
            source,
            ours: Vec::new(),
            notes: None,
            mov,
            atk,
            def,
            arm,
            range,
            tree,
            vitality,
            abilities,
        };
        let first = faults.keep(self.stage(id, first, path));
        let later = faults.keep(listed(later, &card.stages, MAX_STAGES - 1, &path.join("stages")));
        let ludus = card
            .ludus
            .and_then(|ludus| faults.keep(ludi.get(&ludus, &path.join("ludus")).copied()));
        if !(5_000..=300_000).contains(&card.base.0) {
            faults.add(
                path.join("base"),
                "a base is from 5 to 300 millimetres across; an inch is 25.4",
            );
        }
        if RESERVED_IDS.contains(&id) {
            faults.add(
                path.clone(),
                format!("`{id}` is a key of a position, so no model can have that id"),
            );
        }
        let Some((first, later)) = first.zip(later) else { return Err(faults) };
        let stages = [vec![first], later].concat();
        for (number, stage) in (1..).zip(&stages) {
            let (last, others) = stage.track.boxes.split_last().expect("a track has a box");
            if others.contains(&Some(Icon::Stage))
                || *last == Some(Icon::Stage) && number == stages.len()
            {
                let kind = if number == 1 { "model" } else { "stage" };
                faults.add(
                    Path::card(kind, &stage.id).join("vitality"),
                    "a stage box is the last box of a Stage that another follows (stage.last-box)",
                );
            }
        }
        let index = u16::try_from(self.library.cards.len())
            .map_err(|_| Faults::one(path.clone(), "there are too many models in all"));
        let index = faults.or(index)??;
        let (name, radius) = (name.unwrap_or_else(|| name_from(id)), card.base.0 / 2);
        self.library.cards.push(Card {
            id: id.to_owned(),
            name,
            kind: card.kind,
            ludus,
            radius,
            mount: card.mount,
            is_unique: card.unique,
            stages,
        });
        Ok(CardId(index))
    }
}
