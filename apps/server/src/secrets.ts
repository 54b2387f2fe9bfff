import { createCipheriv, createDecipheriv, createHash, createHmac, randomBytes, timingSafeEqual } from "node:crypto";

export const newSecret = () => randomBytes(32).toString("base64url");
export const newPublicId = () => randomBytes(8).toString("hex");

/** Tokens and links are random and long, so a plain hash protects them. Passwords are not: see passwords.ts. */
export const hashOf = (secret: string) => createHash("sha256").update(secret).digest("hex");

export const sameSecret = (given: string, expected: string | undefined) =>
  expected !== undefined && timingSafeEqual(Buffer.from(hashOf(given)), Buffer.from(hashOf(expected)));

/** One key for each use, so that no use reveals anything about another. */
export const keyFor = (secretKey: string, use: "identity" | "redaction" | "sealing") =>
  createHmac("sha256", secretKey).update(use).digest("hex");

const sealingKey = (secretKey: string) => Buffer.from(keyFor(secretKey, "sealing"), "hex");

/** For what the server must read again, and a copy of the database or a browser must not. */
export function seal(secretKey: string, value: unknown): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv("aes-256-gcm", sealingKey(secretKey), nonce);
  const sealed = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), sealed]).toString("base64url");
}

export function unseal<T>(secretKey: string, text: string): T {
  const bytes = Buffer.from(text, "base64url");
  const decipher = createDecipheriv("aes-256-gcm", sealingKey(secretKey), bytes.subarray(0, 12), { authTagLength: 16 });
  decipher.setAuthTag(bytes.subarray(12, 28));
  return JSON.parse(Buffer.concat([decipher.update(bytes.subarray(28)), decipher.final()]).toString());
}
