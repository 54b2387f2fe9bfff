import { Menu, TextInput } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { ChevronsUpDown, Plus } from "lucide-react";
import { useState } from "react";
import { request } from "../api/client.ts";
import { useApi } from "../api/hooks.ts";
import { type Fields, FormDialog } from "../components/form.tsx";
import { pagePath } from "../components/links.tsx";
import { number } from "../text/format.ts";
import { useProject } from "./project.ts";
import { useSession } from "./session.tsx";

export function ProjectMenu() {
  const current = useProject();
  const { user } = useSession();
  const navigate = useNavigate();
  const [opened, setOpened] = useState(false);
  const [creating, setCreating] = useState(false);
  const { data } = useApi("GET /projects", { query: { limit: 500 } }, { enabled: opened });
  const create = async (fields: Fields) => {
    const { name } = await request("POST /projects", { body: { name: fields.text("name").trim() } });
    await navigate({ to: pagePath(name) });
  };
  return (
    <>
      <Menu opened={opened} onChange={setOpened} position="bottom-start" width={260}>
        <Menu.Target>
          <button type="button" className="plain sidebar-item sidebar-project" aria-label={`Project: ${current.name}`}>
            <span className="truncate">{current.name}</span>
            <ChevronsUpDown />
          </button>
        </Menu.Target>
        <Menu.Dropdown mah="70vh" style={{ overflowY: "auto" }}>
          {(data?.items ?? [current]).map(({ name, openDrift }) => (
            <Menu.Item
              key={name}
              fw={name === current.name ? 600 : undefined}
              onClick={() => navigate({ to: pagePath(name) })}
              rightSection={openDrift > 0 && <span className="tag bad">{number(openDrift)} drift</span>}
            >
              {name}
            </Menu.Item>
          ))}
          {user.admin && (
            <Menu.Item leftSection={<Plus />} onClick={() => setCreating(true)}>
              New project
            </Menu.Item>
          )}
        </Menu.Dropdown>
      </Menu>
      {creating && (
        <FormDialog
          title="New project"
          submit="Create the project"
          onSubmit={create}
          onClose={() => setCreating(false)}
        >
          <TextInput
            name="name"
            label="Name"
            required
            data-autofocus
            description="Letters, digits, dots, dashes and underscores. It is part of the upload address."
          />
        </FormDialog>
      )}
    </>
  );
}
