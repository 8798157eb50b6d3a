/** The icons, on a grid of 24. Each is a list of outlines, back to front, with their fills. */

export const LEAF = "#8fbf6a";
export const SKY = "#8cc4df";
export const HONEY = "#f0c060";
export const BERRY = "#e0705e";
export const CREAM = "#fffbf0";
const EARTH = "#d2ab78";
const INK = "#4a3728";

function circle(x: number, y: number, r: number): string {
  return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
}

const PAW =
  "M12 12c3 0 6 4 6 6.5S15 21 12 20c-3 1-6 1-6-1.5S9 12 12 12z" +
  `${circle(4.5, 11, 1.9)}${circle(9, 6, 2.1)}${circle(15, 6, 2.1)}${circle(19.5, 11, 1.9)}`;
const SPEAKER = "M3 9.5h4L12 5v14l-5-4.5H3z";

export type Drawing = [outline: string, fill?: string][];

export const DRAWINGS = {
  hand: [
    [
      "M8 13V5.5a1.5 1.5 0 0 1 3 0V4a1.5 1.5 0 0 1 3 0v1.5a1.5 1.5 0 0 1 3 0V8" +
        "a1.5 1.5 0 0 1 3 0v7c0 4-2.5 6.5-6.5 6.5-3 0-4.5-1-6-3.5L4 12.5c-1-1.8 1.2-3 2.4-1.5z",
      "#f8d9b4",
    ],
    ["M11 5.5V11M14 5.5V11M17 8v3.5"],
  ],
  food: [
    ["M12 8c4-2.5 8.5 0 8 5.5S16 22.5 12 21c-4 1.5-7.5-2-8-7.5S8 5.5 12 8z", BERRY],
    ["M12.5 5.5c.5-2.5 2.5-3.5 5-3-.5 2.5-2.5 3.5-5 3z", LEAF],
    ["M12 8c0-2-.5-3.5-2-4.5"],
  ],
  raise: [["M2 21c3-1 5-9 10-9s7 8 10 9z", LEAF], ["M12 9V2.5M9 5.5l3-3 3 3"]],
  lower: [["M2 12c5 0 4 5.5 10 5.5S17 12 22 12v9H2z", EARTH], ["M12 3v9M9 9l3 3 3-3"]],
  plant: [
    ["M12 13C6 14 3.5 11 3.5 6.5 9 6 12 8.5 12 13zM12 11c0-5 3-8 8.5-7.5 0 5-3 8-8.5 7.5z", LEAF],
    ["M5 21.5c2-4.5 12-4.5 14 0z", EARTH],
    ["M12 11v7"],
  ],
  fence: [
    ["M2 9h20v3.5H2zM2 15h20v3.5H2z", "#f6e2b8"],
    ["M4.5 21.5v-15l2-3 2 3v15zM15.5 21.5v-15l2-3 2 3v15z", EARTH],
  ],
  clear: [
    ["M6 9v7c0 2-1.5 4-3.5 5h19c-2-1-3.5-3-3.5-5V9z", EARTH],
    ["M6 9c0-4.5 12-4.5 12 0s-12 4.5-12 0z", "#f6e2b8"],
    ["M10.5 9h3M10 15.5v3M14.5 15v2"],
  ],
  release: [[PAW, HONEY]],
  remove: [[circle(12, 12, 9), CREAM], ["M5.7 5.7l12.6 12.6"]],
  climate: [
    [circle(16, 8, 5), HONEY],
    ["M7 20a4.2 4.2 0 0 1-.5-8.4A5 5 0 0 1 16 12.5a3.8 3.8 0 0 1 .5 7.5z", CREAM],
  ],
  flood: [["M2.5 8q2.4-4 4.75 0t4.75 0 4.75 0 4.75 0v12h-19z", SKY], ["M6 14q2 2.5 4 0t4 0 4 0"]],
  sun: [
    [circle(12, 12, 5), HONEY],
    ["M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.4 1.4M19 5l-1.4 1.4M5 19l1.4-1.4M19 19l-1.4-1.4"],
  ],
  moon: [["M10 3a9 9 0 1 0 11 11A8 8 0 0 1 10 3z", "#c9d3f0"]],
  garden: [
    ["M12 14v8M12 21c0-3 3-4.5 6-4.5-.5 3-3 4.5-6 4.5z", LEAF],
    ["M6 3.5 9.5 6 12 2.5 14.5 6 18 3.5V9a6 5.5 0 0 1-12 0z", BERRY],
  ],
  wild: [
    ["M11 20l5.5-11L22.5 20z", "#b9b2a4"],
    ["M1.5 20 9 4l8 16z", LEAF],
    ["M9 4l2.8 5.6L9 11 6.4 9.6z", CREAM],
  ],
  origins: [
    ["M12 21.5V13M12 15C12 11 5.5 13 5.5 8M12 15c0-4 6.5-2 6.5-7M12 13V6"],
    [circle(4.8, 7.5, 2.8), SKY],
    [circle(12, 4.6, 2.8), HONEY],
    [circle(19.2, 7.5, 2.8), BERRY],
    ["M6.5 21.5c1.5-3.5 9.5-3.5 11 0z", LEAF],
  ],
  creature: [
    ["M12 4.5c5.5 0 9 4 9 9s-4 7.5-9 7.5-9-2.5-9-7.5 3.5-9 9-9z", "#f5bd94"],
    [`${circle(8.7, 12, 0.7)}${circle(15.3, 12, 0.7)}`, INK],
    ["M9.5 16q2.5 2 5 0M12 4.5q0-2 2-2.5"],
  ],
  species: [
    ["M15.5 4c4 0 6.5 3 6.5 6.5S19.5 16 15.5 16 9 14 9 10.5 11.5 4 15.5 4z", SKY],
    ["M9 9c4.5 0 7 3 7 7s-3 5.5-7 5.5S2 20 2 16s2.5-7 7-7z", HONEY],
    [`${circle(6.6, 15, 0.5)}${circle(11.4, 15, 0.5)}${circle(18, 9.5, 0.5)}`, INK],
  ],
  web: [
    ["M12 5 5 18.5h14z"],
    [circle(12, 5.5, 3.2), BERRY],
    [`${circle(5, 18.5, 3.2)}${circle(19, 18.5, 3.2)}`, LEAF],
  ],
  tree: [
    ["M2.5 4.5h15M7 4.5v15h10M12 4.5V12h5"],
    [`${circle(19, 4.5, 2.4)}${circle(19, 12, 2.4)}${circle(19, 19.5, 2.4)}`, LEAF],
  ],
  plus: [["M12 6v12M6 12h12"]],
  minus: [["M6 12h12"]],
  pin: [
    ["M12 21.5 5.8 12a7 7 0 1 1 12.4 0z", HONEY],
    [circle(12, 8.8, 2.2), CREAM],
  ],
  charts: [["M3.5 20.5V16L9 9l4.5 4.5 7-9v16z", SKY]],
  chronicle: [
    [
      "M12 6.5C9.5 4.5 6 4 2.5 4.5v14c3.5-.5 7 0 9.5 2 2.5-2 6-2.5 9.5-2v-14C18 4 14.5 4.5 12 6.5z",
      CREAM,
    ],
    ["M12 6.5v14M6 9l3 .7M6 13l3 .7M18 9l-3 .7"],
  ],
  goals: [["M5 4c5-3 9 3 15 0v10c-6 3-10-3-15 0z", BERRY], ["M5 3v19"]],
  star: [["M12 2.5l3 6 6.5 1-4.7 4.6L18 20.7 12 17.5l-6 3.2 1.2-6.6L2.5 9.5l6.5-1z", HONEY]],
  egg: [["M12 2.5c4 0 7.5 7 7.5 11.5a7.5 7.5 0 0 1-15 0C4.5 9.5 8 2.5 12 2.5z", CREAM]],
  leaf: [["M5 18C3 9 9 4 20.5 3.5 21 14 15 21 5 18z", LEAF], ["M3 21 14 10"]],
  bone: [
    [
      "M8 13l5-5a2.9 2.9 0 1 1 5-2 2.9 2.9 0 1 1-2 5l-5 5a2.9 2.9 0 1 1-5 2 2.9 2.9 0 1 1 2-5z",
      "#ecc98c",
    ],
  ],
  paw: [[PAW, BERRY]],
  stone: [["M6 21V9a6 6 0 0 1 12 0v12z", "#cfc8ba"], ["M3 21h18M10 10h4M10 14h4"]],
  why: [
    [
      "M12 3c5.5 0 9.5 3.3 9.5 7.7S17.5 18.5 12 18.5H10L5 21.5l.7-5C3.7 15 2.5 13 2.5 10.7 2.5 6.3 6.5 3 12 3z",
      HONEY,
    ],
    ["M9.7 8.7c.3-2.8 4.8-2.6 4.6 0-.1 1.6-2.3 1.6-2.3 3.4M12 15v.1"],
  ],
  family: [
    [
      "M12 20.5C5 15.5 2.5 12 2.5 8.5c0-5 7-6.5 9.5-1.5 2.5-5 9.5-3.5 9.5 1.5 0 3.5-2.5 7-9.5 12z",
      BERRY,
    ],
  ],
  curve: [["M3.5 4c9 0 6 13 17 13v3.5h-17z", LEAF]],
  genes: [["M7 2.5c0 9 10 10 10 19M17 2.5c0 9-10 10-10 19M8 5h8M8 19h8M10.5 8.5h3M10.5 15.5h3"]],
  branch: [
    ["M3 12h5c5 0 3-6 9-6M8 12c5 0 3 6 9 6"],
    [`${circle(19, 6, 2.5)}${circle(19, 18, 2.5)}`, LEAF],
  ],
  palette: [["M12 2.5c4 5 7 8.5 7 12a7 7 0 0 1-14 0c0-3.5 3-7 7-12z", "#6cc4a8"]],
  follow: [[circle(12, 12, 6.5)], ["M12 2v5M12 17v5M2 12h5M17 12h5"]],
  list: [["M9 6h11M9 12h11M9 18h11M4.5 6h.1M4.5 12h.1M4.5 18h.1"]],
  play: [["M7.5 4.5 19.5 12l-12 7.5z", LEAF]],
  pause: [["M6 5h4v14H6zM14 5h4v14h-4z", HONEY]],
  step: [["M5 6l9 6-9 6z", CREAM], ["M18.5 6v12"]],
  skip: [["M2 6l8.5 6L2 18zM10.5 6l8.5 6-8.5 6z", HONEY], ["M21.5 6v12"]],
  rewind: [["M12 6l-9 6 9 6zM21 6l-9 6 9 6z", CREAM]],
  undo: [["M8.5 4 4 8.5 8.5 13M4 8.5h10a5.5 5.5 0 0 1 0 11h-4"]],
  sound: [[SPEAKER, HONEY], ["M15.5 9q2 3 0 6M18.5 6q4.5 6 0 12"]],
  silence: [[SPEAKER, CREAM], ["M16 9.5l5 5M21 9.5l-5 5"]],
  files: [["M2.5 19.5v-15H9l2.5 3h10v12z", HONEY]],
  pencil: [["M4 20l1-5L16 4l4 4L9 19z", HONEY], ["M13.5 6.5l4 4M5 15l4 4"]],
  download: [["M12 3.5v11M7.5 10l4.5 4.5 4.5-4.5M4 16v4h16v-4"]],
  upload: [["M12 14.5v-11M7.5 8 12 3.5 16.5 8M4 16v4h16v-4"]],
  help: [[circle(12, 12, 9.5), SKY], ["M9.2 9.3c.3-3.4 5.8-3.2 5.6 0-.1 2-2.8 2-2.8 4.2M12 17v.1"]],
  warning: [["M12 3l10 17.5H2z", HONEY], ["M12 10v4.5M12 17.5v.1"]],
  done: [[circle(12, 12, 9.5), LEAF], ["M7.5 12.5l3 3 6-7"]],
  undone: [[circle(12, 12, 8.5), CREAM]],
  enlarge: [["M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6"]],
  next: [["M9.5 6l6 6-6 6"]],
  close: [["M6.5 6.5l11 11M17.5 6.5l-11 11"]],
} satisfies Record<string, Drawing>;

export type IconName = keyof typeof DRAWINGS;
