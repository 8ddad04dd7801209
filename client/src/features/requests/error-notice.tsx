import type { ErrorBody } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { Loading } from "../../ui/empty-state.tsx";
import { Notice } from "../../ui/notice.tsx";
import { errorText } from "./errors.ts";

interface ErrorProps {
  /** A refusal, or what is wrong in the reader's words. */
  error: ErrorBody | string | null | undefined;
}

export function ErrorNotice({ error }: ErrorProps): ReactElement | null {
  return error ? <Notice tone="bad">{typeof error === "string" ? error : errorText(error)}</Notice> : null;
}

/** Stands in for what has not been read yet, and says why if the read has failed. */
export function LoadingOrError({ error }: ErrorProps): ReactElement {
  return error ? <ErrorNotice error={error} /> : <Loading />;
}
