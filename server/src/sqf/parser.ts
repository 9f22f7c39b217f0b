import { LimitExceeded, LIMITS } from '../text/limits';
import type { Token } from './token';
import { isLocalName, type CodeNode, type NameNode, type Node, type Tree } from './syntax';
import { BINARY_WORDS, isVariableName, NULLARY_WORDS, precedenceOf, UNARY_WORDS } from './wordHints';

function startsOperand(token: Token | undefined): boolean {
  if (token?.kind !== 'symbol') return token !== undefined;
  return token.id === '(' || token.id === '[' || token.id === '{' || token.id === '!';
}

/** A sign can open an expression, but after a name it is more likely a binary operator. */
function startsExpression(token: Token): boolean {
  return startsOperand(token) || token.id === '-' || token.id === '+';
}

function nameNode({ start, end, text, id }: Token): NameNode {
  return { kind: 'name', start, end, text, id };
}

class Parser {
  readonly spoiled = new Set<Node>();
  readonly assignedLocals: string[] = [];
  private at = 0;
  private depth = 0;
  private chained = 0;
  private errors = 0;
  /** An unclosed string took the rest of its line, and with it the end of its statement. */
  private isCutShort = false;

  constructor(private readonly tokens: readonly Token[]) {}

  private get next(): Token | undefined {
    return this.isCutShort ? undefined : this.tokens[this.at];
  }

  private get previousEnd(): number {
    return this.tokens[this.at - 1]?.end ?? 0;
  }

  statements(isNested: boolean): Node[] {
    const statements: Node[] = [];
    const outerErrors = this.errors;
    for (let token = this.next; token && !(isNested && token.id === '}'); token = this.next) {
      if (!startsExpression(token)) {
        const last = statements.at(-1);
        if (last && token.text !== ';' && token.text !== ',') this.spoiled.add(last);
        this.at++;
        continue;
      }
      const errorsBefore = this.errors;
      const statement = this.statement();
      if (this.errors > errorsBefore || startsOperand(this.next)) this.spoiled.add(statement);
      statements.push(statement);
      this.isCutShort = false;
    }
    this.errors = outerErrors;
    return statements;
  }

  private statement(): Node {
    const first = this.tokens[this.at]!;
    const isPrivate = this.tokens[this.at + 2]?.id === '=' && first.id === 'private';
    const nameAt = this.at + (isPrivate ? 1 : 0);
    const name = this.tokens[nameAt]!;
    if (name.kind !== 'word' || this.tokens[nameAt + 1]?.id !== '=') return this.expression(0);
    this.at = nameAt + 2;
    if (isLocalName(name.id)) this.assignedLocals.push(name.id);
    const value = this.expression(0);
    return { kind: 'assign', start: first.start, end: value.end, target: nameNode(name), value, isPrivate };
  }

  private expression(abovePrecedence: number): Node {
    const outerChained = this.chained;
    let left = this.operand();
    for (let token = this.next; token; token = this.next) {
      const isWord = token.kind === 'word';
      if (!isWord && token.kind !== 'symbol') break;
      const operator = token.id;
      const precedence = isWord && !this.joins(operator) ? undefined : precedenceOf(operator, isWord);
      if (precedence === undefined || precedence <= abovePrecedence) break;
      if (++this.chained > LIMITS.operatorChain) {
        throw new LimitExceeded(`an expression chains more than ${LIMITS.operatorChain} operators`, token.start);
      }
      this.at++;
      const right = this.expression(precedence);
      const start = Math.min(left.start, token.start);
      const end = Math.max(token.end, right.end);
      left = { kind: 'binary', start, end, operator, token, left, right };
    }
    this.chained = outerChained;
    return left;
  }

  /** False for a word that can only start the next statement, after a forgotten semicolon. */
  private joins(id: string): boolean {
    return BINARY_WORDS.has(id) || !(isVariableName(id) || id === 'diag_log' || id === 'if');
  }

  private operand(): Node {
    const token = this.next;
    if (!token || !startsExpression(token)) {
      this.errors++;
      return { kind: 'missing', start: this.previousEnd, end: this.previousEnd };
    }
    if (++this.depth > LIMITS.nestingDepth) {
      throw new LimitExceeded(`code nests more than ${LIMITS.nestingDepth} deep`, token.start);
    }
    this.at++;
    const node = token.kind === 'symbol' ? this.bracketed(token) : this.plain(token);
    this.depth--;
    return node;
  }

  private plain(token: Token): Node {
    const { kind, start, end, text, origin } = token;
    if (kind === 'number') return { kind, start, end, text };
    if (kind === 'word') return this.takesOperand(token.id) ? this.unary(token, token.id) : nameNode(token);
    if (kind === 'broken') {
      this.errors++;
      this.isCutShort = true;
    }
    return { kind: 'string', start, end, text, origin };
  }

  private unary(token: Token, operator: string): Node {
    const operand = this.operand();
    return { kind: 'unary', start: token.start, end: Math.max(token.end, operand.end), operator, token, operand };
  }

  private takesOperand(id: string): boolean {
    if (isVariableName(id) || NULLARY_WORDS.has(id)) return false;
    const next = this.next;
    if (UNARY_WORDS.has(id) && next?.id === '-') return true;
    if (!next || !startsOperand(next)) return false;
    if (next.kind !== 'word') return true;
    const nextId = next.id;
    if (BINARY_WORDS.has(nextId) && !(UNARY_WORDS.has(id) && UNARY_WORDS.has(nextId))) return false;
    if (UNARY_WORDS.has(id) || UNARY_WORDS.has(nextId) || NULLARY_WORDS.has(nextId) || isVariableName(nextId)) {
      return true;
    }
    // Two unknown words before an operand: a command in the middle of a sum is unary, or it would split the sum.
    return !startsOperand(this.tokens[this.at + 1]) || this.tokens[this.at - 2]?.id === '+';
  }

  private bracketed(open: Token): Node {
    const { start, text } = open;
    if (text === '{') {
      const mark = this.assignedLocals.length;
      const statements = this.statements(true);
      return { kind: 'code', start, end: this.close('}'), statements, assignedLocals: this.assignedLocals.slice(mark) };
    }
    if (text === '(') {
      const inner = this.expression(0);
      return { kind: 'group', start, end: this.close(')'), inner };
    }
    if (text !== '[') return this.unary(open, text);
    const items: Node[] = [];
    for (let more = this.next?.id !== ']'; more; more = this.skip(',')) items.push(this.expression(0));
    return { kind: 'array', start, end: this.close(']'), items };
  }

  private skip(symbol: string): boolean {
    const isThere = this.next?.id === symbol;
    if (isThere) this.at++;
    return isThere;
  }

  /** A bracket that is not there counts as closed, so that the next statement starts clean. */
  private close(bracket: string): number {
    if (!this.skip(bracket)) this.errors++;
    return this.previousEnd;
  }
}

/** Any tokens give a tree, unless they pass a limit. */
export function parse(tokens: readonly Token[], length: number): Tree {
  const parser = new Parser(tokens);
  const root: CodeNode = {
    kind: 'code',
    start: 0,
    end: length,
    statements: parser.statements(false),
    assignedLocals: parser.assignedLocals,
  };
  return { root, spoiled: parser.spoiled };
}
