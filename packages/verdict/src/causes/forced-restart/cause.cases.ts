import { type CauseCases, copy, module, times } from "../../testing/story.ts";

const service = (state: string, changed = true) => module("systemd", { name: "app", state }, changed);
const handler = { at: "roles/app/handlers/main.yml:1", on: { web1: service("restarted") } };

export default {
  fires: { "a restart": times(2, () => service("restarted")), "a reload": times(2, () => service("reloaded")) },
  mustNot: {
    "a service that was found stopped": ["drift", [service("started", false), service("started")]],
    "a handler": ["follow-up", times(3, () => ({ tasks: [handler, copy("/a", "x", "x")] }))],
  },
} satisfies CauseCases;
