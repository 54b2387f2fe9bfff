import type { Cell } from "@driftsift/contract";
import { cellLabels } from "../text/labels.ts";

/** Each state has a shape of its own, so that none rests on colour alone. */
const shapes: Record<Cell, { path: string; colour: string; solid?: true; dashes?: string }> = {
  drift: { path: "M7 1.3 12.7 7 7 12.7 1.3 7z", colour: "--drift-fill", solid: true },
  undecided: { path: "M7 2.3 12.2 11.5H1.8z", colour: "--undecided-fill", solid: true },
  intended: { path: "M3.2 3.2h7.6v7.6H3.2z", colour: "--intended", solid: true },
  "follow-up": { path: "M3 2.5V8.5h8M8.3 5.5l3 3-3 3", colour: "--follow-up" },
  noise: { path: "M1.5 8C3 4 5 4 7 7s4 3 5.5-1", colour: "--noise" },
  silenced: { path: "M7 2 12 7 7 12 2 7zM5.5 7h3", colour: "--undecided-fill" },
  failed: { path: "M3 3l8 8M11 3l-8 8", colour: "--drift" },
  unreachable: { path: "M7 2a5 5 0 1 0 0 10A5 5 0 0 0 7 2M3.5 10.5l7-7", colour: "--drift" },
  ok: { path: "M7 5.4a1.6 1.6 0 1 0 0 3.2 1.6 1.6 0 0 0 0-3.2", colour: "--ok-fill", solid: true },
  skipped: { path: "M4 7h6", colour: "--noise" },
  "not-observed": { path: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9", colour: "--noise", dashes: "0.1 3.43" },
};

export function Mark({ of }: { of: Cell }) {
  const { path, colour, solid, dashes } = shapes[of];
  return (
    <svg width="14" height="14" viewBox="0 0 14 14" aria-hidden="true" style={{ flex: "none" }}>
      <path
        d={path}
        fill={solid ? `var(${colour})` : "none"}
        stroke={`var(${colour})`}
        strokeWidth="1.6"
        strokeDasharray={dashes}
        strokeLinecap="round"
        strokeLinejoin="round"
      />
    </svg>
  );
}

export function LabelledMark({ of }: { of: Cell }) {
  return (
    <span className="inline" style={{ whiteSpace: "nowrap" }}>
      <Mark of={of} />
      {cellLabels[of]}
    </span>
  );
}
