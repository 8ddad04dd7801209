import "./staff.css";
import type { ErrorBody } from "@baccarat/shared";
import { type ReactElement, type ReactNode, useState } from "preact/compat";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { DeadEnd } from "../../ui/dead-ends.tsx";
import { TextField } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";
import { errorText } from "../requests/errors.ts";
import { keyInLink } from "./keys.ts";

interface KeyFormProps {
  title: string;
  /** Where to find the key. */
  text: string;
  error: ErrorBody | null;
  onKey: (key: string) => void;
  /** Other ways in. */
  children?: ReactNode;
}

/** A whole page that asks for a key. A pasted link does as well as the key in it. */
export function KeyForm({ title, text, error, onKey, children }: KeyFormProps): ReactElement {
  const [typed, setTyped] = useState("");
  return (
    <DeadEnd title={title} text={text}>
      <Form className="key-form stack" onSubmit={() => onKey(keyInLink(typed.trim()) ?? typed.trim())}>
        <TextField
          label={t("staff:key")}
          type="password"
          autoComplete="off"
          autoFocus
          required
          value={typed}
          error={error && errorText(error)}
          onChange={(event) => setTyped(event.currentTarget.value)}
        />
        <Button kind="primary" type="submit">
          {t("staff:signIn")}
        </Button>
        {children}
      </Form>
    </DeadEnd>
  );
}
