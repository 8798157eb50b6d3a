import { clamp } from "../../maths";
import { percent } from "../../words";

export function Meter({ label, share, colour }: { label: string; share: number; colour?: string }) {
  const filled = clamp(share);
  return (
    // biome-ignore lint/a11y/useSemanticElements: browsers let a <meter> be coloured only in bands
    <span class="meter" role="meter" aria-label={label} aria-valuenow={Math.round(100 * filled)}>
      <span style={{ width: percent(filled), background: colour }} />
    </span>
  );
}
