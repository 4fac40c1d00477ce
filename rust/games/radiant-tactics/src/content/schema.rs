//! The cards and the setup, as people write them.

use lanista_core::content::{AmountText, Whole};
use lanista_core::grid::Cell;
use lanista_core::{card, named};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::terms::{Class, Condition, Defence, GearKind, SpellType};
use crate::unit::Side;

type Number = Whole<0, 99>;
type Texts = Vec<String>;

named!(Line { Front = "front", Back = "back" });
named!(Back { Precision = "precision", Burst = "burst" });
named!(StyleWeapons { Any = "any", Melee = "melee", Ranged = "ranged" });
named!(Objective { Capture = "capture", Knockout = "knockout", Points = "points" });
named!(Zone { Standard = "standard", Whole = "whole", Front = "front" });

card! {
    /// A unit. Gear, masteries and spells are written as the game's page shows.
    #[serde(rename_all = "kebab-case")]
    pub struct UnitCard {
        /// The phase that it acts in.
        pub class: Class,
        #[serde(rename = "move")]
        pub movement: Whole<0, 30>,
        /// Such as `2d3`. Left out, the option `engage.dice` gives them.
        pub charge_dice: Option<String>,
        /// Its item slots, and its focus cap.
        pub focus: Whole<0, 12>,
        pub toughness: Number,
        #[serde(default)]
        pub armor: Number,
        /// If it holds a shield with no Block of its own, this is that shield's.
        #[serde(default)]
        pub block: Number,
        pub dodge: Number,
        pub will: Number,
        /// Its capture weight. It stands on one tile whatever its size.
        pub size: Option<Whole<1, 9>>,
        /// Its weight limits for light, medium and heavy. A battle does not read them.
        #[serde(default)]
        #[allow(dead_code)]
        pub limits: Vec<Number>,
        /// Its Balance Points. A battle does not read them.
        pub bp: Option<Whole<0, 9999>>,
        /// Words that abilities can ask for with `tagged`.
        #[serde(default)]
        #[schemars(extend("x-form" = "word"))]
        pub tags: Texts,
        /// The kinds of gear that it is trained in.
        #[serde(default)]
        pub equips: Vec<GearKind>,
        /// Where a formation puts it. Left out, it is the back if its first weapon is ranged.
        pub line: Option<Line>,
        /// What it holds and wears, the first weapon first.
        #[serde(default)]
        pub gear: Texts,
        /// The phased style of its stock attack.
        #[schemars(extend("x-names" = ["style"]))]
        pub stock: Option<String>,
        #[serde(default)]
        pub masteries: Texts,
        /// Spells and specials that it has with no need of mastery or slots.
        #[serde(default)]
        pub granted: Texts,
        /// Lines for `printed`, such as `1-4 charge isolated`.
        #[serde(default)]
        pub ai: Texts,
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub abilities: Texts,
    }
}

card! {
    /// A weapon, with both of its backs.
    pub struct WeaponCard {
        /// 1 if left out.
        pub hands: Option<Whole<0, 2>>,
        #[serde(default)]
        pub ranged: bool,
        /// Whether it can be gripped in two hands when the other is free.
        #[serde(default)]
        pub versatile: bool,
        #[serde(default)]
        pub natural: bool,
        /// Whether it can be thrown from an item slot.
        #[serde(default)]
        pub thrown: bool,
        /// The Precision lines that an attack picks one of. `while` gates one.
        #[schemars(extend("x-form" = "ability"))]
        pub picks: Texts,
        /// The Precision lines that join any pick.
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub bonuses: Texts,
        /// Ten rows, each its three cells with `|` between. With none, it always uses Precision.
        #[serde(default)]
        #[schemars(extend("x-form" = "cells"))]
        pub burst: Texts,
        /// Its passives, by the level that unlocks them.
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub novice: Texts,
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub advanced: Texts,
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub master: Texts,
        /// The abilities of its boon.
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub grants: Texts,
    }
}

