// Garrisons the towns, hands each to the side that outnumbers its owner there, and runs the victory clock.
#include "..\macros.hpp"
private ["_sides", "_town", "_index", "_units", "_owner", "_side", "_active", "_leader", "_heldSince"];
// The index of a side is its id in the log.
_sides = [west, east, resistance];
_heldSince = 0;

{
	_town = _x;
	for "_i" from 1 to 2 do {[resistance, getMarkerPos _town] call OUT_fnc_createSquad};
} forEach OUT_towns;
["INFORMATION", format ["Garrisoned %1 towns", count OUT_towns]] call OUT_fnc_log;

while {true} do {
	sleep 30;
	_active = 0;
	{
		_town = _x;
		_index = _forEachIndex;
		_owner = OUT_owners select _index;
		_units = getMarkerPos _town nearEntities ["Man", TOWN_RADIUS];
		if (_owner countSide _units < count _units) then {_active = _active + 1};
		{
			if (_x countSide _units > _owner countSide _units) exitWith {
				OUT_owners set [_index, _x];
				OUT_sequence = OUT_sequence + 1;
				diag_log format ["WASPSTAT|v1|%1|CAPTURE|%2|%3|%4|t=%5", OUT_sequence, _town, _sides find _owner, _sides find _x, round time];
			};
		} forEach [west, east];
	} forEach OUT_towns;
	OUT_activeTowns = _active;

	_leader = "";
	{
		_side = _x;
		if ({_x == _side} count OUT_owners >= TOWNS_TO_WIN) then {_leader = ["W", "E"] select _forEachIndex};
	} forEach [west, east];
	if (_leader == "") then {
		_heldSince = time;
		OUT_victoryClock = "none";
	} else {
		OUT_victoryClock = format ["%1:%2", _leader, floor ((time - _heldSince) / 60)];
		if (time - _heldSince > MINUTES_TO_HOLD * 60) then {endMission "END1"};
	};
};
