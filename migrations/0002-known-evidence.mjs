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
 * Decisions come to cover facts. `facts` is a JSON list. The fingerprints that are in use get a row without any, and
 * with their stream's newest run in `former_through`: judging the runs again fills the facts in.
 * @param {Db} db
 * @param {{ text: string }} types
 */
export async function up(db, { text }) {
  await sql
    .raw(`create table known_evidence (
      task_id integer not null references tasks on delete cascade, fingerprint ${text} not null, facts ${text} not null,
      former_through ${text}, primary key (task_id, fingerprint)
    )`)
    .execute(db);

  /** @type {{ id: number, task: number, newest: string | null }[]} */
  const findings = await rowsOf(
    db,
    sql`select id, task_id as task,
    (select max(sort_key) from runs where runs.stream_id = findings.stream_id) as newest
    from findings where kind in ('drift', 'undecided')`,
  );
  for (const { id, task, newest } of findings) {
    for (const fingerprint of new Set(await fingerprintsOf(db, id))) {
      await sql`insert into known_evidence values (${task}, ${fingerprint}, '[]', ${newest ?? ""})
        on conflict do nothing`.execute(db);
    }
  }
}
