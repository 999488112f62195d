import { formatDateTime } from "../ui/text";

interface Delegation {
  delegate: { name: string };
  startsAt: string;
  endsAt: string;
}

/** The API also returns a delegation that starts in the future, so the text depends on `startsAt`. */
export const describeDelegation = ({ delegate, startsAt, endsAt }: Delegation) =>
  Date.parse(startsAt) > Date.now()
    ? `${delegate.name} will stand in from ${formatDateTime(startsAt)}`
    : `${delegate.name} stands in until ${formatDateTime(endsAt)}`;
