// ansible-pull runs on the host itself, from a checkout of its own.
import { hostname } from "node:os";
import { basename, dirname } from "node:path";
import { destinationOf } from "../delivery/destination.ts";
import { jobDetails, repositoryRoot } from "../delivery/job-details.ts";
import type { ServerOptions } from "../options.ts";

/** It may stand behind `flock` or `nice`. */
export const isPull = (command: readonly string[]) => command.some((word) => basename(word) === "ansible-pull");

function checkoutIn(recording: Buffer): string | undefined {
  const quoted = /"playbook": ?("(?:[^"\\]|\\.)+")/.exec(recording.toString("utf8", 0, 65_536))?.[1];
  return quoted && dirname(JSON.parse(quoted));
}

/** The commit and branch are those of that checkout, and so are known only once there is a recording. */
export function pullDestination(options: ServerOptions, recording?: Buffer) {
  const checkout = options.detect && recording && checkoutIn(recording);
  const pulled = checkout ? jobDetails({}, checkout) : {};
  return destinationOf(
    {
      ...options,
      detect: false,
      host: options.host || hostname(),
      commit: options.commit || pulled.commit,
      branch: options.branch || pulled.branch,
    },
    checkout ? repositoryRoot({}, checkout) : undefined,
  );
}
