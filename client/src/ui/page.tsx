import "./page.css";
import { type ReactElement, type ReactNode, useEffect } from "preact/compat";
import { Link } from "wouter";
import { ENGLISH } from "../i18n/languages.ts";
import { useLanguage, useText } from "../i18n/text.ts";
import { LanguageSwitch } from "./language-switch.tsx";

export function useTitle(title: string): void {
  const product = useText("common")("product");
  useEffect(() => {
    document.title = title === product ? product : `${title} · ${product}`;
  }, [title, product]);
}

interface PageProps {
  /** For the browser's tab. The page brings its own `h1`. */
  title: string;
  /** Controls for the header, beside the language switch. */
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** The frame of every page that scrolls: header, main column and footer. */
export function Page({ title, actions, className = "", children }: PageProps): ReactElement {
  const t = useText("common");
  const isTranslated = useLanguage() !== ENGLISH;
  useTitle(title);
  return (
    <div className="page">
      <header className="page-header row">
        <Link href="/" className="brand">
          <img src="/icon.svg" alt="" width={30} height={30} />
          {t("product")}
        </Link>
        {actions}
        <LanguageSwitch />
      </header>
      <main className={`page-main stack ${className}`}>{children}</main>
      <footer className="page-footer">
        {t("playMoney")}
        {isTranslated && t("translated")}
      </footer>
    </div>
  );
}
