// The entry point of embed.js, the one script that a host page loads.
import { FanoutPlayground } from "./element.ts";

// A script loaded as a module has no `currentScript`.
const script = document.currentScript ?? document.querySelector("script[src*='embed.js']");

if (script instanceof HTMLScriptElement && !customElements.get("fanout-playground")) {
  FanoutPlayground.site = new URL("index.html", script.src);
  customElements.define("fanout-playground", FanoutPlayground);
}
