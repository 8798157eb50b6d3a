"""What one client may ask of a server. docs/reference/limits.md lists these."""

MAX_PLAYER_BYTES = 64 * 2**10  # in a request
MAX_HOST_BYTES = 2 * 2**20  # room for a frame's commands to every creature
MAX_SOCKET_BYTES = 4 * 2**20  # a message over this closes its connection unread
MAX_VALUES = 300_000  # in a request: room for the largest set_elevation
MAX_COMMANDS = 20_000  # in one advance
MAX_CONFIGURES = 32  # among those. Each builds the world anew.
MAX_AHEAD = 1000  # requests a second that are sent without waiting for the last reply
MAX_WAITING_BYTES = 4 * 2**20  # of those, on one socket. The rest stay unread for now.
MAX_SOCKETS = 128
MAX_PLAYER_SOCKETS = 8  # of those, for any one player but the host
MAX_CONNECTIONS = 512  # of every sort
MAX_TRANSFERS = 4  # of files, at once. Others wait their turn.
MAX_PLAYER_TRANSFERS = 1
MAX_UPLOAD_BYTES = 256 * 2**20
MAX_SILENT_SECONDS = 20  # in an upload
MAX_ERROR_LETTERS = 1000
