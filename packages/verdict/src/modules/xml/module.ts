import { type Description, general, type Output } from "../module.ts";

const addsChildren = ({ args }: Output) => Boolean(args?.add_children);

export default [
  {
    names: general("xml"),
    actsEveryTime: addsChildren,
    routine: (output) => (addsChildren(output) ? "append" : null),
    advice: {
      "appending-edit": {
        fix: "`add_children` adds them whether or not they are there. Use `set_children`, or put the child's value into `xpath`, as in `/a/b[text()='value']`.",
      },
    },
  },
] satisfies Description[];
