import "./diff.css";
import type { Diff } from "@driftsift/contract";
import { Columns2, Rows2 } from "lucide-react";
import { createElement } from "react";
import { useUrlState } from "../../url/url-state.ts";
import { TextDiffTable } from "./text-diff.tsx";

function FieldsTable({ fields }: Pick<Extract<Diff, { kind: "fields" }>, "fields">) {
  return (
    <table className="diff-table diff-fields">
      <thead>
        <tr>
          <th scope="col">Attribute</th>
          <th scope="col">Found on the host</th>
          <th scope="col">The playbook wants</th>
        </tr>
      </thead>
      <tbody>
        {fields.map(({ name, before, after }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td className={before === after ? undefined : "diff-removed"}>{before ?? <em>not set</em>}</td>
            <td className={before === after ? undefined : "diff-added"}>{after ?? <em>not set</em>}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A diff that the module wrote itself. */
function Prepared({ text }: { text: string }) {
  const classOf = (line: string) =>
    /^\+(?!\+\+ )/.test(line) ? "diff-added" : /^-(?!-- )/.test(line) ? "diff-removed" : "";
  const blocks = text.match(/(?:^\+.*\n?)+|(?:^-.*\n?)+|(?:^(?![+-]).*\n|^(?![+-]).+)+/gm) ?? [];
  return createElement(
    "pre",
    { className: "diff-prepared" },
    ...blocks.map((block) => createElement("span", { className: classOf(block) }, block)),
  );
}

export function DiffView({ diff }: { diff: Diff }) {
  const [url, update] = useUrlState();
  const split = url.diff === "split";
  const path = diff.kind === "prepared" ? null : diff.path;
  return (
    <figure className="diff">
      {(path || diff.kind === "text") && (
        <figcaption className="row">
          <span className="mono diff-path">{path}</span>
          {diff.kind === "text" && (
            <>
              <span className="diff-key diff-removed">− found on the host</span>
              <span className="diff-key diff-added">+ the playbook wants</span>
              <button
                type="button"
                className="plain inline dim"
                onClick={() => update({ diff: split ? undefined : "split" })}
              >
                {split ? <Rows2 /> : <Columns2 />}
                {split ? "Unified" : "Side by side"}
              </button>
            </>
          )}
        </figcaption>
      )}
      {diff.kind === "text" && <TextDiffTable diff={diff} split={split} />}
      {diff.kind === "fields" && <FieldsTable fields={diff.fields} />}
      {diff.kind === "prepared" && <Prepared text={diff.text} />}
    </figure>
  );
}
