import { TextInput, useMantineColorScheme } from "@mantine/core";
import { Check, CircleUserRound, KeyRound, Link, LogOut, Monitor, Moon, Sun, UsersRound } from "lucide-react";
import { useState } from "react";
import { request } from "../api/client.ts";
import { type Fields, FormDialog } from "../components/form.tsx";
import { PageLink } from "../components/links.tsx";
import { NewPassword } from "../components/new-password.tsx";
import { toast, toastFailure } from "../components/toasts.tsx";
import { signOut, useSession } from "./session.tsx";
import { SidebarMenu } from "./sidebar-menu.tsx";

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

async function connectSignOn(fields: Fields) {
  const { url } = await request("POST /sso/connect", { body: { password: fields.text("current") } });
  window.location.assign(url);
}

const currentPassword = (
  <TextInput
    name="current"
    type="password"
    label="Current password"
    autoComplete="current-password"
    required
    data-autofocus
  />
);

export function AccountMenu() {
  const { user, version, singleSignOn } = useSession();
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  const [changing, setChanging] = useState(false);
  const [connecting, setConnecting] = useState(false);
  return (
    <>
      <SidebarMenu
        name="account"
        label={`Account: ${user.name}`}
        button={
          <>
            <CircleUserRound />
            <span className="sidebar-label truncate">{user.name}</span>
          </>
        }
      >
        <p className="dim small truncate">{user.email}</p>
        {schemes.map(({ scheme, label, Icon }) => (
          <button
            key={scheme}
            type="button"
            className="plain"
            aria-pressed={scheme === colorScheme}
            onClick={() => setColorScheme(scheme)}
          >
            <Icon />
            {label}
            {scheme === colorScheme && <Check className="push" />}
          </button>
        ))}
        <hr />
        {user.admin && (
          <PageLink page="installation">
            <UsersRound />
            Users and audit log
          </PageLink>
        )}
        {!user.singleSignOn && (
          <button type="button" className="plain" onClick={() => setChanging(true)}>
            <KeyRound />
            Change password
          </button>
        )}
        {singleSignOn && !user.singleSignOn && (
          <button type="button" className="plain" onClick={() => setConnecting(true)}>
            <Link />
            Connect single sign-on
          </button>
        )}
        <button type="button" className="plain" onClick={() => signOut().catch(toastFailure)}>
          <LogOut />
          Sign out
        </button>
        <p className="dim small">driftsift {version}</p>
      </SidebarMenu>
      {connecting && (
        <FormDialog
          title="Connect single sign-on"
          submit="Continue"
          onSubmit={connectSignOn}
          onClose={() => setConnecting(false)}
        >
          <p>
            Whoever you sign on as next gets this account, with its roles.{" "}
            {user.admin ? "As an administrator, you keep your password." : "Your password then stops working."}
          </p>
          {currentPassword}
        </FormDialog>
      )}
      {changing && (
        <FormDialog
          title="Change password"
          submit="Change password"
          onSubmit={changePassword}
          onClose={() => setChanging(false)}
        >
          {currentPassword}
          <NewPassword label="New password" />
        </FormDialog>
      )}
    </>
  );
}
