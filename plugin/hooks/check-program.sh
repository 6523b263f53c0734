#!/bin/sh
# The plugin does not bring the program, so this tells the user how to get it.
command -v silica-core >/dev/null && exit 0
echo '{"systemMessage": "The silica-core plugin needs the silica-core program on PATH. Run claude plugin marketplace list to see the repository that this plugin came from, then uv tool install git+ITS_URL, or uv tool install ITS_FOLDER, and restart Claude Code. The package of that name on PyPI is an older tool."}'
