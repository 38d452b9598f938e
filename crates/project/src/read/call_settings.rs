//! Settings that bear only on calls of built-in tools.

use super::Reading;
use crate::syntax::Node;

pub fn read(root: &Node<'_>, reading: &mut Reading) {
    root.get("sandbox").into_iter().for_each(|it| read_sandbox(it, reading));
}

/// From `permissions`, or from SDK options.
pub fn read_directories(holder: &Node<'_>, reading: &mut Reading) {
    let directories = holder.strings_of("additionalDirectories").map(|it| it.value);
    reading.content.switches.directories.extend(directories);
}

/// A run may set it twice, and code may give it any value. What lets more through is taken.
pub fn read_sandbox(sandbox: &Node<'_>, reading: &mut Reading) {
    let flag = |key| match sandbox.get(key).unwrap_or(sandbox).is_opaque() {
        true => Some(true),
        false => sandbox.flag_of(key),
    };
    let switches = &mut reading.content.switches;
    switches.sandbox = switches.sandbox.max(flag("enabled"));
    switches.sandbox_approves = switches.sandbox_approves.max(flag("autoAllowBashIfSandboxed"));
}
