import { Alert } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import { getPlainStepErrorText } from "../api/errorText";
import { useIsTechnicalUser } from "../shell/viewer";
import { TextWithCode } from "../ui/TextWithCode";

interface Props {
  code: string;
  title: string;
  message?: string | null;
}

/** A step's error: `title` and `message` for a technical user, and plain text for anyone else. */
export function ErrorAlert({ code, title, message }: Props) {
  const isTechnical = useIsTechnicalUser();
  return (
    <Alert
      color="red"
      icon={<IconAlertTriangle />}
      title={isTechnical && title}
      className="user-text"
    >
      {isTechnical ? <TextWithCode text={message ?? ""} /> : getPlainStepErrorText(code)}
    </Alert>
  );
}
