import { expect, test } from "vitest";
import { filterOptions, matchesSearch } from "./search";

test.each([
  ["Crème", "creme", true],
  ["İzmir", "izmir", true],
  ["Bu\u0308ro", "BÜRO", true],
  ["Łódź", "lodz ", true],
  ["Straße", "strasse", true],
  ["Crème", "crema", false],
])("matchesSearch(%s, %s) is %s", (text, search, expected) => {
  expect(matchesSearch(text, search)).toBe(expected);
});

test("filterOptions keeps only the groups that have a match", () => {
  const [zurich, bern] = ["Zürich", "Bern"].map((label) => ({ value: label, label }));
  const options = [{ group: "A", items: [zurich, bern] }, { group: "B", items: [bern] }, zurich];
  expect(filterOptions({ options, search: "zur", limit: Infinity })).toEqual([
    { group: "A", items: [zurich] },
    zurich,
  ]);
});
