import { quoted, Subject } from "../../evidence/about.ts";
import { type Cause, offending } from "../cause.ts";
import page from "./page.md?raw";

export default {
  id: "unstable-order",
  page,
  traits: { comesAndGoes: true, teaches: "shuffles" },
  test({ request }) {
    if (request.kind !== "reordered") return null;
    const [first] = request.noise;
    return { line: first ? quoted(first.after?.text ?? "") : null };
  },
  reason: (values) =>
    values.line === null
      ? `${Subject(values)} goes back and forth between the same few checksums, as it does when a list has no fixed order.`
      : `${Subject(values)} gets the same entries as before, in another order.`,
  advise: ({ line }) => ({
    fix: "Add `| sort` where the list, set or dictionary behind this line is looped over or joined.",
    warning: "If the order is meant to differ between hosts, use `shuffle(seed=inventory_hostname)`.",
    ...offending(line),
  }),
} satisfies Cause<{ line: string | null }>;
