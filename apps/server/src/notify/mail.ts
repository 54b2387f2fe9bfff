import type { Settings } from "../settings.ts";
import { asPlainText, type Message, oneLine } from "./message.ts";
import { Setback } from "./setback.ts";

/** What the relay said to one recipient. */
interface Rejection {
  readonly recipient?: string;
  readonly response?: string;
  readonly responseCode?: number;
}
type Outcome = { readonly rejectedErrors?: readonly Rejection[] };

/** Mails those of the recipients whom no earlier attempt has `reached`. It fails unless the relay takes them all. */
export async function mail(
  settings: Settings,
  { id, recipients, reached }: { id: string; recipients: readonly string[]; reached: readonly string[] },
  message: Message,
): Promise<void> {
  if (!settings.smtpUrl) throw new Error("The server has no mail relay. Its operator can set DRIFTSIFT_SMTP_URL.");
  const { createTransport } = await import("nodemailer");
  const url = new URL(settings.smtpUrl);
  for (const option of ["connectionTimeout", "greetingTimeout", "socketTimeout"]) url.searchParams.set(option, "15000");
  const from = settings.mailFrom;
  const owed = recipients.filter((recipient) => !reached.includes(recipient));
  const { rejectedErrors = [] }: Outcome = await createTransport(url.href)
    .sendMail({
      from,
      to: [...recipients],
      envelope: { from, to: owed },
      subject: oneLine(message.title),
      text: asPlainText(message),
      messageId: `<${id}@driftsift>`,
    })
    .catch((error: Error & Outcome) => {
      // It throws when all were rejected, and answers when only some were.
      if (!error.rejectedErrors?.length) throw error;
      return error;
    });
  if (!rejectedErrors.length) return;

  const rejected = rejectedErrors.map(({ recipient }) => recipient);
  const reachedNow = recipients.filter((recipient) => !rejected.includes(recipient));
  // A relay that takes nobody may only be set up wrongly, and be put right within the day.
  const final = reachedNow.length > 0 && rejectedErrors.every(({ responseCode = 0 }) => responseCode >= 500);
  const reasons = rejectedErrors.map(({ recipient, response }) => `${recipient} (${response})`).join(", ");
  const text = `Sent to ${reachedNow.length} of ${recipients.length}. The relay rejected ${reasons}.`;
  throw new Setback(text, { final, reached: reachedNow });
}
