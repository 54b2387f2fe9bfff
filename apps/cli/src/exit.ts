/** Ansible itself never exits with 10 or 11. */
export const exitStatus = { passed: 0, usage: 1, gateFailed: 10, gateUnknown: 11 } as const;

export const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

/** Wrong usage or unreadable input. Its message is shown without a stack trace. */
export class UsageError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