card! {
    /// Gear that is not a weapon. Shields, banners, trophies, instruments and artifacts take a hand.
    pub struct GearCard {
        pub kind: GearKind,
        /// A shield's.
        pub block: Option<Number>,
        /// A suit's. The wearer has this or its natural Armor, whichever is higher.
        #[serde(default)]
        pub armor: Number,
        /// A wand's: it casts this tree's root spell.
        #[schemars(extend("x-names" = ["tree"]))]
        pub tree: Option<String>,
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub abilities: Texts,
        /// The abilities of its boon.
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub grants: Texts,
    }
}

card! {
    /// The effect of a rune. Its id ends in `-rune`.
    #[serde(rename_all = "kebab-case")]
    pub struct RuneCard {
        /// With a trigger that names a style.
        #[schemars(extend("x-form" = "ability"))]
        pub abilities: Texts,
        /// With the Block trigger.
        #[schemars(extend("x-form" = "ability"))]
        pub on_block: Texts,
    }
}

card! {
    /// A spell.
    #[serde(rename_all = "kebab-case")]
    pub struct SpellCard {
        /// With none, no mastery can equip it.
        #[schemars(extend("x-names" = ["tree"]))]
        pub tree: Option<String>,
        /// Whether it is its tree's root spell.
        #[serde(default)]
        pub root: bool,
        /// Its focus, and the spell slots that it fills.
        pub cost: Whole<0, 12>,
        /// Its focus when charged or channelled, if that differs.
        pub form_cost: Option<Whole<0, 12>>,
        #[serde(rename = "type")]
        pub kind: SpellType,
        /// Its type when channelled, if that differs.
        pub channel_type: Option<SpellType>,
        #[serde(default)]
        pub charges: bool,
        #[serde(default)]
        pub channels: bool,
        /// Whether a unit casts it only once a battle.
        #[serde(default)]
        pub once: bool,
        /// Whether it attacks just one of its victims, at random.
        #[serde(default)]
        pub random: bool,
        /// Its area at each level of charge, such as `2x2`. A cone's is across by deep.
        #[serde(default)]
        pub sizes: Texts,
        /// The unit that a summon brings.
        #[schemars(extend("x-names" = ["unit"]))]
        pub summons: Option<String>,
        /// What must hold of `target` for the spell to be aimed at it or to touch it.
        #[schemars(extend("x-form" = "condition"))]
        pub affects: Option<String>,
        /// What it does once, with no save.
        #[schemars(extend("x-form" = "ability"))]
        pub effect: Option<String>,
        /// What each victim must then save against.
        #[schemars(extend("x-form" = "ability"))]
        pub attack: Option<String>,
        /// Those that cost `cast` make it an assault or instant. The others are about its attack.
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub abilities: Texts,
        /// The abilities of its boon.
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub grants: Texts,
    }
}

card! {
    /// A tree of spells.
    pub struct TreeCard {
        /// The word by which masteries allow it.
        #[schemars(extend("x-form" = "word"))]
        pub family: String,
        /// Whether a unit casts only one of its spells a phase, or two with `innate`.
        #[serde(default)]
        pub taxing: bool,
        /// What a Sorcerer gains by locking one of its spells.
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub infusion: Texts,
    }
}

card! {
    /// A mastery. Its id ends in `-mastery`.
    pub struct MasteryCard {
        /// Its stock attack at each level, such as `x2 A`.
        #[serde(default)]
        pub attacks: Texts,
        /// Whether that is for masterwork and enchanted weapons only.
        #[serde(default)]
        pub crafted: bool,
        /// The most kinds of weapon that a unit may name for it.
        pub weapons: Option<Whole<1, 16>>,
        /// The kinds of gear that it trains a unit in.
        #[serde(default)]
        pub equips: Vec<GearKind>,
        /// The families whose every tree it can equip from.
        #[serde(default)]
        #[schemars(extend("x-form" = "word"))]
        pub open: Texts,
        /// The family that it picks trees from.
        #[schemars(extend("x-form" = "word"))]
        pub family: Option<String>,
        /// How many it picks, at each level.
        #[serde(default)]
        pub trees: Vec<Whole<0, 9>>,
        /// The types of spell that it is limited to.
        #[serde(default)]
        pub types: Vec<SpellType>,
        /// Whether it has one spell from each tree, for one slot and 1 focus.
        #[serde(default)]
        pub contract: bool,
        /// Whether each spell that it lets a master equip fills one slot, whatever it costs.
        #[serde(default)]
        pub compact: bool,
        /// False if its trees are only for surging.
        pub attunes: Option<bool>,
        /// Its specials, by level.
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub novice: Texts,
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub advanced: Texts,
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub master: Texts,
        /// The abilities of its boon.
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub grants: Texts,
    }
}

