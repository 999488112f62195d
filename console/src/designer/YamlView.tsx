import { Text } from "@mantine/core";
import { Loading } from "../ui/states";
import type { Draft } from "./useDraft";

/** The server parses and serializes the YAML, so that it has the same meaning here as in a file. */
export function YamlView({ draft, readOnly }: { draft: Draft; readOnly: boolean }) {
  const { yaml } = draft;
  if (yaml === undefined) return <Loading />;
  const lines = yaml.split("\n");
  return (
    <div className="designer-yaml">
      <Text size="xs" c="dimmed" px="sm" py={6}>
        The same template, as text. Comments and layout are saved with it.
      </Text>
      <div>
        <pre aria-hidden>{lines.map((_, index) => index + 1).join("\n")}</pre>
        <textarea
          aria-label="The template as YAML"
          value={yaml}
          onChange={(event) => draft.setYaml(event.currentTarget.value)}
          readOnly={readOnly}
          rows={lines.length + 1}
          wrap="off"
          spellCheck={false}
          autoCapitalize="off"
        />
      </div>
    </div>
  );
}
