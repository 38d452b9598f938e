// Format 1 of scenarios and reports. The manual's page "Formats and limits" explains every key.

/**
 * Judges a scenario, given as an object or as JSON text. Rules and messages in the report are masked.
 * @throws {Error} if the scenario is not valid. The message names the cause and the place.
 */
export function evaluate(scenario: Scenario | string): Report;

/** `classifier`: auto mode decides. `absent`: the session does not have the tool. */
export type Verdict = "allow" | "ask" | "classifier" | "deny" | "absent";
export type Layer = "user" | "project" | "local" | "managed" | "cli";
export type Source = Layer | "sdk" | "plugin" | "connector";
export type List = "allow" | "ask" | "deny";
export type Mode = "default" | "acceptEdits" | "plan" | "dontAsk" | "bypassPermissions" | "auto";

export interface Scenario {
  $schema?: string;
  format?: 1;
  title?: string;
  lesson?: string;
  /** A Claude Code version. Absent: the newest that is modelled. */
  version?: string;
  servers: readonly Server[];
  /** The SDK's `allowedTools` and `disallowedTools` are `cli.allow` and `cli.deny`. */
  rules?: { [layer in Layer]?: Lists };
  mode?: Mode;
  noModeSet?: boolean;
  denyInsteadOfPrompting?: boolean;
  unmodelled?: boolean;
  unmodelledTools?: readonly string[];
  /** Whether the project folder is trusted. Absent: it is. */
  trusted?: boolean;
  managedRulesOnly?: boolean;
  disabledProjectServers?: readonly string[];
  deniedServers?: readonly string[];
  /** The SDK's `tools`. Absent: the usual built-in tools. */
  builtinTools?: readonly string[];
  noPrefix?: boolean;
  toolAliases?: Record<string, string>;
  hooks?: readonly Hook[];
  ignoredFiles?: readonly { layer: Layer; cause: string }[];
  /** Subagents and skills. */
  subagents?: readonly Subagent[];
  mainAgent?: string;
  /** The subagent to judge as, or the skill that is in use. */
  runAs?: string;
  /** Absolute paths, at which rules and calls are anchored. */
  folders?: { home?: string; project?: string };
  additionalDirectories?: readonly string[];
  sandbox?: boolean;
  calls?: readonly Call[];
  /** From a tool's shown name to the verdict that it must have. A mismatch is a finding. */
  expect?: Record<string, Verdict>;
  /** Findings that are switched off. */
  accepted?: readonly { code: string; rule?: string }[];
}

export type Lists = { [list in List]?: readonly string[] };

export interface Server {
  name: string;
  source?: Source;
  plugin?: string;
  /** Absent: not known. */
  tools?: readonly (string | Tool)[];
  toolsFrom?: "complete" | "partial" | "catalogue";
  ownName?: string;
  approved?: boolean;
  owner?: string;
}

export interface Tool {
  name: string;
  annotations?: Record<string, unknown>;
  _meta?: Record<string, unknown>;
  organization?: "ask" | "blocked";
}

export interface Hook {
  event?: string;
  layer?: Layer | "plugin";
  matcher?: string;
  if?: string;
  /** Absent: not known. */
  decision?: List | "none";
  owner?: string;
}

export interface Subagent {
  name: string;
  kind?: "subagent" | "skill";
  tools?: readonly string[];
  allowedTools?: readonly string[];
  disallowedTools?: readonly string[];
  mcpServers?: readonly string[];
  permissionMode?: Mode;
  fork?: string;
  plugin?: string;
}

export interface Call {
  name: string;
  input?: Record<string, unknown>;
  /** The verdict that the call must have. A mismatch is a finding. */
  expect?: Verdict;
}

export interface Report {
  format: 1;
  /** The Claude Code version that was judged. */
  version: string;
  notices: string[];
  summary: Summary;
  tools: ToolRow[];
  /** Tools of servers that only a rule names. */
  assumedTools: ToolRow[];
  /** The rest of each server whose list of tools is not complete. */
  otherTools: OtherTools[];
  builtins: string[];
  calls: CallRow[];
  collisions: Collision[];
  findings: Finding[];
  /** How many findings are switched off. */
  accepted?: number;
}

export interface Summary extends Record<Verdict, number> {
  tools: number;
  collisions: number;
  openServers: number;
  assumed: number;
  rulesJudged: number;
  rulesNotJudged: number;
  builtinRules: number;
  calls: number;
}

/** What had the last word. */
export type Decider =
  | "rule" | "no-rule" | "hook" | "prompt-hook" | "subagent" | "organization" | "interactive"
  | "not-loaded" | "not-offered" | "collision" | "lookalike"
  | "plan-mode" | "bypass-mode" | "auto-mode" | "accept-edits-mode"
  | "read-only" | "pre-approved" | "working-directory" | "outside-directories" | "protected-path" | "safety-check";

export type Unknown = "hook" | "annotations" | "race" | "approval" | "masked" | "unmodelled" | "version" | "disk" | "sandbox";

export interface Outcome {
  verdict: Verdict;
  /** The first match, in the order deny, ask, allow. */
  rule: Rule | null;
  decidedBy: Decider;
  /** What could change the verdict. It is sure only when this is empty. */
  dependsOn: Unknown[];
}

export interface Rule {
  layer: Layer | "skill";
  list: List;
  index: number;
  text: string;
}

export interface ToolRow extends Outcome {
  /** An index into the scenario's `servers`. */
  server: number | null;
  tool: string;
  /** What the model is shown, such as `mcp__github__get_me`. */
  name: string;
  source: Source | null;
  offered: boolean;
  hooks: number[];
  inferred: boolean;
}

export interface OtherTools extends Omit<Outcome, "decidedBy"> {
  server: number | null;
  except: string[];
  exceptMore: number;
}

/** A call of a built-in tool has a verdict of its own. One of an MCP tool has only `outcomes`. */
export interface CallRow extends Partial<Outcome> {
  name: string;
  /** The simple commands of a command line. */
  parts?: Part[];
  /** Each offered MCP tool that could answer the call. */
  outcomes: ToolRow[];
}

export interface Part extends Omit<Outcome, "dependsOn"> {
  text: string;
  dependsOn?: Unknown[];
}

export interface Collision {
  name: string;
  /** Indexes into the report's `tools`. */
  tools: number[];
  winner: number | "race" | "builtin";
}

export interface Finding {
  code: string;
  severity: "error" | "warning" | "note";
  /** A JSON Pointer into the scenario. */
  at: string;
  message: string;
  remedy: string | null;
}
