import { createRootRoute, createRoute, createRouter, lazyRouteComponent as lazy } from "@tanstack/react-router";
import { Crashed, NotFound } from "./shell/dead-ends.tsx";
import { Home } from "./shell/home.tsx";
import { ProjectShell } from "./shell/project-shell.tsx";
import { SignedIn } from "./shell/session.tsx";
import { queryString } from "./url/query-string.ts";

const root = createRootRoute();
const signedIn = createRoute({ getParentRoute: () => root, id: "signed-in", component: SignedIn });
const project = createRoute({ getParentRoute: () => signedIn, path: "projects/$project", component: ProjectShell });

const publicPages = {
  "sign-in": lazy(() => import("./pages/sign-in/sign-in-page.tsx")),
  join: lazy(() => import("./pages/sign-in/join-page.tsx")),
};

const projectPages = {
  "/": lazy(() => import("./pages/overview/overview-page.tsx")),
  review: lazy(() => import("./pages/review/review-page.tsx")),
  summary: lazy(() => import("./pages/summary/summary-page.tsx")),
  runs: lazy(() => import("./pages/runs/runs-page.tsx")),
  "runs/$id": lazy(() => import("./pages/run/run-page.tsx")),
  "runs/$id/compare": lazy(() => import("./pages/compare/compare-page.tsx")),
  plans: lazy(() => import("./pages/plans/plans-page.tsx")),
  "plans/$id": lazy(() => import("./pages/plans/plan-page.tsx")),
  "git-status": lazy(() => import("./pages/git-status/git-status-page.tsx")),
  differences: lazy(() => import("./pages/differences/differences-page.tsx")),
  noise: lazy(() => import("./pages/noise/noise-page.tsx")),
  "tasks/$id": lazy(() => import("./pages/task/task-page.tsx")),
  rules: lazy(() => import("./pages/rules/rules-page.tsx")),
  hosts: lazy(() => import("./pages/hosts/hosts-page.tsx")),
  "hosts/$id": lazy(() => import("./pages/hosts/host-page.tsx")),
  settings: lazy(() => import("./pages/settings/settings-page.tsx")),
  installation: lazy(() => import("./pages/settings/installation-page.tsx")),
};

const routeTree = root.addChildren([
  ...Object.entries(publicPages).map(([path, component]) =>
    createRoute({ getParentRoute: () => root, path, component }),
  ),
  signedIn.addChildren([
    createRoute({ getParentRoute: () => signedIn, path: "/", component: Home }),
    project.addChildren(
      Object.entries(projectPages).map(([path, component]) =>
        createRoute({ getParentRoute: () => project, path, component }),
      ),
    ),
  ]),
]);

export const router = createRouter({
  routeTree,
  // The default reads values as JSON, which turns a host named 007 or true into something else.
  parseSearch: (search) => Object.fromEntries(new URLSearchParams(search)),
  stringifySearch: queryString,
  scrollRestoration: true,
  defaultPreload: "intent",
  defaultRemountDeps: ({ params }) => params,
  defaultNotFoundComponent: NotFound,
  defaultErrorComponent: Crashed,
});
