/** Unfolds and focuses the first field that shows an error. Returns whether there is one. */
export function focusInvalidField(form: HTMLElement | null): boolean {
  const field = form?.querySelector<HTMLElement>('[aria-invalid="true"]');
  field?.closest("details")?.setAttribute("open", "");
  field?.focus();
  return !!field;
}
