/** Password and delegation dialogs, used on the Account and People pages. */
import { type ViewerQuery, sendMutationAndNotify, sendMutation, graphql } from "../api";
import { openFormDialog } from "../forms/Form";

const SET_PASSWORD = graphql(`
  mutation SetPassword($input: PasswordInput!) {
    passwordSet(input: $input) {
      userErrors {
        message
        field
      }
    }
  }
`);
const SET_DELEGATION = graphql(`
  mutation SetDelegation($input: DelegationInput!) {
    delegationSet(input: $input) {
      userErrors {
        message
        field
      }
    }
  }
`);
const CLEAR_DELEGATION = graphql(`
  mutation ClearDelegation($userId: ID) {
    delegationClear(userId: $userId) {
      userErrors {
        message
      }
    }
  }
`);

type User = Pick<ViewerQuery["viewer"], "id" | "name" | "delegation">;

export const openPasswordDialog = ({ id, name }: User, requiresCurrentPassword = false) =>
  openFormDialog({
    title: `Password for ${name}`,
    schema: {
      ...(requiresCurrentPassword && { currentPassword: { type: "password", required: true } }),
      password: { type: "password", label: "New password", required: true },
    },
    submit: (input) => sendMutation(SET_PASSWORD, { input: { ...input, userId: id } }),
    successMessage: "The password is set.",
  });

export const openDelegationDialog = ({ id, delegation }: User) =>
  openFormDialog({
    title: "Out of office",
    schema: {
      delegateId: { type: "user", label: "Who stands in", required: true },
      startsAt: { type: "datetime", label: "From", helpText: "Leave it empty to begin now." },
      endsAt: { type: "datetime", label: "Until", required: true },
    },
    initial: { ...delegation, delegateId: delegation?.delegate.id },
    submit: (input) => sendMutation(SET_DELEGATION, { input: { ...input, userId: id } }),
  });

export const clearDelegation = ({ id }: User) =>
  sendMutationAndNotify(CLEAR_DELEGATION, { userId: id });
