import { expect, test } from "vitest";
import { readsClock } from "./clock.ts";

const now = "2027-03-09T14:05:30.000Z";
const reads = (value: string) => readsClock("# made at nothing", `# made at ${value}`, now);

test.each([
  "2027-03-09",
  "2027-03-09T14:05:33Z",
  "2027-03-09 15:05:33.123456+01:00",
  "2027/03/09 14:05",
  "2027_03_09_14_05",
  "09.03.2027",
  "9.3.27 14:05",
  "03/09/2027 2:05 PM",
  "20270309",
  "20270309T140533",
  "20270309140533123456",
  "Tue Mar  9 14:05:33 UTC 2027",
  "Tue, 09 Mar 2027 14:05:33 +0000",
  "Tuesday, March 9, 2027",
  "9th March 2027",
  "09/Mar/2027:14:05:33",
  "09-Mar-27",
  "Mar  9 14:05:33",
  "14:05:33",
  "19:35:33",
  "1804601133",
  "1804601133.25",
  "1804601133250",
  "2027-03-10 01:05:33",
])("%s is the time of the run", (value) => expect(reads(value)).toBe(true));

test.each([
  "2027-04-09",
  "2026-03-09",
  "1.2.3",
  "10.3.9.27",
  "Mar 19",
  "14:05",
  "02:05:00",
  "14:25:33",
  "1704601133",
  "20270409",
])("%s is not", (value) => expect(reads(value)).toBe(false));

test("today's date counts only where it is what moved", () => {
  expect(readsClock("2027-03-09 v1", "2027-03-09 v2", now)).toBe(false);
  expect(readsClock("Mar  9 14:01:02", "Mar  9 14:05:33", now)).toBe(true);
});
