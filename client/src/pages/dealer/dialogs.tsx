import { accepted, type Card, MAX_REASON_LENGTH, type Person, type Position, STOCK_TEXTS } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import type { TableConnection } from "../../connection/table-connection.ts";
import { FormDialog } from "../../features/requests/form-dialog.tsx";
import { wording } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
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
    <FormDialog
      title={t("dealer:correct", { position })}
      action={t("dealer:correctAction")}
      onSubmit={submit}
      onClose={onClose}
    >
      <p>{t(isPaid ? "dealer:correctPaidText" : "dealer:correctText", { card: wording.card(was) })}</p>
      <TextField
        label={t("dealer:rightCard")}
        value={typed}
        required
        // The keypad below does the work of a touch screen's keyboard, which would cover it.
        inputMode="none"
        hint={card ? wording.card(card) : "KH, TS, 10D…"}
        error={refused === typed ? t("dealer:notACard", { typed }) : null}
        onChange={setTyped}
      />
      <Keypad typed={typed} onRank={setTyped} onSuit={(suit, rank) => setTyped(rank + suit)} />
      <TextField label={t("dealer:optionalReason")} value={reason} maxLength={MAX_REASON_LENGTH} onChange={setReason} />
    </FormDialog>
  );
}

export function VoidDialog({ connection, onClose }: DialogProps): ReactElement {
  const [reason, setReason] = useState("");
  const submit = (): Promise<void> => connection.send("dealer:void", { reason }).then(accepted).then(onClose);
  return (
    <FormDialog title={t("dealer:void")} action={t("dealer:void")} danger onSubmit={submit} onClose={onClose}>
      <p>{t("dealer:voidText")}</p>
      <TextField
        label={t("dealer:reason")}
        value={wording.stock(reason)}
        required
        maxLength={MAX_REASON_LENGTH}
        onChange={setReason}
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
  const submit = (): Promise<void> => connection.send("dealer:endShoe", {}).then(accepted).then(onClose);
  return (
    <FormDialog title={t("dealer:endShoe")} action={t("dealer:endShoeAction")} onSubmit={submit} onClose={onClose}>
      <p>{t("dealer:endShoeText")}</p>
    </FormDialog>
  );
}

export function FreeSeatDialog({ connection, person, onClose }: DialogProps & { person: Person }): ReactElement {
  const submit = (): Promise<void> =>
    connection.send("dealer:freeSeat", { player: person.id }).then(accepted).then(onClose);
  return (
    <FormDialog
      title={t("dealer:freeSeat", { name: person.name })}
      action={t("dealer:freeSeatAction")}
      danger
      onSubmit={submit}
      onClose={onClose}
    >
      <p>{t("dealer:freeSeatText")}</p>
    </FormDialog>
  );
}
