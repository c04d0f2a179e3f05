//! Reads and writes zips, in memory and within the limits.

use std::{
    fs,
    io::{self, Cursor, Read, Write},
    path::Path,
};

use zip::{CompressionMethod, DateTime, ZipArchive, ZipWriter, result::ZipError, write::SimpleFileOptions};

use super::{
    Role, is_clutter,
    pack::{Refusal, admit, size_limit},
};
use crate::limits;

pub(crate) type Files = Vec<(String, Vec<u8>)>;

/// The files of a zipped pack, without the folder that people often zip along with them.
pub(super) fn read_pack(path: &Path) -> Result<Files, Refusal> {
    let files = read_zip(path, size_limit)?;
    let folder_of = |path: &str| path[..path.rfind('/').map_or(0, |at| at + 1)].to_owned();
    let is_manifest = |path: &&str| Role::of(&path[folder_of(path).len()..]) == Role::Manifest;
    let manifest = files.iter().map(|(path, _)| path.as_str()).filter(is_manifest).min_by_key(|path| path.len());
    let wrapper = manifest.map(folder_of).unwrap_or_default();
    Ok(files.into_iter().filter_map(|(path, bytes)| Some((path.strip_prefix(&wrapper)?.to_owned(), bytes))).collect())
}

/// `limit` gives the most bytes that the file at a path may have.
pub(crate) fn read_zip(path: &Path, limit: fn(&str) -> u64) -> Result<Files, Refusal> {
    // Opening a pipe or a device could wait for ever.
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(Refusal::Link(path.display().to_string()));
    }
    if metadata.len() > limits::PACK_BYTES {
        return Err(Refusal::TooLarge);
    }
    // Read at once, so that what fails later is the fault of the zip and not of the disk.
    unpack(&fs::read(path)?, limit)
}

fn unpack(zip: &[u8], limit: fn(&str) -> u64) -> Result<Files, Refusal> {
    let mut archive = ZipArchive::new(Cursor::new(zip))?;
    if archive.len() > limits::PACK_FILES {
        return Err(Refusal::TooManyFiles);
    }
    if archive.decompressed_size().is_some_and(|size| size > limits::PACK_BYTES.into()) {
        return Err(Refusal::TooLarge);
    }
    let (mut files, mut total) = (Files::new(), 0);
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        // Many tools write UTF-8 names without saying so, and some write Windows separators.
        let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name()).replace('\\', "/");
        let parts: Vec<_> = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        if name.starts_with('/') || parts.contains(&"..") || parts.first().is_some_and(|first| first.ends_with(':')) {
            return Err(Refusal::Escapes(name));
        }
        if entry.is_symlink() {
            return Err(Refusal::Link(name));
        }
        if name.ends_with('/') || parts.iter().any(|part| is_clutter(part)) {
            continue;
        }
        let (path, size) = (parts.join("/"), entry.size());
        admit(&path, size, limit(&path), total)?;
        let mut bytes = Vec::new();
        // The stated size may be a lie, so no more than that is unpacked.
        if entry.take(size + 1).read_to_end(&mut bytes).map_err(ZipError::Io)? as u64 > size {
            return Err(ZipError::Io(io::Error::other(format!("`{path}` is larger than the zip says"))).into());
        }
        total += size;
        files.push((path, bytes));
    }
    Ok(files)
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
