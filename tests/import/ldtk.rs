//! LDtk's projects.

use image::{Rgba, RgbaImage};
use mortar_engine::{Input, Vec2};
use serde_json::{Value, json};

use super::{import, import_for_walking};
use crate::support::Sandbox;

/// `#` is rock and `H` a ladder.
pub const CAVE: [&str; 6] = ["........", "....H###", "....H...", "....H...", "....H...", "########"];

fn layer(name: &str, sort: &str, uid: u32, key: &str, contents: Value) -> Value {
    json!({"__identifier": name, "__type": sort, "__cWid": 8, "__gridSize": 16, "__opacity": 1, "__tilesetDefUid": 9, "layerDefUid": uid, key: contents})
}

pub fn entity(class: &str, x: i32, fields: &[(&str, &str, Value)]) -> Value {
    let fields =
        fields.iter().map(|(name, of_type, value)| json!({"__identifier": name, "__type": of_type, "__value": value}));
    json!({"__identifier": class, "__pivot": [0.5, 1], "px": [x, 80], "width": 16, "height": 24, "fieldInstances": Value::from_iter(fields)})
}

pub fn level(name: &str, rows: [&str; 6], entities: &[Value]) -> Value {
    let values = Value::from_iter(rows.concat().chars().map(|it| ".#H".find(it)));
    let mut walls = layer("Walls", "IntGrid", 1, "intGridCsv", values);
    // The second is half clear, turned over, and between two cells.
    walls["autoLayerTiles"] =
        json!([{"px": [0, 80], "src": [0, 0], "t": 0}, {"px": [8, 80], "src": [16, 0], "t": 1, "f": 1}]);
    let layers = [layer("Things", "Entities", 2, "entityInstances", json!(entities)), walls];
    json!({"identifier": name, "pxWid": 128, "pxHei": 96, "__bgColor": "#102030", "layerInstances": layers})
}

pub fn save(sandbox: &Sandbox, levels: &[Value]) {
    let pixel = |x, _| Rgba([[255, 0, 0, 255], [255, 0, 0, 255], [0; 4], [0, 0, 255, 255]][x as usize / 8]);
    RgbaImage::from_fn(32, 16, pixel).save(sandbox.path("rock.png")).unwrap();
    let values = [("rock", 1), ("ladder", 2)]
        .map(|(name, value)| json!({"value": value, "identifier": name, "color": "#804020"}));
    let definitions = json!({
        "layers": [{"uid": 1, "intGridValues": values}],
        "tilesets": [{"uid": 9, "identifier": "Rock", "relPath": "rock.png", "tileGridSize": 16}],
        "enums": [{"identifier": "Loot", "values": [{"id": "Gold"}, {"id": "Gem"}]}],
    });
    sandbox.write("cave.ldtk", format!("{:#}", json!({"jsonVersion": "1.5.3", "defs": definitions, "levels": levels})));
}

#[test]
fn a_level_is_walked_through_on_the_platformer_template() {
    let sandbox = Sandbox::new();
    let mut exit = entity("Exit", 120, &[]);
    exit["px"][1] = 16.into();
    save(&sandbox, &[level("Deep_cave", CAVE, &[entity("Player", 24, &[]), exit])]);
    let imported = import_for_walking(&sandbox, "cave.ldtk", &[("Exit", "flag")]).unwrap();
    let classes = Vec::from_iter(imported.import.classes.iter().map(|it| (&*it.name, it.kind.as_deref())));
    assert_eq!(
        classes,
        [
            ("ladder", Some("starter:ladder")),
            ("rock", None),
            ("Player", Some("starter:hero")),
            ("Exit", Some("starter:flag"))
        ]
    );
    let mut world = imported.world();
    let hero =
        |world: &mortar_engine::World| world.tagged("hero").next().unwrap().position() - world.lattice().origin.0;
    assert_eq!((&*imported.levels()[0].name, hero(&world)), ("Deep cave", Vec2::new(48.0, 145.0)));
    let (right, up) = (Input::default().pushing(0, 1.0), Input::default().pushing(1, -1.0));
    for (input, ticks) in [(right, 52), (up, 240), (right, 120)] {
        (0..ticks).for_each(|_| _ = world.step(input));
    }
    assert_eq!((world.outcome(), hero(&world).y.round()), (Some(mortar_engine::Outcome::Won), 17.0));
}

