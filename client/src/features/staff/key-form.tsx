import "./staff.css";
import type { ErrorBody } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import type { EmptyStateProps } from "../../ui/empty-state.tsx";
import { TextField } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";
import { MessagePage } from "../../ui/message-page.tsx";
import { errorText } from "../requests/errors.ts";
import { keyInLink } from "./keys.ts";

interface KeyFormProps extends Omit<EmptyStateProps, "level"> {
  error: ErrorBody | null;
  onKey: (key: string) => void;
}

/** A whole page that asks for a key. A pasted link does as well as the key in it. `children` are other ways in. */
export function KeyForm({ title, text, error, onKey, children }: KeyFormProps): ReactElement {
  const [typed, setTyped] = useState("");
  return (
    <MessagePage title={title} text={text}>
      <Form className="key-form stack" onSubmit={() => onKey(keyInLink(typed.trim()) ?? typed.trim())}>
        <TextField
          label={t("staff:key")}
          type="password"
          autoFocus
          required
          value={typed}
          error={error && errorText(error)}
          onChange={setTyped}
        />
        <Button kind="primary" type="submit">
          {t("staff:signIn")}
        </Button>
        {children}
      </Form>
    </MessagePage>
  );
}
