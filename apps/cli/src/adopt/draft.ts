import { Checkout } from "../checkout/checkout.ts";
import { attempt, CannotEdit, type Edit } from "../checkout/edit.ts";
import { refuseInstalled } from "../checkout/origin.ts";
import { changesOf, type FileChange } from "../checkout/patch.ts";
import { YamlFile } from "../checkout/yaml-file.ts";
import { isRedacted } from "./text/hunks.ts";

/** The checkout as the edits so far leave it. One host's edit builds on the last one's, and nothing is written. */
export class Draft extends Checkout {
  private edited = new Map<string, string>();
  private readonly parsed = new Map<string, YamlFile>();
  private readonly located = new Map<string, string | undefined>();
  /** Counts the edits, so that a step can tell whether it made any. */
  revision = 0;

  override read(file: string): string | undefined {
    return this.edited.get(file) ?? super.read(file);
  }

  override yaml(file: string): YamlFile {
    const [text, known] = [this.read(file) ?? "", this.parsed.get(file)];
    const document = known?.text === text ? known : new YamlFile(file, text);
    this.parsed.set(file, document);
    return document;
  }

  override fileAt(path: string): string | undefined {
    if (!this.located.has(path)) this.located.set(path, super.fileAt(path));
    return this.located.get(path) ?? (this.edited.has(path) ? path : undefined);
  }

  override files(): readonly string[] {
    return [...new Set([...super.files(), ...this.edited.keys()])];
  }

  apply(edits: readonly Edit[]): void {
    for (const { file, before, after } of changesOf(this, edits)) {
      refuseInstalled(this, file);
      if (isRedacted(after) && !isRedacted(before ?? ""))
        throw new CannotEdit("The edit would bring a redacted value along, which is never adopted.");
      this.edited.set(file, after);
      this.revision++;
    }
  }

  /** All of the action's edits, or none and the reason. */
  atomically<T>(action: () => T): T | CannotEdit {
    const [edited, revision] = [new Map(this.edited), this.revision];
    const result = attempt(action);
    if (result instanceof CannotEdit) Object.assign(this, { edited, revision });
    return result;
  }

  changes(): FileChange[] {
    const changes = [...this.edited].map(([file, after]) => ({ file, before: super.read(file) ?? null, after }));
    return changes.filter(({ before, after }) => before !== after).sort((a, b) => Number(a.file > b.file) - 0.5);
  }
}
