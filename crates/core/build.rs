//! Joins the English catalogue into one file for the library to embed.

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=locales/en");
    let mut files: Vec<PathBuf> =
        fs::read_dir("locales/en")?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
    // The page loads its own words.
    files.retain(|path| !path.ends_with("page.txt"));
    files.sort();
    let texts: Vec<String> = files.iter().map(fs::read_to_string).collect::<io::Result<_>>()?;
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("en.txt"), texts.join("\n"))
}
