import "./page.css";
import { type ReactElement, type ReactNode, useEffect } from "react";
import { Link } from "wouter";
import { useCommonText } from "../i18n/common.ts";
import { LanguageSwitch } from "../i18n/language-switch.tsx";

export function useTitle(title: string): void {
  const product = useCommonText()("product");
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
  const t = useCommonText();
  useTitle(title);
  return (
    <div className="page">
      <header className="page-header">
        <Link href="/" className="brand">
          <img src="/icon.svg" alt="" width={30} height={30} />
          {t("product")}
        </Link>
        {actions}
        <LanguageSwitch />
      </header>
      <main className={`page-main ${className}`}>{children}</main>
      <footer className="page-footer">{t("playMoney")}</footer>
    </div>
  );
}
