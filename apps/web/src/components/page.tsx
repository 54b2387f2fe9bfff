import { useDocumentTitle } from "@mantine/hooks";
import { type ReactNode, useId } from "react";
import { number } from "../text/format.ts";
import type { UrlState } from "../url/url-state.ts";
import { StateLink } from "./links.tsx";

interface PageProps {
  title: string;
  /** In place of the title, when the heading is more than text. */
  heading?: ReactNode;
  about?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Page({ title, heading, about, actions, className = "", children }: PageProps) {
  useDocumentTitle(`${title} · driftsift`);
  return (
    <div className={`page ${className}`}>
      <div className="page-head">
        <div className="stack tight">
          <h1>{heading ?? title}</h1>
          {about && <div className="meta">{about}</div>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

interface PanelProps {
  title: string;
  icon?: ReactNode;
  count?: number;
  about?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Panel({ title, icon, count, about, actions, children }: PanelProps) {
  const id = useId();
  return (
    <section className="panel" aria-labelledby={id}>
      <div className="panel-head">
        <h2>
          {icon}
          <span id={id}>{title}</span>
          {count !== undefined && <span className="count">{number(count)}</span>}
        </h2>
        {about && <span className="dim small">{about}</span>}
        {actions && <div className="row push small">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

interface TabsProps<Key extends string> {
  label: string;
  labels: Readonly<Partial<Record<Key, string>>>;
  counts?: Readonly<Partial<Record<Key, number>>>;
  current: Key;
  stateOf: (key: Key) => UrlState;
}

export function Tabs<Key extends string>({ label, labels, counts, current, stateOf }: TabsProps<Key>) {
  return (
    <nav className="tabs" aria-label={label}>
      {(Object.keys(labels) as Key[]).map((key) => (
        <StateLink key={key} set={stateOf(key)} data-current={key === current}>
          {labels[key]} {counts?.[key] !== undefined && <span className="count">{number(counts[key])}</span>}
        </StateLink>
      ))}
    </nav>
  );
}

export function Figures({ figures }: { figures: Record<string, ReactNode> }) {
  return (
    <dl className="panel padded figures">
      {Object.entries(figures).map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
