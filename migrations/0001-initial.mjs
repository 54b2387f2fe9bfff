import { sql } from "kysely";

/**
 * Times are ISO 8601 text, flags are 0 or 1, and a `body` is Brotli-compressed JSON.
 * A `sort_key` is a run's start followed by its identity: the order in which runs are judged.
 * @param {{ id: string, text: string, blob: string }} types
 */
const statements = ({ id, text, blob }) => `
  create table installation (name ${text} primary key, value ${text} not null);

  create table users (
    id ${id}, email ${text} not null unique, name ${text} not null, password_hash ${text}, sso_subject ${text} unique,
    admin integer not null, disabled integer not null default 0, created_at ${text} not null
  );
  create table sessions (
    hash ${text} primary key, user_id integer not null references users on delete cascade, expires_at ${text} not null
  );
  create table sign_in_attempts (id ${id}, email ${text} not null, address ${text} not null, at ${text} not null);
  create index sign_in_attempts_at on sign_in_attempts (at);

  create table projects (
    id ${id}, name ${text} not null unique, created_at ${text} not null, settings ${text} not null,
    revision integer not null default 0
  );
  create table members (
    project_id integer not null references projects on delete cascade,
    user_id integer not null references users on delete cascade,
    role ${text} not null, from_sso integer not null, primary key (project_id, user_id)
  );
  create table links (
    id ${id}, hash ${text} not null unique, purpose ${text} not null,
    project_id integer references projects on delete cascade, role ${text}, email ${text}, expires_at ${text} not null
  );
  create table tokens (
    id ${id}, project_id integer not null references projects on delete cascade, hash ${text} not null unique,
    name ${text} not null, scope ${text} not null, created_at ${text} not null, expires_at ${text}, last_used_at ${text}
  );
  create table audit (
    id ${id}, project_id integer references projects on delete cascade, at ${text} not null, actor ${text} not null,
    action ${text} not null, detail ${text} not null
  );
  create index audit_project on audit (project_id, id);

  create table environments (
    id ${id}, project_id integer not null references projects on delete cascade, name ${text} not null,
    engine_version integer not null, generation integer not null default 0, pruned_through ${text} not null default '',
    unique (project_id, name)
  );
  create table streams (
    id ${id}, project_id integer not null references projects on delete cascade,
    environment_id integer not null references environments on delete cascade, playbook ${text} not null,
    last_run_id integer, silence_told integer not null default 0, retired integer not null default 0,
    unique (environment_id, playbook)
  );
  create index streams_project on streams (project_id);
  create table hosts (
    id ${id}, project_id integer not null references projects on delete cascade,
    environment_id integer not null references environments on delete cascade, name ${text} not null,
    last_tried_at ${text} not null default '', last_seen_at ${text} not null default '',
    last_clean_at ${text} not null default '', last_drift_at ${text} not null default '',
    drift_count integer not null default 0, retired integer not null default 0, unique (environment_id, name)
  );
  create index hosts_project on hosts (project_id, name);
  create table host_rebuilds (
    id ${id}, environment_id integer not null references environments on delete cascade, host ${text} not null,
    anchor ${text} not null, at ${text} not null
  );
  create index host_rebuilds_host on host_rebuilds (environment_id, host);
  create table tasks (
    id ${id}, project_id integer not null references projects on delete cascade,
    stream_id integer not null references streams on delete cascade, key ${text} not null, name ${text} not null,
    source ${text}, module ${text} not null, role ${text}, handler integer not null, targets ${text} not null,
    commit_id ${text}, sort_key ${text} not null, successor_id integer, unique (stream_id, key)
  );
  create index tasks_project on tasks (project_id);
  create table noise (
    task_id integer primary key references tasks on delete cascade, project_id integer not null,
    stream_id integer not null, status ${text} not null, cause ${text} not null, score double precision not null,
    since ${text} not null, report ${text} not null
  );
  create index noise_project on noise (project_id, status, score);
  create index noise_stream on noise (stream_id);

  create table runs (
    id ${id}, public_id ${text} not null unique, project_id integer not null references projects on delete cascade,
    environment_id integer not null references environments, stream_id integer not null references streams,
    identity ${text} not null, sort_key ${text} not null, started_at ${text} not null, uploaded_at ${text} not null,
    declared_mode ${text}, commit_id ${text}, branch ${text}, ci_url ${text}, fresh integer not null,
    results integer not null, facts ${text} not null, mode ${text} not null default 'apply',
    preview integer not null default 0, has_drift integer not null default 0, summary ${text} not null default '{}',
    pruned integer not null default 0, unique (project_id, identity)
  );
  create index runs_project on runs (project_id, sort_key);
  create index runs_environment on runs (environment_id, sort_key);
  create index runs_stream on runs (stream_id, sort_key);
  create index runs_drift on runs (project_id, has_drift, sort_key);
  create index runs_commit on runs (project_id, commit_id);
  create table run_uploaders (
    run_id integer not null references runs on delete cascade,
    token_id integer not null references tokens on delete cascade, primary key (run_id, token_id)
  );
  create table blocks (id ${id}, project_id integer not null, hash ${blob} not null, body ${blob} not null, unique (project_id, hash));
  create table run_blocks (
    run_id integer not null references runs on delete cascade, part ${text} not null, first_line integer not null,
    block_id integer not null references blocks, primary key (run_id, part, first_line)
  );
  create index run_blocks_block on run_blocks (block_id);
  create table run_tasks (
    run_id integer not null references runs on delete cascade, task_id integer not null references tasks on delete cascade,
    cell ${text} not null, changed integer not null, body ${blob} not null, primary key (run_id, task_id)
  );
  create index run_tasks_task on run_tasks (task_id);
  create table run_hosts (
    run_id integer not null references runs on delete cascade, host_id integer not null references hosts on delete cascade,
    started_at ${text} not null, reached integer not null, clean integer not null, drift integer not null,
    tally ${text} not null, primary key (run_id, host_id)
  );
  create index run_hosts_host on run_hosts (host_id, started_at, run_id);

  create table memory (
    environment_id integer not null references environments on delete cascade, generation integer not null,
    superseded_by ${text} not null, shard ${text} not null, sort_key ${text} not null, body ${blob} not null,
    primary key (environment_id, generation, superseded_by, shard)
  );
  create table checkpoints (
    environment_id integer not null references environments on delete cascade, generation integer not null,
    sort_key ${text} not null, ordinal integer not null, primary key (environment_id, generation, sort_key)
  );

  create table findings (
    id ${id}, public_id ${text} not null unique, project_id integer not null references projects on delete cascade,
    stream_id integer not null references streams on delete cascade,
    task_id integer not null references tasks on delete cascade, kind ${text} not null, state ${text} not null,
    assignee_id integer references users on delete set null, version integer not null, last_seen_at ${text} not null,
    opened_at ${text} not null, closed_at ${text}, mute_until ${text}, host_count integer not null,
    urgency integer not null,
    digest ${text} not null, body ${blob} not null, unique (task_id, kind)
  );
  create index findings_queue on findings (project_id, state, kind);
  create index findings_stream on findings (stream_id);
  create index findings_mute on findings (mute_until);
  create table finding_hosts (
    finding_id integer not null references findings on delete cascade,
    host_id integer not null references hosts on delete cascade, primary key (finding_id, host_id)
  );
  create index finding_hosts_host on finding_hosts (host_id);
  create table finding_edits (
    id ${id}, finding_id integer not null references findings on delete cascade, stream_id integer not null,
    anchor ${text} not null, at ${text} not null, actor_key ${text}, actor ${text}, kind ${text} not null,
    text ${text} not null, standing ${text}, undo ${text}
  );
  create index finding_edits_finding on finding_edits (finding_id);
  create index finding_edits_anchor on finding_edits (stream_id, anchor);
  create table corrections (
    id ${id}, edit_id integer not null references finding_edits on delete cascade, stream_id integer not null,
    task_id integer not null references tasks on delete cascade, fingerprint ${text} not null, verdict ${text} not null,
    from_key ${text} not null, anchor ${text} not null, actor ${text} not null, at ${text} not null, reason ${text}
  );
  create index corrections_stream on corrections (stream_id);

  create table channels (
    id ${id}, project_id integer not null references projects on delete cascade, name ${text} not null,
    kind ${text} not null, target ${text} not null, sealed ${text} not null, events ${text} not null
  );
  create table deliveries (
    id ${id}, project_id integer not null, channel_id integer not null references channels on delete cascade,
    run_id integer references runs on delete cascade, public_id ${text} not null, created_at ${text} not null,
    message ${text} not null, state ${text} not null, attempts integer not null, next_attempt_at ${text}, error ${text}
  );
  create index deliveries_project on deliveries (project_id, id);
  create index deliveries_due on deliveries (next_attempt_at);
  create index deliveries_run on deliveries (run_id)
`;

/**
 * @param {import("kysely").Kysely<unknown>} db
 * @param {{ id: string, text: string, blob: string }} types
 */
export async function up(db, types) {
  for (const statement of statements(types).split(";")) await sql.raw(statement).execute(db);
}
