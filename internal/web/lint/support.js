import { createRequire } from 'node:module';

/** MDN's browser-compat-data. */
export const data = createRequire(import.meta.url)('@mdn/browser-compat-data');

/** The oldest browsers that docs/play.md promises. WeChat on Android is a WebView. */
const OLDEST = { safari_ios: 15, chrome: 90, chrome_android: 90, webview_android: 90 };

/** Reports a feature of the data that one of those browsers lacks. What the data does not know passes. */
export function check(context, node, name, feature) {
  const support = feature?.__compat?.support;
  if (!support) return;
  const lacking = Object.entries(OLDEST).find(([browser, oldest]) => ![support[browser]].flat().some((range) => {
    const [added, removed] = [range.version_added, range.version_removed].map((version) => parseFloat(String(version).replace('≤', '')));
    return !range.prefix && !range.flags && !range.alternative_name && added <= oldest && !(removed <= oldest);
  }));
  if (lacking) context.report({ node, message: `${name} is missing in ${lacking.join(' ')}.` });
}
