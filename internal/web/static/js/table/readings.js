import { drawPlay, playName } from '../cards/moves.js';
import { h } from '../lib/dom.js';
import { capitalized, t } from '../lib/i18n.js';
import { closeDialog, openDialog } from '../lib/widgets.js';

const STEPS = new Map([['ArrowLeft', -1], ['ArrowUp', -1], ['ArrowRight', 1], ['ArrowDown', 1]]);

/** A button for each way to read some cards. @param {number[]} cards @param {Api.Play[]} readings @param {Api.Pack} pack @param {(play: Api.Play) => void} choose */
function drawReadings(cards, readings, pack, choose) {
  return readings.map((play, place) => h('button', {
    type: 'button', class: 'reading', 'data-reading': play.text, 'aria-keyshortcuts': place < 9 && place + 1,
    // The second half of a double click on Play must not choose.
    onclick: (/** @type {MouseEvent} */ { detail }) => detail < 2 && choose(play),
  }, drawPlay(cards, play, pack), h('span', '', place < 9 && h('kbd', { 'aria-hidden': 'true' }, place + 1), capitalized(playName(play)))));
}

/**
 * Has the player choose what their wild cards stand for. Closing the dialog chooses nothing.
 * @param {number[]} cards @param {Api.Play[]} readings @param {Api.Pack} pack @param {(play: Api.Play) => void} onChoice
 * @returns {() => void} withdraws the question, if it is still open
 */
export function askForReading(cards, readings, pack, onChoice) {
  const buttons = drawReadings(cards, readings, pack, (play) => {
    closeDialog();
    onChoice(play);
  });
  const dialog = openDialog(t('whichReading'), h('div', { id: 'readings' }, buttons));
  dialog.classList.add('asking');
  dialog.addEventListener('keydown', (event) => {
    const [step, numbered] = [STEPS.get(event.key), buttons[Number(event.key) - 1]];
    const at = buttons.findIndex((one) => one === event.target);
    if (step) buttons[at < 0 ? 0 : (at + step + buttons.length) % buttons.length].focus();
    else if (numbered) numbered.click();
    else return;
    event.preventDefault();
    // With the dialog gone, the table would take the digit for a rank.
    event.stopPropagation();
  });
  // Not a reading, which a second Enter would choose unseen.
  dialog.focus();
  return () => dialog.isConnected && closeDialog();
}
