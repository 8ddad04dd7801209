import "./page.css";
import { type ReactElement, type ReactNode, useEffect } from "preact/compat";
import { Link } from "wouter";
import { BASE } from "../browser/base-path.ts";
import { isFramed } from "../browser/framed.ts";
import { $language, ENGLISH } from "../i18n/languages.ts";
import { t } from "../i18n/text.ts";
import { LanguageSwitch } from "./language-switch.tsx";

export function useTitle(title: string): void {
  const product = t("common:product");
  useEffect(() => {
    document.title = title === product ? product : `${title} · ${product}`;
  }, [title, product]);
}

interface PageProps {
  /** For the browser's tab. The page brings its own `h1`. */
  title: string;

  className?: string;
  children: ReactNode;
}

/** The frame of every page that scrolls: header, main column and footer. */
export function Page({ title, className = "", children }: PageProps): ReactElement {
  const isTranslated = $language.get() !== ENGLISH;
  useTitle(title);
  return (
    <div className="page">
      {!isFramed && (
        <header className="page-header row">
          <Link href="/" className="brand line">
            <img src={`${BASE}/icon.svg`} alt="" width={30} height={30} />
            {t("common:product")}
          </Link>

          <LanguageSwitch />
        </header>
      )}
      <main className={`page-main stack ${className}`}>{children}</main>
      <footer className="page-footer">
        {t("common:playMoney")}
        {isTranslated && t("common:translated")}
      </footer>
    </div>
  );
}
