/**
 * @param {string} lines One case a line.
 * @returns {import("./types.js").Case[]}
 */
export const parseCases = (lines) => lines.split("\n").filter((line) => line.trim()).map((line) => JSON.parse(line));
