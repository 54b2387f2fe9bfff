import { Button } from "@mantine/core";
import { useIntersection } from "@mantine/hooks";
import { useEffect, useEffectEvent } from "react";
import type { Pages } from "../api/hooks.ts";

/** The end of a paged list. With `onScroll`, coming near it loads the next page. */
export function LoadMore({ pages, onScroll = false }: { pages: Pages<unknown>; onScroll?: boolean }) {
  const { ref, entry } = useIntersection({ rootMargin: "400px" });
  const load = useEffectEvent(() => pages.loadMore());
  // A fast scroll keeps the end in view from one page to the next, so the observer has nothing new to report.
  const due = onScroll && entry?.isIntersecting && pages.hasMore && !pages.error ? pages.data?.length : undefined;
  useEffect(() => {
    if (due !== undefined) load();
  }, [due]);
  if (!pages.hasMore) return null;
  return (
    <div ref={ref} className="padded row">
      <Button onClick={pages.loadMore} loading={pages.loadingMore}>
        Show more
      </Button>
      {pages.error && <span className="alarm small">{pages.error.message}</span>}
    </div>
  );
}
