import type { Host } from "@driftsift/contract";
import type { HostRow } from "@driftsift/store";

export const hostView = (row: HostRow, silentBefore: string): Host => ({
  id: String(row.id),
  name: row.name,
  environment: row.environment,
  groups: JSON.parse(row.inventoryGroups),
  lastSeenAt: row.lastSeenAt || null,
  lastCleanAt: row.lastCleanAt || null,
  lastDriftAt: row.lastDriftAt || null,
  driftCount: row.driftCount,
  openDrift: row.openDrift ?? 0,
  unreachable: row.lastTriedAt > row.lastSeenAt,
  silent: !row.retired && row.lastTriedAt < silentBefore,
  retired: Boolean(row.retired),
  rebuiltAt: row.rebuiltAt,
});
