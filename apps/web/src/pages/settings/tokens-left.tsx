import type { Token } from "@driftsift/contract";
import { Checkbox } from "@mantine/core";
import { type Pages, usePages } from "../../api/hooks.ts";
import type { Fields } from "../../components/form.tsx";
import { LoadMore } from "../../components/load-more.tsx";
import { Loaded } from "../../components/states.tsx";
import { Ago } from "../../components/time.tsx";
import { useProject } from "../../shell/project.ts";

export const revokesTokens = (fields: Fields) => fields.text("revokeTokens") !== "";

function Offer({ tokens, label }: { tokens: Pages<Token & { project?: string }>; label: string }) {
  return (
    <Loaded query={tokens}>
      {(items) =>
        items.length > 0 && (
          <>
            <p>This account made these tokens, which work until they are revoked:</p>
            <ul className="panel rows" aria-label="Their tokens">
              {items.map(({ id, name, scope, project, lastUsedAt }) => (
                <li key={id}>
                  <div className="title">{name}</div>
                  <div className="dim small">
                    Scope {scope}
                    {project && ` in ${project}`}. Last used: <Ago at={lastUsedAt} />
                  </div>
                </li>
              ))}
            </ul>
            <LoadMore pages={tokens} />
            <Checkbox name="revokeTokens" label={label} description="A CI job that uses one needs a new token then." />
          </>
        )
      }
    </Loaded>
  );
}

/** For the dialog that takes somebody's role. */
export function TokensLeftInProject({ userId }: { userId: string }) {
  const parts = { params: { project: useProject().name }, query: { maker: userId } };
  return <Offer tokens={usePages("GET /projects/:project/tokens", parts)} label="Revoke these tokens too" />;
}

export function TokensLeftAnywhere({ userId }: { userId: string }) {
  const tokens = usePages("GET /users/:id/tokens", { params: { id: userId } });
  return <Offer tokens={tokens} label="Revoke them too, wherever this leaves them no admin" />;
}
