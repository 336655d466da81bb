use serde_json::json;

use crate::sandbox::Sandbox;

const SMALL_DUEL: &str = "duel --player-hp 10 --player-mana 250 --boss-damage 8 --seed 1";

#[test]
fn every_mode_makes_a_picture_with_no_arguments() {
    let sandbox = Sandbox::new();
    for mode in ["text", "walk", "voyage", "duel"] {
        let ran = sandbox.ok(mode);
        let picture = sandbox.picture(ran.out.lines().last().unwrap());
        assert!(
            picture
                .pixels()
                .filter(|&pixel| pixel != picture.get_pixel(0, 0))
                .count()
                > 30_000
                && ran.err.is_empty(),
            "{mode}"
        );
    }
}

#[test]
fn a_walk_of_n_steps_has_one_more_cell_and_fits_its_grid() {
    let sandbox = Sandbox::new();
    for method in ["random", "backtrack", "hilbert", "maze", "dimer"] {
        let data = sandbox.data(&format!("walk --method {method} --steps 250 --seed 1"));
        let (path, grid): (Vec<[u32; 2]>, [u32; 2]) =
            serde_json::from_value(json!([data["path"], data["grid"]])).unwrap();
        assert!(
            path.len() == 251 && path.iter().all(|&[x, y]| x < grid[0] && y < grid[1]),
            "{method}"
        );
    }
    let data = sandbox.data("walk --walkers 3 --steps 10");
    assert!(
        data["paths"][0] == data["path"]
            && data["paths"][2][0] == data["path"][0]
            && data["paths"][2] != data["path"]
    );
    sandbox.refused("walk --steps 1e9 -o a.json", "limit");
    sandbox.refused("walk --steps 3M --plotter", "up to 2,000,000");
    sandbox.refused("walk --steps 6M --method maze", "limit");
}

#[test]
fn dots_take_the_drunkards_colours_by_direction() {
    let sandbox = Sandbox::new();
    for seed in 0..12 {
        let data = sandbox.data(&format!(
            "walk --style dots --steps 1 --size 100 --seed {seed} -o step.png"
        ));
        let [dx, dy] = [0, 1].map(|axis| {
            data["path"][1][axis].as_i64().unwrap() - data["path"][0][axis].as_i64().unwrap()
        });
        let color = match [dx, dy] {
            [1, 0] => [0xff, 0xc4, 0x82, 255],
            [-1, 0] => [0x49, 0x6a, 0x81, 255],
            [0, 1] => [0x66, 0x99, 0x9b, 255],
            _ => [0xb3, 0xaf, 0x8f, 255],
        };
        assert_eq!(
            sandbox
                .picture("step.png")
                .get_pixel((50 + 8 * dx) as u32, (50 + 8 * dy) as u32)
                .0,
            color
        );
    }
}

#[test]
fn a_voyage_prints_its_answer_and_writes_a_text_chart() {
    let sandbox = Sandbox::new();
    let ran = sandbox.piped(
        "voyage - --rules waypoint --seed 1 --columns 40 -o chart.txt",
        "F10 N3 F7 R90 F11",
    );
    assert_eq!(
        ran.out,
        "position: 214 east, 72 south\ndistance: 286\nchart.txt\n"
    );
    assert!(
        sandbox
            .text("chart.txt")
            .lines()
            .all(|line| line.len() == 40)
            && sandbox.text("chart.txt").matches('X').count() == 3
    );
    sandbox.refused("voyage --columns 40", ".txt");
    sandbox.refused(
        "voyage inputs/short.txt -o inputs/short.txt",
        "also an input",
    );
}

#[test]
fn a_duel_is_solved_replayed_or_found_unwinnable() {
    let sandbox = Sandbox::new();
    let summary = |flags: &str| {
        let data = sandbox.data(&format!("{SMALL_DUEL} {flags}"));
        json!([
            data["outcome"],
            data["mana_spent"],
            data["spells"],
            data["player"],
            data["boss"]
        ])
    };
    assert_eq!(
        summary("--boss-hp 13"),
        json!(["won", 226, ["poison", "missile"], {"hp": 2, "mana": 24}, {"hp": 0}])
    );
    assert_eq!(
        summary("--boss-hp 14 --hard"),
        json!(["unwinnable", 0, [], {"hp": 10, "mana": 250}, {"hp": 14}])
    );
    assert_eq!(summary("--boss-hp 14 --cast poison")[0], "unfinished");
    assert_eq!(summary("--boss-hp 14 --cast missile,missile")[0], "lost");
    sandbox.refused("duel --cast poison,poison", "turn 2");

    sandbox.write("boss.txt", "Hit Points: 55\r\nDamage: 1\r\n");
    let ran = sandbox.ok("duel boss.txt --boss-damage 8 --seed 1 -o a.json");
    assert!(
        ran.out.starts_with("won: the least mana that wins is 953")
            && ran.out.contains("turn  1 boss")
    );
}

#[test]
fn a_duel_is_played_from_a_pipe() {
    let sandbox = Sandbox::new();
    let play = |moves: &str| {
        sandbox
            .piped(
                &format!("{SMALL_DUEL} --boss-hp 13 --play -o game.json"),
                moves,
            )
            .out
    };
    let won = play("fireball\n1\nundo\nhint\npoison\nshield\nm\n");
    for line in [
        "'fireball' is not a move",
        "Took back missile",
        "Hint: cast poison",
        "x shield",
        "needs 113, has 77",
        "poison 4",
        "Boss defeated",
        "which is the best possible",
    ] {
        assert!(won.contains(line), "{line}: {won}");
    }
    assert!(sandbox.text("game.json").contains(r#""outcome": "won""#));
    assert!(play("missile\nmissile\n").contains("No hit points left"));
    assert!(
        sandbox
            .piped(
                "duel --player-mana 60 --play -o game.json",
                "missile\nnew\n"
            )
            .out
            .contains("No mana left")
    );
    assert!(
        sandbox
            .piped("duel --boss-hp 4 --play -o game.json", "drain\ndrain\n")
            .out
            .contains("93 more than the best possible, 53")
    );
}
