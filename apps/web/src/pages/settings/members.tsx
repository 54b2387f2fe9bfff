import type { Member } from "@driftsift/contract";
import { NativeSelect } from "@mantine/core";
import { useState } from "react";
import { request } from "../../api/client.ts";
import { usePages } from "../../api/hooks.ts";
import { DialogButton, type Fields } from "../../components/form.tsx";
import { Panel } from "../../components/page.tsx";
import { Empty, Note } from "../../components/states.tsx";
import { type Column, PagedTable } from "../../components/table.tsx";
import { toast } from "../../components/toasts.tsx";
import { useProject } from "../../shell/project.ts";
import { useSession } from "../../shell/session.tsx";
import { optionsOf, roleLabels } from "../../text/labels.ts";
import { keyIn } from "../../url/url-state.ts";
import { actionsColumn, NameOver } from "./cells.tsx";
import { revokesTokens, TokensLeftInProject } from "./tokens-left.tsx";

/** An arrow key changes what a list shows, so a role is changed in a dialog, and only once that is confirmed. */
function RoleFields({ member }: { member: Member }) {
  const [role, setRole] = useState<string>(member.role);
  const isOwn = useSession().user.id === member.id;
  const stepsDown = member.role === "admin" && role !== "admin";
  return (
    <>
      <NativeSelect
        name="role"
        label="Role"
        data={optionsOf(roleLabels)}
        value={role}
        onChange={(event) => setRole(event.currentTarget.value)}
        data-autofocus
      />
      {stepsDown && (
        <>
          {isOwn && <Note tone="warn">This is your own role. Only another admin can give it back.</Note>}
          <p>Open invitations that this account made will end.</p>
          <TokensLeftInProject userId={member.id} />
        </>
      )}
    </>
  );
}

function MemberActions({ member }: { member: Member }) {
  const { id, name } = member;
  const params = { project: useProject().name, id };
  const isOwn = useSession().user.id === id;
  const changeRole = async (fields: Fields) => {
    const role = keyIn(roleLabels, fields.text("role")) ?? member.role;
    if (role === member.role) return;
    const body = { role, revokeTokens: revokesTokens(fields) };
    await request("PATCH /projects/:project/members/:id", { params, body });
    toast({ text: `${name} now has the ${role} role.` });
  };
  const remove = (fields: Fields) =>
    request("DELETE /projects/:project/members/:id", {
      params,
      query: { revokeTokens: String(revokesTokens(fields)) },
    });
  return (
    <>
      <DialogButton label="Change role" title={`The role of ${name}`} submit="Change role" onSubmit={changeRole}>
        <RoleFields member={member} />
      </DialogButton>
      <DialogButton label="Remove" title={`Remove ${name}?`} submit="Remove" danger onSubmit={remove}>
        {isOwn && <Note tone="warn">This is you. Only another admin can invite you back.</Note>}
        <p>
          They can no longer see this project. Their open invitations end, and their findings are unassigned. Their
          comments and decisions stay.
        </p>
        <TokensLeftInProject userId={id} />
      </DialogButton>
    </>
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
    {
      title: "Role",
      width: "24%",
      cell: ({ role, installationAdmin }) => (installationAdmin ? "Admin of every project" : roleLabels[role]),
    },
    actionsColumn("34%", (member) => canManage && !member.installationAdmin && <MemberActions member={member} />),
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
