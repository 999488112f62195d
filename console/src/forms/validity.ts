import { useEffect, useLayoutEffect, useRef, useState } from "react";

/**
 * Marks an input whose text has no value as invalid, through the DOM's constraint validation.
 * `error` is `message` once `showError` was called or the form was submitted.
 */
export function useValidity(message: string | undefined) {
  const ref = useRef<HTMLInputElement>(null);
  const [isShown, setShown] = useState(false);
  if (isShown && !message) setShown(false);
  useLayoutEffect(() => ref.current?.setCustomValidity(message ?? ""), [message]);
  useEffect(() => {
    const input = ref.current;
    const showError = () => setShown(true);
    input?.addEventListener("invalid", showError);
    return () => input?.removeEventListener("invalid", showError);
  }, []);
  return { ref, error: isShown ? message : undefined, showError: () => setShown(true) };
}

/** Shows the error of each input in `form` that `useValidity` marked. False if there is one. */
export function reportInvalidInputs(form: HTMLFormElement) {
  const inputs = [...form.querySelectorAll("input")].filter((input) => input.validity.customError);
  for (const input of inputs) input.checkValidity();
  return inputs.length === 0;
}

/**
 * The text of an input that parses it. Typed text is kept while `value` is the one that it
 * produced; after any other change of `value`, the text is `formattedValue`.
 */
export function useTypedText(value: unknown, formattedValue: string) {
  const [typed, setTyped] = useState<{ text: string; json: string }>();
  const isCurrent = typed?.json === JSON.stringify(value ?? null);
  const setText = (text: string, parsedValue: unknown) =>
    setTyped({ text, json: JSON.stringify(parsedValue) });
  return [isCurrent ? typed.text : formattedValue, setText] as const;
}
