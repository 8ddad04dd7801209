import { type EntryCard, MAX_CARDS_A_REQUEST, MAX_GUESTS_BY_CARD, MAX_NAME_LENGTH, Refusal } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { useLocation } from "wouter";
import { FormDialog } from "../../features/network/form-dialog.tsx";
import { repeatable } from "../../features/network/repeatable.ts";
import { lobbyOf } from "../../features/room/use-room.ts";
import { useText } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { SelectField, TextArea, TextField } from "../../ui/field.tsx";
import { Notice } from "../../ui/notice.tsx";
import { parseCount } from "./contest-draft.ts";
import { type ColumnChoice, readGuestList } from "./guest-list.ts";
import type { Host } from "./host.ts";
import { cardsToPrint } from "./print/cards-to-print.ts";

interface CardsProps {
  host: Host;
  onClose: () => void;
}

/** Marks that sit on a letter are not counted, as the server does not count them. */
const lengthOf = (name: string): number => [...name.replace(/\p{M}|\u200d.|\p{EMod}/gu, "")].length;

function useShowCards(room: string): (cards: EntryCard[]) => void {
  const [, navigate] = useLocation();
  return (cards) => {
    cardsToPrint(room).set(cards);
    navigate(`${lobbyOf(room)}/cards`);
  };
}

function ReprintDialog({ host, onClose }: CardsProps): ReactElement {
  const t = useText("host");
  const show = useShowCards(host.room);
  const reprint = async (): Promise<void> => {
    const cards = await repeatable(`reprint in ${host.room}`, (attempt) =>
      host.act<EntryCard[]>("POST", host.route("/cards/reprint"), undefined, attempt),
    );
    if (cards.length === 0) throw new Refusal("not-found", { what: "card" });
    show(cards);
  };
  return (
    <FormDialog title={t("cards.reprint")} action={t("cards.reprintAction")} onSubmit={reprint} onClose={onClose}>
      <p>{t("cards.reprintText")}</p>
    </FormDialog>
  );
}

export function CardsDialog({ host, onClose }: CardsProps): ReactElement {
  const t = useText("host");
  const show = useShowCards(host.room);
  const [pasted, setPasted] = useState("");
  const [choice, setChoice] = useState<ColumnChoice>();
  const [typedCount, setTypedCount] = useState("");
  const [showsFaults, setShowsFaults] = useState(false);
  const [isReprinting, setReprinting] = useState(false);
  if (isReprinting) return <ReprintDialog host={host} onClose={() => setReprinting(false)} />;

  const { names, skipped, columns } = readGuestList(pasted, choice);
  const blanks = typedCount.trim() ? parseCount(typedCount) : 0;
  const total = names.length + (blanks ?? 0);
  const tooLong = names.find((name) => lengthOf(name) > MAX_NAME_LENGTH);
  const needsChoice = columns.length > 0 && names.length === 0;
  const listFault = tooLong && t("cards.tooLong", { name: tooLong, limit: MAX_NAME_LENGTH });
  const countFault = blanks === null ? t("fault.count") : total === 0 && !needsChoice ? t("cards.nothing") : null;

  const make = async (): Promise<void> => {
    setShowsFaults(true);
    if (listFault || countFault || needsChoice) return;
    if (total > MAX_GUESTS_BY_CARD) throw new Refusal("room-full", { limit: MAX_GUESTS_BY_CARD, kind: "guests" });
    const bodies: object[] = [];
    for (let done = 0; done < names.length; done += MAX_CARDS_A_REQUEST)
      bodies.push({ names: names.slice(done, done + MAX_CARDS_A_REQUEST) });
    for (let left = blanks ?? 0; left > 0; left -= MAX_CARDS_A_REQUEST)
      bodies.push({ count: Math.min(left, MAX_CARDS_A_REQUEST) });
    const send = async (attempt: string): Promise<EntryCard[]> => {
      const cards: EntryCard[] = [];
      for (const [index, body] of bodies.entries()) {
        cards.push(...(await host.act<EntryCard[]>("POST", host.route("/cards"), body, attempt + index)));
      }
      return cards;
    };
    show(await repeatable(JSON.stringify([host.room, bodies]), send));
  };
  return (
    <FormDialog
      title={t("cards.title")}
      action={total > 0 ? t("cards.make", { count: total }) : t("cards.makeNone")}
      onSubmit={make}
      onClose={onClose}
    >
      <TextArea
        label={t("cards.names")}
        hint={t("cards.namesHint")}
        error={listFault}
        rows={6}
        value={pasted}
        onChange={(event) => {
          setPasted(event.currentTarget.value);
          setChoice(undefined);
        }}
      />
      {columns.length > 0 && (
        <SelectField
          label={t("cards.whichColumn")}
          error={showsFaults && needsChoice ? t("cards.chooseColumn") : null}
          value={choice ?? ""}
          onChange={({ currentTarget: { value } }) => setChoice(value === "together" ? value : Number(value))}
        >
          <option value="" disabled />
          <option value="together">{t("cards.together", { sample: columns.join(" ") })}</option>
          {columns.map((sample, index) => (
            <option key={index} value={index}>
              {t("cards.column", { sample })}
            </option>
          ))}
        </SelectField>
      )}
      {skipped.length > 0 && <Notice>{t("cards.skipped", { lines: skipped.join(" / ") })}</Notice>}
      {names.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must scroll from the keyboard
        <ol className="cards-preview" tabIndex={0} aria-label={t("cards.preview")}>
          {names.map((name, index) => (
            <li key={index}>
              <bdi>{name}</bdi>
            </li>
          ))}
        </ol>
      )}
      <TextField
        label={t("cards.count")}
        hint={t("cards.countHint")}
        error={showsFaults ? countFault : null}
        inputMode="numeric"
        autoComplete="off"
        data-no-autofocus
        value={typedCount}
        onChange={(event) => setTypedCount(event.currentTarget.value)}
      />
      <div className="row">
        <Button small kind="quiet" onClick={() => setReprinting(true)}>
          {t("cards.reprint")}
        </Button>
      </div>
    </FormDialog>
  );
}
