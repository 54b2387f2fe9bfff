import type { Answer, User } from "@driftsift/contract";
import { TextInput } from "@mantine/core";
import { useLocation } from "@tanstack/react-router";
import { request } from "../../api/client.ts";
import { useApi } from "../../api/hooks.ts";
import { Doorway } from "../../components/doorway.tsx";
import { type Fields, Form } from "../../components/form.tsx";
import { pagePath } from "../../components/links.tsx";
import { NewPassword } from "../../components/new-password.tsx";
import { Loading, Note } from "../../components/states.tsx";
import { startOver } from "../../shell/session.tsx";

type Link = Answer<"POST /join/inspect">;

function Join({ token, link, user }: { token: string; link: Link; user: User | null }) {
  const join = async (fields: Fields) => {
    const [email, name, password] = ["email", "name", "password"].map((field) => fields.text(field) || undefined);
    await request("POST /join", { body: { token, email, name, password } });
    startOver(link.project ? pagePath(link.project) : "/");
    // The link is spent: reading it again while the next page loads would flash an error.
    await new Promise(() => {});
  };
  if (link.purpose === "reset") {
    return (
      <Doorway title="Choose a new password">
        <p className="dim">For {link.email}.</p>
        <Form submit="Set the password" onSubmit={join}>
          <NewPassword label="New password" />
        </Form>
      </Doorway>
    );
  }
  const invited = link.purpose === "invitation";
  return (
    <Doorway title={invited ? `Join ${link.project}` : "Create the first admin"}>
      <p className="dim">
        {invited
          ? `You are invited with the ${link.role} role.`
          : "This account manages every project, and invites everybody else."}
      </p>
      {invited && user ? (
        <Form submit={`Join as ${user.name}`} onSubmit={join} />
      ) : (
        <Form submit="Create the account" onSubmit={join}>
          <TextInput name="name" label="Name" autoComplete="name" required autoFocus />
          <TextInput
            name="email"
            label="E-mail"
            inputMode="email"
            autoComplete="username"
            defaultValue={link.email ?? ""}
            readOnly={link.email !== null}
            required
          />
          <NewPassword label="Password" />
        </Form>
      )}
      {invited && !user && (
        <p className="small">
          Have an account? <a href="/sign-in">Sign in</a>, then open this link again.
        </p>
      )}
    </Doorway>
  );
}

export default function JoinPage() {
  const token = useLocation().hash;
  const link = useApi("POST /join/inspect", { body: { token } });
  const session = useApi("GET /session", {});
  const error = link.error ?? session.error;
  if (link.data && session.data) return <Join token={token} link={link.data} user={session.data.user} />;
  if (!error) return <Loading />;
  return (
    <Doorway title="This link does not work">
      <Note tone="bad">{error.message}</Note>
      <p>
        If you have used it already, <a href="/sign-in">sign in</a>.
      </p>
    </Doorway>
  );
}
