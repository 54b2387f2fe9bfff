import "./review.css";
import type { Finding } from "@driftsift/contract";
import { Button, Checkbox } from "@mantine/core";
import { useMediaQuery } from "@mantine/hooks";
import { ChevronLeft } from "lucide-react";
import { useEffect, useState } from "react";
import { refresh, useApi, usePages } from "../../api/hooks.ts";
import { Page } from "../../components/page.tsx";
import { useShortcuts } from "../../components/shortcuts.ts";
import { Empty, Loaded } from "../../components/states.tsx";
import { useProject } from "../../shell/project.ts";
import { number } from "../../text/format.ts";
import { useUrlState } from "../../url/url-state.ts";
import { DecisionBar } from "./decision-bar.tsx";
import { type Edit, useDecisions } from "./decisions.ts";
import { FindingView } from "./finding-view.tsx";
import { KeysHelp } from "./keys-help.tsx";
import { belongsIn, filterNames, filterOf, QueueFilters } from "./queue-filters.tsx";
import { QueueList } from "./queue-list.tsx";

/** The server takes this many in one edit. */
const mostAtOnce = 500;

export default function ReviewPage() {
  const { name: project, canReview } = useProject();
  const [url, update] = useUrlState();
  const filter = filterOf(url);
  const queue = usePages(
    "GET /projects/:project/findings",
    { params: { project }, query: filter },
    { keepPrevious: true },
  );
  const detail = useApi(
    "GET /findings/:id",
    { params: { id: url.finding ?? "" } },
    { enabled: url.finding !== undefined },
  );
  const [tickedIds, setTicked] = useState<string[]>([]);
  const findings = queue.data ?? [];
  const ticked = findings.filter(({ id }) => tickedIds.includes(id));
  const place = findings.findIndex(({ id }) => id === url.finding);
  const show = (finding: Finding | undefined) => update({ finding: finding?.id }, { replace: true });
  const decisions = useDecisions(project, show);

  // The finding on screen is named in the URL, so a run that arrives cannot slip another under a key press.
  const sideBySide = useMediaQuery("(min-width: 1001px)", false, { getInitialValueInEffect: false });
  const opening = sideBySide && !url.finding && !queue.outdated && !queue.refreshing ? findings[0]?.id : undefined;
  useEffect(() => {
    if (opening) update({ finding: opening }, { replace: true });
  }, [opening, update]);

  async function decide(targets: readonly Finding[], edit: Edit, done: string) {
    const edited = await decisions.decide(targets, edit, done);
    const left = new Set(edited.filter(({ state }) => !belongsIn(filter.state, state)).map(({ id }) => id));
    const next = [...findings.slice(place), ...findings.slice(0, place).reverse()].find(({ id }) => !left.has(id));
    setTicked([]);
    if (place >= 0 && left.has(url.finding ?? "")) update({ finding: next?.id ?? url.finding }, { replace: true });
    // The next key press must carry the version that this edit made.
    await refresh();
  }

  const tick = (id: string) =>
    setTicked((ids) => (ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]));
  const step = (by: number) => () => show(findings[place + by] ?? findings[Math.max(place, 0)] ?? detail.data);
  useShortcuts({
    j: step(1),
    k: step(-1),
    ...(canReview && { x: () => url.finding && tick(url.finding), u: decisions.undo }),
  });

  const filtered = filter.state !== "unresolved" || filterNames.some((name) => url[name]);
  // A finding that was open earlier comes from the cache first, and the queue may know it better.
  const listed = findings[place];
  const current = listed && listed.version > (detail.data?.version ?? -1) ? listed : detail.data;
  const targets = ticked.length > 0 ? ticked : current ? [current] : [];
  return (
    <Page title="Review" actions={<KeysHelp />} className={url.finding ? "review review-reading" : "review"}>
      <QueueFilters tab={filter.state} counts={queue.first?.counts} />
      <div className="panel queue">
        <div className="panel-head queue-bar">
          {url.finding && !sideBySide && (
            <Button leftSection={<ChevronLeft />} onClick={() => update({ finding: undefined })}>
              Queue
            </Button>
          )}
          {canReview ? (
            <>
              <Checkbox
                size="xs"
                className="queue-all"
                label={ticked.length > 0 ? `${number(ticked.length)} selected` : "Select all"}
                checked={ticked.length > 0}
                indeterminate={ticked.length > 0 && ticked.length < findings.length}
                onChange={() => setTicked(ticked.length > 0 ? [] : findings.slice(0, mostAtOnce).map(({ id }) => id))}
              />
              <DecisionBar targets={targets} onDecide={decide} />
            </>
          ) : (
            <span className="dim small">You are a viewer here. An admin can make you a reviewer.</span>
          )}
        </div>
        <div className="queue-list">
          <Loaded query={queue}>
            {(items) =>
              items.length > 0 ? (
                <QueueList
                  pages={queue}
                  findings={items}
                  current={url.finding}
                  ticked={tickedIds}
                  onTick={canReview ? tick : undefined}
                />
              ) : filtered ? (
                <Empty title="No finding matches">Try another state, or clear the filters.</Empty>
              ) : (
                <Empty title="The queue is empty">New drift shows up here as runs arrive.</Empty>
              )
            }
          </Loaded>
        </div>
        <section key={url.finding} className="queue-detail" aria-label="The finding">
          {url.finding && <Loaded query={detail}>{(finding) => <FindingView finding={finding} />}</Loaded>}
        </section>
      </div>
    </Page>
  );
}
