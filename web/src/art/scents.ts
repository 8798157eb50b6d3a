/** How each channel of scent looks: a colour, and a motif so that colour is not the only sign. */

export interface ScentLook {
  colour: string;
  /** An SVG path to stroke, in a square of MOTIF_SIZE. */
  motif: string;
}

export const MOTIF_SIZE = 24;
export const MOTIF_STROKE = 2.4;

/** One for each channel that a scenario may have. */
export const SCENT_LOOKS: ScentLook[] = [
  { colour: "#6a3bb5", motif: "M5 12q3.5-6 7 0t7 0" },
  { colour: "#e0347c", motif: "M8 12a4 4 0 1 0 8 0a4 4 0 1 0-8 0" },
  { colour: "#0b72b8", motif: "M12 7v10M7 12h10" },
  { colour: "#d9620f", motif: "M7 16l5-9 5 9z" },
  { colour: "#0a7f7a", motif: "M7 9l5 6 5-6" },
  { colour: "#b3261e", motif: "M8 8l8 8M16 8l-8 8" },
  { colour: "#4a3728", motif: "M8 8h8v8h-8z" },
  { colour: "#8a7400", motif: "M9 7v10M15 7v10" },
];
