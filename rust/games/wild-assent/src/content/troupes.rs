//! The rules for building a troupe.

use std::collections::BTreeMap;

use lanista_core::content::{Faults, Path};

use super::library::{Library, named_in};
use super::schema::TroupeCard;
use super::{Card, CardId, Kind};
use crate::ability::Power;
use crate::rules::slots_hold;
use crate::unit::MAX_SUMMONS;

/// Checks the cards on an Assent. A fault comes with the key that it is under.
pub fn check_loadout(
    cards: &[Card],
    assent: CardId,
    skills: &[CardId],
    equipment: &[CardId],
) -> Result<(), (&'static str, String)> {
    let card = |id: &CardId| &cards[usize::from(id.0)];
    let assent = card(&assent);
    if let Some(foreign) = skills.iter().find(|skill| !assent.skill_cards.contains(skill)) {
        return Err((
            "skills",
            format!(
                "`{}` is not one of {}'s Skill cards (unit.assent-skills)",
                card(foreign).id,
                assent.name
            ),
        ));
    }
    if skills.len() > 2 {
        return Err(("skills", "an Assent takes 2 Skill cards (unit.assent-skills)".to_owned()));
    }
    if equipment.len() > 2 {
        return Err((
            "equipment",
            "an Assent takes 2 Equipment cards (equip.two-slots)".to_owned(),
        ));
    }
    let (slots, items) = (
        assent.slots.iter().map(Option::as_deref),
        equipment.iter().map(|item| card(item).sort.as_str()),
    );
    if !slots_hold(slots.clone(), items.clone()) {
        let (slots, items) = (
            slots.map(|slot| slot.unwrap_or("any")).collect::<Vec<_>>(),
            items.collect::<Vec<_>>(),
        );
        let message = format!(
            "{} has slots for {}, not {} (equip.slot-type)",
            assent.name,
            slots.join(" and "),
            items.join(" and ")
        );
        return Err(("equipment", message));
    }
    Ok(())
}

/// Refuses a side that could have more Summons than there are places for. `side` has each card that
/// could be on it, with the most such cards that it could have of that group.
pub fn check_summons(
    cards: &[Card],
    powers: &[Power],
    side: &[(Vec<CardId>, usize)],
) -> Result<(), String> {
    let card = |id: &CardId| &cards[usize::from(id.0)];
    let limits = |id: &CardId| -> usize {
        let summons =
            card(id).powers.iter().filter_map(|power| powers[usize::from(power.0)].summons);
        summons
            .map(|summon| (summon.0, usize::from(card(&summon).limit)))
            .collect::<BTreeMap<_, _>>()
            .values()
            .sum()
    };
    let most = |(group, count): &(Vec<CardId>, usize)| -> usize {
        let mut limits: Vec<usize> = group.iter().map(limits).collect();
        limits.sort_unstable();
        limits.iter().rev().take(*count).sum()
    };
    match side.iter().map(most).sum::<usize>() {
        ..=MAX_SUMMONS => Ok(()),
        most => Err(format!(
            "one side could have {most} Summons, and there are places for {MAX_SUMMONS}: lower a `limit`"
        )),
    }
}

impl TroupeCard {
    /// Its cards in the order in which they are taken: Assent, Equipment, Skill cards, Creatures.
    pub fn compile(&self, library: &Library, path: &Path) -> Result<Vec<CardId>, Faults> {
        let assent = *library.assents.get(&self.assent, &path.join("assent"))?;
        let creatures = named_in(&library.creatures, &self.creatures, &path.join("creatures"))?;
        let equipment = named_in(&library.equipment, &self.equipment, &path.join("equipment"))?;
        let skills = named_in(
            &library.skills,
            self.skills.as_deref().unwrap_or_default(),
            &path.join("skills"),
        )?;
        if equipment.len() != 2 {
            return Err(Faults::one(
                path.join("equipment"),
                "an Assent takes 2 Equipment cards (equip.two-slots)",
            ));
        }
        if self.skills.is_some() && skills.len() != 2 {
            return Err(Faults::one(
                path.join("skills"),
                "an Assent takes 2 Skill cards (unit.assent-skills)",
            ));
        }
        check_loadout(library.cards(), assent, &skills, &equipment)
            .map_err(|(key, message)| Faults::one(path.join(key), message))?;
        Ok([vec![assent], equipment, skills, creatures].concat())
    }
}

/// Checks the troupes of one side against each other and against the numbers agreed.
pub fn check_side(
    library: &Library,
    troupes: &[(&str, &Vec<CardId>)],
    sizes: [u8; 2],
) -> Result<(), String> {
    for (id, cards) in troupes {
        let count = |kind| cards.iter().filter(|&&card| library.card(card).kind == kind).count();
        let found = [count(Kind::Large), count(Kind::Medium)];
        if found != sizes.map(usize::from) {
            return Err(format!(
                "`{id}` has {} large and {} medium Creatures, and this setup wants {} and {} (draft.prose-or-table)",
                found[0], found[1], sizes[0], sizes[1]
            ));
        }
    }
    let all: Vec<CardId> = troupes.iter().flat_map(|(_, cards)| cards.iter().copied()).collect();
    if let Some(at) = (0..all.len()).find(|&at| all[..at].contains(&all[at])) {
        return Err(format!("one side has `{}` twice (draft.unique)", library.card(all[at]).id));
    }
    let has_skills =
        |cards: &Vec<CardId>| cards.iter().any(|&card| library.card(card).kind == Kind::Skill);
    let open = troupes
        .iter()
        .filter(|(_, cards)| !has_skills(cards))
        .map(|(_, cards)| (library.card(cards[0]).skill_cards.clone(), 2));
    check_summons(
        library.cards(),
        library.powers(),
        &open.chain([(all, usize::MAX)]).collect::<Vec<_>>(),
    )
}
