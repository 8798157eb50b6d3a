import type { ChallengeCard, GeneInfo } from "../../net/protocol";
import { spaced } from "../../words";

const COAT = ["red", "green", "blue"];

export function coatGene(genes: GeneInfo[]): GeneInfo | undefined {
  return genes.find(({ shows_as }) => COAT.every((part) => shows_as.includes(part)));
}

/** The gene to chart first: one that makes the whole coat, or that a challenge names. */
export function featuredGene(
  genes: GeneInfo[],
  challenge: ChallengeCard | null,
): GeneInfo | undefined {
  const story = challenge ? `${challenge.brief} ${challenge.hint}` : "";
  const words = ` ${story.toLowerCase().replaceAll(/\W+/g, " ")} `;
  return (
    coatGene(genes) ??
    genes.find(({ name }) => words.includes(` ${spaced(name)} `)) ??
    genes.find(({ name }) => name === "speed") ??
    genes.at(0)
  );
}
