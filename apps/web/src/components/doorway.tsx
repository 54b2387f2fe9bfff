import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";

export function Brand() {
  return (
    <span className="brand">
      <img src="/favicon.svg" width="28" height="28" alt="" />
      driftsift
    </span>
  );
}

/** The frame of the pages that come before a project: signing in, joining, creating the first one. */
export function Doorway({ title, children }: { title: string; children: ReactNode }) {
  useDocumentTitle(`${title} · driftsift`);
  return (
    <main className="doorway">
      <Brand />
      <div className="panel stack">
        <h1>{title}</h1>
        {children}
      </div>
      <p className="dim small">Tells real drift from always-changed noise in Ansible runs.</p>
    </main>
  );
}
