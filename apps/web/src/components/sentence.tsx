import { createElement, Fragment } from "react";

/** Sets what stands between backticks as code. The rest of Markdown is left alone: it is users' text. */
export function Sentence({ text }: { text: string }) {
  const parts = text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? createElement("code", null, part) : part));
  return createElement(Fragment, null, ...parts);
}
