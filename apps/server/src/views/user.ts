import type { User } from "@driftsift/contract";
import type { UserRow } from "@driftsift/store";

export const userView = ({ id, email, name, admin, disabled, ssoSubject, createdAt }: UserRow): User => ({
  id: String(id),
  email,
  name,
  admin: Boolean(admin),
  disabled: Boolean(disabled),
  singleSignOn: ssoSubject !== null,
  createdAt,
});
