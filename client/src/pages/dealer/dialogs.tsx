import { accepted, type Card, MAX_REASON_LENGTH, type Person, type Position, STOCK_TEXTS } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import type { TableConnection } from "../../connection/table-connection.ts";
import { FormDialog } from "../../features/requests/form-dialog.tsx";
import { useWording } from "../../felt/wording.ts";
import { useText } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { TextField } from "../../ui/field.tsx";
import { readCard } from "./card-entry.ts";
import { Keypad } from "./keypad.tsx";

interface DialogProps {
  connection: TableConnection;
  onClose: () => void;
}

interface CorrectionProps {
  position: Position;
  was: Card;
  isPaid: boolean;
  /** A `Refusal` that this throws is shown. */
  onCorrect: (card: Card, reason: string) => unknown;
  onClose: () => void;
}

export function CorrectionDialog({ position, was, isPaid, onCorrect, onClose }: CorrectionProps): ReactElement {
  const t = useText("dealer");
  const wording = useWording();
  const [typed, setTyped] = useState("");
  const [reason, setReason] = useState("");
  const [refused, setRefused] = useState<string | null>(null);
  const card = readCard(typed);
  const submit = async (): Promise<void> => {
    if (!card) return setRefused(typed);
    if (card !== was) await onCorrect(card, reason.trim());
    onClose();
  };
  return (
    <FormDialog title={t("correct", { position })} action={t("correctAction")} onSubmit={submit} onClose={onClose}>
      <p>{t(isPaid ? "correctPaidText" : "correctText", { card: wording.card(was) })}</p>
      <TextField
        label={t("rightCard")}
        value={typed}
        required
        autoComplete="off"
        // The keypad below does the work of a touch screen's keyboard, which would cover it.
        inputMode="none"
        hint={card ? wording.card(card) : "KH, TS, 10D…"}
        error={refused === typed ? t("notACard", { typed }) : null}
        onChange={(event) => setTyped(event.currentTarget.value)}
      />
      <Keypad typed={typed} onRank={setTyped} onSuit={(suit, rank) => setTyped(rank + suit)} />
      <TextField
        label={t("optionalReason")}
        value={reason}
        maxLength={MAX_REASON_LENGTH}
        onChange={(event) => setReason(event.currentTarget.value)}
      />
    </FormDialog>
  );
}

export function VoidDialog({ connection, onClose }: DialogProps): ReactElement {
  const t = useText("dealer");
  const [reason, setReason] = useState("");
  const wording = useWording();
  const submit = (): Promise<void> => connection.send("dealer:void", { reason }).then(accepted).then(onClose);
  return (
    <FormDialog title={t("void")} action={t("void")} danger onSubmit={submit} onClose={onClose}>
      <p>{t("voidText")}</p>
      <TextField
        label={t("reason")}
        value={wording.stock(reason)}
        required
        maxLength={MAX_REASON_LENGTH}
        onChange={(event) => setReason(event.currentTarget.value)}
      />
      <div className="row">
        {[STOCK_TEXTS.misdeal, STOCK_TEXTS.exposed].map((usual) => (
          <Button key={usual} small onClick={() => setReason(usual)}>
            {wording.stock(usual)}
          </Button>
        ))}
      </div>
    </FormDialog>
  );
}

export function EndShoeDialog({ connection, onClose }: DialogProps): ReactElement {
  const t = useText("dealer");
  const submit = (): Promise<void> => connection.send("dealer:endShoe", {}).then(accepted).then(onClose);
  return (
    <FormDialog title={t("endShoe")} action={t("endShoeAction")} onSubmit={submit} onClose={onClose}>
      <p>{t("endShoeText")}</p>
    </FormDialog>
  );
}

export function FreeSeatDialog({ connection, person, onClose }: DialogProps & { person: Person }): ReactElement {
  const t = useText("dealer");
  const submit = (): Promise<void> =>
    connection.send("dealer:freeSeat", { player: person.id }).then(accepted).then(onClose);
  return (
    <FormDialog
      title={t("freeSeat", { name: person.name })}
      action={t("freeSeatAction")}
      danger
      onSubmit={submit}
      onClose={onClose}
    >
      <p>{t("freeSeatText")}</p>
    </FormDialog>
  );
}
