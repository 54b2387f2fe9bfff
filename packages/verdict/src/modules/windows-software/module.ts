import { type Description, type Output, windows } from "../module.ts";
import { named } from "../naming.ts";
import { textOf } from "../values.ts";

const signs = ["product_id", "creates_path", "creates_service"];

/** Only these kinds of package say which product they hold. */
const namesItsProduct = /\.(msi|msp|(appx|msix)(bundle)?)$/i;

const cannotLook = ({ args }: Output) =>
  args !== null && !signs.some((name) => args[name]) && !namesItsProduct.test(textOf(args.path));

export default [
  { names: windows("win_feature win_optional_feature"), comparesFirst: true, target: named({ by: ["name"] }) },
  {
    names: windows("win_package"),
    comparesFirst: true,
    // Its `path` is the installer, which it only reads.
    target: named({ by: [...signs, "path"] }),
    actsEveryTime: cannotLook,
  },
] satisfies Description[];
