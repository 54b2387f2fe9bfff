import "./diff.css";
import { createElement, type ReactNode } from "react";

export interface SignedLine {
  readonly sign: string;
  readonly text: string;
  readonly aside?: string;
}

const classes: Record<string, string> = { "-": "diff-removed", "+": "diff-added", "@": "diff-noise" };

/** Lines that were compared already. A sign of `@` starts a place. */
export function SignedLines({ lines, caption }: { lines: readonly SignedLine[]; caption?: ReactNode }) {
  const rows = lines.map(({ sign, text, aside }) =>
    createElement(
      "tr",
      { className: classes[sign] },
      <td className="diff-sign">{sign === "@" ? "" : sign.replace("-", "−")}</td>,
      <td>
        {aside && <span className="diff-origin">{aside}</span>}
        {text || " "}
      </td>,
    ),
  );
  return (
    <figure className="diff">
      {caption && <figcaption className="row">{caption}</figcaption>}
      <table className="diff-table">
        <colgroup>
          <col className="diff-signs" />
          <col />
        </colgroup>
        {createElement("tbody", null, ...rows)}
      </table>
    </figure>
  );
}
