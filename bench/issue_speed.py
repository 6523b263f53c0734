"""How long a search for a pasted issue takes beside one ripgrep, and how long its text reply is.

Usage: issue_speed.py ISSUES_JSONL TREE [ISSUES_JSONL TREE ...]
"""

import sys
from pathlib import Path
from statistics import median

from peers import ripgrep
from ranking import rows_of
from report import ratios
from silica import adopted


def main() -> None:
    ours, theirs, lengths = [], [], []
    for issues, tree in zip(sys.argv[1::2], map(Path, sys.argv[2::2]), strict=True):
        with adopted(tree) as root, root.serve() as server:
            server.call("search", query="warm")
            for query in (row["query"] for row in rows_of(Path(issues))):
                server.call("search", query=query, k=10)
                ours.append(server.last_seconds)
                theirs.append(ripgrep(tree, query))
                lengths.append(len(root.output("search", "-t", "-k", "10", "--", query)))
    print("Warm MCP search:", ratios("", "", ours, theirs).text())
    print(f"Characters of text: median {median(lengths):.0f}, most {max(lengths)}")


if __name__ == "__main__":
    main()
