//! Names for what an import makes.

use crate::text::fold;

/// The words of a title as part of a file's name. It may be empty.
pub(super) fn slug(title: &str) -> String {
    let title = fold(title);
    let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("_").chars().take(40).collect::<String>().trim_end_matches('_').to_owned()
}

/// `PlayerStart` as `player_start`.
pub(super) fn snake_case(name: &str) -> String {
    let pairs = [' '].into_iter().chain(name.chars()).zip(name.chars());
    let parted = pairs
        .flat_map(|(last, next)| (last.is_lowercase() && next.is_uppercase()).then_some('_').into_iter().chain([next]));
    slug(&String::from_iter(parted))
}

/// The first of `wanted`, `wanted_2` and so on, with this before the number, that `claim` accepts.
pub(super) fn first_free(wanted: &str, separator: char, mut claim: impl FnMut(&str) -> bool) -> String {
    let (mut name, mut number) = (wanted.to_owned(), 1);
    while !claim(&name) {
        number += 1;
        name = format!("{wanted}{separator}{number}");
    }
    name
}
