// A constructed sheet, because a host's content security policy may forbid <style> elements.
export const styles = new CSSStyleSheet();

styles.replaceSync(`
  :host { display: block; position: relative; margin-block: 1em; }
  :host([hidden]) { display: none; }
  slot { display: block; }

  .box { --height: var(--wide); position: relative; display: flex; flex-direction: column; height: var(--height); }
  @media (width < 640px) { .box { --height: var(--narrow); } }
  .box.with-details { height: calc(var(--height) + 360px); }

  .content, iframe { flex: 1; box-sizing: border-box; width: 100%; min-height: 0; border: 0; }
  .content { padding: 0 12px; border: 1px solid color-mix(in srgb, currentcolor 25%, transparent); border-radius: 8px; overflow: auto; }
  /* Transparent and in place, not hidden: browsers do not lay out a hidden frame from another origin. */
  iframe[inert] { position: absolute; top: 0; height: 100%; opacity: 0; }

  .note { margin: 0.5em 0 0; font-size: 0.875em; overflow-wrap: anywhere; }
  .note:empty { margin: 0; }
  .probe {
    position: absolute;
    background-color: color-mix(in srgb, currentcolor, currentcolor);
    transition: color 1ms;
  }
`);
