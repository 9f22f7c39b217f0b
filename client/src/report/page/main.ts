import 'uplot/dist/uPlot.min.css';
import './styles/theme.css';
import './styles/layout.css';
import './styles/cards.css';
import './styles/picker.css';
import { element } from './dom';
import { connectHost } from './host';
import type { HostMessage } from './messages';
import { ReportPage } from './reportPage';
import { onThemeChange } from './theme';

const TOAST_MS = 6_000;

const root = document.getElementById('app')!;
const toast = element('div', { class: 'toast', role: 'status' });
let toastTimer: number | undefined;
let hasReport = false;

function announce(text: string): void {
  toast.textContent = text;
  window.clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => (toast.textContent = ''), TOAST_MS);
}

function showInstead(text: string): void {
  root.replaceChildren(element('p', { class: 'placeholder', role: 'status' }, text));
}

function receive(message: HostMessage): void {
  switch (message.type) {
    case 'report':
      hasReport = true;
      page.show(message.name, message.report, message.match);
      break;
    case 'series':
      page.showSeries(message.match, message.id, message.chart);
      break;
    case 'error':
      (hasReport ? announce : showInstead)(message.message);
  }
}

const host = connectHost(receive, announce);
const page = new ReportPage(root, host);

document.body.append(toast);
showInstead('Reading the log…');
onThemeChange(() => {
  page.repaint();
});
window.addEventListener('scrollend', () => {
  host.choices.scrollY = window.scrollY;
  host.saveChoices();
});
host.send({ type: 'ready' });
