//! Changes every field of every shipped definition through the form model: in its own file, and as a patch.

use std::{collections::BTreeSet, fs, path::Path};

use mortar_engine::{
    Pack,
    defs::{Namespace, WordType},
    schema::{Form, Number},
    text::{Node, Value, quote},
};
use mortar_game::{Home, packs::create_pack, shipped_packs};

use super::{Role, Slot, defaults};
use crate::project::{MANIFEST, Project, Subject, is_text};

fn open(folder: &Path) -> Project {
    Project::open(folder, &Home::at(folder.with_file_name("home"))).unwrap().0
}

fn saved_and_loaded(project: &mut Project) -> Project {
    project.save().unwrap();
    let loaded = open(project.root());
    let errors: Vec<_> =
        loaded.diagnostics().iter().filter(|problem| problem.is_error()).map(ToString::to_string).collect();
    assert!(errors.is_empty(), "{}", errors.join("\n"));
    loaded
}

/// The slots that have a widget of their own, each with the way to it.
fn leaves(slot: &Slot, way: &[usize]) -> Vec<(Vec<usize>, Slot)> {
    let is_container = matches!(slot.form.present(), Form::List { .. } | Form::Table { .. }) || slot.record().is_some();
    if slot.factor().is_some() || slot.value().is_none() || !is_container && slot.parts().is_empty() {
        return vec![(way.to_vec(), slot.clone())];
    }
    let children = slot.children().into_iter().enumerate().filter(|(_, child)| child.is_set());
    children.flat_map(|(index, child)| leaves(&child, &[way, &[index]].concat())).collect()
}

/// No other value has the type of a variable that starts as `None`.
fn has_no_other_value(slot: &Slot) -> bool {
    matches!(slot.form.present(), Form::Literal) && slot.value().is_none()
}

/// Another value that the field can take.
fn another(project: &mut Project, slot: &Slot) -> String {
    let Some(old) = slot.value() else { return defaults::for_form(project, &slot.file, slot.form) };
    let text = old.text().unwrap_or_default();
    let nudged = |number: &Number| {
        let (value, step) =
            (old.items().last().unwrap_or(&old).number().unwrap(), if number.whole { 1.0 } else { 0.125 });
        (if value + step <= number.max { value + step } else { value - step }).to_string()
    };
    match *slot.form.present() {
        _ if slot.is_expression() && old.text().is_some() => quote(&format!("({text})")),
        Form::Expression(_) | Form::Literal => match old.value {
            Value::Number(number) => (number + 1.0).to_string(),
            Value::Bool(truth) => (!truth).to_string(),
            _ if slot.is_expression() => quote(&old.to_string().replace('"', "")),
            _ => "(1, 2)".to_owned(),
        },
        Form::Name(Namespace::Word(WordType::Variable)) => quote(&text.to_uppercase()),
        Form::Bool => (old.to_string() != "true").to_string(),
        Form::Number(ref number) | Form::Between(ref number) => nudged(number),
        // In a grid these are empty cells, and in a tune a rest.
        Form::Text => quote(&format!("{text} .")),
        Form::Color => quote(if text == "#123456" { "#654321" } else { "#123456" }),
        Form::Version => quote("1.9.9"),
        Form::VersionRange => quote(">=0.0.1"),
        Form::Name(Namespace::Word(WordType::Tag | WordType::Signal | WordType::Group)) => quote(&format!("{text}_2")),
        Form::Name(Namespace::Word(word_type)) => {
            let words = project.words(&slot.file, word_type);
            // Where there is no other, another spelling has to do.
            quote(&words.into_iter().find(|word| word != text).unwrap_or(text.to_uppercase()))
        }
        Form::Name(Namespace::Def(def_type)) => {
            let is_at_hand = |id: &String| project.can_see(id.split(':').next().unwrap()) && id != text;
            quote(&project.nearest_first(def_type).iter().map(|found| found.id.clone()).find(is_at_hand).unwrap())
        }
        Form::Choice(ref choice) => {
            let other = choice.variants.iter().filter(|variant| Some(&*variant.name) != old.word());
            defaults::for_variant(project, &slot.file, other.min_by_key(|variant| variant.payload.is_some()).unwrap())
        }
        ref form => panic!("{form:?} has no widget"),
    }
}

