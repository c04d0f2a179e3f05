//! Reads and writes zips, without unpacking them to disk and within the limits.

use std::{
    fs::{self, File},
    io::{self, BufReader, Cursor, Read, Seek, Write},
    path::Path,
};

use zip::{CompressionMethod, DateTime, ZipArchive, ZipWriter, result::ZipError, write::SimpleFileOptions};

use super::{
    Role,
    admit::{ReadError, admit, size_limit},
    is_clutter,
    read::FileFilter,
};
use crate::limits;

/// How many of the packs in one zip are told of.
const PACKS_NAMED: usize = 20;

pub(crate) type Files = Vec<(String, Vec<u8>)>;

/// The pack in a zip.
pub(super) struct Zipped {
    /// Without the folder that people often zip along with them.
    pub files: Files,
    /// The manifest of that pack, and then of each other pack beside it.
    pub manifests: Vec<String>,
}

/// A file or a link in a zip.
struct Entry {
    index: usize,
    path: String,
    size: u64,
    is_link: bool,
}

/// Reads the folder with the topmost manifest. What lies outside that is neither read nor held against the pack.
pub(super) fn read_pack(path: &Path, is_read: FileFilter) -> Result<Zipped, ReadError> {
    if size_of_file(path)? > limits::ZIP_BYTES {
        return Err(ReadError::ZipTooLarge);
    }
    unzip_pack(BufReader::new(File::open(path)?), is_read)
}

pub(super) fn unzip_pack(zip: impl Read + Seek, is_read: FileFilter) -> Result<Zipped, ReadError> {
    let mut archive = ZipArchive::new(zip)?;
    let entries = list(&mut archive)?;
    let manifests = outermost_manifests(&entries);
    let wrapper = manifests.first().map_or("", |manifest| folder_of(manifest));
    let unwrapped = |entry: Entry| Some(Entry { path: entry.path.strip_prefix(wrapper)?.to_owned(), ..entry });
    let files = unpack(&mut archive, entries.into_iter().filter_map(unwrapped).collect(), size_limit, is_read)?;
    Ok(Zipped { files, manifests })
}

/// Reads a zip at once, so that what fails later is the fault of the zip and not of the disk.
pub(crate) fn read_whole(path: &Path) -> Result<Vec<u8>, ReadError> {
    if size_of_file(path)? > limits::PACK_BYTES { Err(ReadError::TooLarge) } else { Ok(fs::read(path)?) }
}

/// `limit` gives the most bytes that the file at a path may have.
pub(crate) fn unzip(zip: &[u8], limit: fn(&str) -> u64) -> Result<Files, ReadError> {
    let mut archive = ZipArchive::new(Cursor::new(zip))?;
    let entries = list(&mut archive)?;
    unpack(&mut archive, entries, limit, &|_| true)
}

fn size_of_file(path: &Path) -> Result<u64, ReadError> {
    // Opening a pipe or a device could wait for ever.
    let metadata = path.metadata()?;
    if metadata.is_file() { Ok(metadata.len()) } else { Err(ReadError::Link(path.display().to_string())) }
}

fn list(archive: &mut ZipArchive<impl Read + Seek>) -> Result<Vec<Entry>, ReadError> {
    if archive.len() > limits::PACK_FILES {
        return Err(ReadError::TooManyFiles);
    }
    let mut entries = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        // Many tools write UTF-8 names without saying so, and some write Windows separators.
        let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name()).replace('\\', "/");
        let parts: Vec<_> = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        if name.starts_with('/') || parts.contains(&"..") || parts.first().is_some_and(|first| first.ends_with(':')) {
            return Err(ReadError::Escapes(name));
        }
        if !name.ends_with('/') && !parts.iter().any(|part| is_clutter(part)) {
            entries.push(Entry { index, path: parts.join("/"), size: entry.size(), is_link: entry.is_symlink() });
        }
    }
    Ok(entries)
}

/// The manifests that do not lie within another's pack, the shortest path first.
fn outermost_manifests(entries: &[Entry]) -> Vec<String> {
    let is_manifest = |path: &&str| Role::of(&path[folder_of(path).len()..]) == Role::Manifest;
    let mut manifests: Vec<_> = entries.iter().map(|entry| entry.path.as_str()).filter(is_manifest).collect();
    manifests.sort_by_key(|path| path.len());
    let mut outermost = Vec::<String>::new();
    for path in manifests {
        if outermost.len() < PACKS_NAMED && !outermost.iter().any(|outer| path.starts_with(folder_of(outer))) {
            outermost.push(path.to_owned());
        }
    }
    outermost
}

/// With its final `/`, unless it is empty.
fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |at| at + 1)]
}

fn unpack(
    archive: &mut ZipArchive<impl Read + Seek>,
    entries: Vec<Entry>,
    limit: fn(&str) -> u64,
    is_read: FileFilter,
) -> Result<Files, ReadError> {
    let mut total = 0;
    for Entry { path, size, is_link, .. } in &entries {
        if *is_link {
            return Err(ReadError::Link(path.clone()));
        }
        admit(path, *size, limit(path), total)?;
        total += size;
    }
    let read = |Entry { index, path, size, .. }| {
        let mut bytes = Vec::new();
        // The stated size may be a lie, so no more than that is unpacked.
        if is_read(&path)
            && archive.by_index(index)?.take(size + 1).read_to_end(&mut bytes).map_err(ZipError::Io)? as u64 > size
        {
            return Err(ZipError::Io(io::Error::other(format!("`{path}` is larger than the zip says"))).into());
        }
        Ok((path, bytes))
    };
    entries.into_iter().map(read).collect()
}

/// The same files give the same bytes, whenever and wherever they are zipped.
pub(crate) fn write_zip<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> io::Result<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::default())
        .system(zip::System::Unix)
        .unix_permissions(0o644);
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        writer.start_file(path, options)?;
        writer.write_all(bytes)?;
    }
    Ok(writer.finish()?.into_inner())
}
