/** A value that may outlast the page, such as one in the browser's storage. */
export interface Kept<Value> {
  get(): Value;
  set(value: Value): void;
}
