import { type ComponentProps, createElement, type ReactElement, useId } from "preact/compat";

interface Labelled {
  label: string;
  hint?: string | undefined;
  error?: string | null | undefined;
}

type Control = "input" | "textarea" | "select";

/** A control's own props, with an `onChange` that is handed the value and not the event. */
type FieldProps<Tag extends Control> = Labelled &
  Omit<ComponentProps<Tag>, "onChange"> & { onChange?: (value: string) => void };

function Field<Tag extends Control>(props: FieldProps<Tag> & { tag: Tag }): ReactElement {
  const { tag, label, hint, error, onChange, ...rest } = props;
  const id = useId();
  const note = error || hint;
  const control = createElement(tag as string, {
    id,
    className: "input",
    "aria-invalid": !!error,
    "aria-describedby": note ? `${id}note` : undefined,
    onChange: ({ currentTarget }: Event) => onChange?.((currentTarget as HTMLInputElement).value),
    ...rest,
  });
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {control}
      {note && (
        <small id={`${id}note`} key={error} className={error ? "loss" : "soft"} role={error ? "alert" : undefined}>
          {note}
        </small>
      )}
    </div>
  );
}

export function TextField(props: FieldProps<"input">): ReactElement {
  return <Field tag="input" autoComplete="off" {...props} />;
}

export function TextArea(props: FieldProps<"textarea">): ReactElement {
  return <Field tag="textarea" {...props} />;
}

export function SelectField(props: FieldProps<"select">): ReactElement {
  return <Field tag="select" {...props} />;
}

interface ChoiceFieldProps<Value> extends Labelled {
  value: string | number | undefined;
  options: readonly Value[];
  nameOf: (option: Value) => string;
  onChange: (option: Value) => void;
}

/** A select whose options keep their type. */
export function ChoiceField<Value extends string | number>(props: ChoiceFieldProps<Value>): ReactElement {
  const { options, nameOf, onChange, ...rest } = props;
  return (
    <SelectField {...rest} onChange={(chosen) => onChange(options.find((each) => String(each) === chosen) as Value)}>
      {options.map((option) => (
        <option key={option} value={option}>
          {nameOf(option)}
        </option>
      ))}
    </SelectField>
  );
}

interface CheckboxProps extends Pick<ComponentProps<"input">, "checked" | "disabled" | "required"> {
  label: string;
  onChange?: (isChecked: boolean) => void;
}

export function Checkbox({ label, onChange, ...rest }: CheckboxProps): ReactElement {
  return (
    <label className="checkbox line">
      <input type="checkbox" {...rest} onChange={(event) => onChange?.(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
