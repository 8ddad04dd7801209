import "./friend.css";
import { formatChips, isTournamentOn, type Seat, seatsAt, slipTotal } from "@baccarat/shared";
import type { ReactElement, ReactNode } from "preact/compat";
import { isFramed } from "../../browser/framed.ts";
import { isSame } from "../../features/betting/slips.ts";
import { slipInWords } from "../../features/betting/stake-texts.ts";
import { type Betting, soundOfChange } from "../../features/betting/use-betting.ts";
import { LoadingOrError } from "../../features/requests/error-notice.tsx";
import { useFetched } from "../../features/requests/use-fetched.ts";
import type { SessionProps } from "../../features/stage/session.ts";
import { Avatar } from "../../felt/avatar.tsx";
import { Net } from "../../felt/net.tsx";
import { PersonName } from "../../felt/person-name.tsx";
import { hasSecretBet } from "../../felt/seats.tsx";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";

/** It counts only the rounds that this screen has shown. */
function Evening({ session: { bearer }, shown: { view }, guest }: SessionProps & { guest: string }): ReactElement {
  const input = { table: view.id, guest, bearer, query: { before: view.round + (view.result ? 1 : 0) } };
  const { data, error } = useFetched("GET /tables/:table/evenings/:guest", view.secret ? null : input, {
    version: `${view.repaid} ${view.contest?.number} ${view.contest?.state}`,
    keepLast: true,
  });
  if (view.secret || error?.code === "secret-rounds") return <p className="soft">{t("company:secret")}</p>;
  if (!data) return <LoadingOrError error={error} />;
  if (data.rounds === 0) return <p className="soft">{t("company:noRounds")}</p>;
  const figure = (name: string, value: ReactNode): ReactElement => (
    <p>
      <span className="soft">{name}</span> {value}
    </p>
  );
  return (
    <>
      <div className="figures">
        {figure(t("company:net"), <Net amount={data.net} />)}
        {figure(t("company:roundsWon"), <b>{t("company:wonOf", data)}</b>)}
        {figure(t("session:bestWin"), <b>{data.bestWin > 0 ? formatChips(data.bestWin) : "–"}</b>)}
        {!isTournamentOn(view.contest) && figure(t("company:rank"), <b>{data.rank ?? "–"}</b>)}
      </div>
      <small className="soft">{t(data.isCutShort ? "company:latest" : "company:since")}</small>
    </>
  );
}

interface FriendProps extends SessionProps {
  seat: Seat;
  betting: Betting;
  onChangeNameAndFace: () => void;
  onClose: () => void;
}

/** Somebody at the table: how their evening has gone, and their bet, to copy. */
export function Friend({ session, shown, seat, betting, onChangeNameAndFace, onClose }: FriendProps): ReactElement {
  const { view } = shown;
  const isYou = seat.id === shown.guest;
  const slip = view.stakes.bySeat[seat.seat] ?? {};
  const isPublic = !view.secret && seatsAt(view) !== null;
  const hasBet = slipTotal(slip) > 0;
  const isCopied = hasBet && isSame(slip, betting.stakes);
  const canCopy = betting.isOpen && hasBet && !isCopied;
  const copy = (): void => {
    soundOfChange(session.slip.copy(slip));
    onClose();
  };
  const noteOnCopying = (): string => {
    if (!betting.isOpen) return t("company:copyLater");
    return t(isCopied ? "company:copied" : "company:copyText");
  };
  return (
    <Dialog title={t("company:evening")} className="friend" onClose={onClose}>
      <div className="friend-head line">
        <Avatar person={seat} />
        <p>
          <PersonName person={seat} among={view.seating} />
          {isPublic && (
            <small className="note">
              {hasBet ? slipInWords(slip) : t(hasSecretBet(view, seat.seat) ? "contest:secretBet" : "company:noBet")}
            </small>
          )}
        </p>
      </div>
      <div className="friend-evening stack stack-tight">
        <Evening session={session} shown={shown} guest={seat.id} />
      </div>
      {isYou && !isFramed && (
        <Button icon="person" onClick={onChangeNameAndFace}>
          {t("account:rename")}
        </Button>
      )}
      {!isYou && isPublic && shown.role === "player" && (
        <>
          <Button kind="primary" icon="chips" aria-disabled={!canCopy} onClick={() => canCopy && copy()}>
            {t("company:copy")}
          </Button>
          <small className="friend-note soft">{noteOnCopying()}</small>
        </>
      )}
    </Dialog>
  );
}
