import "./people.css";
import { formatChips, type Seat, stakesOf, type TableView } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { Chat } from "../../features/chat/chat.tsx";
import type { SessionProps } from "../../features/stage/session.ts";
import { Net } from "../../felt/net.tsx";
import { PersonName } from "../../felt/person-name.tsx";
import { t } from "../../i18n/text.ts";

function Occupant({ seat, view, isYou }: { seat: Seat; view: TableView; isYou: boolean }): ReactElement {
  const stakes = stakesOf(view.stakes.bySeat[seat.seat] ?? {});
  const net = view.payouts?.top.find(({ id }) => id === seat.id)?.net;
  return (
    <li>
      <span className="soft">{seat.seat}</span>
      <span>
        <PersonName person={seat} among={view.seating} /> {isYou && <span className="badge">{t("table:you")}</span>}{" "}
        {seat.away && <span className="badge">{t("table:away")}</span>}{" "}
        <small className="soft">
          {stakes
            .map(([bet, stake]) => `${t(`game:bet.${bet}`).replaceAll(" ", "\u00a0")}:\u00a0${formatChips(stake)}`)
            .join(" · ")}
        </small>
      </span>
      {net !== undefined && <Net amount={net} />}
    </li>
  );
}

/** Who is here with what on the felt, and the chat. */
export function PeopleAndChat({ session, shown }: SessionProps): ReactElement {
  const { view } = shown;
  const { seated, spectators } = view.crowd;
  return (
    <>
      <div className="people-heading bar">
        <h2>{t("table:people")}</h2>
        <small className="soft">{t("table:crowd", { seated, watching: spectators })}</small>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must scroll from the keyboard */}
      <ul className="people plain-list numbered" tabIndex={0} aria-label={t("table:people")}>
        {view.seating.map((seat) => (
          <Occupant key={seat.id} seat={seat} view={view} isYou={seat.id === shown.guest} />
        ))}
        {seated === 0 && <li className="people-note soft">{t("table:nobody")}</li>}
        {seated > view.seating.length && (
          <li className="people-note soft">{t("table:morePeople", { count: seated - view.seating.length })}</li>
        )}
      </ul>
      <div className="people-heading bar">
        <h2>{t("table:chat")}</h2>
      </div>
      <Chat session={session} shown={shown} />
    </>
  );
}
