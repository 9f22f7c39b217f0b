import type { Hover } from 'vscode-languageserver-types';
import { cutoverStanding } from '../../mission/cutoverStanding';
import { shapesOf, type Emitter } from '../../mission/emitter';
import type { ParserFile } from '../../mission/parserIndex';
import { expressionOf, renderTemplate } from '../../template/template';
import { own } from '../../text/collections';
import { touches, type Position } from '../../text/span';
import { abbreviate } from '../../text/strings';
import type { Script, Workspace } from '../../workspace/workspace';
import { familyText } from '../explain/familyText';
import { fieldText } from '../explain/fieldText';
import { knowledgeOfScript } from '../explain/knowledge';
import { symbolText } from '../explain/moduleText';
import { codeBlock, labelled, md, paragraphs, prose, toHover, type Markdown } from '../markdown';
import { scriptSubjectAt } from './scriptSubject';
import { symbolAt } from './symbolAt';

function preview(emitter: Emitter, { reference, file }: Script): Markdown | undefined {
  const line = abbreviate(
    renderTemplate(emitter.template, (hole) => `‹${expressionOf(hole, 32).replace(/^str\s*(?:\((.*)\)$)?/, '$1')}›`),
    900,
  );
  const [shape] = shapesOf(emitter);
  const standing = shape && cutoverStanding(reference, shape, file.path);
  return paragraphs(
    md`
**Prints**
    `,
    codeBlock(line, 'arma-rpt'),
    standing?.verdict && labelled(standing.verdict, prose(standing.asks)),
  );
}

export function scriptHover(workspace: Workspace, script: Script, position: Position): Hover | undefined {
  const { lines } = script.file;
  const offset = lines.offsetAt(position);
  const knowledge = knowledgeOfScript(workspace, script);
  const mention = symbolAt(script, offset);
  if (mention) return toHover(symbolText(mention.known, knowledge, mention.alias), lines.rangeOf(mention.span));
  const subject = scriptSubjectAt(script, offset);
  if (!subject) return undefined;
  const range = lines.rangeOf(subject.span);
  if (subject.kind === 'family')
    return toHover(familyText(subject.shape.family, subject.documentation, knowledge), range);
  if (subject.kind === 'field')
    return toHover(fieldText({ ...subject, value: subject.written.slot.literal }, knowledge), range);
  return toHover(preview(subject.emitter, script), range);
}

/** A pattern in a parser explains the family that it reads. */
export function parserHover(
  workspace: Workspace,
  { lines, consumers, path }: ParserFile,
  position: Position,
): Hover | undefined {
  const consumer = consumers.find((candidate) => candidate.family && touches(candidate, lines.offsetAt(position)));
  if (!consumer?.family) return undefined;
  const reference = workspace.project.referenceAt(path);
  const knowledge = knowledgeOfScript(workspace, { reference, mission: workspace.project.mainMission });
  return toHover(
    familyText(consumer.family, { family: own(reference.families, consumer.family), layout: undefined }, knowledge),
    lines.rangeOf(consumer),
  );
}
