import { expect, test } from "vitest";
import { Acceptance } from "./accepted.ts";

const noise = {
  kind: "noise",
  task: "acme.web : Mark it",
  source: "roles/acme.web/tasks/main.yml:3",
  cause: "touch",
} as const;

test.each([
  ["role: acme.web", true],
  ["role: acme", false],
  ["{ role: acme.*, cause: touch, reason: theirs }", true],
  ["{ role: acme.web, cause: forced-restart }", false],
  ["task: Mark it", true],
  ["task: 'acme.web : Mark it'", true],
  ["{ task: Mark it, file: site.yml }", false],
])("whether `%s` covers the noise: %s, and never drift", (entry, covers) => {
  const acceptance = new Acceptance(`\uFEFFaccepted:\r\n  - ${entry}`);
  expect(acceptance.covers(noise)).toBe(covers);
  for (const kind of ["drift", "undecided", "silenced", "failed"] as const)
    expect(acceptance.covers({ ...noise, kind })).toBe(false);
});

test.each([
  ["- role: a", "no list"],
  ["accepted: [{ rol: a }]", "key rol"],
  ["accepted: [{ cause: touch }]", "neither a role nor a task"],
  ["accepted: [{ role: a, cause: drift }]", "cause"],
  ["accepted: [{ role: a, task: }]", "needs a text"],
])("`%s` is refused", (text, problem) => {
  expect(() => new Acceptance(text)).toThrow(problem);
});
