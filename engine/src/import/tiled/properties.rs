//! Custom properties.

use super::element::Element;
use crate::import::model::{Properties, Property};

pub(super) fn properties_of(owner: &Element) -> Properties {
    let members = |property: &Element| match (property.text("name"), property.text("type")) {
        (name, "class") => {
            properties_of(property).into_iter().map(|(member, value)| (format!("{name}.{member}"), value)).collect()
        }
        (name, _) => Vec::from_iter(value_of(property).map(|value| (name.to_owned(), value))),
    };
    owner.all("property").flat_map(members).collect()
}

/// `None` for one that is not set.
fn value_of(property: &Element) -> Option<Property> {
    let written = property.text("value");
    Some(match property.text("type") {
        "" | "string" | "file" => Property::Text(written.to_owned()),
        "bool" => Property::Truth(property.truth("value", false)),
        "int" | "float" => {
            written.parse().ok().filter(|it: &f64| it.is_finite()).map_or(Property::Other, Property::Number)
        }
        "color" => Property::Color(property.color("value")?),
        "object" => Property::Object(Some(written).filter(|id| !matches!(*id, "" | "0"))?.to_owned()),
        "list" => Property::List(property.all("item").filter_map(value_of).collect()),
        _ => Property::Other,
    })
}
