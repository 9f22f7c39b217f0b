import { symbolsOf } from '../../reference/modules';
import type { Reference } from '../../reference/schema';
import type { Demand } from '../../sqf/facts';
import { throughLocals, type Value } from '../../sqf/value';
import type { SourceRule } from './sourceContext';

/** What the reference says a value is, as a clause, and its shape. */
function declaredShape(value: Value, reference: Reference): { shape: 'scalar' | 'array'; clause: string } | undefined {
  const named = value.form === 'computed' ? throughLocals(value.inputs[0]!) : value;
  const known = named.form === 'global' ? symbolsOf(reference).get(named.id) : undefined;
  const isResult = named !== value;
  const shape = isResult ? known?.symbol.returns : known?.symbol.holds;
  if (!known || !shape) return undefined;
  const verb = isResult ? 'returns' : 'holds';
  return { shape, clause: `\`${known.name}\` ${verb} ${shape === 'array' ? 'an array' : 'a number'}` };
}

const USES: Readonly<Record<Demand['shape'], string>> = {
  array: 'an array',
  number: 'a number',
  boolean: 'a boolean',
  inspected: '',
};

export const checkResultShapes: SourceRule = function* ({ file, reference }) {
  const identity = (operand: Value): Value | string => {
    const source = throughLocals(operand);
    return source.form === 'global' ? source.id : source;
  };
  const { demands } = file.facts;
  for (const { operand, shape: use } of demands) {
    const declared = use === 'inspected' ? undefined : declaredShape(throughLocals(operand), reference);
    if (!declared || use === (declared.shape === 'array' ? 'array' : 'number')) continue;
    // Code that asks for the `typeName` first is ready for either shape.
    if (demands.some((other) => other.shape === 'inspected' && identity(other.operand) === identity(operand))) continue;
    yield {
      code: 'antistack-result',
      span: operand,
      message: `${declared.clause}, but it is used here as ${USES[use]}.`,
    };
  }
};
