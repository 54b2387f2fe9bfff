import type { Token, TokenScope } from "@driftsift/contract";
import { NativeSelect, TextInput } from "@mantine/core";
import { Plus } from "lucide-react";
import { useState } from "react";
import { request } from "../../api/client.ts";
import { usePages } from "../../api/hooks.ts";
import { DialogButton, type Fields } from "../../components/form.tsx";
import { Panel } from "../../components/page.tsx";
import { Empty } from "../../components/states.tsx";
import { type Column, PagedTable } from "../../components/table.tsx";
import { Ago, Time } from "../../components/time.tsx";
import { useProject } from "../../shell/project.ts";
import { optionsOf } from "../../text/labels.ts";
import { dayEdge, dayFromToday } from "../../text/time.ts";
import { CiLines } from "../../upload/ci-lines.tsx";
import { keyIn } from "../../url/url-state.ts";
import { actionsColumn, NameOver } from "./cells.tsx";
import { ShownOnce } from "./shown-once.tsx";

const scopes: Record<TokenScope, string> = {
  upload: "Upload: send runs, and read their changes",
  read: "Read: everything that a viewer sees",
  review: "Review: read, and decide on findings",
};

function Expiry({ at }: { at: string | null }) {
  if (!at) return <span className="dim">never</span>;
  return Date.parse(at) < Date.now() ? <span className="tag warn">Expired</span> : <Time at={at} />;
}

function TokenCell({ token: { name, scope, madeBy, makerLeft } }: { token: Token }) {
  return (
    <>
      <NameOver name={name} detail={scopes[scope]} />
      {madeBy && (
        <div className="meta">
          <span>Made by {madeBy}</span>
          {makerLeft && <span className="tag warn">No longer an admin</span>}
        </div>
      )}
    </>
  );
}

export function Tokens() {
  const params = { project: useProject().name };
  const tokens = usePages("GET /projects/:project/tokens", { params });
  const [made, setMade] = useState<{ token: string; scope: TokenScope } | null>(null);
  const create = async (fields: Fields) => {
    const body = {
      name: fields.text("name"),
      scope: keyIn(scopes, fields.text("scope")) ?? "upload",
      expiresAt: dayEdge(fields.text("expiresAt"), "end"),
    };
    setMade(await request("POST /projects/:project/tokens", { params, body }));
  };
  const add = (
    <DialogButton label="New token" icon={<Plus />} title="New token" submit="Make the token" onSubmit={create}>
      <TextInput name="name" label="Name" placeholder="Nightly check" maxLength={200} required data-autofocus />
      <NativeSelect name="scope" label="Scope" data={optionsOf(scopes)} />
      <TextInput
        name="expiresAt"
        type="date"
        label="Expires"
        min={dayFromToday(0)}
        max="9999-12-31"
        description="Leave it empty for never."
      />
    </DialogButton>
  );
  const columns: Column<Token>[] = [
    { title: "Token", cell: (token) => <TokenCell token={token} /> },
    { title: "Made", width: 160, wideOnly: true, cell: ({ createdAt }) => <Time at={createdAt} /> },
    { title: "Expires", width: 160, wideOnly: true, cell: ({ expiresAt }) => <Expiry at={expiresAt} /> },
    { title: "Last used", width: 90, cell: ({ lastUsedAt }) => <Ago at={lastUsedAt} /> },
    actionsColumn(104, ({ id, name }) => (
      <DialogButton
        label="Revoke"
        title={`Revoke ${name}?`}
        submit="Revoke"
        danger
        onSubmit={() => request("DELETE /projects/:project/tokens/:id", { params: { ...params, id } })}
      >
        <p>Whatever uses this token is refused from now on.</p>
      </DialogButton>
    )),
  ];
  return (
    <Panel title="Tokens" about="For CI and scripts, in this project only" actions={add}>
      {made && (
        <ShownOnce label="The new token" secret={made.token} onDone={() => setMade(null)}>
          {made.scope === "upload" && <CiLines token={made.token} />}
        </ShownOnce>
      )}
      <PagedTable
        label="Tokens"
        pages={tokens}
        columns={columns}
        keyOf={({ id }) => id}
        empty={<Empty title="No tokens">Make an upload token for your CI.</Empty>}
      />
    </Panel>
  );
}
