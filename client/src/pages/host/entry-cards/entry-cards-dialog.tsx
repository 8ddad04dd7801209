import {
  type BodyOf,
  type EntryCard,
  MAX_CARDS_A_REQUEST,
  MAX_GUESTS_BY_CARD,
  MAX_NAME_LENGTH,
  Refusal,
} from "@baccarat/shared";
import { type ReactElement, useMemo, useState } from "preact/compat";
import { useLocation } from "wouter";
import { ErrorNotice } from "../../../features/requests/error-notice.tsx";
import { FormDialog } from "../../../features/requests/form-dialog.tsx";
import { withIdempotencyKey } from "../../../features/requests/idempotency.ts";
import { lobbyOf } from "../../../features/room/paths.ts";
import { t } from "../../../i18n/text.ts";
import { Button } from "../../../ui/button.tsx";
import { TextArea, TextField } from "../../../ui/field.tsx";
import { Notice } from "../../../ui/notice.tsx";
import { entryCardsToPrint } from "../entry-cards-to-print.ts";
import type { HostDialogProps } from "../host.ts";
import { parseCount } from "../typed-numbers.ts";
import { type Choices, readGuestList } from "./guest-list.ts";
import { GuestListChoices, letterOf } from "./guest-list-choices.tsx";
import { splitsOf } from "./guest-list-rows.ts";
import { GuestListTable } from "./guest-list-table.tsx";

const firstLineOf = (text: string): string | undefined => text.split("\n", 1)[0];

function useShowEntryCards(room: string): (cards: EntryCard[]) => void {
  const [, navigate] = useLocation();
  return (cards) => {
    entryCardsToPrint(room).set(cards);
    navigate(`${lobbyOf(room)}/cards`);
  };
}

function ReprintDialog({ host, onClose }: HostDialogProps): ReactElement {
  const show = useShowEntryCards(host.room);
  const reprint = async (): Promise<void> => {
    const cards = await withIdempotencyKey(`reprint in ${host.room}`, (idempotencyKey) =>
      host.act("POST /rooms/:room/cards/reprint", { idempotencyKey }),
    );
    if (cards.length === 0) throw new Refusal("not-found", { what: "card" });
    show(cards);
  };
  return (
    <FormDialog
      title={t("host:entryCards.reprint")}
      action={t("host:entryCards.reprintAction")}
      onSubmit={reprint}
      onClose={onClose}
    >
      <p>{t("host:entryCards.reprintText")}</p>
    </FormDialog>
  );
}

export function EntryCardsDialog({ host, onClose }: HostDialogProps): ReactElement {
  const show = useShowEntryCards(host.room);
  const [pasted, setPasted] = useState("");
  const [choices, setChoices] = useState<Choices>({});
  const list = useMemo(() => readGuestList(pasted, choices), [pasted, choices]);
  const [typedCount, setTypedCount] = useState("");
  const [showsFaults, setShowsFaults] = useState(false);
  const [isReprinting, setReprinting] = useState(false);
  if (isReprinting) return <ReprintDialog host={host} onClose={() => setReprinting(false)} />;

  const { names, rows, columns, counts } = list;
  const blanks = typedCount.trim() ? parseCount(typedCount) : 0;
  const total = names.length + (blanks ?? 0);
  const tooLong = rows.find(({ doubt }) => doubt === "tooLong");
  const needsChoice = columns.length === 0 && rows.some(({ leftOut }) => leftOut === "empty");
  const lengthFault = tooLong && t("host:entryCards.tooLong", { name: tooLong.name, limit: MAX_NAME_LENGTH });
  const listFault = needsChoice ? t("host:entryCards.tickColumn") : lengthFault;
  const countFault =
    blanks === null ? t("host:fault.count") : total === 0 && !needsChoice ? t("host:entryCards.nothing") : null;

  const make = async (): Promise<void> => {
    setShowsFaults(true);
    if (listFault || countFault) return;
    if (total > MAX_GUESTS_BY_CARD) throw new Refusal("room-full", { limit: MAX_GUESTS_BY_CARD, kind: "guests" });
    const bodies: BodyOf<"POST /rooms/:room/cards">[] = [];
    for (let done = 0; done < names.length; done += MAX_CARDS_A_REQUEST)
      bodies.push({ names: names.slice(done, done + MAX_CARDS_A_REQUEST) });
    for (let left = blanks ?? 0; left > 0; left -= MAX_CARDS_A_REQUEST)
      bodies.push({ count: Math.min(left, MAX_CARDS_A_REQUEST) });
    const send = async (key: string): Promise<EntryCard[]> => {
      const cards: EntryCard[] = [];
      for (const [index, body] of bodies.entries()) {
        cards.push(...(await host.act("POST /rooms/:room/cards", { body, idempotencyKey: key + index })));
      }
      return cards;
    };
    show(await withIdempotencyKey(JSON.stringify([host.room, bodies]), send));
  };
  return (
    <FormDialog
      title={t("host:entryCards.title")}
      action={total > 0 ? t("host:entryCards.make", { count: total }) : t("host:entryCards.makeNone")}
      wide={list.allColumns.length > 1}
      footnote={showsFaults && <ErrorNotice error={listFault} />}
      onSubmit={make}
      onClose={onClose}
    >
      <TextArea
        label={t("host:entryCards.names")}
        hint={t("host:entryCards.namesHint")}
        error={lengthFault}
        rows={4}
        value={pasted}
        onChange={(value) => {
          // Mending a name keeps the choices, and another list starts afresh.
          if (firstLineOf(value) !== firstLineOf(pasted)) setChoices({ ticks: choices.ticks ?? {} });
          setPasted(value);
        }}
      />
      {rows.length > 0 && (
        <>
          <GuestListChoices list={list} splits={splitsOf(pasted)} choices={choices} onChange={setChoices} />
          <GuestListTable
            list={list}
            onTick={(key, isTicked) => setChoices({ ...choices, ticks: { ...choices.ticks, [key]: isTicked } })}
          />
        </>
      )}
      {counts && total < counts.total && (
        <Notice>
          {t("host:entryCards.counted", {
            column: list.heading?.cells[counts.column] || letterOf(counts.column),
            total: counts.total,
            more: counts.total - names.length,
          })}
        </Notice>
      )}
      <TextField
        label={t("host:entryCards.count")}
        hint={t("host:entryCards.countHint")}
        error={showsFaults ? countFault : null}
        inputMode="numeric"
        data-no-autofocus
        value={typedCount}
        onChange={setTypedCount}
      />
      <div className="row">
        <Button small kind="quiet" onClick={() => setReprinting(true)}>
          {t("host:entryCards.reprint")}
        </Button>
      </div>
    </FormDialog>
  );
}
