//! The slots within a [`Slot`], in the order and with the values that the engine's merge gives them.

use mortar_engine::{
    schema::{Field, Form},
    text::{Node, Value},
};

use super::{Layers, Role, Slot, name_of};
use crate::project::{Place, Step};

impl Slot {
    pub fn fields(&self) -> Vec<Self> {
        let (layers, whole) = (self.layers(), self.value());
        let is_word = matches!(self.form.present(), Form::Choice(_));
        let own = if is_word { whole.as_ref() } else { layers.own };
        let beneath = layers
            .beneath
            .filter(|beneath| !is_word || self.own.is_some() && beneath.word() == own.and_then(Node::word));
        let field = |field: &'static Field| Self {
            own: own.and_then(|own| own.field(&field.name)).cloned(),
            inherited: beneath.and_then(|beneath| beneath.field(&field.name)).cloned(),
            ..self.child(&field.form, Role::Field(field), layers.place.then(&field.name))
        };
        self.record().map_or(Vec::new(), |record| record.fields.iter().map(field).collect())
    }

    /// What is in the brackets of a tuple, or of a word that takes no named fields.
    pub fn parts(&self) -> Vec<Self> {
        let payload = self.variant().and_then(|variant| variant.payload.as_ref());
        let forms = match (payload.map(Form::unnamed), self.form.present()) {
            _ if self.is_expression() => &[],
            (Some(Form::Tuple(forms)), _) | (None, Form::Tuple(forms)) => &forms[..],
            (Some(Form::Record(_)) | None, _) => &[],
            (Some(single), _) => std::slice::from_ref(single),
        };
        let (place, whole) = (self.layers().place, self.value());
        let part = |(index, form)| Self {
            own: whole.as_ref().and_then(|whole| whole.items().get(index)).cloned(),
            ..self.child(form, Role::Part, place.index(index))
        };
        forms.iter().enumerate().map(part).collect()
    }

    /// The items of a list, inherited ones first, as the merge orders them.
    pub fn items(&self) -> Vec<Self> {
        let Form::List { item: form, .. } = self.form.present() else { return Vec::new() };
        let (Layers { place, own, beneath }, merges) = (self.layers(), self.merges());
        let written = if merges { own } else { own.or(beneath) }.map_or(&[][..], Node::items);
        let item = |at: Option<usize>, inherited: Option<&Node>| Self {
            own: at.map(|at| written[at].clone()),
            inherited: inherited.cloned(),
            ..self.child(form, Role::Item(at), place.index(at.unwrap_or(written.len())))
        };
        let kept = beneath.filter(|_| merges).map_or(&[][..], Node::items).iter().filter(|old| !self.leaves_out(old));
        let twin = |old: &Node| written.iter().position(|new| name_of(old).is_some() && name_of(new) == name_of(old));
        let mut items: Vec<_> = kept.map(|old| item(twin(old), Some(old))).collect();
        let is_new =
            |at: &usize| items.iter().all(|item| !matches!(item.role, Role::Item(Some(other)) if other == *at));
        let new: Vec<_> = (0..written.len()).filter(is_new).map(|at| item(Some(at), None)).collect();
        items.extend(new);
        items
    }

    /// The values of a map, inherited ones first.
    pub fn entries(&self) -> Vec<Self> {
        let Form::Table { value: form, .. } = self.form.present() else { return Vec::new() };
        let Layers { place, own, beneath } = self.layers();
        let (written, below) = (own.map_or(&[][..], Node::entries), beneath.map_or(&[][..], Node::entries));
        let below: Vec<_> = below.iter().filter(|old| !self.leaves_out(&old.key)).collect();
        let entry = |key: &Node, inherited: Option<&Node>| {
            let at = written.iter().position(|new| is_same(&new.key, key));
            let step = at.map_or_else(|| Step::Key(key.to_string()), Step::Entry);
            let child = self.child(form, Role::Entry(key.clone()), place.with(step));
            Self { own: at.map(|at| written[at].value.clone()), inherited: inherited.cloned(), ..child }
        };
        let new = written.iter().filter(|new| below.iter().all(|old| !is_same(&old.key, &new.key)));
        below.iter().map(|old| entry(&old.key, Some(&old.value))).chain(new.map(|new| entry(&new.key, None))).collect()
    }

    /// The key of an entry, unless it is inherited.
    pub fn key(&self) -> Option<Self> {
        let (map, Role::Entry(key), None) = (self.parent.as_ref()?, &self.role, &self.inherited) else { return None };
        let (Form::Table { key: form, .. }, Some(&Step::Entry(at))) = (map.form.present(), self.place.steps().last())
        else {
            return None;
        };
        Some(Self { own: Some(key.clone()), ..map.child(form, Role::Part, map.layers().place.with(Step::KeyOf(at))) })
    }

    /// For a map, or for one of its keys, the keys that it has.
    pub fn keys_taken(&self) -> Vec<String> {
        let is_key = matches!(self.place.steps().last(), Some(Step::KeyOf(_)));
        let map = self.parent.as_deref().filter(|_| is_key).unwrap_or(self);
        map.entries().iter().map(Self::key_text).collect()
    }

    /// What the file takes out of an inherited list or map.
    pub fn left_out(&self) -> Vec<Self> {
        let slot = |(index, node): (usize, &Node)| Self {
            own: Some(node.clone()),
            ..self.child(self.form, Role::LeftOut, self.place.then("remove").index(index))
        };
        self.change().map_or(Vec::new(), |change| change.items_of("remove").iter().enumerate().map(slot).collect())
    }

    /// Everything directly within it.
    pub fn children(&self) -> Vec<Self> {
        [self.fields(), self.parts(), self.items(), self.entries()].concat()
    }

    /// The value at a place in the file. An index counts the items that the file has, or would copy.
    pub fn at(&self, place: &Place) -> Option<Self> {
        place.steps().iter().try_fold(self.clone(), |slot, step| {
            slot.children().into_iter().find(|child| match (step, &child.role) {
                (Step::Field(name), Role::Field(field)) => field.name == *name,
                (Step::Index(index), Role::Item(at)) => *at == Some(*index),
                (Step::Key(wanted), Role::Entry(key)) => key.to_string().to_lowercase() == wanted.to_lowercase(),
                _ => false,
            })
        })
    }

    fn leaves_out(&self, member: &Node) -> bool {
        let matches = |unwanted: &Node| match unwanted.value {
            Value::Word(_) => member.word() == unwanted.word(),
            _ => name_of(member).is_some_and(|name| unwanted.text() == Some(name)) || is_same(member, unwanted),
        };
        self.change().is_some_and(|change| change.items_of("remove").iter().any(matches))
    }
}

/// Whether two members are the same. A name may be written with or without its pack.
fn is_same(a: &Node, b: &Node) -> bool {
    match (a.text().map(str::to_lowercase), b.text().map(str::to_lowercase)) {
        (Some(a), Some(b)) => a == b || a.ends_with(&format!(":{b}")) || b.ends_with(&format!(":{a}")),
        _ => a.to_string() == b.to_string(),
    }
}
