import { describe, expect, test } from "vitest";
import { type StepType, getStepType } from "../graph/stepTypes";
import type { JsonObject } from "./document";
import { deleteSteps, needsNewEntry } from "./stepDeletion";
import { chooseTargets, parseSteps, withNewStep } from "./steps";

const STEP_TYPES: StepType[] = [
  { ...getStepType([], "TASK"), linkKinds: ["NEXT", "ERROR"] },
  { ...getStepType([], "CHOICE"), linkKinds: ["PATH", "ERROR"] },
];

const createTask = (id: string, nextSteps: string[] = [], keys: JsonObject = {}) => ({
  id,
  type: "TASK",
  nextSteps,
  ...keys,
});
const createChoice = (id: string, ...paths: string[][]) => ({
  id,
  type: "CHOICE",
  config: { paths: paths.map((nextSteps) => ({ nextSteps })) },
});

/** Lists each link as `source>target`, with `!` after a dangling target. */
const listLinks = (document: JsonObject) =>
  parseSteps(document, STEP_TYPES).flatMap(({ id, exits }) =>
    exits.flatMap(({ targets, danglingTargets }) =>
      targets.map((target) => `${id}>${target}${danglingTargets.includes(target) ? "!" : ""}`),
    ),
  );
const listEntries = (document: JsonObject) =>
  parseSteps(document, STEP_TYPES).flatMap(({ id, isEntry }) => (isEntry ? [id] : []));

describe("deleting steps", () => {
  const chain = [
    createTask("a", ["x"]),
    createTask("x", ["y"]),
    createTask("y", ["b"]),
    createTask("b"),
  ];
  const split = [createTask("s", ["a", "b"]), createTask("a", ["x"]), createTask("b", ["x"])];

  test.for<[string, JsonObject[], string[], string[]]>([
    ["links across one step", chain, ["x"], ["a>y", "y>b"]],
    ["links across several steps", chain, ["y", "x"], ["a>b"]],
    ["ends at the new last step", chain, ["b"], ["a>x", "x>y"]],
    [
      "links every predecessor",
      [...split, createTask("x", ["c"]), createTask("c")],
      ["x"],
      ["s>a", "s>b", "a>c", "b>c"],
    ],
    [
      "links to parallel successors",
      [createTask("a", ["x"]), createTask("x", ["b", "c"]), createTask("b"), createTask("c")],
      ["x"],
      ["a>b", "a>c"],
    ],
    [
      "links across a choice whose paths agree",
      [
        createTask("a", ["x"]),
        createChoice("x", ["y"], ["b"]),
        createTask("y", ["b"]),
        createTask("b"),
      ],
      ["x", "y"],
      ["a>b"],
    ],
    [
      "cuts at a choice whose paths differ",
      [createTask("a", ["x"]), createChoice("x", ["b"], []), createTask("b")],
      ["x"],
      ["a>x!"],
    ],
    [
      "cuts an error edge",
      [createTask("a", ["b"], { onError: ["x"] }), createTask("x", ["b"]), createTask("b")],
      ["x"],
      ["a>b", "a>x!"],
    ],
    [
      "cuts what would be a self-loop",
      [createTask("a", ["x"]), createTask("x", ["a"])],
      ["x"],
      ["a>x!"],
    ],
    [
      "cuts at a cycle of deleted steps",
      [createTask("a", ["x"]), createTask("x", ["y"]), createTask("y", ["x"])],
      ["x", "y"],
      ["a>x!"],
    ],
    [
      "cuts a parallel branch before join: any",
      [...split, createTask("x", [], { join: "any" })],
      ["a"],
      ["s>a!", "s>b", "b>x"],
    ],
  ])("%s", ([, steps, ids, expected]) => {
    expect(listLinks(deleteSteps({ steps }, STEP_TYPES, ids))).toEqual(expected);
  });

  test("passes the join mode on to the successor", () => {
    const steps = [...split, createTask("x", ["c"], { join: "any" }), createTask("c")];
    expect(deleteSteps({ steps }, STEP_TYPES, ["x"]).steps).toContainEqual(
      createTask("c", [], { join: "any" }),
    );
  });

  test("starts at the entry's successor, not at the next step in the list", () => {
    const document = { steps: [createTask("x", ["b"]), createTask("a"), createTask("b", ["a"])] };
    expect(needsNewEntry(document, STEP_TYPES, ["x"])).toBe(false);
    expect(listEntries(deleteSteps(document, STEP_TYPES, ["x"]))).toEqual(["b"]);
  });

  test("needs a new entry if the first step is a choice", () => {
    const document = { steps: [createChoice("x", ["a"], ["b"]), createTask("a"), createTask("b")] };
    expect(needsNewEntry(document, STEP_TYPES, ["x"])).toBe(true);
    expect(listEntries(deleteSteps(document, STEP_TYPES, ["x"], "b"))).toEqual(["b"]);
  });
});

describe("a cut exit", () => {
  const document = { steps: [createTask("a", ["task"]), createTask("b")] };

  test("is resolved by choosing a target", () => {
    const [exit] = parseSteps(document, STEP_TYPES)[0].exits;
    expect(listLinks(chooseTargets(document, exit, [...exit.targets, "b"]))).toEqual(["a>b"]);
  });

  test("is not connected to a new step with the deleted step's name", () => {
    const added = withNewStep(document, STEP_TYPES, { name: "Task", type: "TASK" }, {});
    expect(listLinks(added.document)).toEqual(["a>task!"]);
  });
});

test("every path of an inserted choice continues to the successor", () => {
  const { id: _id, ...choice } = createChoice("", [], []);
  const document = { steps: [createTask("a", ["b"]), createTask("b")] };
  const added = withNewStep(document, STEP_TYPES, { ...choice, name: "Choice" }, { after: "a" });
  expect(listLinks(added.document)).toEqual(["a>choice", "choice>b", "choice>b"]);
});
