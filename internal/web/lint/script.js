import { check, data } from './support.js';

const SCOPES = [data.api, data.javascript.builtins, data.javascript.builtins.Intl, data.api.Window];

/** The data's entries for a name, which may be TypeScript's, such as ReadonlyArray or ObjectConstructor. */
function entriesFor(name) {
  return SCOPES.flatMap((scope) => scope[name.replace(/^Readonly|Constructor$/, '')] ?? []);
}

/** Checks each global and each property, by the type that it is read from. */
export const supportedScript = {
  create(context) {
    const { program, getTypeAtLocation } = context.sourceCode.parserServices;
    const checker = program.getTypeChecker();

    function ownersOf(type) {
      const apparent = checker.getApparentType(type);
      if (apparent.isUnionOrIntersection()) return apparent.types.flatMap(ownersOf);
      const declared = apparent.target ?? apparent;
      return [...entriesFor(declared.symbol?.name ?? ''), ...(declared.getBaseTypes() ?? []).flatMap(ownersOf)];
    }

    function checkProperty(object, { name }, node) {
      const statics = object.type === 'Identifier' && /^[A-Z]/.test(object.name) ? entriesFor(object.name) : [];
      const features = [...statics.map((owner) => owner[`${name}_static`]), ...[...statics, ...ownersOf(getTypeAtLocation(object))].map((owner) => owner[name])];
      check(context, node, name, features.find((feature) => feature?.__compat));
    }

    return {
      'MemberExpression[computed=false]': (node) => checkProperty(node.object, node.property, node),
      'ObjectPattern > Property[computed=false]': (node) => checkProperty(node.parent, node.key, node),
      'CallExpression[callee.object.name="Object"][callee.property.name="assign"] > ObjectExpression > Property[computed=false]':
        (node) => checkProperty(node.parent.parent.arguments[0], node.key, node),
      'CallExpression[callee.name="h"] > Literal:first-child': (node) => check(context, node, `<${node.value}>`, data.html.elements[node.value]),
      'Program:exit'() {
        const { variables, through } = context.sourceCode.scopeManager.globalScope;
        for (const { identifier } of [...through, ...variables.flatMap((variable) => variable.references)]) {
          check(context, identifier, identifier.name, entriesFor(identifier.name)[0]);
        }
      },
    };
  },
};
