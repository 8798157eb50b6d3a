import type { Point } from "../../geometry";
import type { Eater, WorldInfo } from "../../net/protocol";
import { counted, figure, percent, titled } from "../../words";
import { DRAWINGS } from "../kit/drawings";
import { usePolled } from "../kit/polling";
import { foodIcon, manner, notable } from "../species/links";
import { speciesOf } from "../species/list";
import { Diagram } from "./Diagram";
import { clipped, Name, Node, Portrait } from "./parts";
import { INK, PAPER, SOFT_INK } from "./picture";
import { type Arrow, FOOD_BOX, layOut, SPECIES_BOX } from "./webLayout";

const WEB_MS = 800;
const COLOURS = { plant: "#7fae5c", killed: "#c9523f", "found dead": "#b08a4f" };
const BEND = 46; // how far an arrow runs straight out of a box

export function FoodWeb({ world }: { world: WorldInfo }) {
  const web = usePolled("food_web", {}, WEB_MS) ?? { species: [], links: [], minutes: 0 };
  const { width, height, places, arrows } = layOut(web);
  const diet = ({ id }: Eater) =>
    notable(web.links.filter(({ eater }) => eater === id)).map(inWords);
  const caption =
    `Arrows point to the eater, and are as thick as the energy of the last ` +
    `${counted(web.minutes, "minute")}. A dashed one is meat that was found dead.`;
  return (
    <Diagram title="Food web" caption={caption} width={width} height={height}>
      {arrows.map((arrow) => (
        <Flow
          key={`${arrow.link.eater} ${arrow.link.food} ${arrow.link.prey}`}
          arrow={arrow}
          isPlant={foodIcon(arrow.link.food, world) === "leaf"}
        />
      ))}
      {places.map(({ what, x, y }) =>
        typeof what === "string" ? (
          <Food key={`food ${what}`} name={what} world={world} x={x} y={y} />
        ) : (
          <Species key={what.id} species={what} diet={diet(what)} x={x} y={y} />
        ),
      )}
      {web.minutes > 0 && places.length === 0 && (
        <text x={width / 2} y={height / 2} text-anchor="middle">
          Nothing is alive.
        </text>
      )}
    </Diagram>
  );
}

/** "Grass 80%" */
function inWords({ food, prey, share }: Arrow["link"]): string {
  return `${speciesOf(prey)?.name ?? titled(food ?? "others")} ${percent(share)}`;
}

function Flow({ arrow: { link, from, to, width }, isPlant }: { arrow: Arrow; isPlant: boolean }) {
  const sort = isPlant ? "plant" : manner(link);
  const [half, length] = [3.5 + 0.7 * width, 8 + 0.6 * width];
  const neck = to.y + to.side * length;
  const curve = `C${from.x} ${from.y + from.side * BEND} ${to.x} ${neck + to.side * BEND}`;
  return (
    <g class="arrow">
      <title>{`${speciesOf(link.eater)?.name} eats ${inWords(link)}: ${figure(link.energy)} energy`}</title>
      <path
        d={`M${from.x} ${from.y}${curve} ${to.x} ${neck - to.side}`}
        fill="none"
        stroke={COLOURS[sort]}
        stroke-width={width}
        stroke-dasharray={sort === "found dead" ? "7 4" : undefined}
      />
      <path d={`M${to.x} ${to.y}L${to.x - half} ${neck}h${2 * half}z`} fill={COLOURS[sort]} />
    </g>
  );
}

function Food({ name, world, x, y }: Point & { name: string; world: WorldInfo }) {
  const { width, height } = FOOD_BOX;
  return (
    <g transform={`translate(${x - width / 2} ${y - height / 2})`}>
      <rect {...FOOD_BOX} rx={height / 2} fill={PAPER} stroke="#a9b984" stroke-width="1.5" />
      <g transform="translate(8 7) scale(0.75)" stroke={INK} stroke-width="1.7">
        {DRAWINGS[foodIcon(name, world)].map(([outline, fill]) => (
          <path key={outline} d={outline} fill={fill ?? "none"} />
        ))}
      </g>
      <text x="30" y="21" font-weight="600">
        {clipped(titled(name), 9)}
      </text>
    </g>
  );
}

function Species({ species, diet, x, y }: Point & { species: Eater; diet: string[] }) {
  const { id, name, look, population, is_killer } = species;
  const box = { ...SPECIES_BOX, x: x - SPECIES_BOX.width / 2, y: y - SPECIES_BOX.height / 2 };
  const label = `${name}, ${figure(population)} alive. Eats ${diet.join(", ") || "nothing"}.`;
  return (
    <Node id={id} label={label} box={box}>
      <Portrait look={look} x={x} y={box.y + 40} size={76} />
      <g text-anchor="middle">
        <Name x={x} y={box.y + 93}>
          {clipped(name, 12)}
        </Name>
        <text x={x} y={box.y + 107} font-size="12" fill={SOFT_INK}>
          {figure(population)}
          {is_killer && " · killer"}
        </text>
      </g>
    </Node>
  );
}
