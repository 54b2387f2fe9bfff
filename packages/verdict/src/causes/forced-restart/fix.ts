// A restart stays where it is, since later tasks may need it done, and waits for the tasks that configure its service.
import { certainlyReads } from "../../modules/command/readers.ts";
import { moduleOf } from "../../modules/index.ts";
import type { Unit } from "../../observe/unit.ts";
import { code } from "../../text/wording.ts";
import { isUnused, variableFor } from "../new-variables.ts";
import {
  changedUnits,
  type Edit,
  type Fix,
  type Neighbour,
  needsPerson,
  type Remedy,
  type Site,
  unitsIn,
  type WrittenTask,
} from "../site.ts";
import { commandRun } from "../unguarded-command/written-command.ts";

/** Beyond this many, a handler says it better than a condition. */
const mostTriggers = 24;
/** Beyond this many, a list reads better than a chain of `or`. */
const longestChain = 6;

const wordsOf = (text: string) =>
  ` ${text
    .toLowerCase()
    .replace(/[^a-z\d]+/g, " ")
    .trim()} `;

/** `sshd` and `ssh`, `apache2` and `apache`, or `php8.2-fpm` and `php`, name one program. */
const spellingsOf = (service: string) => {
  const name = service.replace(/(@.*)?\.service$|@.*$/, "");
  return [name, name.replace(/(?<=.{3})(d|\d[\d.]*(-\w+)?|-server)$/, ""), `${name}d`].map(wordsOf);
};

/** Outside `/etc`, the folders above these say where the host keeps things, and not whose they are. */
const lastParts = (path: string) => (path.startsWith("/etc/") ? path : path.split("/").slice(-4).join("/"));

/** A task that these hosts skipped, or that failed on them, may write on others. */
function writes(unit: Unit): boolean {
  const { kind } = unit.module;
  if (kind === "commands")
    return unit.module.isGuarded(unit) || (unit.status !== "ok" && !certainlyReads(commandRun(unit) ?? ""));
  if (unit.module.routine(unit) === "refresh-index") return false;
  return !unit.module.includesTasks && !["probe", "controller", "services"].includes(kind);
}

const writesOf = ({ results }: Neighbour) => unitsIn(results).filter(writes);
const targetsOf = (task: Neighbour) =>
  writesOf(task).map(({ target }) => target?.name ?? task.source()?.argument("dest", "path")?.text?.value ?? "");

/** An empty folder or file configures nothing, though a link or a removal may. */
const configures = (task: Neighbour) =>
  writesOf(task).some(({ module, args }) => {
    const written = (name: string) => args?.[name] ?? task.source()?.argument(name)?.value;
    return module.kind !== "path" || written("src") || written("state") === "absent";
  });
const writesContent = (task: Neighbour) =>
  writesOf(task).some(({ module }) => /^(whole-file|lines)$/.test(module.kind));

/** A package or a release need not bear the name of the service that loads it. */
const installs = (task: Neighbour) =>
  writesOf(task).some(
    (unit) => unit.module.kind === "packages" || (unit.module.kind !== "path" && unit.module.ownsTree(unit)),
  );

const hasName = (text: string, service: string) => spellingsOf(service).some((name) => wordsOf(text).includes(name));

function namesService(task: Neighbour, service: string): boolean {
  const texts = [task.name.replace(/^.*? : /, ""), ...targetsOf(task).map(lastParts)];
  return configures(task) && texts.some((text) => hasName(text, service));
}

/** Tasks in `roles/shop` or `mail.yml` have no need to repeat whose release or password they install. */
function isFiledUnder(task: Neighbour, service: string): boolean {
  const file = task.source()?.file ?? "";
  const role = /([^/]+)\/tasks\//.exec(file)?.[1] ?? "";
  const stem = file.replace(/^.*\/|\.ya?ml$/g, "");
  return configures(task) && [role, stem].some((text) => hasName(text, service));
}

/** One trigger too many costs a restart, and one too few loses one. So whatever may configure the service counts. */
function triggersOf(site: Site, service: string): readonly Neighbour[] {
  // What is written after the restart only took effect because every run restarted.
  if (
    site.later.some((each) => writesContent(each) && namesService(each, service) && !each.source()?.keyword("notify"))
  )
    return [];
  const writers = site.earlier.filter((each) => writesOf(each).length > 0);
  const named = writers.filter((each) => namesService(each, service));
  const isInSameFile = (each: Neighbour) => each.source()?.file === site.task.file;
  if (named.length === 0) {
    const isInPlay = site.task.inherited("hosts").length > 0;
    return writers.filter(
      (each) => isFiledUnder(each, service) || (configures(each) && (isInPlay || isInSameFile(each))),
    );
  }
  // A certificate need not bear the service's name, but the configuration names the certificate.
  const configuration = named
    .flatMap((each) => each.source() ?? [])
    .flatMap((task) => [...site.templatesOf(task), ...[...task.arguments().values()].flatMap((each) => each.texts())])
    .map(({ value }) => value)
    .join("\n");
  const isMentioned = (each: Neighbour) =>
    targetsOf(each).some((path) => path.includes("/") && configuration.includes(path.slice(path.lastIndexOf("/"))));
  const sinceLastNamed = writers.slice(writers.findLastIndex((each) => named.includes(each)));
  const leadsUpToIt = (each: Neighbour) => sinceLastNamed.includes(each) && writesContent(each) && isInSameFile(each);
  return writers.filter(
    (each) =>
      named.includes(each) ||
      isFiledUnder(each, service) ||
      leadsUpToIt(each) ||
      (isInSameFile(each) && installs(each)) ||
      (configures(each) && isMentioned(each)),
  );
}

