import { brotliDecompressSync } from "node:zlib";
import { sql } from "kysely";

/** @typedef {import("kysely").Kysely<unknown>} Db */
/** @typedef {{ id: string, text: string, blob: string }} Types */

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
      await sql`insert into known_evidence values (${task}, ${fingerprint}, '[]', ${newest ?? ""}, ${kind}, null)
        on conflict do nothing`.execute(db);
    }
  }
}

/**
 * A correction now says on its edit which evidence it overruled.
 * @param {Db} db
 */
async function noteOverruled(db) {
  /** @type {{ edit: number, fingerprint: string }[]} */
  const corrections = await rowsOf(db, sql`select edit_id as edit, fingerprint from corrections`);
  for (const id of new Set(corrections.map(({ edit }) => edit))) {
    const overrules = corrections.filter(({ edit }) => edit === id).map(({ fingerprint }) => [fingerprint, true]);
    await sql`update finding_edits set overrules = ${JSON.stringify(Object.fromEntries(overrules))}
      where id = ${id}`.execute(db);
  }
}

/** @param {Db} db */
async function fillSortNames(db) {
  /** @type {{ id: number, name: string }[]} */
  const hosts = await rowsOf(db, sql`select id, name from hosts`);
  for (const { id, name } of hosts) {
    const sortName = name.replace(/\d+/g, (digits) => digits.padStart(12, "0"));
    await sql`update hosts set sort_name = ${sortName} where id = ${id}`.execute(db);
  }
}

/**
 * The first release kept a repository's URL as given, in the settings and in the audit log.
 * @param {Db} db
 */
async function dropRepositoryCredentials(db) {
  /** @param {string} url */
  const cleaned = (url) => {
    if (!URL.canParse(url)) return url;
    const { username, password, search, hash, origin, pathname } = new URL(url);
    return username || password || search || hash ? origin + pathname : url;
  };
  /** @type {{ id: number, settings: string }[]} */
  const projects = await rowsOf(db, sql`select id, settings from projects`);
  for (const { id, settings } of projects) {
    const { repositoryUrl, ...others } = JSON.parse(settings);
    if (!repositoryUrl || cleaned(repositoryUrl) === repositoryUrl) continue;
    const now = JSON.stringify({ repositoryUrl: cleaned(repositoryUrl), ...others });
    await sql`update projects set settings = ${now} where id = ${id}`.execute(db);
  }
  /** @type {{ id: number, detail: string }[]} */
  const entries = await rowsOf(db, sql`select id, detail from audit where action = 'project.changed'`);
  for (const { id, detail } of entries) {
    const now = detail.replace(/(?<=repositoryUrl = ).*?(?=, [a-z]+[A-Z]\w+(?: = |,|$)|$)/s, cleaned);
    if (now !== detail) await sql`update audit set detail = ${now} where id = ${id}`.execute(db);
  }
}

/**
 * SQLite cannot drop a constraint, so the table is made again. Dropping it empties the tables that refer to it.
 * @param {Types} types
 */
function withoutOneFindingPerTask({ id, text, blob }) {
  if (!id.includes("autoincrement")) return "alter table findings drop constraint findings_task_id_kind_key";
  const tables = ["findings", "finding_hosts", "finding_edits", "corrections"];
  return `
    ${tables.map((table) => `create table kept_${table} as select * from ${table};`).join("")}
    drop table findings;
    create table findings (
      id ${id}, public_id ${text} not null unique, project_id integer not null references projects on delete cascade,
      stream_id integer not null references streams on delete cascade,
      task_id integer not null references tasks on delete cascade, kind ${text} not null, state ${text} not null,
      assignee_id integer references users on delete set null, version integer not null, last_seen_at ${text} not null,
      opened_at ${text} not null, closed_at ${text}, mute_until ${text}, host_count integer not null,
      urgency integer not null, digest ${text} not null, body ${blob} not null
    );
    ${tables.map((table) => `insert into ${table} select * from kept_${table}; drop table kept_${table};`).join("")}
    create index findings_queue on findings (project_id, state, kind);
    create index findings_stream on findings (stream_id);
    create index findings_mute on findings (mute_until)
  `;
}

/**
 * The first release opened the finding for a corrected verdict with the run that showed it, and not with a decision.
 * Such a correction is anchored before that run, so that judging again opens the finding there too.
 * @param {Types} types
 */
