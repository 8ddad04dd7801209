import "./staff.css";
import type { ErrorBody } from "@baccarat/shared";
import { type ReactElement, useState } from "react";
import { DeadEnd } from "../app/dead-ends.tsx";
import { useWording } from "../i18n/game.ts";
import { Button } from "../ui/button.tsx";
import { TextField } from "../ui/field.tsx";
import { keyInLink } from "./keys.ts";
import { useStaffText } from "./texts.ts";

interface KeyFormProps {
  title: string;
  /** Where to find the key. */
  text: string;
  error: ErrorBody | null;
  onKey: (key: string) => void;
}

/** A whole page that asks for a key. A pasted link does as well as the key in it. */
export function KeyForm({ title, text, error, onKey }: KeyFormProps): ReactElement {
  const t = useStaffText();
  const wording = useWording();
  const [typed, setTyped] = useState("");
  return (
    <DeadEnd title={title} text={text}>
      <form
        className="key-form stack"
        onSubmit={(event) => {
          event.preventDefault();
          onKey(keyInLink(typed.trim()) ?? typed.trim());
        }}
      >
        <TextField
          label={t("key")}
          type="password"
          autoComplete="off"
          autoFocus
          required
          value={typed}
          error={error && wording.error(error)}
          onChange={(event) => setTyped(event.target.value)}
        />
        <Button kind="primary" type="submit">
          {t("signIn")}
        </Button>
      </form>
    </DeadEnd>
  );
}
