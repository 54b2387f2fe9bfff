import type { User } from "@driftsift/contract";
import { request } from "../../api/client.ts";
import { usePages } from "../../api/hooks.ts";
import { DialogButton, type Fields } from "../../components/form.tsx";
import { Page, Panel, Tabs } from "../../components/page.tsx";
import { type Column, PagedTable } from "../../components/table.tsx";
import { Time } from "../../components/time.tsx";
import { startOver, useSession } from "../../shell/session.tsx";
import { keyIn, useUrlState } from "../../url/url-state.ts";
import { InstallationAudit } from "./audit.tsx";
import { actionsColumn, NameOver } from "./cells.tsx";
import { revokesTokens, TokensLeftAnywhere } from "./tokens-left.tsx";

function UserActions({ user: { id, name, admin, disabled } }: { user: User }) {
  if (useSession().user.id === id) return <span className="dim small">You</span>;
  const edit = (body: Partial<Pick<User, "admin" | "disabled">>) => (fields: Fields) =>
    request("PATCH /users/:id", { params: { id }, body: { ...body, revokeTokens: revokesTokens(fields) } });
  const [rank, access] = [admin ? "Remove admin" : "Make admin", disabled ? "Enable" : "Disable"];
  return (
    <>
      <DialogButton label={rank} title={`${rank}: ${name}?`} submit={rank} onSubmit={edit({ admin: !admin })}>
        <p>An admin of the installation manages every project and every account.</p>
        {admin && <TokensLeftAnywhere userId={id} />}
      </DialogButton>
      <DialogButton
        label={access}
        title={`${access} ${name}?`}
        submit={access}
        danger={!disabled}
        onSubmit={edit({ disabled: !disabled })}
      >
        <p>
          {disabled
            ? "They can sign in again, with the roles that they had."
            : "They are signed out, and cannot sign in. Their open invitations end, and their findings are unassigned. Their comments and decisions stay."}
        </p>
        {!disabled && <TokensLeftAnywhere userId={id} />}
      </DialogButton>
    </>
  );
}

const columns: Column<User>[] = [
  { title: "User", cell: ({ name, email }) => <NameOver name={name} detail={email} /> },
  {
    title: "Account",
    width: "26%",
    cell: ({ admin, singleSignOn, disabled }) => (
      <div className="row">
        {admin && <span className="tag">Admin</span>}
        {singleSignOn && <span className="tag">Single sign-on</span>}
        {disabled && <span className="tag warn">Disabled</span>}
      </div>
    ),
  },
  { title: "Joined", width: 150, wideOnly: true, cell: ({ createdAt }) => <Time at={createdAt} /> },
  actionsColumn("34%", (user) => <UserActions user={user} />),
];

function Users() {
  const users = usePages("GET /users", {});
  const endAll = () => request("DELETE /sessions", {}).then(() => startOver("/sign-in"));
  const signOutAll = (
    <DialogButton
      label="Sign everybody out"
      title="End every session?"
      submit="Sign everybody out"
      danger
      onSubmit={endAll}
    >
      <p>Everybody, you too, has to sign in again. Tokens keep working.</p>
    </DialogButton>
  );
  return (
    <Panel title="Users" about="Invite people from a project's settings" actions={signOutAll}>
      <PagedTable label="Users" pages={users} columns={columns} keyOf={({ id }) => id} empty={null} />
    </Panel>
  );
}

const labels = { users: "Users", audit: "Audit log" };

export default function InstallationPage() {
  const [url] = useUrlState();
  const tab = keyIn(labels, url.tab) ?? "users";
  return (
    <Page title="Installation" about="Accounts and events across every project">
      <Tabs
        label="Installation"
        labels={labels}
        current={tab}
        stateOf={(key) => ({ tab: key === "users" ? undefined : key })}
      />
      {tab === "users" ? <Users /> : <InstallationAudit />}
    </Page>
  );
}
