import fc from "fast-check";
import { expect, it } from "vitest";
import { shortened } from "./message.ts";
import { asSlack, slackUrl } from "./slack.ts";
import { asTeams } from "./teams.ts";

const url = "https://drift.example.org/projects/infra/review/0123456789abcdef";
const messageOf = (title: string, items: { title: string; text: string }[]) =>
  shortened({
    events: ["drift"],
    project: "infra",
    title,
    url,
    items: items.map((item) => ({ ...item, kind: "drift", url })),
  });

it("stays within each service's size, and names or counts every item", () => {
  const text = fc
    .tuple(fc.constantFrom("a", "&", "@", "漢", "😀", '"', "{{"), fc.nat(900))
    .map(([unit, times]) => unit.repeat(times));
  const property = fc.property(
    text,
    fc.array(fc.record({ title: text, text }), { maxLength: 14, size: "max" }),
    (title, items) => {
      const message = messageOf(title, items);
      const [slack, teams] = [JSON.parse(asSlack(message)).text, asTeams(message)];
      expect(slack.length).toBeLessThanOrEqual(2000);
      expect(Math.max(Buffer.byteLength(teams), Buffer.byteLength(teams, "utf16le"))).toBeLessThanOrEqual(28_000);
      for (const sent of [slack, teams]) {
        const linked = sent.split(url).length - 2;
        expect(linked + Number(/…and (\d+) more/.exec(sent)?.[1] ?? 0)).toBe(items.length);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});

it("shortens quotes before it leaves out a task", () => {
  const items = Array.from({ length: 10 }, (_, index) => ({
    title: `New drift: Task ${index} on web1`,
    text: "x".repeat(600),
  }));
  const { text } = JSON.parse(asSlack(messageOf("Drift in 10 tasks", items)));
  expect(items.filter(({ title }) => !text.includes(`${title}: xxx`))).toEqual([]);
  expect(asSlack(messageOf("Drift in 2 tasks", items.slice(0, 2)))).toContain("x".repeat(600));
});

it("gives Teams users' text only where it reads no Markdown and no date", () => {
  const name = "[x](y) {{DATE(2026-01-01T00:00:00Z)}}";
  const { body } = JSON.parse(asTeams(messageOf(name, [{ title: name, text: name }]))).attachments[0].content;
  const run = { type: "TextRun", text: "[x](y) {\u200b{DATE(2026-01-01T00:00:00Z)}}" };
  expect(body).toMatchObject(Array(3).fill({ type: "RichTextBlock", inlines: [run] }));
});

it("takes a Discord URL as it is copied", () => {
  const copied = "https://discord.com/api/webhooks/123456789012345678/a-B_c";
  expect([copied, `${copied}/slack`, `${copied}?thread_id=1`, url].map(slackUrl)).toEqual([
    `${copied}/slack`,
    `${copied}/slack`,
    `${copied}/slack?thread_id=1`,
    url,
  ]);
});
