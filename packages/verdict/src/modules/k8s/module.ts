import { type JsonObject, objectOf } from "@driftsift/ansible";
import { type Description, inCollection, type Output } from "../module.ts";
import { namedTarget } from "../target.ts";
import { stringOf } from "../values.ts";

/** The cluster moves these by itself, whoever changes the object. */
const bookkeeping =
  /^(status(\.|$)|metadata\.(resourceVersion|generation|managedFields|uid|creationTimestamp|annotations\.(deployment\.kubernetes\.io\/revision|kubectl\.kubernetes\.io\/last-applied-configuration))$)/;

const definitionIn = ({ args }: Output) => args?.resource_definition ?? args?.definition;

function nameOf(object: JsonObject, args: JsonObject | null): string | null {
  const metadata = objectOf(object.metadata);
  const [kind, name] = [stringOf(object.kind ?? args?.kind), stringOf(metadata.name ?? args?.name)];
  const namespace = stringOf(metadata.namespace ?? args?.namespace);
  return kind && name && `${kind} ${namespace ? `${namespace}/` : ""}${name}`;
}

const inBoth = (names: string) => [
  ...inCollection("kubernetes.core", names),
  ...inCollection("community.kubernetes", names),
];

export default [
  {
    names: [...inBoth("k8s"), "community.okd.k8s"],
    readsElsewhere: true,
    requestIsInline: (output) =>
      Boolean(definitionIn(output)) || (output.args !== null && !output.args.src && !output.args.template),
    target(output) {
      const { args, data } = output;
      return namedTarget(
        "k8s",
        args ? nameOf(objectOf(definitionIn(output)), args) : nameOf(objectOf(data.result), null),
      );
    },
    readDiffs: (given) => ({ ...given, fields: given.fields.filter(({ name }) => !bookkeeping.test(name)) }),
    // A controller wrote the status while the patch was under way.
    routine: ({ data, diffs }) =>
      diffs.fields.length === 0 &&
      (objectOf(objectOf(data.diff).before).status || objectOf(objectOf(data.diff).after).status)
        ? "report"
        : null,
    advice: {
      "always-changed": {
        why: "Only the object's `status` differs, which the cluster writes by itself",
        fix: "Leave the status out of the comparison.",
        arguments: { hidden_fields: ["status"] },
      },
    },
  },
  { names: inBoth("helm"), readsElsewhere: true },
] satisfies Description[];
