// Checks every graphql(`…`) operation against ../schema.graphql, and writes its types.
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { preset } from "@graphql-codegen/client-preset";
import { codegen } from "@graphql-codegen/core";
import { buildASTSchema, parse } from "graphql";

const OUTPUT = "src/api/generated/";

const schema = parse(readFileSync("../schema.graphql", "utf8"));
const documents = readdirSync("src", { recursive: true })
  .map((name) => `src/${name}`)
  .filter((path) => /\.tsx?$/.test(path) && !path.startsWith(OUTPUT))
  .flatMap((location) =>
    [...readFileSync(location, "utf8").matchAll(/\bgraphql\(\s*`([^`]+)`/g)].map(([, rawSDL]) => ({
      location,
      rawSDL,
      document: parse(rawSDL),
    })),
  );

const files = await preset.buildGeneratesSection({
  baseOutputDir: OUTPUT,
  schema,
  schemaAst: buildASTSchema(schema),
  documents,
  plugins: [],
  pluginMap: {},
  presetConfig: { fragmentMasking: false },
  config: {
    documentMode: "string",
    enumsAsTypes: true,
    skipTypename: true,
    useTypeImports: true,
    scalars: { ID: "string", DateTime: "string", JSON: "any" },
  },
});
mkdirSync(OUTPUT, { recursive: true });
for (const file of files) writeFileSync(file.filename, await codegen(file));
