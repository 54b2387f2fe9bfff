import { type ReactNode, useState } from "react";
import { number } from "../text/format.ts";
import { PageLink } from "./links.tsx";

/** About half a line of names: six short ones, or three that are fully qualified. */
const atFirst = (names: readonly string[]) => (names.slice(0, 6).join("").length > 60 ? 3 : 6);

export function HostName({ name, environment }: { name: string; environment: string }) {
  return (
    <PageLink page="hosts" search={{ name, environment }} className="host-name mono">
      {name}
    </PageLink>
  );
}

interface HostNamesProps {
  names: readonly string[];
  environment: string;
  /** Shown after the names, when the server sent only the first of them. */
  rest?: ReactNode;
  total?: number;
  /** Or asks for the rest, once more than the first are wanted. */
  onAll?: () => void;
}

export function HostNames({ names, environment, total = names.length, rest, onAll }: HostNamesProps) {
  const [shown, setShown] = useState(atFirst(names));
  const hidden = total - Math.min(shown, names.length);
  const showMore = () => {
    setShown(shown + 200);
    if (total > names.length) onAll?.();
  };
  return (
    <span className="row">
      {names.slice(0, shown).map((name) => (
        <HostName key={name} name={name} environment={environment} />
      ))}
      {shown < names.length ? (
        <button type="button" className="plain link small" onClick={showMore}>
          and {number(hidden)} more
        </button>
      ) : (
        hidden > 0 && (rest ?? <span className="dim small">and {number(hidden)} more</span>)
      )}
    </span>
  );
}
