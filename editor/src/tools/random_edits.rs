//! Random edits, checked against a plain map of cells: they save as they were made, and undo to the first bytes.

use std::{collections::HashMap, fs};

use glam::{IVec2, Vec2};
use mortar_engine::defs::Level;
use mortar_game::Home;
use proptest::{prelude::*, test_runner::RngSeed};

use super::{Ink, Selection, Surface, ToolContext, ToolOptions, Turn};
use crate::{
    level::{Cell, Item, Layer, LevelView},
    project::Project,
};

const FILE: &str = "levels/edited.ron";
const KINDS: [&str; 4] = ["base:blue", "base:red", "base:blast", "mine:candy"];
const PARENT: &str = r#"// A comment.
Level(
    mode: "breaker",
    lattice: (origin: (16, 24), cell: (48, 24), columns: 6, rows: 5),
    legend: {'b': "blue", 'é': "red"}, // another
    grid: [
        "bb.é", // ragged
        "",
        "b b..b",
    ],
    drops: [".b"],
    layers: [(name: "Over", grid: ["..b", "b"])],
    things: [(kind: "red", at: (100, 300))],
    spawners: [(kind: "blue", at: (50, 50))],
)
"#;
const HEIR: &str = "Level(\r\n    like: \"parent\",\r\n)\r\n";
const ONE_LINE: &str =
    r#"Level(mode:"breaker",lattice:(origin:(0,0),cell:(9,9),columns:6,rows:5),legend:{'b':"blue"},grid:["b.b"])"#;

