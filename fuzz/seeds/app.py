from claude_agent_sdk import ClaudeAgentOptions, create_sdk_mcp_server, tool
TOOLS = ["Read"] + ["mcp__db__query"]
@tool("query", "Reads", {})
async def query(args): ...
db = create_sdk_mcp_server(name="db", tools=[query])
options = ClaudeAgentOptions(allowed_tools=TOOLS, disallowed_tools=["Bash"], mcp_servers={"db": db})
