import { type Description, inCollection } from "../module.ts";
import { isOn } from "../values.ts";

const collections = ["cisco.ios", "cisco.iosxr", "cisco.nxos", "arista.eos", "junipernetworks.junos", "vyos.vyos"];

/** `cisco.ios.ios_NAME` and its like, for each vendor but those in `lacking`. */
const ofVendors = (name: string, lacking: readonly string[] = []) =>
  collections.flatMap((collection) => {
    const [, system = ""] = collection.split(".");
    return lacking.includes(system) ? [] : `${collection}.${system}_${name}`;
  });

const resources = [
  ..."interfaces l3_interfaces lag_interfaces lldp_global static_routes ospfv2 bgp_global prefix_lists".split(" "),
  ..."hostname logging_global ntp_global snmp_server".split(" "),
];

export default [
  {
    names: [...ofVendors("config", ["junos"]), ...inCollection("ansible.netcommon", "cli_config")],
    // Every vendor's collection has one.
    namedLike: /_config$/,
    resendsLines: true,
    advice: {
      "module-mismatch": {
        fix: "Write each line exactly as `show running-config` prints it: no abbreviations, and no defaults.",
      },
    },
  },
  {
    names: ["junipernetworks.junos.junos_config"],
    // The device itself compares the candidate with what is in force, so spelling does not matter.
    comparesFirst: true,
    actsEveryTime: ({ args }) => Boolean(args?.rollback) || isOn(args?.zeroize) || isOn(args?.confirm_commit),
  },
  {
    names: [
      ...resources.flatMap((name) => ofVendors(name)),
      ...ofVendors("vlans", ["iosxr", "vyos"]),
      ...ofVendors("l2_interfaces", ["vyos"]),
      ...ofVendors("acls", ["vyos"]),
    ],
    // `before` and `after` hold all of a device's VLANs or ports, other tasks' too. Only `commands` is this task's own.
    target: () => null,
    resendsLines: true,
    advice: {
      "module-mismatch": {
        fix: "Run the module with `state: gathered`, and write each value in `config` as that returns it. Leave out values that are the device's defaults.",
      },
    },
  },
  {
    names: [...ofVendors("command"), ...inCollection("ansible.netcommon", "cli_command")],
    kind: "probe",
    target: () => null,
    asked: () => null,
    steps: () => [],
  },
] satisfies Description[];
