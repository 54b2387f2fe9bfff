import type { CauseId } from "@driftsift/contract";
import Markdown from "react-markdown";
import remarkGfm from "remark-gfm";
import { useApi } from "../../api/hooks.ts";
import { Panel } from "../../components/page.tsx";
import { Loaded } from "../../components/states.tsx";
import { causeLabel } from "../../text/labels.ts";

/** The only Markdown on any page. It ships with the product, and holds nothing from a run. */
export default function CausePage({ cause }: { cause: CauseId }) {
  const causes = useApi("GET /causes", {});
  return (
    <Panel title={`About this cause: ${causeLabel(cause).toLowerCase()}`}>
      <div className="padded stack prose">
        <Loaded query={causes}>
          {({ items }) => (
            <Markdown remarkPlugins={[remarkGfm]} components={{ h2: "h3", h3: "h4" }} disallowedElements={["h1"]}>
              {items.find(({ id }) => id === cause)?.markdown}
            </Markdown>
          )}
        </Loaded>
      </div>
    </Panel>
  );
}
