// Lists what was dropped or chosen. Nothing is read until the core has said that it wants it.

/** @typedef {{ path: string, root?: string, file: File }} Picked */

// Walking these takes seconds. The core leaves out the same folders, and more.
const HUGE_FOLDER = /^(?!.*\/\.claude\/(agents|commands)\/).*\/(node_modules|\.git)$/;

/**
 * @param {FileSystemEntry} entry
 * @param {string} root
 * @returns {Promise<Picked[]>}
 */
async function walk(entry, root) {
  if (entry.isFile) {
    const file = await new Promise((resolve) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, () => resolve(undefined)));
    return file ? [{ path: entry.fullPath.slice(1), root, file }] : [];
  }
  // The core is told of the folder alone, since `.git` marks a repository.
  if (HUGE_FOLDER.test(entry.fullPath)) return [{ path: entry.fullPath.slice(1), root, file: new File([], entry.name) }];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Promise<Picked[]>[]} */
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return (await Promise.all(found)).flat();
    found.push(...batch.map((child) => walk(child, root)));
  }
}

/**
 * The files of a drop or of a file input. They can be taken only during the event.
 * @param {Event} event
 * @returns {Promise<Picked[]>}
 */
export async function pickedFiles(event) {
  const input = event.target instanceof HTMLInputElement && event.type === "change" ? event.target : undefined;
  const items = Array.from(/** @type {DragEvent} */ (event).dataTransfer?.items ?? []);
  const picked = input ? Array.from(input.files ?? []) : items.map((item) => (item.webkitGetAsEntry()?.isDirectory ? item.webkitGetAsEntry() : item.getAsFile()));
  if (input) input.value = "";
  const lists = picked.map((item) => {
    if (!(item instanceof File)) return item ? walk(item, item.name) : [];
    const path = item.webkitRelativePath;
    return [path ? { path, root: path.split("/")[0], file: item } : { path: item.name, file: item }];
  });
  return (await Promise.all(lists)).flat();
}

/**
 * @param {string} text
 * @returns {Picked}
 */
export const pickedText = (text) => ({ path: "#1", file: new File([text], "") });
