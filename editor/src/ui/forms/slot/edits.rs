//! What can be done to a [`Slot`]. Each edit writes as little as the merge needs to arrive at the new value.

use mortar_engine::{
    PackFile,
    schema::Form,
    text::{Edit, Node, Value, quote},
};

use super::{Role, Slot, defaults, name_of};
use crate::project::{Project, Step};

impl Slot {
    /// Gives it a value, written as RON.
    pub fn set(&self, project: &mut Project, value: &str) {
        if value == "None" && self.default_is_none() && self.inherited.is_none() {
            return self.revert(project);
        }
        self.reach(project);
        let keeps_only = self.own.as_ref().and_then(Node::word) == Some("Only");
        project.set(&self.file, &if keeps_only { self.layers().place } else { self.place.clone() }, value);
    }

    /// Sets a field that was not set, in the place of any that it excludes.
    pub fn introduce(&self, project: &mut Project) {
        let (Some(field), Some(holder)) = (self.field(), &self.parent) else { return };
        let excluded = holder.record().map_or(&[][..], |record| &record.one_of);
        let excluded = if excluded.contains(&field.name) { excluded } else { &[] };
        let value = defaults::for_field(project, &self.file, field, !excluded.is_empty());
        self.set(project, &value);
        let is_rival = |other: &Self| other.is_set() && excluded.iter().any(|name| name == other.field_name());
        for rival in holder.fields().into_iter().filter(is_rival) {
            match (&rival.inherited, rival.form.present()) {
                (None, _) => rival.revert(project),
                (_, Form::Table { .. }) => rival.set(project, "Only({})"),
                _ => rival.set(project, "None"),
            }
        }
    }

    /// Adds an item, written as RON, to a list.
    pub fn push(&self, project: &mut Project, item: String) {
        if self.combines_with_other_patches() {
            self.reach(project);
            return project.set(&self.file, &self.place, &format!("Change(add: [{item}])"));
        }
        self.open_up(project);
        project.push(&self.file, &self.layers().place, &[item]);
    }

    /// What a new item of a list starts out as. A word that it cannot do without is that of the item before it: a new
    /// rule is most often set off as the last one is.
    pub fn next_item(&self, project: &mut Project) -> String {
        let Form::List { item: form, .. } = self.form.present() else { return String::new() };
        if let Some(last) =
            self.items().last().and_then(Self::value).filter(|_| matches!(form.present(), Form::Tuple(_)))
        {
            return last.to_string();
        }
        let (Form::Record(_), Some(last)) = (form.present(), self.items().pop()) else {
            return defaults::for_form(project, &self.file, form);
        };
        let needed = last.fields().into_iter().filter(Self::is_required);
        let field = |slot: Self| match slot.value().filter(|_| slot.variant().is_some()) {
            Some(word) => format!("{}: {}", slot.field_name(), slot.transcribed(project, &word)),
            None => format!("{}: {}", slot.field_name(), defaults::for_form(project, &self.file, slot.form)),
        };
        match needed.map(field).collect::<Vec<_>>() {
            fields if fields.is_empty() => defaults::for_form(project, &self.file, form),
            fields => format!("({})", fields.join(", ")),
        }
    }

    /// Adds an entry to a map, unless it has that key.
    pub fn insert(&self, project: &mut Project, key: String) {
        let is_there = |entry: &Self| matches!(&entry.role, Role::Entry(other) if other.to_string() == key);
        if let (Form::Table { value, .. }, false) = (self.form.present(), self.entries().iter().any(is_there)) {
            let value = defaults::for_form(project, &self.file, value);
            self.reach(project);
            project.set(&self.file, &self.layers().place.with(Step::Key(key)), &value);
        }
    }

    /// Moves one of the file's items of a list.
    pub fn reorder(&self, project: &mut Project, from: usize, to: usize) {
        self.open_up(project);
        project.reorder(&self.file, &self.layers().place, from, to);
    }

    /// Takes out what the file says of it, which brings back the inherited value or the default.
    pub fn revert(&self, project: &mut Project) {
        if self.own.is_some() {
            self.reach(project);
            project.remove(&self.file, &self.place);
            self.parent.iter().for_each(|parent| parent.prune(project));
        }
    }

    /// Takes it out of its list or map, wherever it comes from.
    pub fn remove(&self, project: &mut Project) {
        let Some(holder) = &self.parent else { return };
        if holder.combines_with_other_patches() {
            return self.leave_out(project, holder, self.own.as_ref());
        }
        self.revert(project);
        match &self.role {
            Role::Entry(key) => self.leave_out(project, holder, self.inherited.as_ref().map(|_| key)),
            Role::Item(_) => self.leave_out(project, holder, self.inherited.as_ref()),
            _ => {}
        }
    }

