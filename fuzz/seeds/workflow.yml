claude_args: |
  --allowedTools "mcp__a(b:c),Read" --mcp-config '{"mcpServers":{}}'
run: claude mcp add -e A=1 a -- x
