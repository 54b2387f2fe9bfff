import { expect, it } from "vitest";
import { createAdmission } from "./admission.ts";

const patient = new AbortController().signal;

it("lets uploads in while they fit, queues the next, and turns the rest away with a time to retry", async () => {
  const admission = createAdmission(10, 1);
  const leave = await admission.enter(8, patient);
  const waiting = admission.enter(5, patient);
  await expect(admission.enter(1, patient)).rejects.toMatchObject({ status: 503, retryAfterSeconds: 2 });
  expect(admission.load()).toEqual({ active: 1, waiting: 1 });
  leave();
  (await waiting)();
  expect(admission.load()).toEqual({ active: 0, waiting: 0 });
});

it("gives the place of a client that hung up to the next", async () => {
  const admission = createAdmission(10, 5);
  await admission.enter(8, patient);
  const hangUp = new AbortController();
  const gone = admission.enter(5, hangUp.signal);
  const next = admission.enter(2, patient);
  hangUp.abort();
  await expect(gone).rejects.toBeDefined();
  await next;
  expect(admission.load()).toEqual({ active: 2, waiting: 0 });
});
