import { type EntryCard, tagOf } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { Logo } from "../../../features/room/brand.tsx";
import { sizeToFit } from "../../../features/room/fit-words.ts";
import { lobbyOf } from "../../../features/room/paths.ts";
import { t } from "../../../i18n/text.ts";
import { EmptyState } from "../../../ui/empty-state.tsx";
import { QrCode } from "../../../ui/qr-code.tsx";
import { entryCardsToPrint } from "../entry-cards-to-print.ts";
import { type Printed, PrintPage } from "./print-page.tsx";

/** They fit A4 and Letter alike. */
const CARDS_A_SHEET = 8;
const LONG_NAME = 16;

function PrintedCard({ room, origin, card: { id, name, code } }: Printed & { card: EntryCard }): ReactElement {
  return (
    <li className="entry-card">
      <div className="entry-card-room line">
        <Logo room={room} />
        <span>{room.name}</span>
      </div>
      <h2 data-long={name.length > LONG_NAME}>
        <bdi style={{ fontSize: sizeToFit(name, name.length > LONG_NAME ? 14 : 10) }}>{name}</bdi>
      </h2>
      <p>
        {t("host:print.cardText")} <span>#{tagOf(id)}</span>
      </p>
      <QrCode text={`${origin}${lobbyOf(room.id)}#guest=${code}`} label={t("host:print.cardOf", { name })} />
    </li>
  );
}

function Sheets(printed: Printed): ReactElement {
  const cards = entryCardsToPrint(printed.room.id).get();
  if (cards.length === 0) return <EmptyState title={t("host:print.noCards")} text={t("host:print.noCardsText")} />;
  const starts = Array.from({ length: Math.ceil(cards.length / CARDS_A_SHEET) }, (_, sheet) => sheet * CARDS_A_SHEET);
  return (
    <>
      {starts.map((start) => (
        <div key={start} className="sheet">
          <ul className="entry-cards plain-list">
            {cards.slice(start, start + CARDS_A_SHEET).map((card) => (
              <PrintedCard key={card.id} {...printed} card={card} />
            ))}
          </ul>
        </div>
      ))}
    </>
  );
}

export default function EntryCardsPage(): ReactElement {
  return <PrintPage title={t("host:entryCards.title")}>{(printed) => <Sheets {...printed} />}</PrintPage>;
}