#[derive(Clone, Debug)]
enum Change {
    Paint(Vec<(Cell, Option<&'static str>)>),
    /// Of the block between two corners.
    Carry {
        corners: [Cell; 2],
        by: Cell,
        keep: bool,
    },
    Turn([Cell; 2], Turn),
    Resize(IVec2),
    AddLayer,
    AddThing,
    AddPath,
    AddSpawner,
    Duplicate(usize),
    Delete(usize),
}

fn change() -> impl Strategy<Value = Change> {
    let cell = || (0..7, 0..6).prop_map(Cell::from);
    let paint = prop::collection::vec((cell(), prop::option::of(prop::sample::select(&KINDS[..]))), 1..6);
    let turn = prop::sample::select(vec![Turn::FlipX, Turn::FlipY, Turn::Clockwise]);
    prop_oneof![
        5 => paint.prop_map(Change::Paint),
        2 => ([cell(), cell()], cell(), any::<bool>())
            .prop_map(|(corners, by, keep)| Change::Carry { corners, by: by - 2, keep }),
        2 => ([cell(), cell()], turn).prop_map(|(corners, turn)| Change::Turn(corners, turn)),
        1 => cell().prop_map(|size| Change::Resize(size + 2)),
        4 => prop::sample::select(vec![Change::AddLayer, Change::AddThing, Change::AddPath, Change::AddSpawner]),
        1 => (0..9usize).prop_map(Change::Duplicate),
        1 => (0..9usize).prop_map(Change::Delete),
    ]
}

#[derive(Debug, PartialEq)]
struct Model {
    size: IVec2,
    /// The main grid, the drops, and then the further layers.
    grids: Vec<HashMap<Cell, String>>,
    /// How many things, spawners and paths there are.
    counts: [usize; 3],
}

impl Model {
    /// As the engine reads the level.
    fn of(view: &LevelView) -> Self {
        let level: &Level = view.level();
        let grids = [&level.grid, &level.drops].into_iter().chain(level.layers.iter().map(|layer| &layer.grid));
        let cells = |grid: &Vec<String>| {
            let named = level.cells(grid).map(|(at, kind)| (at, view.content().about(kind).id.clone()));
            named.map(|(at, kind)| (Cell::new(at.column as i32, at.row as i32), kind)).collect()
        };
        Self {
            size: IVec2::new(view.lattice().columns.0 as i32, view.lattice().rows.0 as i32),
            grids: grids.map(cells).collect(),
            counts: [level.script.things.len(), level.spawners.len(), level.paths.iter().count()],
        }
    }

    fn block(&self, [a, b]: [Cell; 2]) -> Vec<Cell> {
        let (min, max) = (a.min(b).min(self.size - 1), a.max(b).min(self.size - 1));
        (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| Cell::new(x, y))).collect()
    }

    fn carry(&mut self, grid: usize, cells: &[Cell], keep: bool, to: impl Fn(Cell) -> Cell) {
        let before = self.grids.clone();
        for moved in if grid == 0 { vec![0, 1] } else { vec![grid] } {
            self.grids[moved].retain(|cell, _| keep || !cells.contains(cell));
            for &cell in cells {
                if let Some(kind) = before[moved].get(&cell) {
                    self.grids[moved].insert(to(cell), kind.clone());
                } else if before[grid].contains_key(&cell) {
                    self.grids[moved].remove(&to(cell));
                }
            }
        }
    }

    fn count_of(&mut self, item: &Item) -> &mut usize {
        &mut self.counts[match item {
            Item::Thing(_) => 0,
            Item::Spawner(_) => 1,
            Item::Path(_) => 2,
        }]
    }
}

fn apply(change: Change, grid: usize, cx: &mut ToolContext, model: &mut Model) {
    let grid = grid % model.grids.len();
    cx.selection.layer = match grid {
        0 => Layer::Main,
        1 => Layer::Drops,
        _ => Layer::Extra(grid - 2),
    };
    let Surface::Level(level) = &mut cx.surface else { unreachable!("it is a level that is edited") };
    let paths = level.paths().map(|(name, ..)| Item::Path(name.to_owned()));
    let items: Vec<_> = level.markers().into_iter().map(|marker| marker.item).chain(paths).collect();
    match change {
        Change::Paint(cells) => {
            cx.paint(
                "Paint",
                cells.iter().map(|(cell, kind)| (*cell, kind.map(|kind| Ink::Kind(kind.into())))).collect(),
            );
            for (cell, kind) in cells {
                model.grids[grid].remove(&cell);
                model.grids[grid].extend(kind.map(|kind| (cell, kind.to_owned())));
            }
        }
        Change::Carry { corners, by, keep } => {
            let cells = model.block(corners);
            cx.selection.cells = cells.iter().copied().collect();
            cx.carry("Move", keep, |cell| cell + by);
            model.carry(grid, &cells, keep, |cell| cell + by);
        }
        Change::Turn(corners, turn) => {
            let cells = model.block(corners);
            let (min, max) = (cells[0], cells[cells.len() - 1]);
            cx.selection.cells = cells.iter().copied().collect();
            let fits = turn != Turn::Clockwise || Cell::new(max.y - min.y, max.x - min.x).cmplt(model.size).all();
            assert_eq!(cx.turn(turn), fits);
            if !fits {
                return;
            }
            let corner = min.min(model.size - Cell::new(max.y - min.y, max.x - min.x) - 1).max(Cell::ZERO);
            model.carry(grid, &cells, false, |cell| match turn {
                Turn::FlipX => cell.with_x(min.x + max.x - cell.x),
                Turn::FlipY => cell.with_y(min.y + max.y - cell.y),
                Turn::Clockwise => corner + Cell::new(max.y - cell.y, cell.x - min.x),
            });
        }
        Change::Resize(size) => {
            level.resize(cx.project, size, false);
            model.size = size;
        }
        Change::AddLayer => {
            level.add_layer(cx.project);
            model.grids.push(HashMap::new());
        }
        Change::AddThing => *model.count_of(&level.add_thing(cx.project, KINDS[0], Vec2::splat(99.5))) += 1,
        Change::AddPath => *model.count_of(&level.add_path(cx.project, Vec2::ONE)) += 1,
        Change::AddSpawner => {
            let path = level.paths().next().map(|(name, ..)| name);
            *model.count_of(&level.add_spawner(cx.project, KINDS[1], 2.0, path)) += 1;
        }
        Change::Duplicate(index) => {
            if let Some(item) = items.get(index) {
                level.duplicate(cx.project, item, 48.0);
                *model.count_of(item) += 1;
            }
        }
        Change::Delete(index) => {
            if let Some(item) = items.get(index) {
                level.delete(cx.project, item);
                *model.count_of(item) -= 1;
            }
        }
    }
    for grid in &mut model.grids {
        grid.retain(|cell, _| cell.cmpge(Cell::ZERO).all() && cell.cmplt(model.size).all());
    }
}

fn check(original: &str, changes: Vec<(Change, usize)>) {
    let folder = tempfile::tempdir().unwrap();
    let (pack, home) = (folder.path().join("mine"), Home::at(folder.path().join("home")));
    mortar_game::packs::create_pack(&pack).unwrap();
    fs::write(pack.join("levels/parent.ron"), PARENT).unwrap();
    fs::write(pack.join(FILE), original).unwrap();
    let (mut project, _) = Project::open(&pack, &home).unwrap();
    let mut level = LevelView::of(&mut project, FILE).unwrap();
    let (mut model, mut options, mut selection) = (Model::of(&level), ToolOptions::default(), Selection::default());
    for (change, grid) in changes {
        let mut cx = ToolContext {
            project: &mut project,
            surface: Surface::Level(&mut level),
            options: &mut options,
            selection: &mut selection,
        };
        apply(change, grid, &mut cx, &mut model);
        cx.finish();
        assert!(level.catch_up(&mut project), "{} does not load", project.text(FILE));
    }
    project.save().unwrap();
    let loaded = LevelView::of(&mut Project::open(&pack, &home).unwrap().0, FILE).unwrap();
    assert_eq!(Model::of(&loaded), model, "{}", project.text(FILE));
    project.travel_to(0);
    project.save().unwrap();
    assert_eq!(fs::read_to_string(pack.join(FILE)).unwrap(), original);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(6),
        max_shrink_iters: 40,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_edits_are_saved_and_undone(
        original in prop::sample::select(&[PARENT, HEIR, ONE_LINE][..]),
        changes in prop::collection::vec((change(), 0..4usize), 4..16),
    ) {
        check(original, changes);
    }
}
