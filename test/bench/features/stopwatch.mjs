// These functions are sent to the app and run there, so that the driver's own delays are in no figure.

/** Gives the process `longestStall`. A stall is the time between two turns of a timer that asks for one every 4 ms. */
export function watchStalls() {
  const gaps = [];
  let last = Date.now();
  const turn = () => {
    const now = Date.now();
    if (now - last > 8) gaps.push([last, now]);
    last = now;
  };
  setInterval(turn, 4);
  globalThis.longestStall = (from, to) => {
    turn();
    return Math.max(0, ...gaps.map(([start, end]) => Math.min(end, to) - Math.max(start, from)));
  };
}

/**
 * Times from the next `event` until the first frame that shows `selector`, with text that matches `text`. What is
 * there already cannot be timed, unless it has to come `after` another selector.
 */
export function arm({ name, event, selector, text, after }) {
  const pattern = new RegExp(text);
  let begun = !after;
  const isShown = () =>
    (begun ||= document.querySelector(after) !== null) &&
    [...document.querySelectorAll(selector)].some(({ textContent }) => pattern.test(textContent));
  if (isShown()) throw new Error(`${selector} is shown before ${name} has begun.`);
  (window.timings ??= {})[name] = new Promise((resolve) => {
    let from;
    const begin = ({ timeStamp }) => (from = performance.timeOrigin + timeStamp);
    window.addEventListener(event, begin, { capture: true, once: true });
    const observer = new MutationObserver(() => {
      if (!isShown()) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve({ from, to: performance.timeOrigin + performance.now() })));
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
  });
}

export const timingOf = (name) => window.timings[name];

/** When the largest thing on the page was painted. */
export const paintedAt = () =>
  new Promise((resolve) =>
    new PerformanceObserver((list) => resolve(performance.timeOrigin + list.getEntries().at(-1).startTime)).observe({
      type: 'largest-contentful-paint',
      buffered: true,
    }),
  );

export const callInPage = ([name, input]) => window.assay.call(name, input);
