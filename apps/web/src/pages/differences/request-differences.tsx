import type { Differences, RequestDifference, Sent } from "@driftsift/contract";
import { createElement } from "react";
import { useApi } from "../../api/hooks.ts";
import { SignedLines } from "../../components/diff/signed-lines.tsx";
import { Source } from "../../components/links.tsx";
import { Panel } from "../../components/page.tsx";
import { Empty, Loaded } from "../../components/states.tsx";
import { useProject } from "../../shell/project.ts";
import { number, plural } from "../../text/format.ts";

type Names = Record<"left" | "right", string>;

const sentences: Record<RequestDifference["kind"], (names: Names) => string | null> = {
  lines: () => null,
  contents: () => "The contents differ, and no stored diff shows how. Host names or a time stamp may be all.",
  moving: () => "The contents move by themselves, and no stored diff shows the rest, so they cannot be compared.",
  order: () => "The same lines, in another order.",
  "only-left": ({ left }) => `Only ${left} has it.`,
  "only-right": ({ right }) => `Only ${right} has it.`,
};

function Difference({ item, names }: { item: RequestDifference; names: Names }) {
  const { kind, task, source, target, hostCounts, linesLeftOut } = item;
  const lines = item.lines.map(({ side, text, hostCount }) => ({
    sign: side === "left" ? "-" : "+",
    text,
    aside: hostCount < hostCounts[side] ? `${number(hostCount)} of ${plural(hostCounts[side], "host")}` : undefined,
  }));
  const rest = linesLeftOut > 0 ? [{ sign: "@", text: plural(linesLeftOut, "more line") }] : [];
  const sentence = sentences[kind](names);
  const caption = (
    <>
      <span className="diff-key diff-removed">− {names.left}</span>
      <span className="diff-key diff-added">+ {names.right}</span>
    </>
  );
  return (
    <li className="stack" style={{ gap: 6 }} aria-label={task}>
      <div className="row apart">
        <span className="title">{task}</span>
        <span className="meta">
          {target && <span className="mono">{target}</span>}
          <Source source={source} commit={null} />
        </span>
      </div>
      {sentence && <p className="dim">{sentence}</p>}
      {lines.length > 0 && <SignedLines lines={[...lines, ...rest]} caption={caption} />}
    </li>
  );
}

function Found({ differences: { left, right, items, total, compared } }: { differences: Differences }) {
  const isOneName = left.host === right.host;
  const nameOf = ({ host, environment }: Differences["left"]) =>
    host ? (isOneName ? `${host} (${environment})` : host) : environment;
  const names = { left: nameOf(left), right: nameOf(right) };
  const list = (some: RequestDifference[]) =>
    createElement("ul", { className: "rows" }, ...some.map((item) => createElement(Difference, { item, names })));
  const [perHost, shared] = [items.filter((item) => item.perHost), items.filter((item) => !item.perHost)];
  const about = `Both manage ${plural(compared, "thing")}, compared as their latest runs have them${total > items.length ? `; the first ${items.length} of ${number(total)} differences` : ""}`;
  return (
    <>
      <Panel title="What the tasks ask for" count={shared.length} about={about}>
        {shared.length > 0 ? (
          list(shared)
        ) : (
          <Empty title={compared > 0 ? "No difference" : "Nothing to compare"}>
            Host names and known noise are set aside.
          </Empty>
        )}
      </Panel>
      {perHost.length > 0 && (
        <Panel title="Different on every host" count={perHost.length} about="Such as an address">
          {list(perHost)}
        </Panel>
      )}
    </>
  );
}

export function RequestDifferences({ query }: { query: Sent<"GET /projects/:project/differences", "query"> }) {
  const answer = useApi("GET /projects/:project/differences", { params: { project: useProject().name }, query });
  return <Loaded query={answer}>{(differences) => <Found differences={differences} />}</Loaded>;
}
