//! Closed packs: only what a menu shows of a game is read, until the rest is needed.

use std::{
    cell::LazyCell,
    fmt,
    panic::{RefUnwindSafe, UnwindSafe},
    path::Path,
    sync::Arc,
};

use super::{Pack, PackFile, Role, read::FileFilter};
use crate::{
    defs::DefType,
    text::{Node, Value, fold},
};

/// A campaign, or the levels of a pack that are in none, as a menu lists it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Listing {
    /// The campaign's id, or else the pack's.
    pub id: String,
    /// What it is called.
    pub name: String,
    /// A sentence on it.
    pub description: String,
    /// The highest comes first.
    pub rank: u32,
    /// How many it has.
    pub levels: usize,
    /// The id of its sprite, which is loaded even while its pack is closed.
    pub picture: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub(super) enum OpenState {
    #[default]
    AlwaysOpen,
    Closed(Arc<Cover>),
    /// With what it is when it is closed.
    Opened(Arc<Pack>),
}

pub(super) struct Cover {
    listings: Vec<Listing>,
    read: Box<dyn Fn(FileFilter) -> Pack + Send + Sync + UnwindSafe + RefUnwindSafe>,
}

impl Pack {
    /// As [`open`](Self::open), but a game is left closed: it has only its manifest and the pictures of its
    /// [`listings`](Self::listings), until a [`Library`](crate::Library) needs more.
    #[doc(hidden)]
    pub fn open_lazily(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref().to_owned();
        Self::closed(move |is_read| Self::read_path(&path, is_read))
    }

    /// The same for [`from_zip`](Self::from_zip). The assets of one that `is_trusted` are not checked.
    #[doc(hidden)]
    pub fn from_zip_lazily(origin: &str, zip: Vec<u8>, is_trusted: bool) -> Self {
        let origin = origin.to_owned();
        Self::closed(move |is_read| Self { is_foreign: !is_trusted, ..Self::read_zip(&origin, &zip, is_read) })
    }

