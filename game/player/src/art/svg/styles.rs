//! Rewrites the CSS that design tools export, such as variables and wide-gamut colours, as the SVG 1.1 that resvg reads.

use std::{
    collections::{HashMap, HashSet},
    ops::Range,
};

use color::Srgb;
use resvg::usvg::roxmltree::{Document, Node};

use super::Omission;

const COLOURS: [&str; 6] = ["fill", "stroke", "color", "stop-color", "flood-color", "lighting-color"];
/// Variables can hold each other, so one value takes only so many of them, of a bounded length.
const SUBSTITUTIONS: usize = 16;
const LONGEST_VALUE: usize = 1000;

/// The file's text with simpler styles, if it needs them. As in a browser, a value that means nothing is passed over,
/// so that the one before it holds.
pub(super) fn simplified(xml: &Document, omissions: &mut Vec<Omission>) -> Option<String> {
    let sheets: Vec<_> = xml.descendants().filter(is_sheet).map(sheet_text).collect();
    let mut variables = HashMap::new();
    // The first is the usual one; later ones are for dark themes and the like.
    for (name, value) in sheets.iter().flat_map(|sheet| sheet.split(['{', '}'])).flat_map(variables_in) {
        variables.entry(name).or_insert(value);
    }
    let ids = xml.descendants().filter_map(|node| node.attribute("id")).collect();
    let mut styles = Styles { variables, ids, omissions, edits: Vec::new() };
    xml.descendants().filter(Node::is_element).for_each(|element| styles.element(element));
    if styles.edits.is_empty() {
        return None;
    }
    styles.edits.sort_by_key(|(place, _)| place.start);
    let (mut simpler, mut done) = (String::new(), 0);
    for (place, text) in styles.edits {
        // What an XML entity holds is met once for each use.
        if place.start >= done {
            simpler.extend([&xml.input_text()[done..place.start], &text]);
            done = place.end;
        }
    }
    Some(simpler + &xml.input_text()[done..])
}

struct Styles<'a> {
    /// Those of the style sheets.
    variables: HashMap<&'a str, &'a str>,
    ids: HashSet<&'a str>,
    omissions: &'a mut Vec<Omission>,
    edits: Vec<(Range<usize>, String)>,
}

