"""What both servers share of HTTP and WebSockets: listening, access, limits and sessions."""
