// The narrowest run that puts a finding's hosts right. The server and `driftsift revert` both work it out with this.
import type { FindingOutline, OutlineTask, RevertPlan } from "../resolving.ts";
import { limitOf, option, shellLine } from "./command-line.ts";
import { chooseTags, type TagChoice, tasksUnder } from "./tags.ts";

const named = ({ name }: OutlineTask) => `\`${name}\``;
const placeOf = ({ name, source }: OutlineTask) => ({ task: name, source });

function notesOnTags(choice: TagChoice): string[] {
  if (choice.kind === "unknown") return ["The task's tags are not known, so this runs the whole playbook."];
  if (choice.kind === "untagged")
    return [
      `${named(choice.task)} has no tag to select it by, so this runs the whole playbook. Tag it to narrow that.`,
    ];
  return choice.helpers.length
    ? [`Further tags run what it needs first: ${choice.helpers.map(named).join(", ")}.`]
    : [];
}

const hostsOfPlay = /^(?:ansible_)?play_(?:hosts(?:_all)?|batch)$/;

/** A task that is in order now can be the one that a limited run gets wrong. */
function notesOnLimit(task: OutlineTask): string[] {
  const hostList = task.reads.find((name) => hostsOfPlay.test(name));
  if (hostList)
    return [
      `${named(task)} reads \`${hostList}\`, which \`--limit\` shortens, so it may write something else. Try it with \`--check\` first, or leave the limit out.`,
    ];
  return task.changes.length > 0 && task.reads.includes("hostvars")
    ? [`${named(task)} reads other hosts' variables, and a limited run gathers no facts from them.`]
    : [];
}

function notesOnRun({ inventory, extraVariables, tags }: FindingOutline, chosen: readonly string[]): string[] {
  const isWider = tags.length > 0 && chosen.some((tag) => !tags.includes(tag));
  return [
    inventory === null && "The run does not name its inventory. Add `-i` unless ansible.cfg has it.",
    extraVariables.length > 0 && `The run had extra variables. Add them with \`-e\`: ${extraVariables.join(", ")}.`,
    isWider && `The run had only the tags ${tags.join(", ")}, so this may change more than it shows.`,
  ].filter((note) => note !== false);
}

function handlersOf(tasks: readonly OutlineTask[], selected: readonly OutlineTask[], hosts: readonly string[]) {
  const keys = new Set(selected.map(({ key }) => key));
  const hostsOf = ({ changes }: OutlineTask) => changes.flatMap((change) => change.hosts);
  const fired = tasks.filter(({ key, handler, notifiedBy }) => {
    const fires = handler && (notifiedBy.length === 0 || notifiedBy.some((each) => keys.has(each)));
    // One handler can notify the next.
    if (fires) keys.add(key);
    return fires;
  });
  const seen = fired.map((handler) => ({
    ...placeOf(handler),
    hosts: handler.changes.length ? hostsOf(handler) : hosts,
  }));
  const answered = new Set(fired.flatMap(({ notifiedBy }) => notifiedBy));
  const unseen = selected
    .filter((task) => task.changes.length > 0 && !answered.has(task.key))
    .flatMap((task) => task.notifies.map((name) => ({ task: name, source: null, hosts: hostsOf(task) })))
    .filter(({ task }) => !seen.some((each) => each.task === task || each.task.endsWith(` : ${task}`)));
  return [...seen, ...new Map(unseen.map((each) => [each.task, each])).values()];
}

/** Keeps of a task's changes those on the hosts that the command is limited to. */
function onHosts(task: OutlineTask, hosts: ReadonlySet<string>): OutlineTask {
  const changes = task.changes.map((each) => ({ ...each, hosts: each.hosts.filter((host) => hosts.has(host)) }));
  return { ...task, changes: changes.filter((each) => each.hosts.length > 0) };
}

function noteOnRecording({ stream: { project, environment, playbook } }: FindingOutline): string {
  const settings = Object.entries({ project, environment, playbook }).flatMap(([name, value]) =>
    option(`--${name}`, value),
  );
  return `To record the run, put \`${shellLine(["driftsift", "run", ...settings, "--"])}\` before \`ansible-playbook\`.`;
}

interface Caller {
  /** The command up to what narrows it, where the user gave their own. */
  readonly start?: readonly string[];
  /** Where Ansible has to be started, if the user is elsewhere. */
  readonly folder?: string;
}

export function planRevert(outline: FindingOutline, { start, folder }: Caller = {}): RevertPlan {
  const { hosts } = outline;
  if (hosts.length === 0) {
    const nothing = { arguments: [], hosts, tags: [], alsoChanges: [], alsoRuns: [], handlers: [] };
    return { command: null, ...nothing, notes: ["No host has this edit any more, so there is nothing to revert."] };
  }
  const limited = new Set(hosts);
  const tasks = outline.tasks.map((task) => onHosts(task, limited));
  const choice = chooseTags(tasks);
  const tags = choice.kind === "tags" ? choice.tags : outline.tags;
  const selected = tasksUnder(tasks, choice.kind === "tags" ? tags : []);
  // Naming a tag also wakes the tasks that have it beside `never`, and no run has shown those.
  const wakesNever = tags.length > 0 && !selected.some((task) => task.tags?.includes("never"));
  const skipTags = [...new Set([...outline.skipTags, ...(wakesNever ? ["never"] : [])])];
  const pulls = outline.localhost !== null && limited.has(outline.localhost);
  const inventory = (outline.inventory ?? []).flatMap((source) => option("-i", source));
  const words = [
    ...(start ?? ["ansible-playbook", ...inventory, outline.playbook.replace(/^-/, "./-"), "--diff"]),
    ...option("--limit", pulls ? "localhost" : limitOf(hosts)),
    ...(tags.length ? option("--tags", tags.join(",")) : []),
    ...(skipTags.length ? option("--skip-tags", skipTags.join(",")) : []),
  ];
  const others = selected.filter(({ isFinding }) => !isFinding);
  const seen = new Set(outline.sightings.map(({ host }) => host));
  const unseen = hosts.filter((host) => !seen.has(host)).length;
  return {
    command: (folder ? `${shellLine(["cd", folder.replace(/^-/, "./-")])} && ` : "") + shellLine(words),
    arguments: words,
    hosts,
    tags,
    alsoChanges: selected.flatMap((task) =>
      task.changes
        .filter(({ verdict }) => !task.isFinding || verdict === "intended")
        .map((change) => ({ ...placeOf(task), ...change })),
    ),
    alsoRuns: others.filter(({ blind }) => blind).map(placeOf),
    handlers: handlersOf(tasks, selected, hosts),
    notes: [
      ...(pulls
        ? [`Run it on each of these hosts, since each applies the playbook to itself: ${hosts.join(", ")}.`]
        : []),
      ...notesOnTags(choice),
      ...selected.flatMap(notesOnLimit),
      ...notesOnRun(start ? { ...outline, inventory: [], extraVariables: [] } : outline, tags),
      ...(unseen
        ? [`What else would change is not known for ${unseen} of the hosts. Try it with \`--check\` first.`]
        : []),
      ...(start?.some((word) => word.includes("driftsift")) ? [] : [noteOnRecording(outline)]),
    ],
  };
}
