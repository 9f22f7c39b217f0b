#define BUILD "outpost-14"
#define MINUTE (round (time / 60))

#define HEARTBEAT_SECONDS 300
#define GROUP_CAP 144
#define TOWN_RADIUS 250
#define TOWNS_TO_WIN 5
#define MINUTES_TO_HOLD 15
