import { brotliDecompressSync } from "node:zlib";
import { sql } from "kysely";

/** @typedef {import("kysely").Kysely<unknown>} Db */

/**
 * @template Row
 * @param {Db} db
 * @param {import("kysely").RawBuilder<unknown>} query
 */
const rowsOf = async (db, query) => /** @type {Row[]} */ ((await query.execute(db)).rows);

/** @param {{ mutes: { fingerprints: string[] }[] } | null | undefined} standing */
const mutedIn = (standing) => standing?.mutes.flatMap(({ fingerprints }) => fingerprints) ?? [];

/**
 * Every fingerprint that a finding holds, or that a decision on it has held.
 * @param {Db} db
 * @param {number} findingId
 * @returns {Promise<string[]>}
 */
async function fingerprintsOf(db, findingId) {
  /** @type {{ body: Buffer }[]} */
  const findings = await rowsOf(db, sql`select body from findings where id = ${findingId}`);
  /** @type {{ standing: string | null }[]} */
  const edits = await rowsOf(db, sql`select standing from finding_edits where finding_id = ${findingId}`);
  /** @type {{ fingerprint: string }[]} */
  const corrections = await rowsOf(
    db,
    sql`select fingerprint from corrections
    where edit_id in (select id from finding_edits where finding_id = ${findingId})`,
  );
  return [
    ...findings.flatMap(({ body }) => {
      const { hosts, standing } = JSON.parse(brotliDecompressSync(body).toString());
      return [...hosts.map((/** @type {string[]} */ host) => host[1]), ...mutedIn(standing)];
    }),
    ...edits.flatMap(({ standing }) => mutedIn(JSON.parse(standing ?? "null"))),
    ...corrections.map(({ fingerprint }) => fingerprint),
  ];
}

/**
 * The fingerprints that are in use get a row without facts: judging the runs again fills them in. Drift goes first, so
 * that a fingerprint in both of a task's findings is noted as drift.
 * @param {Db} db
 */
async function noteEvidenceInUse(db) {
  /** @type {{ id: number, task: number, kind: string, newest: string | null }[]} */
  const findings = await rowsOf(
    db,
    sql`select id, task_id as task, kind,
    (select max(sort_key) from runs where runs.stream_id = findings.stream_id) as newest
    from findings where kind in ('drift', 'undecided') order by kind`,
  );
  for (const { id, task, kind, newest } of findings) {
    for (const fingerprint of new Set(await fingerprintsOf(db, id))) {
      await sql`insert into known_evidence values (${task}, ${fingerprint}, '[]', ${newest ?? ""}, ${kind})
        on conflict do nothing`.execute(db);
    }
  }
}

/**
 * `facts`, `branches`, `traits` and `hosts` are JSON. Evidence of the first release has its stream's newest run in
 * `former_through`, and its finding's kind in `former_kind`. An environment has a `behind_from` while a late run is being
 * judged into its history, and `news` holds what is to be announced once that is done.
 * @param {{ id: string, text: string }} types
 */
const statements = ({ id, text }) => `
  create table known_evidence (
    task_id integer not null references tasks on delete cascade, fingerprint ${text} not null, facts ${text} not null,
    former_through ${text}, former_kind ${text}, primary key (task_id, fingerprint)
  );
  alter table environments add column branches ${text};
  alter table environments add column behind_from ${text};
  alter table runs add column ended_at ${text};
  create index runs_ended on runs (environment_id, ended_at);
  alter table streams add column traits ${text};
  alter table deliveries add column stream_id integer;
  create index deliveries_stream on deliveries (stream_id, created_at);
  create table news (
    id ${id}, environment_id integer not null references environments on delete cascade,
    task_id integer not null references tasks on delete cascade, run_id integer references runs on delete cascade,
    sort_key ${text} not null, kind ${text} not null, hosts ${text} not null, recurred integer not null
  );
  create index news_environment on news (environment_id);
  create index news_task on news (task_id);
  create index news_run on news (run_id)
`;

/**
 * @param {Db} db
 * @param {{ id: string, text: string }} types
 */
export async function up(db, types) {
  for (const statement of statements(types).split(";")) await sql.raw(statement).execute(db);
  await noteEvidenceInUse(db);
}
