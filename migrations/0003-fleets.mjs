import { sql } from "kysely";

/**
 * `branches`, `traits` and `hosts` are JSON. An environment has a `behind_from` while a late run is being judged into
 * its history, and `news` holds what is to be announced once that is done.
 * @param {{ id: string, text: string }} types
 */
const statements = ({ id, text }) => `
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
 * @param {import("kysely").Kysely<unknown>} db
 * @param {{ id: string, text: string }} types
 */
export async function up(db, types) {
  for (const statement of statements(types).split(";")) await sql.raw(statement).execute(db);
}
