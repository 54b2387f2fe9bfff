import type { Member, Role } from "@driftsift/contract";
import { NativeSelect } from "@mantine/core";
import { request } from "../../api/client.ts";
import { useAction, usePages } from "../../api/hooks.ts";
import { DialogButton } from "../../components/form.tsx";
import { Panel } from "../../components/page.tsx";
import { Empty } from "../../components/states.tsx";
import { type Column, PagedTable } from "../../components/table.tsx";
import { toast, toastFailure } from "../../components/toasts.tsx";
import { useProject } from "../../shell/project.ts";
import { optionsOf, roleLabels } from "../../text/labels.ts";
import { keyIn } from "../../url/url-state.ts";
import { actionsColumn, NameOver } from "./cells.tsx";

function RoleCell({ member }: { member: Member }) {
  const { name: project, canManage } = useProject();
  const change = useAction(async (role: Role) => {
    await request("PATCH /projects/:project/members/:id", { params: { project, id: member.id }, body: { role } });
    toast({ text: `${member.name} now has the ${role} role.` });
  });
  if (member.installationAdmin) return "Admin of every project";
  if (!canManage) return roleLabels[member.role];
  return (
    <NativeSelect
      size="xs"
      maw={140}
      aria-label={`Role of ${member.name}`}
      data={optionsOf(roleLabels)}
      value={change.isPending ? change.variables : member.role}
      onChange={(event) =>
        change.mutate(keyIn(roleLabels, event.currentTarget.value) ?? member.role, { onError: toastFailure })
      }
    />
  );
}

export function Members() {
  const { name: project, canManage } = useProject();
  const members = usePages("GET /projects/:project/members", { params: { project } });
  const columns: Column<Member>[] = [
    {
      title: "Member",
      cell: ({ name, email, disabled }) => <NameOver name={name} detail={disabled ? `${email} (disabled)` : email} />,
    },
    { title: "Role", width: "32%", cell: (member) => <RoleCell member={member} /> },
    actionsColumn(
      104,
      ({ id, name, installationAdmin }) =>
        canManage &&
        !installationAdmin && (
          <DialogButton
            label="Remove"
            title={`Remove ${name}?`}
            submit="Remove"
            danger
            onSubmit={() => request("DELETE /projects/:project/members/:id", { params: { project, id } })}
          >
            <p>They can no longer see this project. Their comments and decisions stay.</p>
          </DialogButton>
        ),
    ),
  ];
  return (
    <Panel title="Members" about="Viewers read. Reviewers also decide and upload. Admins also manage.">
      <PagedTable
        label="Members"
        pages={members}
        columns={columns}
        keyOf={({ id }) => id}
        empty={<Empty title="No members">Invite somebody below.</Empty>}
      />
    </Panel>
  );
}