    /// The same for [`from_files`](Self::from_files).
    #[doc(hidden)]
    pub fn from_files_lazily(origin: &str, files: Vec<(String, &'static [u8])>) -> Self {
        let origin = origin.to_owned();
        Self::closed(move |is_read| {
            Self::from_files(
                &origin,
                files.iter().map(|(path, bytes)| (path, if is_read(path) { *bytes } else { &[] })),
            )
        })
    }

    /// What can be played in it, if it is closed.
    #[doc(hidden)]
    pub fn listings(&self) -> Option<&[Listing]> {
        match &self.open_state {
            OpenState::Closed(cover) => Some(&cover.listings),
            _ => None,
        }
    }

    pub(crate) fn can_close(&self) -> bool {
        !matches!(self.open_state, OpenState::AlwaysOpen)
    }

    /// What is at a place now, as open or closed as this is.
    pub(super) fn read_again(&self, location: &Path) -> Self {
        if !self.can_close() {
            return Self { loads_tests: self.loads_tests, ..Self::open(location) };
        }
        let closed = Arc::new(Self::open_lazily(location));
        Arc::unwrap_or_clone(closed.opened_or_closed(self.listings().is_none()).unwrap_or(closed))
    }

    /// Its other form, if it is not as it is wanted.
    pub(crate) fn opened_or_closed(self: &Arc<Self>, is_to_be_open: bool) -> Option<Arc<Self>> {
        match (&self.open_state, is_to_be_open) {
            (OpenState::Closed(cover), true) => {
                Some(Self { open_state: OpenState::Opened(self.clone()), ..(cover.read)(&|_| true) }.into())
            }
            (OpenState::Opened(closed), false) => Some(closed.clone()),
            _ => None,
        }
    }

    fn closed(read: impl Fn(FileFilter) -> Self + Send + Sync + UnwindSafe + RefUnwindSafe + 'static) -> Self {
        let outline = read(&|path| matches!(Role::of(path), Role::Manifest | Role::Text(DefType::Campaign, _)));
        let with_levels = LazyCell::new(|| read(&|path| matches!(Role::of(path), Role::Text(DefType::Level, _))));
        let is_template = |level: &PackFile| {
            let field = with_levels.file(&level.path).and_then(|it| it.parsed(outline.id()).root.field("template"));
            field.is_some_and(|it| matches!(it.value, Value::Bool(true)))
        };
        let Some(listings) = outline.plain_listings(is_template) else { return read(&|_| true) };
        let is_shown = |path: &str| match Role::of(path) {
            Role::Asset(DefType::Sprite, name) => {
                listings.iter().filter_map(|it| it.picture.as_ref()?.split_once(':')).any(|(_, own)| own == name)
            }
            role => role == Role::Manifest,
        };
        drop(with_levels);
        let shown = read(&is_shown).without(|file| !is_shown(&file.path));
        Self {
            is_foreign: false,
            open_state: OpenState::Closed(Cover { listings, read: Box::new(read) }.into()),
            ..shown
        }
    }

    /// `None` if there is nothing to play, or if only loading could tell what there is.
    fn plain_listings(&self, is_template: impl Fn(&PackFile) -> bool) -> Option<Vec<Listing>> {
        let (id, roles) = (self.id(), || self.files().map(|file| &file.role));
        let own_name =
            |node: &Node| node.text().map(fold).map(|name| name.trim_start_matches(&format!("{id}:")).to_owned());
        let is_plain_picture = |name: &String| {
            roles().any(|role| *role == Role::Asset(DefType::Sprite, name.clone()))
                && roles()
                    .all(|role| *role != Role::Text(DefType::Sprite, name.clone()) && *role != Role::Cuts(name.clone()))
        };
        let (mut listings, mut in_campaigns) = (Vec::new(), Vec::new());
        for file in self.files() {
            let Role::Text(DefType::Campaign, stem) = &file.role else { continue };
            let lineage = self.lineage(file, own_name)?;
            let field = |name| lineage.iter().find_map(|root| root.field(name));
            let levels = field("levels").filter(|levels| matches!(levels.value, Value::List(_)))?.items();
            in_campaigns.extend(levels.iter().filter_map(own_name));
            listings.push(Listing {
                id: format!("{id}:{stem}"),
                name: field("name")?.text()?.to_owned(),
                description: field("description").and_then(Node::text).unwrap_or_default().to_owned(),
                rank: match field("rank").map(|rank| &rank.value) {
                    Some(&Value::Number(rank)) => rank as u32,
                    _ => 0,
                },
                levels: levels.len(),
                picture: field("picture")
                    .and_then(own_name)
                    .filter(is_plain_picture)
                    .map(|name| format!("{id}:{name}")),
            });
        }
        let loose = self
            .files()
            .filter(|it| matches!(&it.role, Role::Text(DefType::Level, name) if !in_campaigns.contains(name)));
        // Without a campaign there is a listing anyway, and a thousand levels are not worth reading for its count.
        let levels = loose.filter(|level| listings.is_empty() || !is_template(level)).count();
        listings.extend((levels > 0).then(|| Listing {
            id: id.into(),
            name: self.name().into(),
            levels,
            ..Listing::default()
        }));
        (!listings.is_empty() && self.problems().next().is_none()).then_some(listings)
    }

    /// A campaign and those that it is `like`, if all are in this pack and can be read.
    fn lineage<'p>(
        &'p self,
        mut file: &'p PackFile,
        own_name: impl Fn(&Node) -> Option<String>,
    ) -> Option<Vec<&'p Node>> {
        const MOST: usize = 8;
        let mut roots = Vec::new();
        while roots.len() < MOST {
            let parsed = Some(file.parsed(self.id())).filter(|parsed| parsed.problems.is_empty())?;
            roots.push(&parsed.root);
            let Some(parent) = parsed.root.field("like") else { return Some(roots) };
            let role = Role::Text(DefType::Campaign, own_name(parent)?);
            file = self.files().find(|other| other.role == role)?;
        }
        None
    }
}

impl fmt::Debug for Cover {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.listings.fmt(f)
    }
}
