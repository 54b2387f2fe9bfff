import { expect, test } from "vitest";
import { plainlyWrites } from "./effects.ts";

test.each([
  [`mariadb -NBe "DELETE FROM mysql.user WHERE User=''"`, true],
  [`psql --command="select 1; drop table old"`, true],
  [`mysql -NBe "SELECT create_time FROM jobs WHERE kind = 'delete me'"`, false],
  ["dpkg-statoverride --update --add root root 0750 /usr/bin/cc", true],
  ["dpkg-statoverride --list /usr/bin/cc", false],
  ["sysctl -w vm.swappiness=1", true],
  ["sysctl -n vm.swappiness", false],
  ["groupdel games", true],
])("whether `%s` plainly writes: %s", (command, expected) => {
  expect(plainlyWrites(command)).toBe(expected);
});
