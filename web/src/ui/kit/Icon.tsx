import { DRAWINGS, type Drawing, type IconName } from "./drawings";

export function Icon({ name, class: more = "" }: { name: IconName | Drawing; class?: string }) {
  return (
    <svg class={`icon ${more}`} viewBox="0 0 24 24" aria-hidden="true">
      {(typeof name === "string" ? DRAWINGS[name] : name).map(([outline, fill]) => (
        <path key={outline} d={outline} fill={fill ?? "none"} />
      ))}
    </svg>
  );
}

interface Props {
  icon: IconName;
  label: string;
  repeats?: true;
  onClick(): unknown;
}

export function IconButton({ icon, label, repeats, onClick }: Props) {
  return (
    <button
      type="button"
      class="plain"
      aria-label={label}
      title={label}
      data-repeats={repeats}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
