import { FACES, type FaceName, faceOf, type Person } from "@baccarat/shared";
import { atom } from "nanostores";
import { type ReactElement, useState } from "preact/compat";
import { canStore } from "../../browser/stored.ts";
import { useStore } from "../../browser/use-store.ts";
import { callApi } from "../../connection/api.ts";
import { Avatar } from "../../felt/avatar.tsx";
import { PersonName } from "../../felt/person-name.tsx";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";
import { Icon } from "../../ui/icon.tsx";
import { Notice } from "../../ui/notice.tsx";
import { type Player, playAs, useKnownPlayers, useSignOut } from "../player/players.ts";
import { withIdempotencyKey } from "../requests/idempotency.ts";
import { useAttempt } from "../requests/use-attempt.ts";
import { AvatarPicker } from "./avatar-picker.tsx";

/** The first face from `start` on that none of these people has. */
function freeFace(start: number, people: readonly Person[]): FaceName {
  const faces = [...FACES.slice(start), ...FACES.slice(0, start)];
  return faces.find((face) => !people.some((person) => faceOf(person) === face)) ?? (faces[0] as FaceName);
}

interface Draft {
  name: string;
  /** Where the search for a free face begins. */
  start: number;
  picked: FaceName | null;
}

const newDraft = (): Draft => ({ name: "", start: Math.floor(Math.random() * FACES.length), picked: null });

/** One for every form, since a newcomer may fill in the lobby's and then open a table or type a code. */
const $draft = atom(newDraft());
const changeDraft = (change: Partial<Draft>): void => $draft.set({ ...$draft.get(), ...change });

interface NameFormProps {
  action: string;
  /** Those whom they are joining, whose faces are not offered first. */
  among?: readonly Person[];
  onNamed?: (player: Player) => unknown;
}

/** Makes a new player, or goes back to one who has played in this browser. */
export function NameForm({ action, among = [], onNamed }: NameFormProps): ReactElement {
  const known = useKnownPlayers();
  const signOut = useSignOut();
  const { name, start, picked } = useStore($draft);
  const [isPicking, setPicking] = useState(false);
  const face = picked ?? freeFace(start, among);
  const pick = (chosen: FaceName): void => {
    changeDraft({ picked: chosen });
    setPicking(false);
  };
  const [isKept] = useState(canStore);
  const { run, isBusy, error, clearError } = useAttempt();
  const choose = (player: Player): void => {
    playAs(player);
    $draft.set(newDraft());
    onNamed?.(player);
  };
  const create = async (): Promise<void> =>
    choose(
      await withIdempotencyKey("player", (idempotencyKey) =>
        callApi("POST /players", { body: { name, face }, idempotencyKey }),
      ),
    );
  return (
    <div className="name-form stack stack-tight">
      {signOut && <Notice tone="warn">{t(`account:${signOut}`)}</Notice>}
      <Form className="field-with-button" onInput={clearError} onSubmit={() => run(create)}>
        <button
          type="button"
          className="avatar-button"
          aria-label={t("account:changeFace", { face: t(`account:face.${face}`) })}
          aria-haspopup="dialog"
          onClick={() => setPicking(true)}
        >
          <Avatar person={{ id: "", name, face }} />
          <Icon name="down" />
        </button>
        <TextField
          label={t("account:yourName")}
          value={name}
          autoComplete="nickname"
          enterKeyHint="go"
          hint={isKept ? undefined : t("account:notKept")}
          error={error}
          onChange={(typed) => changeDraft({ name: typed })}
        />
        <Button type="submit" kind="primary" busy={isBusy}>
          {action}
        </Button>
      </Form>
      {isPicking && (
        <Dialog title={t("account:yourFace")} onClose={() => setPicking(false)}>
          <AvatarPicker name={name} chosen={face} onChoose={pick} />
        </Dialog>
      )}
      {known.length > 0 && (
        <div className="row">
          <span className="soft">{t("account:orContinue")}</span>
          {known.map((player) => (
            <Button key={player.id} small onClick={() => choose(player)}>
              <PersonName person={player} among={known} hasAvatar />
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}
