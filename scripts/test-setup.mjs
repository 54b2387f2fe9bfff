// Tests start the built server and its workers.
export { buildNode as setup } from "./bundles.mjs";