impl Styles<'_> {
    fn element(&mut self, element: Node) {
        if is_sheet(&element) {
            let (old, start) = (sheet_text(element), element.range().start);
            let rule = |rule: &str| match rule.rsplit_once('{') {
                Some((selector, block)) => format!("{selector}{{{}", self.block(block, element, start..start + 1)),
                None => rule.to_owned(),
            };
            let new = old.split('}').map(rule).collect::<Vec<_>>().join("}");
            return self
                .edits
                .extend((new != old).then(|| (element.range(), format!("<style>{}</style>", escaped(&new)))));
        }
        for attribute in element.attributes().filter(|attribute| attribute.namespace().is_none()) {
            let (name, old, place) = (attribute.name(), attribute.value(), attribute.range());
            let new = match name {
                "style" => Some(self.block(old, element, place.clone())),
                _ if COLOURS.contains(&name) || old.contains("var(") => self.value(name, old, element, place.clone()),
                _ => continue,
            };
            if new.as_deref() != Some(old) {
                self.edits.push((place, new.map_or(String::new(), |new| format!(r#"{name}="{}""#, escaped(&new)))));
            }
        }
    }

    fn block(&mut self, block: &str, element: Node, place: Range<usize>) -> String {
        let declaration = |declaration: &str| match declaration.split_once(':') {
            Some((name, _)) if name.trim().starts_with("--") => None,
            Some((name, value)) => {
                let (value, priority) = value.split_at(value.find('!').unwrap_or(value.len()));
                Some(format!("{name}:{}{priority}", self.value(name.trim(), value, element, place.clone())?))
            }
            None => Some(declaration.to_owned()),
        };
        block.split(';').filter_map(declaration).collect::<Vec<_>>().join(";")
    }

    fn value(&mut self, name: &str, value: &str, element: Node, place: Range<usize>) -> Option<String> {
        let plain = self.substituted(value, element);
        let plain = if COLOURS.contains(&name) { plain.and_then(|value| self.paint(value)) } else { plain };
        if plain.is_none() {
            let shown: String = value.trim().chars().take(60).collect();
            let message = format!("`{shown}` is not understood as a `{name}`, and is passed over");
            self.omissions.push(Omission { place, message, cure: "write the value itself, such as `#ff8800`" });
        }
        plain
    }

    /// With each `var()` replaced by what it stands for, and each `light-dark()` by its light colour.
    fn substituted(&self, value: &str, element: Node) -> Option<String> {
        let mut value = value.to_owned();
        for _ in 0..SUBSTITUTIONS {
            let (place, plain) = if let Some(call) = Call::find(&value, "light-dark(") {
                (call.place, call.first)
            } else if let Some(call) = Call::find(&value, "var(") {
                (call.place, self.variable(call.first, element).or(call.rest)?)
            } else {
                return Some(value);
            };
            value = [&value[..place.start], plain, &value[place.end..]].concat();
            if value.len() > LONGEST_VALUE {
                break;
            }
        }
        None
    }

    fn variable<'a>(&'a self, name: &str, element: Node<'a, '_>) -> Option<&'a str> {
        let own = |node: Node<'a, '_>| variables_in(node.attribute("style")?).filter(|(own, _)| *own == name).last();
        element.ancestors().find_map(own).map(|(_, value)| value).or(self.variables.get(name).copied())
    }

    fn paint(&self, value: String) -> Option<String> {
        match svgtypes::Paint::from_str(&value) {
            Ok(svgtypes::Paint::FuncIRI(id, None)) if !self.ids.contains(id) => return None,
            Ok(_) => return Some(value),
            Err(_) => {}
        }
        let value = value.trim();
        if let Some(word) = ["currentColor", "none", "inherit"].iter().find(|word| word.eq_ignore_ascii_case(value)) {
            return Some((*word).to_owned());
        }
        let (server, colour) = value.split_at(Call::find(value, "url(").map_or(0, |call| call.place.end));
        // What follows a colour is the same again for print: `icc-color()` or `device-cmyk()`.
        let (_, colour) = color::parse_color_prefix(colour.trim_start()).ok()?;
        let colour = colour.to_alpha_color::<Srgb>().to_rgba8();
        Some(format!("{server} {colour:x}").trim_start().to_owned())
    }
}

/// A call of a CSS function.
struct Call<'a> {
    place: Range<usize>,
    first: &'a str,
    /// All the arguments after the first.
    rest: Option<&'a str>,
}

impl<'a> Call<'a> {
    fn find(text: &'a str, opening: &str) -> Option<Self> {
        let start = text.find(opening)?;
        let (inside, mut depth, mut comma) = (&text[start + opening.len()..], 0, None);
        let (end, _) = inside.char_indices().find(|&(at, c)| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            comma = comma.or((c == ',' && depth == 0).then_some(at));
            depth < 0
        })?;
        Some(Self {
            place: start..start + opening.len() + end + 1,
            first: inside[..comma.unwrap_or(end)].trim(),
            rest: comma.map(|comma| inside[comma + 1..end].trim()),
        })
    }
}

pub(super) fn is_sheet(node: &Node) -> bool {
    node.tag_name().name() == "style"
}

/// Without its comments.
pub(super) fn sheet_text(sheet: Node) -> String {
    let text: String = sheet.children().filter(Node::is_text).filter_map(|node| node.text()).collect();
    text.split("*/").filter_map(|part| part.split("/*").next()).collect()
}

fn variables_in(block: &str) -> impl Iterator<Item = (&str, &str)> {
    let declarations = block.split(';').filter_map(|declaration| declaration.split_once(':'));
    declarations.map(|(name, value)| (name.trim(), value.trim())).filter(|(name, _)| name.starts_with("--"))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
