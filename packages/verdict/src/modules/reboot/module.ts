import { builtin, type Description, windows } from "../module.ts";

export default [
  { names: [...builtin("reboot"), ...windows("win_reboot")], routine: () => "restart", isUpkeep: () => true },
] satisfies Description[];
