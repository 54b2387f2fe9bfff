import { type Description, general } from "../module.ts";
import { named } from "../naming.ts";
import { isOn, textOf } from "../values.ts";

export default [
  {
    names: general("filesystem"),
    comparesFirst: true,
    target: named({ by: ["dev"] }),
    actsEveryTime: ({ args }) => Boolean(args?.uuid) || (isOn(args?.force) && !isOn(args?.resizefs)),
  },
  {
    names: general("lvol"),
    comparesFirst: true,
    target: named({ by: ["snapshot", "lv", "thinpool"], apart: ["vg"], echo: "lv" }),
    // Such a size is measured from the present one.
    actsEveryTime: ({ args }) => /^[+-]/.test(textOf(args?.size)),
  },
  {
    names: general("lvg"),
    comparesFirst: true,
    target: named({ by: ["vg"] }),
    actsEveryTime: ({ args }) => isOn(args?.reset_vg_uuid) || isOn(args?.reset_pv_uuid),
  },
  // These compare sizes and properties as they are written, which is not always as the host reports them.
  { names: general("parted zfs"), target: named({ by: ["device", "name"], apart: ["number"], echo: "name" }) },
] satisfies Description[];
