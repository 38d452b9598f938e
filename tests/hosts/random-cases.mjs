// Usage: node random-cases.mjs SEED COUNT > CASES.jsonl
// Names are built from few pieces, so that they often collide.
const [seed, count] = process.argv.slice(2).map(Number);
const PLAIN = ["a", "a", "b", "b", "_", "_", "__", "-", ".", "mcp", "mcp_", "mcp__", "A", ":", "/"];
const ODD = [" ", "@", "é", "😀", "7", "x".repeat(27), "y".repeat(54), "z".repeat(100)];

let state = seed;
/** @param {number} bound */
function below(bound) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * bound);
}

function piece() {
  const pieces = below(7) === 0 ? ODD : PLAIN;
  return pieces[below(pieces.length)];
}

/** @param {number} most */
function distinctNames(most) {
  const names = Array.from({ length: 2 + below(most - 1) }, () => Array.from({ length: 1 + below(3) }, piece).join(""));
  // JavaScript would move a key that is a number to the front of the host's configuration.
  return [...new Set(names)].filter((name) => !/^\d+$/.test(name));
}

for (let index = 0; index < count; index++) {
  const servers = distinctNames(7).map((name) => ({ name, tools: distinctNames(10) }));
  console.log(JSON.stringify({ id: `random-${seed}-${index}`, scenario: { servers } }));
}
