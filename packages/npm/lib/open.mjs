// `rulescope open`. The server knows nothing of the project, which travels in the link's fragment.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { run } from "./native.mjs";
import { serve } from "./static-server.mjs";

const SITE = join(import.meta.dirname, "../site");

/** The system limits the length of an argument. */
const LONGEST_LINK = process.platform === "win32" ? 8000 : 100_000;

const HELP = `Serve the playground on this machine, and open it on these files

Usage: rulescope open [OPTIONS] [PATH]...

Arguments:
  [PATH]...  Project folders, config files or a scenario [default: this project and your own settings]

Options:
      --port <PORT>  Listen on this port of 127.0.0.1 [default: a free one]
      --no-browser   Only print the link
  -h, --help         Print help

It also takes the options of \`rulescope link\`, such as --reveal. The variable BROWSER names the program to open.`;

/** @param {string[]} args */
export async function open(args) {
  const { help, port, browser, linkArgs } = readOptions(args);
  if (help) return console.log(HELP);

  const { url, close } = await serve(SITE, { port }).catch((error) => {
    throw new Error(`cannot listen on port ${port} (${error.code}). Choose another with --port, or leave that out.`);
  });
  const { status, output } = await run(["link", "--base", url, ...linkArgs], "pipe").catch((error) => {
    close();
    throw error;
  });
  if (status !== 0) {
    process.exitCode = status;
    return close();
  }

  const link = output.trim();
  console.log(link);
  console.error(`\nRulescope is at ${url} and its manual at ${url}docs/ (Ctrl-C stops it)`);
  const shown = linkArgs.includes("--reveal") ? "The link shows your rules whole" : "The link is masked";
  console.error(`${shown}, and holds no files. To see everything and export fixes, drop the folder on the page.`);
  if (!browser) return;
  if (link.length > LONGEST_LINK) console.error("The link is too long to hand to a browser, so the page opens without it. Paste it into the address bar.");
  openBrowser(link.length > LONGEST_LINK ? url : link);
}

/**
 * Takes our options out, and leaves the rest to `link`.
 * @param {string[]} args
 */
function readOptions(args) {
  const options = { help: false, port: 0, browser: true, linkArgs: /** @type {string[]} */ ([]) };
  const rest = [...args];
  for (let arg; (arg = rest.shift()) !== undefined; ) {
    if (arg === "--") options.linkArgs.push(arg, ...rest.splice(0));
    else if (arg === "--help" || arg === "-h") options.help = true;
    else if (arg === "--no-browser") options.browser = false;
    else if (arg === "--port") options.port = portOf(rest.shift());
    else if (arg.startsWith("--port=")) options.port = portOf(arg.slice("--port=".length));
    else options.linkArgs.push(arg);
  }
  return options;
}

function portOf(text = "") {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new Error(`--port takes a number up to 65535, not ${JSON.stringify(text)}`);
}

function opener() {
  if (process.env.BROWSER) return [process.env.BROWSER];
  // By its full path, since Windows would look in the project's folder first.
  if (process.platform === "win32") return [join(process.env.SystemRoot ?? "C:\\Windows", "System32/rundll32.exe"), "url.dll,FileProtocolHandler"];
  return [process.platform === "darwin" ? "open" : "xdg-open"];
}

/** @param {string} link */
function openBrowser(link) {
  const [program, ...args] = opener();
  const failed = () => console.error("No browser could be started. Open the link above.");
  // Detached, so that Ctrl-C does not close the browser.
  spawn(program, [...args, link], { stdio: "ignore", detached: true })
    .on("error", failed)
    .on("exit", (status) => status && failed());
}