fn nodes(node: &Node) -> Vec<&Node> {
    let children = node.items().iter().chain(node.entries().iter().map(|entry| &entry.value));
    [node].into_iter().chain(children.flat_map(nodes)).collect()
}

/// Every value that is written in a file is in a slot that has a widget, so none is left to be edited as text.
fn assert_all_shown(whole: &Slot, shown: &[Slot]) {
    fn left_out(slot: &Slot) -> Vec<Slot> {
        slot.left_out()
            .into_iter()
            .chain(slot.children().iter().filter(|child| child.own.is_some()).flat_map(left_out))
            .collect()
    }
    let (root, left_out) = (whole.own.as_ref().unwrap(), left_out(whole));
    let links = ["like", "patch"].into_iter().filter_map(|link| root.field(link));
    let covered = shown.iter().chain(&left_out).filter_map(|slot| slot.own.as_ref()).chain(links).flat_map(nodes);
    let covered: BTreeSet<_> = covered.map(|node| node.span.range().start).collect();
    let is_single =
        |node: &&Node| matches!(node.value, Value::Bool(_) | Value::Number(_) | Value::Text(_) | Value::Char(_));
    for node in nodes(root).into_iter().filter(is_single) {
        assert!(covered.contains(&node.span.range().start), "no widget shows {}", node.span);
    }
}

fn change_in_place(pack: &Pack) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join(pack.id());
    for file in pack.files() {
        fs::create_dir_all(root.join(&file.path).parent().unwrap()).unwrap();
        fs::write(root.join(&file.path), &file.bytes).unwrap();
    }
    let (mut project, mut changes) = (open(&root), Vec::new());
    for file in pack.files().map(|file| &file.path).filter(|file| is_text(file)) {
        let whole = Slot::of_file(&mut project, file).unwrap();
        let is_written = |slot: &Slot| matches!(slot.origin(), super::Origin::Own | super::Origin::Overrides(_));
        let slots: Vec<_> = leaves(&whole, &[]).into_iter().map(|(_, slot)| slot).filter(is_written).collect();
        assert_all_shown(&whole, &slots);
        let is_fixed = |slot: &Slot| {
            let is_tie =
                slot.is_locked() && slot.inherited.as_ref().is_some_and(|name| *name.span.source().pack != *pack.id());
            is_tie || has_no_other_value(slot) || file == MANIFEST && ["format", "id"].contains(&slot.field_name())
        };
        for slot in slots.into_iter().filter(|slot| !is_fixed(slot)) {
            let place = if slot.factor().is_some() { slot.place.clone() } else { slot.layers().place };
            let (mut expected, range) =
                (project.text(file).to_owned(), place.find(&project.outline(file)).unwrap().span.range());
            let new = slot
                .factor()
                .map_or_else(|| another(&mut project, &slot), |factor| format!("Scale({})", factor + 0.125));
            match slot.factor() {
                Some(factor) => slot.scale(&mut project, factor + 0.125),
                None => slot.set(&mut project, &new),
            }
            assert_ne!(expected[range.clone()], new);
            expected.replace_range(range, &new);
            assert_eq!(project.text(file), expected, "only the value may change");
            changes.push((file, place, new, slot.is_locked()));
        }
    }
    let mut loaded = saved_and_loaded(&mut project);
    for (file, place, new, is_tie) in &changes {
        assert_eq!(loaded.text(file), project.text(file));
        let written = place.find(&loaded.outline(file)).unwrap().span.clone();
        assert_eq!(written.text(), new);
        // The name that ties an item to an inherited one stays that item's, and the manifest is no definition.
        if let Some(definition) = loaded.definition(file).filter(|_| !is_tie) {
            let is_it = |node: &&Node| node.span.source().name.ends_with(*file) && node.span.range() == written.range();
            assert!(nodes(&definition.tree).iter().any(is_it), "{written} is not in the definition");
        }
    }
    changes.len()
}

