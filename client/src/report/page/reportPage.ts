import type { Chart, MatchReport, Report, Table } from '../../../../server/src/report/report';
import { ChartCard } from './chartCard';
import { button, element, formatNumber, keepingPlace } from './dom';
import { FieldPicker } from './fieldPicker';
import type { Host } from './host';
import { headlineTile, noticeBar } from './summary';
import { tableCard, type Links } from './tableCard';

const CHART_HELP = 'Click a point to go to its line. Drag to zoom. Arrow keys and Enter work too.';

function section(title: string, help: string, ...content: HTMLElement[]): HTMLElement {
  return element('section', {}, element('h2', {}, title, element('span', { class: 'unit' }, help)), ...content);
}

/** The page. Its frame is built once, and filled anew for each report and each choice of match. */
export class ReportPage {
  private readonly title = element('h1');
  private readonly subtitle = element('p', { class: 'subtitle' });
  private readonly matchPicker = element('select', { 'aria-label': 'Match' });
  private readonly notices = element('div', { class: 'notices' });
  private readonly tiles = element('div', { class: 'tiles' });
  private readonly charts = element('div', { class: 'charts' });
  private readonly addedCharts = element('div', { class: 'charts' });
  private readonly tables = element('div', { class: 'tables' });
  private readonly wideTables = element('div', { class: 'wide-tables' });
  private readonly logTables = element('div', { class: 'wide-tables' });
  private readonly fieldPicker = new FieldPicker((id) => {
    this.addField(id);
  });
  private readonly matchSections = element('div');
  private readonly logSection = element(
    'details',
    {},
    element('summary', {}, 'Errors and noise of the whole log'),
    this.logTables,
  );
  private readonly cards = new Map<string, ChartCard>();
  private readonly links: Links;
  private report: Report | undefined;
  private shownMatch: number | undefined;

  constructor(
    private readonly root: HTMLElement,
    private readonly host: Host,
  ) {
    this.links = {
      reveal: (line) => {
        host.send({ type: 'reveal', line });
      },
      openSource: (source) => {
        host.send({ type: 'openSource', ...source });
      },
    };
    this.matchPicker.addEventListener('change', () => {
      this.chooseMatch(this.matchPicker.selectedIndex);
      this.draw();
    });
    this.matchSections.append(
      this.tiles,
      section('Trends', CHART_HELP, this.charts),
      section('Chart any field', '', this.fieldPicker.node, this.addedCharts),
      section('The match in detail', 'Click a row to go to its line.', this.tables),
      section('Errors and noise', 'In this match.', this.wideTables),
    );
  }

  private get match(): MatchReport | undefined {
    return this.report?.matches[this.shownMatch ?? -1];
  }

  show(name: string, report: Report, match: number | undefined): void {
    const isFirst = !this.report;
    this.report = report;
    this.title.textContent = name;
    if (match !== undefined) this.chooseMatch(match);
    if (isFirst) {
      this.root.replaceChildren(this.header(), element('main', {}, this.notices, this.matchSections, this.logSection));
    }
    this.draw();
    if (isFirst) window.scrollTo(0, this.host.choices.scrollY ?? 0);
  }

  showSeries(match: number, id: string, chart: Chart): void {
    if (match === this.shownMatch) this.cards.get(id)?.show(chart, this.match?.minutes ?? 0);
  }

  repaint(): void {
    for (const card of this.cards.values()) card.repaint();
  }

  private header(): HTMLElement {
    const exportPage = (): void => {
      this.host.send({ type: 'export' });
    };
    const exportButton = this.host.isEditor && button({ class: 'action' }, exportPage, 'Export…');
    const names = element('div', { class: 'names' }, this.title, this.subtitle);
    return element(
      'header',
      { class: 'top' },
      names,
      element('div', { class: 'controls' }, this.matchPicker, exportButton),
    );
  }

  private chooseMatch(match: number): void {
    this.host.choices.match = match;
    this.host.saveChoices();
  }

