/** The path that this site is under, such as `/baccarat`. Usually empty. Wouter's links add it by themselves. */
export const BASE: string = globalThis.document?.documentElement.dataset.base ?? "";

/** The address of the server that this page came from. */
export const ownServer = (): string => location.origin + BASE;

/** This page's path as links name it. A server that is reached with no proxy answers without `BASE` too. */
export function pagePath(): string {
  const { pathname } = location;
  return `${pathname}/`.startsWith(`${BASE}/`) ? pathname.slice(BASE.length) || "/" : pathname;
}
