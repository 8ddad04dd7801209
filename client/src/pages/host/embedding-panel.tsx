import "./embedding-panel.css";
import { MAX_ORIGINS, originIn, type RoomSettings } from "@baccarat/shared";
import { type ReactElement, useRef, useState } from "preact/compat";
import { ErrorNotice } from "../../features/requests/error-notice.tsx";
import { useAttempt } from "../../features/requests/use-attempt.ts";
import { CopyButton } from "../../features/room/copy-button.tsx";
import { Panel } from "../../features/staff/panel.tsx";
import { themeColours, USUAL } from "../../felt/theme.ts";
import { wording } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { ChoiceField, TextArea, TextField } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";
import { Notice } from "../../ui/notice.tsx";
import type { Host } from "./host.ts";
import { SettingForm } from "./setting-form.tsx";

type Theme = RoomSettings["theme"];

function Origins({ host }: { host: Host }): ReactElement {
  const { run, error } = useAttempt();
  const { origins } = host.settings;
  const change = (to: string[]): Promise<unknown> => host.act("PATCH /rooms/:room", { body: { origins: to } });
  const faultOf = (typed: string): string | null => {
    if (!originIn(typed)) return t("host:embedding.notASite");
    return origins.length >= MAX_ORIGINS ? t("host:embedding.tooMany", { limit: MAX_ORIGINS }) : null;
  };
  return (
    <>
      {origins.length > 0 && (
        <ul className="plain-list action-list" aria-label={t("host:embedding.origins")}>
          {origins.map((origin) => (
            <li key={origin} className="bar">
              <code>{origin}</code>
              <Button
                small
                aria-label={t("host:embedding.removeSite", { origin })}
                onClick={() => run(() => change(origins.filter((other) => other !== origin)))}
              >
                {t("host:embedding.remove")}
              </Button>
            </li>
          ))}
        </ul>
      )}
      <ErrorNotice error={error} />
      <SettingForm
        label={t("host:embedding.site")}
        hint={t("host:embedding.siteHint")}
        placeholder="https://club.example"
        inputMode="url"
        action={t("host:embedding.add")}
        faultOf={faultOf}
        onSubmit={(typed) => change([...origins, typed])}
      />
    </>
  );
}

function Colours({ host }: { host: Host }): ReactElement {
  const { run, isBusy, error } = useAttempt();
  const [picked, setPicked] = useState<Theme | null>(null);
  const [isSaved, setSaved] = useState(false);
  const theme = picked ?? host.settings.theme;
  const pick = (to: Theme): void => {
    setPicked(to);
    setSaved(false);
  };
  const save = (to: Theme): Promise<void> => {
    pick(to);
    return run(() => host.act("PATCH /rooms/:room", { body: { theme: to } }).then(() => setSaved(true)));
  };
  return (
    <Form className="stack" onSubmit={() => save(theme)}>
      <div className="theme-fields">
        {(["felt", "accent"] as const).map((part) => (
          <TextField
            key={part}
            type="color"
            label={t(`host:embedding.${part}`)}
            value={theme[part] ?? USUAL[part]}
            onChange={(colour) => pick({ ...theme, [part]: colour })}
          />
        ))}
      </div>
      <div className="theme-preview felt centred" style={themeColours(theme)}>
        <h3>{t("host:embedding.preview")}</h3>
        <small className="soft">{t("host:embedding.coloursHint")}</small>
        <span className="button button-primary button-small" aria-hidden="true">
          {t("table:sit")}
        </span>
      </div>
      <div className="row">
        <Button type="submit" small busy={isBusy}>
          {t("host:embedding.saveColours")}
        </Button>
        <Button small kind="quiet" onClick={() => save({})}>
          {t("host:embedding.usualColours")}
        </Button>
      </div>
      <ErrorNotice error={error} />
      {isSaved && <Notice tone="good">{t("host:saved")}</Notice>}
    </Form>
  );
}

function Lines({ host: { tables, origin } }: { host: Host }): ReactElement {
  const [chosen, choose] = useState("");
  const field = useRef<HTMLTextAreaElement>(null);
  const table = tables.find(({ id }) => id === chosen) ?? tables[0];
  if (!table) return <Notice>{t("host:noTables")}</Notice>;
  const lines = `<script src="${origin}/embed.js"></script>\n<baccarat-table table="${table.id}"></baccarat-table>`;
  return (
    <>
      {tables.length > 1 && (
        <ChoiceField
          label={t("host:embedding.table")}
          value={table.id}
          options={tables.map(({ id }) => id)}
          nameOf={(id) => wording.stock(tables.find((each) => each.id === id)?.name ?? "")}
          onChange={choose}
        />
      )}
      <TextArea
        ref={field}
        className="input embed-lines"
        label={t("host:embedding.lines")}
        hint={t("host:embedding.linesHint")}
        rows={3}
        readOnly
        value={lines}
      />
      <CopyButton field={field} value={lines} />
    </>
  );
}

/** Most hosts have no site, so it stays shut until the room has one. */
export function EmbeddingPanel({ host }: { host: Host }): ReactElement {
  const hasSite = host.settings.origins.length > 0;
  const [isOpen, setOpen] = useState(hasSite);
  const toggle = (
    <Button small aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
      {t(isOpen ? "host:embedding.hide" : "host:embedding.setUp")}
    </Button>
  );
  return (
    <Panel title={t("host:embedding.title")} actions={host.mayEmbed && toggle}>
      <p className="soft">{t(host.mayEmbed ? "host:embedding.intro" : "host:embedding.off")}</p>
      {host.mayEmbed && isOpen && (
        <>
          <Origins host={host} />
          <Colours host={host} />
          {hasSite && <Lines host={host} />}
        </>
      )}
    </Panel>
  );
}
