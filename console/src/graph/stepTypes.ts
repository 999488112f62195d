import {
  type Icon,
  IconAntenna,
  IconArrowsSplit,
  IconBell,
  IconBolt,
  IconChecklist,
  IconClock,
  IconForms,
  IconGitFork,
  IconRepeat,
  IconSitemap,
  IconSquare,
  IconThumbUp,
} from "@tabler/icons-react";
import { graphql } from "../api/generated";
import type { StepCategory, StepTypeFragment } from "../api/generated/graphql";

graphql(`
  fragment StepType on StepTypeInfo {
    name
    label
    icon
    category
    answerKind
    linkKinds
    nextLabel
    supportedKeys
    isInline
    isGateway
    outputKeys
    initialDefinition
  }
`);

/** The server's description of a step type. `category` is undefined for an unknown type. */
export type StepType = Omit<StepTypeFragment, "category"> & { category?: StepCategory };

/** By Tabler name. Only these are imported, to keep the full icon set out of the bundle. */
const ICONS: Record<string, Icon | undefined> = {
  antenna: IconAntenna,
  "arrows-split": IconArrowsSplit,
  bell: IconBell,
  bolt: IconBolt,
  checklist: IconChecklist,
  clock: IconClock,
  forms: IconForms,
  "git-fork": IconGitFork,
  repeat: IconRepeat,
  sitemap: IconSitemap,
  "thumb-up": IconThumbUp,
};

const CATEGORY_COLORS: Record<StepCategory, string> = {
  PEOPLE: "indigo",
  ACTION: "grape",
  FLOW: "cyan",
};

/** Returns the type called `name`, or a placeholder, since a draft may have an invalid `type`. */
export function getStepType(stepTypes: StepType[], name: string): StepType {
  return (
    stepTypes.find((stepType) => stepType.name === name) ?? {
      name,
      label: name || "No type",
      icon: "",
      answerKind: null,
      linkKinds: ["NEXT", "TIMEOUT", "ERROR"],
      nextLabel: "Next",
      supportedKeys: [],
      isInline: false,
      isGateway: false,
      outputKeys: [],
      initialDefinition: {},
    }
  );
}

export function getStepAppearance(stepType?: StepType) {
  return {
    icon: ICONS[stepType?.icon ?? ""] ?? IconSquare,
    color: stepType?.category ? CATEGORY_COLORS[stepType.category] : "gray",
  };
}
