import type { Headline, Notice } from '../../../../server/src/report/report';
import { button, element, formatNumber } from './dom';
import type { Links } from './tableCard';

export function headlineTile({ label, value, detail, line, isAlarming }: Headline, links: Links): HTMLElement {
  const attributes = { class: `tile${isAlarming ? ' is-alarming' : ''}`, 'data-key': `tile ${label}` };
  const parts = [
    element('span', { class: 'label' }, label),
    element('span', { class: value === null ? 'value is-unmeasured' : 'value' }, value ?? 'not measured'),
    element('span', { class: 'detail' }, detail),
  ];
  if (line === undefined) return element('div', attributes, ...parts);
  const reveal = (): void => {
    links.reveal(line);
  };
  return button({ ...attributes, title: `Line ${formatNumber(line)}` }, reveal, ...parts);
}

export function noticeBar({ text, line }: Notice, links: Links): HTMLElement {
  const reveal = (): void => {
    links.reveal(line);
  };
  const place = element('span', { class: 'link' }, `line ${formatNumber(line)}`);
  return button({ class: 'notice', 'data-key': `notice ${line} ${text}` }, reveal, text, ' ', place);
}
