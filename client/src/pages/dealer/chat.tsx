import { type Person, tagOf } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { Panel } from "../../features/staff/panel.tsx";
import { PersonName } from "../../felt/person-name.tsx";
import { useText } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import type { PanelProps } from "./controls.tsx";

export function Chat({ view, connection, report, people }: PanelProps & { people: Person[] }): ReactElement {
  const t = useText("dealer");
  const mute = (muted: boolean, player?: string): void =>
    report(connection.send("dealer:mute", { muted, ...(player && { player }) }));
  return (
    <Panel
      title={t("chat")}
      className="console-chat"
      actions={
        <Button small aria-pressed={view.chatMuted} onClick={() => mute(!view.chatMuted)}>
          {t("muteAll")}
        </Button>
      }
    >
      {view.chat.length === 0 && <p className="soft">{t("noChat")}</p>}
      <ul className="console-scroll plain-list">
        {[...view.chat].reverse().map(({ number, from, text }) => (
          <li key={number}>
            <p>
              <b>
                <PersonName person={from} among={people} />
              </b>{" "}
              <bdi>{text}</bdi>
            </p>
            <Button
              kind="quiet"
              small
              aria-label={t("muteName", { name: from.name })}
              onClick={() => mute(true, from.id)}
            >
              {t("mute")}
            </Button>
          </li>
        ))}
      </ul>
      <div className="row">
        {view.muted.map((id) => (
          <Button key={id} small onClick={() => mute(false, id)}>
            {t("unmuteName", { name: people.find((each) => each.id === id)?.name ?? `#${tagOf(id)}` })}
          </Button>
        ))}
      </div>
    </Panel>
  );
}
