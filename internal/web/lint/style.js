import { check, data } from './support.js';

const { properties, selectors, types, 'at-rules': atRules } = data.css;
const FUNCTIONS = [types, types.color, types.gradient, types.image, types['basic-shape'], types['easing-function'], types['transform-function']];
/** The data names families of units. */
const UNITS = [[/^dv/, 'viewport_percentage_units_dynamic'], [/^lv/, 'viewport_percentage_units_large'], [/^sv/, 'viewport_percentage_units_small'],
  [/^cq/, 'container_query_length_units']];
/** A browser that drops one of these loses only a nicety, or has a prefixed one beside it. */
const HARMLESS = ['accent-color', 'cursor', 'forced-color-adjust', 'user-select'];

/** Checks properties, keywords, functions, units, selectors and at-rules, except under `@supports`. */
export const supportedStyle = {
  create(context) {
    let property = '';
    const need = (node, name, feature) => {
      const guarded = context.sourceCode.getAncestors(node).some((outer) => outer.type === 'Atrule' && outer.name === 'supports');
      if (!guarded && !HARMLESS.includes(property)) check(context, node, name, feature);
    };
    return {
      Declaration(node) {
        property = node.property;
        need(node, property, properties[property]);
        // From the text, since the parser leaves the value of a custom property unread.
        const value = context.sourceCode.getText(node.value);
        for (const [call, name] of value.matchAll(/([\w-]+)\(/g)) need(node, `${call})`, FUNCTIONS.find((family) => family[name])?.[name]);
        for (const [, unit] of value.matchAll(/\d([a-z]+)\b/g)) need(node, unit, types.length[UNITS.find(([prefix]) => prefix.test(unit))?.[1] ?? unit]);
      },
      'Declaration:exit': () => (property = ''),
      'Declaration Identifier'(node) {
        // For align-items the data tells of grids alone, and flex boxes learnt its keywords later, with those of align-self.
        need(node, `${property}: ${node.name}`, properties[property.replace('align-items', 'align-self')]?.[node.name]);
      },
      'Declaration[property="content"] Operator[value="/"]': (node) => need(node, 'Text for content', properties.content.alt_text),
      'PseudoClassSelector, PseudoElementSelector': (node) => need(node, `:${node.name}`, selectors[node.name]),
      'Rule Rule, Rule Atrule': (node) => need(node, 'Nesting', selectors.nesting),
      Atrule: (node) => need(node, `@${node.name}`, atRules[node.name]),
      Feature: (node) => need(node, node.name, atRules.media[node.name]),
      FeatureRange: (node) => need(node, 'A range', atRules.media.range_syntax),
    };
  },
};
