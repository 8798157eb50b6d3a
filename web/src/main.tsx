import { render } from "preact";
import { startClient } from "./game";
import { mountStage } from "./stage/stage";
import { App } from "./ui/App";
// Last, so that the features' styles win over the general ones.
import "./features/register";

startClient();
render(<App />, document.getElementById("panels") as HTMLElement);
mountStage(document.getElementById("stage") as HTMLElement);
