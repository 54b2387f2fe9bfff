import type { ReadLimits } from "@driftsift/ansible";
import type { Location } from "@driftsift/store";
import type { Installation } from "../installation.ts";

/** What a worker thread is started with. */
export interface WorkerSetup {
  readonly database: Location;
  readonly secretKey: string;
  readonly limits: ReadLimits;
}

export type WorkerContext = Installation & Pick<WorkerSetup, "limits">;
