import { type Bet, formatRatio, PUSH, payTable, VARIANT_IDS, type VariantId } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { Link } from "wouter";
import { t } from "../../i18n/text.ts";
import { linesOf } from "./questions.ts";

export function PayLines({ variant, bet }: { variant: VariantId; bet: Bet }): ReactElement {
  return (
    <table className="learn-lines small-text">
      <caption>{t(`game:bet.${bet}`)}</caption>
      <tbody>
        {linesOf(variant, bet).map(({ when, pays }) => (
          <tr key={when}>
            <th scope="row">{t(`game:condition.${when}`)}</th>
            <td>{pays === PUSH ? t("school:pay.answer.push") : formatRatio(pays)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function PayTablesLink(): ReactElement {
  return (
    <p>
      <Link href="/learn/tables">{t("school:toTables")}</Link>
    </p>
  );
}

/** All that the exam can ask, of which the lesson deals only a sample. */
export function PayTables(): ReactElement {
  return (
    <>
      <p className="soft lesson-intro">{t("school:tablesIntro")}</p>
      <div className="learn-tables">
        {VARIANT_IDS.map((variant) => (
          <section key={variant} className="panel" data-variant={variant}>
            <h2>{t(`game:variant.${variant}`)}</h2>
            {payTable(variant).map(({ bet }) => (
              <PayLines key={bet} variant={variant} bet={bet} />
            ))}
          </section>
        ))}
      </div>
    </>
  );
}