card! {
    /// A jutsu, ougi, formation, event or anything else that is only abilities.
    #[serde(rename_all = "kebab-case")]
    pub struct SpecialCard {
        /// The mastery that it takes to equip it, such as `fighter(A)`.
        pub needs: Option<String>,
        /// The slots that it locks.
        #[serde(default)]
        pub lock: Whole<0, 12>,
        /// The weapons whose attacks it is for.
        #[serde(default)]
        #[schemars(extend("x-names" = ["weapon"]))]
        pub weapons: Texts,
        /// A unit equips only one special with this word.
        #[schemars(extend("x-form" = "word"))]
        pub one_of: Option<String>,
        /// Whether `medicine` suppresses it.
        #[serde(default)]
        pub disease: bool,
        #[schemars(extend("x-form" = "ability"))]
        pub abilities: Texts,
        /// The abilities of its boon.
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub grants: Texts,
    }
}

card! {
    /// One of the conditions, which are a fixed list.
    pub struct ConditionCard {
        /// The defences that can save it. With none, an attack gives it to its own maker.
        #[serde(default)]
        pub saves: Vec<Defence>,
        /// The most stacks; 1 if left out.
        pub most: Option<Whole<1, 99>>,
        /// Whether it ends when its inflicter's phase next starts.
        #[serde(default)]
        pub control: bool,
        /// Whether it interrupts phased attacks and spells.
        #[serde(default)]
        pub interrupts: bool,
        /// Whether spellpower adds to its stacks.
        #[serde(default)]
        pub magnified: bool,
        /// Whether it is tested at the end of each turn, and can KO.
        #[serde(default)]
        pub festers: bool,
        /// The Armor that each stack then destroys.
        #[serde(default)]
        pub corrodes: Whole<0, 9>,
        /// The stacks that it then gains.
        #[serde(default)]
        pub grows: Whole<0, 9>,
        /// Whether it is an injury, which outlasts the battle.
        #[serde(default)]
        pub injury: bool,
        /// Whether an attack action can put it out.
        #[serde(default)]
        pub douses: bool,
        /// What lands in its place.
        pub becomes: Option<Condition>,
        /// What it cancels, stack for stack.
        pub cancels: Option<Condition>,
        /// What its victim loses.
        #[serde(default)]
        pub clears: Vec<Condition>,
        /// What each stack does to its holder: constant standing abilities.
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub abilities: Texts,
    }
}

card! {
    /// A style of phased attack.
    #[serde(rename_all = "kebab-case")]
    pub struct StyleCard {
        #[serde(default)]
        pub weapons: StyleWeapons,
        /// The most phases before its sequence is made. With any, it waits at least one.
        #[serde(default)]
        pub waits: Whole<0, 2>,
        #[serde(default)]
        pub advantage_per_phase: Whole<-20, 20>,
        /// The later phases in which it attacks again.
        #[serde(default)]
        pub repeats: Whole<0, 2>,
        /// In place of the first weapon's multiplier.
        #[schemars(extend("x-form" = "amount"))]
        pub first_attacks: Option<AmountText>,
        /// In each later phase; 1 if left out.
        #[schemars(extend("x-form" = "amount"))]
        pub later_attacks: Option<AmountText>,
        #[serde(default)]
        pub later_advantage: Whole<-20, 20>,
        /// Whether any reaction by its user ends it.
        #[serde(default)]
        pub fragile: bool,
        /// The name of the rune trigger that it sets off.
        #[schemars(extend("x-form" = "word"))]
        pub rune: Option<String>,
        /// About its own attacks.
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub abilities: Texts,
    }
}

