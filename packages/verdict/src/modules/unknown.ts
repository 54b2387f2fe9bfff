import { objectOf } from "@driftsift/ansible";
import { askedByArguments, askedByEcho } from "./asked.ts";
import { fieldLines } from "./fields.ts";
import type { Behaviour, Step } from "./module.ts";
import { usualTarget } from "./target.ts";
import { isOn, textOf } from "./values.ts";

export const mostSteps = 300;

const never = () => false;
const nothing = () => null;
const none = () => [];

/** How a module that nobody described is taken: by the conventions that most modules keep, and on trust in nothing else. */
export const unknown: Behaviour = {
  kind: "other",
  looksAtHost: false,
  includesTasks: false,

  // Under its full name, so that `awx.awx.user` and the system's accounts never meet.
  target: ({ data, args }, { described, shortName, action }) => usualTarget(described ? shortName : action, data, args),
  asked: ({ data, args }) => (args ? askedByArguments(args) : askedByEcho(data)),
  readsElsewhere: false,
  requestIsInline: never,
  sourceOnHost: nothing,
  isUpkeep: never,
  followsUpstream({ data, args }) {
    if (!args) return data.state === "latest";
    return args.state === "latest" || isOn(args.upgrade) || /^(dist|full|safe)$/.test(textOf(args.upgrade));
  },

  readDiffs: (given) => given,
  content: nothing,
  writesManyFiles: never,
  diffShowsState: true,
  left: ({ diffs }) => (diffs.fields.length ? fieldLines(diffs, "after").join("\n") : undefined),
  differences: none,
  steps({ data }) {
    const sent = data.updates ?? data.commands ?? data.queries ?? data.executed_commands;
    if (!Array.isArray(sent)) return [];
    return sent.slice(0, mostSteps).map((line): Step => ({ text: textOf(line), of: "configuration" }));
  },
  saysItWrote: never,

  ownsTree: never,
  recurses: never,
  keptIn: nothing,
  alsoWrites: none,
  machineTraits: nothing,
  scratchPath: nothing,
  finds: nothing,

  comparesFirst: false,
  comparesExactly: never,
  actsEveryTime: never,
  resendsLines: false,
  copiesTimes: false,
  routine({ data, args }) {
    const { restarted, reloaded } = objectOf(data.status);
    return restarted || reloaded || /^(restarted|reloaded)$/.test(textOf(args?.state ?? data.state)) ? "restart" : null;
  },
  wasRunning: nothing,
  commandLine: nothing,
  isGuarded: never,
  lineEdit: nothing,

  modeShown: nothing,
  ran: never,
  falsePrediction: nothing,

  advice: {},
};
