import {
  Anchor,
  Button,
  Center,
  Divider,
  Group,
  Paper,
  PasswordInput,
  Stack,
  TextInput,
  Title,
} from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { refetchQueries } from "../api";
import { fetchJson, postJson } from "../api/client";
import { Form } from "../forms/Form";
import { type FormSchema, type InputProps, type Values, toText } from "../forms/schema";
import { Logo } from "./Logo";

const createAutofillInput = (
  Input: typeof TextInput | typeof PasswordInput,
  autoComplete: string,
) =>
  function AutofillInput({ value, onChange, ...props }: InputProps) {
    return (
      <Input
        {...props}
        withAsterisk={false}
        autoComplete={autoComplete}
        autoCapitalize="none"
        value={toText(value)}
        onChange={({ target }) => onChange(target.value)}
      />
    );
  };

const PASSWORD_FIELDS: FormSchema = {
  email: { required: true, input: createAutofillInput(TextInput, "username") },
  password: { required: true, input: createAutofillInput(PasswordInput, "current-password") },
};
const TENANT_FIELDS: FormSchema = { tenant: { label: "Organisation" } };
const TOKEN_FIELDS: FormSchema = {
  token: {
    required: true,
    input: createAutofillInput(PasswordInput, "off"),
    label: "Personal token",
  },
};

export function SignIn() {
  useDocumentTitle("Sign in · Waypost");
  const [withToken, setWithToken] = useState(false);
  const [withTenant, setWithTenant] = useState(false);
  const ssoUrl = useQuery({ queryKey: ["methods"], queryFn: () => fetchJson("/api/auth/methods") })
    .data?.sso;
  const schema = withToken
    ? TOKEN_FIELDS
    : { ...PASSWORD_FIELDS, ...(withTenant && TENANT_FIELDS) };

  async function signIn(values: Values) {
    try {
      await postJson("/api/auth/sign-in", { ...values, tenant: values.tenant || null });
      await refetchQueries();
      return { errors: [] };
    } catch (error) {
      return { errors: [{ message: (error as Error).message }] };
    }
  }

  return (
    <Center component="main" mih="100dvh" p="md" bg="var(--canvas)">
      <Stack w={400} maw="100%" gap="lg" mb={64}>
        <Center>
          <Logo size={36} />
        </Center>
        <Paper withBorder shadow="xs" p="xl">
          <Stack>
            <Title order={1} fz="xl">
              Sign in
            </Title>
            {ssoUrl && (
              <>
                <Button
                  component="a"
                  variant="default"
                  href={`${ssoUrl}?${new URLSearchParams({ next: location.pathname + location.search })}`}
                >
                  Continue with single sign-on
                </Button>
                <Divider label="or" />
              </>
            )}
            <Form
              key={String(withToken)}
              schema={schema}
              submit={signIn}
              buttons={{ "Sign in": { fullWidth: true } }}
            />
          </Stack>
        </Paper>
        <Group justify="center" gap="lg">
          <Anchor component="button" size="sm" onClick={() => setWithToken(!withToken)}>
            {withToken ? "Use a password" : "Use a token"}
          </Anchor>
          {!withToken && !withTenant && (
            <Anchor component="button" size="sm" onClick={() => setWithTenant(true)}>
              Another organisation
            </Anchor>
          )}
        </Group>
      </Stack>
    </Center>
  );
}
