"""What vectors add to the time of a warm search.

Usage: hybrid.py MODEL TREE QUESTIONS.jsonl

MODEL is a value of SILICA_EMBEDDING_MODEL. Each row of the questions has a `query`.
"""

import json
import sys
from pathlib import Path
from statistics import median

from silica import adopted


def main() -> None:
    model, tree, questions = sys.argv[1:]
    queries = [json.loads(line)["query"] for line in Path(questions).read_text().splitlines()]
    with adopted(Path(tree)) as root:
        root.run("index", "--embed", SILICA_EMBEDDING_MODEL=model)
        with root.serve() as hybrid, root.serve(SILICA_EMBEDDING_MODEL="off") as lexical:
            seconds: dict[str, list[float]] = {"ready": [], "off": []}
            for query in 5 * queries:
                for server in (hybrid, lexical):
                    seconds[server.call("search", query=query)["dense"]["state"]].append(server.last_seconds)
    print(f"hybrid / lexical, medians: {median(seconds['ready']) / median(seconds['off']):.2f}")


if __name__ == "__main__":
    main()
