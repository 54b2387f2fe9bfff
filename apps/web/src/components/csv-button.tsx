import { Button } from "@mantine/core";
import { Download } from "lucide-react";

export function CsvButton({ href }: { href: string }) {
  return (
    <Button component="a" href={href} download leftSection={<Download />}>
      CSV
    </Button>
  );
}
