import "./help.css";
import { type BetOdds, formatPercent, formatRatio, type Odds, type Offer, PUSH } from "@baccarat/shared";
import { Fragment, type ReactElement } from "preact/compat";
import { BASE } from "../../browser/base-path.ts";
import { isFramed } from "../../browser/framed.ts";
import { t } from "../../i18n/text.ts";
import type { Game } from "./use-odds.ts";

const KEYS = {
  keyTab: ["Tab", "Enter"],
  keyChips: ["1–6"],
  keySpots: ["P", "B", "T"],
  keyActions: ["U", "C", "R", "D"],
  keySqueeze: ["S"],
} as const;

function BetRows({ offer, odds }: { offer: Offer; odds: BetOdds | undefined }): ReactElement {
  const { bet, min, max, lines } = offer;
  return (
    <tbody data-bet={bet}>
      <tr>
        <th colSpan={3} scope="rowgroup">
          <div className="pay-bet row">
            <span>{t(`game:bet.${bet}`)}</span>
            <small className="soft">{t("help:limits", { min, max })}</small>
            <small>
              {odds &&
                t(odds.houseEdge < 0 ? "help:bettorEdge" : "help:houseEdge", {
                  edge: formatPercent(Math.abs(odds.houseEdge)),
                })}
            </small>
          </div>
        </th>
      </tr>
      {lines.map(({ when, pays, commission }, index) => {
        const chance = odds?.lines[index]?.chance;
        return (
          <tr key={when}>
            <td>
              {t(`game:condition.${when}`)} {commission && <span className="soft">({t("help:lessCommission")})</span>}
            </td>
            <td className="number">{pays === PUSH ? t("help:push") : formatRatio(pays)}</td>
            <td className="number">{chance === undefined ? "…" : formatPercent(chance)}</td>
          </tr>
        );
      })}
    </tbody>
  );
}

/** The rules in brief, and this table's pay table from the data that settles it. */
export function Help({ offers, decks, odds }: Game & { odds: Odds | null }): ReactElement {
  return (
    <>
      <h3>{t("help:how")}</h3>
      <p>
        {t("help:howText")}{" "}
        {!isFramed && (
          <a href={`${BASE}/learn/draw`} target="_blank" rel="noopener">
            {t("help:learn")}
          </a>
        )}
      </p>
      <h3>{t("help:payTable")}</h3>
      <table className="data-table pay-table">
        <thead>
          <tr>
            <th>{t("help:outcome")}</th>
            <th className="number">{t("help:pays")}</th>
            <th className="number">{t("help:chance")}</th>
          </tr>
        </thead>
        {offers.map((offer) => (
          <BetRows key={offer.bet} offer={offer} odds={odds?.bets.find(({ bet }) => bet === offer.bet)} />
        ))}
      </table>
      <p className="soft">{t("help:oddsText", { count: decks })}</p>
      <h3>{t("help:roads")}</h3>
      <p>{t("help:roadsText")}</p>
      <p>{t("help:goodRoadsText")}</p>
      <h3>{t("help:keyboard")}</h3>
      <dl className="key-list">
        {(Object.keys(KEYS) as (keyof typeof KEYS)[]).map((name) => (
          <Fragment key={name}>
            <dt>
              {KEYS[name].map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{t(`help:${name}`)}</dd>
          </Fragment>
        ))}
      </dl>
      <small className="soft">
        {t("common:playMoney")} {t("help:credit")}
      </small>
    </>
  );
}