    /// Copies the inherited value into the file, where it takes the place of the original.
    pub fn take_over(&self, project: &mut Project) {
        let (Some(inherited), Some(holder)) = (&self.inherited, &self.parent) else { return };
        let copy = self.transcribed(project, inherited);
        if !matches!(self.role, Role::Item(_)) {
            return self.set(project, &if self.merges() { format!("Only({copy})") } else { copy });
        }
        self.remove(project);
        project.push(&self.file, &holder.place.then("add"), &[copy]);
    }

    /// Has the file multiply the inherited value.
    pub fn scale(&self, project: &mut Project, factor: f64) {
        self.reach(project);
        project.set(&self.file, &self.place, &format!("Scale({factor})"));
    }

    /// Whether its list would still have enough items without it.
    pub fn can_be_spared(&self) -> bool {
        let Some(list) = &self.parent else { return false };
        !matches!(list.form.present(), Form::List { fewest: fewest @ 1.., .. } if list.items().len() <= *fewest)
    }

    /// Whether there is an inherited number, size or shape to multiply.
    pub fn can_scale(&self) -> bool {
        let is_number = |node: &Node| node.number().is_some();
        let is_size = |node: &Node| matches!(node.value, Value::Tuple(..)) && node.items().iter().all(is_number);
        self.inherited.as_ref().is_some_and(|node| is_number(node) || is_size(node))
    }

    /// Whether leaving it out of the file makes it `None`.
    pub fn default_is_none(&self) -> bool {
        let field = self.field().filter(|field| !field.required);
        matches!(self.role, Role::Like)
            || field.is_some_and(|field| field.default_as_ron().is_none_or(|text| text == "None"))
    }

    /// A patch adds to a list of names and takes from it with `Change`, so that other packs can do so too.
    fn combines_with_other_patches(&self) -> bool {
        let has_names =
            matches!(self.form.present(), Form::List { item, .. } if matches!(item.present(), Form::Name(_)));
        let is_untouched = self.own.is_none() && self.inherited.is_some();
        has_names && is_untouched && !self.merges() && PackFile::is_patch_at(&self.file)
    }

    fn leave_out(&self, project: &mut Project, holder: &Self, member: Option<&Node>) {
        let Some(member) = member else { return };
        let unwanted = match name_of(member) {
            Some(name) => quote(name),
            // Only a name is looked up. Anything else is found by being written the same.
            None if matches!((&self.role, member.text()), (Role::Item(_), Some(_))) => {
                self.transcribed(project, member)
            }
            None => member.to_string(),
        };
        holder.reach(project);
        match holder.written(project) {
            Some(own) if own.word() == Some("Change") => {
                project.push(&self.file, &holder.place.then("remove"), &[unwanted]);
            }
            Some(own) => project.edit(
                &self.file,
                Edit::replace(&own, format!("Change(add: {}, remove: [{unwanted}])", own.span.text())),
            ),
            None => project.set(&self.file, &holder.place, &format!("Change(remove: [{unwanted}])")),
        }
    }

    /// Writes whatever has to be in the file before this can be.
    fn reach(&self, project: &mut Project) {
        let Some(parent) = &self.parent else { return };
        parent.open_up(project);
        if let (Role::Item(None), Some(name)) = (&self.role, self.inherited.as_ref().and_then(name_of))
            && self.written(project).is_none()
        {
            project.push(&self.file, &parent.layers().place, &[format!("(name: {})", quote(name))]);
        }
    }

    /// Likewise for what is within it.
    fn open_up(&self, project: &mut Project) {
        self.reach(project);
        if let Some(value) = self.value().filter(|_| self.own.is_none() && !self.merges())
            && self.written(project).is_none()
        {
            let copy = self.transcribed(project, &value);
            project.set(&self.file, &self.place, &copy);
        }
    }

    /// Takes it out of the file if nothing is left in it that makes a difference.
    fn prune(&self, project: &mut Project) {
        let Some(own) = self.written(project).filter(|own| !own.span.text().contains('/')) else { return };
        let is_empty = |node: &Node| node.items().is_empty() && node.entries().is_empty();
        let says_nothing = match (&self.role, own.word()) {
            (Role::Field(_), Some("Change")) => own.entries().iter().all(|entry| is_empty(&entry.value)),
            (Role::Field(field), None) if self.inherited.is_none() => {
                is_empty(&own) && !field.required && !self.is_optional()
            }
            (Role::Field(_) | Role::Entry(_), None) => is_empty(&own) && self.merges() && self.inherited.is_some(),
            (Role::Whole, _) if own.entries().len() == 1 && PackFile::is_patch_at(&self.file) => {
                return project.drop_patch(&self.file);
            }
            (Role::Item(_), None) => self.inherited.is_some() && own.entries().len() == 1,
            _ => false,
        };
        if says_nothing {
            Self { own: Some(own), ..self.clone() }.revert(project);
        }
    }

    fn written(&self, project: &mut Project) -> Option<Node> {
        self.place.find(&project.parsed(&self.file).root).cloned()
    }

    fn transcribed(&self, project: &mut Project, value: &Node) -> String {
        project.transcribe(value, &self.form.mentions(value))
    }
}
