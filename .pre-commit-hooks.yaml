- id: rulescope
  name: Rulescope
  description: Finds mistakes in Claude Code's permission rules
  language: script
  entry: packages/pre-commit/hook
  require_serial: true
  # Claude Code follows links, so they count too.
  types: []
  files: |
    (?x)(^|/)(
      \.mcp\.json
      | rulescope\.json
      | \.claude/settings(\.local)?\.json
      | \.claude/(agents|commands)/.+\.md
      | \.claude/skills/.+/SKILL\.md
      | \.claude-plugin/(plugin|marketplace)\.json
    )$
