import "./immigration.css";
import type { Feature } from "../../feature";
import { PARTICLES } from "../../stage/particles";
import { status } from "../../state";
import { type Drawing, LEAF } from "../../ui/kit/drawings";
import { Icon } from "../../ui/kit/Icon";
import { counted } from "../../words";

/** An arrow that enters a field. */
const ARRIVAL: Drawing = [["M10 4h11v16H10z", LEAF], ["M2 12h14M12.5 8.5 16 12l-3.5 3.5"]];

function Legend() {
  const arrived = status.value?.immigrants;
  if (!arrived) return null;
  return (
    <section class="card row immigration" aria-label="Immigration">
      <Icon name={ARRIVAL} /> {counted(arrived, "immigrant")} so far
    </section>
  );
}

export default {
  Legend,
  particles: { immigrated: PARTICLES.sparkles },
  charts: {
    immigration: {
      icon: ARRIVAL,
      caption: "Adults arrive from beyond the map while their kind is below its range of numbers.",
    },
  },
} satisfies Feature;
