import "./rules.css";
import { useApi } from "../../api/hooks.ts";
import { LabelledMark } from "../../components/mark.tsx";
import { Page, Panel } from "../../components/page.tsx";
import { Sentence } from "../../components/sentence.tsx";
import { Loaded } from "../../components/states.tsx";
import { useUrlState } from "../../url/url-state.ts";

const bringIntoView = (row: HTMLLIElement | null) => {
  // After the router has put the new page at its top.
  if (row) requestAnimationFrame(() => row.scrollIntoView({ block: "center" }));
};

export default function RulesPage() {
  const rules = useApi("GET /rules", {});
  const [{ rule: current }] = useUrlState();
  return (
    <Page
      title="How a verdict is reached"
      about="Each change is held against these rules from the top. The first that applies gives its verdict."
    >
      <Loaded query={rules}>
        {({ items }) =>
          [...new Set(items.map(({ section }) => section))].map((title) => (
            <Panel key={title} title={title.replaceAll("`", "")}>
              <ol className="rows">
                {items
                  .filter(({ section }) => section === title)
                  .map(({ id, verdict, when }) => (
                    <li
                      key={id}
                      className="rule"
                      aria-current={id === current || undefined}
                      ref={id === current ? bringIntoView : undefined}
                    >
                      <span className="mono">{id}</span>
                      <LabelledMark of={verdict} />
                      <p>
                        <Sentence text={when} />
                      </p>
                    </li>
                  ))}
              </ol>
            </Panel>
          ))
        }
      </Loaded>
    </Page>
  );
}
