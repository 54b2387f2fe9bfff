import { Button, Modal } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { Keyboard } from "lucide-react";
import { useShortcuts } from "../../components/shortcuts.ts";

const keys = {
  j: "Next finding",
  k: "Previous finding",
  x: "Select it, to act on several at once",
  a: "Acknowledge",
  s: "Assign",
  i: "Assign to yourself",
  m: "Mute",
  c: "Close",
  d: "Close as reverted or adopted, once the runs show which",
  o: "Reopen",
  r: "Write a comment",
  u: "Undo",
  "/": "Search",
};

export function KeysHelp() {
  const [opened, { open, close }] = useDisclosure();
  useShortcuts({ "?": open });
  return (
    <span className="wide-only">
      <Button onClick={open} leftSection={<Keyboard />}>
        Keys
      </Button>
      <Modal opened={opened} onClose={close} title="Keys" size="sm">
        <dl className="stack tight">
          {Object.entries(keys).map(([key, action]) => (
            <div key={key} className="row">
              <dt>
                <kbd>{key}</kbd>
              </dt>
              <dd>{action}</dd>
            </div>
          ))}
        </dl>
      </Modal>
    </span>
  );
}
