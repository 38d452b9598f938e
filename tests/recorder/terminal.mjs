// Drives an interactive Claude Code in a tmux server of its own, and reads the screen.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

const POLL_MS = 300;
const POLLS = 200;

/**
 * @param {string[]} command
 * @param {{ cwd: string, env: { TMPDIR: string } }} place
 */
export async function openTerminal(command, { cwd, env }) {
  /** @param {string[]} words */
  const tmux = async (...words) =>
    (await promisify(execFile)("tmux", ["-u", "-S", join(env.TMPDIR, "tmux"), ...words], { cwd, env: { ...env, SHELL: "/bin/sh", LANG: "C.UTF-8" } })).stdout;
  await tmux("new-session", "-d", "-x", "120", "-y", "150", "env", ...command);
  return {
    /** @param {string[]} keys Text, or key names such as `Enter`. */
    async press(...keys) {
      for (const key of keys) {
        // Keys that come too soon are dropped, or taken for a paste.
        await sleep(3 * POLL_MS);
        await tmux("send-keys", key);
      }
    },
    /**
     * The screen, once it shows `pattern` and has stopped changing.
     * @param {RegExp} pattern
     */
    async screenWith(pattern) {
      let screen = "";
      for (let poll = 0; poll < POLLS; poll++) {
        await sleep(POLL_MS);
        const before = screen;
        screen = `${(await tmux("capture-pane", "-p")).replace(/\n{3,}/g, "\n\n").trimEnd()}\n`;
        if (screen === before && pattern.test(screen)) return screen;
      }
      throw new Error(`The terminal never showed ${pattern}:\n${screen}`);
    },
    close: () => tmux("kill-server"),
  };
}
