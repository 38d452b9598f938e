// Each dummy tool carries its identity in its description and in its answer.
/** @import { Origin } from "./types.js" */

/** @param {Origin} origin */
export const originText = (origin) => `origin=${JSON.stringify(origin)}`;

/**
 * @param {string} [text]
 * @returns {Origin | undefined}
 */
export function originIn(text = "") {
  const json = /origin=(\[\d+,"(?:[^"\\]|\\.)*"\])/.exec(text)?.[1];
  return json ? JSON.parse(json) : undefined;
}
