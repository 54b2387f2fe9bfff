import { capitalised, subject } from "../../evidence/sighting.ts";
import { clip } from "../../text/wording.ts";
import type { Cause } from "../cause.ts";
import page from "./page.md?raw";

export const unstableOrder: Cause = {
  id: "unstable-order",
  page,
  explain(change) {
    if (change.request.kind !== "reordered") return null;
    const what = capitalised(subject(change));
    return change.request.noise.length
      ? `${what} gets the same entries as before, in another order.`
      : `${what} goes back and forth between the same few checksums, as it does when a list has no fixed order.`;
  },
  advise({ request }) {
    const line = request.noise[0]?.after?.text;
    return {
      fix: "Sort the list, set or dictionary that this line comes from.",
      snippet: "{% for entry in entries | sort %}\n",
      warning: "If the order is meant to differ between hosts, use `shuffle(seed=inventory_hostname)`.",
      offendingLine: line === undefined ? null : clip(line, 500),
    };
  },
};
