//! The setup, compiled: players, board, troupes or draft pools, layout and deck.

use lanista_core::content::{Faults, Path, Pool, Spec};
use lanista_core::grid::{Cell, Cells, Direction};
use lanista_core::hint::advice;

use super::library::Library;
use super::schema::{Arena, AttackDie, LayoutCard, MomentumDie, Setup, TroupeCard};
use super::troupes::{check_side, check_summons};
use super::{CardId, Kind, Victory};
use crate::pieces::{Face, Obstacle, Symbol};
use crate::rules::STAGES;
use crate::state::MAX_DECK;
use crate::unit::{MAX_FIELDED, Side, Troupe, Units};

/// The most cards at one stage of a draft.
pub const MAX_POOL: usize = 64;
const MAX_FACES: usize = 20;

#[derive(Default)]
pub struct Format {
    /// On each side.
    pub players: u8,
    /// Creatures for each player.
    pub large: u8,
    pub medium: u8,
    pub victory: Victory,
    pub columns: u8,
    pub rows: u8,
    pub board: Cells,
    pub deploy_zones: [Cells; 2],
    pub obstacle_zones: [Cells; 2],
    /// The places that hold Assents.
    pub assents: Units,
    pub attack_die: Vec<Symbol>,
    pub momentum_die: Vec<Face>,
    /// The cards of each seat; none in a draft.
    pub troupes: Vec<Vec<CardId>>,
    /// The cards of each stage of a draft.
    pub pools: [Vec<CardId>; 4],
    pub layout: Option<Layout>,
    pub deck: Vec<CardId>,
    /// The ids of the troupes, layout, arena and dice in use.
    pub furniture: Vec<String>,
}

#[derive(Clone)]
pub struct Layout {
    pub obstacles: [Vec<(Obstacle, Cell)>; 2],
    pub stands: [Vec<(Cell, Direction)>; 2],
}

fn refuse<T>(key: &str, message: impl Into<String>) -> Result<T, Faults> {
    Err(Faults::one(Path::new("setup").join(key), message))
}

impl Format {
    pub fn troupes_of(
        &self,
        side: Side,
    ) -> impl DoubleEndedIterator<Item = Troupe> + ExactSizeIterator + use<> {
        (0..self.players).map(move |player| Troupe { side, player })
    }

    #[inline]
    pub fn creatures(&self) -> Units {
        Units::FIELDED - self.assents
    }

    /// Reads the cards that only a setup uses, for their faults, even if there is no setup.
    pub fn new(
        spec: &Spec,
        library: &Library,
        setup: Option<&Setup>,
        faults: &mut Faults,
    ) -> Option<Self> {
        let troupes =
            Pool::read(spec, "troupe", faults, |_, it: TroupeCard, path| it.compile(library, path));
        let layouts =
            Pool::read(spec, "layout", faults, |_, it: LayoutCard, path| it.compile(path));
        let arenas = Pool::read(spec, "arena", faults, |_, it: Arena, _| Ok(it));
        let attack_dice = Pool::read(spec, "attack-die", faults, |_, it: AttackDie, path| {
            // With only blanks or only symbols, the draft roll would tie for ever.
            let blanks = it.faces.iter().filter(|&&face| face == Symbol::Blank).count();
            die((1..it.faces.len()).contains(&blanks), it.faces, path, ", some blank and some not")
        });
        let momentum_dice = Pool::read(spec, "momentum-die", faults, |_, it: MomentumDie, path| {
            die(true, it.faces, path, "")
        });
        let (setup, path) = (setup?, Path::new("setup"));
        let build = || {
            let mut format = Self::on_board(setup, arenas.get(&setup.arena, &path.join("arena"))?)?;
            format.attack_die =
                attack_dice.get(&setup.attack_die, &path.join("attack-die"))?.clone();
            format.momentum_die =
                momentum_dice.get(&setup.momentum_die, &path.join("momentum-die"))?.clone();
            if setup.troupes.is_empty() {
                format.fill_pools(setup, library)?
            } else {
                format.seat(setup, library, &troupes)?
            }
            if let Some(id) = &setup.layout {
                format.layout = Some(
                    format
                        .fit(layouts.get(id, &path.join("layout"))?, &Path::card("layout", id))?,
                );
            }
            format.deck = listed(&library.silvestrem.each_ref(), setup.deck.as_deref(), "deck")?;
            if format.deck.len() > MAX_DECK {
                return refuse(
                    "deck",
                    format!("a deck has at most {MAX_DECK} cards: list them in the setup's `deck`"),
                );
            }
            let named = [&setup.arena, &setup.attack_die, &setup.momentum_die];
            format.furniture =
                named.into_iter().chain(&setup.troupes).chain(&setup.layout).cloned().collect();
            Ok(format)
        };
        faults.keep(build())
    }

