//! `mortar new --template`

use crate::{
    export::{export, with_players},
    support::*,
};

#[test]
fn each_template_passes_check_and_its_tests_and_plays() {
    let sandbox = with_players();
    let templates = sandbox.json("new --list", 0)["templates"].as_array().unwrap().clone();
    assert_eq!(templates.len(), std::fs::read_dir(content_folder().join("templates")).unwrap().count());
    for name in templates.iter().map(|template| template["name"].as_str().unwrap()) {
        let pack = &format!("my_{name}");
        sandbox.mortar(&format!("new {pack} --template {name}"), 0);
        assert_eq!(sandbox.json(&format!("check {pack}"), 0)["diagnostics"], serde_json::json!([]), "{name}");
        assert_eq!(sandbox.json(&format!("test {pack}"), 0)["tests"][0]["passed"], true, "{name}");
        assert_eq!(
            export(&sandbox, &format!("{pack} --target web -o {pack}.zip"), 0)["diagnostics"],
            serde_json::json!([])
        );
        let mut sitting = Sitting::new(&sandbox, &[pack]).playing(pack);
        sitting.wait(1.0);
        assert!(sitting.world().tick() > 0 && sitting.game.scene().sprites().count() > 1, "{name}");
    }
    assert!(sandbox.mortar("new other --template golf", 2).1.contains("platformer"));
}
