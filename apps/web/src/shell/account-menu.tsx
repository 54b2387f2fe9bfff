import { Menu, TextInput, useMantineColorScheme } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { Check, CircleUserRound, KeyRound, LogOut, Monitor, Moon, Sun, UsersRound } from "lucide-react";
import { useState } from "react";
import { request } from "../api/client.ts";
import { type Fields, FormDialog } from "../components/form.tsx";
import { pagePath } from "../components/links.tsx";
import { NewPassword } from "../components/new-password.tsx";
import { toast, toastFailure } from "../components/toasts.tsx";
import { useProject } from "./project.ts";
import { signOut, useSession } from "./session.tsx";

const schemes = [
  { scheme: "light", label: "Light", Icon: Sun },
  { scheme: "dark", label: "Dark", Icon: Moon },
  { scheme: "auto", label: "As the system", Icon: Monitor },
] as const;

async function changePassword(fields: Fields) {
  await request("POST /session/password", {
    body: { current: fields.text("current"), password: fields.text("password") },
  });
  toast({ text: "Your password is changed, and your other sessions are ended." });
}

export function AccountMenu() {
  const { user, version } = useSession();
  const project = useProject();
  const navigate = useNavigate();
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  const [changing, setChanging] = useState(false);
  return (
    <>
      <Menu position="top-start" width={240}>
        <Menu.Target>
          <button type="button" className="plain sidebar-item" aria-label={`Account: ${user.name}`}>
            <CircleUserRound />
            <span className="sidebar-label truncate">{user.name}</span>
          </button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Label className="truncate">{user.email}</Menu.Label>
          {schemes.map(({ scheme, label, Icon }) => (
            <Menu.Item
              key={scheme}
              leftSection={<Icon />}
              rightSection={scheme === colorScheme && <Check aria-label="chosen" />}
              onClick={() => setColorScheme(scheme)}
            >
              {label}
            </Menu.Item>
          ))}
          <Menu.Divider />
          {user.admin && (
            <Menu.Item
              leftSection={<UsersRound />}
              onClick={() => navigate({ to: pagePath(project.name, "installation") })}
            >
              Users and audit log
            </Menu.Item>
          )}
          {!user.singleSignOn && (
            <Menu.Item leftSection={<KeyRound />} onClick={() => setChanging(true)}>
              Change password
            </Menu.Item>
          )}
          <Menu.Item leftSection={<LogOut />} onClick={() => signOut().catch(toastFailure)}>
            Sign out
          </Menu.Item>
          <Menu.Label>driftsift {version}</Menu.Label>
        </Menu.Dropdown>
      </Menu>
      {changing && (
        <FormDialog
          title="Change password"
          submit="Change password"
          onSubmit={changePassword}
          onClose={() => setChanging(false)}
        >
          <TextInput
            name="current"
            type="password"
            label="Current password"
            autoComplete="current-password"
            required
            data-autofocus
          />
          <NewPassword label="New password" />
        </FormDialog>
      )}
    </>
  );
}
