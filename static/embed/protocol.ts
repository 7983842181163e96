// The messages between a host page and the playground's frame. `fanout` is the protocol's version.

export type Theme = "light" | "dark";

export const VIEWS = ["jobs", "graph", "coverage", "runners", "dropped", "steps", "events"];

/** With none of these, the frame uses the sample matrix. */
export interface MatrixFields {
  matrixUrl?: string;
  matrixText?: string;
  matrixError?: string;
}

export type ToFrame =
  | ({ type: "open"; entry: string; view?: string; theme: Theme } & MatrixFields)
  | { type: "theme"; theme: Theme };

export type FromFrame = { fanout: 1; type: "ready" } | { fanout: 1; type: "height"; height: number };
