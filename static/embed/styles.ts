// A constructed sheet, because a host's content security policy may forbid <style> elements.
export const styles = new CSSStyleSheet();

styles.replaceSync(`
  :host { display: block; position: relative; margin-block: 1em; }
  :host([hidden]) { display: none; }
  slot { display: block; }
  iframe { display: block; width: 100%; border: 0; }

  /* Transparent and in place, not hidden: browsers do not lay out a hidden frame from another origin. */
  iframe[inert] { position: absolute; top: 0; max-height: 100%; opacity: 0; }

  .note { margin: 0.5em 0 0; font-size: 0.875em; overflow-wrap: anywhere; }
  .note:empty { margin: 0; }
  .probe {
    position: absolute;
    background-color: color-mix(in srgb, currentcolor, currentcolor);
    transition: color 1ms;
  }
`);
