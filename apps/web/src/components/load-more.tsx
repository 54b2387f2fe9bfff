import { Button } from "@mantine/core";
import { useIntersection } from "@mantine/hooks";
import { useEffect, useEffectEvent } from "react";
import type { Pages } from "../api/hooks.ts";

/** The end of a paged list. With `onScroll`, coming near it loads the next page. */
export function LoadMore({ pages, onScroll = false }: { pages: Pages<unknown>; onScroll?: boolean }) {
  const { ref, entry } = useIntersection({ rootMargin: "400px" });
  const load = useEffectEvent(() => pages.loadMore());
  useEffect(() => {
    if (onScroll && entry?.isIntersecting) load();
  }, [onScroll, entry]);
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
