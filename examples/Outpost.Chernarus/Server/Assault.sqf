// Follows one squad from its base until it arrives, falls back or gets stuck.
#include "..\macros.hpp"
private ["_side", "_town", "_goal", "_team", "_left", "_distance"];
_side = _this select 0;
_town = _this select 2;
_goal = getMarkerPos _town;

_team = [_side, _this select 1] call OUT_fnc_createSquad;
_team move _goal;
_left = time;
_distance = round (leader _team distance _goal);
OUT_dispatched = OUT_dispatched + 1;
diag_log ("AICOMSTAT|v2|EVENT|" + str _side + "|" + str MINUTE + "|ASSAULT_DISPATCH|team=" + str _team + "|town=" + _town + "|dist=" + str _distance + "|reissue=false");

waitUntil {
	sleep 10;
	_distance = round (leader _team distance _goal);
	_distance < TOWN_RADIUS || fleeing leader _team || time - _left > 900
};

if (_distance < TOWN_RADIUS) exitWith {
	OUT_arrived = OUT_arrived + 1;
	OUT_patrols set [count OUT_patrols, _team];
	diag_log ("AICOMSTAT|v2|EVENT|" + str _side + "|" + str MINUTE + "|ASSAULT_ARRIVED|team=" + str _team + "|town=" + _town + "|dist=" + str _distance + "|elapsed=" + str (round (time - _left)));
	(_team addWaypoint [_goal, TOWN_RADIUS]) setWaypointType "SAD";
};

if (fleeing leader _team) then {
	diag_log ("AICOMSTAT|v2|EVENT|" + str (_side == west) + "|" + str MINUTE + "|ASSAULT_RETREAT|team=" + str _team + "|town=" + _town + "|dist=" + str _distance);
} else {
	OUT_recovered = OUT_recovered + 1;
	diag_log ("AICOMSTAT|v2|EVENT|" + str _side + "|" + str MINUTE + "|ASSAULT_STRANDED|team=" + str _team + "|town=" + _town + "|dist=" + str _distance + "|elapsed=" + str (round (time - _left)));
};
{deleteVehicle _x} forEach units _team;
deleteGroup _team;
