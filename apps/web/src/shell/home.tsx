import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Navigate } from "@tanstack/react-router";
import { request } from "../api/client.ts";
import { Doorway } from "../components/doorway.tsx";
import { pagePath } from "../components/links.tsx";
import { Loaded } from "../components/states.tsx";
import { toastFailure } from "../components/toasts.tsx";
import { lastProjectKey } from "./project.ts";
import { signOut, useSession } from "./session.tsx";

/** The project last looked at. A first admin gets one made, and so lands straight on the lines to paste into CI. */
async function landingProject(admin: boolean) {
  const { items } = await request("GET /projects", { query: { limit: 500 } });
  const known = items.find(({ name }) => name === localStorage.getItem(lastProjectKey)) ?? items[0];
  return known ?? (admin ? request("POST /projects", { body: { name: "default" } }) : null);
}

export function Home() {
  const { user } = useSession();
  const landing = useQuery({ queryKey: ["landing"], queryFn: () => landingProject(user.admin), gcTime: 0 });
  return (
    <Loaded query={landing}>
      {(project) =>
        project ? (
          <Navigate to={pagePath(project.name)} replace />
        ) : (
          <Doorway title="No project yet">
            <p>You are signed in as {user.email}, with no role in any project. Ask an admin for an invitation link.</p>
            <Button size="sm" onClick={() => signOut().catch(toastFailure)}>
              Sign out
            </Button>
          </Doorway>
        )
      }
    </Loaded>
  );
}
