import { memo, type ReactElement } from "preact/compat";
import { useStore } from "../browser/use-store.ts";
import { $language } from "./languages.ts";

/** `memo` for a component that has texts in it, which must still follow a change of language. */
export function memoWithTexts<Props extends object>(
  render: (props: Props) => ReactElement,
): (props: Props) => ReactElement {
  return memo((props: Props) => {
    useStore($language);
    return render(props);
  }) as (props: Props) => ReactElement;
}
