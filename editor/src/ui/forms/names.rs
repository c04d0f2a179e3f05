//! Choosing a definition or a word.

use egui::{Atom, Button, Id, Response, RichText, TextWrapMode, Ui};
use egui_phosphor::regular as icon;
use mortar_engine::{
    Definition,
    defs::{DefType, Namespace, Target, WordType},
    schema::Variant,
    text::{Node, quote},
};

use super::{
    Forms, Role, Slot,
    chooser::{Search, chooser, explained_choice},
    leaves::labelled,
    templates,
    wording::unquoted,
};
use crate::{
    project::{Folder, Project, Subject, stem_of},
    session::Command,
    ui::widgets::{THUMBNAIL, picture_choice, sign_button, style, title},
};

enum Chosen {
    Nothing,
    Word(String),
    Existing(Subject),
    New(DefType, String),
}

impl Forms<'_, '_> {
    pub(super) fn name(&mut self, ui: &mut Ui, slot: &Slot, namespace: Namespace) {
        let (value, content) = (slot.value(), self.cx.project.content().clone());
        let written = value.as_ref().and_then(Node::text);
        let heir = self.cx.project.subject(&slot.file).filter(|_| matches!(slot.role, Role::Like));
        let meant = match (namespace, value.as_ref().zip(written)) {
            (Namespace::Def(def_type), Some((node, name))) => {
                content.resolve(def_type, name, &node.span.source().pack, heir.as_ref().map(|heir| &*heir.id))
            }
            _ => None,
        };
        let text = match (written, meant, namespace) {
            (None, ..) => RichText::new("none").weak(),
            (Some(name), None, Namespace::Def(_)) => RichText::new(name).color(style::ERROR),
            (Some(name), ..) => RichText::new(name),
        };
        let picture = Id::new("thumbnail");
        let button = if meant.is_some() {
            Button::new((Atom::custom(picture, THUMBNAIL * 0.85), text))
        } else {
            Button::new(text)
        };
        let shown = button.wrap_mode(TextWrapMode::Extend).atom_ui(ui);
        if let Some((rect, definition)) = shown.rect(picture).zip(meant).filter(|(rect, _)| ui.is_rect_visible(*rect)) {
            self.cx.pictures.definition(ui.painter(), rect, &content, definition);
        }
        self.name_chooser(&labelled(shown.response, slot), slot, namespace, "Change", |project, name| {
            slot.set(project, &name)
        });
        if let Some(definition) = meant
            && sign_button(ui, icon::ARROW_SQUARE_OUT, &format!("Open {}", definition.id)).clicked()
        {
            self.cx.session.commands.push(Command::Visit(Subject::of(definition)));
        }
    }

    /// A tag, or a list that stands for any of several.
    pub(super) fn tags(&mut self, ui: &mut Ui, slot: &Slot, node: &Node) {
        const TAG: Namespace = Namespace::Word(WordType::Tag);
        let tags: Vec<_> = if node.text().is_some() {
            vec![node.to_string()]
        } else {
            node.items().iter().map(Node::to_string).collect()
        };
        let listed =
            |tags: Vec<String>| if let [one] = &tags[..] { one.clone() } else { format!("[{}]", tags.join(", ")) };
        if node.text().is_some() {
            self.name(ui, slot, TAG);
        }
        for (place, tag) in node.items().iter().enumerate() {
            (place > 0).then(|| ui.label("or"));
            if ui.button(format!("{} {}", unquoted(tag), icon::X)).on_hover_text("Take it out").clicked() {
                self.set(slot, |_| listed([&tags[..place], &tags[place + 1..]].concat()));
            }
        }
        self.name_chooser(&sign_button(ui, icon::PLUS, "Or another tag"), slot, TAG, "Change", |project, tag| {
            slot.set(project, &if tag == "None" { tag } else { listed([tags, vec![tag]].concat()) })
        });
    }

