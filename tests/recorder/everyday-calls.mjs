// The calls of a day's work on a web project, and the rules of that project.
/** @import { Chance } from "./chance.mjs" */

const RULES = {
  allow: ["Bash(npm run test:*)", "Bash(npm run lint)", "Bash(git add *)", "Bash(git commit *)", "Bash(cargo check *)", "Bash(terraform plan *)", "Edit(/src/**)", "Read(~/notes/**)", "WebFetch(domain:docs.example.com)", "mcp__tracker__get_issue", "Skill(release)"],
  ask: ["Bash(git push *)", "Edit(/src/generated/**)"],
  deny: ["Bash(rm -rf *)", "Bash(curl *)", "Read(./.env)", "Read(~/.ssh/**)", "mcp__tracker__delete_issue(id:7*)"],
};
/** By their paths in `.claude`. */
export const FILES = {
  "settings.json": `${JSON.stringify({ permissions: RULES }, null, 2)}\n`,
  "agents/writer.md": "---\nname: writer\ndescription: Writes pages\npermissionMode: acceptEdits\n---\nWrite the page.\n",
  "skills/release/SKILL.md": "---\nname: release\ndescription: Makes a release\nallowed-tools: Bash(npm publish *)\n---\nPublish it.\n",
};
export const TRACKER_TOOLS = ["get_issue", "list_issues", "delete_issue"];

/** @param {Chance} chance */
function simpleCommand(chance) {
  const file = chance.pick(["src/app.ts", "README.md", "package.json", "tests/app.test.ts", "/home/me/project/src/db.ts", ".env", "/etc/hosts"]);
  const word = chance.pick(["login", "cache", "parser", "router"]);
  return chance.pick([
    "npm run test", `npm run test -- ${word}`, "npm run test:unit", "npm run lint", "npm run build", "npm install", `npm view ${word} version`, "npx tsc --noEmit",
    "git status", "git diff --stat", "git log --oneline -5", `git add ${file}`, `git commit -m "Mend the ${word}"`, "git push origin main", `git checkout -b ${word}`,
    `gh pr view ${word}`, "gh pr list", "cargo check --all", `cargo test ${word}`, `python3 scripts/${word}.py`, "make build", "docker ps",
    `cat ${file}`, `grep -n ${word} ${file}`, `wc -l ${file}`, "ls -la", "pwd", `find . -name "*${word}*"`, `mkdir -p build/${word}`, "rm -rf build", `curl https://example.com/${word}`,
  ]);
}

/** @param {Chance} chance */
function command(chance) {
  const start = chance.happens(0.1) ? "cd /home/me/project && " : "";
  const commands = chance.several(1, chance.happens(0.3) ? 3 : 1, () => simpleCommand(chance));
  const end = chance.happens(0.25) ? chance.pick([" 2>&1 | tail -20", " | head", " > /dev/null", " > out.log"]) : "";
  return start + commands.join(chance.pick([" && ", "; "])) + end;
}

/**
 * @param {Chance} chance
 * @param {number} index Makes each written file a new one, since an old one must be read first.
 * @returns {{ name: string, input: Record<string, unknown> }}
 */
export function everydayCall(chance, index) {
  if (chance.happens(0.65)) return { name: "Bash", input: { command: command(chance), description: "Carry on with the work" } };
  return chance.pick([
    { name: "Read", input: { file_path: chance.pick(["/home/me/project/src/app.ts", "/home/me/project/.env", "/home/me/notes/plan.md", "/home/me/.ssh/config", "/srv/data/users.csv"]) } },
    { name: "Write", input: { file_path: `/home/me/${chance.pick(["project/src", "project/src/generated", "project/docs", "project/.git", "other"])}/new-${index}.md`, content: "Some text\n" } },
    { name: "WebFetch", input: { url: `https://${chance.pick(["docs.example.com", "wiki.example.org"])}/${chance.pick(["start", "api"])}`, prompt: "Sum it up" } },
    { name: `mcp__tracker__${chance.pick(TRACKER_TOOLS)}`, input: { id: chance.pick(["12", "70"]) } },
  ]);
}
