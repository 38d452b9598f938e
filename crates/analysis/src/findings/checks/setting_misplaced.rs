//! A setting that does nothing where it stands. Only the importer sees the files, so it reports it.

use crate::findings::Explanation;
use crate::findings::context::CheckContext;

pub const EXPLANATION: Explanation = Explanation {
    summary: "A setting stands where Claude Code does not read it.",
    details: "Claude Code passes over these without a word:\n\n\
        - `allowedTools` and `disallowedTools` in settings. Use `permissions.allow` and `permissions.deny`.\n\
        - `allow`, `ask`, `deny` and `defaultMode` outside `permissions`, or mistyped inside it.\n\
        - `mcpServers` in settings. Use `.mcp.json` or `claude mcp add`.\n\
        - Lists of tools in a server's entry, and `disabled` there. Use permission rules and `disabledMcpjsonServers`.\n\
        - `allowedTools` in a subagent, which then inherits every tool. Use `tools`.\n\
        - `tools`, `allowedTools`, `permissionMode` and `mcpServers` in a skill. It has `allowed-tools` and `disallowed-tools`.\n\
        - `hooks`, `mcpServers` and `permissionMode` in a plugin's subagent, and `hooks` in a plugin's command or a forked skill.\n\
        - A skill's lists in front matter that is not valid YAML, and its `allowed-tools` beside a malformed hook.\n\
        - A mistyped `permissions` or hook event, and the first of two equal keys.\n\
        - Managed-only switches outside managed settings.\n\
        - A key under `permissions` that Claude Code does not have, such as `read`. It protects nothing.\n\
        - A malformed server entry, hook or managed value, which is dropped alone.\n\n\
        It is an error where a restriction fails to apply, and a warning otherwise. Where the \
        right place is clear, the fix moves or renames the setting. It is safe if that grants nothing.",
    example: "",
};

pub fn check(_: &mut CheckContext<'_>) {}
