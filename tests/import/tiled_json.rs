//! Tiled's JSON reads as its XML does.

use serde_json::{Value, json};

use super::{import, tiled::studio};

const XML: &str = r##"<map width="3" height="2" tilewidth="48" tileheight="24" backgroundcolor="#102030">
<properties><property name="author" value="Zoë"/></properties>
<tileset firstgid="1" source="art/gems.tsx"/>
<group name="All" offsetx="48"><layer name="Main" width="3" height="2" opacity="0.5"><data encoding="csv">1,0,2,3,4,0</data></layer></group>
<objectgroup name="Things"><object id="1" name="Way" x="4" y="8"><polygon points="0,0 50,0.5 9,9"/></object>
<object id="2" type="red" x="5" y="6" width="20" height="20"><ellipse/><properties><property name="health" type="int" value="3"/>
<property name="look" type="class"><properties><property name="spin" type="float" value="90"/></properties></property></properties></object></objectgroup>
</map>"##;

fn map(tileset: Value, own: Value, of_object: Value) -> String {
    let main = json!({"type": "tilelayer", "name": "Main", "width": 3, "height": 2, "opacity": 0.5, "data": [1, 0, 2, 3, 4, 0]});
    let way = json!({"id": 1, "name": "Way", "x": 4, "y": 8, "polygon": [{"x": 0, "y": 0}, {"x": 50, "y": 0.5}, {"x": 9, "y": 9}]});
    let ball = json!({"id": 2, "type": "red", "x": 5, "y": 6, "width": 20, "height": 20, "ellipse": true, "properties": of_object});
    let layers = json!([
        {"type": "group", "name": "All", "offsetx": 48, "layers": [main]},
        {"type": "objectgroup", "name": "Things", "objects": [way, ball]},
    ]);
    let map = json!({"width": 3, "height": 2, "tilewidth": 48, "tileheight": 24, "backgroundcolor": "#102030",
        "properties": own, "tilesets": [tileset], "layers": layers});
    format!("{map:#}")
}

#[test]
fn a_map_is_the_same_in_new_and_old_json_and_with_any_tileset() {
    let sandbox = studio();
    let animation = json!([{"tileid": 1, "duration": 200}, {"tileid": 3, "duration": 200}]);
    let tileset = |image: &str, tiles: Value, of_tiles: Value| json!({"firstgid": 1, "name": "Gems", "tilewidth": 48, "tileheight": 24, "image": image, "tiles": tiles, "tileproperties": of_tiles});
    let health = |value| json!({"name": "health", "type": "int", "value": value});
    let tiles = json!([{"id": 0, "type": "stone"}, {"id": 2, "class": "blue", "properties": [health(5)]}, {"id": 3, "animation": animation}]);
    sandbox.write("art/gems.tsj", tileset("gems.png", tiles.clone(), Value::Null).to_string());
    let new = |tileset| {
        let look = json!({"name": "look", "type": "class", "value": {"spin": 90}});
        map(tileset, json!([{"name": "author", "type": "string", "value": "Zoë"}]), json!([health(3), look]))
    };
    let old_tiles = json!({"0": {"type": "stone"}, "2": {"type": "blue"}, "3": {"animation": animation}});
    let old_tileset = tileset("art/gems.png", old_tiles, json!({"2": {"health": 5}}));
    let texts = [
        XML.to_owned(),
        XML.replace("gems.tsx", "gems.tsj"),
        new(json!({"firstgid": 1, "source": "art/gems.tsx"})),
        new(json!({"firstgid": 1, "source": "art/gems.tsj"})),
        new(json!({"firstgid": 1.0, "source": "art/gems.tsj"})).replace(" 4,", " 4.0,"),
        format!("\u{feff}{}", new(tileset("art/gems.png", tiles, Value::Null)).replace('\n', "\r\n")),
        map(old_tileset, json!({"author": "Zoë"}), json!({"health": 3, "look.spin": 90})),
    ];
    let packs = texts.map(|text| {
        sandbox.write("map", &text);
        let imported = import(&sandbox, "map").unwrap_or_else(|refusal| panic!("{refusal}\n{text}"));
        assert_eq!((imported.warnings(), imported.world().count("brick")), (vec![], 5));
        Vec::from_iter(
            imported.import.pack.files().map(|it| (it.path.clone(), String::from_utf8_lossy(&it.bytes).into_owned())),
        )
    });
    packs.iter().for_each(|pack| assert_eq!(pack, &packs[0]));
}

#[test]
fn damaged_json_is_refused_at_its_line() {
    let sandbox = studio();
    let layer =
        |data: &str| format!("{{\"tilewidth\": 8, \"layers\": [\n{{\"width\": 2, \"height\": 1, \"data\": {data}}}]}}");
    let cases = [
        (layer("[0]"), "2: this should hold 2 × 1 tiles, and holds fewer"),
        (layer("[0, -1]"), "2: `-1` is no tile"),
        (layer("[0, 0"), "2: this JSON cannot be read"),
        (layer(&"[".repeat(100_000)), "2: brackets lie more than 64 deep"),
    ];
    for (text, refusal) in cases {
        sandbox.write("map.tmj", text);
        let found = import(&sandbox, "map.tmj").err().unwrap_or_default();
        assert!(found.starts_with(refusal), "{refusal}, but {found}");
    }
}
