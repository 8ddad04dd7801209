import "./winners.css";
import { outcomeOf, type Payout, type Person, showdownOf, type TableView } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { Avatar, Drawing } from "../../felt/avatar.tsx";
import { Net } from "../../felt/net.tsx";
import { PersonName } from "../../felt/person-name.tsx";
import { formatNet } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";

const WINNERS_NAMED = 5;

function namedWinners({ payouts }: TableView): Payout[] {
  return payouts?.top.filter(({ net }) => net > 0).slice(0, WINNERS_NAMED) ?? [];
}

/** The bets that won for them. Slips are public only by seat, so it is empty for one who has left or has no limit on seats. */
function wonOn({ id }: Payout, { seating, stakes, offers, hands }: TableView): string {
  const slip = stakes.bySeat[seating.find((seat) => seat.id === id)?.seat ?? 0] ?? {};
  return offers
    .filter(({ bet, lines }) => slip[bet] && outcomeOf(lines, showdownOf(hands)) === "win")
    .map(({ bet }) => t(`game:bet.${bet}`))
    .join(t("stakes:comma"));
}

interface WinnersProps {
  view: TableView;
  newLeader: Person | null;
}

/** The same for a screen reader, which has heard the player's own result already. */
export function winnersAnnouncements({ view, newLeader }: WinnersProps, you: string | undefined): string[] {
  const wins = namedWinners(view)
    .filter(({ id }) => id !== you)
    .map((winner) => `${winner.name} ${formatNet(winner.net)} ${wonOn(winner, view)}`.trim());
  return newLeader ? [...wins, `${newLeader.name} ${t("company:takesLead")}`] : wins;
}

/** Who has taken the lead, and who won on what. It is one line unless it is in `.winners-large`. */
export function Winners({ view, newLeader }: WinnersProps): ReactElement {
  const winners = namedWinners(view);
  const people = [...(newLeader ? [newLeader] : []), ...winners.filter(({ id }) => id !== newLeader?.id)];
  return (
    <>
      {people.map((person, place) => {
        // A lead can also come from another's loss.
        const win = view.payouts?.top.find(({ id, net }) => id === person.id && net > 0);
        const isLeader = person === newLeader;
        const notes = [isLeader && t("company:takesLead"), win && wonOn(win, view)];
        return (
          <span key={person.id} className="winner" data-leads={isLeader} style={{ "--place": place }}>
            <span className="winner-face">
              <Avatar person={person} />
              {isLeader && (
                <span className="crowned">
                  <Drawing name="crown" />
                </span>
              )}
            </span>
            <PersonName person={person} among={[...view.seating, ...people]} /> {win && <Net amount={win.net} />}{" "}
            <small>{notes.filter(Boolean).join(" · ")}</small>
          </span>
        );
      })}
    </>
  );
}
