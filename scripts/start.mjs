// package.json starts this with `exec`, or the shell in between would swallow SIGTERM.
import { getReady } from "./ready.mjs";

getReady();
// In this process, so that a signal reaches the server itself.
process.argv.splice(2, 0, "serve");
await import(new URL("../dist/cli.js", import.meta.url).href);
