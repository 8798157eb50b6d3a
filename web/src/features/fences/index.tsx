import type { Feature } from "../../feature";
import { Fences } from "./fences";

export default { layers: [Fences] } satisfies Feature;
