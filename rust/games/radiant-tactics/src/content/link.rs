//! Joins the cards into one library, and checks what they say of each other.

use lanista_core::content::{Faults, Path, Pool, Spec};

use super::library::{Compiled, ConditionRule, Library, WeaponId};
use super::map::Map;
use super::outfit::{Extras, outfit};
use super::schema::*;
use super::texts::Compiler;
use super::{Options, battle};
use crate::ability::Role;
use crate::observe::Sheets;
use crate::terms::{Condition, Conditions};

const CORE_RULES: &str = "core-rules";

pub fn compile(spec: &Spec) -> Result<Library, Faults> {
    let (mut all, mut c) = (Faults::default(), Compiler::default());
    let faults = &mut all;
    let numbers =
        Pool::read(spec, "numbers", faults, |id, it: NumbersCard, _| Ok(c.numbers(id, &it)));
    let numbers =
        faults.keep(numbers.get(CORE_RULES, &Path::new("cards")).copied()).unwrap_or_default();
    let rules = Pool::read(spec, "condition", faults, |id, it, path| c.condition(id, it, path));
    let rule = |condition: &Condition| {
        faults.keep(rules.get(&condition.id(), &Path::new("cards")).cloned())
    };
    let conditions: Vec<ConditionRule> = Condition::ALL.iter().filter_map(rule).collect();
    let (mut styles, mut weapons, mut spells) = (Vec::new(), Vec::new(), Vec::new());
    Pool::read(spec, "style", faults, |id, it, path| {
        c.style(id, it, path).map(|it| styles.push(it))
    });
    Pool::read(spec, "weapon", faults, |id, it, path| {
        c.weapon(id, it, path, WeaponId(weapons.len() as u16)).map(|it| weapons.push(it))
    });
    let trees = Pool::read(spec, "tree", faults, |id, it: TreeCard, path| {
        let card = c.core_card(id, &it.name);
        Ok(Compiled {
            card,
            abilities: [c.abilities(&it.infusion, path, "infusion", Role::Ability)?],
            fields: it,
        })
    });
    Pool::read(spec, "spell", faults, |id, it, path| {
        c.spell(id, it, path, &trees).map(|it| spells.push(it))
    });
    let gear = Pool::read(spec, "gear", faults, |id, it, path| c.gear(id, it, path));
    let runes = Pool::read(spec, "rune", faults, |id, it: RuneCard, path| {
        let card = c.card(id, &it.name);
        let for_styles = c.abilities(&it.abilities, path, "abilities", Role::Ability)?;
        Ok(Compiled {
            card,
            fields: (),
            abilities: [for_styles, c.abilities(&it.on_block, path, "on-block", Role::Ability)?],
        })
    });
    let masteries = Pool::read(spec, "mastery", faults, |id, it, path| c.mastery(id, it, path));
    let specials = Pool::read(spec, "special", faults, |id, it, path| c.special(id, it, path));
    let units = Pool::read(spec, "unit", faults, |id, it: UnitCard, path| {
        let card = c.card(id, &it.name);
        Ok(Compiled {
            card,
            abilities: [c.abilities(&it.abilities, path, "abilities", Role::Ability)?],
            fields: it,
        })
    });
    let formations = Pool::read(spec, "formation", faults, |id, it: FormationCard, path| {
        Ok((battle::cell_order(&it.grid, &path.join("grid"))?, c.card(id, &it.name)))
    });
    let maps = Pool::read(spec, "map", faults, |id, it: MapCard, path| {
        let card = c.card(id, &it.name);
        Map::new(&it, Options::default(), Zone::Standard, path).map(|_| (it, card))
    });
    if c.powers.len() > usize::from(u16::MAX) || c.cards.len() > usize::from(u16::MAX) {
        faults.add(
            Path::new("cards"),
            format!("there are at most {} cards, and as many abilities", u16::MAX),
        );
    }
    all.or(())?;

    let such_that = |test: &dyn Fn(&ConditionRule) -> bool| -> Conditions {
        Condition::ALL.iter().copied().filter(|it| test(&conditions[it.index()])).collect()
    };
    let mut library = Library {
        numbers,
        conditions_that_change: std::array::from_fn(|stat| {
            such_that(&|it| it.changes.iter().any(|change| change.0.index() == stat))
        }),
        harmful: such_that(&|it| !it.saves.is_empty()),
        timed: such_that(&|it| it.is_control) | Condition::Parry.into(),
        lingering: such_that(&|it| it.festers || it.corrodes > 0 || it.grows > 0),
        doused: such_that(&|it| it.douses),
        cards: c.cards,
        powers: c.powers,
        conditions,
        styles,
        weapons,
        spells,
        units,
        gear,
        runes,
        trees,
        masteries,
        specials,
        formations,
        maps,
        sheets: Sheets::default(),
    };
    check_names(&library, &c.names)?;
    outfit_every_unit(&mut library)?;
    library.sheets = Sheets::new(&library);
    Ok(library)
}

fn check_names(library: &Library, names: &[(Path, &'static str, String)]) -> Result<(), Faults> {
    let mut faults = Faults::default();
    for (path, kind, id) in names {
        faults.keep(match *kind {
            "weapon" => library.find_weapon(id, path).map(drop),
            "spell" => library.find_spell(id, path).map(drop),
            "style" => library.find_style(id, path).map(drop),
            "tree" => library.trees.get(id, path).map(drop),
            _ => library.units.get(id, path).map(drop),
        });
    }
    faults.or(())
}

/// Finds the faults of a unit card that no setup fields, and the cards that each one needs.
fn outfit_every_unit(library: &mut Library) -> Result<(), Faults> {
    let (mut faults, mut needs) = (Faults::default(), Vec::new());
    for id in library.units.ids() {
        let (member, path) =
            (Member { card: id.to_owned(), ..Member::default() }, Path::card("unit", id));
        let kit = faults.keep(outfit(library, &member, Extras::default(), &path));
        needs.extend(kit.map(|kit| {
            (kit.card, kit.cards.iter().map(|&it| library[it].id.clone()).collect::<Vec<_>>())
        }));
    }
    for (card, ids) in needs {
        library.cards[usize::from(card)].refers.extend(ids);
    }
    faults.or(())
}
