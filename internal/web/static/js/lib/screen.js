import { withVariables } from './dom.js';

/** Keeps --vh up to date. A phone's own vh counts what lies under its bars, and older ones have no svh. */
export function measureScreen() {
  const measure = () => withVariables(document.documentElement, { vh: `${document.documentElement.clientHeight / 100}px` });
  addEventListener('resize', measure);
  measure();
}
