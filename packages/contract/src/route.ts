import type { z } from "zod";

/**
 * Who may call a route.
 * - `public`: anyone. `signed-in`: any valid session or token. `person`: a session.
 * - `read`, `review`, `upload`, `manage`: that right in the project that the path names, or that its run or finding is in.
 * - `read-own`: `read`, or the upload token that sent the run.
 * - `admin`: an administrator of the installation.
 */
export type Access = "public" | "signed-in" | "person" | "read" | "read-own" | "review" | "upload" | "manage" | "admin";

export interface RouteSpec {
  readonly summary: string;
  readonly access: Access;
  /** For an administrator, the project need not exist yet. */
  readonly createsProject?: true;
  readonly params?: z.ZodType;
  readonly query?: z.ZodType;
  readonly body?: z.ZodType;
  readonly response: z.ZodType;
  /** When it is not 200. */
  readonly status?: 201 | 302;
  /** The media type, when the answer is a file or a stream and not the JSON of `response`. */
  readonly produces?: string;
}

/** Keyed by method and path under `/api/v1`, so a client needs only the types. */
export type RouteTable = Record<`${"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} /${string}`, RouteSpec>;
