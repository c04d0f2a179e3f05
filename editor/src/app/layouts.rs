//! How the panes are arranged, and how that is stored.

use egui_dock::{DockState, Node, NodeIndex, Split, Tree};
use serde::{Deserialize, Serialize};

use super::Workspace;
use crate::session::Pane;

/// The panes around a level, and those around a form.
pub struct Layouts {
    level: DockState<Pane>,
    form: DockState<Pane>,
}

impl Default for Layouts {
    fn default() -> Self {
        let arrange = |share, [below_pack, right, below_right, below]: [&[Pane]; 4]| {
            let mut dock = DockState::new(vec![Pane::Canvas, Pane::Table]);
            let tree = dock.main_surface_mut();
            let [middle, left] = tree.split_left(NodeIndex::root(), 0.17, vec![Pane::Pack]);
            let [middle, side] = tree.split_right(middle, share, right.to_vec());
            if !below_pack.is_empty() {
                tree.split_below(left, 0.62, below_pack.to_vec());
            }
            tree.split_below(side, 0.47, below_right.to_vec());
            tree.split_below(middle, if below.contains(&Pane::Waves) { 0.82 } else { 0.88 }, below.to_vec());
            dock
        };
        use Pane::*;
        Self {
            level: arrange(
                0.71,
                [&[Layers, History], &[Palette], &[Inspector, Text, Uses], &[Problems, Waves, Report, Tests, Watch]],
            ),
            form: arrange(0.62, [&[], &[Preview], &[Text, Uses, History], &[Problems, Report, Tests, Watch]]),
        }
    }
}

impl Layouts {
    pub fn around(&mut self, workspace: Option<&Workspace>) -> &mut DockState<Pane> {
        if workspace.is_some_and(|workspace| workspace.session.shows_a_form()) {
            &mut self.form
        } else {
            &mut self.level
        }
    }

    /// `None` if a pane is unknown or there twice, or the canvas is missing.
    pub fn restore(stored: &StoredLayouts) -> Option<Self> {
        let usual = Self::default();
        Some(Self { level: stored.level.restore(&usual.level)?, form: stored.form.restore(&usual.form)? })
    }

    pub fn to_stored(&self) -> StoredLayouts {
        StoredLayouts { level: Arrangement::of(&self.level), form: Arrangement::of(&self.form) }
    }
}

/// Part of the preferences' format, which is why it is not the docking library's own.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredLayouts {
    level: Arrangement,
    form: Arrangement,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Arrangement {
    docked: Option<Area>,
    floating: Vec<Area>,
    /// A pane that is neither here nor placed is newer than the file. Format 1 lacks this.
    closed: Option<Vec<String>>,
}

/// Panes go by their titles. A `share` is that of the first of the two parts.
#[derive(PartialEq, Serialize, Deserialize)]
enum Area {
    Tabs { panes: Vec<String>, front: usize },
    Beside { share: f32, left: Box<Area>, right: Box<Area> },
    Stacked { share: f32, top: Box<Area>, bottom: Box<Area> },
}

impl Arrangement {
    fn of(dock: &DockState<Pane>) -> Self {
        let mut areas = dock.iter_surfaces().map(|surface| Area::of(surface.node_tree()?, NodeIndex::root()));
        let closed = Pane::CLOSABLE.into_iter().filter(|pane| dock.find_tab(pane).is_none()).map(Pane::title);
        Self { docked: areas.next().flatten(), floating: areas.flatten().collect(), closed: Some(closed.collect()) }
    }

    fn has_closed(&self, pane: Pane) -> bool {
        let is_in_format_1 = !matches!(pane, Pane::Tests | Pane::Watch);
        self.closed.as_ref().map_or(is_in_format_1, |closed| closed.contains(&pane.title()))
    }