    /// The list that a button opens. What is chosen from it is handed on as RON.
    pub(super) fn name_chooser(
        &mut self,
        button: &Response,
        slot: &Slot,
        namespace: Namespace,
        verb: &str,
        take: impl FnOnce(&mut Project, String),
    ) {
        let chosen = chooser(button, "Search, or type a new name", |ui, search| {
            let can_be_none = slot.is_optional() && search.text.is_empty();
            if can_be_none && explained_choice(ui, "none", "", false) {
                return Some(Chosen::Nothing);
            }
            match namespace {
                Namespace::Def(def_type) => self.definitions(ui, search, slot, def_type),
                Namespace::Word(word_type) => {
                    let is_set =
                        slot.parent.as_ref().and_then(|holder| holder.variant()).is_some_and(Variant::sets_a_variable);
                    let mut words = self.cx.project.words(&slot.file, word_type);
                    words.extend(Target::BUILT_IN.map(str::to_owned).into_iter().filter(|_| is_set));
                    choose_word(ui, search, words, &slot.keys_taken())
                }
            }
        });
        let Some(chosen) = chosen else { return };
        self.edit(verb, slot, |project| {
            let name = match chosen {
                Chosen::Nothing => "None".to_owned(),
                Chosen::Word(word) => quote(&word),
                Chosen::Existing(subject) => project.reference(subject.def_type, &subject.id),
                Chosen::New(def_type, name) => {
                    let file = templates::create(project, Folder::usual(def_type), &title(&stem_of(&name)), None);
                    project.subject(&file).map_or(quote(&name), |new| quote(new.name()))
                }
            };
            take(project, name);
        });
    }

    fn definitions(&mut self, ui: &mut Ui, search: &Search, slot: &Slot, def_type: DefType) -> Option<Chosen> {
        let (content, itself) = (self.cx.project.content().clone(), self.cx.project.subject(&slot.file));
        let is_own_parent = |found: &Definition| matches!(slot.role, Role::Like) && itself == Some(Subject::of(found));
        let rank = |found: &Definition| search.rank(found.name(), &format!("{} {}", found.id, given_name(found)));
        let candidates = self.cx.project.nearest_first(def_type).into_iter().filter(|found| !is_own_parent(found));
        let mut found: Vec<_> = candidates.filter_map(|found| Some((rank(&found)?, found))).collect();
        found.sort_by_key(|(rank, _)| *rank);
        for (_, definition) in &found {
            let note = format!("{}  {}", given_name(definition), definition.pack());
            let (row, picture) = picture_choice(ui, definition.name(), &note, false);
            if ui.is_rect_visible(picture) {
                self.cx.pictures.definition(ui.painter(), picture, &content, definition);
            }
            if row.clicked() || search.entered {
                return Some(Chosen::Existing(Subject::of(definition)));
            }
        }
        let stem = stem_of(&search.text);
        let can_be_made = !search.text.is_empty()
            && templates::can_start_empty(def_type)
            && !self.cx.project.is_taken(def_type, &stem);
        let label = format!("{} New {} “{stem}”", icon::PLUS, def_type.noun());
        (can_be_made && (explained_choice(ui, &label, "", false) || search.entered))
            .then(|| Chosen::New(def_type, search.text.clone()))
    }
}

fn choose_word(ui: &mut Ui, search: &Search, mut words: Vec<String>, taken: &[String]) -> Option<Chosen> {
    let is_free = |word: &String| taken.iter().all(|key| key.to_lowercase() != word.to_lowercase());
    words.retain(is_free);
    let mut found: Vec<_> = words.into_iter().filter_map(|word| Some((search.rank(&word, "")?, word))).collect();
    found.sort();
    let is_new = !search.text.is_empty() && is_free(&search.text) && found.iter().all(|(_, word)| *word != search.text);
    let known =
        found.into_iter().map(|(_, word)| word).find(|word| explained_choice(ui, word, "", false) || search.entered);
    let label = format!("{} New: {}", icon::PLUS, search.text);
    known
        .or_else(|| {
            (is_new && (explained_choice(ui, &label, "", false) || search.entered)).then(|| search.text.clone())
        })
        .map(Chosen::Word)
}

fn given_name(definition: &Definition) -> &str {
    definition.tree.field("name").and_then(Node::text).unwrap_or_default()
}
