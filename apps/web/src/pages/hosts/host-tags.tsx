import type { Host } from "@driftsift/contract";

export function HostTags({ host }: { host: Host }) {
  return (
    <>
      {host.retired && <span className="tag">Retired</span>}
      {host.unreachable && <span className="tag bad">Unreachable</span>}
      {host.silent && <span className="tag warn">Silent</span>}
    </>
  );
}
