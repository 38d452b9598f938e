// Runs the workbench: everything that is slow, or that the first screen does not need.
import init, { addFile, bytesToRead, setProject, work } from "./workbench.js";

const ready = init();

/** @param {{ job: string, scenario: string, project?: string, files?: import("./files.js").Picked[] }} request */
async function answer({ job, scenario, project, files }) {
  await ready;
  if (project !== undefined) setProject(project);
  for (const { path, root, file } of files ?? []) {
    const length = bytesToRead(path, root);
    if (length) addFile(path, root, new Uint8Array(await file.slice(0, length).arrayBuffer()));
  }
  return work(job, scenario);
}

// Answers go back in the order of the requests. `null` says that this worker is of no more use.
let queue = Promise.resolve();
onmessage = ({ data }) => {
  queue = queue.then(() => answer(data)).then(postMessage, () => postMessage(null));
};
