import type { Description } from "../module.ts";
import { named } from "../naming.ts";

export default [
  { names: ["google.cloud.gcp_compute_firewall"], target: named({ by: ["name"], apart: ["project"], echo: "name" }) },
] satisfies Description[];
