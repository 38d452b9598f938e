// Random command lines, and rules that nearly match them.
/** @import { Chance } from "./chance.mjs" */

/** @typedef {{ head: string, flags: string[] }} Program */

export const PATHS = `a.txt src src/a.ts ./src/lib/b.ts docs/guide/a.md build/out.js package.json .env sub/.env .env.local secrets/key.pem
  .git/config .claude/settings.json ../other/a ~/notes.md ~/.ssh/config /srv/data/a /tmp/a.log /home/me/project/src/a.ts`.split(/\s+/);
const WORDS = ["main", "list", "x", "5", ".", "HEAD~1", "'a|b'", '"two words"', "'^a.*$'", "*.ts", "src/*", "'*.md'", "--force", "-v", "--name=x", "--", "-"];
/** A program's fixed words, then the flags that it may get. */
const PROGRAMS = `ls | -la, -R, -1
cat | -n
head | -20, -n 5, -c 100
tail | -f, -n +2, -5
wc | -l, -w
grep TODO | -rn, -i, -r, -A 3, -C2, -l, --include='*.ts', -e y, --color=never
rg TODO | -n, -i, -t ts, -tpy, -g '*.ts', --hidden, -A 2, --files
find . | -name '*.ts', -type f, -maxdepth 2, -not -path './build/*', -newer a.txt, -delete, -print0, -mtime -1
sort | -u, -rn, -k2, -k 2, -t :, -o b
uniq | -c, -d
cut | -d: -f1, -d ' ' -f 2, -c 1-5
diff | -u, -r, -q
du | -sh, -h
stat | -c %s
tree | -L 2, -a
file | -b
jq . | -r, -c
jq -r '.a[] | .b' | -c
awk '{print $1}' | -F:, -v a=1
sed -n 1,20p | -E
sed 's/a/b/g' | -E, -i
sed -i 's/a/b/' | -E
echo | -n, -e
printf '%s\\n' | -v
date | +%F, -u
ps | aux, -ef
which | -a
test -f | -a
mkdir | -p
touch | -c
rm | -rf, -f, -r
cp | -r, -p
mv | -f
tee | -a
chmod +x | -R
git status | -s, --short, --porcelain, -uno
git log | --oneline, -5, -n 3, --stat, --graph, --format=%h, --since=yesterday, -p
git diff | --cached, --stat, --name-only, -U1
git show | --stat, --name-only
git branch | -a, -vv, -D, --show-current, --list
git add | -A, -p
git commit | -m 'a b', --amend
git push | -u origin, -f
git checkout | -b
git stash | list, pop
git -C src log | -1
gh pr view | --json title
docker ps | -a, -q
docker compose up | -d
docker logs | --tail 5, -f
npm test | --silent
npm run build | --if-present
npx tsc | --noEmit
cargo test | --release, -p a
python3 | -m pytest, --version
uv run pytest | -x, -k a
make | -j4
curl https://a.example | -s, -o a.txt
kubectl get | -n a
./scripts/run.sh | --dry-run`.split("\n").map((line) => {
  const at = line.lastIndexOf(" | ");
  return { head: line.slice(0, at), flags: line.slice(at + 3).split(", ") };
});
/** Ways to write a command, which stands at `@`. */
const FORMS = ["@ 2>&1", "@ 2>/dev/null", "@ > /dev/null", "@ > out.txt", "@ >> /tmp/a.log", "@ < a.txt", "@ < .env", "@ | head -5", "@ 2>&1 | tail -20", "@ | wc -l",
  "@ | xargs grep x", "@ || true", "@ &", "@ # why", "cd src && @", "cd ./src && @", "cd /home/me/project && @", "cd /srv/data; @", "FOO=1 @", "NODE_ENV=test @", "env @", "time @",
  "timeout 5 @", "nice @", "nohup @", "sudo @", "command @", "xargs @", "/usr/bin/@", "(@)", "{ @; }", "! @", "echo $(@)", 'echo "$(@)"', "cat <(@)", "@ $X", '@ "$HOME"', "@ {a,b}",
  "if true; then @; fi", "for i in 1 2; do @; done", 'for f in a b; do @ "$f"; done', "F=a.txt; @ $F", "@ <<'END'\ntext\nEND", "@ \\\n  --more"];

/** @param {Chance} chance */
export const randomProgram = (chance) => chance.pick(PROGRAMS);

/**
 * @param {Chance} chance
 * @param {Program} program
 */
function randomCommand(chance, { head, flags }) {
  const operands = chance.several(0, 2, () => chance.pick(chance.happens(0.65) ? PATHS : WORDS));
  return [head, ...chance.several(0, 2, () => chance.pick(flags)), ...operands].join(" ");
}

/**
 * @param {Chance} chance
 * @param {Program[]} programs
 */
export function randomLine(chance, programs) {
  const command = () => randomCommand(chance, chance.pick(programs));
  const line = chance.happens(0.4) ? chance.pick(FORMS).split("@").join(command()) : command();
  if (/[&#\n]/.test(line.replaceAll(/&&|>&/g, ""))) return line;
  return line + (chance.happens(0.3) ? chance.several(1, 2, () => chance.pick([" && ", " && ", " || ", "; ", " | ", "\n"]) + command()).join("") : "");
}

/**
 * @param {Chance} chance
 * @param {Program} program
 */
export function randomRule(chance, program) {
  const { head } = program;
  const [name] = head.split(" ");
  return chance.pick([`${head} *`, `${head} *`, `${head}:*`, `${name} *`, `${name}:*`, `${head}*`, head, randomCommand(chance, program), `${name} * --force`, `* ${chance.pick(PATHS)}`]);
}
