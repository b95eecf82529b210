import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ESLint } from 'eslint';

/** Lints a text as if it were one of the page's files, and returns the lines that the browser rules refuse. */
async function refused(filePath, lines) {
  // With CI set, the parser would otherwise read the file on the disk in place of the text.
  const overrideConfig = { files: ['**/*.js'], languageOptions: { parserOptions: { disallowAutomaticSingleRunInference: true } } };
  const [{ messages }] = await new ESLint({ overrideConfig }).lintText(lines.join('\n'), { filePath });
  return lines.filter((_, index) => messages.some(({ line, ruleId }) => line === index + 1 && /^(browsers|es-x)\//.test(ruleId)));
}

test('scripts', async () => {
  const tooNew = ['/(?<=a)b/.test("");', '[1].toSorted();', '"a".at(0);', 'structuredClone(1);', 'AbortSignal.timeout(1);', 'new AbortController().signal.reason;',
    'Object.assign(document.body, { role: "main" });', 'document.createElement("dialog").showModal();', 'class A { static {} }'];
  const fine = ['[1].flat();', '({ at: 1, reason: 2 }).reason;', 'document.body.replaceChildren();'];
  assert.deepEqual(await refused('static/js/main.js', [...tooNew, ...fine]), tooNew);
});

test('styles', async () => {
  const tooNew = ['a:has(b) { top: 0; }', 'a { --height: 1dvh; }', 'a { scale: 2; }', 'a { align-items: start; }', 'a { color: color-mix(in srgb, red, blue); }',
    'a { b { top: 0; } }', '@media (width > 1px) { a { top: 0; } }', '@layer base;'];
  const fine = ['a:is(b) { inset: 0; align-items: flex-start; }', '@supports (scale: 2) { a { scale: 2; } }'];
  assert.deepEqual(await refused('static/css/base.css', [...tooNew, ...fine]), tooNew);
});
