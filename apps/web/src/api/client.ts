import type { Answer, RouteName, Sent } from "@driftsift/contract";
import { queryString } from "../url/query-string.ts";

type Needed<Name extends RouteName, Part extends "params" | "body"> =
  Sent<Name, Part> extends undefined ? { [Key in Part]?: undefined } : { [Key in Part]: Sent<Name, Part> };
export type Parts<Name extends RouteName> = Needed<Name, "params"> &
  Needed<Name, "body"> & { query?: Sent<Name, "query"> };

export class ApiError extends Error {
  /** 0 when the server gave no answer. */
  readonly status: number;

  constructor(status: number, detail: string) {
    super(detail);
    this.status = status;
  }
}

/** The server refuses a change made with a cookie alone, since another site could have sent it. */
export const sameSiteHeader = ["x-requested-with", "driftsift"] as const;

export const unreachable = () =>
  new ApiError(0, "The server cannot be reached. Check your connection and that driftsift is running.");

export function refusal(status: number, body: string): ApiError {
  try {
    const { detail } = JSON.parse(body);
    if (typeof detail === "string") return new ApiError(status, detail);
  } catch {
    // A proxy in front of the server answers in HTML.
  }
  return new ApiError(status, `The server, or a proxy in front of it, answered with status ${status}.`);
}

export function urlOf<Name extends RouteName>(name: Name, parts: Omit<Parts<Name>, "body">): string {
  const { params = {}, query } = parts as { params?: Record<string, unknown>; query?: object };
  const path = name.slice(name.indexOf(" ") + 1).replace(/:(\w+)/g, (_, key) => encodeURIComponent(`${params[key]}`));
  return `/api/v1${path}${queryString(query)}`;
}

export async function request<Name extends RouteName>(name: Name, parts: Parts<Name>): Promise<Answer<Name>> {
  const headers = new Headers([[...sameSiteHeader]]);
  if (parts.body) headers.set("content-type", "application/json");
  const method = name.slice(0, name.indexOf(" "));
  const response = await fetch(urlOf(name, parts), { method, headers, body: JSON.stringify(parts.body) }).catch(() => {
    throw unreachable();
  });
  if (!response.ok) throw refusal(response.status, await response.text());
  const isJson = response.headers.get("content-type")?.includes("json");
  return (isJson ? response.json() : response.text()) as Promise<Answer<Name>>;
}
