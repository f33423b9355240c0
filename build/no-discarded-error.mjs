// An ESLint rule: whatever receives an error must use it, and not only test it.

const isFunction = (node) => /Function(Expression|Declaration)$/.test(node?.type ?? '');

/** The argument of a call that is given an error, if there is one. */
function errorHandler({ callee, arguments: [first, second] }) {
  const method = callee.property?.name ?? callee.property?.value;
  if (method === 'catch') return first;
  if (method === 'then') return second;
  if (['on', 'once', 'addListener', 'addEventListener'].includes(method) && first?.value === 'error') return second;
}

/** Whether an expression serves only to choose what happens next, as in `if (error.code === 'ENOENT')`. */
function isOnlyTested(node) {
  const { parent } = node;
  if (parent.test === node || ['void', 'instanceof', '===', '!=='].includes(parent.operator)) return true;
  if (parent.type === 'CallExpression') return parent.callee.name === 'isExpected';
  return /^(Member|Chain|Logical|Unary|TSAs)Expression$/.test(parent.type) && isOnlyTested(parent);
}

export const noDiscardedError = {
  meta: {
    type: 'problem',
    messages: {
      discarded:
        'This discards an error. Throw it, log it (logError, logged) or name what is expected (expecting, rethrowUnless): see src-shared/log.ts.',
    },
  },
  create(context) {
    const { sourceCode } = context;

    /** The function that a name stands for, where it is declared in this file. */
    function resolve(node) {
      if (node?.type !== 'Identifier') return node;
      const reference = sourceCode.getScope(node).references.find(({ identifier }) => identifier === node);
      const declaration = reference?.resolved?.defs[0];
      return declaration?.type === 'FunctionName' ? declaration.node : declaration?.node.init;
    }

    /** A function from elsewhere, such as an imported `noop`, is judged by its type. */
    function takesNothing(node) {
      const signatures = sourceCode.parserServices.getTypeAtLocation(node).getCallSignatures();
      return signatures.length > 0 && signatures.every(({ parameters }) => parameters.length === 0);
    }

    function check(receiver, parameter, place) {
      const isWithin = ({ range }) => parameter && range[0] >= parameter.range[0] && range[1] <= parameter.range[1];
      const isUsed = sourceCode
        .getDeclaredVariables(receiver)
        .filter(({ identifiers }) => identifiers.some(isWithin))
        .flatMap(({ references }) => references)
        .some((reference) => reference.isRead() && !isOnlyTested(reference.identifier));
      if (!isUsed) context.report({ node: place, messageId: 'discarded' });
    }

    return {
      CatchClause: (clause) => check(clause, clause.param, clause),
      CallExpression(call) {
        const argument = errorHandler(call);
        const handler = resolve(argument);
        if (isFunction(handler)) check(handler, handler.params[0], argument);
        else if (argument && takesNothing(argument)) context.report({ node: argument, messageId: 'discarded' });
      },
    };
  },
};
