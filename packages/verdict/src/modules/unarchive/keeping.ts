// The tasks that keep one copy of an archive on the host, for `unarchive` to compare the files with.
import type { JsonObject } from "@driftsift/ansible";

const prefix = "ansible.builtin.";

export const naming = (variables: JsonObject) => ({ [`${prefix}set_fact`]: variables });

/** `get_url` would ask the server again, and take an archive that it has packed anew. */
export const downloadingOnce = (url: string, path: string, more: JsonObject) => ({
  [`${prefix}uri`]: { url, dest: path, creates: path, mode: "0600", ...more },
  // A check would otherwise fail for want of the archive, after each new release.
  check_mode: false,
});

export const lookingFor = (path: string) => ({ [`${prefix}stat`]: { path, get_checksum: false } });

export const isDownload = (module: string) => /(^|\.)get_url$/.test(module);
