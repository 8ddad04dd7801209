// `/embed.js`. It runs in other sites' pages, so it takes nothing from the app but a choice of language.
import type { FromFrame, Given } from "./messages.ts";
import { languageOf, type TextName, textIn } from "./texts.ts";

const script = document.currentScript ?? document.querySelector('script[src*="/embed.js"]');
const SERVER = new URL(".", (script as HTMLScriptElement).src);
const RETRY_MS = 5_000;
/** For the server to answer, and again for a frame that has loaded to do so. */
const PATIENCE_MS = 15_000;
const REFUSALS = ["origin-refused", "embedding-off", "no-such-table", "table-closed"] as const;
type Fault = (typeof REFUSALS)[number] | "unavailable";

// Where the box has no height of its own, `100%` counts for nothing, and the spacer gives one.
const STYLE = `
:host { display: block; position: relative; width: 100%; height: 100%; overflow: hidden; background: #0a100f }
:host([hidden]) { display: none }
:host::before { content: ""; display: block; height: 640px }
iframe, p { position: absolute; inset: 0; box-sizing: border-box; width: 100%; height: 100%; margin: 0; border: 0 }
p { display: grid; place-content: center; padding: 1em; overflow-wrap: anywhere; text-align: center;
  color: #f6f0e1; font: 16px/1.45 system-ui, sans-serif }`;

/** A site's content security policy may forbid a `<style>`, but older Safari has nothing else. */
function addStyle(root: ShadowRoot): void {
  if (Array.isArray(root.adoptedStyleSheets)) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    root.adoptedStyleSheets = [sheet];
  } else root.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
}

/** A browser tells a page nothing of a frame that it has refused, so the server is asked first. */
async function faultOf(table: string): Promise<Fault | null> {
  if (!/^[\w-]+$/.test(table)) return "no-such-table";
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), PATIENCE_MS);
  try {
    const url = new URL(`api/tables/${table}/embedding?origin=${encodeURIComponent(location.origin)}`, SERVER);
    const response = await fetch(url, { signal: timeout.signal, credentials: "omit" });
    if (response.ok) return null;
    const { error } = (await response.json()) as { error: { code: string } };
    return REFUSALS.find((code) => code === error.code) ?? (response.status < 429 ? "no-such-table" : "unavailable");
  } catch {
    return "unavailable";
  }
}

let elements = 0;

class BaccaratTable extends HTMLElement {
  static observedAttributes = ["table", "token"];
  readonly #root = this.attachShadow({ mode: "open" });
  /** The same after a reload, so that each of a page's frames finds its own notes. */
  readonly #name = String(elements++);
  readonly #languages = new MutationObserver(() => this.#update());
  /** Aborted when what is shown, or awaited, is no longer wanted. Null while it is in no page. */
  #attempt: AbortController | null = null;
  #frame: HTMLIFrameElement | null = null;
  #hasLoaded = false;
  #fault: Fault | null = null;

  constructor() {
    super();
    addStyle(this.#root);
  }

  get table(): string {
    return this.getAttribute("table")?.trim() ?? "";
  }

  set table(id: string | null) {
    this.setAttribute("table", id ?? "");
  }

  get token(): string {
    return this.getAttribute("token")?.trim() ?? "";
  }

  set token(token: string | null) {
    this.setAttribute("token", token ?? "");
  }

  connectedCallback(): void {
    for (const root of [document, this.getRootNode()])
      this.#languages.observe(root, { attributeFilter: ["lang"], subtree: true });
    this.#restart();
  }

  disconnectedCallback(): void {
    this.#languages.disconnect();
    this.#attempt?.abort();
    this.#attempt = null;
    this.#show(null);
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (!this.#attempt || before === now) return;
    if (name === "table") this.#restart();
    else this.#update();
  }

  #restart(): void {
    this.#fault = null;
    this.#show(null);
    void this.#open();
  }

  #begin(): AbortSignal {
    this.#attempt?.abort();
    this.#attempt = new AbortController();
    return this.#attempt.signal;
  }

  async #open(): Promise<void> {
    const signal = this.#begin();
    const fault = await faultOf(this.table);
    if (signal.aborted) return;
    if (fault) return this.#fail(fault);
    // A new one each time, since a new `src` would add to the site's history.
    const frame = Object.assign(document.createElement("iframe"), {
      src: new URL(`tables/${this.table}/frame`, SERVER).href,
      name: this.#name,
      allow: "autoplay; screen-wake-lock; fullscreen",
    });
    let silence: ReturnType<typeof setTimeout> | undefined;
    frame.onload = () => {
      this.#hasLoaded = true;
      clearTimeout(silence);
      silence = setTimeout(() => signal.aborted || this.#fail("unavailable"), PATIENCE_MS);
      this.#update();
    };
    const hear = ({ source, origin, data }: MessageEvent<FromFrame>): void => {
      if (source !== frame.contentWindow || origin !== SERVER.origin || !data?.baccarat) return;
      clearTimeout(silence);
      if (data.baccarat === "ready") this.#fault = null;
      // The frame's own words for this are for a player, and it is the site's developer who can mend it.
      else if (data.baccarat === "error" && data.detail.code === "bad-token") this.#fireError("bad-token");
      else this.#fire(data);
    };
    addEventListener("message", hear, { signal });
    this.#show(frame);
  }

  #fail(fault: Fault): void {
    const signal = this.#begin();
    const isNews = fault !== this.#fault;
    this.#fault = fault;
    if (fault === "unavailable") setTimeout(() => signal.aborted || this.#open(), RETRY_MS);
    if (!isNews && !this.#frame) return;
    const notice = document.createElement("p");
    notice.setAttribute("role", "alert");
    this.#show(notice);
    if (isNews) this.#fireError(fault);
  }

  #fireError(code: Fault | "bad-token"): void {
    this.#fire({ baccarat: "error", detail: { code, message: textIn(languageOf(this), code) } });
  }

  #show(content: HTMLElement | null): void {
    this.#root.querySelector("iframe, p")?.remove();
    this.#frame = content instanceof HTMLIFrameElement ? content : null;
    this.#hasLoaded = false;
    if (content) this.#root.append(content);
    this.#update();
  }

  #update(): void {
    const lang = languageOf(this);
    const say = (name: TextName): string => textIn(lang, name);
    const notice = this.#root.querySelector("p");
    if (notice && this.#fault) notice.textContent = say(this.#fault);
    if (!this.#frame) return;
    this.#frame.title = say("title");
    const given: Given = { baccarat: "given", token: this.token, lang };
    if (this.#hasLoaded) this.#frame.contentWindow?.postMessage(given, SERVER.origin);
  }

  #fire({ baccarat: name, detail }: FromFrame): void {
    if (name === "error")
      console.error(`<baccarat-table table="${this.table}"> of ${SERVER}: ${detail.code}: ${detail.message}`);
    // An `error` that reached the window would pass for one of the site's own scripts'.
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: name !== "error", composed: true }));
  }
}

if (!customElements.get("baccarat-table")) customElements.define("baccarat-table", BaccaratTable);
