import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";

/** 32 MB and three passes: one of the settings that OWASP lists for scrypt. Each hash records its own. */
const cost = { N: 2 ** 15, r: 8, p: 3 };

const derive = (password: string, salt: string, options: typeof cost) =>
  new Promise<Buffer>((resolve, reject) => {
    // One password can reach us composed or decomposed, depending on the keyboard.
    scrypt(password.normalize("NFKC"), salt, 32, { ...options, maxmem: 256 * options.N * options.r }, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString("base64url");
  return ["scrypt", cost.N, cost.r, cost.p, salt, (await derive(password, salt, cost)).toString("base64url")].join("$");
}

/** Takes as long without a hash as with one, so the time does not tell which accounts exist. */
export async function passwordMatches(password: string, hash: string | null | undefined): Promise<boolean> {
  const [, N, r, p, salt, key] = hash?.split("$") ?? [];
  if (!salt || !key) return hashPassword(password).then(() => false);
  return timingSafeEqual(
    await derive(password, salt, { N: Number(N), r: Number(r), p: Number(p) }),
    Buffer.from(key, "base64url"),
  );
}
