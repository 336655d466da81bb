use serde_json::{Value as Json, json};

use super::{Responder, form};
use crate::base::Choice;
use crate::modes::Mode;

fn ask(responder: &mut Responder, call: Json, bytes: &[u8]) -> (Json, Vec<u8>) {
    responder.answer(call.to_string().as_bytes(), bytes.to_vec())
}

fn make(typed: Json) -> Json {
    ask(
        &mut Responder::default(),
        json!({ "op": "make", "design": { "mode": "text", "typed": typed } }),
        &[],
    )
    .0
}

#[test]
fn a_failure_names_its_setting_and_no_flag() {
    for (typed, setting, words) in [
        (json!({ "size": "huge" }), "size", "'huge'"),
        (json!({ "preset": "portrait" }), "photo", "add “Photo”"),
        (
            json!({ "text": "Go --on", "highlight": "far" }),
            "highlight",
            "“Highlight” 'far'",
        ),
        (json!({ "text": "直角" }), "font", "give a “Font”"),
    ] {
        let answer = make(typed);
        assert!(
            answer["setting"] == setting && answer["error"].as_str().unwrap().contains(words),
            "{answer}"
        );
    }
    for param in Mode::ALL.iter().flat_map(|mode| mode.params()) {
        let help = form::in_page_words(param.help);
        assert!(
            !help.contains("--") && !help.contains("flag") && !help.contains("wayword"),
            "{help}"
        );
    }
}

#[test]
fn a_job_that_is_too_large_is_refused() {
    assert!(
        make(json!({ "text": "Go on", "repeat": "90k", "layout": "flow" }))["error"]
            .as_str()
            .unwrap()
            .contains("browser")
    );
    let design = json!({ "mode": "text", "typed": { "size": "40000" } });
    let (answer, _) = ask(
        &mut Responder::default(),
        json!({ "op": "export", "design": design, "format": "png" }),
        &[],
    );
    assert!(answer["error"].as_str().unwrap().contains("browser"));
}

#[test]
fn a_download_opens_again_in_another_worker() {
    let design = json!({ "mode": "text", "typed": { "text": "Go on", "seed": "4", "layout": "rows", "size": "200" } });
    let (_, file) = ask(
        &mut Responder::default(),
        json!({ "op": "export", "design": design, "format": "png" }),
        &[],
    );
    let mut responder = Responder::default();
    ask(
        &mut responder,
        json!({ "op": "upload", "name": "saved.png" }),
        &file,
    );
    assert_eq!(
        ask(
            &mut responder,
            json!({ "op": "identify", "name": "saved.png" }),
            &[]
        )
        .0,
        json!({ "mode": "text" })
    );
    let design = json!({ "mode": "text", "typed": {}, "redo": "saved.png" });
    let draw = json!({ "op": "draw", "design": design, "progress": 1, "width": 200, "height": 200, "scale": 1, "x": 0, "y": 0 });
    assert!(
        ask(&mut responder, draw, &[]).1
            == image::load_from_memory(&file)
                .unwrap()
                .into_rgba8()
                .into_raw()
    );
}
