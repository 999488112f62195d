import { Tabs } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { useMemo, useState } from "react";
import { useLocation, useNavigate, useParams } from "react-router";
import {
  type DesignerTemplateFragment,
  type DesignerBlocksQuery,
  graphql,
  useGraphQLQuery,
} from "../api";
import { usePermissionCheck } from "../shell/viewer";
import { NotFound } from "../ui/NotFound";
import { QueryBoundary } from "../ui/states";
import "./designer.css";
import { DesignView } from "./DesignView";
import { getText } from "./document";
import { EditingContext } from "./fields/editing";
import { Findings } from "./Findings";
import { type Scenario, SimulationView } from "./SimulationView";
import { parseSteps } from "./steps";
import { Toolbar } from "./Toolbar";
import { useDraft } from "./useDraft";
import { RenameContext } from "./useRenaming";
import { BLANK_TEMPLATE, useSaving } from "./useSaving";
import { VersionsView } from "./VersionsView";
import { WhatIfView } from "./WhatIfView";
import { YamlView } from "./YamlView";

const BLOCKS = graphql(`
  query DesignerBlocks {
    templateSchema
    stepTypes {
      ...BuildingBlock
    }
    actions {
      ...BuildingBlock
    }
  }
`);
const TEMPLATE = graphql(`
  query DesignerTemplateById($id: ID!) {
    template(id: $id) {
      ...DesignerTemplate
    }
  }
`);

const POLL_INTERVAL_MS = 15_000;

const noop = () => {};

interface Props {
  blocks: DesignerBlocksQuery;
  template?: DesignerTemplateFragment;
  deletedId?: string;
  onCreated: (id: string) => void;
}

function Designer({ blocks, template, deletedId, onCreated }: Props) {
  const hasPermission = usePermissionCheck();
  const importedSource: string | undefined = useLocation().state?.source;
  const stepTypes = useMemo(() => blocks.stepTypes.map(({ typeInfo }) => typeInfo), [blocks]);
  const draft = useDraft(
    stepTypes,
    template?.definition ?? BLANK_TEMPLATE,
    template?.source,
    importedSource,
  );
  const saving = useSaving(draft, template, deletedId, onCreated);
  const [view, setView] = useState<string | null>("design");
  const [selected, setSelected] = useState<string>();
  const [scenario, setScenario] = useState<Scenario>();
  const { document, findings, registerUncommittedInput } = draft;
  const steps = useMemo(() => parseSteps(document, stepTypes), [document, stepTypes]);
  // An edit on the canvas would discard YAML text that has not been parsed.
  const readOnly = !hasPermission("manageTemplates") || draft.hasUnparsedText;
  const edit = readOnly ? noop : draft.edit;
  const editing = useMemo(
    () => ({
      document,
      steps,
      stepTypes,
      edit,
      findings,
      readOnly,
      registerUncommittedInput,
      rootSchema: blocks.templateSchema,
    }),
    [document, steps, stepTypes, edit, findings, readOnly, registerUncommittedInput, blocks],
  );
  const name = getText(document, ["name"]) || "Untitled process";
  useDocumentTitle(`${name} · Waypost`);

  function showStep(id: string | undefined) {
    setSelected(id);
    setView(draft.hasUnparsedText ? "yaml" : "design");
  }
  const findingsPanel = <Findings draft={draft} onSelect={showStep} />;

  return (
    <EditingContext value={editing}>
      <RenameContext value={draft.rename}>
        <Tabs className="designer" value={view} onChange={setView} keepMounted={false}>
          <Toolbar name={name} template={template} draft={draft} saving={saving} />
          <Tabs.List px="sm">
            <Tabs.Tab value="design">Design</Tabs.Tab>
            <Tabs.Tab value="yaml">YAML</Tabs.Tab>
            <Tabs.Tab value="simulate">Simulate</Tabs.Tab>
            {template?.latestVersion && hasPermission("viewAllInstances") && (
              <Tabs.Tab value="whatIf">What if</Tabs.Tab>
            )}
            {template && <Tabs.Tab value="versions">Versions</Tabs.Tab>}
          </Tabs.List>
          <Tabs.Panel value="design">
            <DesignView
              blocks={blocks}
              template={template}
              selected={selected}
              onSelect={setSelected}
              findings={findingsPanel}
            />
          </Tabs.Panel>
          <Tabs.Panel value="yaml">
            <div className="designer-middle">
              <YamlView draft={draft} readOnly={!hasPermission("manageTemplates")} />
              {findingsPanel}
            </div>
          </Tabs.Panel>
          <Tabs.Panel value="simulate">
            <SimulationView
              draft={draft}
              scenario={scenario}
              onScenario={setScenario}
              findings={findingsPanel}
            />
          </Tabs.Panel>
          <Tabs.Panel value="whatIf">
            {template && <WhatIfView templateId={template.id} draft={draft} />}
          </Tabs.Panel>
          <Tabs.Panel value="versions">
            {template && <VersionsView template={template} />}
          </Tabs.Panel>
        </Tabs>
      </RenameContext>
    </EditingContext>
  );
}

function DesignerLoader({ id, onCreated }: { id: string; onCreated: Props["onCreated"] }) {
  const blocks = useGraphQLQuery(BLOCKS);
  const query = useGraphQLQuery(
    TEMPLATE,
    { id },
    { enabled: id !== "new", refetchInterval: POLL_INTERVAL_MS },
  );
  const template = query.data?.template;
  // Once open, the designer stays mounted, so that deleting the template does not
  // discard the draft.
  const [isOpen, setOpen] = useState(id === "new");
  if (template && !isOpen) setOpen(true);
  if (!isOpen)
    return (
      <QueryBoundary query={query}>{() => <NotFound resourceName="template" />}</QueryBoundary>
    );
  return (
    <QueryBoundary query={blocks}>
      {(loadedBlocks) => (
        <Designer
          blocks={loadedBlocks}
          template={template ?? undefined}
          deletedId={template === null ? id : undefined}
          onCreated={onCreated}
        />
      )}
    </QueryBoundary>
  );
}

export default function DesignerPage() {
  const { id = "new" } = useParams();
  const navigate = useNavigate();
  // Creating a template changes the URL. The new id maps to the old React key, to avoid a remount.
  const [keysById, setKeysById] = useState(new Map<string, string>());
  const key = keysById.get(id) ?? id;
  const onCreated = (createdId: string) => {
    setKeysById((previous) => new Map(previous).set(createdId, key));
    void navigate(`/templates/${createdId}`, { replace: true, state: { unguarded: true } });
  };
  return <DesignerLoader key={key} id={id} onCreated={onCreated} />;
}