#[test]
fn tiles_that_overlap_make_one_picture_for_each_cell() {
    let sandbox = Sandbox::new();
    save(&sandbox, &[level("A", CAVE, &[])]);
    let imported = import_for_walking(&sandbox, "cave.ldtk", &[]).unwrap();
    let (content, level) = (&imported.content, imported.levels()[0]);
    let picture = |column| {
        let kind = level.legend.get(level.layers[0].grid[5].chars().nth(column).unwrap()).unwrap();
        imported.picture(content.about(content[*kind].look.sprite.unwrap()).name())
    };
    assert_eq!(
        [picture(0)[(7, 0)].0, picture(0)[(8, 0)].0, picture(1)[(0, 0)].0],
        [[255, 0, 0, 255], [0, 0, 255, 255], [0; 4]]
    );
    assert!(imported.world().tagged("solid").all(|it| it.look().opacity.is_some_and(|share| share.0 == 0.0)));
}

#[test]
fn fields_become_variables_and_the_rest_are_named() {
    let sandbox = Sandbox::new();
    let chest = |x, loot: Value| {
        let fields = [
            ("isLocked", "Bool", json!(true)),
            ("loot", "LocalEnum.Loot", loot),
            ("x", "Float", json!(1.5)),
            ("goal", "Point", json!({"cx": 1, "cy": 0})),
            ("health", "Int", json!(4)),
            ("motto", "String", json!("Mine")),
        ];
        entity("TreasureChest", x, &fields)
    };
    let player = entity("Player", 8, &[("loot", "Bool", json!(true))]);
    save(&sandbox, &[level("A", CAVE, &[chest(40, json!("Gem")), chest(56, Value::Null), player])]);
    let imported = import_for_walking(&sandbox, "cave.ldtk", &[("rock", "block")]).unwrap();
    let text = imported.text("levels/a.ron");
    assert!(text.contains(r#"vars: {"goal": (320, 144), "is_locked": true, "loot": 2, "own_x": 1.5}"#), "{text}");
    assert!(text.contains(r#""loot": 0"#) && text.contains(r#"vars: {"own_loot": true}"#), "{text}");
    assert!(imported.text("actors/treasure_chest.ron").contains(r#""is_locked": false"#));
    assert_eq!(imported.world().entities().filter(|it| it.health() == 4.0).count(), 2);
    let notes = Vec::from_iter(imported.import.warnings.iter().map(|it| (&*it.message, it.span.text())));
    let expected =
        ["the class `TreasureChest` matches no kind", "the property `motto` of `TreasureChest` does not carry over"];
    assert_eq!(notes, expected.map(|note| (note, "\"")));
}

#[test]
fn levels_are_found_in_files_of_their_own_and_other_versions_are_named() {
    let sandbox = Sandbox::new();
    sandbox.write("cave/b.ldtkl", level("B", CAVE, &[]).to_string());
    let apart = json!({"identifier": "B", "pxWid": 128, "pxHei": 96, "externalRelPath": "cave/b.ldtkl", "layerInstances": null});
    save(&sandbox, &[level("A", CAVE, &[]), apart, level("A", CAVE, &[])]);
    let imported = import(&sandbox, "cave.ldtk").unwrap();
    assert_eq!(Vec::from_iter(imported.ids().iter().map(|&it| imported.content.about(it).name())), ["a", "b", "a_2"]);
    assert_eq!((imported.levels()[1].grid == imported.levels()[0].grid, imported.world().count("target")), (true, 15));
    let whole = sandbox.read("cave.ldtk");
    let cases = [
        (whole.replace("1.5.3", "0.9.3"), "2: this project is from LDtk 0.9.3"),
        (whole.replacen("128", "99999", 1), "6250 × 6 tiles do not fit"),
        (whole.replacen("\"__gridSize\": 16", "\"__gridSize\": 0", 1), "this JSON cannot be read: invalid value"),
        (whole.replace("b.ldtkl", "c.ldtkl"), "cannot be read"),
        (sandbox.read("cave/b.ldtkl"), "this is one level of an LDtk project"),
    ];
    for (text, refusal) in cases {
        sandbox.write("other.ldtk", text);
        let found = import(&sandbox, "other.ldtk").err().unwrap_or_default();
        assert!(found.contains(refusal), "{refusal}, but {found}");
    }
}
