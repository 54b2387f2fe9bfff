import { type Description, inCollection } from "../module.ts";
import { listed, named } from "../naming.ts";
import { namedTarget } from "../target.ts";
import { isOn } from "../values.ts";

const rabbitmq = (names: string) => inCollection("community.rabbitmq", names);

export default [
  {
    names: rabbitmq("rabbitmq_user"),
    comparesFirst: true,
    target: named({ by: ["user"], apart: ["node", "login_host", "vhost"] }),
    actsEveryTime: ({ args }) => isOn(args?.force),
  },
  {
    names: rabbitmq("rabbitmq_vhost rabbitmq_policy rabbitmq_parameter"),
    comparesFirst: true,
    target: named({ by: ["name"], apart: ["node", "login_host", "vhost", "component"] }),
  },
  {
    names: rabbitmq("rabbitmq_plugin"),
    comparesFirst: true,
    target({ args }) {
      if (!args) return null;
      // Unless told otherwise, it disables every plugin that it does not name.
      const ownsAll = args.state !== "disabled" && !isOn(args.new_only);
      return namedTarget("rabbitmq_plugin", ownsAll ? "enabled plugins" : listed(args.names));
    },
  },
] satisfies Description[];
