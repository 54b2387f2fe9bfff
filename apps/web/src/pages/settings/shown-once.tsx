import { Button } from "@mantine/core";
import type { ReactNode } from "react";
import { Snippet } from "../../components/snippet.tsx";

interface ShownOnceProps {
  label: string;
  secret: string;
  onDone: () => void;
  children?: ReactNode;
}

export function ShownOnce({ label, secret, onDone, children }: ShownOnceProps) {
  return (
    <div className="padded stack" style={{ background: "var(--accent-wash)" }} role="status">
      <div className="row apart">
        <p>
          <strong>{label}.</strong> Copy it now: it is not shown again.
        </p>
        <Button onClick={onDone}>Done</Button>
      </div>
      <Snippet text={secret} label={label} />
      {children}
    </div>
  );
}
