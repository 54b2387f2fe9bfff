import { placedResults } from "@driftsift/ansible";
import { expect, test } from "vitest";
import { judgeInTurn } from "../testing/histories.ts";
import { copy, dayOf, edit, runOf, tell } from "../testing/story.ts";
import { differencesIn } from "./differences.ts";
import { pairsOf } from "./pairs.ts";
import { Requests, textsShownIn } from "./requests.ts";

function requestsOf(result) {
  const judging = judgeInTurn();
  tell([result], judging);
  const requests = new Requests(judging.memory, ["site.yml"]);
  requests.add(judging.memory, "web1");
  return requests;
}

test("a line that both sides have, but not equally often, is a difference", () => {
  const jails = (second) => `[ssh]\nenabled = true\n[web]\nenabled = ${second}\n[mail]\nenabled = false\n`;
  const results = [true, false].map((enabled) => copy("/etc/jail.conf", "", jails(enabled)));
  const stored = placedResults(runOf({ tasks: results }, 0));
  const texts = new Map(stored.flatMap(({ result }) => textsShownIn(result.data, dayOf(0))));
  expect(differencesIn(pairsOf(...results.map(requestsOf)), ["web1"], texts)).toMatchObject([
    {
      lines: [
        { side: "left", text: "enabled = true" },
        { side: "right", text: "enabled = false" },
      ],
    },
  ]);
});

test("an item that only one side has is named by its arguments", () => {
  const allowing = (...users) => ({
    action: "lineinfile",
    changed: true,
    results: users.map((line) => ({
      ...edit("lineinfile", { path: "/etc/cron.allow", line }, "", `${line}\n`),
      item: line,
    })),
  });
  const pairs = pairsOf(requestsOf(allowing("ann", "bob")), requestsOf(allowing("bob")));
  expect(differencesIn(pairs, ["web1"], new Map())).toMatchObject([
    { kind: "only-left", lines: [{ text: "path: /etc/cron.allow" }, { side: "left", text: "line: ann" }] },
  ]);
});