function conditionOn(site: Site, triggers: readonly WrittenTask[]): { condition: string; edits: () => Edit[] } | null {
  const tagsOf = (task: WrittenTask) => JSON.stringify(task.inherited("tags").map(({ value }) => value));
  const isAlike = (one: WrittenTask) =>
    triggers.some((other) => other !== one && variableFor(other) === variableFor(one));
  const named = triggers.map((task) => ({
    task,
    had: task.keyword("register")?.value,
    name: String(
      task.keyword("register")?.value ?? variableFor(task, isAlike(task) ? `result_${task.line}` : "result"),
    ),
  }));
  const timesRegistered = (name: string) =>
    site.earlier.filter((each) => each.source()?.keyword("register")?.value === name).length;
  const isOwn = ({ had, name }: (typeof named)[number]) => (had ? timesRegistered(name) === 1 : isUnused(site, name));
  if (!named.every(isOwn) || new Set(named.map(({ name }) => name)).size < named.length) return null;
  // Tags can leave a task out, and its result undefined.
  const chain = named.map(({ task, name }) =>
    task.file === site.task.file && tagsOf(task) === tagsOf(site.task)
      ? `${name} is changed`
      : `${name}.changed | default(false)`,
  );
  const list = `[${named.map(({ name }) => name).join(", ")}] | select('defined') | select('changed') | list | length > 0`;
  return {
    condition: named.length > longestChain ? list : chain.join(" or "),
    edits: () => named.flatMap(({ task, had, name }) => (had ? [] : task.setKeywords({ register: name }))),
  };
}

const isStoppedBefore = ({ earlier }: Site, service: string) =>
  unitsIn(earlier.flatMap(({ results }) => results))
    .filter(({ status }) => status !== "skipped")
    .flatMap((unit) => [
      ...(unit.module.kind === "services" && (unit.args ?? unit.data).state === "stopped"
        ? (unit.target?.addresses ?? [])
        : []),
      ...unit.module.alsoWrites(unit).map(({ address }) => address),
    ])
    .includes(`service:${service.replace(/\.service$/, "")}`);

/** Services that one loop restarts still restart together, after a change for any of them. */
export function restartAfterTriggers(site: Site, services: readonly string[]): Remedy {
  const { task } = site;
  const stopped = services.find((service) => isStoppedBefore(site, service));
  if (stopped)
    return needsPerson(
      `An earlier task stops ${code(stopped)} in every run. Stop it only when its configuration is about to change.`,
    );
  const named = services.map(code).join(" and ");
  const ofEach = services.map((service) => triggersOf(site, service));
  const found = site.earlier.filter((each) => ofEach.some((tasks) => tasks.includes(each)));
  const triggers = found.flatMap((each) => each.source() ?? []);
  // A task that runs twice keeps only its last result.
  const isPlain =
    triggers.length === found.length &&
    new Set(triggers.map(({ file, line }) => `${file}:${line}`)).size === found.length;
  const waiting =
    isPlain && ofEach.every((tasks) => tasks.length > 0) && found.length <= mostTriggers
      ? conditionOn(site, triggers)
      : null;
  if (!waiting)
    return needsPerson(
      `It is not plain which tasks configure ${named}. Make the restart a handler, and have those notify it.`,
    );
  const { condition, edits } = waiting;
  const after = `after a change by ${found.map(({ name }) => code(name)).join(" or ")}`;
  const others = site.earlier.filter(
    (each) => configures(each) && !found.includes(each) && each.source()?.file === task.file,
  );
  const leftOut =
    others.length > 0 ? `It does not wait for ${others.map(({ name }) => code(name)).join(" or ")}.` : undefined;
  const skipping: Fix = {
    summary: `Restarts ${named} only ${after}.`,
    warning: `It no longer starts the service if that has stopped. ${leftOut ?? ""}`.trim(),
    followsOthers: true,
    edits: () => [...edits(), ...task.onlyWhen(condition)],
  };
  if (moduleOf(task.module).kind !== "services") return { fixes: [skipping] };
  const state = task.argument("state")?.text;
  const literal = state && /^(restarted|reloaded)$|(['"])(restarted|reloaded)\2/.exec(state.value);
  if (!literal) return needsPerson("Its `state` comes from a variable. Make that `started`, and restart in a handler.");
  const choosing = `'${literal[1] ?? literal[3]}' if ${condition} else 'started'`;
  const inExpression = { from: literal.index, to: literal.index + literal[0].length, text: `(${choosing})` };
  const keepingStarted: Fix = {
    summary: `Restarts ${named} only ${after}, and otherwise keeps it started.`,
    warning: leftOut,
    followsOthers: true,
    edits: () => [
      ...edits(),
      ...(literal[1] ? task.setArguments({ state: `{{ ${choosing} }}` }) : state.edit([inExpression])),
    ],
  };
  // A task that is skipped would no longer enable the service either, or stop it where it should.
  const onlyRestarts = literal[1] && !task.argument("enabled", "masked", "daemon_reload", "daemon-reload");
  return { fixes: onlyRestarts ? [keepingStarted, skipping] : [keepingStarted] };
}

export function restartOnChange(site: Site): Remedy {
  const services = [...new Set(changedUnits(site).map(({ target }) => target?.name))];
  return services.length > 0 && services.every((name) => name !== undefined)
    ? restartAfterTriggers(site, services)
    : needsPerson(
        "The run does not name the service. Give it a handler, and have the tasks that configure it notify that.",
      );
}
