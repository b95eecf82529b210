import css from '@eslint/css';
import js from '@eslint/js';
import typedParser from '@typescript-eslint/parser';
import es from 'eslint-plugin-es-x';
import globals from 'globals';
import { supportedScript } from './lint/script.js';
import { supportedStyle } from './lint/style.js';

const browsers = { rules: { script: supportedScript, style: supportedStyle } };

export default [
  { files: ['**/*.js'], ...js.configs.recommended },
  {
    files: ['static/**/*.css'],
    language: 'css/css',
    plugins: { css, browsers },
    rules: { 'browsers/style': 'error' },
  },
  {
    files: ['static/**/*.js'],
    languageOptions: { globals: globals.browser, parser: typedParser, parserOptions: { project: true } },
    plugins: { 'es-x': es, browsers },
    rules: {
      // iOS 15 and Chrome 90 have all the syntax of ES2021 but the lookbehind.
      ...es.configs['flat/restrict-to-es2021'].rules,
      'es-x/no-regexp-lookbehind-assertions': 'error',
      'browsers/script': 'error',
      eqeqeq: 'error',
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property, message: 'Text must stay text: use h().' })),
        ...['subtle', 'randomUUID'].map((property) => ({ property, message: 'It is missing on plain http.' })),
      ],
    },
  },
];
