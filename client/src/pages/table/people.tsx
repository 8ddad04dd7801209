import "./people.css";
import { formatChips, type Seat, stakesOf, type TableView } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { ChatField, ChatLog, whyBarred } from "../../features/chat/chat.tsx";
import { Reactions } from "../../features/chat/reactions.tsx";
import type { SessionProps } from "../../features/stage/session.ts";
import { Avatar } from "../../felt/avatar.tsx";
import { Net } from "../../felt/net.tsx";
import { PersonName } from "../../felt/person-name.tsx";
import { hasSecretBet } from "../../felt/seats.tsx";
import { t } from "../../i18n/text.ts";

interface PeopleProps extends Pick<SessionProps, "shown"> {
  onChoose: (guest: string) => void;
}

function Occupant({ seat, shown: { view, guest }, onChoose }: PeopleProps & { seat: Seat }): ReactElement {
  const stakes = stakesOf(view.stakes.bySeat[seat.seat] ?? {});
  const net = view.payouts?.top.find(({ id }) => id === seat.id)?.net;
  return (
    <li>
      <Avatar person={seat} />
      <span>
        <button type="button" aria-haspopup="dialog" onClick={() => onChoose(seat.id)}>
          <PersonName person={seat} among={view.seating} />
        </button>{" "}
        {seat.id === guest && <span className="badge">{t("table:you")}</span>}{" "}
        {seat.away && <span className="badge">{t("table:away")}</span>}{" "}
        <small className="soft">
          {hasSecretBet(view, seat.seat) && t("contest:secretBet")}
          {stakes
            .map(([bet, stake]) => `${t(`game:bet.${bet}`).replaceAll(" ", "\u00a0")}:\u00a0${formatChips(stake)}`)
            .join(" · ")}
        </small>
      </span>
      {net !== undefined && <Net amount={net} />}
    </li>
  );
}

export function Headcount({ view: { crowd } }: { view: TableView }): ReactElement {
  return <small className="soft">{t("table:crowd", { seated: crowd.seated, watching: crowd.spectators })}</small>;
}

/** Who is here, with what on the felt. */
export function People({ shown, onChoose }: PeopleProps): ReactElement {
  const { view } = shown;
  const { seated } = view.crowd;
  return (
    <ul className="people plain-list numbered" aria-label={t("table:people")}>
      {view.seating.map((seat) => (
        <Occupant key={seat.id} seat={seat} shown={shown} onChoose={onChoose} />
      ))}
      {seated === 0 && <li className="people-note soft">{t("table:nobody")}</li>}
      {seated > view.seating.length && (
        <li className="people-note soft">{t("table:morePeople", { count: seated - view.seating.length })}</li>
      )}
    </ul>
  );
}

/** For a screen that has room beside the table. */
export function PeopleAndChat({ session, shown, onChoose }: SessionProps & PeopleProps): ReactElement {
  return (
    <>
      <div className="people-heading bar">
        <h2>{t("table:people")}</h2>
        <Headcount view={shown.view} />
      </div>
      <People shown={shown} onChoose={onChoose} />
      <div className="people-heading bar">
        <h2>{t("table:chat")}</h2>
      </div>
      <ChatLog session={session} shown={shown} />
      {!whyBarred(shown) && <Reactions link={session.connection.link} table={shown.view.id} />}
      <ChatField session={session} shown={shown} />
    </>
  );
}
