import "./review.css";
import type { Finding } from "@driftsift/contract";
import { Button, Checkbox } from "@mantine/core";
import { useMediaQuery } from "@mantine/hooks";
import { ChevronLeft } from "lucide-react";
import { useEffect, useRef } from "react";
import { urlOf } from "../../api/client.ts";
import { refresh, useApi, usePages } from "../../api/hooks.ts";
import { CsvButton } from "../../components/csv-button.tsx";
import { Page } from "../../components/page.tsx";
import { Empty, Loaded } from "../../components/states.tsx";
import { useProject } from "../../shell/project.ts";
import { number } from "../../text/format.ts";
import { useUrlState } from "../../url/url-state.ts";
import { DecisionBar, decisionKeys, useDecisionOffers } from "./decision-bar.tsx";
import { type Edit, useDecisions } from "./decisions.ts";
import { FindingView } from "./finding-view.tsx";
import { KeysHelp } from "./keys-help.tsx";
import { useKeysInTurn } from "./keys-in-turn.ts";
import { belongsIn, countIn, filterNames, filterOf, QueueFilters } from "./queue-filters.tsx";
import { QueueList } from "./queue-list.tsx";
import { useSelection } from "./selection.ts";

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
  const { ticked, ...selection } = useSelection(project, filter, queue);
  const findings = queue.data ?? [];
  const place = findings.findIndex(({ id }) => id === url.finding);
  const show = (finding: Finding | undefined) => update({ finding: finding?.id }, { replace: true });
  const decisions = useDecisions(project, show);

  // The finding on screen is named in the URL, so a run that arrives cannot slip another under a key press.
  const sideBySide = useMediaQuery("(min-width: 1001px)", false, { getInitialValueInEffect: false });
  const opening = sideBySide && !url.finding && !queue.outdated && !queue.refreshing ? findings[0]?.id : undefined;
  useEffect(() => {
    if (opening) void update({ finding: opening }, { replace: true });
  }, [opening, update]);

  // The link that opened a finding may be gone or hidden, and the button that went back to the queue is.
  const [list, reading] = [useRef<HTMLDivElement>(null), useRef<HTMLElement>(null)];
  useEffect(() => {
    const { activeElement, body } = document;
    const isLost = activeElement === body || (activeElement instanceof HTMLElement && !activeElement.offsetParent);
    if (isLost && navigator.userActivation?.hasBeenActive)
      (url.finding ? reading : list).current?.focus({ preventScroll: true });
  }, [url.finding, list, reading]);

  async function decide(targets: readonly Finding[], edit: Edit, done: string) {
    try {
      const edited = await decisions.decide(targets, edit, done);
      const left = new Set(edited.filter(({ state }) => !belongsIn(filter.state, state)).map(({ id }) => id));
      const next = [...findings.slice(place), ...findings.slice(0, place).reverse()].find(({ id }) => !left.has(id));
      selection.clear();
      if (place >= 0 && left.has(url.finding ?? "") && next) await show(next);
    } finally {
      // The next key press must carry the version that this edit made.
      await refresh();
    }
  }

  // A finding that was open earlier comes from the cache first, and the queue may know it better.
  const listed = findings[place];
  const current = listed && listed.version > (detail.data?.version ?? -1) ? listed : detail.data;
  const targets = ticked.length > 0 ? ticked : current ? [current] : [];
  const { offers, actions, dialog } = useDecisionOffers(targets, decide);
  const step = (by: number) => () => show(findings[place + by] ?? findings[Math.max(place, 0)] ?? detail.data);
  const { press, pressUnlessBusy } = useKeysInTurn(["j", "k", ...(canReview ? ["x", "u", ...decisionKeys] : [])], {
    j: step(1),
    k: step(-1),
    x: () => selection.tick(url.finding),
    u: decisions.undo,
    all: ticked.length > 0 ? selection.clear : selection.tickAll,
    ...actions,
  });

  const filtered = filter.state !== "unresolved" || filterNames.some((name) => url[name]);
  const total = queue.first ? countIn(queue.first.counts)[filter.state] : 0;
  const pageActions = (
    <>
      <CsvButton href={urlOf("GET /projects/:project/findings/export", { params: { project }, query: filter })} />
      <KeysHelp />
    </>
  );
  return (
    <Page title="Review" actions={pageActions} className={url.finding ? "review review-reading" : "review"}>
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
                indeterminate={ticked.length > 0 && ticked.length < total}
                onChange={() => press("all")}
              />
              <DecisionBar offers={offers} disabled={targets.length === 0} onPress={pressUnlessBusy} />
              {dialog}
            </>
          ) : (
            <span className="dim small">You are a viewer here. An admin can make you a reviewer.</span>
          )}
        </div>
        <div ref={list} tabIndex={-1} className="queue-list">
          <Loaded query={queue}>
            {(items) =>
              items.length > 0 ? (
                <QueueList
                  pages={queue}
                  findings={items}
                  current={url.finding}
                  ticked={new Set(ticked.map(({ id }) => id))}
                  onTick={canReview ? selection.tick : undefined}
                />
              ) : filtered ? (
                <Empty title="No finding matches">Try another state, or clear the filters.</Empty>
              ) : (
                <Empty title="The queue is empty">New drift shows up here as runs arrive.</Empty>
              )
            }
          </Loaded>
        </div>
        <section key={url.finding} ref={reading} tabIndex={-1} className="queue-detail" aria-label="The finding">
          {url.finding && (
            <Loaded query={detail}>
              {(finding) => (
                <FindingView finding={finding} onTakeBack={(takeBack, done) => decide([finding], { takeBack }, done)} />
              )}
            </Loaded>
          )}
        </section>
      </div>
    </Page>
  );
}
