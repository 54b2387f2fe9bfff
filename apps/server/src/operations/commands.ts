// What an operator runs beside the server, with the server's own settings.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { type CopyProgress, copyStore, type Location, links, users } from "@driftsift/store";
import { audited } from "../accounts/audit.ts";
import { makeLink } from "../accounts/one-time-links.ts";
import { type Installation, openInstallation, openMigrated, writeKeyFile } from "../installation.ts";
import { addressOf } from "../serve.ts";
import { type Settings, SetupError, sqliteIn } from "../settings.ts";

type Report = (progress: CopyProgress) => void;

async function withInstallation<T>(
  settings: Settings,
  packageRoot: string,
  work: (installation: Installation) => Promise<T>,
): Promise<T> {
  const { database } = settings;
  if (database.kind === "sqlite" && !existsSync(database.file)) {
    throw new SetupError(
      `There is no database at ${database.file}. Set DRIFTSIFT_DATA_DIR as it is set for the server.`,
    );
  }
  // A server of the release before may be running on it.
  const installation = await openInstallation(settings, packageRoot, { upgrade: false });
  return work(installation).finally(() => installation.store.close());
}

async function copyInto(
  { store }: Installation,
  location: Location,
  packageRoot: string,
  report: Report,
): Promise<number> {
  const target = await openMigrated(location, packageRoot);
  return copyStore(store, target, report).finally(() => target.close());
}

/** From either database, the backup is a data folder: a verified SQLite copy of one moment, and the secret key. */
export function backUp(settings: Settings, packageRoot: string, destination: string, report: Report): Promise<number> {
  const folder = resolve(destination);
  if (existsSync(folder) && readdirSync(folder).length)
    throw new SetupError(`${folder} is not empty. Name a new folder for each backup.`);
  return withInstallation(settings, packageRoot, async (installation) => {
    try {
      const rows = await copyInto(installation, sqliteIn(folder), packageRoot, report);
      writeKeyFile(folder, installation.secretKey);
      return rows;
    } catch (error) {
      // Half a backup must not pass for one.
      for (const file of existsSync(folder) ? readdirSync(folder) : []) rmSync(resolve(folder, file));
      throw error;
    }
  });
}

/** Copies the SQLite database in the data folder into the PostgreSQL database of DRIFTSIFT_DATABASE_URL. */
export function copyToPostgres(settings: Settings, packageRoot: string, report: Report): Promise<number> {
  if (settings.database.kind !== "postgres")
    throw new SetupError("Set DRIFTSIFT_DATABASE_URL to the PostgreSQL database to copy into.");
  const source = { ...settings, database: sqliteIn(settings.dataDir) };
  return withInstallation(source, packageRoot, (installation) =>
    copyInto(installation, settings.database, packageRoot, report),
  );
}

export function resetPassword(settings: Settings, packageRoot: string, address: string): Promise<string> {
  const email = address.trim().toLowerCase();
  return withInstallation(settings, packageRoot, ({ store }) =>
    store.write(async (db) => {
      if (!(await users.byEmail(db, email))) {
        const admins = (await users.list(db, { limit: 10_000, offset: 0 }))
          .filter((user) => user.admin)
          .map((user) => user.email);
        throw new SetupError(
          `No account has the address ${email}. The administrators are: ${admins.join(", ") || "none"}.`,
        );
      }
      await links.remove(db, { purpose: "reset", email });
      await audited(db, "Command line", null, "user.reset-link", email);
      return (await makeLink(db, addressOf(settings, settings.port), { purpose: "reset", email })).url;
    }),
  );
}
