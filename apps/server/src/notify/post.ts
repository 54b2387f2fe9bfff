import { lookup as resolve } from "node:dns";
import { request as httpRequest } from "node:http";
import { request as httpsRequest } from "node:https";
import type { LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";

const timeoutMs = 10_000;

export const isPublicAddress = (address: string) => ipaddr.process(address).range() === "unicast";

const privateTarget = (address: string) =>
  new Error(
    `${address} is a private or link-local address. The server's operator can allow those with DRIFTSIFT_NOTIFY_PRIVATE_TARGETS=true.`,
  );

/** Checks the very addresses that the socket will connect to, so a name cannot resolve differently in between. */
const publicOnly: LookupFunction = (hostname, options, done) =>
  resolve(hostname, options, (error, found, family) => {
    if (error) return done(error, found, family);
    const barred = [found]
      .flat()
      .map((each) => (typeof each === "string" ? each : each.address))
      .find((address) => !isPublicAddress(address));
    done(barred ? privateTarget(barred) : null, found, family);
  });

/** Posts JSON. Anything but a 2xx fails, and a redirect is not followed. */
export function post(
  target: string,
  body: string,
  headers: Record<string, string>,
  allowPrivate: boolean,
): Promise<void> {
  const url = new URL(target);
  const literal = url.hostname.replace(/^\[|\]$/g, "");
  if (!allowPrivate && ipaddr.isValid(literal) && !isPublicAddress(literal))
    return Promise.reject(privateTarget(literal));

  return new Promise((delivered, failed) => {
    const options = {
      method: "POST",
      agent: false,
      headers: { "content-type": "application/json", "user-agent": "driftsift", ...headers },
      lookup: allowPrivate ? undefined : publicOnly,
      signal: AbortSignal.timeout(timeoutMs),
    };
    const request = (url.protocol === "https:" ? httpsRequest : httpRequest)(url, options, (response) => {
      const status = response.statusCode ?? 0;
      response.destroy();
      if (status >= 200 && status < 300) return delivered();
      const hint = status >= 300 && status < 400 ? " Redirects are not followed: give the final URL." : "";
      failed(new Error(`The receiver answered ${status}.${hint}`));
    });
    request.on("error", (error) =>
      failed(error.name === "AbortError" ? new Error(`No answer within ${timeoutMs / 1000} seconds.`) : error),
    );
    request.end(body);
  });
}