card! {
    /// The numbers of the core rules. The one that counts is `core-rules`.
    #[serde(rename_all = "kebab-case")]
    pub struct NumbersCard {
        /// The least Block that cover gives against shots and bolts.
        pub light_cover: Number,
        pub heavy_cover: Number,
        /// The least drop that knocks a unit down, and that costs it a leg.
        pub fall_knockdown: Whole<1, 10>,
        pub fall_leg_loss: Whole<1, 10>,
    }
}

card! {
    /// A way to stand in a 3x3 formation.
    pub struct FormationCard {
        /// The front, middle and back rows with `/` between. A squad takes the letters in order.
        pub grid: String,
    }
}

card! {
    /// A map. One with no terrain is the two formations; any other is played by the Tactical Battle's rules.
    pub struct MapCard {
        /// Rows from the top: `.` open, `#` wall, `_` gap, `^` rough, `~` shallow water, `+` light cover, `H` heavy cover.
        #[serde(default)]
        #[schemars(extend("x-form" = "lines"))]
        pub terrain: Texts,
        /// Rows of digits.
        #[serde(default)]
        #[schemars(extend("x-form" = "lines"))]
        pub heights: Texts,
        /// The bottom left tile of each side's 3x3 deployment zone.
        pub red: Option<Cell>,
        pub blue: Option<Cell>,
        /// The capture zone, by its corners, such as `b3-f7`.
        pub zone: Option<String>,
        /// The capture points, likewise.
        #[serde(default)]
        pub points: Texts,
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Setup {
    #[schemars(extend("x-names" = ["map"]))]
    pub map: String,
    /// The players' units, and the enemy's.
    pub red: Vec<Member>,
    pub blue: Vec<Member>,
    /// Where the units with no `at` stand.
    #[schemars(extend("x-names" = ["formation"]))]
    pub red_formation: Option<String>,
    #[schemars(extend("x-names" = ["formation"]))]
    pub blue_formation: Option<String>,
    /// The side that chooses who goes first, and whether to fight on. Left out, a die decides.
    pub chooser: Option<Side>,
    /// Who goes first, if that is settled.
    pub first: Option<Side>,
    #[serde(default)]
    pub objective: Objective,
    /// 3, or 5 for points.
    pub turns: Option<Whole<1, 20>>,
    /// False if a tie cannot be fought on.
    pub overtime: Option<bool>,
    /// The capture zone: the map's own, all of it, or the two front rows.
    #[serde(default)]
    pub zone: Zone,
    /// Red's stacks, less Blue's.
    #[serde(default)]
    pub exhaustion: Whole<-99, 99>,
    /// The tree of the battle's biome. Left out, it is the first of the family `biome`.
    #[schemars(extend("x-names" = ["tree"]))]
    pub biome: Option<String>,
    /// Specials that every unit has.
    #[serde(default)]
    pub granted: Texts,
}

/// One unit of a setup: its card, and how it differs.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Member {
    #[schemars(extend("x-names" = ["unit"]))]
    pub card: String,
    #[schemars(extend("x-form" = "prose"))]
    pub name: Option<String>,
    pub at: Option<String>,
    pub class: Option<Class>,
    #[serde(rename = "move")]
    pub movement: Option<Whole<0, 30>>,
    pub focus: Option<Whole<0, 12>>,
    pub toughness: Option<Number>,
    pub armor: Option<Number>,
    pub block: Option<Number>,
    pub dodge: Option<Number>,
    pub will: Option<Number>,
    pub line: Option<Line>,
    pub back: Back,
    #[schemars(extend("x-names" = ["style"]))]
    pub stock: Option<String>,
    pub gear: Option<Texts>,
    pub slots: Texts,
    pub masteries: Texts,
    pub spells: Texts,
    pub specials: Texts,
    pub granted: Texts,
    #[schemars(extend("x-form" = "word"))]
    pub tags: Texts,
    pub equips: Vec<GearKind>,
    pub conditions: Texts,
    pub drained: Whole<-99, 99>,
    pub reserve: bool,
    pub kept_by: Option<Whole<1, 12>>,
    pub summoned_by: Option<Whole<1, 12>>,
}
