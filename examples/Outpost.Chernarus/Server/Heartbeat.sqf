// Writes the server's vital signs every five minutes.
#include "..\macros.hpp"
private ["_ai", "_groups", "_launcher", "_players", "_west", "_east", "_guer", "_hcLow", "_hcHigh", "_fpsLow", "_due", "_line"];

OUT_headlessFps = [];
"OUT_headlessReport" addPublicVariableEventHandler {
	private "_report";
	_report = _this select 1;
	OUT_headlessFps set [count OUT_headlessFps, _report select 1];
	diag_log format ["HCSTAT|v1|%1|fps=%2|units=%3|groups=%4|t=%5", _report select 0, _report select 1, _report select 2, _report select 3, MINUTE];
};

_ai = {{side _x == _this && !isPlayer _x} count allUnits};
_groups = {{side _x == _this} count allGroups};
_launcher = {if (alive (missionNamespace getVariable [_this, objNull])) then {1} else {2}};
_fpsLow = -1;

while {true} do {
	_players = {isPlayer _x} count allUnits;
	_west = west call _ai;
	_east = east call _ai;
	_guer = resistance call _ai;

	_hcLow = -1;
	_hcHigh = -1;
	{
		if (_hcLow < 0 || _x < _hcLow) then {_hcLow = _x};
		_hcHigh = _hcHigh max _x;
	} forEach OUT_headlessFps;
	OUT_headlessFps = [];

	// Parsers rely on the order of these keys. Add new ones at the end.
	_line = "WASPSCALE|v2|" + str MINUTE + "|tier=" + str (floor (_players / 4)) + "|players=" + str _players;
	_line = _line + "|AI_W=" + str _west + "|AI_E=" + str _east + "|AI_GUER=" + str _guer + "|AI_TOT=" + str (_west + _east + _guer);
	_line = _line + "|groups=" + str (count allGroups) + "|fps=" + str (round diag_fps) + "|map=" + worldName + "|build=" + BUILD;
	_line = _line + "|hc_fps=" + str _hcLow;
	_line = _line + format ["|townsW=%1|townsE=%2|townsG=%3", {_x == west} count OUT_owners, {_x == east} count OUT_owners, {_x == resistance} count OUT_owners];
	_line = _line + "|postW=" + (missionNamespace getVariable ["OUT_mode_WEST", "?"]) + "|postE=" + (missionNamespace getVariable ["OUT_mode_EAST", "?"]);
	_line = _line + "|disp=" + str OUT_dispatched + "|arrv=" + str OUT_arrived + "|recov=" + str OUT_recovered + "|mhqrel=0";
	_line = _line + "|patr=" + str ({alive leader _x} count OUT_patrols) + "|sort=0";
	_line = _line + "|telW=" + str ("OUT_launcher_WEST" call _launcher) + "|telE=" + str ("OUT_launcher_EAST" call _launcher);
	_line = _line + "|terr=" + OUT_victoryClock + "|fpsmin=" + str _fpsLow + "|hc2fps=" + str _hcHigh;
	_line = _line + "|grpW=" + str (west call _groups) + "|grpE=" + str (east call _groups) + "|oilOwn=-|oilInc=-1";
	diag_log _line;

	diag_log format ["SRVPERF|v1|%1|fps=%2|units=%3|groups=%4|veh=%5|dead=%6|activeTowns=%7", MINUTE, round diag_fps, count allUnits, count allGroups, count vehicles, count allDead, OUT_activeTowns];
	diag_log ("GRPBUDGET|v1|" + str MINUTE + "|west=" + str (west call _groups) + "|east=" + str (east call _groups) + "|guer=" + str (resistance call _groups) + "|cap=" + str GROUP_CAP);

	_fpsLow = round diag_fps;
	_due = time + HEARTBEAT_SECONDS;
	while {time < _due} do {
		sleep 1;
		_fpsLow = _fpsLow min round diag_fps;
	};
};
