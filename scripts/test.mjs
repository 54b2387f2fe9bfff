import { requirePrograms } from "./programs.mjs";
import { getReady, run } from "./ready.mjs";

/** @param {string} name */
const debian = (name) => `apt-get install ${name}`;

requirePrograms(
  {
    "ansible-playbook": `${debian("ansible")} (the whole package: the tests use ansible.posix)`,
    chromium: debian("chromium"),
    initdb: debian("postgresql"),
    curl: debian("curl"),
    git: debian("git"),
    openssl: debian("openssl"),
    xmllint: debian("libxml2-utils"),
    ruff: "pipx install ruff, or conda-forge's ruff",
    mypy: `${debian("mypy")}, or pipx install mypy`,
  },
  "On Debian, `bash .ci/run` installs them all and then runs the tests.",
);
getReady();

run("npx", "biome", "ci", "--error-on-warnings");
run("ruff", "check");
run("ruff", "format", "--check");
run("npx", "tsc");
run("npx", "tsc", "--project", "apps/web");
run("mypy");
run("npx", "knip");
run("npx", "vitest", "run");
run("npx", "playwright", "test");
