//! Writes zips with no compression and, unlike a library, with whatever names it is given.

use crate::File;

/// Whether an input is to be read as it is, to try the zip's own structure.
pub fn is_zip(input: &[u8]) -> bool {
    input.starts_with(b"PK")
}

pub fn zip(files: &[File]) -> Vec<u8> {
    let (mut entries, mut directory) = (Vec::new(), Vec::new());
    let (short, long) = (|number: usize| (number as u16).to_le_bytes(), |number: usize| (number as u32).to_le_bytes());
    for (path, bytes) in files {
        let version_flags_method_and_date = [20, 0, 0, 0, 0, 0, 0, 0, 33, 0];
        let (checksum, size, name) = (crc32(bytes).to_le_bytes(), long(bytes.len()), path.as_bytes());
        let header =
            [&version_flags_method_and_date[..], &checksum, &size, &size, &short(name.len()), &[0; 2]].concat();
        directory.extend([b"PK\x01\x02\x14\0", &header[..], &[0; 10], &long(entries.len()), name].concat());
        entries.extend([b"PK\x03\x04", &header[..], name, bytes].concat());
    }
    let (count, size, start) = (short(files.len()), long(directory.len()), long(entries.len()));
    [&entries[..], &directory, b"PK\x05\x06\0\0\0\0", &count, &count, &size, &start, &[0; 2]].concat()
}

fn crc32(bytes: &[u8]) -> u32 {
    let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
    !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
}
