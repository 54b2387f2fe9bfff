import type { Command } from "commander";

type Server = typeof import("@driftsift/server");

/** Loaded only when one of these commands runs, so that the commands for CI start fast. */
async function withServer(
  work: (server: Server, settings: ReturnType<Server["readSettings"]>) => Promise<unknown>,
): Promise<void> {
  const server = await import("@driftsift/server");
  try {
    await work(server, server.readSettings(process.env));
  } catch (error) {
    if (error instanceof Error && error.message.startsWith("Could not locate the bindings file")) {
      process.stderr.write("driftsift: SQLite's binding was not built. Install again, without --ignore-scripts.\n");
      process.exitCode = 1;
      return;
    }
    // An error with a code is the system's or the database's, and its message is the whole story.
    const foreseen = error instanceof server.SetupError || error instanceof server.StoreRefusal;
    if (!(error instanceof Error) || !(foreseen || "code" in error)) throw error;
    const hint = foreseen ? "" : ". Check DRIFTSIFT_DATA_DIR and DRIFTSIFT_DATABASE_URL.";
    process.stderr.write(`driftsift: ${error.message || String("code" in error && error.code)}${hint}\n`);
    process.exitCode = 1;
  }
}

/** One line that is written over on a terminal, and a line for each tenth in a log. */
function progress(): (step: { table: string; copied: number; total: number }) => void {
  let shown = -1;
  return ({ table, copied, total }) => {
    const percent = Math.floor((100 * copied) / total);
    const line = `${percent}%: ${copied} of ${total} rows (${table})`;
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${line}${copied === total ? "\n" : ""}`);
    else if (Math.floor(percent / 10) > shown) process.stderr.write(`${line}\n`);
    shown = Math.floor(percent / 10);
  };
}

const say = (line: string) => process.stdout.write(`${line}\n`);

export function addServerCommands(program: Command, packageRoot: string): void {
  const command = (name: string, description: string, example: string) =>
    program
      .command(name)
      .description(description)
      .addHelpText("after", `\nSettings come from the environment: see docs/settings.md.\n\nExample:\n  ${example}`);

  command(
    "serve",
    "Serve the API and the dashboard.",
    "PORT=8420 DRIFTSIFT_DATA_DIR=/var/lib/driftsift driftsift serve",
  )
    .option("--demo", "load a project of recorded runs, named demo")
    .action((options: { demo?: boolean }) =>
      withServer((server, settings) => server.serve(settings, packageRoot, options)),
    );

  command(
    "backup",
    "Back up the database and the secret key, also while serving.",
    "driftsift backup /srv/backups/driftsift-$(date +%F)",
  )
    .argument("<folder>", "a new folder; to restore, make it the data folder")
    .action((folder: string) =>
      withServer(async (server, settings) => {
        const rows = await server.backUp(settings, packageRoot, folder, progress());
        say(`Backed up and verified ${rows} rows, and the secret key, in ${folder}`);
      }),
    );

  command(
    "copy-database",
    "Copy the SQLite database into PostgreSQL, and verify the copy.",
    "DRIFTSIFT_DATABASE_URL=postgres://driftsift@db.example.org/driftsift driftsift copy-database",
  ).action(() =>
    withServer(async (server, settings) => {
      const rows = await server.copyToPostgres(settings, packageRoot, progress());
      say(
        `Copied and verified ${rows} rows. Start the server with this DRIFTSIFT_DATABASE_URL and the same secret key.`,
      );
    }),
  );

  command(
    "reset-password",
    "Print a one-time link that sets an account's password.",
    "driftsift reset-password admin@example.org",
  )
    .argument("<email>", "the account's address")
    .action((email: string) =>
      withServer(async (server, settings) => {
        say(
          `This link sets a new password, once, within a day:\n  ${await server.resetPassword(settings, packageRoot, email)}`,
        );
      }),
    );
}
