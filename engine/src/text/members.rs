//! Where the members of a list, map or record lie in its text. The scanner is asked, since it alone knows a comment.

use std::ops::Range;

use super::{
    Node, Value,
    scan::{Scanner, Token},
};

pub(super) struct Member {
    /// An item or a whole entry, with any `Some(…)` around it, which the tree leaves out.
    pub range: Range<usize>,
    /// The comma after it.
    pub comma: Option<usize>,
    /// Where the white space and comments before it begin.
    pub gap_start: usize,
}

pub(super) fn members(container: &Node) -> Vec<Member> {
    let (text, pieces) = (&container.span.source().text, pieces(container));
    let member = |inner: Range<usize>| {
        let first = pieces.partition_point(|piece| piece.end <= inner.start);
        let after = pieces.partition_point(|piece| piece.start < inner.end);
        let own = pieces.get(first..after).unwrap_or_default();
        let range = own.first().zip(own.last()).map_or(inner, |(first, last)| first.start..last.end);
        let comma = pieces.get(after).map(|next| next.start).filter(|&at| text[at..].starts_with(','));
        Member { gap_start: pieces[..first].last().map_or(range.start, |before| before.end), range, comma }
    };
    let entries = container.entries().iter().map(|entry| entry.key.span.range().start..entry.end);
    entries.chain(container.items().iter().map(|item| item.span.range())).map(member).collect()
}

/// The container's own tokens. Inner brackets count as one, with what they hold and the word before them.
fn pieces(container: &Node) -> Vec<Range<usize>> {
    let whole = container.span.range();
    let mut scanner = Scanner::new(container.span.source()).starting_at(whole.start);
    let tokens = std::iter::repeat_with(|| scanner.next()).take_while(|(_, range)| range.start < whole.end);
    let (mut pieces, mut depth, mut after_word) = (Vec::<Range<usize>>::new(), 0, false);
    for (token, range) in tokens {
        match pieces.last_mut().filter(|_| depth > 1 || after_word && matches!(token, Token::Sign('('))) {
            Some(piece) => piece.end = range.end,
            None => pieces.push(range),
        }
        depth += match token {
            Token::Sign('(' | '[' | '{') => 1,
            Token::Sign(')' | ']' | '}') => -1,
            _ => 0,
        };
        after_word = matches!(token, Token::Leaf(Value::Word(_)));
    }
    pieces
}
