import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, relative, resolve } from "node:path";
import { git } from "../delivery/job-details.ts";
import { messageOf } from "../exit.ts";
import { CannotEdit } from "./edit.ts";
import { YamlFile } from "./yaml-file.ts";

/** Without git there is no list of what is ignored. These hold no playbook, and can be vast. */
const NOT_SOURCE = /^(\..*|node_modules|site-packages|__pycache__|proc|sys)$/;

/**
 * The user's repository as it was when each file was first read. A file is named by its path from the root, which
 * starts with `../` for one that lies outside.
 */
export class Checkout {
  readonly root: string;
  private readonly inGit: boolean;
  private readonly texts = new Map<string, string | undefined>();
  private readonly documents = new Map<string, YamlFile>();
  private listed: readonly string[] | undefined;

  constructor(readonly folder = process.cwd()) {
    // A folder that git ignores is no part of the repository around it.
    const top = git(folder, "check-ignore", ".") ? undefined : git(folder, "rev-parse", "--show-toplevel");
    this.inGit = Boolean(top);
    this.root = realpathSync(top || folder);
  }

  path(file: string): string {
    return resolve(this.root, file);
  }

  /** Through any symbolic link, since a patch must name the file itself. Undefined unless it is a file. */
  fileAt(path: string): string | undefined {
    try {
      return statSync(this.path(path)).isFile() ? relative(this.root, realpathSync(this.path(path))) : undefined;
    } catch {
      return undefined;
    }
  }

  has(path: string): boolean {
    return existsSync(this.path(path));
  }

  files(): readonly string[] {
    const known = () => git(this.root, "ls-files", "-z", "--cached", "--others", "--exclude-standard");
    this.listed ??= (this.inGit ? known()?.split("\0").filter(Boolean) : undefined) ?? this.filesUnder("");
    return this.listed;
  }

  /** Whether git knows them or not. */
  filesUnder(folder: string): string[] {
    try {
      return readdirSync(this.path(folder), { withFileTypes: true }).flatMap((entry) => {
        if (!entry.isDirectory()) return join(folder, entry.name);
        return NOT_SOURCE.test(entry.name) ? [] : this.filesUnder(join(folder, entry.name));
      });
    } catch {
      return [];
    }
  }

  /** With its byte order mark, if it has one. Undefined if there is no such file. */
  read(file: string): string | undefined {
    if (!this.texts.has(file)) this.texts.set(file, this.has(file) ? this.decode(file) : undefined);
    return this.texts.get(file);
  }

  private decode(file: string): string {
    try {
      return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(this.path(file)));
    } catch (error) {
      throw new CannotEdit(`${file} cannot be read as UTF-8 text: ${messageOf(error)}.`);
    }
  }

  /** A file that does not exist is an empty document. */
  yaml(file: string): YamlFile {
    const document = this.documents.get(file) ?? new YamlFile(file, this.read(file) ?? "");
    this.documents.set(file, document);
    return document;
  }

  /** The files that a run's path may mean, the likeliest first. The run may have had its checkout anywhere. */
  filesMeantBy(path: string): string[] {
    const itself = isAbsolute(path) ? this.fileAt(path) : undefined;
    if (itself && !isOutside(itself)) return [itself];
    const parts = path.split("/").filter(Boolean);
    // A role's `tasks/main.yml` says nothing without the role's name, unless the checkout is that role.
    const endings = parts.map((_, index) => parts.slice(index).join("/"));
    const here = endings.flatMap((ending) => [join(this.folder, ending), ending]);
    const deeper = isAbsolute(path) ? [] : this.files().filter((file) => file.endsWith(`/${path}`));
    return [...new Set([...here, ...deeper].flatMap((each) => this.fileAt(each) ?? []).concat(itself ?? []))];
  }
}

export const isOutside = (file: string): boolean => file.startsWith("../") || isAbsolute(file);
