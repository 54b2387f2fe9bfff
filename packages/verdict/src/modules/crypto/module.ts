import { type Description, inCollection, type Output } from "../module.ts";
import { fileTarget, pathIn } from "../target.ts";
import { isOn, stringOf, textOf } from "../values.ts";

const crypto = (names: string) => inCollection("community.crypto", names);

const regenerates = ({ args }: Output) => isOn(args?.force) || args?.regenerate === "always";

const key = {
  names: crypto("openssl_privatekey openssl_dhparam openssh_keypair"),
  comparesFirst: true,
  target: ({ data, args }) => fileTarget(pathIn(args) ?? stringOf(data.filename)),
  actsEveryTime: regenerates,
} satisfies Description;

export default [
  key,
  {
    ...key,
    names: crypto("openssl_publickey openssl_csr x509_certificate openssl_certificate openssh_cert"),
    // They are made from a key or a request that the arguments only name.
    readsElsewhere: true,
    actsEveryTime: (output) =>
      regenerates(output) || (textOf(output.args?.valid_to).startsWith("+") && !isOn(output.args?.ignore_timestamps)),
  },
] satisfies Description[];
