import { type ComponentProps, type ReactElement, type ReactNode, useId } from "preact/compat";

interface Labelled {
  label: string;
  hint?: string | undefined;
  error?: string | null | undefined;
}

type ControlProps = Pick<ComponentProps<"input">, "id" | "className" | "aria-invalid" | "aria-describedby">;

interface FieldProps extends Labelled {
  control: (props: ControlProps) => ReactNode;
}

function Field({ label, hint, error, control }: FieldProps): ReactElement {
  const id = useId();
  const note = error || hint;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {control({ id, className: "input", "aria-invalid": !!error, "aria-describedby": note ? `${id}note` : undefined })}
      {note && (
        <small id={`${id}note`} key={error} className={error ? "loss" : "soft"} role={error ? "alert" : undefined}>
          {note}
        </small>
      )}
    </div>
  );
}

export function TextField({ label, hint, error, ...rest }: Labelled & ComponentProps<"input">): ReactElement {
  return <Field label={label} hint={hint} error={error} control={(props) => <input {...props} {...rest} />} />;
}

export function TextArea({ label, hint, error, ...rest }: Labelled & ComponentProps<"textarea">): ReactElement {
  return <Field label={label} hint={hint} error={error} control={(props) => <textarea {...props} {...rest} />} />;
}

export function SelectField({ label, hint, error, ...rest }: Labelled & ComponentProps<"select">): ReactElement {
  return <Field label={label} hint={hint} error={error} control={(props) => <select {...props} {...rest} />} />;
}

interface ChoiceFieldProps<Value> extends Labelled {
  value: Value | undefined;
  options: readonly Value[];
  nameOf: (option: Value) => string;
  onChange: (option: Value) => void;
}

/** A select whose options keep their type. */
export function ChoiceField<Value extends string | number>(props: ChoiceFieldProps<Value>): ReactElement {
  const { options, nameOf, onChange, ...rest } = props;
  return (
    <SelectField {...rest} onChange={(event) => onChange(options[event.currentTarget.selectedIndex] as Value)}>
      {options.map((option) => (
        <option key={option} value={option}>
          {nameOf(option)}
        </option>
      ))}
    </SelectField>
  );
}

type CheckboxProps = Pick<ComponentProps<"input">, "checked" | "disabled" | "name" | "required" | "onChange">;

export function Checkbox({ label, ...rest }: { label: string } & CheckboxProps): ReactElement {
  return (
    <label className="checkbox">
      <input type="checkbox" {...rest} />
      {label}
    </label>
  );
}
