import { Button, Modal } from "@mantine/core";
import { type ReactNode, useRef, useState } from "react";
import { useAction } from "../api/hooks.ts";
import { withLabels } from "./field-names.ts";
import { Note } from "./states.tsx";

export interface Fields {
  text: (name: string) => string;
  all: (name: string) => string[];
}

interface FormProps {
  submit: string;
  danger?: boolean;
  onSubmit: (fields: Fields) => Promise<unknown>;
  onCancel?: () => void;
  children?: ReactNode;
}

/** Shows the server's refusal beside the fields, and keeps what was typed. */
export function Form({ submit, danger, onSubmit, onCancel, children }: FormProps) {
  const action = useAction(onSubmit);
  const form = useRef<HTMLFormElement>(null);
  return (
    <form
      ref={form}
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (action.isPending) return;
        const data = new FormData(event.currentTarget);
        action.mutate({ text: (name) => String(data.get(name) ?? ""), all: (name) => data.getAll(name).map(String) });
      }}
    >
      {children}
      {action.error && <Note tone="bad">{withLabels(action.error.message, form.current)}</Note>}
      <div className={onCancel ? "row end" : "row"}>
        {onCancel && (
          <Button size="sm" onClick={onCancel}>
            Cancel
          </Button>
        )}
        <Button
          type="submit"
          size="sm"
          variant="filled"
          color={danger ? "#b92d15" : undefined}
          loading={action.isPending}
        >
          {submit}
        </Button>
      </div>
    </form>
  );
}

type DialogProps = Omit<FormProps, "onCancel"> & { title: string };

/** Closes once `onSubmit` has succeeded. */
export function FormDialog({ title, onClose, onSubmit, ...form }: DialogProps & { onClose: () => void }) {
  return (
    <Modal opened title={title} onClose={onClose} closeOnClickOutside={false}>
      <Form {...form} onCancel={onClose} onSubmit={(fields) => onSubmit(fields).then(onClose)} />
    </Modal>
  );
}

/** A button that asks, or takes some fields, before it acts. */
export function DialogButton({ label, icon, ...dialog }: DialogProps & { label: string; icon?: ReactNode }) {
  const [opener, setOpener] = useState<HTMLElement | null>(null);
  const close = () => {
    setOpener(null);
    opener?.focus();
  };
  return (
    <>
      <Button leftSection={icon} onClick={(event) => setOpener(event.currentTarget)}>
        {label}
      </Button>
      {opener && <FormDialog {...dialog} onClose={close} />}
    </>
  );
}
