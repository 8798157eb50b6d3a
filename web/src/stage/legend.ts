/** The key to the guilds' colours, which shows while creatures wear them. */

import { drawToken } from "../art/tokens";
import type { Cast } from "./cast";
import { add } from "./dom";
import { GUILD_COLOURS } from "./tokens";

export class Legend {
  private readonly element: HTMLElement;

  constructor(
    private readonly cast: Cast,
    parent: HTMLElement,
  ) {
    this.element = add(parent, "div", "stage-legend");
    this.element.hidden = true;
  }

  update(): void {
    const { element, cast } = this;
    const shown = !cast.near && cast.tokens.showsGuilds;
    if (element.hidden === shown) element.hidden = !shown;
    if (!shown || element.hasChildNodes()) return;
    const { guilds, kinds } = cast.setting();
    guilds.forEach((name, guild) => {
      drawToken(add(element, "canvas"), { stance: kinds[0].stance, guild }, GUILD_COLOURS[guild]);
      add(element, "span", "", name);
    });
  }
}
