// Starts the worker. If it cannot load, the error reaches the page.
import init, { work } from "./app.js";

init().then(work).catch(reportError);
