//! Several files in one input, so that a mutation falls inside a file and no checksum turns it away.

/// A path and its bytes.
pub type File = (String, Vec<u8>);

/// A line `=== PATH` starts each file.
pub fn split(input: &[u8]) -> Vec<File> {
    let mut files = Vec::<File>::new();
    for line in input.split_inclusive(|&byte| byte == b'\n') {
        match (line.strip_prefix(b"=== "), files.last_mut()) {
            (Some(path), _) => files.push((String::from_utf8_lossy(path.trim_ascii_end()).into_owned(), Vec::new())),
            (None, Some((_, bytes))) => bytes.extend(line),
            (None, None) => {}
        }
    }
    files
}
