import { type Client, newProjectName } from "./client.ts";
import { daysAgo, scriptedRun, wanted } from "./fleet.ts";

export const edit = "workers 4\nlog_level debug\n";
export const otherEdit = "workers 64\nlog_level info\n";

/** A project whose three hosts were applied clean. Each further run starts an hour after the last, unless told when. */
export async function startStory(
  admin: Client,
  { start = daysAgo(3), taskName = undefined as string | undefined } = {},
) {
  const project = newProjectName();
  let at = start;
  function play(
    found: Record<string, string | null | undefined>,
    options: { check?: boolean; at?: Date; hours?: number; noisy?: boolean },
  ) {
    if (!options.at) at = new Date(+at + (options.hours ?? 1) * 3_600_000);
    const hosts = Object.entries({ a: wanted, b: wanted, c: wanted, ...found }).filter(
      ([, text]) => text !== undefined,
    );
    const { text, params } = scriptedRun({ at, taskName, ...options, found: Object.fromEntries(hosts) });
    return admin.upload(project, text, params);
  }
  const findings = (query = "kind=drift") => admin.all(`/projects/${project}/findings?${query}`);
  await play({}, {});
  return {
    project,
    start,
    findings,
    /** Hosts that are not named are clean; one that is `undefined` is left out of the run. */
    check: (found = {}, options = {}) => play(found, { ...options, check: true }),
    apply: (found = {}, options = {}) => play(found, options),
    finding: async () => (await findings())[0],
    decide: async (body: object, as: Client = admin) => as.ok("PATCH", `/findings/${(await findings())[0].id}`, body),
  };
}
