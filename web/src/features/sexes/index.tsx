import type { Feature } from "../../feature";
import { type Drawing, HONEY } from "../../ui/kit/drawings";

/** The signs for female and male, on one ring. */
const SIGNS: Drawing = [
  ["M6 11a5 5 0 1 0 10 0a5 5 0 1 0-10 0", HONEY],
  ["M11 16v6M8 19.5h6M14.5 7.5 20 2M15.5 2H20v4.5"],
];

export default {
  charts: {
    sexes: { icon: SIGNS, caption: "Females and males, with eggs, of the kinds that have sexes." },
  },
} satisfies Feature;
