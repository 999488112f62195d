import { useRef } from "react";
import { type TemplateInput, sendMutation, graphql } from "../api";
import { UNREACHABLE } from "../api/client";
import { createIdempotencyKey } from "../api/idempotency";
import { confirmTemplateName } from "./templateNames";

const CREATE = graphql(`
  mutation DesignerCreate($input: TemplateInput!, $idempotencyKey: String!) {
    templateCreate(input: $input, allowInvalid: true, idempotencyKey: $idempotencyKey) {
      template {
        ...DesignerTemplate
      }
      userErrors {
        code
        message
      }
    }
  }
`);

/** Returns a function that creates a template. It resolves to undefined if the user cancels. */
export function useTemplateCreation() {
  /** A request whose response was lost. It is resent with the same idempotency key. */
  const unconfirmed = useRef<{ input: TemplateInput; idempotencyKey: string }>(undefined);
  return async (input: TemplateInput, name: string) => {
    if (!unconfirmed.current && !(await confirmTemplateName(name))) return undefined;
    const variables = (unconfirmed.current ??= { input, idempotencyKey: createIdempotencyKey() });
    const result = await sendMutation(CREATE, variables);
    if (result.errors[0]?.code !== UNREACHABLE) unconfirmed.current = undefined;
    return { ...result, isCurrent: variables.input === input };
  };
}
