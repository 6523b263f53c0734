"""The smallest ONNX text encoder: one node, which looks each token's row up."""

import json
import struct

TOKENS = ["[UNK]", "[CLS]", "[SEP]", "car"]
FLOAT, INT64 = 1, 7


def number(tag, value):
    return bytes([tag << 3, value])


def field(tag, data):
    size = [len(data)] if len(data) < 128 else [len(data) % 128 + 128, len(data) // 128]
    return bytes([tag << 3 | 2, *size]) + data


def tiny_onnx_model(folder):
    def value(name, kind):
        return field(1, name) + field(2, field(1, number(1, kind)))

    node = field(1, b"rows") + field(1, b"input_ids") + field(2, b"states") + field(4, b"Gather")
    rows = struct.pack("<8f", *[0, 1] * 3, 1, 0)
    table = number(1, len(TOKENS)) + number(1, 2) + number(2, FLOAT) + field(8, b"rows") + field(9, rows)
    graph = field(1, node) + field(2, b"tiny") + field(5, table)
    graph += field(11, value(b"input_ids", INT64)) + field(12, value(b"states", FLOAT))
    tokenizer = {
        "normalizer": {"type": "BertNormalizer"},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "model": {"type": "WordPiece", "unk_token": "[UNK]", "vocab": {token: n for n, token in enumerate(TOKENS)}},
    }
    folder.mkdir()
    (folder / "model.onnx").write_bytes(number(1, 8) + field(7, graph) + field(8, number(2, 13)))
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return folder
