import {
  formatChips,
  isHeatOn,
  type Person,
  type RosterEntry,
  slipTotal,
  stakesOf,
  type TableView,
} from "@baccarat/shared";
import { type ReactElement, useEffect, useState } from "preact/compat";
import type { TableConnection } from "../../connection/table-connection.ts";
import { Panel } from "../../features/staff/panel.tsx";
import { Net } from "../../felt/net.tsx";
import { PersonName } from "../../felt/person-name.tsx";
import { hasSecretBet } from "../../felt/seats.tsx";
import { t } from "../../i18n/text.ts";
import { IconButton } from "../../ui/button.tsx";

/** Everyone at the table with this round's slips, asked for again whenever the view shows that they may differ. */
export function useRoster(connection: TableConnection, view: TableView): RosterEntry[] {
  const [known, setKnown] = useState({ round: 0, roster: [] as RosterEntry[] });
  useEffect(() => {
    void connection.roster().then((answer) => answer.ok && setKnown(answer));
  }, [connection, view.round, view.result, view.stakes, view.seating, view.crowd.seated]);
  return known.round === view.round
    ? known.roster
    : known.roster.map((each) => ({ ...each, bets: {}, settlement: null }));
}

interface RosterProps {
  view: TableView;
  roster: RosterEntry[];
  isCorrecting: boolean;
  onFreeSeat: (person: Person) => void;
}

export function Roster({ view, roster, isCorrecting, onFreeSeat }: RosterProps): ReactElement {
  const isPaid = view.result !== null;
  const paidTo = ({ settlement }: RosterEntry): number => settlement?.paid ?? -1;
  const rows = [...roster].sort((a, b) => paidTo(b) - paidTo(a) || (a.seat ?? 0) - (b.seat ?? 0));
  const crowd = t("dealer:crowd", { seated: view.crowd.seated, watching: view.crowd.spectators });
  return (
    <Panel
      title={t(isCorrecting ? "dealer:firstPayment" : isPaid ? "dealer:whoIsPaid" : "dealer:players")}
      className="console-roster"
      actions={<small className="soft">{`${crowd} · ${t("dealer:bettors", { count: view.stakes.bettors })}`}</small>}
    >
      {rows.length === 0 ? (
        <p className="soft">{t("dealer:nobody")}</p>
      ) : (
        <div className="console-scroll">
          <table className="data-table roster">
            <thead>
              <tr>
                <th>{t("dealer:seat")}</th>
                <th>{t("dealer:guest")}</th>
                <th className="number">{t(isPaid ? "dealer:paid" : "dealer:staked")}</th>
                {isPaid && <th className="number">{t("dealer:net")}</th>}
                <td />
              </tr>
            </thead>
            <tbody>
              {rows.map((entry) => {
                const { id, name, seat, bets, settlement } = entry;
                const slip = stakesOf(bets).map(([bet, stake]) => `${t(`game:bet.${bet}`)} ${formatChips(stake)}`);
                if (seat !== null && hasSecretBet(view, seat)) slip.push(t("contest:secretBet"));
                if (settlement?.commission) slip.push(t("dealer:commission", { amount: settlement.commission }));
                const amount = isPaid ? settlement?.paid : slipTotal(bets) || undefined;
                return (
                  <tr key={id}>
                    <td className="soft">{seat}</td>
                    <th scope="row">
                      <PersonName person={entry} among={roster} hasAvatar />{" "}
                      {view.seating.some((each) => each.id === id && each.away) && (
                        <span className="badge">{t("dealer:away")}</span>
                      )}
                      <small className="note">{slip.join(" · ")}</small>
                    </th>
                    <td className="number">{amount === undefined ? "" : formatChips(amount)}</td>
                    {isPaid && <td className="number">{settlement && <Net amount={settlement.net} />}</td>}
                    <td>
                      {seat !== null && !isHeatOn(view.heat) && (
                        <IconButton
                          icon="close"
                          label={t("dealer:freeSeat", { name })}
                          onClick={() => onFreeSeat(entry)}
                        />
                      )}
                    </td>
                  </tr>
                );
              })}
            </tbody>
          </table>
        </div>
      )}
    </Panel>
  );
}
