import { NativeSelect, TextInput } from "@mantine/core";
import { Plus } from "lucide-react";
import { useState } from "react";
import { request } from "../../api/client.ts";
import { usePages } from "../../api/hooks.ts";
import { DialogButton, type Fields } from "../../components/form.tsx";
import { Panel } from "../../components/page.tsx";
import { Empty } from "../../components/states.tsx";
import { PagedTable } from "../../components/table.tsx";
import { Time } from "../../components/time.tsx";
import { useProject } from "../../shell/project.ts";
import { optionsOf, roleLabels } from "../../text/labels.ts";
import { keyIn } from "../../url/url-state.ts";
import { actionsColumn, NameOver } from "./cells.tsx";
import { ShownOnce } from "./shown-once.tsx";

export function Invitations() {
  const params = { project: useProject().name };
  const invitations = usePages("GET /projects/:project/invitations", { params });
  const [link, setLink] = useState<string | null>(null);
  const invite = async (fields: Fields) => {
    const body = {
      role: keyIn(roleLabels, fields.text("role")) ?? "viewer",
      email: fields.text("email").trim() || undefined,
    };
    setLink((await request("POST /projects/:project/invitations", { params, body })).url);
  };
  const add = (
    <DialogButton label="Invite" icon={<Plus />} title="Invite somebody" submit="Make the link" onSubmit={invite}>
      <NativeSelect name="role" label="Role" data={optionsOf(roleLabels)} defaultValue="reviewer" data-autofocus />
      <TextInput
        name="email"
        inputMode="email"
        label="E-mail (optional)"
        description="Ties the link to this address. You pass the link on yourself."
      />
    </DialogButton>
  );
  return (
    <Panel title="Invitations" actions={add}>
      {link && <ShownOnce label="The invitation link" secret={link} onDone={() => setLink(null)} />}
      <PagedTable
        label="Invitations"
        pages={invitations}
        keyOf={({ id }) => id}
        empty={<Empty title="No open invitations">An invitation is a link that works once, for a week.</Empty>}
        columns={[
          {
            title: "For",
            cell: ({ email, role, madeBy }) => (
              <NameOver
                name={email ?? "Anybody with the link"}
                detail={`${roleLabels[role]}${madeBy ? `, invited by ${madeBy}` : ""}`}
              />
            ),
          },
          { title: "Expires", width: "32%", cell: ({ expiresAt }) => <Time at={expiresAt} /> },
          actionsColumn(116, ({ id }: { id: string }) => (
            <DialogButton
              label="Withdraw"
              title="Withdraw this invitation?"
              submit="Withdraw"
              danger
              onSubmit={() => request("DELETE /projects/:project/invitations/:id", { params: { ...params, id } })}
            >
              <p>Its link stops working.</p>
            </DialogButton>
          )),
        ]}
      />
    </Panel>
  );
}
