import { Button } from "@mantine/core";
import { Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { ApiError } from "../api/client.ts";
import { Sentence } from "./sentence.tsx";

export function Empty({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="state">
      <strong>{title}</strong>
      {children && <p className="dim">{children}</p>}
    </div>
  );
}

export function Loading() {
  return (
    <div className="skeleton" role="status" aria-busy="true" aria-label="Loading">
      <i />
      <i />
      <i />
    </div>
  );
}

export function Note({ tone, children }: { tone?: "warn" | "bad" | "good"; children: ReactNode }) {
  return (
    <div className={`note ${tone ?? ""}`} role={tone === "bad" ? "alert" : undefined}>
      {tone === "warn" || tone === "bad" ? <TriangleAlert /> : <Info />}
      <p>{typeof children === "string" ? <Sentence text={children} /> : children}</p>
    </div>
  );
}

interface Readable<Data> {
  data: Data | undefined;
  error: Error | null;
  refetch: () => unknown;
}

/** Stands in for one part of a page while it loads or fails, so the controls around it stay usable. */
export function Loaded<Data>({ query, children }: { query: Readable<Data>; children: (data: Data) => ReactNode }) {
  const missing = query.error instanceof ApiError && [404, 410].includes(query.error.status);
  if (query.data !== undefined && !missing) return children(query.data);
  if (!query.error) return <Loading />;
  return (
    <div className="state" role="alert">
      <strong>{missing ? "Not found" : "This could not be loaded"}</strong>
      <p className="dim">
        <Sentence text={query.error.message} />
      </p>
      {missing ? (
        <Button component="a" href="/">
          Go to the overview
        </Button>
      ) : (
        <Button onClick={() => query.refetch()}>Try again</Button>
      )}
    </div>
  );
}
