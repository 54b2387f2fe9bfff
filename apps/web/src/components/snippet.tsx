import { Button } from "@mantine/core";
import { useClipboard } from "@mantine/hooks";
import { Check, Copy } from "lucide-react";
import { useRef } from "react";
import { toast } from "./toasts.tsx";

/** Text to copy. `label` says what it is. */
export function Snippet({ text, label }: { text: string; label: string }) {
  const { copied, copy } = useClipboard();
  const block = useRef<HTMLPreElement>(null);
  const copyOrSelect = () => {
    // Browsers withhold the clipboard from plain http, which many internal installations use.
    if (window.isSecureContext) return copy(text);
    if (block.current) getSelection()?.selectAllChildren(block.current);
    toast({ text: "Selected. Press Ctrl-C to copy." });
  };
  return (
    <figure className="snippet" aria-label={label}>
      <pre ref={block}>{text}</pre>
      <Button onClick={copyOrSelect} leftSection={copied ? <Check /> : <Copy />}>
        {copied ? "Copied" : "Copy"}
      </Button>
    </figure>
  );
}
