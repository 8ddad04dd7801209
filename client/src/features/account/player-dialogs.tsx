import type { Profile } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { request } from "../../connection/http.ts";
import { useText } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { TextField } from "../../ui/field.tsx";
import { FormDialog } from "../network/form-dialog.tsx";
import { useAttempt } from "../network/use-attempt.ts";
import { forgetGuest, type Guest, noteName } from "./guests.ts";
import { useProfile } from "./use-profile.ts";

interface PlayerDialogProps {
  guest: Guest;
  onClose: () => void;
}

function ForgetDialog({ guest, onClose, onForgotten }: PlayerDialogProps & { onForgotten: () => void }): ReactElement {
  const t = useText("account");
  const forget = (): void => {
    onForgotten();
    forgetGuest(guest.token);
  };
  return (
    <FormDialog title={t("forgetTitle", guest)} action={t("forgetAction")} danger onSubmit={forget} onClose={onClose}>
      <p>{t("forgetText")}</p>
    </FormDialog>
  );
}

/** Renames the player, or leads on to forgetting them. */
export function RenameDialog({ guest, onClose }: PlayerDialogProps): ReactElement {
  const t = useText("account");
  const [typed, setName] = useState<string | null>(null);
  const name = typed ?? guest.name;
  useProfile(guest);
  const [isForgetting, setForgetting] = useState(false);
  const { run, error, clearError } = useAttempt();
  if (isForgetting) return <ForgetDialog guest={guest} onClose={() => setForgetting(false)} onForgotten={onClose} />;
  const rename = async (): Promise<void> => {
    noteName(await request<Profile>("/api/me", { method: "PATCH", bearer: guest.token, body: { name } }));
    onClose();
  };
  return (
    <FormDialog title={t("rename")} action={t("renameAction")} onSubmit={() => run(rename)} onClose={onClose}>
      <TextField
        label={t("yourName")}
        hint={t("renameText")}
        value={name}
        autoComplete="nickname"
        error={error}
        onChange={(event) => {
          setName(event.currentTarget.value);
          clearError();
        }}
      />
      <div className="row">
        <Button small kind="quiet" onClick={() => setForgetting(true)}>
          {t("forget")}
        </Button>
      </div>
    </FormDialog>
  );
}
