/** The module that wasm-bindgen writes; `web/bundle.mjs` gives it this name. */
declare module "fanout-bindings" {
  export default function init(options: { module_or_path: string }): Promise<unknown>;
}
