import type { Finding } from "@driftsift/contract";
import { Checkbox, NativeSelect, Radio, Textarea, TextInput } from "@mantine/core";
import { useState } from "react";
import { useApi } from "../../api/hooks.ts";
import { type Fields, FormDialog } from "../../components/form.tsx";
import { Loaded, Note } from "../../components/states.tsx";
import { useProject } from "../../shell/project.ts";
import { useSession } from "../../shell/session.tsx";
import { plural } from "../../text/format.ts";
import { optionsOf, resolutionLabels, verdictLabels } from "../../text/labels.ts";
import { dayEdge, dayFromToday } from "../../text/time.ts";
import { keyIn, keysOf } from "../../url/url-state.ts";
import type { Edit } from "./decisions.ts";

interface DecisionProps {
  targets: readonly Finding[];
  onDecide: (edit: Edit, done: string) => Promise<unknown>;
  onClose: () => void;
}

const nameOf = (targets: readonly Finding[]) =>
  targets.length === 1 ? `“${targets[0]?.task}”` : plural(targets.length, "finding");

function HostPicker({
  hosts,
  picked,
  onChange,
}: {
  hosts: string[];
  picked: string[];
  onChange: (next: string[]) => void;
}) {
  const [filter, setFilter] = useState("");
  const matches = hosts.filter((host) => host.toLowerCase().includes(filter.trim().toLowerCase()));
  return (
    <Checkbox.Group
      label="Hosts to mute"
      value={picked}
      onChange={onChange}
      description={`${picked.length} of ${plural(hosts.length, "host")} chosen.`}
    >
      {hosts.length > 8 && (
        <TextInput
          size="xs"
          mb={8}
          aria-label="Filter hosts"
          placeholder="Filter hosts"
          onChange={(event) => setFilter(event.currentTarget.value)}
        />
      )}
      <div className="stack tight host-picker">
        {matches.slice(0, 100).map((host) => (
          <Checkbox key={host} size="xs" value={host} label={host} py={3} />
        ))}
        {matches.length > 100 && <span className="dim small">Filter to see the rest.</span>}
      </div>
    </Checkbox.Group>
  );
}

function MuteReach({ id }: { id: string | undefined }) {
  const { data } = useApi("GET /findings/:id", { params: { id: id ?? "" } }, { enabled: id !== undefined });
  if (data?.groups.some(({ indistinct }) => indistinct)) {
    return (
      <Note tone="warn">
        The output does not show what differs, so edits cannot be told apart: this mute also covers any other edit that
        looks the same. Run the checks with <code>--diff</code> where the module has one.
      </Note>
    );
  }
  return (
    <p className="dim small">
      A mute covers only the evidence that you see now. {data ? "A" : "Where the output shows what differs, a"}{" "}
      different edit reopens the finding.
    </p>
  );
}

function MuteDialog({ targets, onDecide, onClose }: DecisionProps) {
  const hosts = targets.length === 1 ? (targets[0]?.hosts ?? []) : [];
  const [scope, setScope] = useState<string[] | null>(null);
  const mute = async (fields: Fields) => {
    if (scope?.length === 0) throw new Error("Choose at least one host.");
    return onDecide(
      {
        state: "muted",
        reason: fields.text("reason"),
        until: dayEdge(fields.text("until"), "end") ?? null,
        hosts: scope,
      },
      "Muted",
    );
  };
  return (
    <FormDialog title={`Mute ${nameOf(targets)}`} submit="Mute" onSubmit={mute} onClose={onClose}>
      <MuteReach id={targets.length === 1 ? targets[0]?.id : undefined} />
      <TextInput name="reason" label="Reason" maxLength={2000} required data-autofocus />
      <TextInput
        name="until"
        type="date"
        label="Until"
        min={dayFromToday(0)}
        max="9999-12-31"
        description="Leave it empty for no end."
      />
      {hosts.length > 1 && (
        <Checkbox label="Only on some hosts" checked={scope !== null} onChange={() => setScope(scope ? null : [])} />
      )}
      {scope && <HostPicker hosts={hosts} picked={scope} onChange={setScope} />}
    </FormDialog>
  );
}

const resolutions = {
  reverted: "The host is back as the playbook wants it.",
  adopted: "The playbook now asks for this.",
  expected: "Known, and nothing to change.",
  "wrong-verdict": "Your verdict applies to the same evidence in later runs.",
};

function CloseDialog({ targets, onDecide, onClose }: DecisionProps) {
  const [chosen, setChosen] = useState("reverted");
  const verdicts = optionsOf(verdictLabels).filter(({ value }) => !targets.every(({ kind }) => kind === value));
  const close = (fields: Fields) => {
    const [resolution, verdict] = [keyIn(resolutions, chosen), keyIn(verdictLabels, fields.text("verdict"))];
    return onDecide(
      { state: "closed", resolution, verdict, reason: fields.text("reason").trim() || undefined },
      "Closed",
    );
  };
  return (
    <FormDialog title={`Close ${nameOf(targets)}`} submit="Close" onSubmit={close} onClose={onClose}>
      {targets.some(({ state }) => state === "muted") && <Note>Closing a muted finding ends its mutes.</Note>}
      <Radio.Group label="Why" value={chosen} onChange={setChosen}>
        <div className="stack">
          {keysOf(resolutions).map((value) => (
            <Radio
              key={value}
              value={value}
              label={resolutionLabels[value]}
              description={resolutions[value]}
              data-autofocus={value === "reverted" || undefined}
            />
          ))}
        </div>
      </Radio.Group>
      {chosen === "wrong-verdict" && <NativeSelect name="verdict" label="It should have been" data={verdicts} />}
      <Textarea name="reason" label="Note (optional)" maxLength={2000} />
    </FormDialog>
  );
}

function AssignDialog({ targets, onDecide, onClose }: DecisionProps) {
  const { user } = useSession();
  const members = useApi("GET /projects/:project/members", {
    params: { project: useProject().name },
    query: { limit: 500 },
  });
  const others =
    members.data?.items.filter(({ id, role, disabled }) => id !== user.id && role !== "viewer" && !disabled) ?? [];
  const assign = (fields: Fields) => {
    const assignee = fields.text("assignee") || null;
    return onDecide({ assignee }, assignee ? "Assigned" : "Unassigned");
  };
  const choices = [
    { value: user.id, label: `${user.name} (you)` },
    ...others.map(({ id, name }) => ({ value: id, label: name })),
    { value: "", label: "Nobody" },
  ];
  return (
    <FormDialog title={`Assign ${nameOf(targets)}`} submit="Assign" onSubmit={assign} onClose={onClose}>
      <NativeSelect name="assignee" label="Assignee" data={choices} data-autofocus />
      <Loaded query={members}>{() => null}</Loaded>
    </FormDialog>
  );
}

export const dialogs = { mute: MuteDialog, close: CloseDialog, assign: AssignDialog };
