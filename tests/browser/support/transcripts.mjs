// Transcripts in the form that Claude Code writes them.
export const SESSION = "0a1b2c3d-0000-4000-8000-000000000001";
let made = 0;

const record = (type, content) => JSON.stringify({ type, sessionId: SESSION, cwd: "/work/app", version: "2.1.358", isSidechain: false, message: { role: type, content } });

/** Each call is a command, or a tool's name with its input. */
export function transcript(calls, result = "a private result") {
  const lines = calls.flatMap((call) => {
    const [name, input] = typeof call === "string" ? ["Bash", { command: call }] : call;
    const id = `toolu_${(made += 1)}`;
    return [record("assistant", [{ type: "tool_use", id, name, input }]), record("user", [{ type: "tool_result", tool_use_id: id, content: result }])];
  });
  return `${[record("user", "a private prompt"), ...lines].join("\n")}\n`;
}
