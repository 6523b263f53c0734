#!/bin/sh
# The plugin does not bring the program, so this tells the user how to get it.
command -v silica-core >/dev/null && exit 0
echo '{"systemMessage": "The silica-core plugin needs the silica-core program on PATH. Run uv tool install on a wheel from its releases, or on git+URL of its repository (the package of that name on PyPI is an older tool), and restart Claude Code. docs/install.md has other ways."}'
