// The scenario format as the recorder reads it, and what it writes down.

import type { CanUseTool } from "@anthropic-ai/claude-agent-sdk";

export type Mode = "default" | "acceptEdits" | "plan" | "dontAsk" | "bypassPermissions" | "auto";
export type Layer = "user" | "project" | "local" | "managed" | "cli";
export type List = "allow" | "ask" | "deny";
export type Tool = { name: string; annotations?: { readOnlyHint?: boolean; title?: string }; _meta?: Record<string, unknown> };
export type Call = { name: string; input?: Record<string, unknown> };
/** With a name that starts with `/`, a skill. */
export type Subagent = { name: string; tools?: string[]; allowedTools?: string[]; disallowedTools?: string[]; permissionMode?: Mode };

export type Server = {
  name: string;
  source?: "user" | "project" | "local" | "cli" | "sdk" | "plugin";
  plugin?: string;
  tools: (string | Tool)[];
  /** Holds the server back, to settle a race. */
  delayMs?: number;
};

export type Hook = {
  event?: string;
  layer?: Layer | "plugin";
  matcher?: string;
  if?: string;
  decision?: List | "none";
};

export type Scenario = {
  servers: Server[];
  rules?: Partial<Record<Layer, Partial<Record<List, string[]>>>>;
  mode?: Mode;
  additionalDirectories?: string[];
  trusted?: boolean;
  managedRulesOnly?: boolean;
  disabledProjectServers?: string[];
  deniedServers?: string[];
  builtinTools?: string[];
  noPrefix?: boolean;
  toolAliases?: Record<string, string>;
  hooks?: Hook[];
  subagents?: Subagent[];
  runAs?: string;
  calls?: Call[];
  /** Raw files by path. Each replaces the one that the other fields would give. */
  files?: Record<string, string | { base64: string }>;
  /** The folder to start in. No file of the project is then generated. */
  startIn?: string;
  /** The targets of symbolic links, by path. */
  links?: Record<string, string>;
};

/** A server's index and a tool's name as typed. */
export type Origin = [number, string];

export type Outcome = Call & {
  verdict: string;
  servedBy?: Origin;
  askRule?: { layer: string; text: string };
  message?: string;
  hooks?: number[];
};

export type Observation = {
  offered: Record<string, Origin>;
  builtins: string[];
  otherBuiltins?: string[];
  /** With `startIn`: the subagents, and the skills and commands, that have `my-` in their names. */
  loaded?: { agents: string[]; skills: string[] };
  calls: Outcome[];
  error?: string;
  stderr?: string;
};

export type InertOutcome = Pick<Outcome, "verdict" | "askRule" | "hooks"> & {
  reason?: string;
  blockedPath?: string;
  /** The rules that "don't ask again" would write. */
  saves?: string[];
};

export type InertObservation = Pick<Observation, "error" | "stderr"> & { calls: InertOutcome[] };

export type Prompt = Parameters<CanUseTool>[2];

/** What the SDK told its host during a run. The maps are by call id. */
export type Session = {
  prompts: Map<string, Prompt>;
  denials: Map<string, string | undefined>;
  loaded?: Observation["loaded"];
  stderr: string;
  error?: string;
};

export type Case = {
  id: string;
  scenario: Scenario;
  /** Also write down the built-in tools that are offered beyond the usual six. */
  allBuiltins?: boolean;
  /** Run no command, and refuse every prompt. It is the default for calls with no server. */
  inert?: boolean;
  observed?: Record<string, Observation | InertObservation>;
};

// The parts of the Messages API that the recorder looks at.

export type ToolCall = Required<Call> & { id: string };
export type Block = { type: string; text?: string; tool_use_id?: string; is_error?: boolean; content?: string | Block[] };
export type Request = { system?: unknown; messages: { content: string | Block[] }[]; tools?: { name: string; description?: string }[] };
