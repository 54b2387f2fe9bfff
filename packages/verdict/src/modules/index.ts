import acl from "./acl/module.ts";
import apt from "./apt/module.ts";
import archive from "./archive/module.ts";
import asyncStatus from "./async/module.ts";
import clientConfig from "./client-config/module.ts";
import cloudFirewall from "./cloud-firewall/module.ts";
import cluster from "./cluster/module.ts";
import command from "./command/module.ts";
import container from "./container/module.ts";
import controller from "./controller/module.ts";
import copy from "./copy/module.ts";
import cron from "./cron/module.ts";
import crypto from "./crypto/module.ts";
import deployHelper from "./deploy-helper/module.ts";
import docker from "./docker/module.ts";
import dpkg from "./dpkg/module.ts";
import elsewhere from "./elsewhere/module.ts";
import file from "./file/module.ts";
import firewalld from "./firewalld/module.ts";
import getUrl from "./get-url/module.ts";
import git from "./git/module.ts";
import iptables from "./iptables/module.ts";
import k8s from "./k8s/module.ts";
import lines from "./lines/module.ts";
import logins from "./logins/module.ts";
import message from "./message/module.ts";
import type { Description, Module } from "./module.ts";
import mount from "./mount/module.ts";
import mysql from "./mysql/module.ts";
import network from "./network/module.ts";
import packages from "./package/module.ts";
import pip from "./pip/module.ts";
import podman from "./podman/module.ts";
import postgresql from "./postgresql/module.ts";
import probe from "./probe/module.ts";
import rabbitmq from "./rabbitmq/module.ts";
import reboot from "./reboot/module.ts";
import registry from "./registry/module.ts";
import repository from "./repository/module.ts";
import selinux from "./selinux/module.ts";
import service from "./service/module.ts";
import statement from "./statement/module.ts";
import storage from "./storage/module.ts";
import synchronize from "./synchronize/module.ts";
import sysctl from "./sysctl/module.ts";
import system from "./system/module.ts";
import tempfile from "./tempfile/module.ts";
import ufw from "./ufw/module.ts";
import unarchive from "./unarchive/module.ts";
import { unknown } from "./unknown.ts";
import user from "./user/module.ts";
import windowsAccess from "./windows-access/module.ts";
import windowsRules from "./windows-rules/module.ts";
import windowsSoftware from "./windows-software/module.ts";
import xml from "./xml/module.ts";

/** One entry for each folder. */
export const descriptions: readonly Description[] = [
  acl,
  apt,
  archive,
  asyncStatus,
  clientConfig,
  cloudFirewall,
  cluster,
  command,
  container,
  controller,
  copy,
  cron,
  crypto,
  deployHelper,
  docker,
  dpkg,
  elsewhere,
  file,
  firewalld,
  getUrl,
  git,
  iptables,
  k8s,
  lines,
  logins,
  message,
  mount,
  mysql,
  network,
  packages,
  pip,
  podman,
  postgresql,
  probe,
  rabbitmq,
  reboot,
  registry,
  repository,
  selinux,
  service,
  statement,
  storage,
  synchronize,
  sysctl,
  system,
  tempfile,
  ufw,
  unarchive,
  user,
  windowsAccess,
  windowsRules,
  windowsSoftware,
  xml,
].flat();

const shortNameOf = (name: string) => name.slice(name.lastIndexOf(".") + 1);
const byFullName = new Map(descriptions.flatMap((each) => each.names.map((name) => [name, each] as const)));
const byShortName = new Map([...byFullName].map(([name, each]) => [shortNameOf(name), each]));

/** Without `ansible.builtin.` or `ansible.legacy.`, under which Ansible redirects a name as it does a bare one. */
export const displayName = (action: string) => action.replace(/^ansible\.(builtin|legacy)\./, "");

export function descriptionOf(name: string): Description | undefined {
  const [namespace, collection] = name.split(".");
  const shortName = shortNameOf(name);
  // Some collections kept their modules in folders, as in `community.general.system.ufw`.
  const named = collection ? byFullName.get(`${namespace}.${collection}.${shortName}`) : byShortName.get(name);
  return named ?? descriptions.find(({ namedLike }) => namedLike?.test(shortName));
}

/** The module that a task's `action` names. */
export function moduleOf(action: string): Module {
  const description = descriptionOf(displayName(action));
  const { names: _, namedLike: __, ...behaviour } = description ?? { names: [] };
  return { ...unknown, ...behaviour, action, shortName: shortNameOf(action), described: description !== undefined };
}
