import { closeSync, existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installation, type Location, migrate, openStore, type Store } from "@driftsift/store";
import { keyFor, newSecret } from "./secrets.ts";
import { type Settings, SetupError } from "./settings.ts";

export interface Installation {
  readonly store: Store;
  readonly secretKey: string;
}

type Opening = Parameters<typeof migrate>[2];

export const keyFileIn = (folder: string) => join(folder, "secret.key");

export function writeKeyFile(folder: string, key: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(keyFileIn(folder), `${key}\n`, { mode: 0o600, flag: "wx", flush: true });
}

export async function openMigrated(location: Location, packageRoot: string, options?: Opening): Promise<Store> {
  if (location.kind === "sqlite") {
    mkdirSync(join(location.file, ".."), { recursive: true, mode: 0o700 });
    // SQLite gives its other files the mode of this one.
    if (!existsSync(location.file)) closeSync(openSync(location.file, "a", 0o600));
  }
  const store = await openStore(location);
  try {
    await migrate(store, join(packageRoot, "migrations"), options);
    return store;
  } catch (error) {
    await store.close();
    const remedy = store.dialect.remedyFor?.(error);
    throw remedy ? new SetupError(remedy) : error;
  }
}

async function secretKeyOf(store: Store, settings: Settings): Promise<string> {
  const file = keyFileIn(settings.dataDir);
  const recorded = await installation.get(store.db, "secret-key-identity");
  if (!settings.secretKey && !recorded && !existsSync(file)) writeKeyFile(settings.dataDir, newSecret());
  const key = settings.secretKey ?? (existsSync(file) ? readFileSync(file, "utf8").trim() : "");
  const identity = keyFor(key, "identity");
  if (identity === (recorded ?? (await store.write((db) => installation.claim(db, "secret-key-identity", identity)))))
    return key;
  throw new SetupError(
    `This database was set up with another secret key than ${settings.secretKey ? "DRIFTSIFT_SECRET_KEY" : `the one in ${file}`}` +
      `${key ? "" : ", which is missing"}. With a different key, every redacted value would look changed. ` +
      "Set DRIFTSIFT_SECRET_KEY to the original key: it is in secret.key in the first server's data folder, and in every backup.",
  );
}

export async function openInstallation(
  settings: Settings,
  packageRoot: string,
  options?: Opening,
): Promise<Installation> {
  const store = await openMigrated(settings.database, packageRoot, options);
  try {
    return { store, secretKey: await secretKeyOf(store, settings) };
  } catch (error) {
    await store.close();
    throw error;
  }
}
