"""What one client may ask of a server. docs/limits.md lists these."""

MOST_PLAYER_BYTES = 64 * 2**10  # in a request
MOST_HOST_BYTES = 2 * 2**20  # room for a frame's commands to every creature
MOST_SOCKET_BYTES = 4 * 2**20  # a message over this closes its connection unread
MOST_VALUES = 300_000  # in a request: room for the largest set_elevation
MOST_COMMANDS = 20_000  # in one advance
MOST_CONFIGURES = 32  # among those. Each builds the world anew.
MOST_AHEAD = 1000  # requests a second that are sent without waiting for the last reply
MOST_WAITING_BYTES = 4 * 2**20  # of those, on one socket. The rest stay unread for now.
MOST_SOCKETS = 128
MOST_PLAYER_SOCKETS = 8  # of those, for any one player but the host
MOST_CONNECTIONS = 512  # of every sort
MOST_TRANSFERS = 4  # of files, at once. Others wait their turn.
MOST_PLAYER_TRANSFERS = 1
MOST_UPLOAD_BYTES = 256 * 2**20
MOST_SILENT_SECONDS = 20  # in an upload
MOST_ERROR_LETTERS = 1000
