import { type ReactElement, useState } from "preact/compat";
import { canStore } from "../../browser/stored.ts";
import { callApi } from "../../connection/api.ts";
import { PersonName } from "../../felt/person-name.tsx";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { TextField } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";
import { Notice } from "../../ui/notice.tsx";
import { type Player, playAs, useKnownPlayers, useSignOut } from "../player/players.ts";
import { repeatable } from "../requests/repeatable.ts";
import { useAttempt } from "../requests/use-attempt.ts";

/** Makes a new player, or goes back to one who has played in this browser. */
export function NameForm({ action, onNamed }: { action: string; onNamed?: (player: Player) => unknown }): ReactElement {
  const known = useKnownPlayers();
  const signOut = useSignOut();
  const [name, setName] = useState("");
  const [isKept] = useState(canStore);
  const { run, isBusy, error, clearError } = useAttempt();
  const choose = (player: Player): void => {
    playAs(player);
    onNamed?.(player);
  };
  const create = async (): Promise<void> =>
    choose(
      await repeatable("player", (idempotencyKey) => callApi("POST /players", { body: { name }, idempotencyKey })),
    );
  return (
    <div className="name-form stack stack-tight">
      {signOut && <Notice tone="warn">{t(`account:${signOut}`)}</Notice>}
      <Form className="field-with-button" onInput={clearError} onSubmit={() => run(create)}>
        <TextField
          label={t("account:yourName")}
          value={name}
          autoComplete="nickname"
          enterKeyHint="go"
          hint={isKept ? undefined : t("account:notKept")}
          error={error}
          onChange={setName}
        />
        <Button type="submit" kind="primary" busy={isBusy}>
          {action}
        </Button>
      </Form>
      {known.length > 0 && (
        <div className="row">
          <span className="soft">{t("account:orContinue")}</span>
          {known.map((player) => (
            <Button key={player.id} small onClick={() => choose(player)}>
              <PersonName person={player} among={known} />
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}
