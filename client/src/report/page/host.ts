import type { Report } from '../../../../server/src/report/report';
import { formatNumber } from './dom';
import type { HostMessage, PageMessage } from './messages';

/** What the reader has chosen. An editor keeps it while the page is hidden. */
export interface Choices {
  /** Undefined follows the report's default. */
  match?: number | undefined;
  fields: string[];
  scrollY?: number;
}

/** What the page runs in: an editor's webview, or a file of its own. */
export interface Host {
  readonly isEditor: boolean;
  readonly choices: Choices;
  saveChoices(): void;
  send(message: PageMessage): void;
}

interface WebviewApi {
  postMessage(message: PageMessage): void;
  getState(): Choices | undefined;
  setState(state: Choices): void;
}

declare const acquireVsCodeApi: (() => WebviewApi) | undefined;

function editorHost(api: WebviewApi, receive: (message: HostMessage) => void): Host {
  window.addEventListener('message', (event: MessageEvent<HostMessage>) => {
    receive(event.data);
  });
  const choices = api.getState() ?? { fields: [] };
  return {
    isEditor: true,
    choices,
    saveChoices: () => {
      api.setState(choices);
    },
    send: (message) => {
      api.postMessage(message);
    },
  };
}

function fileHost(receive: (message: HostMessage) => void, announce: (text: string) => void): Host {
  const data = document.getElementById('report-data')?.textContent ?? '';
  const { name, report } = JSON.parse(data) as { name: string; report: Report };
  const send = (message: PageMessage): void => {
    if (message.type === 'ready') receive({ type: 'report', name, report });
    if (message.type === 'reveal') announce(`Line ${formatNumber(message.line)} of ${name}`);
    if (message.type === 'series') {
      const { match, id } = message;
      const note = 'This file had no room for the readings. Open the log in the editor to chart them.';
      const chart = report.matches[match]?.view.fields.find((field) => field.id === id)?.chart;
      receive({ type: 'series', match, id, chart: chart ?? { id, title: id, axis: 'minute', series: [], note } });
    }
  };
  return { isEditor: false, choices: { fields: [] }, saveChoices: () => undefined, send };
}

export function connectHost(receive: (message: HostMessage) => void, announce: (text: string) => void): Host {
  return typeof acquireVsCodeApi === 'function' ? editorHost(acquireVsCodeApi(), receive) : fileHost(receive, announce);
}
