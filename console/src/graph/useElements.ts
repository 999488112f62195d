import { useState } from "react";

/**
 * Holds React Flow's mutable copy of the `derived` nodes or edges. An unchanged element keeps its
 * identity, so that only changed elements are re-rendered.
 */
export function useElements<Element extends { id: string }>(derived: Element[]) {
  const [elements, setElements] = useState(derived);
  const [source, setSource] = useState(derived);
  if (source !== derived) {
    const previousJsonById = new Map(
      source.map((element) => [element.id, JSON.stringify(element)]),
    );
    const currentById = new Map(elements.map((element) => [element.id, element]));
    setSource(derived);
    setElements(
      derived.map((element) => {
        const current = currentById.get(element.id);
        return current && previousJsonById.get(element.id) === JSON.stringify(element)
          ? current
          : { ...current, ...element };
      }),
    );
  }
  return [elements, setElements] as const;
}
