import { randomBytes } from "node:crypto";
import pg from "pg";
import { inject } from "vitest";

export const databases = ["sqlite", "postgres"] as const;
export type DatabaseKind = (typeof databases)[number];

export async function queryPostgres(url: string, statement: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(statement).finally(() => client.end())).rows;
}

export async function newPostgresDatabase(server: string = inject("postgresUrl")): Promise<string> {
  const name = `test_${randomBytes(6).toString("hex")}`;
  await queryPostgres(`${server}/postgres`, `create database ${name}`);
  return `${server}/${name}`;
}

/** The settings that give a server an empty database of this kind. */
export const emptyDatabase = async (kind: DatabaseKind): Promise<Record<string, string>> =>
  kind === "postgres" ? { DRIFTSIFT_DATABASE_URL: await newPostgresDatabase() } : {};
