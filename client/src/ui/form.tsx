import type { ComponentProps, ReactElement } from "preact/compat";

interface FormProps extends Omit<ComponentProps<"form">, "onSubmit"> {
  onSubmit: () => unknown;
}

/** A form that the page handles, so the browser does not send it. */
export function Form({ onSubmit, ...rest }: FormProps): ReactElement {
  const submit = (event: Event): void => {
    event.preventDefault();
    onSubmit();
  };
  return <form {...rest} onSubmit={submit} />;
}
