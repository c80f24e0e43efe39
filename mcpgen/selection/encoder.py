"""Turns text into a vector with a small ONNX model. Needs the `eval` extra."""

from pathlib import Path

import numpy as np
import onnxruntime  # type: ignore[import-untyped]
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from mcpgen.selection.exam import PickerError

Vector = NDArray[np.float32]

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_FILES = ("tokenizer.json", "onnx/model.onnx")
_MOST_TOKENS = 256


class Encoder:
    """`model` is a name on the Hugging Face Hub, or a folder with the same files."""

    def __init__(self, model: str = DEFAULT_MODEL) -> None:
        options = onnxruntime.SessionOptions()
        # Texts this short gain little from more threads.
        options.intra_op_num_threads = 1
        try:
            vocabulary, weights = (_file(model, name) for name in _FILES)
            tokenizer = Tokenizer.from_file(vocabulary)
            self._session = onnxruntime.InferenceSession(
                weights, options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # The three libraries share no narrower class.
            reason = str(error).strip().partition("\n")[0]
            raise PickerError(
                f"cannot load the model {model}: {reason}\n"
                f"--model takes a Hugging Face name, or a folder with {' and '.join(_FILES)}."
            ) from error
        tokenizer.padding = None
        tokenizer.truncation = Truncation(_MOST_TOKENS)
        self._tokenizer = tokenizer.compile()
        self._vectors: dict[str, Vector] = {}

    def vector(self, text: str) -> Vector:
        """The mean of the tokens' vectors, scaled to length 1."""
        if text not in self._vectors:
            ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
            known = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            inputs = {
                each.name: known[each.name] for each in self._session.get_inputs()
            }
            mean = self._session.run(None, inputs)[0][0].mean(axis=0)
            self._vectors[text] = mean / np.linalg.norm(mean)
        return self._vectors[text]


def _file(model: str, name: str) -> str:
    if Path(model).is_dir():
        return str(Path(model, name))
    return hf_hub_download(model, name)
