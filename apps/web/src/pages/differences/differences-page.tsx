import { Autocomplete, NativeSelect } from "@mantine/core";
import { useState } from "react";
import { useApi } from "../../api/hooks.ts";
import { Page } from "../../components/page.tsx";
import { Empty, Loaded } from "../../components/states.tsx";
import { useProject } from "../../shell/project.ts";
import { useUrlState } from "../../url/url-state.ts";
import { RequestDifferences } from "./request-differences.tsx";

interface SideProps {
  side: "left" | "right";
  label: string;
  environment: string;
  environments: readonly string[];
}

function SideFields({ side, label, environment, environments }: SideProps) {
  const [url, update] = useUrlState();
  const hostKey = `${side}_host`;
  const [typed, setTyped] = useState(url[hostKey] ?? "");
  const query = { environment, q: typed, sort: "name", limit: 20 } as const;
  const hosts = useApi(
    "GET /projects/:project/hosts",
    { params: { project: useProject().name }, query },
    { keepPrevious: true },
  );
  function type(text: string) {
    setTyped(text);
    if (text === "") void update({ [hostKey]: undefined });
  }
  return (
    <fieldset
      className="row"
      style={{ border: 0, padding: 0, margin: 0, flex: "1 1 320px", alignItems: "end" }}
      aria-label={label}
    >
      <NativeSelect
        className="grow"
        label={label}
        value={environment}
        data={environments}
        onChange={(event) => update({ [side]: event.currentTarget.value, [hostKey]: undefined })}
      />
      <Autocomplete
        className="grow"
        aria-label="Host"
        placeholder="All hosts"
        maxLength={200}
        value={typed}
        data={hosts.data?.items.map(({ name }) => name) ?? []}
        onChange={type}
        onOptionSubmit={(name) => update({ [hostKey]: name })}
        selectFirstOptionOnChange
      />
    </fieldset>
  );
}

function Sides({ environments }: { environments: readonly string[] }) {
  const [url] = useUrlState();
  const usualLeft = environments.find((name) => /^stag/i.test(name)) ?? environments[0];
  const others = environments.filter((name) => name !== usualLeft);
  const left = url.left ?? usualLeft;
  const right = url.right ?? others.find((name) => /^prod/i.test(name)) ?? others[0] ?? usualLeft;
  if (!left || !right) return <Empty title="No runs yet" />;
  const { left_host, right_host } = url;
  const isOneSide = left === right && left_host === right_host;
  return (
    <>
      <div className="row" style={{ gap: 16 }}>
        <SideFields
          key={`left ${left} ${left_host}`}
          side="left"
          label="Compare"
          environment={left}
          environments={environments}
        />
        <SideFields
          key={`right ${right} ${right_host}`}
          side="right"
          label="With"
          environment={right}
          environments={environments}
        />
      </div>
      {isOneSide ? (
        <Empty title="Pick two environments, or two hosts" />
      ) : (
        <RequestDifferences query={{ left, right, left_host, right_host }} />
      )}
    </>
  );
}

export default function DifferencesPage() {
  const facets = useApi("GET /projects/:project/facets", { params: { project: useProject().name } });
  return (
    <Page
      title="Compare environments or hosts"
      about="What the playbooks ask for on each side, with host names and known noise set aside."
    >
      <Loaded query={facets}>{({ environments }) => <Sides environments={environments} />}</Loaded>
    </Page>
  );
}
