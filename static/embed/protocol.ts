// The messages between a host page and the playground's frame. `fanout` is the protocol's version.

export type Theme = "light" | "dark";

/** Each has a program of its own. */
export type Format = "entry" | "workflow";

export const VIEWS = ["jobs", "graph", "coverage", "runners", "dropped", "steps", "events"];

/** With none of these, the frame uses the sample matrix. */
export interface MatrixFields {
  matrixUrl?: string;
  matrixText?: string;
  matrixError?: string;
}

export type ToFrame =
  | ({ type: "open"; entry: string; typed?: string; view?: string; theme: Theme } & MatrixFields)
  | { type: "theme"; theme: Theme };

export type FromFrame = { fanout: 1 } & (
  | { type: "ready" }
  | { type: "drawn"; hasDetails: boolean }
  | { type: "switch"; format: Format; typed?: string }
);