    fn on_board(setup: &Setup, arena: &Arena) -> Result<Self, Faults> {
        if setup.players.0 == 3 {
            return refuse("players", "a match has 2 or 4 players (match.players)");
        }
        let (players, columns, rows) =
            (setup.players.0 as u8 / 2, arena.columns.0 as u8, arena.rows.0 as u8);
        let large = setup.large.map_or(3 - players, |count| count.0 as u8);
        let medium = setup.medium.map_or(4 - players, |count| count.0 as u8);
        let (fielded, room) =
            (usize::from(players * (1 + large + medium)), MAX_FIELDED.min(2 * usize::from(rows)));
        if fielded > room {
            return refuse(
                "medium",
                format!(
                    "a side would have {fielded} Assents and Creatures, and there is room for {room}"
                ),
            );
        }
        let between = |first: u8, end: u8| Cells::board(end, rows) - Cells::board(first, rows);
        let mut format = Self {
            players,
            large,
            medium,
            victory: setup.victory,
            columns,
            rows,
            board: between(0, columns),
            deploy_zones: [between(0, 2), between(columns - 2, columns)],
            obstacle_zones: [between(2, columns / 2), between(columns.div_ceil(2), columns - 2)],
            ..Self::default()
        };
        format.assents = Side::BOTH
            .into_iter()
            .flat_map(|side| format.troupes_of(side))
            .map(Troupe::assent)
            .collect();
        Ok(format)
    }

    fn seat(
        &mut self,
        setup: &Setup,
        library: &Library,
        troupes: &Pool<Vec<CardId>>,
    ) -> Result<(), Faults> {
        if setup.troupes.len() != usize::from(2 * self.players) {
            return refuse(
                "troupes",
                format!(
                    "give a troupe for each of the {} seats, or none for a draft",
                    2 * self.players
                ),
            );
        }
        for (at, id) in setup.troupes.iter().enumerate() {
            self.troupes
                .push(troupes.get(id, &Path::new("setup").join("troupes").join(at))?.clone());
        }
        for team in 0..2 {
            let side: Vec<_> = setup
                .troupes
                .iter()
                .map(String::as_str)
                .zip(&self.troupes)
                .skip(team)
                .step_by(2)
                .collect();
            check_side(library, &side, [self.large, self.medium])
                .or_else(|message| refuse("troupes", message))?;
        }
        Ok(())
    }

    fn fill_pools(&mut self, setup: &Setup, library: &Library) -> Result<(), Faults> {
        let cards = listed(
            &[&library.creatures, &library.assents, &library.equipment],
            setup.pool.as_deref(),
            "pool",
        )?;
        let names = ["large Creatures", "medium Creatures", "Assents", "Equipment cards"];
        let mut side = Vec::new();
        for (at, share) in [self.large, self.medium, 1, 2].into_iter().enumerate() {
            let pool: Vec<CardId> = cards
                .iter()
                .copied()
                .filter(|&card| library.card(card).kind == STAGES[at].0)
                .collect();
            let each = usize::from(self.players * share);
            if !(2 * each..=MAX_POOL).contains(&pool.len()) {
                let message = format!(
                    "this draft needs from {} to {MAX_POOL} {}, and its `pool` has {} (draft.unique)",
                    2 * each,
                    names[at],
                    pool.len()
                );
                return refuse("pool", message);
            }
            if STAGES[at].0 == Kind::Assent {
                side.push((
                    pool.iter()
                        .flat_map(|&assent| library.card(assent).skill_cards.clone())
                        .collect(),
                    2 * each,
                ));
            }
            side.push((pool.clone(), each));
            self.pools[at] = pool;
        }
        check_summons(library.cards(), library.powers(), &side)
            .or_else(|message| refuse("pool", message))
    }

