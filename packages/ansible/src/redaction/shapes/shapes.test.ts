import { expect, test } from "vitest";
import { createRedactor, redactionMarker } from "../../index.ts";
import { finderOf, isGuess, SHAPES } from "./index.ts";

const { text: redact } = createRedactor({ key: "test" });
const outline = (text: string) => redact(text).replace(new RegExp(redactionMarker, "g"), "§");

test.each(SHAPES)("removes the secret, and only that, from $example", (shape) => {
  // Only a shape that is unsure of the place may need a secret that looks like one.
  const secret = isGuess(shape) ? "Zq7made9upXw" : "swordfish";
  const text = shape.example.replaceAll("§", secret).replace(/[«»]/g, "");
  const expected = shape.example.replace(/«.*?»/g, "§");
  const spans: [number, number][] = [];
  finderOf({ ...shape, reach: 9 })(text, spans, [text.length - 1]);
  expect(text.slice(...(spans[0] ?? [0, 0]))).toBe(/«(.*?)»/.exec(shape.example)?.[1] ?? secret);
  expect(outline(text)).toBe(expected);
  expect(outline(`# é\r\n${text.replaceAll("\n", "\r\n")}\r\n`)).toBe(
    `# é\r\n${expected.replaceAll("\n", "\r\n")}\r\n`,
  );
  const filler = "# nothing\n".repeat(60);
  expect(outline(`${filler}${text.replace(secret, `${secret}x`)}\n${filler}${text}\n${filler}`)).toBe(
    `${filler}${expected}\n${filler}${expected}\n${filler}`,
  );
  expect(redact(redact(text))).toBe(redact(text));
});

test.each([
  "mysql -u root \\\n    -p§ \\\n    app",
  "curl -fsS \\\r\n  -u \\\r\n  app:§ https://example.org",
  "docker \\\n  login -u ci \\\n  -p \\\n  § example.org",
  "app \\\n  --password \\\n  § \\\n  --verbose",
  "acmectl \\\n-u bob \\\n-p § \\\n--force",
  "echo § \\\n  | passwd --stdin bob",
  "ConvertTo-SecureString `\n  -String '§' `\n  -AsPlainText",
])("follows a command onto its next line: %j", (syntax) => {
  expect(outline(syntax.replace("§", "swordfish"))).toBe(syntax);
});

test.each(["acmectl set-password bob § --force", "login bob §", "auth local bob § admin"])(
  "removes what looks like a password soon after a word that announces one: %j",
  (syntax) => {
    expect(outline(syntax.replace("§", "Zq7made9upXw"))).toBe(syntax);
  },
);
