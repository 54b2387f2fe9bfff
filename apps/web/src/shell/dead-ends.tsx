import { Empty } from "../components/states.tsx";

export function NotFound() {
  return (
    <Empty title="There is no such page">
      Check the address, or <a href="/">go to the overview</a>.
    </Empty>
  );
}

export function Crashed({ error }: { error: unknown }) {
  return (
    <Empty title="This page could not be shown">
      Reload it: the server may have been upgraded since it was opened. <code>{String(error)}</code>
    </Empty>
  );
}
