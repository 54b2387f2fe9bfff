import { ChevronsUpDown } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { plural } from "../../text/format.ts";
import { changedWords, diffLines, type Line, sideBySide, stretchesOf, type TextDiff } from "./diff-lines.ts";

const signs = { same: "", removed: "−", added: "+" };
const originLabels = { edit: "edited on the host", noise: "known noise" };
const linesAtOnce = 400;

/** A carriage return is invisible, and may be the whole difference. */
const visible = (text: string) => text.replaceAll("\r", "␍");

function LineText({ line }: { line: Line | undefined }) {
  if (!line) return <td className="diff-absent" colSpan={2} />;
  const className = `diff-${line.kind} ${line.origin === "noise" ? "diff-noise" : ""}`;
  const labelled = line.origin && (line.kind === "removed" || line.partner === undefined);
  return (
    <>
      <td className={`diff-sign ${className}`}>{signs[line.kind]}</td>
      <td className={`diff-text ${className}`}>
        {changedWords(line).map(({ at, text, changed }) =>
          changed ? <mark key={at}>{visible(text)}</mark> : visible(text),
        )}
        {line.lacksNewline && line.partner === line.text && <span className="diff-origin">no newline at the end</span>}
        {labelled && line.origin && (
          <span className={`diff-origin ${line.origin}`}>
            {line.origin === "edit" && line.kind === "added" ? "missing on the host" : originLabels[line.origin]}
          </span>
        )}
      </td>
    </>
  );
}

function rowsOf(lines: Line[], split: boolean) {
  if (!split) {
    return lines.map((line) => (
      <tr key={line.id}>
        <td className="diff-number">{line.before}</td>
        <td className="diff-number">{line.after}</td>
        <LineText line={line} />
      </tr>
    ));
  }
  return sideBySide(lines).map(([left, right]) => (
    <tr key={(left ?? right)?.id}>
      <td className="diff-number">{left?.before}</td>
      <LineText line={left} />
      <td className="diff-number">{right?.after}</td>
      <LineText line={right} />
    </tr>
  ));
}

export function TextDiffTable({ diff, split }: { diff: TextDiff; split: boolean }) {
  const stretches = useMemo(() => stretchesOf(diffLines(diff)), [diff]);
  const [unfolded, setUnfolded] = useState<number[]>([]);
  const [limit, setLimit] = useState(linesAtOnce);
  const expander = (key: string, text: string, onClick: () => void) => (
    <tr key={key}>
      <td colSpan={split ? 6 : 4} className="diff-fold">
        <button type="button" className="plain inline" onClick={onClick}>
          <ChevronsUpDown />
          {text}
        </button>
      </td>
    </tr>
  );

  const rows: ReactNode[] = [];
  let room = limit;
  for (const { id, folded, lines } of stretches) {
    if (folded && !unfolded.includes(id)) {
      rows.push(expander(`fold-${id}`, plural(lines.length, "unchanged line"), () => setUnfolded([...unfolded, id])));
      continue;
    }
    rows.push(...rowsOf(lines.slice(0, room), split));
    room -= lines.length;
    if (room < 0) {
      rows.push(expander("rest", "The diff goes on: show more", () => setLimit(limit + 5 * linesAtOnce)));
      break;
    }
  }

  const numbers = <col className="diff-numbers" />;
  const sign = <col className="diff-signs" />;
  return (
    <table className="diff-table">
      <colgroup>
        {numbers}
        {split ? sign : numbers}
        {split ? <col /> : sign}
        {split && numbers}
        {split && sign}
        <col />
      </colgroup>
      <tbody>{rows}</tbody>
    </table>
  );
}
