import type { Channel, Delivery } from "@driftsift/contract";
import { Button } from "@mantine/core";
import { Plus } from "lucide-react";
import { useState } from "react";
import { request } from "../../api/client.ts";
import { useAction, usePages } from "../../api/hooks.ts";
import { DialogButton, type Fields } from "../../components/form.tsx";
import { Panel } from "../../components/page.tsx";
import { Empty } from "../../components/states.tsx";
import { type Column, PagedTable } from "../../components/table.tsx";
import { Time } from "../../components/time.tsx";
import { toast, toastFailure } from "../../components/toasts.tsx";
import { useProject } from "../../shell/project.ts";
import { plural } from "../../text/format.ts";
import { actionsColumn, NameOver } from "./cells.tsx";
import { ChannelFields, channelKinds, eventLabels, readNameAndEvents, readNewChannel } from "./channel-fields.tsx";
import { ShownOnce } from "./shown-once.tsx";

function ChannelActions({ channel }: { channel: Channel }) {
  const params = { project: useProject().name, id: channel.id };
  const test = useAction(async () => {
    const { state, error } = await request("POST /projects/:project/channels/:id/test", { params });
    if (state !== "delivered") throw new Error(`The test did not reach ${channel.name}. ${error ?? ""}`);
    toast({ text: `The test reached ${channel.name}.` });
  });
  const edit = (fields: Fields) =>
    request("PATCH /projects/:project/channels/:id", { params, body: readNameAndEvents(fields) });
  return (
    <>
      <Button loading={test.isPending} onClick={() => test.mutate(undefined, { onError: toastFailure })}>
        Send a test
      </Button>
      <DialogButton label="Edit" title={`Edit ${channel.name}`} submit="Save" onSubmit={edit}>
        <ChannelFields channel={channel} />
      </DialogButton>
      <DialogButton
        label="Remove"
        title={`Remove ${channel.name}?`}
        submit="Remove"
        danger
        onSubmit={() => request("DELETE /projects/:project/channels/:id", { params })}
      >
        <p>It gets no more messages.</p>
      </DialogButton>
    </>
  );
}

const channelColumns: Column<Channel>[] = [
  {
    title: "Channel",
    cell: ({ name, kind, target, goneAt }) => (
      <>
        <NameOver name={name} detail={`${channelKinds[kind]} to ${target}`} />
        {goneAt && (
          <div className="meta">
            <span className="tag bad">Stopped</span>
            <span>
              It answered 410 Gone <Time at={goneAt} />. A test that arrives resumes it.
            </span>
          </div>
        )}
      </>
    ),
  },
  {
    title: "Told about",
    wideOnly: true,
    cell: ({ events }) => <span className="small">{events.map((event) => eventLabels[event]).join(", ")}</span>,
  },
  actionsColumn("36%", (channel) => <ChannelActions channel={channel} />),
];

const outcomes = {
  delivered: <span className="tag good">Delivered</span>,
  pending: <span className="tag warn">Pending</span>,
  failed: <span className="tag bad">Failed</span>,
};

const deliveryColumns: Column<Delivery>[] = [
  { title: "Queued", width: 150, wideOnly: true, cell: ({ createdAt }) => <Time at={createdAt} /> },
  { title: "Message", cell: ({ title, channel }) => <NameOver name={title} detail={`To ${channel}`} /> },
  {
    title: "Outcome",
    cell: ({ state, attempts, nextAttemptAt, error }) => (
      <div className="meta">
        {outcomes[state]}
        <span>{plural(attempts, "attempt")}</span>
        {state === "pending" && nextAttemptAt && (
          <span>
            next <Time at={nextAttemptAt} />
          </span>
        )}
        {error && <span>{error}</span>}
      </div>
    ),
  },
];

export function Notifications() {
  const params = { project: useProject().name };
  const channels = usePages("GET /projects/:project/channels", { params });
  const deliveries = usePages("GET /projects/:project/deliveries", { params }, { refetchInterval: 5000 });
  const [secret, setSecret] = useState<string | null>(null);
  const create = async (fields: Fields) =>
    setSecret((await request("POST /projects/:project/channels", { params, body: readNewChannel(fields) })).secret);
  const add = (
    <DialogButton label="Add a channel" icon={<Plus />} title="Add a channel" submit="Add" onSubmit={create}>
      <ChannelFields />
    </DialogButton>
  );
  return (
    <>
      <Panel title="Channels" about="One message for a run, and only when something is new" actions={add}>
        {secret && <ShownOnce label="The signing secret" secret={secret} onDone={() => setSecret(null)} />}
        <PagedTable
          label="Channels"
          pages={channels}
          columns={channelColumns}
          keyOf={({ id }) => id}
          empty={<Empty title="Nobody is told yet">Add a chat webhook, a signed webhook or e-mail.</Empty>}
        />
      </Panel>
      <Panel title="Delivery log">
        <PagedTable
          label="Deliveries"
          pages={deliveries}
          columns={deliveryColumns}
          keyOf={({ id }) => id}
          empty={<Empty title="Nothing has been sent">Send a test to try a channel.</Empty>}
        />
      </Panel>
    </>
  );
}
