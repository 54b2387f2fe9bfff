import type { SearchHit } from "@driftsift/contract";
import { Modal, TextInput } from "@mantine/core";
import { useDebouncedValue, useDisclosure, useHotkeys } from "@mantine/hooks";
import { Link, useNavigate } from "@tanstack/react-router";
import { FileText, GitCommitHorizontal, ListChecks, ScrollText, Search, Server } from "lucide-react";
import { type KeyboardEvent, useEffect, useEffectEvent, useState } from "react";
import { useApi } from "../api/hooks.ts";
import { pagePath } from "../components/links.tsx";
import { useShortcuts } from "../components/shortcuts.ts";
import { Note } from "../components/states.tsx";
import { useProject } from "./project.ts";

const kinds = {
  playbook: { label: "Playbook", page: "runs", Icon: ScrollText },
  host: { label: "Host", page: "hosts", Icon: Server },
  task: { label: "Task", page: "tasks", Icon: ListChecks },
  target: { label: "Managed by a task", page: "tasks", Icon: FileText },
  commit: { label: "Commit", page: "runs", Icon: GitCommitHorizontal },
} satisfies Record<SearchHit["kind"], unknown>;

function keepInView(element: HTMLElement | null) {
  element?.scrollIntoView({ block: "nearest" });
}

function Finder({ onFound }: { onFound: () => void }) {
  const project = useProject().name;
  const navigate = useNavigate();
  const [text, setText] = useState("");
  const [q] = useDebouncedValue(text.trim(), 150);
  const query = useApi(
    "GET /projects/:project/search",
    { params: { project }, query: { q } },
    { enabled: q !== "", keepPrevious: true },
  );
  const hits = q === "" ? undefined : query.data?.items;
  const [moves, setMoves] = useState(0);
  const chosen = Math.min(moves, (hits?.length ?? 0) - 1);
  const placeOf = ({ kind, id, title, detail }: SearchHit) =>
    kind === "playbook"
      ? { to: pagePath(project, "runs"), search: { playbook: title, environment: detail } }
      : { to: pagePath(project, `${kinds[kind].page}/${id}`) };

  // Enter waits for the hits of what has been typed: those on screen may be of the query before.
  const [entered, setEntered] = useState(false);
  const isCurrent = q === text.trim() && !query.isPlaceholderData;
  const opening = entered && isCurrent ? hits?.[chosen] : undefined;
  const open = useEffectEvent((hit: SearchHit) => {
    onFound();
    void navigate(placeOf(hit));
  });
  useEffect(() => {
    if (opening) open(opening);
  }, [opening]);

  function onKeyDown(event: KeyboardEvent) {
    if (!["Enter", "ArrowDown", "ArrowUp"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Enter") setEntered(true);
    else setMoves(Math.max(0, chosen + (event.key === "ArrowDown" ? 1 : -1)));
  }

  return (
    <div className="stack">
      <TextInput
        size="md"
        role="combobox"
        aria-label="Search"
        aria-controls="search-hits"
        aria-expanded={chosen >= 0}
        aria-activedescendant={chosen >= 0 ? `search-hit-${chosen}` : undefined}
        placeholder="A playbook, host, task, managed path or commit"
        leftSection={<Search />}
        maxLength={200}
        value={text}
        onChange={(event) => {
          setText(event.currentTarget.value);
          setMoves(0);
          setEntered(false);
        }}
        onKeyDown={onKeyDown}
        autoFocus
        data-autofocus
      />
      {query.error && <Note tone="bad">{query.error.message}</Note>}
      {hits?.length === 0 && <p className="dim">Nothing in {project} matches. Try a part of the name.</p>}
      <div id="search-hits" role="listbox" className="search-hits" aria-label="Matches" hidden={chosen < 0}>
        {hits?.map((hit, index) => {
          const { label, Icon } = kinds[hit.kind];
          return (
            <Link
              key={hit.kind + hit.id + hit.title}
              ref={index === chosen ? keepInView : undefined}
              id={`search-hit-${index}`}
              role="option"
              aria-selected={index === chosen}
              {...placeOf(hit)}
              onClick={onFound}
              className="search-hit"
            >
              <Icon />
              <span>
                <span className="title">{hit.title}</span> <span className="dim small">{hit.detail}</span>
              </span>
              <span className="dim small">{label}</span>
            </Link>
          );
        })}
      </div>
    </div>
  );
}

export function SearchButton() {
  const [opened, { open, close }] = useDisclosure();
  useHotkeys([["mod+K", open]], []);
  useShortcuts({ "/": open });
  return (
    <>
      <button type="button" className="plain sidebar-item" onClick={open}>
        <Search />
        <span className="sidebar-label">Search</span>
        <kbd className="push">/</kbd>
      </button>
      <Modal opened={opened} onClose={close} title="Search" size="lg">
        <Finder onFound={close} />
      </Modal>
    </>
  );
}
