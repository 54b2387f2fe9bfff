import type { Channel, NewChannel, NotificationEvent } from "@driftsift/contract";
import { Checkbox, NativeSelect, TextInput } from "@mantine/core";
import { useState } from "react";
import type { Fields } from "../../components/form.tsx";
import { optionsOf } from "../../text/labels.ts";
import { keyIn, keysOf } from "../../url/url-state.ts";

export const channelKinds: Record<Channel["kind"], string> = {
  slack: "Slack-compatible webhook",
  teams: "Microsoft Teams",
  webhook: "Signed webhook",
  email: "E-mail",
};

export const eventLabels: Record<NotificationEvent, string> = {
  drift: "New or recurring drift",
  "sensitive-drift": "Sensitive drift",
  noise: "New noise",
  "mute-ended": "A mute ended",
  "stream-silent": "A playbook went silent",
  overdue: "A change has waited too long for an apply",
  assignment: "An assignment",
  "weekly-summary": "Last week's summary, each Monday",
};

export function readNameAndEvents(fields: Fields) {
  const events = keysOf(eventLabels).filter((event) => fields.all("events").includes(event));
  if (events.length === 0) throw new Error("Choose at least one event.");
  return { name: fields.text("name"), events };
}

export function readNewChannel(fields: Fields): NewChannel {
  const kind = keyIn(channelKinds, fields.text("kind")) ?? "webhook";
  if (kind !== "email") return { kind, ...readNameAndEvents(fields), url: fields.text("url").trim() };
  return {
    kind,
    ...readNameAndEvents(fields),
    recipients: fields
      .text("recipients")
      .split(/[\s,;]+/)
      .filter(Boolean),
  };
}

const urlHints: Record<string, string> = {
  slack: "An incoming webhook of Slack, Discord, Mattermost or Rocket.Chat.",
  teams: "From a workflow that starts with “When a Teams webhook request is received”.",
};

function Target() {
  const [kind, setKind] = useState("slack");
  return (
    <>
      <NativeSelect
        name="kind"
        label="Kind"
        data={optionsOf(channelKinds)}
        value={kind}
        onChange={(event) => setKind(event.currentTarget.value)}
      />
      {kind === "email" ? (
        <TextInput key="recipients" name="recipients" label="Recipients" description="Separated by commas." required />
      ) : (
        <TextInput key="url" name="url" type="url" label="URL" description={urlHints[kind]} required />
      )}
    </>
  );
}

/** The fields of a new channel, or those of `channel` that can change. */
export function ChannelFields({ channel }: { channel?: Channel }) {
  const chosen = channel?.events ?? ["drift", "mute-ended", "stream-silent", "overdue"];
  return (
    <>
      <TextInput name="name" label="Name" defaultValue={channel?.name} maxLength={200} required data-autofocus />
      {!channel && <Target />}
      <Checkbox.Group label="Tell it about" defaultValue={chosen}>
        <div className="stack">
          {optionsOf(eventLabels).map(({ value, label }) => (
            <Checkbox key={value} name="events" value={value} label={label} />
          ))}
        </div>
      </Checkbox.Group>
    </>
  );
}
