import { MessageChannel } from "node:worker_threads";

/** Frees the memory at once, by handing it to a closed port. The collector may leave it for several uploads. */
export function release(buffer: ArrayBuffer): void {
  const { port1 } = new MessageChannel();
  port1.close();
  port1.postMessage(null, [buffer]);
}