    /// A layout is held to the same limits as placing by turns (`setup.simultaneous`).
    fn fit(&self, layout: &Layout, path: &Path) -> Result<Layout, Faults> {
        let (mut placed, mut occupied) = (Cells::NONE, Cells::NONE);
        let fielded = usize::from(self.players * (1 + self.large + self.medium));
        for side in Side::BOTH {
            let fault = |list: &str, at: usize, why: String| {
                Faults::one(path.join(format!("{}-{list}", side.id())).join(at), why)
            };
            for (at, &(_, cell)) in layout.obstacles[side as usize].iter().enumerate() {
                self.check_obstacle(side, cell, placed)
                    .map_err(|illegal| fault("obstacles", at, illegal.to_string()))?;
                placed |= Cells::only(cell);
            }
            let stands = &layout.stands[side as usize];
            for (at, &(cell, _)) in stands.iter().enumerate() {
                self.check_deployment(side, cell, occupied)
                    .map_err(|illegal| fault("gladiators", at, illegal.to_string()))?;
                occupied |= Cells::only(cell);
            }
            if stands.len() < fielded {
                return Err(fault(
                    "gladiators",
                    stands.len(),
                    format!("this setup needs fields for {fielded} Gladiators a side"),
                ));
            }
        }
        Ok(layout.clone())
    }
}

fn die<T>(sound: bool, faces: Vec<T>, path: &Path, also: &str) -> Result<Vec<T>, Faults> {
    if sound && (2..=MAX_FACES).contains(&faces.len()) {
        return Ok(faces);
    }
    Err(Faults::one(
        path.join("faces"),
        format!("this die needs from 2 to {MAX_FACES} faces{also}"),
    ))
}

/// The cards that the setup lists under `key`, or else all those of these pools.
fn listed(
    pools: &[&Pool<CardId>],
    ids: Option<&[String]>,
    key: &str,
) -> Result<Vec<CardId>, Faults> {
    let (path, all) = (Path::new("setup").join(key), || pools.iter().flat_map(|pool| pool.ids()));
    let ids: Vec<&str> =
        ids.map_or_else(|| all().collect(), |ids| ids.iter().map(String::as_str).collect());
    let mut seen = std::collections::BTreeSet::new();
    let find = |(at, id): (usize, &str)| match pools.iter().find(|pool| pool.has(id)) {
        Some(_) if !seen.insert(id.to_owned()) => {
            Err(Faults::one(path.join(at), format!("`{id}` is listed twice")))
        }
        Some(pool) => pool.get(id, &path).copied(),
        None => Err(Faults::one(
            path.join(at),
            format!("there is no such card as `{id}` for it; {}", advice(id, all())),
        )),
    };
    ids.into_iter().enumerate().map(find).collect()
}

impl LayoutCard {
    fn compile(&self, path: &Path) -> Result<Layout, Faults> {
        fn each<T>(
            texts: &[String],
            path: Path,
            read: impl Fn(&[&str]) -> Result<T, String>,
        ) -> Result<Vec<T>, Faults> {
            let one = |(at, text): (usize, &String)| {
                read(&text.to_lowercase().split_whitespace().collect::<Vec<_>>())
                    .map_err(|why| Faults::one(path.join(at), why))
            };
            texts.iter().enumerate().map(one).collect()
        }
        let obstacles = |texts: &[String], key: &str| {
            let found = each(texts, path.join(key), |words| match words {
                [kind, cell] => Ok((Obstacle::named(kind)?, cell.parse()?)),
                _ => Err("write it like `pit d4`".to_owned()),
            })?;
            let complete = found.len() == 4
                && Obstacle::ALL.iter().all(|kind| found.iter().any(|(it, _)| it == kind));
            if complete {
                Ok(found)
            } else {
                Err(Faults::one(
                    path.join(key),
                    "a side places one obstacle of each kind (setup.obstacle-set)",
                ))
            }
        };
        let stands = |texts: &[String], key: &str, forward: Direction| {
            each(texts, path.join(key), |words| match words {
                [cell] => Ok((cell.parse()?, forward)),
                [cell, way] => Ok((cell.parse()?, way.parse()?)),
                _ => Err("write it like `b5` or `b5 north`".to_owned()),
            })
        };
        Ok(Layout {
            obstacles: [
                obstacles(&self.red_obstacles, "red-obstacles")?,
                obstacles(&self.blue_obstacles, "blue-obstacles")?,
            ],
            stands: [
                stands(&self.red_gladiators, "red-gladiators", Direction::East)?,
                stands(&self.blue_gladiators, "blue-gladiators", Direction::West)?,
            ],
        })
    }
}
