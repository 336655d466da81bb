use super::battle::{Battle, Outcome};
use super::play_tree::PlayTree;
use super::rules::Ending;
use super::*;
use crate::base::Progress;
use crate::base::{Rng, Stream};

fn setup(player_hp: u32, player_mana: u32, boss_hp: u32, boss_damage: u32, hard: bool) -> Setup {
    Setup {
        player_hp,
        player_mana,
        boss_hp,
        boss_damage,
        hard,
    }
}

fn min_mana(setup: Setup) -> Option<u32> {
    let battle = Battle::solve(setup, &Progress::default()).unwrap();
    (battle.outcome() == Outcome::Won).then(|| battle.mana_spent())
}

fn replay(setup: Setup, spells: &str) -> crate::Result<Battle> {
    Battle::replay(setup, &Spell::list(spells)?)
}

#[test]
fn the_worked_examples_hold() {
    for (boss_hp, spells, left) in [
        (13, "poison,missile", (2, 24, 226)),
        (14, "recharge,shield,drain,poison,missile", (1, 114, 641)),
    ] {
        let battle = replay(setup(10, 250, boss_hp, 8, false), spells).unwrap();
        assert_eq!(
            (
                battle.outcome(),
                (
                    battle.state.player_hp,
                    battle.state.mana,
                    battle.mana_spent()
                )
            ),
            (Outcome::Won, left)
        );
        assert_eq!(min_mana(battle.setup), Some(left.2));
    }
    assert_eq!(min_mana(setup(10, 250, 14, 8, true)), None);
    assert_eq!(
        [false, true].map(|hard| min_mana(setup(50, 500, 55, 8, hard))),
        [Some(953), Some(1289)]
    );
    assert_eq!(
        [false, true].map(|hard| min_mana(setup(50, 500, 71, 10, hard))),
        [Some(1824), Some(1937)]
    );
}

/// Tries every line of play, using an independent implementation of the rules.
fn brute_force(
    setup: &Setup,
    [hp, mana, boss, shield, poison, recharge]: [i32; 6],
    spent: i32,
    wizards_turn: bool,
    best: &mut Option<i32>,
) {
    let hp = hp - i32::from(wizards_turn && setup.hard);
    if hp <= 0 || best.is_some_and(|best| spent >= best) {
        return;
    }
    let (boss, mana, armour) = (
        boss - 3 * poison.min(1),
        mana + 101 * recharge.min(1),
        7 * shield.min(1),
    );
    let [shield, poison, recharge] = [shield, poison, recharge].map(|timer| (timer - 1).max(0));
    if boss <= 0 {
        *best = Some(spent);
    } else if !wizards_turn {
        brute_force(
            setup,
            [
                hp - (setup.boss_damage as i32 - armour).max(1),
                mana,
                boss,
                shield,
                poison,
                recharge,
            ],
            spent,
            true,
            best,
        );
    } else {
        let spells = [
            (53, 0, [0, 4, 0, 0, 0]),
            (73, 0, [2, 2, 0, 0, 0]),
            (113, shield, [0, 0, 6, 0, 0]),
            (173, poison, [0, 0, 0, 6, 0]),
            (229, recharge, [0, 0, 0, 0, 5]),
        ];
        for (cost, _, [heal, hit, s, p, r]) in spells
            .into_iter()
            .filter(|&(cost, active, _)| cost <= mana && active == 0)
        {
            brute_force(
                setup,
                [
                    hp + heal,
                    mana - cost,
                    boss - hit,
                    shield + s,
                    poison + p,
                    recharge + r,
                ],
                spent + cost,
                false,
                best,
            );
        }
    }
}

#[test]
fn the_solver_agrees_with_brute_force() {
    let (mut rng, mut wins) = (Rng::new(1, Stream::Scenery), 0);
    for _ in 0..1500 {
        let [hp, mana, boss, damage] = [30, 700, 40, 12].map(|most| 1 + rng.below(most) as u32);
        let (setup, mut best) = (setup(hp, mana, boss, damage, rng.chance(0.4)), None);
        brute_force(
            &setup,
            [hp as i32, mana as i32, boss as i32, 0, 0, 0],
            0,
            true,
            &mut best,
        );
        assert_eq!(min_mana(setup), best.map(|best| best as u32), "{setup:?}");
        wins += usize::from(best.is_some());
    }
    assert!(
        (300..1200).contains(&wins),
        "{wins} wins: the battles are too one-sided to test much"
    );
}

