import { withVariables } from './dom.js';

/** Keeps --vh up to date. A phone's own vh counts what lies under its bars, and older ones have no svh. */
export function measureScreen() {
  const measure = () => withVariables(document.documentElement, { vh: `${document.documentElement.clientHeight / 100}px` });
  addEventListener('resize', measure);
  measure();
}

/**
 * Keeps --pinned at the height of a panel that a phone holds over the foot of the screen, so that nothing is scrolled to beneath it.
 * @param {HTMLElement} panel @param {AbortSignal} signal @returns {(part: Element) => void} scrolls a part's foot to just above the panel
 */
export function pin(panel, signal) {
  const measure = () => withVariables(document.documentElement, { pinned: `${getComputedStyle(panel).position === 'sticky' ? panel.offsetHeight : 0}px` });
  const resizing = new ResizeObserver(measure);
  resizing.observe(panel);
  signal.addEventListener('abort', () => {
    resizing.disconnect();
    withVariables(document.documentElement, { pinned: '0px' });
  });
  return (part) => {
    measure();
    part.scrollIntoView({ block: 'end' });
  };
}
