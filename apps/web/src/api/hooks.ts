import type { Answer, RouteName, Sent } from "@driftsift/contract";
import {
  keepPreviousData,
  MutationCache,
  QueryCache,
  QueryClient,
  useInfiniteQuery,
  useMutation,
  useQuery,
} from "@tanstack/react-query";
import { useMemo } from "react";
import { ApiError, type Parts, request } from "./client.ts";

function noticeLostSession(error: Error) {
  if (error instanceof ApiError && error.status === 401) {
    void queryClient.invalidateQueries({ queryKey: ["GET /session"] });
  }
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeLostSession }),
  mutationCache: new MutationCache({ onError: noticeLostSession }),
  defaultOptions: {
    queries: {
      staleTime: 30_000,
      networkMode: "always",
      retry: (failures, error) =>
        failures < 2 && error instanceof ApiError && (error.status === 0 || error.status >= 500),
    },
    mutations: { networkMode: "always" },
  },
});

/** Reads again whatever is on screen. */
export const refresh = () => queryClient.invalidateQueries();

interface ReadOptions {
  enabled?: boolean;
  refetchInterval?: number;
  /** Show the last answer while the next one loads, so that typing in a filter does not blank the list. */
  keepPrevious?: boolean;
}

export function useApi<Name extends RouteName>(name: Name, parts: Parts<Name>, options: ReadOptions = {}) {
  const { keepPrevious, ...rest } = options;
  return useQuery<{ answer: Answer<Name> }, Error, Answer<Name>>({
    queryKey: [name, parts],
    queryFn: async () => ({ answer: await request(name, parts) }),
    select: ({ answer }) => answer,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    ...rest,
  });
}

interface Page {
  items: unknown[];
  next: string | null;
}
type ListName = { [Name in RouteName]: Answer<Name> extends Page ? Name : never }[RouteName];

export interface Pages<Item> {
  /** Undefined until the first page is there. */
  data: Item[] | undefined;
  error: Error | null;
  refetch: () => unknown;
  hasMore: boolean;
  loadingMore: boolean;
  loadMore: () => void;
}

/** A list that the server pages. `first` is the first page, with whatever totals it carries. */
export function usePages<Name extends ListName>(name: Name, parts: Parts<Name>, options: ReadOptions = {}) {
  type Loaded = Answer<Name> & Page;
  const { keepPrevious, ...rest } = options;
  const query = useInfiniteQuery({
    queryKey: [name, parts, "pages"],
    queryFn: ({ pageParam }) => {
      const query = { ...(parts.query as object), cursor: pageParam } as Sent<Name, "query">;
      return request(name, { ...parts, query }) as Promise<Loaded>;
    },
    initialPageParam: "",
    getNextPageParam: (page) => page.next,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    ...rest,
  });
  const data = useMemo(
    () => query.data?.pages.flatMap((page) => page.items) as Answer<Name>["items"][number][] | undefined,
    [query.data],
  );
  return {
    data,
    first: query.data?.pages[0],
    error: query.error,
    refetch: query.refetch,
    outdated: query.isPlaceholderData,
    refreshing: query.isFetching,
    hasMore: query.hasNextPage,
    loadingMore: query.isFetchingNextPage,
    loadMore: () => void query.fetchNextPage({ cancelRefetch: false }),
  };
}

/** Runs a change, then reads the page again: also after a refusal, which often means that the page was out of date. */
export function useAction<Input = void, Output = unknown>(action: (input: Input) => Promise<Output>) {
  return useMutation({ mutationFn: action, onSettled: refresh });
}
