import { type Feature, features } from "../feature";

const found = import.meta.glob<Feature>("./*/index.tsx", { eager: true, import: "default" });
features.push(...Object.values(found));
