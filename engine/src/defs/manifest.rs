//! What a pack says about itself.

use schemars::json_schema;

use super::{prelude::*, values::described_as};

/// The version of the pack format that this engine reads and writes.
pub const PACK_FORMAT: u32 = 2;
pub(crate) const MANIFEST: &str = "pack.ron";

/// The file `pack.ron` at the top of a pack.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
#[schemars(rename = "Pack")]
#[schemars(extend("common" = "name id version description authors license requires"))]
pub struct Manifest {
    /// The version of the pack format that the files are written in.
    #[schemars(range(min = 1))]
    pub format: Count,
    /// What other packs and the command line call it: letters, digits, `_` and `-`.
    pub id: String,
    /// What players see it called.
    #[serde(default)]
    pub name: String,
    /// Its own version, such as `"1.2.0"`.
    pub version: Version,
    /// Who made it.
    #[serde(default)]
    pub authors: Vec<String>,
    /// What it holds.
    #[serde(default)]
    pub description: String,
    /// The terms on which others may use it.
    #[serde(default)]
    pub license: String,
    /// Packs that it needs, with the versions that will do. Bare names are looked up in them, in this order.
    #[serde(default)]
    pub requires: Table<String, VersionRange>,
    /// Packs that it can use and patch if they are there.
    #[serde(default)]
    pub optional: Table<String, VersionRange>,
    /// Packs that it cannot be used with.
    #[serde(default)]
    pub conflicts: Table<String, VersionRange>,
}

/// A semantic version.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version(pub semver::Version);

described_as!(Version, |_| json_schema!({"type": "string", "version": true}));

/// The versions that will do, written as in Cargo: `"1.2"`, `">=1.0, <3"` or `"*"`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct VersionRange(pub semver::VersionReq);

described_as!(VersionRange, |_| json_schema!({"type": "string", "version-range": true}));
