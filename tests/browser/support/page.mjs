// What a user does on the page, and reads from it. `page` may also be an embed's frame.
import { readFileSync } from "node:fs";
import { becomes } from "./site.mjs";

export const VIEWS = ["Tools", "Calls", "Rules", "Matchers", "Versions", "Compare", "Other hosts"];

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
export async function chooseFiles(page, files, label = "Choose files") {
  await page.getByLabel(label).setInputFiles(Object.entries(files).map(([name, content]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) })));
  await settled(page);
}

export async function chooseFolder(page, folder) {
  // Choosing can return before the page is busy, when it would still seem settled.
  const reading = await page.locator("#files").evaluateHandle((files) => ({
    started: new Promise((resolve) => new MutationObserver(() => resolve()).observe(files, { attributeFilter: ["aria-busy"] })),
  }));
  await page.getByLabel("Choose a folder").setInputFiles(folder);
  await reading.evaluate(({ started }) => started);
  await settled(page);
}

/** Unfolds the list of imported files. */
export async function fileCards(page) {
  const fold = button(page.locator("#files"), /^\d+ files?/);
  if ((await fold.getAttribute("aria-expanded")) === "false") await fold.click();
  await page.locator("#files .file").first().waitFor();
  return page.locator("#files .file");
}

export const values = (fields) => fields.evaluateAll((all) => all.map((it) => it.value));

/** Replaces a field's text, key by key. */
export async function retype(editor, text) {
  await editor.press("ControlOrMeta+a");
  await editor.press("Backspace");
  await editor.pressSequentially(text);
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

/** Downloads the archive of changed files, and gives each text by its path. */
export async function exportedFiles(page) {
  const zip = await download(page, button(await openDialog(page, "Export"), "Download all (zip)"));
  await closeDialog(page);
  const files = {};
  // Each entry is stored as it is, after a header of 30 bytes, its name and its extra field.
  for (let at = 0; zip.readUInt32LE(at) === 0x04034b50; ) {
    const nameEnd = at + 30 + zip.readUInt16LE(at + 26);
    const start = nameEnd + zip.readUInt16LE(at + 28);
    const end = start + zip.readUInt32LE(at + 18);
    files[zip.toString("utf8", at + 30, nameEnd)] = zip.toString("utf8", start, end);
    at = end;
  }
  return files;
}

export const overflowsSideways = (page) => page.locator("html").evaluate((root) => root.scrollWidth > root.clientWidth);
