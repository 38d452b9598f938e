// Reads the fate of a call from what the model and the SDK's host were told.
/** @import { InertOutcome, Outcome, Prompt, Session } from "./types.js" */
/** @import { ScriptedModel } from "./scripted-model.mjs" */

/** @type {Record<string, string>} */
const LAYERS = { userSettings: "user", projectSettings: "project", localSettings: "local", policySettings: "managed" };
const REFUSAL = /has been denied|denied by your permission settings|covered by a \w+ deny rule|^\w+:\w+ hook|denied by \w+ hook/;

/** @param {{ toolName: string, ruleContent?: string }} rule */
const ruleText = ({ toolName, ruleContent }) => toolName + (ruleContent ? `(${ruleContent})` : "");

/**
 * @param {Prompt} [prompt]
 * @returns {Outcome["askRule"]}
 */
export const askRuleOf = (prompt) => prompt?.matchedAskRule && { layer: LAYERS[prompt.matchedAskRule.source], text: ruleText(prompt.matchedAskRule) };

/**
 * The verdict on a call of a dummy tool, which cannot fail.
 * @param {string} id
 * @param {ScriptedModel} model
 * @param {Session} session
 */
export function verdictOf(id, model, { prompts, denials }) {
  const result = model.results.get(id);
  const answer = model.answerTo(id);
  if (prompts.has(id)) return "ask";
  if (denials.get(id) === "classifier") return "classifier";
  if (!result) return "unanswered";
  if (!result.is_error) return "allow";
  if (/No such tool available/.test(answer)) return "absent";
  return denials.has(id) || /denied|blocked|hook error/i.test(answer) ? "deny" : "error";
}

/**
 * A built-in tool can fail after it was allowed, as a read of a missing file does.
 * @param {string} id
 * @param {ScriptedModel} model
 * @param {Session} session
 * @returns {InertOutcome}
 */
export function inertOutcomeOf(id, model, session) {
  const verdict = verdictOf(id, model, session);
  const answer = model.answerTo(id);
  const prompt = session.prompts.get(id);
  if (prompt) {
    const saves = (prompt.suggestions ?? []).flatMap((update) => ("rules" in update ? update.rules.map(ruleText) : []));
    return { verdict, reason: prompt.decisionReason, blockedPath: prompt.blockedPath, askRule: askRuleOf(prompt), saves: saves.length ? saves : undefined };
  }
  if (verdict !== "deny" && verdict !== "error") return { verdict };
  if (session.denials.has(id) || REFUSAL.test(answer)) return { verdict: "deny", reason: session.denials.get(id) };
  // A call that fails its own input check never reaches the permission check.
  return /^<tool_use_error>|^Agent type .* not found/.test(answer) ? { verdict: "invalid", reason: answer.slice(0, 150) } : { verdict: "allow" };
}