#[test]
fn each_field_of_each_shipped_file_changes_alone() {
    let examples = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../content/examples")).unwrap();
    for pack in shipped_packs().chain(examples.map(|folder| Pack::open(folder.unwrap().path()))) {
        assert!(change_in_place(&pack) > 5, "{}", pack.id());
    }
}

/// The value that a way through the form's slots leads to, in a definition as the engine has merged it.
fn merged<'n>(tree: &'n Node, slot: &Slot, way: &[usize]) -> Option<&'n Node> {
    let (Some((&last, before)), Some(parent)) = (way.split_last(), &slot.parent) else { return Some(tree) };
    let holder = merged(tree, parent, before)?;
    match slot.role {
        Role::Field(field) => holder.field(&field.name),
        Role::Entry(_) => holder.entries().get(last).map(|entry| &entry.value),
        _ => holder.items().get(last),
    }
}

fn patch_all_of(project: &mut Project, subject: &Subject) -> Vec<(Vec<usize>, Slot, String)> {
    let file = project.file_for(subject);
    let at = |project: &mut Project, way: &[usize]| {
        way.iter().fold(Slot::of_file(project, &file).unwrap(), |slot, &index| slot.children().swap_remove(index))
    };
    fn locked(slot: &Slot) -> Option<Slot> {
        let is_it = slot.is_locked() && slot.record().is_some();
        is_it.then(|| slot.clone()).or_else(|| slot.children().iter().filter(|child| child.is_set()).find_map(locked))
    }
    while let Some(item) = locked(&at(project, &[])) {
        item.take_over(project);
    }
    let mut changes = Vec::new();
    for (way, slot) in leaves(&at(project, &[]), &[]) {
        if !slot.is_locked() && !way.is_empty() && !has_no_other_value(&slot) {
            let (slot, new) = (at(project, &way), another(project, &slot));
            slot.set(project, &new);
            changes.push((way, slot, new));
        }
    }
    changes
}

#[test]
fn each_field_of_each_shipped_definition_can_be_patched() {
    // Games that have nothing to do with each other may give one variable two types.
    let (arcade, on_base): (Vec<_>, Vec<_>) = shipped_packs().partition(|pack| pack.id().starts_with("arcade_"));
    arcade.chunks(1).chain([&on_base[..]]).for_each(patch_all_in);
}

fn patch_all_in(packs: &[Pack]) {
    let folder = tempfile::tempdir().unwrap();
    create_pack(&folder.path().join("mine")).unwrap();
    let mut project = open(&folder.path().join("mine"));
    packs.iter().for_each(|pack| project.require(pack.id()));
    project.save().unwrap();
    let start = project.history().done();
    let all: Vec<_> = project
        .content()
        .definitions()
        .filter(|found| packs.iter().any(|pack| pack.id() == found.pack()))
        .map(|found| Subject::of(found))
        .collect();
    // A generation at a time, since a patch of a parent changes what its heirs' patches find.
    for generation in 0..=all.iter().map(|subject| project.ancestry(subject)).max().unwrap() {
        let subjects: Vec<_> = all.iter().filter(|subject| project.ancestry(subject) == generation).collect();
        let changes: Vec<_> =
            subjects.into_iter().map(|subject| (subject, patch_all_of(&mut project, subject))).collect();
        let loaded = saved_and_loaded(&mut project);
        for (subject, changes) in changes {
            let tree = &loaded.content().definition(subject.def_type, &subject.id).unwrap().tree;
            for (way, slot, new) in changes {
                assert_eq!(
                    merged(tree, &slot, &way).map(Node::to_string),
                    Some(new),
                    "{}: {}",
                    subject.id,
                    project.text(&slot.file)
                );
            }
        }
        project.travel_to(start);
        project.save().unwrap();
    }
    assert_eq!(fs::read_dir(project.root().join("patches")).unwrap().count(), 0);
}
