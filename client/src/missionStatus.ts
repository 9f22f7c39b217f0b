import * as vscode from 'vscode';
import type { LogStatus, MissionOption } from '../../server/src/lsp/protocol';
import { command, throttled } from './commands';
import { activeLog, nameOf, targetLog } from './logs';
import { PINNED_MISSIONS, type Server } from './server';

function percent({ share }: MissionOption): string {
  return `${Math.round(100 * share)}%`;
}

function describe({ isIndexed, mission, isPinned }: LogStatus): [text: string, tooltip: string] {
  if (!isIndexed) return ['$(sync~spin) Indexing SQF', 'RPT Lens is reading the source.'];
  if (!mission) {
    return [
      '$(pulse) No mission',
      'This log is read with the reference alone. Open the folder of its mission to go to the source.',
    ];
  }
  const tooltip = `This log is read against ${mission.folder}, which writes ${percent(mission)} of its kinds of line exactly. Click to change.`;
  return [`$(${isPinned ? 'pinned' : 'pulse'}) ${mission.name.replaceAll('$(', '(')}`, tooltip];
}

async function chooseMission(server: Server, state: vscode.Memento, given?: vscode.Uri | string): Promise<void> {
  const log = await targetLog(given);
  if (!log) return;
  const uri = log.toString();
  const {
    missions,
    mission: current,
    isPinned,
  } = await server.request('rptLens/status', { uri: (activeLog() ?? log).toString() });
  if (missions.length === 0) {
    const choice = await vscode.window.showInformationMessage('No mission is in this workspace.', 'Add Its Folder');
    if (choice) await vscode.commands.executeCommand('workbench.action.addRootFolder');
    return;
  }
  const items = [
    {
      label: 'Automatic',
      description: isPinned ? '' : 'current',
      detail: 'The mission that best explains the log',
      root: undefined,
    },
    ...missions.map((mission) => ({
      label: mission.name,
      description: [
        `explains ${percent(mission)}`,
        mission.role !== 'source' && mission.role,
        mission.root === current?.root && 'in use',
      ]
        .filter(Boolean)
        .join(' · '),
      detail: mission.folder,
      root: mission.root,
    })),
  ];
  const choice = await vscode.window.showQuickPick(items, {
    placeHolder: `Which mission wrote ${nameOf(log)}?`,
    matchOnDetail: true,
  });
  if (!choice) return;
  await state.update(PINNED_MISSIONS, { ...state.get<Record<string, string>>(PINNED_MISSIONS), [uri]: choice.root });
  await server.request('rptLens/pinMission', { uri, root: choice.root });
}

/** Shows which mission the active log is read against, and lets the user change it. */
export function showMissionStatus(server: Server, state: vscode.Memento): vscode.Disposable[] {
  const item = vscode.window.createStatusBarItem('mission', vscode.StatusBarAlignment.Right, 101);
  item.name = 'RPT Lens Mission';
  item.command = 'rptLens.chooseMission';
  const update = throttled(async () => {
    const log = activeLog();
    if (log) {
      [item.text, item.tooltip] = describe(await server.request('rptLens/status', { uri: log.toString() }));
      item.show();
    } else {
      item.hide();
    }
  }, 100);
  update();
  return [
    item,
    server.onLogChanged(update),
    vscode.window.tabGroups.onDidChangeTabs(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    command('chooseMission', (given?: vscode.Uri | string) => chooseMission(server, state, given)),
  ];
}
