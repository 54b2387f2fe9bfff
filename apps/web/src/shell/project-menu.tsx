import { TextInput } from "@mantine/core";
import { Link, useNavigate } from "@tanstack/react-router";
import { ChevronsUpDown, Plus } from "lucide-react";
import { useState } from "react";
import { request } from "../api/client.ts";
import { useApi } from "../api/hooks.ts";
import { type Fields, FormDialog } from "../components/form.tsx";
import { pagePath } from "../components/links.tsx";
import { number } from "../text/format.ts";
import { useProject } from "./project.ts";
import { useSession } from "./session.tsx";
import { SidebarMenu } from "./sidebar-menu.tsx";

export function ProjectMenu() {
  const current = useProject();
  const { user } = useSession();
  const navigate = useNavigate();
  const [creating, setCreating] = useState(false);
  const { data } = useApi("GET /projects", { query: { limit: 500 } });
  const create = async (fields: Fields) => {
    const { name } = await request("POST /projects", { body: { name: fields.text("name").trim() } });
    await navigate({ to: pagePath(name) });
  };
  return (
    <>
      <SidebarMenu
        name="project"
        label={`Project: ${current.name}`}
        button={
          <>
            <span className="truncate">{current.name}</span>
            <ChevronsUpDown />
          </>
        }
      >
        {(data?.items ?? [current]).map(({ name, openDrift }) => (
          <Link key={name} to={pagePath(name)}>
            <span className="truncate">{name}</span>
            {openDrift > 0 && <span className="tag bad push">{number(openDrift)} drift</span>}
          </Link>
        ))}
        {user.admin && (
          <button type="button" className="plain" onClick={() => setCreating(true)}>
            <Plus />
            New project
          </button>
        )}
      </SidebarMenu>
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
