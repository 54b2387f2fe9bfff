import type { Finding } from "@driftsift/contract";
import { Checkbox } from "@mantine/core";
import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useRef } from "react";
import type { Pages } from "../../api/hooks.ts";
import { FindingTags, hostSummary } from "../../components/finding-row.tsx";
import { StateLink } from "../../components/links.tsx";
import { LoadMore } from "../../components/load-more.tsx";
import { Mark } from "../../components/mark.tsx";
import { Ago } from "../../components/time.tsx";
import { streamName } from "../../text/format.ts";

interface QueueListProps {
  pages: Pages<Finding>;
  findings: Finding[];
  current: string | undefined;
  ticked: ReadonlySet<string>;
  /** Left out for somebody who cannot review. */
  onTick: ((id: string) => void) | undefined;
}

export function QueueList({ pages, findings, current, ticked, onTick }: QueueListProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: findings.length,
    getScrollElement: () => scroller.current,
    getItemKey: (index) => findings[index]?.id ?? index,
    estimateSize: () => 66,
    overscan: 12,
  });
  const currentIndex = findings.findIndex(({ id }) => id === current);
  useEffect(() => {
    if (currentIndex >= 0) virtualizer.scrollToIndex(currentIndex);
  }, [currentIndex, virtualizer]);
  return (
    <div ref={scroller} className="queue-scroller">
      <ul aria-label="Findings" style={{ height: virtualizer.getTotalSize(), position: "relative" }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const finding = findings[index];
          if (!finding) return null;
          const { id, task } = finding;
          return (
            <li
              key={id}
              ref={virtualizer.measureElement}
              data-index={index}
              data-current={id === current}
              className="queue-item"
              style={{ top: start }}
            >
              {onTick && (
                <Checkbox
                  size="xs"
                  aria-label={`Select ${task}`}
                  checked={ticked.has(id)}
                  onChange={() => onTick(id)}
                />
              )}
              <StateLink set={{ finding: id }} className="stack tight grow">
                <span className="lead-mark">
                  <Mark of={finding.kind} />
                  <span className="title">{task}</span>
                  <span className="dim small">
                    <Ago at={finding.lastSeen.startedAt} />
                  </span>
                </span>
                <span className="row">
                  <span className="dim small truncate" style={{ marginRight: "auto" }}>
                    {hostSummary(finding)} in {streamName(finding)}
                  </span>
                  <FindingTags finding={finding} />
                </span>
              </StateLink>
            </li>
          );
        })}
      </ul>
      <LoadMore pages={pages} onScroll />
    </div>
  );
}