    fn restore(&self, usual: &DockState<Pane>) -> Option<DockState<Pane>> {
        let mut unused: Vec<_> = Pane::CLOSABLE.into_iter().chain([Pane::Canvas]).collect();
        let mut dock = DockState::new(Vec::new());
        *dock.main_surface_mut() = self.docked.as_ref().map_or(Some(Tree::default()), |area| area.tree(&mut unused))?;
        for area in &self.floating {
            let window = dock.add_window(Vec::new());
            dock[window] = area.tree(&mut unused)?;
        }
        for pane in Pane::CLOSABLE.into_iter().filter(|pane| unused.contains(pane) && !self.has_closed(*pane)) {
            let neighbours = usual.iter_leaves().map(|(_, leaf)| &leaf.tabs).find(|tabs| tabs.contains(&pane));
            let mut leaves = dock.iter_leaves_mut().map(|(_, leaf)| &mut leaf.tabs);
            let home = leaves.find(|tabs| neighbours.is_some_and(|all| tabs.iter().any(|tab| all.contains(tab))));
            home.into_iter().for_each(|tabs| tabs.push(pane));
        }
        (!unused.contains(&Pane::Canvas)).then_some(dock)
    }
}

impl Area {
    fn of(tree: &Tree<Pane>, at: NodeIndex) -> Option<Self> {
        let part = |at| Self::of(tree, at).map(Box::new);
        Some(match tree.iter().nth(at.0)? {
            Node::Empty => return None,
            Node::Leaf(leaf) => {
                Self::Tabs { panes: leaf.tabs.iter().map(|pane| pane.title()).collect(), front: leaf.active.0 }
            }
            Node::Horizontal(split) => {
                Self::Beside { share: split.fraction, left: part(at.left())?, right: part(at.right())? }
            }
            Node::Vertical(split) => {
                Self::Stacked { share: split.fraction, top: part(at.left())?, bottom: part(at.right())? }
            }
        })
    }

    fn tree(&self, unused: &mut Vec<Pane>) -> Option<Tree<Pane>> {
        let mut tree = Tree::new(vec![Pane::Canvas]);
        self.fill(&mut tree, NodeIndex::root(), unused).map(|()| tree)
    }

    /// Puts it in the place of a leaf.
    fn fill(&self, tree: &mut Tree<Pane>, at: NodeIndex, unused: &mut Vec<Pane>) -> Option<()> {
        let (split, share, first, second) = match self {
            Self::Tabs { panes, front } => {
                let take =
                    |title: &String| Some(unused.swap_remove(unused.iter().position(|pane| pane.title() == *title)?));
                tree[at] = Node::leaf_with(panes.iter().map(take).collect::<Option<_>>()?);
                return (*front < panes.len()).then(|| tree.set_active_tab(at, *front).ok())?;
            }
            Self::Beside { share, left, right } => (Split::Right, *share, left, right),
            Self::Stacked { share, top, bottom } => (Split::Below, *share, top, bottom),
        };
        // A tree's size doubles with each level, and no more can be filled than there are panes.
        if !(0.0..=1.0).contains(&share) || at.level() > Pane::CLOSABLE.len() {
            return None;
        }
        let [first_at, second_at] = tree.split(at, split, share, Node::leaf(Pane::Canvas));
        first.fill(tree, first_at, unused)?;
        second.fill(tree, second_at, unused)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn docked_and_floating_panes_come_back_as_they_were() {
        let mut layouts = Layouts::default();
        let window = layouts.form.add_window(vec![Pane::Waves]);
        layouts.form[window].split_below(NodeIndex::root(), 0.3, vec![Pane::Layers, Pane::Palette]);
        crate::app::dock::raise(&mut layouts.form, Pane::Palette);
        let restored = Layouts::restore(&layouts.to_stored()).unwrap();
        let places = |dock: &DockState<Pane>| Pane::CLOSABLE.map(|pane| dock.find_tab(&pane));
        assert_eq!([places(&restored.level), places(&restored.form)], [places(&layouts.level), places(&layouts.form)]);
        assert!(restored.to_stored() == layouts.to_stored());
    }

    #[test]
    fn a_pane_that_is_newer_than_a_layout_joins_its_usual_neighbours_and_a_closed_one_stays_closed() {
        let docked = |panes: [&str; 2]| Some(Area::Tabs { panes: panes.map(String::from).into(), front: 0 });
        let restored = |closed| {
            let stored = Arrangement { docked: docked(["Canvas", "Problems"]), floating: Vec::new(), closed };
            let dock = stored.restore(&Layouts::default().level).unwrap();
            [Pane::Waves, Pane::Tests].map(|pane| dock.find_tab(&pane).is_some())
        };
        assert_eq!([restored(None), restored(Some(vec!["Tests".to_owned()]))], [[false, true], [true, false]]);
    }
}
