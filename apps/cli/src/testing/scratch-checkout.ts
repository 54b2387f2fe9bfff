import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { Checkout } from "../checkout/checkout.ts";

/** A folder with these files, which is gone after the test. */
export function scratchCheckout(files: Record<string, string>): Checkout {
  const folder = mkdtempSync(join(tmpdir(), "driftsift-checkout-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), text);
  }
  return new Checkout(folder);
}
