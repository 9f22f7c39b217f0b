// Drives supplies from a side's base to its towns. SUPPLYRUN is this mission's own family: see .rpt-lens.json.
#include "..\macros.hpp"
private ["_side", "_base", "_held", "_town", "_crew", "_truck", "_left", "_delivered"];
_side = _this select 0;
_base = getMarkerPos format ["respawn_%1", _side];
_delivered = 0;

while {true} do {
	waitUntil {sleep 120; _side in OUT_owners};
	_held = [];
	{if ((OUT_owners select _forEachIndex) == _side) then {_held set [count _held, _x]}} forEach OUT_towns;
	_town = _held select floor random count _held;

	_crew = [_side, _base] call OUT_fnc_createSquad;
	_truck = (if (_side == west) then {"MTVR"} else {"Kamaz"}) createVehicle _base;
	_truck setVariable ["cargo", 100 * (4 + floor random 5)];
	leader _crew moveInDriver _truck;
	_crew move getMarkerPos _town;
	_left = time;
	waitUntil {sleep 10; !alive _truck || (_truck distance getMarkerPos _town) < TOWN_RADIUS || time - _left > 600};

	if (!alive _truck) then {
		diag_log format ["SUPPLYRUN|v1|LOST|%1|%2|town=%3|cargo=%4", _side, round (time / 60), _town, _cargo];
		["WARNING", format ["%1 lost a supply truck on the road to %2", _side, _town]] call OUT_fnc_log;
	} else {
		private "_cargo";
		_cargo = _truck getVariable "cargo";
		if (time - _left > 600) then {
			diag_log format ["SUPPLYRUN|v1|STALLED|%1|%2|town=%3|carg=%4", _side, MINUTE, _town, _cargo];
		} else {
			_delivered = _delivered + _cargo;
			diag_log format ["SUPPLYRUN|v1|DELIVERED|%1|%2|town=%3|cargo=%4|elapsed=%5|total=%6", _side, MINUTE, _town, _cargo, round (time - _left), _delivered];
		};
	};
	{deleteVehicle _x} forEach (units _crew + [_truck]);
	deleteGroup _crew;
};