  private draw(): void {
    const report = this.report!;
    const { match: chosen = -1 } = this.host.choices;
    const index = report.matches[chosen] ? chosen : (report.defaultMatch ?? undefined);
    keepingPlace(this.root, () => {
      if (index !== this.shownMatch) for (const id of this.cards.keys()) this.dropCard(id);
      this.shownMatch = index;
      this.drawPicker(report);
      const { match } = this;
      this.matchSections.hidden = this.matchPicker.hidden = !match;
      if (match) this.drawMatch(match);
      else this.drawWithoutMatch(report);
      this.logSection.hidden = match?.firstLine === 1 && match.lastLine === report.lineCount;
      this.drawTables(
        this.logTables,
        report.tables.map((table) => ({ ...table, id: `log-${table.id}` })),
      );
    });
  }

  /** Options are changed in place, since replacing them would close an open list. */
  private drawPicker({ matches }: Report): void {
    const { options } = this.matchPicker;
    options.length = matches.length;
    for (const [index, { view }] of matches.entries()) {
      if (options[index]!.text !== view.title) options[index]!.text = view.title;
    }
    this.matchPicker.selectedIndex = this.shownMatch ?? -1;
  }

  private drawWithoutMatch({ lineCount, crashes }: Report): void {
    this.subtitle.textContent = `${formatNumber(lineCount)} lines, with no mission start and no telemetry.`;
    this.logSection.open = true;
    const notices = crashes.map(({ cause, line }) => ({ text: `The engine crashed: ${cause}`, line }));
    this.notices.replaceChildren(...notices.map((notice) => noticeBar(notice, this.links)));
  }

  private drawMatch({ view, missionName, build, firstLine, lastLine, minutes }: MatchReport): void {
    const lines = `lines ${formatNumber(firstLine)} to ${formatNumber(lastLine)}`;
    const revealStart = (): void => {
      this.links.reveal(firstLine);
    };
    this.subtitle.replaceChildren(
      [missionName, build].map((part) => (part ? `${part} · ` : '')).join(''),
      button({ class: 'link', 'data-key': 'start' }, revealStart, lines),
    );
    this.notices.replaceChildren(...view.notices.map((notice) => noticeBar(notice, this.links)));
    this.tiles.replaceChildren(...view.headlines.map((headline) => headlineTile(headline, this.links)));
    for (const chart of view.charts) this.cardFor(chart.id, this.charts).show(chart, minutes ?? 0);
    this.fieldPicker.setFields(view.fields);
    for (const id of this.host.choices.fields) this.requestField(id);
    this.drawTables(
      this.tables,
      view.tables.filter(({ isWide }) => !isWide),
    );
    this.drawTables(
      this.wideTables,
      view.tables.filter(({ isWide }) => isWide),
    );
  }

  private drawTables(container: HTMLElement, tables: readonly Table[]): void {
    container.replaceChildren(...tables.map((table) => tableCard(table, this.links)));
  }

  private cardFor(id: string, container: HTMLElement, onRemove?: () => void): ChartCard {
    let card = this.cards.get(id);
    if (!card) {
      this.cards.set(id, (card = new ChartCard(id, this.links.reveal, onRemove)));
      container.append(card.node);
    }
    return card;
  }

  private dropCard(id: string): void {
    this.cards.get(id)?.dispose();
    this.cards.delete(id);
  }

  private addField(id: string): void {
    const { fields } = this.host.choices;
    if (!fields.includes(id)) fields.push(id);
    this.host.saveChoices();
    this.requestField(id).node.scrollIntoView({ block: 'nearest' });
  }

  private requestField(id: string): ChartCard {
    const card = this.cardFor(id, this.addedCharts, () => {
      this.host.choices.fields = this.host.choices.fields.filter((other) => other !== id);
      this.host.saveChoices();
      this.dropCard(id);
      this.fieldPicker.focus();
    });
    const isInMatch = this.match?.view.fields.some((field) => field.id === id);
    if (isInMatch) this.host.send({ type: 'series', match: this.shownMatch!, id });
    else card.show({ id, title: id, axis: 'minute', series: [] }, 0);
    return card;
  }
}
