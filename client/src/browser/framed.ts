/** Whether this page is a table in another site's page, which then has the lobby, the accounts and the history. */
export const isFramed: boolean = !!globalThis.document?.documentElement.dataset.framing;