#[test]
fn a_long_battle_is_solved_and_one_past_the_limit_refused() {
    assert_eq!(min_mana(setup(300, 500, 300, 8, false)), Some(5849));
    assert!(
        Battle::solve(
            setup(1_000_000, 500, 900_000, 1, false),
            &Progress::default()
        )
        .unwrap_err()
        .to_string()
        .contains("limit")
    );
}

#[test]
fn an_illegal_spell_names_the_turn_and_the_reason() {
    let rich = setup(90, 2000, 90, 1, false);
    assert!(
        replay(rich, "poison,missile,missile,poison").is_ok(),
        "an effect can be cast on the turn that it runs out"
    );
    for (setup, spells, expected_message) in [
        (
            rich,
            "poison,missile,poison",
            "turn 3: cannot cast poison: still active for 2 more turns",
        ),
        (
            setup(90, 230, 90, 1, false),
            "poison,shield",
            "turn 2: cannot cast shield: not enough mana: needs 113, has 57",
        ),
        (
            setup(90, 500, 4, 1, false),
            "missile,drain",
            "turn 2: cannot cast drain: the battle is already over",
        ),
        (
            rich,
            "drain,posion",
            "turn 2: 'posion' is not known; did you mean 'poison'",
        ),
    ] {
        let message = replay(setup, spells).unwrap_err().to_string();
        assert!(message.starts_with(expected_message), "{message}");
    }
}

#[test]
fn each_ending_is_told_apart() {
    let ending = |setup, spells| replay(setup, spells).unwrap().state.ending();
    assert_eq!(
        ending(setup(9, 173, 6, 8, false), "poison"),
        Some(Ending::BossDefeated),
        "poison wins before the wizard has to cast"
    );
    assert_eq!(
        ending(setup(9, 173, 6, 8, true), "poison"),
        Some(Ending::NoHitPoints)
    );
    assert_eq!(
        ending(setup(9, 173, 7, 8, false), "poison"),
        Some(Ending::NoMana)
    );
}

#[test]
fn sampled_lines_keep_the_featured_one_and_stop_only_at_endings() {
    let battle = Battle::solve(Setup::DEFAULT, &Progress::default()).unwrap();
    let PlayTree(rings) = PlayTree::sample(
        &battle.setup,
        &battle.spells,
        10,
        |_| 40,
        &mut Rng::new(1, Stream::Scenery),
    );
    assert_eq!(
        rings
            .iter()
            .flatten()
            .filter(|choice| choice.featured && choice.wins)
            .map(|choice| choice.spell)
            .collect::<Vec<_>>(),
        battle.spells
    );
    for pair in rings.windows(2) {
        assert!(
            pair[0]
                .iter()
                .enumerate()
                .all(|(i, choice)| choice.state.ending().is_some()
                    != pair[1].iter().any(|next| next.parent == i))
        );
    }
}

#[test]
fn a_boss_is_read_however_it_is_spaced() {
    for text in [
        "Hit Points: 58\nDamage: 9\n",
        "\n damage : 9\n\nHIT  POINTS:58",
        "hp=58\ndamage\t9",
    ] {
        assert_eq!(read_boss(text), Ok([58, 9]));
    }
    for (text, expected_message) in [
        ("Hit Points: 58", "Damage"),
        ("Hit Points: -1\nDamage: 9", "line 1"),
        ("Hit Points: 5\nDamage: 9\nArmor: 2", "line 3"),
        ("HP: 5\nHP: 6", "second time"),
    ] {
        assert!(
            read_boss(text)
                .unwrap_err()
                .to_string()
                .contains(expected_message),
            "{text}"
        );
    }
    crate::base::fuzz::check_text_parser("Hit Points: 58\nDamage: 9\n", read_boss);
}
