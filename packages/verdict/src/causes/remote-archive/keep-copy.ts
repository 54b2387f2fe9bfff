// A server that packs its archive anew gives each file a new time. One copy on the host has times that stand still.

import type { JsonObject } from "@driftsift/ansible";
import { downloadingOnce, isDownload, lookingFor, naming } from "../../modules/unarchive/keeping.ts";
import { jinjaIn } from "../../text/jinja.ts";
import { readersOfResult } from "../dependents.ts";
import { isUnused, variableFor } from "../new-variables.ts";
import {
  changedUnits,
  type Fix,
  type Neighbour,
  needsPerson,
  type Remedy,
  type Site,
  type WrittenTask,
} from "../site.ts";
import { namesRelease } from "./releases.ts";

/** These say whether a task runs, where, and as whom. */
const circumstances = /^(when|tags|vars|become\w*|remote_user|connection|delegate_to|run_once|environment|no_log)$/;

const circumstancesOf = (task: WrittenTask) =>
  Object.fromEntries(
    task.keywords().flatMap((name) => (circumstances.test(name) ? [[name, task.keyword(name)?.value]] : [])),
  );

const pinned = "Other content at the same address is no longer fetched, until that copy is deleted.";

export function keepCopy(site: Site, url: string): Fix[] {
  const { task } = site;
  const units = changedUnits(site);
  const variable = variableFor(task, "url");
  const isRemote = units.every(({ args }) => /^https?:\/\//.test(String(args?.src ?? url)));
  const runsOnce = !task.loop && !task.keyword("until") && !task.keyword("retries");
  if (!isRemote || !runsOnce || !isUnused(site, variable)) return [];
  // Whoever can extract into a folder of root's can write to /var/cache too.
  const folder = units.every(({ data }) => data.uid === 0) ? "/var/cache/" : "~/.";
  const path = `${folder}ansible-archive-{{ ${variable} | hash('sha1') }}`;
  const checksCertificates = task.argument("validate_certs")?.value;
  const options = (checksCertificates === undefined ? {} : { validate_certs: checksCertificates }) as JsonObject;
  const ofTask = task.name ? ` (${task.name})` : "";
  return [
    {
      summary: `Downloads each address once, to \`${folder}ansible-archive-…\`, and extracts from there. The files are still compared in every apply.`,
      changesOnce:
        "The next run downloads the archive, even under `--check`, and the next apply extracts it once more.",
      warning: pinned,
      edits: () => [
        ...task.insertBefore([
          { name: `Name the archive${ofTask}`, ...naming({ [variable]: url }), ...circumstancesOf(task) },
          {
            name: `Download the archive once${ofTask}`,
            ...downloadingOnce(`{{ ${variable} }}`, path, options),
            ...circumstancesOf(task),
          },
        ]),
        ...task.setArguments({ src: path }),
      ],
    },
  ];
}

/** What may tell one release from the next: variables, and numbers in the address's path. */
const releaseMarksIn = (url: string) => {
  const tags = jinjaIn(url).map(({ from, to }) => ({ to, text: url.slice(from, to) }));
  return [
    ...tags.filter(({ to, text }) => namesRelease(text) || !url.includes("/", to)).map(({ text }) => text),
    ...(url.replace(/^\w+:\/\/[^/]+/, "").match(/\d+(?:\.\d+)+/g) ?? []),
  ];
};

/** For an archive that an earlier task writes anew in every run, at the path `kept`. */
export function keepWhatIsDownloaded(site: Site, maker: Neighbour, kept: string): Remedy | null {
  const download = maker.source();
  if (!download || !isDownload(download.module)) return null;
  const variable = variableFor(download, "kept");
  const url = download.argument("url")?.text?.value ?? "";
  const missing = releaseMarksIn(url).find((mark) => !kept.includes(mark));
  if (missing)
    return needsPerson(
      `The archive is downloaded anew in every run. Put \`${missing}\` into its path, so that it can be kept without missing a new release.`,
    );
  const isPlain = !download.loop && !site.task.loop && isUnused(site, variable);
  if (!isPlain || /^(true|yes)$/i.test(String(download.argument("force")?.value))) return null;
  if (readersOfResult({ ...site, task: download }).length > 0) return null;
  const look = { name: `Look for the archive (${download.name ?? "download"})`, ...lookingFor(kept) };
  const fix: Fix = {
    summary: `Downloads \`${kept}\` only while it is missing. The files are still compared in every apply.`,
    warning: pinned,
    alsoQuiets: [maker.name],
    edits: () => [
      ...download.insertBefore([{ ...look, register: variable, ...circumstancesOf(download) }]),
      ...download.onlyWhen(`not ${variable}.stat.exists`),
    ],
  };
  return { fixes: [fix] };
}
