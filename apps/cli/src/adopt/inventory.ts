// Which of the checkout's inventories has a host. Another may have a host of the same name, which is another machine.
import { dirname, join, relative, resolve } from "node:path";
import type { FindingOutline } from "@driftsift/contract";
import { configuredInventory } from "../ansible/environment.ts";
import { type Checkout, isOutside } from "../checkout/checkout.ts";
import { attempt, CannotEdit } from "../checkout/edit.ts";
import { YamlValue } from "../checkout/yaml-value.ts";

const MAY_BE_INVENTORY = /(\.(ya?ml|json|ini|cfg|inv|txt)|(^|\/)(hosts|inventory)[^/]*|(^|\/)[^./]+)$/;
const NEVER_INVENTORY =
  /(^|\/)(roles|templates|files|group_vars|host_vars|molecule|tests?|ansible_collections|\.\w+)\/|example|sample|\.dist$|\.j2$/;

function patternsInYaml(group: YamlValue): string[] {
  const children = [...(group.get("children")?.entries().values() ?? [])];
  return [...(group.get("hosts")?.entries().keys() ?? []), ...children.flatMap(patternsInYaml)];
}

/** Names, which may have a range or a port. None for a file that is no inventory. */
function patternsIn(checkout: Checkout, file: string): string[] {
  const text = checkout.read(file) ?? "";
  if (/\.(ya?ml|json)$/.test(file) || /^(---|\w+:\s*$)/m.test(text)) {
    const groups = /\bhosts"?:/.test(text) ? YamlValue.rootOf(checkout.yaml(file)).entries().values() : [];
    return [...groups].flatMap(patternsInYaml);
  }
  // Any file may have a host's name on a line.
  if (!/(^|\/)(hosts|inv)|\.ini$/.test(file) && !/^\[.+\]|ansible_\w+=/m.test(text)) return [];
  let listsHosts = true;
  return text.split("\n").flatMap((line) => {
    const [, section] = /^\s*\[([^\]]+)\]\s*([#;].*)?$/.exec(line.trim()) ?? [];
    if (section) listsHosts = !/:(vars|children)$/.test(section);
    const [, quoted, bare] = /^(?:["']([^"']+)["']|([^\s#;]+))(?=\s+\w+=|\s*$|\s+#)/.exec(line.trim()) ?? [];
    return listsHosts && !section ? (quoted ?? bare ?? []) : [];
  });
}

function fits(pattern: string, host: string): boolean {
  const [, head = "", low = "", high = "", tail] = /^(.*?)\[(\w*):(\w+)(?::\d+)?\](.*)$/.exec(pattern) ?? [];
  if (tail === undefined) return pattern === host || pattern.replace(/:\d+$/, "") === host;
  const rest = host.startsWith(head) ? host.slice(head.length) : "";
  const digits = /^\d+/.exec(rest)?.[0] ?? "";
  if (!/^\d+$/.test(high)) return rest >= low && rest.charAt(0) <= high && fits(tail, rest.slice(1));
  return (
    digits !== "" &&
    Number(digits) >= Number(low) &&
    Number(digits) <= Number(high) &&
    fits(tail, rest.slice(digits.length))
  );
}

/** Where a host's own settings go. */
export interface Home {
  /** As `-i` takes them, from the root of the checkout. Empty where the host is in no inventory that can be read. */
  readonly sources: readonly string[];
  /** The inventories that the host is in, and those that have a namesake. */
  readonly own: readonly string[];
  readonly namesakes: readonly string[];
  /** The folders whose `host_vars` Ansible reads for it, the strongest first. */
  readonly folders: readonly string[];
}

export class Inventories {
  private readonly patterns = new Map<string, string[]>();
  /** The folder in which Ansible was started, and that of the finding's play. */
  readonly workingFolder: string;
  readonly playFolder: string;
  readonly playFile: string | undefined;
  readonly configured: readonly string[];

  /** `given` is what the user named, from the current folder. */
  constructor(
    private readonly checkout: Checkout,
    private readonly outline: FindingOutline,
    private readonly environment: string,
    private readonly given: readonly string[],
  ) {
    const inside = (path: string) => checkout.filesMeantBy(path).find((file) => !isOutside(file));
    this.playFile = inside(outline.tasks.find(({ isFinding }) => isFinding)?.playPath?.replace(/:\d+$/, "") ?? "");
    const playbook = inside(outline.playbook);
    const isNested = playbook?.endsWith(`/${outline.playbook}`) || playbook === outline.playbook;
    const here = checkout.has(join(checkout.folder, "ansible.cfg")) || !isNested;
    this.workingFolder = here ? checkout.folder : checkout.path(playbook?.slice(0, -outline.playbook.length) ?? "");
    this.playFolder = dirname(this.playFile ?? playbook ?? "x");
    this.configured = this.fromRoot(configuredInventory(process.env, this.workingFolder), this.workingFolder);
  }

  private fromRoot(sources: readonly string[], folder: string): string[] {
    const paths = sources.map((source) => relative(this.checkout.root, resolve(folder, source)) || ".");
    return paths.filter((path) => this.checkout.has(path));
  }

  private lists(file: string, host: string): boolean {
    if (!this.patterns.has(file)) {
      const patterns = attempt(() => patternsIn(this.checkout, file));
      this.patterns.set(file, patterns instanceof CannotEdit ? [] : patterns);
    }
    return this.patterns.get(file)?.some((pattern) => fits(pattern, host)) ?? false;
  }

  private named(): readonly string[] | undefined {
    const { given, outline, configured } = this;
    if (given.length > 0) return this.fromRoot(given, this.checkout.folder);
    if (outline.inventory?.length) return this.fromRoot(outline.inventory, this.workingFolder);
    return outline.inventory && configured.length > 0 ? configured : undefined;
  }

  /** The stock callbacks do not name the inventory, so the environment's name and ansible.cfg have to. */
  private guessed(listing: readonly string[], host: string): readonly string[] {
    const ofEnvironment = listing.filter(
      (file) => file.split(/[/._-]/).includes(this.environment) || file.split("/").includes(this.environment),
    );
    if (ofEnvironment.length > 0) return ofEnvironment;
    const covers = (source: string) => listing.some((file) => isIn(source, file));
    if (this.configured.some(covers) || listing.length === 0) return this.configured;
    if (listing.length === 1) return listing;
    throw new CannotEdit(`${host} is in ${listing.join(" and ")}. Say with --inventory which of them is meant.`);
  }

  homeOf(host: string): Home {
    const { checkout } = this;
    const candidates = checkout.files().filter((file) => MAY_BE_INVENTORY.test(file) && !NEVER_INVENTORY.test(file));
    const listing = candidates.filter((file) => checkout.fileAt(file) && this.lists(file, host));
    const sources = this.named() ?? this.guessed(listing, host);
    const own = listing.filter((file) => sources.some((source) => isIn(source, file)));
    const beside = sources
      .filter((source) => !isOutside(source))
      .map((source) => (checkout.fileAt(source) ? dirname(source) : source));
    const folders = [...new Set([this.playFolder, ...beside.reverse()])];
    return { sources, own, namesakes: own.length > 0 ? listing.filter((file) => !own.includes(file)) : [], folders };
  }
}

const isIn = (source: string, file: string) => source === file || source === "." || file.startsWith(`${source}/`);

/** The end of its inventory's path that no namesake's has. */
export function inventoryEnding({ own: [file], namesakes }: Home): string | undefined {
  if (!file || namesakes.length === 0) return undefined;
  const endings = file.split("/").map((_, index, parts) => `/${parts.slice(-1 - index).join("/")}`);
  return endings.find((ending) => !namesakes.some((other) => `/${other}`.endsWith(ending))) ?? `/${file}`;
}

/** The values of `-i` on Ansible's command line. */
export const inventoriesIn = (command: readonly string[]): string[] =>
  command.flatMap((word, index) => {
    if (/^(-i|--inventory(-file)?)$/.test(word)) return command[index + 1] ?? [];
    return /^(?:-i|--inventory(?:-file)?=)(.+)$/s.exec(word)?.[1] ?? [];
  });
