import { type Bet, formatRatio, PUSH, payTable, VARIANT_IDS, type VariantId } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { Link } from "wouter";
import { useText } from "../../i18n/text.ts";
import { linesOf } from "./questions.ts";

export function PayLines({ variant, bet }: { variant: VariantId; bet: Bet }): ReactElement {
  const t = useText("school");
  const game = useText("game");
  return (
    <table className="learn-lines">
      <caption>{game(`bet.${bet}`)}</caption>
      <tbody>
        {linesOf(variant, bet).map(({ when, pays }) => (
          <tr key={when}>
            <th scope="row">{game(`condition.${when}`)}</th>
            <td>{pays === PUSH ? t("pay.answer.push") : formatRatio(pays)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function PayTablesLink(): ReactElement {
  return (
    <p>
      <Link href="/learn/tables">{useText("school")("toTables")}</Link>
    </p>
  );
}

/** All that the exam can ask, of which the lesson deals only a sample. */
export function PayTables(): ReactElement {
  const t = useText("school");
  const game = useText("game");
  return (
    <>
      <p className="soft lesson-intro">{t("tablesIntro")}</p>
      <div className="learn-tables">
        {VARIANT_IDS.map((variant) => (
          <section key={variant} className="panel" data-variant={variant}>
            <h2>{game(`variant.${variant}`)}</h2>
            {payTable(variant).map(({ bet }) => (
              <PayLines key={bet} variant={variant} bet={bet} />
            ))}
          </section>
        ))}
      </div>
    </>
  );
}
