import { Button, Checkbox, NativeSelect, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { Search } from "lucide-react";
import { useEffect, useRef } from "react";
import { useApi } from "../api/hooks.ts";
import { useProject } from "../shell/project.ts";
import { optionsOf } from "../text/labels.ts";
import { dayEdge, dayOf, periodIn } from "../text/time.ts";
import { useUrlState } from "../url/url-state.ts";

interface FilterProps {
  /** The parameter in the URL. */
  name: string;
  label: string;
}

/** `unset` names the choice that leaves the parameter out. */
export function SelectFilter({
  name,
  label,
  unset,
  labels,
}: FilterProps & { unset: string; labels: Record<string, string> }) {
  const [url, update] = useUrlState();
  return (
    <NativeSelect
      size="xs"
      maw={220}
      aria-label={label}
      value={url[name] ?? ""}
      data={[{ value: "", label: unset }, ...optionsOf(labels)]}
      onChange={(event) => update({ [name]: event.currentTarget.value })}
    />
  );
}

const facets = {
  playbook: { label: "Playbook", list: "playbooks" },
  environment: { label: "Environment", list: "environments" },
  branch: { label: "Branch", list: "branches" },
  group: { label: "Inventory group", list: "groups" },
} as const;

/** Left out while there is nothing to choose between. */
export function FacetFilter({ name }: { name: keyof typeof facets }) {
  const [url] = useUrlState();
  const { data } = useApi("GET /projects/:project/facets", { params: { project: useProject().name } });
  const { label, list } = facets[name];
  const chosen = url[name];
  const values = [...(data?.[list] ?? []), ...(chosen ? [chosen] : [])];
  if (!chosen && values.length < (name === "branch" ? 1 : 2)) return null;
  const labels = Object.fromEntries(values.map((value) => [value, value]));
  return <SelectFilter name={name} label={label} unset={`All ${list}`} labels={labels} />;
}

export function TextFilter({ name, label, width = 180 }: FilterProps & { width?: number }) {
  const [url, update] = useUrlState();
  const value = url[name] ?? "";
  const input = useRef<HTMLInputElement>(null);
  const written = useRef(value);
  const write = useDebouncedCallback((text: string, typedOn: string) => {
    // This page stays mounted while the next one loads.
    if (location.pathname !== typedOn) return;
    written.current = text;
    void update({ [name]: text }, { replace: value !== "" });
  }, 250);
  // Follows Back and "Clear filters", without undoing what was typed since the last write.
  useEffect(() => {
    if (input.current && value !== written.current) input.current.value = value;
    written.current = value;
  }, [value]);
  return (
    <TextInput
      ref={input}
      type="search"
      size="xs"
      w={width}
      maxLength={200}
      aria-label={label}
      placeholder={label}
      leftSection={<Search />}
      defaultValue={value}
      onChange={(event) => write(event.currentTarget.value.trim(), location.pathname)}
    />
  );
}

/** The URL holds an instant, so that a link shows the same runs in every time zone. */
export function DayFilter({ name, label }: { name: "from" | "to"; label: string }) {
  const edge = name === "from" ? "start" : "end";
  const [url, update] = useUrlState();
  const input = useRef<HTMLInputElement>(null);
  const value = periodIn(url)[name] ?? "";
  // Setting the value while somebody types a year would wipe the half-typed field.
  useEffect(() => {
    if (input.current && (dayEdge(input.current.value, edge) ?? "") !== value)
      input.current.value = value && dayOf(new Date(value));
  }, [value, edge]);
  return (
    <span className="inline dim small">
      <span aria-hidden="true">{label}</span>
      <TextInput
        ref={input}
        type="date"
        size="xs"
        max="9999-12-31"
        aria-label={label}
        onChange={(event) => update({ [name]: dayEdge(event.currentTarget.value, edge) }, { replace: value !== "" })}
      />
    </span>
  );
}

export function ClearFilters({ names }: { names: readonly string[] }) {
  const [url, update] = useUrlState();
  if (!names.some((name) => url[name])) return null;
  return (
    <Button onClick={() => update(Object.fromEntries(names.map((name) => [name, undefined])))}>Clear filters</Button>
  );
}

export function FlagFilter({ name, label }: FilterProps) {
  const [url, update] = useUrlState();
  const set = url[name] === "true";
  return (
    <Checkbox
      size="xs"
      mx={4}
      label={label}
      checked={set}
      onChange={() => update({ [name]: set ? undefined : "true" })}
    />
  );
}