const review = ({ id, text, blob }) => `
  alter table findings add column subject ${text} not null default '';
  alter table findings add column title ${text};
  alter table findings add column sensitive integer not null default 0;
  create unique index findings_subject on findings (task_id, kind, subject);
  update findings set urgency = 3 where urgency = 2 and state != 'muted';
  alter table finding_edits add column overrules ${text};
  alter table corrections add column corrected_from ${text} not null default '';
  alter table corrections add column taken_back_by integer references finding_edits on delete cascade;
  update corrections set corrected_from = (
    select findings.kind from finding_edits join findings on findings.id = finding_id where finding_edits.id = (
      select min(edit_id) from corrections as same
      where same.task_id = corrections.task_id and same.fingerprint = corrections.fingerprint
    )
  );
  update corrections set anchor = substr(from_key, 1, 24) where verdict in ('drift', 'undecided');
  create table finding_steps (
    id ${id}, stream_id integer not null, task_id integer not null references tasks on delete cascade,
    kind ${text} not null, subject ${text} not null, sort_key ${text} not null, body ${blob} not null
  );
  create index finding_steps_run on finding_steps (stream_id, sort_key);
  create index finding_steps_task on finding_steps (task_id);
  alter table run_hosts add column new_drift integer not null default 0;
  update run_hosts set new_drift = drift where drift > 0;
  alter table hosts add column sort_name ${text} not null default '';
  alter table hosts add column inventory_groups ${text} not null default '[]';
  alter table hosts add column groups_seen_at ${text} not null default '';
  alter table hosts add column retired_at ${text} not null default '';
  alter table channels add column summary_through ${text} not null default ''
`;

/**
 * `facts`, `branches`, `traits` and `hosts` are JSON. Evidence of the first release has its stream's newest run in
 * `former_through`, and its finding's kind in `former_kind`. An environment has a `behind_from` while a late run is being
 * judged into its history, and `news` holds what is to be announced once that is done.
 * @param {Types} types
 */
const factsAndFleets = ({ id, text }) => `
  create table known_evidence (
    task_id integer not null references tasks on delete cascade, fingerprint ${text} not null, facts ${text} not null,
    former_through ${text}, former_kind ${text}, subject ${text}, primary key (task_id, fingerprint)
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
 * `reached` is JSON. `made_by` is a name, which a token has too; `maker_id` is set where a person made it.
 * @param {Types} types
 */
const receiversAndMakers = ({ text }) => `
  alter table channels add column held_until ${text} not null default '';
  alter table channels add column gone_at ${text};
  alter table deliveries add column reached ${text} not null default '[]';
  alter table tokens add column made_by ${text};
  alter table tokens add column maker_id integer references users on delete set null;
  alter table links add column made_by ${text};
  alter table links add column maker_id integer references users on delete set null
`;

/**
 * The audit log has the maker's name, in the first such entry since the row was made. A name that two accounts share
 * points to neither.
 * @param {Db} db
 */
async function fillMakers(db) {
  const week = 7 * 24 * 3_600_000;
  for (const { table, time, offset, action } of [
    { table: "tokens", time: "created_at", offset: 0, action: "token.made" },
    { table: "links", time: "expires_at", offset: week, action: "invitation.made" },
  ]) {
    /** @type {{ id: number, project: number, at: string }[]} */
    const rows = await rowsOf(
      db,
      sql`select id, project_id as project, ${sql.ref(time)} as at from ${sql.table(table)} where project_id is not null`,
    );
    for (const { id, project, at } of rows) {
      const madeAt = new Date(Date.parse(at) - offset).toISOString();
      await sql`update ${sql.table(table)} set made_by = (
        select actor from audit where project_id = ${project} and action = ${action} and at >= ${madeAt} order by audit.id limit 1
      ) where id = ${id}`.execute(db);
    }
    await sql`update ${sql.table(table)} set maker_id = (
      select min(users.id) from users where users.name = made_by having count(*) = 1
    )`.execute(db);
  }
}

/**
 * Judging the runs again says how each host stands against git. Until then, and where they are pruned, it is unknown.
 * @param {Types} types
 */
const plansAndLooks = ({ id, text, blob }) => `
  alter table runs add column uncommitted integer not null default 0;
  alter table run_hosts add column git_state ${text} not null default '';
  alter table run_hosts add column git_unseen ${text} not null default '';
  alter table run_hosts add column waiting_since ${text} not null default '';
  create table last_looks (
    host_id integer not null references hosts on delete cascade,
    stream_id integer not null references streams on delete cascade,
    run_id integer not null references runs on delete cascade, sort_key ${text} not null,
    overdue_told ${text} not null default '', primary key (host_id, stream_id)
  );
  create index last_looks_run on last_looks (run_id);
  create table plans (
    id ${id}, public_id ${text} not null unique, project_id integer not null references projects on delete cascade,
    identity ${text} not null, created_at ${text} not null, summary ${text} not null, body ${blob} not null,
    unique (project_id, identity)
  )
`;

/**
 * @param {Db} db
 * @param {Types} types
 */
export async function up(db, types) {
  const statements = [factsAndFleets, withoutOneFindingPerTask, review, receiversAndMakers, plansAndLooks].flatMap(
    (part) => part(types).split(";"),
  );
  for (const statement of statements) await sql.raw(statement).execute(db);
  await noteEvidenceInUse(db);
  await noteOverruled(db);
  await fillSortNames(db);
  await dropRepositoryCredentials(db);
  await fillMakers(db);
}
