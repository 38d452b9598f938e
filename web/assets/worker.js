// Runs the workbench: everything that is slow, or that the first screen does not need.
import init, { addFile, bytesToRead, setProject, wanted, work } from "./workbench.js";

const ready = init();

/** @param {import("./files.js").Picked} picked */
async function read({ path, root, file }) {
  addFile(path, root, new Uint8Array(await file.slice(0, bytesToRead(path, undefined)).arrayBuffer()));
}

/** @param {{ job: string, scenario: string, project?: string, files?: import("./files.js").Picked[] }} request */
async function answer({ job, scenario, project, files }) {
  await ready;
  if (project !== undefined) setProject(project);
  const unread = [];
  for (const picked of files ?? []) {
    if (bytesToRead(picked.path, picked.root)) await read(picked);
    else unread.push(picked);
  }
  // A plugin's manifest can name files of any name.
  const paths = unread.length ? wanted() : [];
  for (const picked of unread) if (paths.includes(picked.path)) await read(picked);
  return work(job, scenario);
}

// Answers go back in the order of the requests. `null` says that this worker is of no more use.
let queue = Promise.resolve();
onmessage = ({ data }) => {
  queue = queue.then(() => answer(data)).then(postMessage, () => postMessage(null));
};
