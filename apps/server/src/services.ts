import type { Intake } from "./ingest/intake.ts";
import type { Installation } from "./installation.ts";
import type { Workers } from "./jobs/pool.ts";
import type { DiskRoom } from "./operations/disk-room.ts";
import type { Metrics } from "./operations/metrics.ts";
import type { Settings } from "./settings.ts";

/** What the routes and chores work with. */
export interface Services extends Installation {
  readonly settings: Settings;
  readonly packageRoot: string;
  readonly version: string;
  readonly workers: Workers;
  readonly intake: Intake;
  readonly disk: DiskRoom;
  readonly metrics: Metrics;
}
