import { version } from '../../../../package.json';
import type { Severity } from '../../rules/finding';
import { CODES } from '../../rules/table';
import { worthPrinting, type FindingFormat } from './checked';

const LEVELS: Readonly<Record<Severity, string>> = {
  error: 'error',
  warning: 'warning',
  information: 'note',
  hint: 'note',
};

export const asSarif: FindingFormat = (checkedFiles, output, threshold) => {
  const rules = Object.entries(CODES).map(([id, { summary, severity }]) => ({
    id,
    shortDescription: { text: summary },
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  const results = checkedFiles.flatMap((checked) =>
    worthPrinting(checked, threshold).map(({ code, severity, message, count, range: { start, end } }) => ({
      ruleId: code,
      level: LEVELS[severity],
      message: { text: message },
      occurrenceCount: count,
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri: checked.name.split('/').map(encodeURIComponent).join('/') },
            region: {
              startLine: start.line + 1,
              startColumn: start.character + 1,
              endLine: end.line + 1,
              endColumn: end.character + 1,
            },
          },
        },
      ],
    })),
  );
  output.json({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'RPT Lens', version, rules } }, columnKind: 'utf16CodeUnits', results }],
  });
};
