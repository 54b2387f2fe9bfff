import { fileUnder, type KnownPlaybook, playbookOf, type Run, traitsOf } from "@driftsift/ansible";
import { type Db, type EnvironmentRow, runBodies, runs, type StreamRow, streams } from "@driftsift/store";

/** A stream has no traits until a run joins it without a declared name. Its last run shows them. */
async function knownAs(db: Db, stream: StreamRow, name: string): Promise<KnownPlaybook> {
  if (stream.traits) return { name: stream.playbook, traits: JSON.parse(stream.traits) };
  const lastId = stream.playbook === name ? stream.lastRunId : null;
  const last = lastId && (await runBodies.load(db, lastId));
  const traits = last ? { ...traitsOf(last, (await runs.byId(db, lastId)).commitId), name } : null;
  return { name: stream.playbook, traits };
}

export async function playbooksIn(db: Db, all: readonly StreamRow[], usualName: string): Promise<KnownPlaybook[]> {
  const known: KnownPlaybook[] = [];
  for (const stream of all) known.push(await knownAs(db, stream, usualName));
  return known;
}

/** The stream of a run whose uploader named no playbook. */
export async function chooseStream(
  db: Db,
  environment: EnvironmentRow,
  run: Run,
  commit: string | null,
  warnings: string[],
): Promise<StreamRow> {
  const usualName = playbookOf(run);
  const all = await streams.inEnvironment(db, environment.id);
  const { name, traits, toldApart } = fileUnder(run, commit, await playbooksIn(db, all, usualName));
  if (toldApart) {
    warnings.push(
      `This is another playbook than the one known as ${usualName}, so its history starts here, as ${name}. ` +
        "If it is the same one, delete this run, and name the playbook with the `playbook` parameter or --playbook.",
    );
  }
  const stream = all.find(({ playbook }) => playbook === name) ?? (await streams.ensure(db, environment, name));
  if (stream.traits !== JSON.stringify(traits)) await streams.update(db, stream.id, { traits: JSON.stringify(traits) });
  return stream;
}
