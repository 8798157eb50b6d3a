import { titled } from "../../words";

interface Props {
  label: string;
  value: string | null;
  /** Names, or pairs of a value and its words. */
  options: (string | [value: string, words: string])[];
  /** The words for choosing nothing, if that is allowed. */
  none?: string;
  onChoose(value: string): void;
}

/** A labelled menu. Choosing nothing gives "". */
export function Choice({ label, value, options, none, onChoose }: Props) {
  const pairs = options.map((one) => (typeof one === "string" ? [one, titled(one)] : one));
  return (
    <div class="field">
      <span aria-hidden="true">{label}</span>
      <select
        aria-label={label}
        value={value ?? ""}
        onChange={(event) => onChoose(event.currentTarget.value)}
      >
        {none && <option value="">{none}</option>}
        {pairs.map(([name, words]) => (
          <option key={name} value={name}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}
