/** The ground as a watercolour. Software renderers must run it too: few reads, and no loops. */

import { CRAGS, EDGE, LAND, WATER } from "./cells";
import { COLOUR_GRADE } from "./colourGrade";
import { HEADER } from "./glsl";
import { SWARD } from "./sward";

/** `sheets` is the number of textures of claims, each for four paints. `parts` are a cell's. */
export function fragment(sheets: number, parts: number): string {
  const has = (part: number) => ((parts & part) === part ? 1 : 0);
  const each = (line: (sheet: number) => string) =>
    Array.from({ length: sheets }, (_, sheet) => line(sheet)).join("\n");
  return /* glsl */ `${HEADER}${COLOUR_GRADE}${SWARD}
uniform sampler2D uNoise;
uniform vec3 uWater;
uniform float uSlab; // how thick the map is, in tiles
${each((n) => `uniform sampler2D uClaims${n}; uniform mat4 uPaints${n};`)}
in vec2 vPlace;
out vec4 finalColor;

const vec3 INK = vec3(.29, .216, .157);
const vec3 SAND = vec3(.93, .86, .66);
const vec3 FOAM = vec3(.98, .99, .96);
const vec3 SOIL = vec3(.62, .45, .31);
const vec3 STUBBLE = vec3(1.17, 1., .68); // of the ground's lightness
const float BROAD = 53., FINE = 6.1; // tiles before the noise repeats
// The noise is read askew, so that neither it nor its repeats line up with the tiles.
const mat2 ASKEW = mat2(.83, .56, -.56, .83);

// 1 where a distance in tiles is positive, with an edge one pixel soft.
float within(float tiles) { return clamp(tiles / uPixel + .5, 0., 1.); }
float most(vec4 v) { return max(max(v.x, v.y), max(v.z, v.w)); }
float sum(vec4 v) { return dot(v, vec4(1.)); }
vec4 drifting(vec2 at) { return textureLod(uNoise, at, 0.) - .5; }

// The paint with the strongest claim, pooling darker at its edge. Alpha is how craggy it is.
vec4 paint(vec2 at, vec4 fine) {
  ${each((n) => `vec4 claims${n} = textureLod(uClaims${n}, at, 0.) * (1. + .3 * fine.rgbr * vec4(1., 1., 1., -1.));`)}
  float best = 0.;
  ${each((n) => `best = max(best, most(claims${n}));`)}
  vec4 crisp = vec4(0.), soft = vec4(0.), share;
  float crispTotal = 0., softTotal = 0.;
  ${each(
    (n) => `
  share = max(1. - (best - claims${n}) / (1.3 * uPixel + .004), 0.);
  crisp += uPaints${n} * share;
  crispTotal += sum(share);
  share = max(1. - (best - claims${n}) / (.8 * best + .001), 0.);
  soft += uPaints${n} * share;
  softTotal += sum(share);`,
  )}
  vec4 colour = mix(crisp / crispTotal, soft / softTotal, .3);
  float edge = min(softTotal - 1., 1.);
  colour.rgb *= 1. - .035 * edge * edge * edge;
  return colour;
}

// High ground climbs in ledges, whose south faces show. Whole numbers are their brinks.
float ledge(vec4 relief, vec4 broad) { return relief.a * 26. + 1.5 * broad.b + .7 * broad.g; }

vec3 ledges(vec2 at, vec4 relief, vec4 broad, vec4 fine) {
  vec2 north = vec2(0., -.75 - .35 * fine.r);
  vec4 broadNorth = textureLod(uNoise, ASKEW * (vPlace + north) / BROAD, 0.) - .5;
  float here = ledge(relief, broad) + .05 * fine.g;
  float behind = ledge(textureLod(uRelief, at + north / uMap, 0.), broadNorth);
  float soft = .6 * uPixel + .002;
  float above = fract(here), below = 1. - above;
  float face = smoothstep(0., soft, behind - ceil(here)) * smoothstep(0., soft, below);
  float brink = 1. - smoothstep(.012, .012 + 1.2 * soft, min(above, below));
  vec3 shading = 1. - face * (1. + .35 * within(.3 * fine.b - .03)) * vec3(.17, .165, .125);
  return shading * (1. - .09 * brink) * (1.04 - .05 * above);
}

vec3 land(vec2 at, vec4 relief, float shore, vec4 broad, vec4 fine) {
  vec4 painted = paint(at + (.42 * fine.rb + .12 * fine.gr) / uMap, fine);
  vec3 colour = weathered(painted.rgb);

  // Grazed ground yellows, and then earth shows through in patches.
  float grazed = 1. - lushness(at + .5 * fine.gr / uMap);
  colour = mix(colour, lightness(colour) * STUBBLE, grazed * (.35 + .3 * within(grazed - .85 + .7 * fine.b)));

  // Thin washes laid over one another.
  float wash = within(3. * broad.b + .5 * fine.g - .2) - within(3. * broad.r + .5 * fine.b - .3);
  colour *= 1. + wash * vec3(.032, .022, .002) + .05 * broad.g;
  colour += max(.5 - colour.g, 0.) * (wash + 1.) * vec3(.06, .08, .02); // dappling dark ground

  float beach = .5 + .7 * broad.b + .14 * fine.r - shore;
  colour *= 1. - clamp(colour.g - colour.r + .06, 0., .08) * smoothstep(-.3, 0., beach);
  // Rock has no beach, or a wall through water would look like a causeway.
  colour = mix(colour, mix(SAND, colour, .14), within(beach) * (1. - painted.a));
  float damp = .15 + .1 * broad.r - shore;
  colour *= 1. - within(damp) * vec3(.07, .085, .1);

  // Warm where it faces the sun, and deeper and cooler where it doesn't.
  float sun = (relief.b - .5) * 3. + .25 * broad.g + .08 * fine.r;
  float steps = sun * 2.5;
  float stepped = (floor(steps) + min(fract(steps) / (uPixel + .01), 1.) - .5) / 2.5;
  sun = clamp(mix(sun, stepped, .4), -1.2, 1.2);
  colour *= 1. + min(sun, 0.) * (vec3(.095, .07, .02) + .1 * (1. - colour) + .25 * max(colour.g - colour, 0.));
  colour += max(sun, 0.) * vec3(.24, .16, .1) * colour * (1.05 - colour);
#if ${has(CRAGS)}
  colour *= mix(vec3(1.), ledges(at, relief, broad, fine), painted.a * within(-beach));
#endif
  return colour * (.975 + .05 * relief.a);
}

vec3 water(float depth, vec4 broad, vec4 fine) {
  vec4 swell = drifting(ASKEW * vPlace / 19. + uSeconds * vec2(.004, .003));
  float deep = depth * (1. + .5 * broad.b) + .25 * swell.r;
  float shelves = (within(deep - .75) + within(deep - 1.9) + within(deep - 4.)) / 3.;
  deep = mix(deep / (deep + 2.2) * 1.25, shelves, .35);
  vec3 shallows = mix(uWater, vec3(.72, .93, .84), .62);
  vec3 colour = mix(shallows, uWater, smoothstep(0., .5, deep));
  colour = mix(colour, uWater * vec3(.74, .85, .91), smoothstep(.45, 1.1, deep));

  // Glints, where two long thin patterns cross as they slide past each other.
  float near = 1. - smoothstep(.04, .18, uPixel);
  vec4 ripple = drifting(vPlace * vec2(.026, .21) + vec2(-.005 * uSeconds, .03 * swell.g));
  float glint = within(.5 * (ripple.g + .5 * swell.b - .35));
  colour = mix(colour, FOAM, .34 * glint * near * smoothstep(.5, 1.2, depth));

  // A wave rolls in to the line of foam.
  float random = fract(uSeconds * .13 + .8 * broad.r);
  float wave = within(.035 + .11 * swell.g - abs(depth - 1.05 * (1. - random) + .06 * fine.g));
  float foam = .09 + .05 * fine.b + .09 * swell.b + .3 * uPixel;
  return mix(colour, FOAM, max(.85 * within(foam - depth), .55 * wave * random * near));
}

// Tiles inside the map's rounded, slightly uneven outline.
float inside(vec2 place, vec4 broad) {
  float margin = .6 * uSlab, corner = 1.1 * uSlab;
  vec2 beyond = abs(place - uMap / 2.) - uMap / 2. - margin + corner;
  return corner - length(max(beyond, 0.)) - min(max(beyond.x, beyond.y), 0.) + .25 * broad.r;
}

// The map is a slab of earth lying on the page, with its south side showing.
vec4 slab(vec3 top, float wet, vec4 broad, vec4 fine) {
  float edge = inside(vPlace, broad);
  float line = max(.035, 1.2 * uPixel);
  float side = inside(vPlace - vec2(0., uSlab), broad);
  float down = -edge / uSlab;
  vec3 earth = SOIL * (1. - .1 * within(uSlab * (down - .5 + .4 * broad.g)) + .08 * fine.r);
  earth = mix(earth, SAND * .85, .6 * within(.4 * (fine.g - .3)));
  float turf = .17 + .2 * fine.b + .5 * wet;
  earth *= 1. - .2 * within(uSlab * (turf + .07 - down));
  earth = mix(earth, top * .78, within(uSlab * (turf - down)));
  vec3 colour = mix(earth, top, within(edge));
  float outline = max(edge, side);
  colour = mix(colour, INK, .75 * within(line - outline));
  float shadow = .2 * smoothstep(-.7, .3, inside(vPlace - uSlab * vec2(.15, 1.3), broad) / uSlab);
  return mix(vec4(INK, 1.) * shadow, vec4(colour, 1.), within(outline));
}

// From near by, the corners that a straight blend of tiles leaves in the shore would show.
float rounded(vec2 at, float shore) {
  vec2 a = vec2(.36, .14) / uMap, b = vec2(-.14, .36) / uMap;
  vec4 around = textureLod(uRelief, at + a, 0.) + textureLod(uRelief, at - a, 0.)
    + textureLod(uRelief, at + b, 0.) + textureLod(uRelief, at - b, 0.);
  return mix(shoreOf(around / 4.), shore, max(smoothstep(1., 1.5, abs(shore)), smoothstep(.04, .06, uPixel)));
}

void main() {
  vec4 broad = texture(uNoise, ASKEW * vPlace / BROAD) - .5;
  vec4 fine = texture(uNoise, vPlace * ASKEW / FINE) - .5;
  vec2 at = (vPlace + .6 * broad.gb + .08 * fine.rg) / uMap;
  vec4 relief = textureLod(uRelief, at, 0.);
  float shore = shoreOf(relief);
#if ${has(LAND | WATER)}
  shore = rounded(at, shore);
#endif
  shore += .03 * sin(uSeconds * .82 + 5. * broad.r);
  float wet = within(-shore);

#if ${has(LAND | WATER)}
  vec3 colour = mix(land(at, relief, shore, broad, fine), water(max(-shore, 0.), broad, fine), wet);
#elif ${has(LAND)}
  vec3 colour = land(at, relief, shore, broad, fine);
#else
  vec3 colour = water(-shore, broad, fine);
#endif
  float paper = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(.0671, .00584)) + 9. * fine.a)) - .5;
  colour *= 1. + .045 * fine.a * (1. - .6 * wet) + .022 * paper;
  colour = greyed(colour);

#if ${has(EDGE)}
  finalColor = slab(colour, wet, broad, fine);
#else
  finalColor = vec4(colour, 1.);
#endif
}
`;
}
