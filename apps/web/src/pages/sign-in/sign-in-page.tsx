import { Button, TextInput } from "@mantine/core";
import { request, urlOf } from "../../api/client.ts";
import { useApi } from "../../api/hooks.ts";
import { Doorway } from "../../components/doorway.tsx";
import { type Fields, Form } from "../../components/form.tsx";
import { Note } from "../../components/states.tsx";
import { startOver } from "../../shell/session.tsx";
import { localPath } from "../../url/local-path.ts";
import { useUrlState } from "../../url/url-state.ts";

export default function SignInPage() {
  const [url] = useUrlState();
  const session = useApi("GET /session", {}).data;
  const next = localPath(url.next);
  const signIn = async (fields: Fields) => {
    await request("POST /session", { body: { email: fields.text("email"), password: fields.text("password") } });
    startOver(next);
  };
  return (
    <Doorway title="Sign in">
      {url.error && <Note tone="bad">{url.error}</Note>}
      {session?.needsSetup && (
        <Note>There is no account yet. Open the one-time link that the server printed when it started.</Note>
      )}
      {session?.singleSignOn && (
        <Button component="a" size="sm" href={urlOf("GET /sso/start", { query: { next } })}>
          Continue with single sign-on
        </Button>
      )}
      <Form submit="Sign in" onSubmit={signIn}>
        <TextInput name="email" label="E-mail" inputMode="email" autoComplete="username" required autoFocus />
        <TextInput name="password" type="password" label="Password" autoComplete="current-password" required />
      </Form>
    </Doorway>
  );
}
