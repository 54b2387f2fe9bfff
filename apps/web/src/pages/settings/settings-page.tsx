import { Page, Tabs } from "../../components/page.tsx";
import { Note } from "../../components/states.tsx";
import { useProject } from "../../shell/project.ts";
import { keyIn, useUrlState } from "../../url/url-state.ts";
import { ProjectAudit } from "./audit.tsx";
import { Branches } from "./branches.tsx";
import { General } from "./general.tsx";
import { Invitations } from "./invitations.tsx";
import { Members } from "./members.tsx";
import { Notifications } from "./notifications.tsx";
import { Redaction } from "./redaction.tsx";
import { Retention } from "./retention.tsx";
import { Tokens } from "./tokens.tsx";

const labels = {
  general: "General",
  people: "People",
  tokens: "Tokens",
  notifications: "Notifications",
  data: "Secrets and retention",
  audit: "Audit log",
};

const sections = {
  general: (
    <>
      <General />
      <Branches />
    </>
  ),
  people: (
    <>
      <Members />
      <Invitations />
    </>
  ),
  tokens: <Tokens />,
  notifications: <Notifications />,
  data: (
    <div className="columns even">
      <Redaction />
      <Retention />
    </div>
  ),
  audit: <ProjectAudit />,
};

export default function SettingsPage() {
  const { name, canManage } = useProject();
  const [url] = useUrlState();
  const tab = keyIn(labels, url.tab) ?? "general";
  return (
    <Page title="Settings" about={`Project ${name}`}>
      {canManage ? (
        <>
          <Tabs
            label="Settings"
            labels={labels}
            current={tab}
            stateOf={(key) => ({ tab: key === "general" ? undefined : key })}
          />
          {sections[tab]}
        </>
      ) : (
        <>
          <Note>Only an admin of the project can change its settings.</Note>
          <Members />
        </>
      )}
    </Page>
  );
}
