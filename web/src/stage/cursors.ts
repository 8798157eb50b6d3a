/** The hand, open and closed, as CSS cursors. */

const SIZE = 32; // browsers drop a larger cursor near the window's edge
const PALM = "16 14"; // the hot spot

const OPEN = `
  <path d="M14 35c-2-3-5-6-8-11c-2-3 1-5 3.5-3l3 3L9.5 10c-.7-3.2 3.3-4.2 4.2-1l2.6 9
    l-.5-12.5c0-3.3 4.4-3.3 4.5 0l.6 12l2-10.8c.6-3.1 4.7-2.4 4.3.8L25.8 19l3.7-6.7
    c1.4-2.6 4.9-1 3.8 1.8C31 20 30.5 28 27 35z"/>
  <path d="M17 26q4 2 8-.5" fill="none" stroke-width="1.2"/>`;
const CLOSED = `
  <path d="M14 35c-2-3-6-6-6.5-11c-.3-3.5 2-5 4.5-4.5l-.4-3.5c-.3-3.6 4.2-4.4 5-1.2
    c0-4 5-4.2 5.3-.4c.6-3.5 5-3 5 .7c1.2-2.5 4.8-1.7 4.6 1.7C31 23 30 29 27 35z"/>
  <path d="M16.6 14.8l.4 4.2M21.9 14.4v4.4M26.9 15l-.4 4M12 19.5l.6 4.5" fill="none"
    stroke-width="1.2"/>`;
const CUFF = `<rect x="12.5" y="33" width="16" height="5.5" rx="2.2" fill="#e9b44c"/>`;

function cursor(shape: string, fallback: string): string {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${SIZE}" height="${SIZE}" viewBox="0 0 40 40"
    fill="#fff6e3" stroke="#4a3728" stroke-width="1.8" stroke-linejoin="round"
    stroke-linecap="round">${shape}${CUFF}</svg>`;
  return `url("data:image/svg+xml,${encodeURIComponent(svg)}") ${PALM}, ${fallback}`;
}

export const CURSORS = {
  open: cursor(OPEN, "grab"),
  closed: cursor(CLOSED, "grabbing"),
  tool: "crosshair",
};
