import { type FaceName, faceOf, MAIN } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { callApi } from "../../connection/api.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { TextField } from "../../ui/field.tsx";
import { forgetPlayer, type Player, updateNameAndFace } from "../player/players.ts";
import { useProfile } from "../player/use-profile.ts";
import { FormDialog } from "../requests/form-dialog.tsx";
import { useAttempt } from "../requests/use-attempt.ts";
import { useRoomProfile } from "../room/use-room.ts";
import { AvatarPicker } from "./avatar-picker.tsx";

interface PlayerDialogProps {
  player: Player;
  onClose: () => void;
}

function ForgetDialog({ player, onClose, onForgotten }: PlayerDialogProps & { onForgotten: () => void }): ReactElement {
  const forget = (): void => {
    onForgotten();
    forgetPlayer(player.token);
  };
  return (
    <FormDialog
      title={t("account:forgetTitle", player)}
      action={t("account:forgetAction")}
      danger
      onSubmit={forget}
      onClose={onClose}
    >
      <p>{t("account:forgetText")}</p>
    </FormDialog>
  );
}

/** Changes the player's name or face, or leads on to forgetting them. */
export function RenameDialog({ room, player, onClose }: PlayerDialogProps & { room: string }): ReactElement {
  const [typed, setName] = useState<string | null>(null);
  const [face, setFace] = useState<FaceName | null>(null);
  // An entry card can give a guest another name than their player's.
  const { data: guest, error: notEntered } = useRoomProfile(room, { token: player.token });
  const name = typed ?? guest?.name ?? player.name;
  const isInRoom = notEntered?.code !== "not-found" && notEntered?.code !== "guest-removed";
  useProfile(player);
  const [isForgetting, setForgetting] = useState(false);
  const { run, error, clearError } = useAttempt();
  if (isForgetting) return <ForgetDialog player={player} onClose={() => setForgetting(false)} onForgotten={onClose} />;
  const rename = async (): Promise<void> => {
    const renamed = await callApi("PATCH /rooms/:room/me", {
      room: isInRoom ? room : MAIN,
      bearer: player.token,
      body: { ...(typed !== null && { name }), ...(face && { face }) },
    });
    // The name on an entry card is not the player's, unless they have just typed it.
    updateNameAndFace({ ...renamed, id: player.id, ...(typed === null && { name: player.name }) });
    onClose();
  };
  return (
    <FormDialog
      title={t("account:rename")}
      action={t("account:renameAction")}
      onSubmit={() => run(rename)}
      onClose={onClose}
    >
      <TextField
        label={t("account:yourName")}
        hint={t("account:renameText")}
        value={name}
        autoComplete="nickname"
        data-no-autofocus
        error={error}
        onChange={(edited) => {
          setName(edited);
          clearError();
        }}
      />
      <AvatarPicker name={name} chosen={face ?? faceOf(player)} onChoose={setFace} />
      <div className="row">
        <Button small kind="quiet" onClick={() => setForgetting(true)}>
          {t("account:forget")}
        </Button>
      </div>
    </FormDialog>
  );
}
