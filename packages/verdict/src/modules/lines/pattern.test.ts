import { expect, test } from "vitest";
import { keepsItsMatch } from "./pattern.ts";

const cases = [
  ["^(OPTS=.*)$", "\\1 -x"],
  ['^(OPTS=")(.*)"$', '\\1\\2 -x"'],
  ["quiet", "quiet audit=1"],
  ["$", " quiet"],
  ['"$', ' -x"'],
  ["^OPTS\\s*=", "OPTS=-x "],
  ["^(.*telnet.*)$", "#\\1"],
  ["^(telnet.*)$", "#\\1"],
  ["^#(telnet.*)", "\\1"],
  ["^(threads)=.*", "\\1=8"],
  ["(threads=)(\\d+)", "\\g<1>8"],
  ["^threads=\\d+", "threads=8"],
  ["^quiet$", "quiet audit=1"],
  ["quiet(?! audit)", "quiet audit=1"],
  ["^([^#].*)$", "#\\1"],
  ["yes", "no"],
];
const file = 'OPTS="-s"\nquiet\ntelnet on\n#telnet off\nthreads=2\nyes';

test.each(cases)("agrees with running %s and %s twice", (pattern, replacement) => {
  const edit = (text: string) =>
    text.replace(new RegExp(pattern, "gm"), replacement.replace(/\\(?:g<)?(\d)>?/g, "$$0$1"));
  expect(keepsItsMatch(pattern, replacement)).toBe(edit(edit(file)) !== edit(file));
});
