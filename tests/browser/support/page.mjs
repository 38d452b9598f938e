// What a user does on the page, and reads from it. `page` may also be an embed's frame.
import { readFileSync } from "node:fs";
import { becomes } from "./site.mjs";

export const VIEWS = ["Tools", "Rules", "Matchers", "Versions", "Compare", "Other hosts"];

export const button = (scope, name) => scope.getByRole("button", { name, exact: typeof name === "string" });
export const field = (scope, name) => scope.getByRole("textbox", { name, exact: true });
export const picker = (scope, name) => scope.getByRole("combobox", { name, exact: true });
export const dialog = (page) => page.getByRole("dialog");
export const summary = (page) => page.locator("#summary");
export const row = (page, name) => page.locator(`[data-name="${name}"]`);
export const finding = (page, code) => page.locator(`[data-code="${code}"]`);

/** Waits until nothing is being worked out. */
export const settled = (page) => becomes(() => page.locator('[aria-busy="true"]').count(), 0);

export const rows = (page) => page.locator("[data-name]").evaluateAll((rows) => rows.map(({ dataset }) => [dataset.name, dataset.verdict]));

/** Waits until the table holds just these names and verdicts. */
export const showsVerdicts = (page, verdicts) => becomes(async () => (await rows(page)).sort(), Object.entries(verdicts).sort());

export async function openView(page, name) {
  await page.getByRole("tab", { name, exact: true }).click();
  await page.getByRole("tab", { name, exact: true, selected: true }).waitFor();
  await settled(page);
}

export async function openDialog(page, name) {
  await button(page, name).click();
  await dialog(page).waitFor();
  await settled(page);
  return dialog(page);
}

export async function closeDialog(page) {
  await button(dialog(page), "Close").click();
  await dialog(page).waitFor({ state: "hidden" });
}

export async function sharedLink(page) {
  const link = await field(await openDialog(page, "Share"), "Link").inputValue();
  await closeDialog(page);
  return link;
}

/** `files` maps a name to its text or bytes. */
export async function chooseFiles(page, files) {
  const chosen = Object.entries(files).map(([name, content]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) }));
  await page.getByLabel("Choose files").setInputFiles(chosen);
  for (const { name } of chosen) await page.locator("#files .file", { hasText: name }).first().waitFor();
  await settled(page);
}

/** Drags real files or folders from the disk, as the system would. */
export async function drop(page, paths) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
}

export async function pasteText(page, text) {
  await field(await openDialog(page, "Paste text"), "Text to import").fill(text);
  await button(page, "Import").click();
}

export async function download(page, control) {
  const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await file.path());
}

/** The text of one format of the Export dialog, which must be open. */
export async function exportAs(page, format) {
  await button(dialog(page), format).click();
  await dialog(page).getByRole("button", { name: format, exact: true, pressed: true }).waitFor();
  await settled(page);
  return String(await download(page, button(dialog(page), "Download")));
}

export const overflowsSideways = (page) => page.locator("html").evaluate((root) => root.scrollWidth > root.clientWidth);
