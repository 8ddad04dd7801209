import "./account.css";
import type { ErrorBody } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { createPlayer } from "../../connection/http.ts";
import { PersonName } from "../../felt/person-name.tsx";
import { useText } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { TextField } from "../../ui/field.tsx";
import { errorOf, useErrorText } from "../network/errors.ts";
import { type Guest, playAs, useKnownGuests } from "./guests.ts";

/** Makes a new guest, or goes back to one who has played in this browser. */
export function NameForm({ action, onNamed }: { action: string; onNamed?: () => void }): ReactElement {
  const t = useText("account");
  const errorText = useErrorText();
  const known = useKnownGuests();
  const [name, setName] = useState("");
  const [error, setError] = useState<ErrorBody | null>(null);
  const [isBusy, setBusy] = useState(false);
  const become = (guest: Guest): void => {
    playAs(guest);
    onNamed?.();
  };
  const submit = async (): Promise<void> => {
    if (isBusy) return;
    setBusy(true);
    await createPlayer(location.origin, name).then(become, (thrown: unknown) => setError(errorOf(thrown)));
    setBusy(false);
  };
  return (
    <div className="name-form">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void submit();
        }}
      >
        <TextField
          label={t("yourName")}
          value={name}
          autoComplete="nickname"
          enterKeyHint="go"
          error={error && errorText(error)}
          onChange={(event) => {
            setName(event.currentTarget.value);
            setError(null);
          }}
        />
        <Button type="submit" kind="primary">
          {action}
        </Button>
      </form>
      {known.length > 0 && (
        <div className="row">
          <span className="soft">{t("orContinue")}</span>
          {known.map((guest) => (
            <Button key={guest.id} small onClick={() => become(guest)}>
              <PersonName person={guest} among={known} />
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}
