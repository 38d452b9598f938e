// Runs the native command that the package holds for this platform.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";

const NATIVE = join(import.meta.dirname, "../native");
const PLATFORM = `${process.platform}-${process.arch}`;
const SIGNALS = /** @type {const} */ (["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM"]);
const BUILD_IT = "Build it with `cargo install --locked --path crates/cli` in a clone of Rulescope.";

/**
 * A signal to this process goes to the command, and one that ends the command ends this process.
 * @param {string[]} args
 * @param {"inherit" | "pipe"} stdout with `pipe`, what it prints is returned
 */
export async function run(args, stdout = "inherit") {
  const command = join(NATIVE, PLATFORM, process.platform === "win32" ? "rulescope.exe" : "rulescope");
  if (!existsSync(command)) {
    throw new Error(`this package has no command for ${PLATFORM}, only for ${readdirSync(NATIVE).join(", ")}. ${BUILD_IT}`);
  }
  /** @param {NodeJS.Signals} signal */
  const forward = (signal) => child.kill(signal);
  for (const signal of SIGNALS) process.on(signal, forward);
  const child = spawn(command, args, { stdio: ["inherit", stdout, "inherit"] });
  let output = "";
  child.stdout?.setEncoding("utf8").on("data", (text) => (output += text));

  const [code, signal] = /** @type {[number | null, NodeJS.Signals]} */ (
    await once(child, "close").catch((error) => {
      throw new Error(`the command for ${PLATFORM} cannot start here (${error.code}). ${BUILD_IT}`);
    })
  );
  for (const signal of SIGNALS) process.off(signal, forward);
  if (code === null) process.kill(process.pid, signal);
  // Node outlives some signals, and a command that was stopped must not seem to pass.
  return { status: code ?? 128 + constants.signals[signal], output };
}
