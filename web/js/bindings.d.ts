// What wasm-bindgen writes. `web/bundle.mjs` points `built` at Trunk's output.

declare module "built/*.js" {
  export default function init(options: { module_or_path: Response }): Promise<unknown>;
}

declare module "built/*.wasm" {
  const address: string;
  export default address;
}
