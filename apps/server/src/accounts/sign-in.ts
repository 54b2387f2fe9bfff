import { installation, type UserRow, users } from "@driftsift/store";
import { Problem } from "../problem.ts";
import type { Services } from "../services.ts";
import { fromNow, minute, now } from "../time.ts";
import { audited } from "./audit.ts";
import { passwordMatches } from "./passwords.ts";

export const attemptWindow = 15 * minute;
/** Guessing at one account from many addresses, or at many from one, is allowed this many times the limit. */
const spreadFactor = 10;

/** The account, when the password is its own and it is not disabled. */
export async function checkPassword(
  { store, settings }: Services,
  email: string,
  password: string,
  address: string,
): Promise<UserRow | null> {
  const attempt = { email, address, at: now() };
  // Counted before the slow check, so that attempts sent all at once are counted too.
  await store.write(async (db) => {
    await installation.lock(db);
    const { both, either } = await users.countAttempts(db, attempt, fromNow(-attemptWindow));
    if (both >= settings.signInAttempts || either >= spreadFactor * settings.signInAttempts) {
      const detail = `Too many sign-in attempts (DRIFTSIFT_SIGN_IN_ATTEMPTS is ${settings.signInAttempts}). Try again in ${attemptWindow / minute} minutes.`;
      throw new Problem(429, detail, attemptWindow / 1000);
    }
    await users.addAttempt(db, attempt);
  });
  const user = await users.byEmail(store.db, email);
  const right = (await passwordMatches(password, user?.passwordHash)) && user && !user.disabled;
  if (right) await store.write((db) => users.clearAttempts(db, { email, address }));
  else if (user)
    await store.write((db) => audited(db, user.name, null, "session.refused", `${email}, from ${address}`));
  return right ? user : null;
}
