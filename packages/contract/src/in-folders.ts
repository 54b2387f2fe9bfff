// What every client makes of the files in a folder, where others may lie beside the runs.

export const isHidden = (name: string) => name.startsWith(".");
export const mayHoldRuns = (name: string) => /\.(?:jsonl?|ndjson|log|txt|out|gz)$/i.test(name);
/** ansible-runner writes each event to a file of its own. Together they are one run. */
export const isEventFile = (name: string) => /^\d+-[0-9a-f-]{36}\.json$/.test(name);
/** A file that is plainly something else is passed over. A broken run never is. */
export const isSomethingElse = (refusal: string) => refusal.includes("is not Ansible callback output");
