import { someOf } from "../text/wording.ts";

/** Once is a rebuild. */
const timesOfHabit = 2;

export function warningsAbout(replaced: readonly { host: string; inARow: number }[]): string[] {
  const namesOf = (habit: boolean) =>
    someOf(replaced.flatMap(({ host, inARow }) => (inARow >= timesOfHabit === habit ? host : [])));
  const [once, always] = [namesOf(false), namesOf(true)];
  return [
    once &&
      `The facts show another machine behind ${once} than in the last run, so its changes count as setting it up.`,
    always &&
      `The facts show another machine behind ${always} in run after run, so no drift can be found there. ` +
        "If several machines share the name, as under ansible-pull, give each its own with the upload parameter `host`. " +
        "If it is built anew for each job, declare the runs `fresh`.",
  ].filter(Boolean);
}
