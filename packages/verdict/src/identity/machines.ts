import type { MachineTraits } from "../modules/module.ts";

const differ = (then: string | undefined, now: string | undefined) =>
  then !== undefined && now !== undefined && then !== now;

/** Whether the facts show another machine behind a name. One sign that an admin can change by hand is not enough. */
export function isAnotherMachine(then: MachineTraits, now: MachineTraits): boolean {
  // Containers of one image share its id, and each is named anew.
  if (then.isContainer && now.isContainer && differ(then.name, now.name)) return true;
  const onlyIdIsNew = now.hostKey !== undefined && now.hostKey === then.hostKey && now.name === then.name;
  if (differ(then.id, now.id)) return !onlyIdIsNew;
  return (
    (then.id === undefined || now.id === undefined) && differ(then.hostKey, now.hostKey) && differ(then.name, now.name)
  );
}
