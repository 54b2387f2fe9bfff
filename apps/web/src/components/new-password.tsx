import { TextInput } from "@mantine/core";

export function NewPassword({ label }: { label: string }) {
  return (
    <TextInput
      name="password"
      type="password"
      label={label}
      description="At least 10 characters."
      autoComplete="new-password"
      minLength={10}
      required
    />
  );
}
