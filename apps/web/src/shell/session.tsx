import type { Session, User } from "@driftsift/contract";
import { Navigate, Outlet } from "@tanstack/react-router";
import { createContext, use, useState } from "react";
import { request } from "../api/client.ts";
import { useApi } from "../api/hooks.ts";
import { Loaded } from "../components/states.tsx";

const SessionContext = createContext<(Session & { user: User }) | null>(null);

export function useSession() {
  const session = use(SessionContext);
  if (!session) throw new Error("useSession needs a signed-in page");
  return session;
}

/** Loads a page afresh, so that nothing read as one person is left for the next. */
export function startOver(path: string) {
  sessionStorage.clear();
  location.assign(path);
}

export const signOut = () => request("DELETE /session", {}).then(() => startOver("/sign-in"));

function ToSignIn() {
  const [next] = useState(location.pathname + location.search);
  return <Navigate to="/sign-in" search={next === "/" ? {} : { next }} replace />;
}

export function SignedIn() {
  return (
    <Loaded query={useApi("GET /session", {})}>
      {({ user, ...session }) =>
        user ? (
          <SessionContext value={{ ...session, user }}>
            <Outlet />
          </SessionContext>
        ) : (
          <ToSignIn />
        )
      }
    </Loaded>
  );
}
