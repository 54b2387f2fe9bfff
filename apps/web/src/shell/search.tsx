import type { SearchHit } from "@driftsift/contract";
import { Combobox, Modal, TextInput, useCombobox } from "@mantine/core";
import { useDebouncedValue, useDisclosure, useHotkeys } from "@mantine/hooks";
import { useNavigate } from "@tanstack/react-router";
import { FileText, GitCommitHorizontal, ListChecks, Search, Server } from "lucide-react";
import { useEffect, useState } from "react";
import { useApi } from "../api/hooks.ts";
import { pagePath } from "../components/links.tsx";
import { useShortcuts } from "../components/shortcuts.ts";
import { Note } from "../components/states.tsx";
import { useProject } from "./project.ts";

const kinds = {
  host: { label: "Host", page: "hosts", Icon: Server },
  task: { label: "Task", page: "tasks", Icon: ListChecks },
  target: { label: "Managed by a task", page: "tasks", Icon: FileText },
  commit: { label: "Commit", page: "runs", Icon: GitCommitHorizontal },
} satisfies Record<SearchHit["kind"], unknown>;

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
  const combobox = useCombobox({ opened: true });
  const { selectFirstOption } = combobox;
  useEffect(() => {
    if (hits?.length) selectFirstOption();
  }, [hits, selectFirstOption]);
  const open = (index: string) => {
    const hit = hits?.[Number(index)];
    if (!hit) return;
    onFound();
    void navigate({ to: pagePath(project, `${kinds[hit.kind].page}/${hit.id}`) });
  };
  return (
    <Combobox store={combobox} onOptionSubmit={open}>
      <div className="stack">
        <Combobox.EventsTarget withExpandedAttribute>
          <TextInput
            size="md"
            aria-label="Search"
            placeholder="A host, task, managed path or commit"
            leftSection={<Search />}
            maxLength={200}
            value={text}
            onChange={(event) => setText(event.currentTarget.value)}
            data-autofocus
            data-mantine-stop-propagation={undefined}
          />
        </Combobox.EventsTarget>
        {query.error && <Note tone="bad">{query.error.message}</Note>}
        {hits?.length === 0 && <p className="dim">Nothing in {project} matches. Try a part of the name.</p>}
        <Combobox.Options className="search-hits" aria-label="Matches">
          {hits?.map((hit, index) => {
            const { label, Icon } = kinds[hit.kind];
            return (
              <Combobox.Option key={hit.kind + hit.id + hit.title} value={String(index)} className="search-hit">
                <Icon />
                <span>
                  <span className="title">{hit.title}</span> <span className="dim small">{hit.detail}</span>
                </span>
                <span className="dim small">{label}</span>
              </Combobox.Option>
            );
          })}
        </Combobox.Options>
      </div>
    </Combobox>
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
